"""Places as people type them: `C4`, `0304`, a label, a character, steps such as `3 N 2 NE`, and areas."""

import re
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import get_args

from bot import limits
from bot.engine import Context, Table
from bot.engine.autocomplete import Suggestion, matching
from bot.engine.who import select
from bot.engine.wording import names_of
from bot.errors import Refusal
from bot.features.maps.rows import cell_of, known_map, map_of, seen_hexes, standing
from bot.features.maps.view import short_labels
from bot.rules.frontiers.character import Character
from bot.rules.maps.grid import Grid, GridKind, kind_of_place
from bot.rules.maps.model import UNKNOWN, WALL, Map
from bot.text import fold, listed, quoted, suggestion

_COMPASS = {
    "north": "n",
    "south": "s",
    "east": "e",
    "west": "w",
    "up": "n",
    "down": "s",
    "left": "w",
    "right": "e",
}
_DIRECTION = r"[ns][ew]|[nsew]"
_STEP = re.compile(rf"([0-9]{{1,3}})? ?({_DIRECTION})\b ?")
_BETWEEN_PLACES = re.compile(r" ?(?:[,;>→]|->|\bthen\b) ?")
_WHOLE_MAP = "all", "whole", "whole map", "full", "everything"
_SINGULAR = {"squares": "square", "hexes": "hex"}


def require_map(table: Table, kind: GridKind | None, typed: str = "") -> Map:
    """The map asked for, or the one that a place's form or label points to, or the one in use."""
    kind = kind or kind_of_place(re.split("[-:,; ]", typed.strip())[0])
    maps = [it for name in get_args(GridKind) if kind in (None, name) and (it := map_of(table, name))]
    if not maps:
        raise Refusal(f"This table has no map{f' of {kind}' if kind else ''}. Make one with /map new.")
    labelled = [
        it for it in maps if any(fold(label.text) == fold(typed) for label in known_map(table, it).labels)
    ]
    return (labelled or [it for it in maps if standing(table, it.kind)] or maps)[0]


def as_known_to(ctx: Context, drawn: Map) -> Map:
    return drawn if ctx.table.is_referee(ctx.actor.id) else known_map(ctx.table, drawn)


def check_unseen(ctx: Context, drawn: Map, cells: Iterable[int]) -> bool:
    """Whether any of these lies under the fog, where a referee's land is theirs alone to touch."""
    unseen = drawn.fog and not seen_hexes(ctx.table).issuperset(cells)
    if unseen and ctx.table.has_screen and not ctx.table.is_referee(ctx.actor.id):
        raise Refusal(
            "That lies under the fog, so only the referee can do it. Pick a hex that has been seen."
        )
    return unseen


def find_place(drawn: Map, typed: str) -> int | None:
    """A cell by its name or its label, or by the one label that begins so."""
    word = fold(typed).strip().removeprefix("the ")
    labels = [(fold(label.text).removeprefix("the "), label) for label in drawn.labels]
    found = [label for text, label in labels if text == word]
    with suppress(Refusal) if found else nullcontext():
        if (cell := drawn.grid.find(typed)) is not None:
            return cell
    found = found or [label for text, label in labels if len(word) > 2 and f" {word}" in f" {text}"]
    if len(found) > 1:
        readings = [f"{it.text} at {drawn.grid.name(it.cell)}" for it in found]
        raise Refusal(
            f"{quoted(typed)} could be {listed(readings, 'or', 4)}. Give the {_SINGULAR[drawn.kind]}."
        )
    return found[0].cell if found else None


def read_place(drawn: Map, typed: str) -> int:
    if (cell := find_place(drawn, typed)) is None:
        raise _unknown(drawn, typed)
    return cell


def _unknown(drawn: Map, typed: str) -> Refusal:
    hint = suggestion(typed, [label.text for label in drawn.labels])
    example = "C4" if drawn.kind == "squares" else "0304"
    return Refusal(
        f"{quoted(typed)} is no place on the map.{hint} Give a {_SINGULAR[drawn.kind]} like {example}, "
        "or a label."
    )


def read_area(drawn: Map, typed: str, *, edge_only: bool = False) -> list[int]:
    """`C4`, a rectangle `B2:F6` or a line `B2-B9`, with commas between several."""
    parts = [part.strip() for part in re.split("[,;]", typed) if part.strip()]
    if not 0 < len(parts) <= limits.AREAS:
        raise Refusal(f"An area has 1 to {limits.AREAS} parts, like C4, B2:F6, B2-B9.")
    grid, cells = drawn.grid, set[int]()
    for part in dict.fromkeys(parts):
        ends = re.fullmatch(r"(\w+) ?(:|-|\.\.|to) ?(\w+)", fold(part))
        if fold(part) in _WHOLE_MAP:
            cells.update(grid.rectangle(0, grid.cells[-1], edge_only=edge_only))
        elif ends and kind_of_place(ends[1]) and kind_of_place(ends[3]):
            one, other = read_place(drawn, ends[1]), read_place(drawn, ends[3])
            cells.update(
                grid.rectangle(one, other, edge_only=edge_only) if ends[2] == ":" else grid.line(one, other)
            )
        elif all(map(kind_of_place, part.split())):
            cells.update(read_place(drawn, it) for it in part.split())
        else:
            cells.add(read_place(drawn, part))
    return sorted(cells)


@dataclass(frozen=True, slots=True)
class Destination:
    """Cells to pass through in order, and then perhaps a character to end beside."""

    cells: tuple[int, ...]
    beside: Character | None = None


def read_destination(ctx: Context, drawn: Map, origin: int, typed: str) -> Destination:
    cells: list[int] = []
    parts = _parts(drawn, typed)
    for at, part in enumerate(parts, 1):
        if steps := _steps(part):
            for count, direction in steps:
                cells.append(_stepped(drawn.grid, cells[-1] if cells else origin, count, direction))
        elif (cell := _place_unless_a_token(ctx, drawn, part)) is not None:
            cells.append(cell)
        else:
            character, cell = _character(ctx, drawn, cells[-1] if cells else origin, part)
            if at == len(parts) and drawn.kind == "squares":
                return Destination(tuple(cells), character)
            cells.append(cell)
        if len(cells) > limits.WAYPOINTS:
            raise Refusal(f"A way has at most {limits.WAYPOINTS} places in it.")
    return Destination(tuple(cells))


def _place_unless_a_token(ctx: Context, drawn: Map, typed: str) -> int | None:
    """`P1` is a square, and Pirate 1's token too. It is the square if anybody could stand there."""
    tokens = short_labels([it for it, _ in standing(ctx.table, "squares")]) if drawn.kind == "squares" else {}
    marked = [ctx.table.character(it) for it, label in tokens.items() if fold(label) == fold(typed)]
    if not marked or not marked[0]:
        return find_place(drawn, typed)
    try:
        cell = find_place(drawn, typed)
    except Refusal:  # no such square
        return None
    if cell is None or drawn.cells[cell] == WALL:
        return None
    ctx.transaction.notes.append(f"{typed.upper()} is the square. For {marked[0].label}, type the name.")
    return cell


def _parts(drawn: Map, typed: str) -> list[str]:
    if any(fold(label.text) == fold(typed) for label in drawn.labels):
        return [typed]
    parts = [
        it
        for part in _BETWEEN_PLACES.split(typed)
        for it in (part.split() if all(map(kind_of_place, part.split())) else [part])
    ]
    if not 0 < len(parts) <= limits.WAYPOINTS:
        raise Refusal(
            f"Give 1 to {limits.WAYPOINTS} places, like {drawn.grid.name(0)}, a label, or 3 N 2 NE."
        )
    return parts


def _steps(typed: str) -> list[tuple[int, str]]:
    text = re.sub(r"north|south|east|west|up|down|left|right", lambda it: _COMPASS[it[0]], fold(typed))
    text = re.sub(r"(?<=[ns])-(?=[ew])| (?:squares?|hex(?:es)?)\b", "", text)
    if len(text) > limits.MEASURE_LENGTH * 2 or not re.fullmatch(f"(?:{_STEP.pattern})+", text):
        return []
    return [(int(count or 1), direction) for count, direction in _STEP.findall(text)]


def _stepped(grid: Grid, cell: int, count: int, direction: str) -> int:
    if direction not in grid.steps(0):
        raise Refusal(f"A hex has no side to the {direction.upper()}. Go N, NE, SE, S, SW or NW.")
    for _ in range(count):
        if (onward := grid.step(cell, direction)) is None:
            raise Refusal(f"That is off the map, which ends to the {direction.upper()} at {grid.name(cell)}.")
        cell = onward
    return cell


def _character(ctx: Context, drawn: Map, origin: int, typed: str) -> tuple[Character, int]:
    """Only somebody whom the players can see is a place, or the way there would give them away.

    A numbered group stands for the nearest of it who is on their feet.
    """
    try:
        found = select(ctx.table, ctx.actor.id, typed)
    except Refusal as refusal:
        raise Refusal(*_unknown(drawn, typed).args, *refusal.args) from None
    cells = [(it, cell_of(ctx.table, drawn.kind, it.id)) for it in found if not it.hidden]
    placed = [(it, cell) for it, cell in cells if cell is not None and drawn.cells[cell] != UNKNOWN]
    if len(placed) > 1 and all(it.group and it.group == placed[0][0].group for it, _ in placed):
        others = [(it, cell) for it, cell in placed if cell != origin] or placed
        return min(
            others,
            key=lambda pair: (bool(ctx.table.mover(pair[0]).down), drawn.grid.distance(origin, pair[1])),
        )
    if len(placed) != 1:
        raise Refusal(
            f"That is {names_of([it for it, _ in placed])}. Name just one."
            if placed
            else f"{names_of(found)}: not on the map."
        )
    return placed[0]


def place_words(drawn: Map, cell: int) -> str:
    """`K4 (Bridge)`"""
    label = next((it.text for it in drawn.labels if it.cell == cell), None)
    return f"{drawn.grid.name(cell)} ({label})" if label else drawn.grid.name(cell)


def place_suggestions(table: Table, user: int, typed: str) -> list[Suggestion]:
    maps = [it if table.is_referee(user) else known_map(table, it) for it in table.every(Map)]
    labels = [label.text for drawn in maps for label in drawn.labels]
    names = [it.name for it, _ in standing(table, "squares")]
    return list(dict.fromkeys([(typed, typed), *matching(typed, [*labels, *names])]))
