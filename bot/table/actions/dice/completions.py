"""What autocomplete offers for a roll."""

from collections.abc import Iterable

from bot.table.entry import Log
from bot.table.hints import Hint, matching

_ENTRIES_SEARCHED = 40
_EXAMPLES = ("1d100", "2d6+3", "1d20+5 adv", "6x 4d6kh3", "d100 <= 45")


async def recent_rolls(log: Log, entries: int, user: int) -> list[str]:
    """What a member lately rolled in the open at one table, newest first."""
    latest = await log.older(entries + 1, _ENTRIES_SEARCHED)
    orders = [entry.order for entry in latest if entry.actor == user]
    return [order.options["dice"] for order in orders if order.name == "roll" and not order.secret]


def rolls(typed: str, macros: Iterable[str], recent: Iterable[str]) -> list[Hint]:
    """What was typed comes first, for Enter. A label is its roll, since an edited label is what gets sent."""
    known = [*macros, *recent]
    offered = matching(typed, known or _EXAMPLES)
    return list(dict.fromkeys([(typed, typed), *offered])) if typed else offered
