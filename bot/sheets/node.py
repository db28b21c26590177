"""A walk through somebody else's JSON, in which a missing part is blank and a wrong one is a problem."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TypeVar

from bot.refusal import Refusal
from bot.rules.measures import WEIGHT, read_number
from bot.sheets import limits
from bot.sheets.sheet import Reading, checked_level, checked_name
from bot.text import clean, quoted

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
