"""/torg"""

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import Modifier, Rolled, Who
from bot.rules.torg import Ground, Mode, Roller, Slope
from bot.table.actions.games.torg import torg_distance, torg_push, torg_time, torg_value

_PACE = {
    "limit": "The limit value, for going flat out. A running limit drops over long distances",
    "speed": "A speed value, for a set pace, in place of the limit",
    "bonus": "The speed bonus that a push earned",
    "mode": "The kind of movement",
    "who": "A character, in place of the running limit",
}


class Torg(Cog):
    torg = app_commands.Group(name="torg", description="Movement in the game Torg.")

    @torg.command()
    @app_commands.describe(distance="Like 400 or 1 km", **_PACE)
    async def time(
        self,
        interaction: Interaction,
        distance: str,
        limit: int | None = None,
        speed: int | None = None,
        bonus: int = 0,
        mode: Mode = "running",
        who: Who | None = None,
    ) -> None:
        """How long a distance takes."""
        await self.run(interaction, torg_time(distance, limit, speed, bonus, mode, who))

    @torg.command()
    @app_commands.describe(time="Like 30 s, 3 rounds or 1 h", **_PACE)
    async def distance(
        self,
        interaction: Interaction,
        time: str,
        limit: int | None = None,
        speed: int | None = None,
        bonus: int = 0,
        mode: Mode = "running",
        who: Who | None = None,
    ) -> None:
        """How far one gets in a time."""
        await self.run(interaction, torg_distance(time, limit, speed, bonus, mode, who))

    @torg.command()
    @app_commands.describe(
        skill="The running skill's value, or Dexterity without it",
        ground="What is underfoot or in the way",
        slope="The lie of the land",
        roller="Decides which faces of the die roll again",
        modifier="Added to the difficulty, like 2 for very rough ground",
        who="Whose push it is",
    )
    async def push(
        self,
        interaction: Interaction,
        skill: int,
        ground: Ground = "ordinary",
        slope: Slope = "level",
        roller: Roller = "skilled hero",
        modifier: Modifier = 0,
        who: Who | None = None,
        rolled: Rolled | None = None,
    ) -> None:
        """Roll a speed push."""
        await self.run(interaction, torg_push(skill, ground, slope, roller, modifier, who), rolled)

    @torg.command()
    @app_commands.describe(
        measure="A length, a time or a number, like 250 m or 1 min", value="A value, in place of the measure"
    )
    async def value(
        self, interaction: Interaction, measure: str | None = None, value: int | None = None
    ) -> None:
        """Read the value chart, either way."""
        await self.run(interaction, torg_value(measure, value))
