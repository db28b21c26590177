"""/character"""

import discord
from discord import app_commands

from bot import limits
from bot.chat.cog import Cog, Interaction
from bot.chat.options import Name, RaceName, Rolled, Score, Skills, Who, person
from bot.chat.uploads import upload_order
from bot.table.actions.party.characters import (
    character_add,
    character_edit,
    character_remove,
    character_roll,
    character_use,
)
from bot.table.actions.party.sheet import character_show
from bot.table.actions.records.arrivals import read_upload
from bot.table.actions.records.transfer import character_export, character_import


class Characters(Cog):
    character = app_commands.Group(name="character", description="The characters at this table.")

    @character.command()
    @app_commands.describe(
        name="What to call them",
        npc="The referee's, and not in the party",
        count="Make this many, numbered from 1",
    )
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        race: RaceName | None = None,
        str_: Score | None = None,
        sta: Score | None = None,
        dex: Score | None = None,
        rs: Score | None = None,
        int_: Score | None = None,
        log: Score | None = None,
        per: Score | None = None,
        ldr: Score | None = None,
        load: str | None = None,
        skills: Skills = "",
        speed: str | None = None,
        npc: bool = False,
        count: app_commands.Range[int, 1, limits.CHARACTERS] | None = None,
    ) -> None:
        """Add a character: Human unless you say, with the race's average for any score left out."""
        scores = str_, sta, dex, rs, int_, log, per, ldr
        await self.run(interaction, character_add(name, race, scores, load, skills, speed, npc, count))

    @character.command()
    @app_commands.describe(name="What to call them", npc="The referee's, and not in the party")
    async def roll(
        self,
        interaction: Interaction,
        name: Name,
        race: RaceName | None = None,
        npc: bool = False,
        rolled: Rolled | None = None,
    ) -> None:
        """Add a character with rolled scores."""
        await self.run(interaction, character_roll(name, race, npc), rolled)

    @character.command()
    @app_commands.describe(
        name="A new name",
        load="The weight of their unnamed gear, like 12 or 30 lb",
        skills="All of their skills, or none",
        player="Hand them over to this person",
        npc="Make them the referee's, or a player's again",
        away="Leave them out of the party for now",
    )
    async def edit(
        self,
        interaction: Interaction,
        who: Who | None = None,
        name: Name | None = None,
        race: RaceName | None = None,
        str_: Score | None = None,
        sta: Score | None = None,
        dex: Score | None = None,
        rs: Score | None = None,
        int_: Score | None = None,
        log: Score | None = None,
        per: Score | None = None,
        ldr: Score | None = None,
        load: str | None = None,
        skills: Skills | None = None,
        speed: str | None = None,
        player: discord.User | None = None,
        npc: bool | None = None,
        away: bool | None = None,
    ) -> None:
        """Change a character."""
        scores = str_, sta, dex, rs, int_, log, per, ldr
        order = character_edit(who, name, race, scores, load, skills, speed, person(player), npc, away)
        await self.run(interaction, order)

    @character.command()
    async def show(self, interaction: Interaction, who: Who | None = None) -> None:
        """Show every speed, range and limit, with its reasons."""
        await self.run(interaction, character_show(who))

    @character.command()
    @app_commands.describe(who="One of your characters")
    async def use(self, interaction: Interaction, who: Who) -> None:
        """Choose the character that your commands mean."""
        await self.run(interaction, character_use(who))

    @character.command()
    @app_commands.describe(who="Names with commas, or a group")
    async def remove(self, interaction: Interaction, who: Who) -> None:
        """Take characters off the table."""
        await self.run(interaction, character_remove(who))

    @character.command(name="import")
    @app_commands.describe(file="A CSV roster, or JSON from Foundry, Roll20 or /character export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add the characters in a file."""
        await self.run(interaction, upload_order(interaction, file, read_upload, character_import))

    @character.command()
    async def export(self, interaction: Interaction, who: Who | None = None) -> None:
        """Get characters as a file that any table can import."""
        await self.run(interaction, character_export(who))
