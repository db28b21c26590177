"""From a map to the part of it that a card shows."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain

from bot.engine import Table
from bot.features.maps.rows import known_map, standing
from bot.pictures.subjects import MapView, Piece
from bot.rules.frontiers.character import Character
from bot.rules.maps.grid import Grid, Point
from bot.rules.maps.model import UNKNOWN, Map, look_of
from bot.rules.maps.wilds import start_of
from bot.text import fold

_ROOM = 2
_SHOWN = {"squares": (16, 14), "hexes": (11, 9)}


@dataclass(frozen=True, slots=True)
class Marks:
    """What to draw besides the ground. `focus` is kept in view, its first cell above all."""

    focus: Sequence[int] = ()
    current: Collection[int] = ()
    paths: Sequence[Sequence[int]] = ()
    walk: Collection[int] = ()
    run: Collection[int] = ()
    area: Sequence[int] = ()
    secrets: bool = False


def visible(table: Table, drawn: Map, secrets: bool) -> tuple[Map, list[tuple[Character, int]]]:
    """The map and whoever is on it, as the players know them or else with the referee's `secrets`."""
    shown = drawn if secrets else known_map(table, drawn)
    everybody = standing(table, drawn.kind, hidden=secrets)
    return shown, [(it, cell) for it, cell in everybody if not drawn.fog or shown.cells[cell] != UNKNOWN]


def view_of(table: Table, drawn: Map, marks: Marks) -> MapView:
    (shown, present), grid = visible(table, drawn, marks.secrets), drawn.grid
    party, everybody = [cell for it, cell in present if it.owner], [cell for _, cell in present]
    focus = marks.focus or party or everybody or [start_of(drawn) if drawn.wild else 0]
    columns, rows = _window(grid, focus, everybody if drawn.kind == "squares" else (), marks.area)

    def at(cell: int) -> Point:
        column, row = grid.point(cell)
        return column - columns.start, row - rows.start

    def look(ground: str) -> str:
        return "" if drawn.picture and ground == drawn.base else look_of(ground)

    tags = short_labels([it for it, _ in present])
    pieces = [
        Piece(
            at(cell),
            tags[it.id],
            bool(it.owner),
            bool(table.mover(it).down),
            it.id in marks.current,
            it.hidden,
        )
        for it, cell in present
    ]
    within = [it for it in shown.labels if (point := grid.point(it.cell))[0] in columns and point[1] in rows]
    where = "; ".join(f"{it.name} at {grid.name(cell)}" for it, cell in present)
    corners = [grid.column_name(columns[end]) + grid.row_name(rows[end]) for end in (0, -1)]
    return MapView(
        alt=f"The map from {corners[0]} to {corners[1]}. {where}",
        hexes=drawn.kind == "hexes",
        corner=(columns.start, rows.start),
        whole=(grid.width, grid.height),
        column_names=tuple(map(grid.column_name, columns)),
        row_names=tuple(map(grid.row_name, rows)),
        rows=tuple(
            tuple(map(look, shown.cells[row * grid.width + columns.start : row * grid.width + columns.stop]))
            for row in rows
        ),
        labels=tuple((at(it.cell), it.text) for it in within),
        pieces=tuple(pieces),
        paths=tuple(tuple(map(at, path)) for path in marks.paths if len(path) > 1),
        walk=frozenset(map(at, marks.walk)),
        run=frozenset(map(at, marks.run)),
        backdrop=drawn.picture,
    )


def _window(
    grid: Grid, focus: Sequence[int], others: Sequence[int], area: Sequence[int]
) -> tuple[range, range]:
    if area:
        columns, rows = zip(*map(grid.point, area), strict=True)
        return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
    columns, rows = zip(*map(grid.point, focus), strict=True)
    all_columns, all_rows = zip(*map(grid.point, [*focus, *others]), strict=True)
    across, down = _SHOWN[grid.kind]
    return _span(columns, all_columns, across, grid.width), _span(rows, all_rows, down, grid.height)


def _span(needed: Sequence[int], wanted: Sequence[int], most: int, whole: int) -> range:
    """Centred on all that is wanted, as far as that leaves room round what is needed, or round its first."""
    length, extent = min(most, whole), max(needed) - min(needed) + 1
    if extent > length:
        wanted, needed = needed, needed[:1]
    room = min(_ROOM, (length - (max(needed) - min(needed) + 1)) // 2)
    start = (min(wanted) + max(wanted) + 1 - length) // 2
    start = min(max(start, max(needed) + 1 + room - length), min(needed) - room)
    start = min(max(start, 0), whole - length)
    return range(start, start + length)


def short_labels(characters: Sequence[Character]) -> dict[int, str]:
    """Two or three letters and digits each, all different. The hidden choose last, so they change none."""
    labels: dict[str, int] = {}
    for character in sorted(characters, key=lambda it: it.hidden):
        words = re.findall("[a-z]+|[0-9]+", fold(character.name)) or ["x"]
        letters, number = "".join(it for it in words if it.isalpha()), words[-1][-2:] * words[-1].isdigit()
        first = letters[:1].upper()
        if number:
            choices = [first + number, *(letter.upper() + number for letter in letters[1:])]
        else:
            initials = [first + words[1][0].upper()] if len(words) > 1 else []
            choices = [*initials, *(first + letter for letter in letters[1:]), first]
        spare = map(str, range(1, len(characters) + 2))
        labels[next(it for it in chain(choices, spare) if it not in labels)] = character.id
    return {character: label for label, character in labels.items()}
