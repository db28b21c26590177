"""Where a character can get to on the squares, in a fight or out of one."""

from collections.abc import Container, Iterator
from fractions import Fraction

from bot.engine import Table
from bot.errors import Refusal
from bot.features.maps.rows import cell_of, squares_of, taken_squares
from bot.rules.frontiers.character import OFF_BALANCE, Character
from bot.rules.frontiers.fight import Fight, Go
from bot.rules.frontiers.mover import WINDED, Mover
from bot.rules.maps.model import DOORS, PIT, SOLID, WALL, Map, terrain_of
from bot.rules.maps.search import Costs, Outset, Search
from bot.rules.maps.walking import MovePace, costs_for

_ON_FOOT_OR_ALOFT: tuple[MovePace, ...] = "walk", "fly"


def go_of(table: Table, character: Character) -> Go | None:
    """What a character has done this turn, if it is in the fight."""
    fight = table.get(Fight)
    if not fight or character.id not in fight.fighters:
        return None
    go = table.get(Go, character.id)
    return go.in_turn(fight.turn) if go else Go(character=character.id, turn=fight.turn)


def can_run(mover: Mover, go: Go | None) -> bool:
    """The turn in which somebody runs out of breath is still a turn of running."""
    return not mover.setting.weightless and (WINDED not in mover.status or bool(go and go.ran))


def search_for(drawn: Map, mover: Mover, pace: MovePace, go: Go | None) -> tuple[Search, Costs, Outset]:
    costs = costs_for(mover, pace, {*drawn.cells, *(go.covered if go else ())}, burst=bool(go and go.burst))
    start = go.start(costs) if go else Outset()
    return Search(drawn.grid, drawn.cells, costs, start), costs, start


def pace_after(go: Go | None, pace: MovePace) -> MovePace:
    """Whoever has run or dodged this turn is still doing so."""
    return go.pace if go and go.pace in ("run", "dodge") and pace == "walk" else pace


def reach(table: Table, drawn: Map, mover: Mover, pace: MovePace) -> set[int]:
    """The free squares that a character can get to with what is left of this turn."""
    origin, go = cell_of(table, "squares", mover.character.id), go_of(table, mover.character)
    fight = table.get(Fight)
    has_no_go = go and fight and (go.character in fight.done or OFF_BALANCE in mover.status)
    if origin is None or has_no_go or mover.character.id in table.carried:
        return set()
    if is_in_a_pit(drawn, mover, origin) or (pace == "run" and not can_run(mover, go)):
        return set()
    search, _, _ = search_for(drawn, mover, pace_after(go, pace), go)
    return set(search.reach(origin, 1)) - taken_squares(table) - {origin}


def is_in_a_pit(drawn: Map, mover: Mover, cell: int) -> bool:
    """Whoever can fly is only over it."""
    return drawn.cells[cell] == PIT and not any(costs_for(mover, it, [PIT])[PIT] for it in _ON_FOOT_OR_ALOFT)


def refuse_if_apart(table: Table, one: Character, other: Character) -> None:
    """Outside a fight there is time to cross a room, but not a hex."""
    if squares := squares_of(table, one, other):
        drawn, here, there = squares
        if go_of(table, one) and there not in (here, *next_to(drawn, here)):
            raise Refusal(f"{one.name} is not next to {other.name}. Use /move to first.")
    elif one.owner and other.owner:
        hexes = {cell_of(table, "hexes", it.id) for it in (one, other)} - {None}
        if len(hexes) > 1:
            raise Refusal(f"{one.name} and {other.name} are in different hexes. Use /travel to first.")


def free_squares_near(drawn: Map, cell: int, taken: Container[int]) -> Iterator[int]:
    """Outward from a square, without passing a wall or a door while there is room on this side."""
    costs: Costs = {
        it: None if it in (WALL, PIT) or terrain_of(it) == "hazardous" else Fraction(1, 1000)
        for it in set(drawn.cells)
    }
    return (
        it
        for it in Search(drawn.grid, drawn.cells, costs).reach(cell)
        if it not in taken and (it == cell or drawn.cells[it] not in DOORS)
    )


def is_walled_off(drawn: Map, one: int, other: int) -> bool:
    """Whether a wall or a closed door is on the line between, whichever end it is drawn from."""
    lines = drawn.grid.line(one, other), drawn.grid.line(other, one)
    return all(any(drawn.cells[cell] in SOLID for cell in line[1:-1]) for line in lines)


def next_to(drawn: Map, cell: int) -> list[int]:
    """The squares that touch this one, with no wall's corner between."""
    column, row = drawn.grid.point(cell)

    def is_open(near: int) -> bool:
        x, y = drawn.grid.point(near)
        corners = (drawn.grid.cell(x, row), drawn.grid.cell(column, y)) if x != column and y != row else ()
        return not any(it is not None and drawn.cells[it] in SOLID for it in corners)

    return list(filter(is_open, drawn.grid.neighbours(cell)))
