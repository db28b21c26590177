"""/action"""

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import Rolled, Who
from bot.rules import limits
from bot.rules.action import BOOK, Start
from bot.table.actions.games.action import action_jump, action_speed

_MOVE = {"move": f"The Move score, 0 to {limits.MOVE}", "who": "A character, in place of the Move score"}


class Action(Cog):
    action = app_commands.Group(name="action", description="Movement in the game Action.")

    @action.command()
    @app_commands.describe(dash="The character has the Dash schtick", **_MOVE)
    async def speed(
        self, interaction: Interaction, move: int | None = None, dash: bool = False, who: Who | None = None
    ) -> None:
        """How fast a Move score is, in and out of combat."""
        await self.run(interaction, action_speed(move, dash, who))

    @action.command()
    @app_commands.describe(
        forward="How far forward, like 4 or 12 ft",
        up="How far up",
        down="How far down",
        start="With a run-up or without",
        push="The attribute to roll, to push the jump",
        difficulty=f"Of the push. Default: {BOOK.push.difficulty}",
        **_MOVE,
    )
    async def jump(
        self,
        interaction: Interaction,
        forward: str,
        move: int | None = None,
        up: str = "0",
        down: str = "0",
        start: Start = "running",
        push: int | None = None,
        difficulty: int | None = None,
        who: Who | None = None,
        rolled: Rolled | None = None,
    ) -> None:
        """Whether a jump is made."""
        await self.run(
            interaction, action_jump(forward, move, up, down, start, push, difficulty, who), rolled
        )
