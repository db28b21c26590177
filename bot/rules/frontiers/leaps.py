"""Leaping across, vaulting over and grabbing above."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from bot.rules.frontiers.book import BOOK, TURN, Setting, racial_figure
from bot.rules.frontiers.character import OFF_BALANCE, Condition
from bot.rules.frontiers.mover import Mover
from bot.rules.frontiers.speed import mrm, mrm_adjusted

LeapKind = Literal["across", "vault", "grab"]
Start = Literal["running", "standing"]


@dataclass(slots=True)
class Range:
    """How far a leap goes with no penalty, and the steps from the race's figure."""

    base: Fraction
    value: Fraction
    steps: list[str]

    def add(self, metres: Fraction | int, reason: str) -> None:
        if metres:
            self.value += metres
            self.steps.append(reason)

    def overreach_modifier(self, distance: Fraction) -> int:
        if distance <= self.value:
            return 0
        return ceil((distance - self.value) / BOOK.leaps.overreach_step) * BOOK.leaps.overreach_modifier


def leap_range(mover: Mover, kind: LeapKind, start: Start) -> Range:
    figure = f"{kind}_{start}"
    base = racial_figure(mover.race, figure)
    result = Range(base, base, [])
    if (score := mrm(mover, figure)) is not None:
        result.add(mrm_adjusted(mover, figure, base, score) - base, f"MRM {score}")
    skills = [skill for skill in ("acrobatics", "sports") if skill in mover.skills]
    for skill in skills if mover.setting.stack_skills else skills[:1]:
        result.add(BOOK.skills.leap_bonus, skill)
    result.add(mover.setting.gravity_adds("leap"), "gravity")
    if result.steps:
        result.value = max(result.value, Fraction(0))
    return result


def run_up(kind: LeapKind, setting: Setting) -> int:
    shorter = kind != "across" and setting.rates == "ability"
    return BOOK.leaps.vertical_run_up if shorter else BOOK.leaps.run_up


def stumbled(mover: Mover, *, from_next_turn: bool = False) -> Mover:
    turns = BOOK.leaps.off_balance_turns + from_next_turn
    return mover.suffering(Condition(name=OFF_BALANCE, until=floor(mover.now) + turns * TURN))
