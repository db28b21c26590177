"""What every reader produces, whatever the file was."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import TypeVar

from bot import limits
from bot.errors import Refusal
from bot.rules.figures import number
from bot.rules.measures import WEIGHT, read_number
from bot.text import clean, listed, quoted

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
    speed: str = ""  # for `read_speed`: `fast`, `90 m/turn`. A sheet with a race has none.
    attack: int | None = None
    damage: str = ""  # dice: `2d10`
    count: int | None = None  # how many alike, if more than one
    printed: bool = False
    # Where each of the above stands in the file, for the problems that only a table can see.
    places: Mapping[str, str] = field(default_factory=dict, compare=False)


@dataclass
class Reading:
    """The sheets in one file. Readers go on past a problem, so that one refusal can name them all."""

    source: str = ""
    sheets: list[Sheet] = field(default_factory=list)
    # Everybody reads these two, even beside a hidden NPC. Only `private_notes` may quote scores or gear.
    left_out: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # imported as written, but worth a look
    private_notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    _shared: dict[str, tuple[int, list[str]]] = field(default_factory=dict, repr=False, compare=False)

    def note(self, notes: list[str], wording: str, subject: str) -> None:
        """Add to one of the lists above. Subjects with one wording share a note, in place of its `{}`."""
        at, subjects = self._shared.setdefault(wording, (len(notes), []))
        if subject not in subjects[-1:]:
            subjects.append(subject)
        notes[at : at + 1] = [wording.format(listed(subjects, most=6))]

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Turn a refusal into a problem that says where it is."""
        try:
            yield
        except Refusal as refusal:
            self.problems += [f"{place}: {cause}" for cause in refusal.args]


def check_characters(characters: int) -> None:
    if characters > limits.CHARACTERS:
        raise Refusal(f"That is {characters} characters, and a table holds {limits.CHARACTERS}. Send fewer.")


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


def checked_full_stamina(value: Fraction) -> int:
    return _whole(value, 1, limits.STAMINA, "full Stamina")


def checked_stamina(value: Fraction) -> int:
    return _whole(value, -limits.HARM, limits.STAMINA, "current Stamina")


def checked_attack(value: Fraction) -> int:
    return _whole(value, 1, limits.ATTACK, "Attack")


def checked_count(value: Fraction) -> int:
    return _whole(value, 1, limits.CHARACTERS, "the number in a group")


def checked_load(kilograms: Fraction) -> Fraction:
    if not 0 <= kilograms <= limits.WEIGHT_KG:
        raise Refusal(f"a load is from 0 to {limits.WEIGHT_KG} kg, not {number(kilograms)}.")
    return kilograms


def checked_level(value: Fraction) -> int:
    return _whole(value, 0, limits.SKILL_LEVEL, "a skill's level")


Checked = TypeVar("Checked")

_DECIMAL = re.compile(r"-?[0-9]{1,20}\.[0-9]{1,20}")


@dataclass(frozen=True)
class Node:
    value: object
    reading: Reading
    place: str = ""

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, self.reading, f"{self.place}.{path}".removeprefix("."))

    def __bool__(self) -> bool:
        return self.value is not None and (not isinstance(self.value, str) or bool(self.text))

    @property
    def text(self) -> str:
        return clean(str(self.value)) if isinstance(self.value, str | int | float) else ""

    def rows(self) -> list["Node"]:
        if isinstance(self.value, list) and len(self.value) <= limits.SHEET_ROWS:
            return [Node(row, self.reading, f"{self.place}[{at}]") for at, row in enumerate(self.value)]
        if self:
            self.complain(f"this should be a list of at most {limits.SHEET_ROWS}. Export the sheet again.")
        return []

    def complain(self, cause: str) -> None:
        self.reading.problems.append(f"{self.place}: {cause}")

    def number(self, read: Callable[[str], Fraction] = read_number) -> Fraction | None:
        """The number here, or none if it is blank. Sheets keep what was typed as text: `read` reads that."""
        with self.reading.at(self.place):
            if type(self.value) in (int, float) or _DECIMAL.fullmatch(self.text):
                return round(Fraction(self.text), 6)  # JavaScript's 0.1 + 0.2 is 0.30000000000000004
            if self:
                if not isinstance(self.value, str):
                    raise Refusal(
                        f"{quoted(clean(str(self.value)))} is not a number. Correct it in the sheet."
                    )
                return read(self.text)
        return None

    def checked(self, check: Callable[[Fraction], Checked], value: Fraction | None = None) -> Checked | None:
        """The number here, or one worked out from it, once it has passed a check."""
        value = self.number() if value is None else value
        with self.reading.at(self.place):
            return None if value is None else check(value)
        return None

    def name(self) -> str:
        with self.reading.at(self.place):
            checked_name(self.text)
        return self.text

    def kilograms(self) -> Fraction | None:
        return self.number(partial(WEIGHT.read, zero=True))

    def skill(self, name: str) -> str:
        """A skill at the level here, as one would type it. At level 0 the character lacks it."""
        level = self.checked(checked_level)
        return "" if level == 0 else f"{re.sub('[,;]', '', name)} {level or ''}".strip()
