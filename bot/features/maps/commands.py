"""/map new, export, import and remove."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import sqrt

from bot import limits
from bot.engine import Card, Context, Invocation, action
from bot.engine.cards import Attachment
from bot.engine.jobs import aside
from bot.engine.who import by_keyword
from bot.errors import Refusal
from bot.features.maps.paint import read_ground
from bot.features.maps.places import as_known_to, require_map
from bot.features.maps.rows import explored_at, lift_fog, map_of, put_on, standing
from bot.features.maps.show import map_card, map_show
from bot.features.maps.view import Marks
from bot.pictures import digest_of_picture, prepare_backdrop
from bot.rules.figures import kilometres, metres
from bot.rules.frontiers.fight import Go
from bot.rules.maps.files import MapFile, check_map_size, read_map, read_scale, write_map
from bot.rules.maps.grid import Grid, GridKind
from bot.rules.maps.model import Explored, Map, Token
from bot.rules.maps.wilds import random_ground, start_of, with_finds
from bot.rules.solo import solo
from bot.text import command, fold, quoted, secret_text

_USUAL_SIZE = 16, 12
_SEEDS = 10**9


@dataclass(frozen=True)
class Backdrop:
    content: bytes
    size: tuple[int, int]


def with_backdrop(invocation: Invocation, upload: bytes) -> Invocation:
    return invocation.but(upload=Backdrop(*prepare_backdrop(upload)))


@action("map_new", heavy=True)
def map_new(
    ctx: Context,
    *,
    size: str | None = None,
    grid: GridKind = "squares",
    scale: str | None = None,
    terrain: str | None = None,
    fog: bool = False,
    upload: Backdrop | None = None,
) -> Card:
    """Make a map, in place of any other of its kind."""
    ctx.require("table")
    _refuse_fog_on_squares(grid, fog)
    shape = Grid(grid, *_read_size(size, grid, upload))
    is_random = fold(terrain or "") == "random"
    ctx.transaction.hides_options = fog and bool(
        ctx.scene.referee and (upload or (terrain and not is_random))
    )
    base = "clear" if is_random else read_ground(terrain or ctx.scene.terrain, grid)
    cells = random_ground(shape, ctx.roll(_SEEDS)[0]) if is_random else [base] * len(shape.cells)
    drawn = Map(kind=grid, width=shape.width, height=shape.height, cells=tuple(cells), base=base, fog=fog)
    file = MapFile(drawn, picture=upload.content if upload else None)
    if scale and grid == "hexes":
        file.map = drawn.but(scale=read_scale(scale, grid))
    elif scale:
        file.square = read_scale(scale, grid)
    if is_random and fog and not ctx.scene.referee:
        file.map = with_finds(file.map, ctx.roll(_SEEDS)[0])
    return _lay_out(ctx, file)


def _refuse_fog_on_squares(kind: GridKind, fog: bool) -> None:
    if fog and kind == "squares":
        raise Refusal(
            "Only hexes have fog. Use a map of hexes, or keep an NPC out of sight with hidden:true."
        )


def _read_size(typed: str | None, kind: GridKind, upload: Backdrop | None) -> tuple[int, int]:
    """A picture's shape gives whatever is not typed."""
    parts = re.fullmatch(
        r"([0-9]{1,6})(?: ?(?:x|×|\*|by|,| ) ?([0-9]{1,6}))?(?: ?(?:squares|hexes))?",
        fold(typed or str(_USUAL_SIZE[0])),
    )
    if not parts:
        raise Refusal(f"{quoted(typed or '')} is not a size. Give across × down, like 20x15.")
    across = int(parts[1])
    aspect = (
        Fraction(upload.size[1], upload.size[0]) * (sqrt(3) / 2 if kind == "hexes" else 1) if upload else None
    )
    if parts[2]:
        down = int(parts[2])
    elif aspect:
        down = min(max(round(across * aspect), 1), limits.MAP_SIDE)
    else:
        down = across if typed else _USUAL_SIZE[1]
    check_map_size(across, down)
    return across, down


def _lay_out(ctx: Context, file: MapFile) -> Card:
    transaction = ctx.transaction
    transaction.invocation = Invocation(ctx.invocation.name)  # the log keeps the map, not the file
    replaced = _clear(ctx, file.map.kind)
    digest = digest_of_picture(file.picture) if file.picture else None
    if digest and file.picture:
        transaction.pictures[digest] = file.picture
    drawn = file.map.but(made=ctx.table.entries + 1, picture=digest)
    transaction.put(
        drawn, *([Explored(seen=tuple(dict.fromkeys(file.seen)))] if file.seen and drawn.fog else [])
    )
    if file.square and file.square != ctx.scene.square:
        transaction.put(ctx.scene.but(square=file.square))
    if drawn.wild and not file.seen:
        if drawn.fog:
            lift_fog(transaction, drawn, [start_of(drawn)])
        for character in by_keyword(ctx.table, ctx.actor.id, "party"):
            put_on(transaction, drawn, character, [start_of(drawn)])
    card = map_card(
        ctx, drawn, Marks(), map_show(grid=drawn.kind, view="all", peek=True) if drawn.fog else None
    )
    scale = kilometres(drawn.scale) if drawn.kind == "hexes" else metres(ctx.scene.square)
    title = "An unknown land" if drawn.wild else "A new map"
    card.headline = f"🗺️ {title}: {drawn.width} × {drawn.height} {drawn.kind} of {scale}"
    card.lines = [*card.lines, *(secret_text(it) if drawn.fog else it for it in file.notes)]
    if drawn.wild and standing(ctx.table, "hexes"):
        card.lines.insert(0, solo().wilds.opening)
    if replaced:
        card.lines.append("It replaces the last one.")
    return card


def _clear(ctx: Context, kind: GridKind) -> bool:
    """Take a map away, with everybody on it. Whether there was one."""
    transaction, drawn = ctx.transaction, map_of(ctx.table, kind)
    transaction.remove(*[it for it in ctx.table.every(Token) if it.kind == kind], *([drawn] if drawn else []))
    if kind == "hexes":
        transaction.remove(*ctx.table.every(Explored))
    else:
        transaction.put(*map(Go.with_nowhere_to_go, ctx.table.every(Go)))
    return drawn is not None


@action("map_remove")
def map_remove(ctx: Context, *, grid: GridKind | None = None) -> Card:
    """Take a map away."""
    ctx.require("table")
    if grid is None and len(ctx.table.every(Map)) > 1:
        raise Refusal("This table has a map of squares and one of hexes. Say which with grid.")
    kind = require_map(ctx.table, grid).kind
    _clear(ctx, kind)
    return Card(f"The map of {kind} is put away")


@action("map_export", private=True, locks=False)
async def map_export(ctx: Context, *, grid: GridKind | None = None) -> Card:
    """Send a map as a text file."""
    whole = require_map(ctx.table, grid)
    drawn = as_known_to(ctx, whole)
    picture = await ctx.services.tables.picture(whole.picture) if whole.picture and drawn is whole else None
    seen = explored_at(ctx.table).seen if drawn.fog else ()
    text = await aside(partial(write_map, MapFile(drawn, ctx.scene.square, seen, picture)))
    lines = [f"{command('map import')} brings this file to any table."]
    if drawn is not whole:
        lines.append(
            f"Left out: what lies under the fog. Only the referee exports that: {command('scene')} referee."
        )
    return Card(
        f"Exported: the map of {drawn.kind}",
        lines,
        private=True,
        files=[Attachment(f"{drawn.kind}.txt", text.encode())],
    )


def read_map_upload(fog: bool | None, content: bytes) -> Invocation:
    file = read_map(content)
    file.picture = file.picture and prepare_backdrop(file.picture)[0]
    return map_import(upload=file, fog=fog)


@action("map_import", heavy=True)
def map_import(ctx: Context, *, upload: MapFile, fog: bool | None = None) -> Card:
    """Bring in a map from a file. Unless `fog` says otherwise, it keeps the fog of one that it replaces."""
    ctx.require("table")
    _refuse_fog_on_squares(upload.map.kind, bool(fog))
    if fog is None:
        replaced = map_of(ctx.table, upload.map.kind)
        fog = upload.map.fog or bool(replaced and replaced.fog)
    ctx.transaction.hides_options = fog
    return _lay_out(ctx, replace(upload, map=upload.map.but(fog=fog)))
