"""A table's maps, and who is on them."""

from collections.abc import Container, Iterator, Sequence

from bot import limits
from bot.engine import RowKind, Table
from bot.engine.transaction import Transaction
from bot.rules.frontiers.character import Character
from bot.rules.maps.grid import GridKind
from bot.rules.maps.model import BUILT, GROUNDS, LEGEND, Explored, Map, Token
from bot.text import quoted


def map_of(table: Table, kind: GridKind) -> Map | None:
    return table.get(Map, kind)


def explored_at(table: Table) -> Explored:
    return table.get(Explored) or Explored()


def known_map(table: Table, drawn: Map) -> Map:
    """The map without what lies under the fog."""
    return drawn.seen_from(seen_hexes(table)) if drawn.fog else drawn


def seen_hexes(table: Table) -> set[int]:
    """The party knows where it stands, even if whatever lifted the fog there has been undone."""
    party = (cell for it, cell in standing(table, "hexes") if it.owner)
    return {*explored_at(table).seen, *party}


def cell_of(table: Table, kind: GridKind, character: int) -> int | None:
    token = table.get(Token, f"{kind}:{character}")
    return token.cell if token else None


def squares_of(table: Table, one: Character, other: Character) -> tuple[Map, int, int] | None:
    """The map of squares and where each of the two stands, if both are on it."""
    drawn = map_of(table, "squares")
    here, there = cell_of(table, "squares", one.id), cell_of(table, "squares", other.id)
    return (drawn, here, there) if drawn and here is not None and there is not None else None


def standing(table: Table, kind: GridKind, *, hidden: bool = False) -> list[tuple[Character, int]]:
    """Everybody on a map, with their cells."""
    characters = table.everybody if hidden else table.characters
    return [(it, cell) for it in characters if (cell := cell_of(table, kind, it.id)) is not None]


def taken_squares(table: Table, besides: Container[int] = ()) -> set[int]:
    """Where nobody else may stop. A hidden NPC blocks nobody, and neither do the dead or the carried."""
    return {
        cell
        for it, cell in standing(table, "squares")
        if it.id not in besides and it.id not in table.carried and it.damage < it.scores[1]
    }


def put_on(transaction: Transaction, drawn: Map, character: Character, cells: Sequence[int]) -> None:
    """Move a character through these cells to the last. Its passengers come too, and the fog lifts."""
    passengers = [burden.passenger for burden in character.burdens]
    transaction.put(
        *[
            Token(character=it, kind=drawn.kind, map=drawn.made, cell=cells[-1])
            for it in (character.id, *passengers)
        ]
    )
    if drawn.fog and character.owner:
        lift_fog(transaction, drawn, cells)


def lift_fog(transaction: Transaction, drawn: Map, cells: Sequence[int]) -> None:
    transaction.put(explored_at(transaction.table).entering(drawn.grid, cells))


def _check_map(drawn: Map, table: Table) -> Iterator[str]:
    allowed = GROUNDS - set(BUILT) if drawn.kind == "hexes" else set(LEGEND.symbols.values())
    if len(drawn.cells) != len(drawn.grid.cells) or any(it.cell >= len(drawn.cells) for it in drawn.labels):
        yield f"the map of {drawn.kind} would not be {drawn.width} × {drawn.height}"
    if strange := {*drawn.cells} - allowed:
        yield f"the map of {drawn.kind} cannot hold {quoted(min(strange))}"
    if drawn.fog and drawn.kind == "squares":
        yield "only hexes have fog"


def _check_token(token: Token, table: Table) -> Iterator[str]:
    drawn = map_of(table, token.kind)
    if not drawn or drawn.made != token.map or token.cell >= len(drawn.cells):
        yield "somebody would be on a map that is not there"


def _check_explored(explored: Explored, table: Table) -> Iterator[str]:
    drawn = map_of(table, "hexes")
    if not drawn or max((*explored.seen, *explored.entered, 0)) >= len(drawn.cells):
        yield "the fog would have lifted from a map that is not there"


def _token_for_players(token: Token, table: Table) -> Token | None:
    drawn = map_of(table, token.kind)
    return None if drawn and drawn.fog and token.cell not in seen_hexes(table) else token


RowKind(
    name="map",
    model=Map,
    exported_as="maps",
    key=lambda it: it.kind,
    most=2,
    check=_check_map,
    lists={"cells": None, "labels": lambda it: it.cell},
    identity="made",
    for_players=lambda it, table: known_map(table, it).but(picture=None) if it.fog else it,
    picture=lambda it: it.picture,
    set_by={"": "map paint", "id": "map remove"},
    size=lambda it: 1 + len(it.cells) // 25,
)
RowKind(
    name="token",
    model=Token,
    exported_as="tokens",
    key=lambda it: f"{it.kind}:{it.character}",
    most=2 * limits.CHARACTERS,
    character="character",
    check=_check_token,
    for_players=_token_for_players,
    set_by={"": "map place"},
)
RowKind(
    name="explored",
    model=Explored,
    exported_as="explored",
    check=_check_explored,
    lists={"seen": lambda it: it, "entered": lambda it: it},
)
