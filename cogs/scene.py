"""The scene and the clock."""

import discord
from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import Rolled, Who, person
from bot.rules.frontiers.schema import Terrain
from bot.rules.frontiers.setting import Rates
from bot.table.actions.journeys.clock import rest, time
from bot.table.actions.movement.checks import initiative
from bot.table.actions.party.scene import scene


class Scene(Cog):
    @app_commands.command()
    @app_commands.describe(
        gravity="From 0 to 3 g, in tenths",
        terrain="What is underfoot",
        rates="ability makes speeds follow STR + RS",
        square="The side of a map square, like 2 or 5 m",
        stack_skills="Acrobatics and sports add up",
        own_dice="Players may type their own dice with rolled",
        open="Everybody may give table commands",
        referee="Take the empty seat, or hand it on",
        vacate="Leave the referee's seat empty",
    )
    async def scene(
        self,
        interaction: Interaction,
        gravity: str | None = None,
        terrain: Terrain | None = None,
        rates: Rates | None = None,
        square: str | None = None,
        stack_skills: bool | None = None,
        own_dice: bool | None = None,
        open: bool | None = None,
        referee: discord.User | None = None,
        vacate: bool = False,
    ) -> None:
        """Show the scene, and set whatever you give."""
        order = scene(gravity, terrain, rates, square, stack_skills, own_dice, open, person(referee), vacate)
        await self.run(interaction, order)

    @app_commands.command()
    @app_commands.describe(length="Like 3 turns, 90 min or 2 days. Default: one turn")
    async def time(self, interaction: Interaction, length: str | None = None) -> None:
        """Move the clock on, and see what wears off."""
        await self.run(interaction, time(length))

    @app_commands.command()
    @app_commands.describe(
        length="Like 30 min or 2 days. Default: 10 minutes, or 8 hours asleep",
        sleep="Sleep, which ends fatigue",
        who="Who rests. Default: the party",
    )
    async def rest(
        self, interaction: Interaction, length: str | None = None, sleep: bool = False, who: Who | None = None
    ) -> None:
        """Rest or sleep, moving the clock on."""
        await self.run(interaction, rest(length, sleep, who))

    @app_commands.command()
    @app_commands.describe(who="Who rolls. Default: all")
    async def initiative(
        self, interaction: Interaction, who: Who | None = None, rolled: Rolled | None = None
    ) -> None:
        """Roll the order for this turn."""
        await self.run(interaction, initiative(who), rolled)
