"""What explorers find in an unknown land, the first time that they enter a labelled hex."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot import limits
from bot.dice import roll_amount
from bot.engine import Button, Context
from bot.engine.outcomes import ids_of
from bot.engine.wording import state_lines
from bot.features.attacks.counter import add_to_counter
from bot.features.maps.commands import map_new
from bot.features.maps.rows import explored_at
from bot.features.movement.goods import with_goods
from bot.rules.figures import counted
from bot.rules.maps.model import Label, Map
from bot.rules.solo import Find, solo
from bot.text import bold, mention

NEW_LAND = Button("New land", map_new(grid="hexes", terrain="random", fog=True))


def is_the_goal(drawn: Map, cell: int) -> bool:
    return drawn.wild and Label(cell=cell, text=solo().wilds.goal.title) in drawn.labels


def take_finds(ctx: Context, drawn: Map, cells: Iterable[int], finders: Sequence[int]) -> list[str]:
    """Call it before the hexes count as entered."""
    wilds, been = solo().wilds, set(explored_at(ctx.table).entered)
    by_title = {it.title: it for it in (wilds.goal, *wilds.finds)}
    labelled = {
        it.cell: by_title[it.text] for it in drawn.labels if it.text in by_title and it.cell not in been
    }
    lines = []
    for cell in dict.fromkeys(cells):
        if find := labelled.get(cell):
            gains = [*_help(ctx, find, finders), *_show(ctx, find, drawn, cell)]
            lines += [f"{'🏁' if find is wilds.goal else '✨'} {bold(find.title)}. {find.text}", *gains]
        if find is wilds.goal:
            found = sum(it.cell in been and it.text in by_title for it in drawn.labels)
            lines.append(f"You crossed {hexes(len(been))}, and made {counted(found, 'find')} on the way.")
    return lines


def _help(ctx: Context, find: Find, finders: Sequence[int]) -> list[str]:
    """Everybody is healed and refilled, and the first of them pockets the rest."""
    movers = [
        ctx.table.mover(it)
        for it in map(ctx.table.character, finders)
        if it and not ctx.table.keeps_secret(it)
    ]
    living, lines = [it for it in movers if it.stamina > 0], []
    if find.heals and (hurt := [it for it in living if it.character.damage]):
        points, _ = roll_amount(find.heals, ctx)
        ctx.transaction.put(*(healed := [it.hurt(-points).character for it in hurt]))
        lines += [f"It heals {points}.", *state_lines(ctx.table, healed)]
    for mover in (
        ctx.table.mover(it) for it in map(ctx.table.character, ids_of(living)) if it and find.refills
    ):
        for item in (it for it in mover.character.items if it.daily):
            mover = with_goods(mover, item.name, (item.daily or 0) * Fraction(find.refills))
            ctx.transaction.put(mover.character)
            lines.append(
                f"{mover.name}: "
                f"{counted(find.refills, 'more day')} of {mention(mover.character.id, item.name)}"
            )
    for name, dice in find.gains.items():
        first = ctx.table.character(living[0].character.id) if living else None
        if first and (first.counter(name) or len(first.counters) < limits.COUNTERS):
            outcome = add_to_counter(ctx, ctx.table.mover(first), name, roll_amount(dice, ctx)[0])
            ctx.transaction.put(outcome.mover.character)
            lines.append(f"{first.label} {outcome.summary}.")
    return lines


def _show(ctx: Context, find: Find, drawn: Map, cell: int) -> list[str]:
    grid, explored = drawn.grid, explored_at(ctx.table)
    goals = [it for it in drawn.labels if find.shows_goal and it.text == solo().wilds.goal.title]
    around = [it for it in grid.cells if grid.distance(cell, it) <= find.shows] if find.shows else []
    if around or goals:
        ctx.transaction.put(
            explored.but(seen=list(dict.fromkeys([*explored.seen, *around, *(it.cell for it in goals)])))
        )
    return [
        f"The landing field is at {bold(grid.name(it.cell))}, {hexes(grid.distance(cell, it.cell))} away."
        for it in goals
    ]


def hexes(count: int) -> str:
    return f"{count} {'hex' if count == 1 else 'hexes'}"
