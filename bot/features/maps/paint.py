"""/map paint: terrain, walls, doors and labels."""

from collections.abc import Collection, Sequence
from math import dist

from bot import limits
from bot.engine import Card, Context, Table, action
from bot.engine.autocomplete import Suggestion, matching
from bot.engine.wording import names_of
from bot.errors import Refusal
from bot.features.maps.places import as_known_to, check_unseen, read_area, require_map
from bot.features.maps.rows import standing
from bot.features.maps.view import Marks, view_of
from bot.rules.frontiers.book import BOOK, TERRAIN_WORDS
from bot.rules.maps.grid import GridKind, kind_of_place
from bot.rules.maps.model import BUILT, DOORS, PIT, WALL, Label, Map, ground_for
from bot.text import fold, listed, quoted, shorten, suggestion


@action("map_paint", heavy=True)
def map_paint(ctx: Context, *, area: str, terrain: str | None = None, label: str | None = None) -> Card:
    """Change the ground of an area, or name a place."""
    ctx.require("table")
    if not (terrain or label):
        raise Refusal("Give a terrain, such as wall or forest, or a label.")
    drawn, is_room = require_map(ctx.table, None, area), fold(terrain or "") == "room"
    known = as_known_to(ctx, drawn)
    cells = read_area(known, area)
    unseen = check_unseen(ctx, drawn, cells)
    if terrain:
        ground = read_ground(WALL if is_room else terrain, drawn.kind)
        painted = read_area(known, area, edge_only=True) if is_room else cells
        # A room that is built against another keeps the door between them.
        painted = [it for it in painted if not (is_room and drawn.cells[it].removeprefix("open ") in DOORS)]
        _refuse_walling_in(ctx, drawn, painted if ground == WALL else [])
        drawn = drawn.painted(dict.fromkeys(painted, ground))
    if label:
        drawn = _labelled(drawn, cells, label)
    ctx.transaction.put(drawn)
    ctx.transaction.listed = True
    labelled = "no label" if fold(label or "") == "none" else quoted(label or "")
    what = listed([*([fold(terrain)] if terrain else []), *([labelled] if label else [])])
    marks = Marks(focus=cells, secrets=unseen and ctx.table.is_referee(ctx.actor.id))
    return Card(
        f"🖌️ {shorten(area.upper() if kind_of_place(area[:2]) else area, 60)}: {what}",
        picture=view_of(ctx.table, drawn, marks),
        private=unseen,
    )


def _refuse_walling_in(ctx: Context, drawn: Map, cells: Collection[int]) -> None:
    if inside := [it for it, cell in standing(ctx.table, drawn.kind) if cell in cells]:
        raise Refusal(f"That would put {names_of(inside)} inside a wall. Move them first with /map place.")


def _labelled(drawn: Map, cells: Sequence[int], text: str) -> Map:
    """A label stands in the middle of its area, and in one place only. `none` takes an area's labels away."""
    if fold(text) == "none":
        return drawn.but(labels=[it for it in drawn.labels if it.cell not in cells])
    if len(text) > limits.NAME_LENGTH:
        raise Refusal(f"A label has at most {limits.NAME_LENGTH} characters.")
    ends = cells[0], cells[-1]
    middle = min(
        cells,
        key=lambda it: (
            drawn.cells[it] == WALL,
            sum(dist(drawn.grid.point(it), drawn.grid.point(end)) ** 2 for end in ends),
        ),
    )
    others = [it for it in drawn.labels if it.cell != middle and (drawn.fog or fold(it.text) != fold(text))]
    if len(others) >= limits.LABELS:
        raise Refusal(f"A map has at most {limits.LABELS} labels. Take one away with label:none.")
    return drawn.but(labels=[*others, Label(cell=middle, text=text)])


def read_ground(typed: str, kind: GridKind) -> str:
    ground = ground_for(typed, kind)
    if not ground:
        known = [*BOOK.terrain.words, *([WALL, "room", *DOORS, PIT] if kind == "squares" else [])]
        hint = suggestion(typed, [*TERRAIN_WORDS, *known]) or f" There are {listed(known, most=20)}."
        raise Refusal(f"{quoted(typed)} is not a terrain.{hint}")
    if kind == "hexes" and ground in BUILT:
        raise Refusal(f"A hex cannot be a {ground}. Give a terrain, such as mountains or lake.")
    return ground


def terrain_suggestions(table: Table, user: int, typed: str) -> list[Suggestion]:
    return matching(typed, [WALL, "room", *DOORS, PIT, *BOOK.terrain.words, "random", *TERRAIN_WORDS])
