"""Star Frontiers: getting about, and carrying."""

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import ItemName, Modifier, Rolled, Turns, Who
from bot.rules.frontiers.schema import First
from bot.table.actions.movement.loads import carry
from bot.table.actions.movement.running import MovePace, burst, move
from bot.table.actions.movement.water import SwimPace, swim


class Movement(Cog):
    @app_commands.command()
    async def burst(
        self,
        interaction: Interaction,
        who: Who | None = None,
        modifier: Modifier = 0,
        rolled: Rolled | None = None,
    ) -> None:
        """Push for a burst of speed. Each try makes the next one harder."""
        await self.run(interaction, burst(who, modifier), rolled)

    @app_commands.command()
    @app_commands.describe(
        distance="How far, to learn the turns",
        turns="How many turns, to learn the distance",
        pace="Default: run",
        first="Something to get through, into or onto first",
    )
    async def move(
        self,
        interaction: Interaction,
        distance: str | None = None,
        turns: Turns | None = None,
        pace: MovePace | None = None,
        first: First = "nothing",
        who: Who | None = None,
        modifier: Modifier = 0,
        rolled: Rolled | None = None,
        plan: bool = False,
    ) -> None:
        """Move: the turns that a distance takes, or the distance in some turns."""
        await self.run(interaction, move(distance, turns, pace, first, who, modifier, plan), rolled)

    @app_commands.command()
    @app_commands.describe(distance="How far, like 80 or 2 km", pace="Default: a sprint if it is short")
    async def swim(
        self, interaction: Interaction, distance: str, pace: SwimPace = "by distance", who: Who | None = None
    ) -> None:
        """Swim: the time that it takes and the Stamina that it costs."""
        await self.run(interaction, swim(distance, pace, who))

    @app_commands.command()
    @app_commands.describe(
        weight="Like 12 or 30 lb. A negative weight is dropped",
        item="What it is",
        daily="For supplies: the weight used up each day",
        passenger="A character to carry, whose weight the bearers share",
    )
    async def carry(
        self,
        interaction: Interaction,
        weight: str,
        item: ItemName = "",
        daily: str | None = None,
        passenger: Who | None = None,
        who: Who | None = None,
    ) -> None:
        """Pick something up, or drop it."""
        await self.run(interaction, carry(weight, item, daily, passenger, who))
