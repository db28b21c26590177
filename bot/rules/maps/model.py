"""A map as it is stored, and who stands where on it."""

from collections.abc import Container, Iterable, Mapping
from typing import Annotated

from pydantic import Field

from bot import limits
from bot.models import Figure, Frozen, load_data
from bot.rules.figures import KILOMETRE
from bot.rules.frontiers.book import BOOK, TERRAIN_WORDS, terrain_word
from bot.rules.frontiers.character import Count
from bot.rules.frontiers.schema import First, Name, Terrain
from bot.rules.maps.grid import Grid, GridKind
from bot.text import fold

WALL, PIT, UNKNOWN = "wall", "pit", "unknown"
DOORS: tuple[First, ...] = ("door", "pressure door", "hatch")
OPENED = {door: f"open {door}" for door in DOORS}
SOLID = frozenset([WALL, *DOORS])
BUILT = (WALL, PIT, *DOORS, *OPENED.values())


class Legend(Frozen):
    symbols: dict[str, str]
    looks: dict[str, tuple[str, ...]]
    text_mapper: dict[str, str]
    random: dict[GridKind, dict[str, int]]


LEGEND = load_data("maps", Legend)
_LOOKS = {word: look for look, words in LEGEND.looks.items() for word in (look, *words)}
GROUNDS = {*TERRAIN_WORDS, *BUILT, UNKNOWN}

Cell = Annotated[int, Field(ge=0, lt=limits.MAP_SIDE**2)]
Length = Annotated[int, Field(ge=1, le=limits.MAP_SIDE)]


def terrain_of(ground: str) -> Terrain:
    """A doorway is clear ground, and the unknown is taken to be."""
    return TERRAIN_WORDS.get(ground, "clear")


def look_of(ground: str) -> str:
    return _LOOKS.get(ground) or TERRAIN_WORDS.get(ground, ground)


def ground_for(typed: str, grid: GridKind) -> str | None:
    """A hex keeps its terrain's own word, which names its list of encounters. A square has a symbol."""
    if not (word := terrain_word(typed)):
        built = fold(typed).replace("-", " ").removesuffix("s").replace("closed ", "").removesuffix("e")
        return next(
            (it for it in BUILT if it == built), {"floor": "clear", "airlock": "pressure door"}.get(built)
        )
    if grid == "hexes":
        return word
    return look_of(word) if look_of(word) in LEGEND.symbols.values() else TERRAIN_WORDS[word]


class Label(Frozen):
    cell: Cell
    text: Name


class Map(Frozen):
    """`made` is the entry that made it. `base` is the ground that its picture, if it has one, stands for.

    Squares take their `scale` from the scene. A `wild` map is a land made for exploring alone.
    """

    kind: GridKind
    made: Count = 0
    width: Length
    height: Length
    cells: Annotated[tuple[str, ...], Field(max_length=limits.MAP_SIDE**2)]
    labels: Annotated[tuple[Label, ...], Field(max_length=limits.LABELS)] = ()
    base: str = "clear"
    scale: Annotated[Figure, Field(gt=0, le=limits.HEX_KM * KILOMETRE)] = BOOK.hex
    picture: Annotated[str, Field(pattern="^[0-9a-f]{32}$")] | None = None
    fog: bool = False
    wild: bool = False

    @property
    def grid(self) -> Grid:
        return Grid(self.kind, self.width, self.height)

    def painted(self, grounds: Mapping[int, str]) -> "Map":
        cells = list(self.cells)
        for cell, ground in grounds.items():
            cells[cell] = ground
        return self.but(cells=cells)

    def seen_from(self, seen: Container[int]) -> "Map":
        """All that the players know of it."""
        return self.but(
            cells=[ground if cell in seen else UNKNOWN for cell, ground in enumerate(self.cells)],
            labels=[label for label in self.labels if label.cell in seen],
            base="clear",
        )


class Token(Frozen):
    """Where a character is on the table's map of that kind, which entry `map` made."""

    character: Count
    kind: GridKind
    map: Count = 0
    cell: Cell


class Explored(Frozen):
    """The hexes that the players have seen under fog, and those that they have been in."""

    seen: Annotated[tuple[Cell, ...], Field(max_length=limits.MAP_SIDE**2)] = ()
    entered: Annotated[tuple[Cell, ...], Field(max_length=limits.MAP_SIDE**2)] = ()

    def entering(self, grid: Grid, cells: Iterable[int]) -> "Explored":
        entered = dict.fromkeys([*self.entered, *(cells := list(cells))])
        around = [near for cell in cells for near in (cell, *grid.neighbours(cell))]
        return Explored(seen=tuple(dict.fromkeys([*self.seen, *around])), entered=tuple(entered))
