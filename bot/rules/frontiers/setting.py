"""Where the characters are, and which optional rules hold there."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.frontiers.book import BOOK
from bot.rules.frontiers.schema import Rate, Terrain
from data import Frozen

EARTH = 10

Rates = Literal["standard", "ability"]
GravityEffect = Literal["capacity", "leap", "safe_jump", "fall_damage"]


class Setting(Frozen):
    tenths_of_g: Annotated[int, Field(ge=0, le=BOOK.gravity.most * EARTH)] = EARTH
    terrain: Terrain = "clear"
    rates: Rates = "standard"
    square: Rate = BOOK.square
    stack_skills: bool = False

    @property
    def gravity(self) -> Fraction:
        return Fraction(self.tenths_of_g, EARTH)

    @property
    def weightless(self) -> bool:
        return self.tenths_of_g == 0

    def gravity_adds(self, effect: GravityEffect) -> Fraction | int:
        if self.tenths_of_g == EARTH:
            return 0
        per_tenth = BOOK.gravity.lighter if self.tenths_of_g < EARTH else BOOK.gravity.heavier
        change: Fraction | int = getattr(per_tenth, effect)
        return change * abs(self.tenths_of_g - EARTH)
