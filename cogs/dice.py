"""/roll, /odds and /macro"""

from typing import Any, TypeAlias

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import Recalled, Rolled, Who
from bot.table.actions.dice.completions import macro_hints, roll_hints
from bot.table.actions.dice.macros import list_macros, remove_macro, save_macro
from bot.table.actions.dice.odds import show_odds
from bot.table.actions.dice.rolls import roll
from bot.table.order import Secret

Notation: TypeAlias = app_commands.Transform[str, Recalled(roll_hints)]
MacroName: TypeAlias = app_commands.Transform[str, Recalled(macro_hints)]


class Dice(Cog):
    macro = app_commands.Group(name="macro", description="Your own named rolls, on every server.")

    @app_commands.command()
    @app_commands.describe(dice="Like 2d6+3, 1d20+5 adv, 6x 4d6kh3, d100 <= @dex, or a macro")
    async def roll(
        self,
        interaction: Interaction,
        dice: Notation,
        who: Who | None = None,
        secret: Secret | None = None,
        rolled: Rolled | None = None,
    ) -> None:
        """Roll any dice."""
        await self.run(interaction, roll(dice, who), rolled, secret)

    r: app_commands.Command[Any, ..., None] = app_commands.Command(
        name="r", description="Roll any dice: short for /roll.", callback=roll.callback
    )

    @app_commands.command()
    @app_commands.describe(dice="Like 3d6 >= 16, 4d6kh3, or a macro")
    async def odds(self, interaction: Interaction, dice: Notation, who: Who | None = None) -> None:
        """Work out the exact odds of a roll, with a chart."""
        await self.run(interaction, show_odds(dice, who))

    @macro.command()
    @app_commands.describe(name="What to call it, like laser", dice="Like d100 <= @dex/2 + 10*@beam")
    async def save(self, interaction: Interaction, name: str, dice: Notation) -> None:
        """Name a roll, to use it like /roll laser -20."""
        await self.run(interaction, save_macro(name, dice))

    @macro.command()
    async def list(self, interaction: Interaction) -> None:
        """Show your macros."""
        await self.run(interaction, list_macros())

    @macro.command()
    @app_commands.describe(name="Which one")
    async def remove(self, interaction: Interaction, name: MacroName) -> None:
        """Delete one of your macros."""
        await self.run(interaction, remove_macro(name))
