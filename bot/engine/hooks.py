"""Events that any feature may join: time passing, characters leaving the table, and a press."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from bot.engine.cards import Card
from bot.engine.context import Context
from bot.engine.rows import renumbered
from bot.engine.table import Table
from bot.engine.transaction import Transaction
from bot.rules.figures import Exact
from bot.rules.frontiers.book import TURN
from bot.text import bold


@dataclass(frozen=True, slots=True)
class Passage:
    """The clock has just moved `seconds` on from `start`, by a `journey`, with some `resting`, or plainly."""

    start: int
    seconds: int
    resting: Collection[int] = ()
    journey: bool = False


@dataclass(frozen=True, slots=True)
class TimeHook:
    """A feature that is under way answers a passage with its own card, and may have longer turns."""

    passes: Callable[[Context, Passage], Card | None]
    turn_seconds: Callable[[Table], int] = lambda _: TURN


LeavingHook = Callable[[Transaction, Collection[int]], Sequence[str]]
"""Called before the characters with these ids are removed. It gives lines for the reply."""

PressHook = Callable[[Context, Card], None]
"""Called with the card that answers a button, to which it may add buttons."""

TIME_HOOKS: list[TimeHook] = []
LEAVING_HOOKS: list[LeavingHook] = []
PRESS_HOOKS: list[PressHook] = []


def turn_seconds(table: Table) -> int:
    return max(hook.turn_seconds(table) for hook in TIME_HOOKS)


def pass_time(
    ctx: Context, seconds: int, *, resting: Collection[int] = (), metres: Exact | None = None
) -> Card | None:
    """The one place where the clock moves. Gives the card of whatever it moved on."""
    clock = ctx.table.clock
    ctx.transaction.put(clock.but(now=clock.now + seconds, odometer=clock.odometer + (metres or 0)))
    passage = Passage(clock.now, seconds, resting, journey=metres is not None)
    cards = [card for hook in TIME_HOOKS if (card := hook.passes(ctx, passage))]
    for other in cards[1:]:
        cards[0].lines = [*cards[0].lines, bold(other.headline), *other.lines]
        cards[0].buttons = [
            *cards[0].buttons,
            *(
                it
                for it in other.buttons
                if it.invocation not in [own.invocation for own in cards[0].buttons]
            ),
        ]
    return cards[0] if cards else None


def remove_characters(transaction: Transaction, leaving: Collection[int]) -> list[str]:
    """The one way off the table. Every row that belongs to them goes too."""
    lines = [line for hook in LEAVING_HOOKS for line in hook(transaction, leaving)]
    staying = {it.id: it.id for it in transaction.table.everybody if it.id not in leaving}
    transaction.write({key: renumbered(row, staying) for key, row in transaction.table.rows.items()})
    return lines
