"""/map show: the picture, and in words who is where."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.engine import Button, Card, Context, Invocation, Table, Who, action
from bot.engine.wording import names_of
from bot.errors import Refusal
from bot.features.maps.places import place_words, read_area, require_map
from bot.features.maps.reach import reach
from bot.features.maps.view import Marks, view_of, visible
from bot.rules.figures import kilometres, metres
from bot.rules.frontiers.character import Character
from bot.rules.maps.grid import GridKind
from bot.rules.maps.model import Map
from bot.rules.maps.walking import MovePace
from bot.rules.solo import solo
from bot.text import bold, command, listed

_ARROWS = {"nw": "↖️", "n": "⬆️", "ne": "↗️", "sw": "↙️", "s": "⬇️", "se": "↘️"}
_MOST_RANGES = 12
START_EXPLORING = Button("Start exploring", Invocation("land"))


@action("map_show")
def map_show(
    ctx: Context,
    *,
    who: Who = None,
    view: str | None = None,
    grid: GridKind | None = None,
    peek: bool = False,
) -> Card:
    """Show a map. `peek` is the referee's private view, with the hidden and what is under the fog."""
    if peek and not ctx.table.is_referee(ctx.actor.id):
        raise Refusal("Only the referee sees what is hidden.")
    drawn = require_map(ctx.table, grid, view or "")
    character = None if who is None else ctx.character(who, "any")
    secrets = peek or bool(character and character.hidden)
    shown, present = visible(ctx.table, drawn, secrets)
    area = read_area(shown, view) if view else []
    marks = Marks(focus=area, area=area if len(area) > 1 else (), secrets=secrets)
    if character:
        card = _from_the_eyes_of(ctx, drawn, character, {it.id: cell for it, cell in present}, marks)
    else:
        card = map_card(ctx, drawn, marks, None if peek else ctx.invocation.but(grid=drawn.kind, peek=True))
    card.private = secrets
    return card


def map_card(ctx: Context, drawn: Map, marks: Marks, peek: Invocation | None = None) -> Card:
    shown, present = visible(ctx.table, drawn, marks.secrets)
    lines = who_is_where(shown, present)
    if not lines:
        lines = [solo().wilds.opening if drawn.wild else f"Nobody is on it: use {command('map place')}."]
    if shown.labels:
        lines.append(
            "Places: " + listed([f"{it.text} {drawn.grid.name(it.cell)}" for it in shown.labels], most=12)
        )
    buttons = compass(ctx.table, drawn) if present else [START_EXPLORING] * drawn.wild
    picture = view_of(ctx.table, drawn, marks)
    if (len(picture.column_names), len(picture.row_names)) != picture.whole:
        buttons.append(
            Button("Whole map", map_show(grid=drawn.kind, view="all", peek=marks.secrets), quiet=True)
        )
    if peek and ctx.scene.referee:
        buttons.append(Button("Peek", peek, quiet=True))
    return Card("🗺️ The map", lines, buttons, picture=picture)


def who_is_where(drawn: Map, present: Sequence[tuple[Character, int]]) -> list[str]:
    """A line for each hex that anybody is in. On squares, one for each character or numbered group."""
    packs: dict[object, list[tuple[Character, int]]] = {}
    for it, cell in present:
        packs.setdefault((cell if drawn.kind == "hexes" else it.group or it.id, it.hidden), []).append(
            (it, cell)
        )
    lines = []
    for pack in packs.values():
        cells = [cell for _, cell in pack]
        where = (
            ", ".join(map(drawn.grid.name, cells)) if len(set(cells)) > 1 else place_words(drawn, cells[0])
        )
        ground = f" · {drawn.cells[cells[0]]}" if drawn.kind == "hexes" else ""
        lines.append(
            f"{bold(names_of([it for it, _ in pack], most=8))} "
            f"{where}{ground}{' · hidden' * pack[0][0].hidden}"
        )
    return lines


def _from_the_eyes_of(
    ctx: Context, drawn: Map, character: Character, cells: Mapping[int, int], marks: Marks
) -> Card:
    if (origin := cells.get(character.id)) is None:
        raise Refusal(f"{character.name} is not on the map. Use /map place.")
    mover, on_squares = ctx.table.mover(character), drawn.kind == "squares"
    walk, run = (reach(ctx.table, drawn, mover, pace) if on_squares else set() for pace in SHADED_PACES)
    others = sorted(
        (drawn.grid.distance(origin, cell), it) for it, cell in cells.items() if it != character.id
    )
    words, side = (metres, ctx.scene.square) if on_squares else (kilometres, drawn.scale)
    ranges = [
        f"{other.label} {words(apart * side)}" for apart, it in others if (other := ctx.table.character(it))
    ]
    lines = [listed(ranges, most=_MOST_RANGES)] if ranges else []
    if on_squares:
        lines.append(
            "Green, with dots: a walk. Amber: a run." if walk or run else "No movement is left this turn."
        )
    marks = replace(
        marks, focus=marks.focus or [origin, *walk, *run], current=[character.id], walk=walk, run=run
    )
    where = place_words(visible(ctx.table, drawn, marks.secrets)[0], origin)
    return Card(f"🗺️ {character.label} at {where}", lines, picture=view_of(ctx.table, drawn, marks))


SHADED_PACES: tuple[MovePace, ...] = "walk", "run"


def compass(table: Table, drawn: Map) -> list[Button]:
    """A button for each direction, where players lead themselves across hexes."""
    if drawn.kind != "hexes" or (table.scene.referee and not table.scene.open):
        return []
    steps = [
        Button(
            f"{direction.upper()} {arrow}", Invocation("explore", {"direction": direction}), row=2 + at // 3
        )
        for at, (direction, arrow) in enumerate(_ARROWS.items())
    ]
    sleep = Button("Sleep", Invocation("rest", {"sleep": True}), quiet=True, row=2)
    return [*steps, sleep, Button("Party", Invocation("party_show"), quiet=True, row=3)]
