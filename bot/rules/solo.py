"""Playing with no referee: an oracle for questions, and complications for the road."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Literal

from pydantic import Field

from bot.dice.source import Dice
from bot.models import Frozen, load_data
from bot.rules.figures import number


class Oracle(Frozen):
    odds: dict[str, int]
    twist: Fraction


class Span(Frozen):
    """A figure that one die picks, from `least` to `most` in steps."""

    least: Fraction
    most: Fraction
    step: Fraction = Field(default=Fraction(1), gt=0)

    @property
    def sides(self) -> int:
        return (self.most - self.least) // self.step + 1

    def at(self, face: int) -> Fraction:
        return self.least + (face - 1) * self.step


class Complication(Frozen):
    title: str
    text: str
    button: str
    command: Literal["leap", "climb", "danger", "swim", "breath", "fall", "check", "chase", "move"]
    options: dict[str, str] = Field(default_factory=dict)
    rolled: dict[str, Span] = Field(default_factory=dict)
    only_in: tuple[str, ...] = ()


class Find(Frozen):
    """`heals` and `gains` are dice, `refills` is days of supplies, and `shows` is hexes all round."""

    title: str
    text: str
    heals: str | None = None
    gains: dict[str, str] = Field(default_factory=dict)
    refills: int = 0
    shows: int = 0
    shows_goal: bool = False


class Wilds(Frozen):
    encounter_chance: int
    hexes_a_find: int
    harm: str
    opening: str
    goal: Find
    finds: tuple[Find, ...]


class Solo(Frozen):
    oracle: Oracle
    wilds: Wilds
    complications: dict[str, tuple[Complication, ...]]
    more: dict[str, tuple[Complication, ...]]

    def suiting(self, terrain: str, look: str | None) -> list[Complication]:
        """`look` is the ground where it is known better, such as forest for broken terrain."""
        fitting = [
            it for it in self.complications[terrain] if not (look and it.only_in) or look in it.only_in
        ]
        return [*fitting, *self.more.get(look or "", ())]

    def titled(self, title: str) -> Complication | None:
        every = chain(*self.complications.values(), *self.more.values())
        return next((it for it in every if it.title == title), None)


@cache
def solo() -> Solo:
    return load_data("solo", Solo)


@dataclass(frozen=True)
class OracleAnswer:
    face: int
    chance: int
    yes: bool
    twist: Literal["and", "but", ""]


def ask_oracle(odds: str, dice: Dice) -> OracleAnswer:
    """A d100 at or under the chance is yes. Far from that line it gains an "and"; near it, a "but"."""
    oracle = solo().oracle
    chance, [face] = oracle.odds[odds], dice.roll(100)
    yes = face <= chance
    band = (chance if yes else 100 - chance) * oracle.twist
    from_end, from_line = (face, chance + 1 - face) if yes else (101 - face, face - chance)
    return OracleAnswer(face, chance, yes, "and" if from_end <= band else "but" if from_line <= band else "")


@dataclass(frozen=True)
class Obstacle:
    """A complication with its figures rolled."""

    complication: Complication
    figures: Mapping[str, Fraction]

    @property
    def text(self) -> str:
        return self.complication.text.format_map({name: number(size) for name, size in self.figures.items()})


def next_unspent(possible: Sequence[Complication], spent: Container[str], dice: Dice) -> Complication:
    """The die is always the whole list's, so that a real one will do. A spent face counts as the next."""
    start = dice.roll(len(possible))[0] - 1
    return next(it for it in (*possible[start:], *possible[:start]) if it.title not in spent)


def roll_obstacle(drawn: Complication, dice: Dice) -> Obstacle:
    return Obstacle(drawn, {name: span.at(dice.roll(span.sides)[0]) for name, span in drawn.rolled.items()})
