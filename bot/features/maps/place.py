"""/map place: putting characters on a map, and taking them off."""

from collections.abc import Sequence
from itertools import islice

from bot.engine import Card, Context, Who, action
from bot.engine.wording import names_of
from bot.errors import Refusal
from bot.features.maps.places import as_known_to, check_unseen, read_place, require_map
from bot.features.maps.reach import free_squares_near
from bot.features.maps.rows import cell_of, put_on, standing, taken_squares
from bot.features.maps.show import compass
from bot.features.maps.view import Marks, view_of
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.fight import Go
from bot.rules.maps.grid import GridKind
from bot.rules.maps.model import WALL, Map
from bot.text import fold


@action("map_place")
def map_place(ctx: Context, *, at: str, who: Who = None, grid: GridKind | None = None) -> Card:
    """Put characters on a map, or take them off."""
    drawn, is_off = require_map(ctx.table, grid, at), fold(at) == "off"
    characters = ctx.characters(who, "any")
    arriving = not is_off and all(cell_of(ctx.table, drawn.kind, it.id) is None for it in characters)
    if arriving and not ctx.may("table"):
        ctx.require("act", characters)
    elif not ctx.may("table"):
        raise Refusal(
            "Only the referee moves somebody who is on the map. "
            f"Use {'/move to' if drawn.kind == 'squares' else '/travel to'}."
        )
    else:
        ctx.require("table")
    going = [go for it in characters if drawn.kind == "squares" and (go := ctx.table.get(Go, it.id))]
    ctx.transaction.put(*map(Go.with_nowhere_to_go, going))
    if is_off:
        ctx.transaction.write({f"token:{drawn.kind}:{it.id}": None for it in characters})
        return Card(
            f"{names_of(characters)}: off the map",
            picture=view_of(ctx.table, drawn, Marks(secrets=characters[0].hidden)),
        )
    cells = _room_for(ctx, drawn, read_place(as_known_to(ctx, drawn), at), characters)
    unseen = check_unseen(ctx, drawn, cells)
    for character, cell in zip(characters, cells, strict=True):
        put_on(ctx.transaction, drawn, character, [cell])
    unseen = unseen and not any(it.owner for it in characters)  # the party has lifted the fog there
    secrets = ctx.table.is_referee(ctx.actor.id) and (unseen or characters[0].hidden)
    marks = Marks(focus=cells, current=[it.id for it in characters], secrets=secrets)
    where = f"{'around' if len(set(cells)) > 1 else 'at'} {drawn.grid.name(cells[0])}"
    card = Card(
        f"📍 {names_of(characters)} {where}", picture=view_of(ctx.table, drawn, marks), private=unseen
    )
    card.buttons = compass(ctx.table, drawn) if any(it.owner for it in characters) else []
    return card


def _room_for(ctx: Context, drawn: Map, cell: int, characters: Sequence[Character]) -> list[int]:
    if drawn.kind == "hexes":
        return [cell] * len(characters)
    if drawn.cells[cell] == WALL:
        raise Refusal(f"{drawn.grid.name(cell)} is a wall. Pick a square beside it.")
    ids = {it.id for it in characters}
    taken = taken_squares(ctx.table, ids)
    if characters[0].hidden:
        taken |= {
            at for it, at in standing(ctx.table, "squares", hidden=True) if it.hidden and it.id not in ids
        }
    if len(cells := list(islice(free_squares_near(drawn, cell, taken), len(characters)))) < len(characters):
        raise Refusal(
            f"There is room for only {len(cells)} around {drawn.grid.name(cell)}. Place them in parts."
        )
    return cells
