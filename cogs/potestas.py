"""/potestas"""

from typing import TypeAlias

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import Hinted, Who
from bot.rules import limits
from bot.table.actions.games.potestas import creature_hints, potestas_speed

CreatureName: TypeAlias = app_commands.Transform[str, Hinted(creature_hints)]


class Potestas(Cog):
    potestas = app_commands.Group(name="potestas", description="Movement in the game Potestas.")

    @potestas.command()
    @app_commands.describe(
        size=f"From -{limits.SIZE} to {limits.SIZE}. A human is 0",
        modifier="The physical modifier, in place of str and ref",
        str_="STR, without the part that comes from Size",
        ref="REF",
        enhanced="Points of Enhanced Speed",
        reduced="Points of Reduced Movement, with either sign",
        awkward="It lacks the Movement ability for this medium, like a human in water",
        creature="A sample creature to start from, like cheetah",
        distance="Count the rounds that this takes, like 200 or 1 km",
        who="A character, in place of the figures",
    )
    async def speed(
        self,
        interaction: Interaction,
        size: int | None = None,
        modifier: int | None = None,
        str_: int | None = None,
        ref: int | None = None,
        enhanced: int | None = None,
        reduced: int | None = None,
        awkward: bool | None = None,
        creature: CreatureName | None = None,
        distance: str | None = None,
        who: Who | None = None,
    ) -> None:
        """Normal, Fast and Top speed, with jumps and the rounds for a distance."""
        order = potestas_speed(size, modifier, str_, ref, enhanced, reduced, awkward, creature, distance, who)
        await self.run(interaction, order)
