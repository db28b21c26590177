"""Dice: rolls, their odds, and macros."""

from typing import Any

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.cog import Cog, Interaction
from bot.chat.options import Rolled, Who, choices
from bot.table import hints
from bot.table.actions.dice import completions, macros, odds, rolls
from bot.table.order import Secret
from bot.text import clean

_DICE = "Like 2d6+3, 1d20+5 adv, 6x 4d6kh3, d100 <= @dex, or a macro"


async def _macro_names(interaction: Interaction) -> list[str]:
    return list(macros.macros_at(await interaction.client.desk.pipeline.store.snapshot(interaction.user.id)))


async def _offer_macros(interaction: Interaction, typed: str) -> list[Choice[str | int | float]]:
    return choices(hints.matching(clean(typed), await _macro_names(interaction)))


async def _offer_rolls(interaction: Interaction, typed: str) -> list[Choice[str | int | float]]:
    desk = interaction.client.desk
    log, table = desk.pipeline.store.log(await desk.scope(interaction)), await desk.table(interaction)
    recent = await completions.recent_rolls(log, table.entries, interaction.user.id)
    return choices(completions.rolls(clean(typed), await _macro_names(interaction), recent))


class Dice(Cog):
    macro = app_commands.Group(name="macro", description="Your own named rolls, on every server")

    @app_commands.command(description="Roll any dice")
    @app_commands.describe(dice=_DICE)
    @app_commands.autocomplete(dice=_offer_rolls)
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        who: Who | None = None,
        secret: Secret | None = None,
        rolled: Rolled | None = None,
    ) -> None:
        await self.run(interaction, rolls.roll(dice, who), rolled, secret)

    r: app_commands.Command[Any, ..., None] = app_commands.Command(
        name="r", description="Roll any dice: short for /roll", callback=roll.callback
    )

    @app_commands.command(description="The exact odds of a roll, with a chart")
    @app_commands.describe(dice="Like 3d6 >= 16, 4d6kh3, or a macro")
    @app_commands.autocomplete(dice=_offer_rolls)
    async def odds(self, interaction: Interaction, dice: str, who: Who | None = None) -> None:
        await self.run(interaction, odds.show_odds(dice, who))

    @macro.command(name="save", description="Name a roll, to use it like /roll laser -20")
    @app_commands.describe(name="What to call it, like laser", dice="Like d100 <= @dex/2 + 10*@beam")
    @app_commands.autocomplete(dice=_offer_rolls)
    async def save_macro(self, interaction: Interaction, name: str, dice: str) -> None:
        await self.run(interaction, macros.save_macro(name, dice))

    @macro.command(name="list", description="Show your macros")
    async def list_macros(self, interaction: Interaction) -> None:
        await self.run(interaction, macros.list_macros())

    @macro.command(name="remove", description="Delete one of your macros")
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=_offer_macros)
    async def remove_macro(self, interaction: Interaction, name: str) -> None:
        await self.run(interaction, macros.remove_macro(name))
