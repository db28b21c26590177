"""Ability checks: a d100 at or under a score."""

from dataclasses import dataclass, field
from math import ceil

from bot.dice.source import Dice
from bot.rules.frontiers.book import BOOK
from bot.rules.frontiers.mover import FATIGUED, Mover
from bot.rules.frontiers.schema import Ability

PERCENTILE = 100

Modifier = tuple[str, int]


@dataclass(slots=True)
class Target:
    """What a check must roll, and how that came about. Rolls above `ceiling` fail whatever it is."""

    ability: Ability
    score: int
    modifiers: list[Modifier]
    ceiling: int = PERCENTILE
    value: int = field(init=False)
    chance: int = field(init=False)

    def __post_init__(self) -> None:
        self.value = self.score + sum([amount for _, amount in self.modifiers])
        self.chance = min(max(self.value, 0), self.ceiling)

    def roll(self, dice: Dice) -> "Check":
        [face] = dice.roll(PERCENTILE)
        return Check(self, face, face <= self.chance)


@dataclass(slots=True)
class Check:
    target: Target
    roll: int
    passed: bool


def target(
    mover: Mover, ability: Ability, *modifiers: Modifier, score: int | None = None, ceiling: int = PERCENTILE
) -> Target:
    """A `score` stands in for the character's own, fatigue and all."""
    every = [(condition.name, condition.modifier) for condition in mover.conditions]
    if score is None:
        score = mover.stamina if ability == "STA" else mover.sheet(ability)
        every.insert(0, (FATIGUED, mover.score(ability) - score))
    return Target(ability, score, [modifier for modifier in (*every, *modifiers) if modifier[1]], ceiling)


def initiative_bonus(mover: Mover) -> int:
    return ceil(mover.score("RS") / BOOK.initiative.rs_divisor)
