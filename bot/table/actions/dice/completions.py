"""What autocomplete offers for a roll."""

from bot.table.actions.dice.macros import macros_at
from bot.table.hints import Hint, matching
from bot.table.host import Host

_ENTRIES_SEARCHED = 40
_EXAMPLES = ("1d100", "2d6+3", "1d20+5 adv", "6x 4d6kh3", "d100 <= 45")


async def macro_hints(host: Host, scope: int, user: int, typed: str) -> list[Hint]:
    return matching(typed, macros_at(await host.table(user)))


async def roll_hints(host: Host, scope: int, user: int, typed: str) -> list[Hint]:
    """What was typed comes first, for Enter. A label is its roll, since an edited label is what gets sent."""
    known = [*macros_at(await host.table(user)), *await _recent_rolls(host, scope, user)]
    offered = matching(typed, known or _EXAMPLES)
    return list(dict.fromkeys([(typed, typed), *offered])) if typed else offered


async def _recent_rolls(host: Host, scope: int, user: int) -> list[str]:
    """What a member lately rolled in the open at one table, newest first."""
    latest = await host.log(scope).older((await host.table(scope)).entries + 1, _ENTRIES_SEARCHED)
    orders = [entry.order for entry in latest if entry.actor == user]
    return [order.options["dice"] for order in orders if order.name == "roll" and not order.secret]
