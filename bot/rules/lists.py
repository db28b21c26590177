"""A table's own random lists: `nomads; sandstorm`, or `01-30 2d10 nomads; 31-00 nothing`."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from bot import limits
from bot.dice.source import Dice, SystemDice
from bot.errors import Refusal
from bot.models import Frozen
from bot.rules.amounts import roll_dice_in_words
from bot.rules.frontiers.schema import Name
from bot.text import LIST_COMMA, quoted

_DICE = 2, 3, 4, 5, 6, 8, 10, 12, 20, 30, 100, 1000
_RANGED = re.compile(
    r"(?P<low>[0-9]{1,4})(?: ?(?:[-–—]|to) ?(?P<high>[0-9]{1,4}))?%?"
    r"(?P<mark>[.:)]?)(?: (?:[-–—=] )?|(?<=:))(?P<text>.+)"
)


class ListEntry(Frozen):
    """It is drawn by any roll above the last entry's `up_to`, and up to its own."""

    up_to: Annotated[int, Field(ge=1, le=_DICE[-1])]
    text: Annotated[str, Field(min_length=1, max_length=limits.LIST_ENTRY_LENGTH)]


class RandomList(Frozen):
    name: Name
    entries: Annotated[tuple[ListEntry, ...], Field(min_length=1, max_length=limits.LIST_ENTRIES)]

    @property
    def sides(self) -> int:
        return self.entries[-1].up_to

    def draw(self, dice: Dice) -> tuple[int, str]:
        """The face, and its entry with the dice in it rolled."""
        [face] = dice.roll(self.sides)
        return face, roll_dice_in_words(next(it.text for it in self.entries if face <= it.up_to), dice)

    def ranges(self) -> list[str]:
        starts = [1, *(it.up_to + 1 for it in self.entries)]
        return [_span(low, it.up_to) for low, it in zip(starts, self.entries, strict=False)]


def _span(low: int, high: int) -> str:
    return f"{low}–{high}" if high > low else str(high)


def read_entries(typed: str) -> tuple[ListEntry, ...]:
    parts = typed.split(";") if ";" in typed else re.split(LIST_COMMA, typed)
    texts = [text for part in parts if (text := part.strip())]
    if not 0 < len(texts) <= limits.LIST_ENTRIES:
        raise Refusal(f"A list has 1 to {limits.LIST_ENTRIES} entries, with ; between them.")
    if long := [text for text in texts if len(text) > limits.LIST_ENTRY_LENGTH]:
        raise Refusal(
            f"{quoted(long[0])} is too long: an entry has at most {limits.LIST_ENTRY_LENGTH} characters."
        )
    trial = SystemDice()
    for text in texts:
        roll_dice_in_words(text, trial)  # so that dice which cannot be rolled are refused now
    found = [_RANGED.fullmatch(text) for text in texts]
    # `2 nomads; 5 wolves` are counts. A range, a mark or a leading zero makes them rolls.
    if not any(it and (it["high"] or it["mark"] or it["low"].startswith("0")) for it in found):
        return tuple(ListEntry(up_to=at, text=text) for at, text in enumerate(texts, 1))
    if bare := [text for text, it in zip(texts, found, strict=True) if not it]:
        raise Refusal(
            f"{quoted(bare[0])} has no range, and others have. "
            "Give each one, or none; for a count write dice, like 2d10."
        )
    return _by_range([it for it in found if it])


def _by_range(found: Sequence[re.Match[str]]) -> tuple[ListEntry, ...]:
    def face(digits: str) -> int:
        return int(digits) or 10 ** len(digits)  # 00 is 100

    entries: list[ListEntry] = []
    for low, high, text in sorted(
        (face(it["low"]), face(it["high"] or it["low"]), it["text"]) for it in found
    ):
        covered = entries[-1].up_to if entries else 0
        if not low <= high <= _DICE[-1]:
            raise Refusal(f"{low}–{high} is no range. Ranges rise, from 1 to at most {_DICE[-1]}.")
        if low <= covered:
            raise Refusal(
                f"The ranges overlap at {_span(low, min(high, covered))}. Give each roll one entry."
            )
        if low > covered + 1:
            raise Refusal(
                f"The ranges have a gap at {_span(covered + 1, low - 1)}. "
                "Give each roll an entry, such as nothing."
            )
        entries.append(ListEntry(up_to=high, text=text))
    last, is_percentile = entries[-1].up_to, any(re.fullmatch("0[1-9]", it["low"]) for it in found)
    sides = 100 if is_percentile and 20 < last < 100 else next(it for it in _DICE if it >= last)
    if last < sides and last != len(entries):
        raise Refusal(
            f"The ranges have a gap at {_span(last + 1, sides)}, the end of a d{sides}. "
            "Give it an entry, such as nothing."
        )
    return tuple(entries)
