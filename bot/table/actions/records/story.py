"""A table's log as a story in Markdown. It reads as the channel did: no veil is lifted."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime

from bot.table.entry import Entry
from bot.table.wording import clock_words, day_of
from bot.text import bold, command, struck, to_markdown, to_plain, veiled

_BOLD_MARK, _COMMAND_MARK = bold("")[0], command("")[0]
# What a Markdown file makes something of, though Discord does not: entities, and rules under a bullet.
_FILE_MARKUP = re.compile(r"&(?=#?\w+;)|^(?=-)")


class Journal:
    """Tells entries in order, heading each new day of the game and each new day of play."""

    def __init__(self) -> None:
        self._day: int | None = None
        self._played: date | None = None

    def __call__(self, entry: Entry) -> bytes:
        if not entry.listed or entry.undoes is not None:
            return b""
        day, played = day_of(entry.clock), datetime.fromtimestamp(entry.at, UTC).date()
        heading = f"## Day {day}\n\n" if day != self._day else ""
        heading += f"*Played on {played}*\n\n" if played != self._played else ""
        self._day, self._played = day, played
        return f"{heading}{_passage(entry)}\n\n".encode()


def _passage(entry: Entry) -> str:
    card, time = entry.card, clock_words(entry.clock).partition(", ")[2]
    own_dice = ", own dice" if card.footer.startswith("own dice") else ""
    credit = _text(f"{entry.actor_name}, #{entry.number}{own_dice}")
    if entry.order.name == "log_note":
        return f"> {_text(entry.order.options['text'])}\n>\n> — {credit}"
    headline = to_plain(card.headline)
    if entry.undone:
        return f"{time} · {_text(struck(headline))} (undone) — {credit}"
    return "\n".join([f"{time} · {_text(bold(headline))} — {credit}", *_bullets(card.lines)])


def _bullets(lines: Sequence[str]) -> Iterator[str]:
    """Where a card has a paragraph for each character, what follows the name is indented under it."""
    under_a_name = False
    for line in map(veiled, lines):
        # A line that points to a command was advice for the moment, and is no part of the story.
        if line.strip() and _COMMAND_MARK not in line:
            yield f"{'  ' * under_a_name}- {_text(line)}"
            under_a_name = under_a_name or ("" in lines and line.startswith(_BOLD_MARK))
        elif not line:
            under_a_name = False


def _text(text: str) -> str:
    return _FILE_MARKUP.sub(r"\\\g<0>", to_markdown(text))
