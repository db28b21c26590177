"""What every reader produces, whatever the file was."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction

from bot import limits
from bot.refusal import Refusal
from bot.rules.figures import number
from bot.text import quoted

ABILITIES = ("str", "sta", "dex", "rs", "int", "log", "per", "ldr")


@dataclass(frozen=True)
class Sheet:
    """One character as a file describes it. What the file does not give is left to the table's defaults."""

    name: str
    race: str = ""
    scores: Mapping[str, int] = field(default_factory=dict)
    stamina: int | None = None
    load: Fraction = Fraction(0)
    skills: str = ""  # as they are typed: `running, beam 2`
    npc: bool = False
    # Where each of the above stands in the file, for the problems that only a table can see.
    places: Mapping[str, str] = field(default_factory=dict, compare=False)


@dataclass
class Reading:
    """The sheets in one file. Readers go on past a problem, so that one refusal can name them all."""

    source: str = ""
    sheets: list[Sheet] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # imported as written, but worth a look
    problems: list[str] = field(default_factory=list)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Turn a refusal into a problem that says where it is."""
        try:
            yield
        except Refusal as refusal:
            self.problems += [f"{place}: {cause}" for cause in refusal.args]


def checked_name(name: str) -> str:
    if not name:
        raise Refusal("there is no name. Give the character one.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"{quoted(name)} is too long. A name has at most {limits.NAME_LENGTH} characters.")
    return name


def _whole(value: Fraction, least: int, most: int, noun: str) -> int:
    if value.denominator != 1 or not least <= value <= most:
        raise Refusal(f"{noun} is a whole number from {number(least)} to {most}, not {number(value)}.")
    return int(value)


def checked_score(value: Fraction) -> int:
    return _whole(value, 1, limits.SCORE, "a score")


def checked_stamina(value: Fraction) -> int:
    return _whole(value, -limits.HARM, limits.SCORE, "current Stamina")


def checked_load(kilograms: Fraction) -> Fraction:
    if not 0 <= kilograms <= limits.WEIGHT_KG:
        raise Refusal(f"a load is from 0 to {limits.WEIGHT_KG} kg, not {number(kilograms)}.")
    return kilograms


def checked_level(value: Fraction) -> int:
    return _whole(value, 0, limits.SKILL_LEVEL, "a skill's level")
