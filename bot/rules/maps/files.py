"""A map as a text file that people can type, and the lines of Text Mapper."""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile

from bot import limits
from bot.errors import Refusal
from bot.rules.figures import KILOMETRE, counted, number
from bot.rules.frontiers.book import BOOK, terrain_word
from bot.rules.maps.grid import Grid, GridKind, Point
from bot.rules.maps.model import BUILT, GROUNDS, LEGEND, UNKNOWN, Label, Map
from bot.rules.measures import DISTANCE
from bot.text import clean, code, fold, listed, quoted

_HEADER = re.compile(r"(squares?|hex(?:es)?)\b[ :]*(.*?)[ ,]*(fog)?", re.IGNORECASE)
_PLACED = re.compile(r"([A-Za-z]{1,2}[0-9]{1,2}|[0-9]{4})[ \t:]+(.+)")
_TEXT_MAPPER = re.compile(r'([0-9]{2})([0-9]{2})(?:\s+([^"“]*))?(?:["“]([^"”]*)["”]?.*)?')
_SYMBOL_OF = {ground: symbol for symbol, ground in LEGEND.symbols.items()}
_TITLE_LINES = 5
_EXTRAS = "picture", "seen", "base", "wild", "fog"


@dataclass
class MapFile:
    """A map of squares gives its `square` only if the file does."""

    map: Map
    square: Fraction | None = None
    seen: Sequence[int] = ()
    picture: bytes | None = None
    notes: list[str] = field(default_factory=list)


def write_map(file: MapFile) -> str:
    drawn, grid = file.map, file.map.grid
    labels = {label.cell: label.text for label in drawn.labels}
    if drawn.kind == "squares":
        rows = [drawn.cells[row * grid.width : (row + 1) * grid.width] for row in range(grid.height)]
        lines = [
            f"squares {_exact(file.square or BOOK.square)} m",
            *("".join(map(_SYMBOL_OF.__getitem__, row)) for row in rows),
        ]
        lines += ["", *(f"{grid.name(cell)} {text}" for cell, text in labels.items())]
    else:
        lines = [f"hexes {_exact(drawn.scale / KILOMETRE)} km{' fog' * drawn.fog}"]
        for cell in sorted(grid.cells, key=grid.point):
            label = f' "{labels[cell].replace(chr(34), chr(39))}"' if cell in labels else ""
            lines.append(f"{grid.name(cell)} {drawn.cells[cell].replace(' ', '-')}{label}")
        lines += [" ".join(["seen", *map(grid.name, file.seen)])] * bool(file.seen) + ["wild"] * drawn.wild
    if file.picture:
        lines += ["", f"base {drawn.base}", f"picture {base64.b64encode(file.picture).decode()}"]
    return "\n".join(lines).rstrip() + "\n"


def _exact(figure: Fraction) -> str:
    """As a fraction where two decimals would round it."""
    return number(figure) if 100 % figure.denominator == 0 else str(figure)


def read_map(content: bytes) -> MapFile:
    if len(content) > limits.MAP_FILE_MB * 2**20:
        raise Refusal(f"A map's file is at most {limits.MAP_FILE_MB} MB.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That is not UTF-8 text. Save the map as UTF-8; a picture goes in /map new image."
        ) from None
    lines = [
        (at, line)
        for at, raw in enumerate(text.splitlines(), 1)
        if (line := clean(raw)) and not line.startswith("```")
    ]
    extras = {
        key.lower(): rest
        for _, line in lines
        for key, _, rest in [line.partition(" ")]
        if key.lower() in _EXTRAS
    }
    lines = [(at, line) for at, line in lines if line.partition(" ")[0].lower() not in _EXTRAS]
    header, lines = _split_off_header(lines)
    mapper = any(_TEXT_MAPPER.fullmatch(line) for _, line in lines) and not any(
        _is_row(line) for _, line in lines if "#" not in line
    )
    kind: GridKind = "hexes" if (header[1].lower().startswith("h") if header else mapper) else "squares"
    file = _from_text_mapper(lines) if mapper and kind == "hexes" else _from_rows(lines, kind)
    if header and header[2]:
        scale = read_scale(header[2], kind)
        file.square, file.map = (scale, file.map) if kind == "squares" else (None, file.map.but(scale=scale))
    base = extras.get("base", "clear")
    file.map = file.map.but(
        fog=kind == "hexes" and ("fog" in extras or bool(header and header[3])),
        wild="wild" in extras,
        base=base if base in GROUNDS else "clear",
    )
    file.seen = [
        cell for name in extras.get("seen", "").split() if (cell := file.map.grid.find(name)) is not None
    ]
    try:
        file.picture = base64.b64decode(extras["picture"]) if "picture" in extras else None
    except ValueError:
        raise Refusal("The picture in that file is cut short. Export the map again.") from None
    return file


def _split_off_header(lines: list[tuple[int, str]]) -> tuple[re.Match[str] | None, list[tuple[int, str]]]:
    """Lines above a header near the top are a title. One further down was added to a finished file."""
    for at, (_, line) in enumerate(lines):
        if header := _HEADER.fullmatch(line):
            above = (
                lines[:at]
                if at >= _TITLE_LINES or any(_TEXT_MAPPER.fullmatch(it) for _, it in lines[:at])
                else []
            )
            return header, above + lines[at + 1 :]
    return None, lines


def read_scale(typed: str, kind: GridKind) -> Fraction:
    if kind == "hexes":
        return replace(DISTANCE, bare="km", most=limits.HEX_KM).read(typed)
    if (side := DISTANCE.read(typed)) > limits.SQUARE_M:
        raise Refusal(
            f"A square is at most {limits.SQUARE_M} m. For a journey, /map new takes hexes of any scale."
        )
    return side


def _is_row(line: str) -> bool:
    return set(line) <= {*LEGEND.symbols, " "}


def _from_rows(lines: Sequence[tuple[int, str]], kind: GridKind) -> MapFile:
    rows = list(takewhile(lambda it: not _PLACED.fullmatch(it[1]), lines))
    if not rows:
        raise Refusal("That file has no rows of squares, like #..+..#, and no hexes, like 0101 forest.")
    cells: list[str] = []
    width = 0
    for at, line in rows:
        # Symbols may stand a space apart, but a gap among them would shift the rest of the row.
        symbols = line.replace("…", "...")
        symbols = symbols[::2] if set(symbols[1::2]) == {" "} else symbols
        if strange := [it for it in symbols if it not in LEGEND.symbols]:
            raise Refusal(
                f"Line {at}: {quoted(strange[0])} is not a symbol of a map. "
                f"They are {code(' '.join(LEGEND.symbols))}"
            )
        width = width or len(symbols)
        if len(symbols) != width:
            raise Refusal(
                f"Line {at} is {len(symbols)} across, and line {rows[0][0]} is {width}. "
                "Make every row the same length."
            )
        check_map_size(width, len(rows))
        cells += map(LEGEND.symbols.__getitem__, symbols)
    if kind == "hexes" and (built := set(cells) & set(BUILT)):
        raise Refusal(f"A hex cannot be a {min(built)}. Use terrain, such as ^ or ~.")
    grid, labels = Grid(kind, width, len(rows)), {}
    for at, line in lines[len(rows) :]:
        if not (placed := _PLACED.fullmatch(line)) or (cell := _at_line(at, grid, placed[1])) is None:
            raise Refusal(
                f"Line {at}: {quoted(line)} is not a place with a label, like {grid.name(0)} Bridge."
            )
        labels[cell] = placed[2].strip('"“”')
    return MapFile(Map(kind=kind, width=width, height=len(rows), cells=tuple(cells), labels=_labels(labels)))


def _at_line(at: int, grid: Grid, place: str) -> int | None:
    try:
        return grid.find(place)
    except Refusal as refusal:
        raise Refusal(f"Line {at}: {refusal}") from None


def _from_text_mapper(lines: Sequence[tuple[int, str]]) -> MapFile:
    """Its other lines set styles or draw paths, and are passed over."""
    hexes: dict[Point, tuple[str | None, str]] = {}
    unread: dict[str, None] = {}
    for at, line in lines:
        if found := _TEXT_MAPPER.fullmatch(line):
            point, words = (int(found[1]) - 1, int(found[2]) - 1), (found[3] or "").split()[:10]
            if min(point) < 0:
                raise Refusal(f"Line {at}: hexes count from 0101, and this is {line[:4]}.")
            ground = next(filter(None, map(_ground_in, reversed(words))), None)
            unread |= dict.fromkeys(words[-1:] if not ground else ())
            earlier = hexes.get(point, (None, ""))
            hexes[point] = ground or earlier[0], found[4] or earlier[1]
    grid = Grid("hexes", *(max(axis) + 1 for axis in zip(*hexes, strict=True)))
    found_in = [hexes.get(grid.point(cell), (None, "")) for cell in grid.cells]
    labels = _labels({cell: label for cell, (_, label) in enumerate(found_in) if label.strip()})
    cells = tuple(ground or "clear" for ground, _ in found_in)
    file = MapFile(Map(kind="hexes", width=grid.width, height=grid.height, cells=cells, labels=labels))
    if blank := sum(ground is None for ground, _ in found_in):
        such_as = f", such as {listed([quoted(it) for it in unread], most=4)}" if unread else ""
        file.notes.append(f"{blank} of its hexes name no terrain that I know{such_as}, and are clear.")
    if paths := sum(bool(re.match("[0-9]{4}-[0-9]{4}", line)) for _, line in lines):
        file.notes.append(
            f"Left out: {counted(paths, 'path')}, such as rivers and roads. "
            "/map paint draws a line of highway."
        )
    return file


@lru_cache(maxsize=512)
def _ground_in(word: str) -> str | None:
    """Of a word such as `fir-forest`, the whole or else the last part that is terrain."""
    if fold(word) == UNKNOWN:
        return UNKNOWN
    parts = [fold(word), *reversed(fold(word)[:60].split("-"))]
    return next(filter(None, (terrain_word(LEGEND.text_mapper.get(part, part)) for part in parts)), None)


def _labels(texts: Mapping[int, str]) -> tuple[Label, ...]:
    if len(texts) > limits.LABELS:
        raise Refusal(f"A map has at most {limits.LABELS} labels.")
    if long := [text for text in texts.values() if not 0 < len(text) <= limits.NAME_LENGTH]:
        raise Refusal(f"{quoted(long[0])} cannot be a label, which has 1 to {limits.NAME_LENGTH} characters.")
    return tuple(Label(cell=cell, text=text.strip() or text) for cell, text in texts.items())


def check_map_size(width: int, height: int) -> None:
    if not (0 < width <= limits.MAP_SIDE and 0 < height <= limits.MAP_SIDE):
        raise Refusal(f"That is {width} × {height}, and a map has 1 to {limits.MAP_SIDE} each way.")
