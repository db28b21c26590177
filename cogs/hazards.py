"""Star Frontiers: the checks, and what can go wrong."""

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import Modifier, Reason, Rolled, Score, Turns, Who
from bot.rules.frontiers.climbing import Surface
from bot.rules.frontiers.leaps import LeapKind, Start
from bot.rules.frontiers.schema import Ability
from bot.table.actions.movement.checks import check
from bot.table.actions.movement.climbs import climb
from bot.table.actions.movement.dangers import danger
from bot.table.actions.movement.falls import FallKind, fall
from bot.table.actions.movement.leaps import leap
from bot.table.actions.movement.water import breath
from bot.table.order import Secret


class Hazards(Cog):
    @app_commands.command()
    @app_commands.describe(ability="Which ability", score="A score to use, with no need for a character")
    async def check(
        self,
        interaction: Interaction,
        ability: Ability,
        who: Who | None = None,
        score: Score | None = None,
        reason: Reason = "",
        modifier: Modifier = 0,
        rolled: Rolled | None = None,
        ask: bool = False,
        secret: Secret | None = None,
    ) -> None:
        """Make an ability check: d100, at or under the score."""
        await self.run(interaction, check(ability, who, score, reason, modifier, ask), rolled, secret)

    @app_commands.command()
    @app_commands.describe(
        height="How far down, like 10 or 30 ft", kind="A jump is safe for the first few metres"
    )
    async def fall(
        self,
        interaction: Interaction,
        height: str,
        who: Who | None = None,
        kind: FallKind = "fall",
        rolled: Rolled | None = None,
        ask: bool = False,
    ) -> None:
        """Fall, jump down or glide, with the damage and injuries."""
        await self.run(interaction, fall(height, who, kind, ask), rolled)

    @app_commands.command()
    @app_commands.describe(
        distance="How far or how high, like 5 or 12 ft",
        start="With a run-up, or from standing",
        kind="Across a gap, over an obstacle, or up to a hold",
    )
    async def leap(
        self,
        interaction: Interaction,
        distance: str,
        start: Start = "running",
        kind: LeapKind = "across",
        who: Who | None = None,
        drop: str | None = None,
        modifier: Modifier = 0,
        rolled: Rolled | None = None,
        ask: bool = False,
    ) -> None:
        """Leap, vault or grab, and fall if it is short."""
        await self.run(interaction, leap(distance, start, kind, who, drop, modifier, ask), rolled)

    @app_commands.command()
    @app_commands.describe(height="How high, like 12 or 40 ft", surface="A slope or a ladder needs no check")
    async def climb(
        self,
        interaction: Interaction,
        height: str,
        surface: Surface = "rope",
        who: Who | None = None,
        modifier: Modifier = 0,
        rolled: Rolled | None = None,
        ask: bool = False,
    ) -> None:
        """Climb: the turns, the checks, and the fall if one fails."""
        await self.run(interaction, climb(height, surface, who, modifier, ask), rolled)

    @app_commands.command()
    async def danger(
        self,
        interaction: Interaction,
        who: Who | None = None,
        drop: str | None = None,
        reason: Reason = "",
        modifier: Modifier = 0,
        rolled: Rolled | None = None,
        ask: bool = False,
    ) -> None:
        """Make a dangerous move, such as inching along a ledge."""
        await self.run(interaction, danger(who, drop, reason, modifier, ask), rolled)

    @app_commands.command()
    @app_commands.describe(turns="How many turns of 6 seconds")
    async def breath(
        self, interaction: Interaction, turns: Turns, who: Who | None = None, rolled: Rolled | None = None
    ) -> None:
        """Hold your breath, and take the damage if it is too long."""
        await self.run(interaction, breath(turns, who), rolled)
