"""A map for a phone: the ground, coordinates on all four sides, and who is where."""

from dataclasses import replace
from io import BytesIO
from itertools import groupby, product
from math import sqrt
from operator import attrgetter

from PIL import Image, ImageDraw

from bot.pictures import backdrops, pieces, tiles
from bot.pictures.canvas import GROUND, INK
from bot.pictures.lettering import drawable
from bot.pictures.subjects import MapView, Piece
from bot.rules.maps.grid import Point
from bot.text import shorten

_INNER_WIDTH = 640
_LARGEST_CELL, _SMALLEST_CELL = 64, 18
_BORDER = 34
_LONGEST_LABEL = 18
_WALK, _RUN = "#19c37d", "#ffb020"
_SOLID = "wall", "door", "pressure door", "hatch"
_PAINT_OVER_A_PICTURE = 150

Pixel = tuple[float, float]
Box = tuple[float, float, float, float]


class _Layout:
    """Where cells fall. Hexes overlap by a quarter of their width, and every second column is lower."""

    def __init__(self, view: MapView) -> None:
        self.view, self.columns, self.rows = view, len(view.column_names), len(view.row_names)
        across = max(self.columns, self.rows * 3 / 4)
        fitting = _INNER_WIDTH / (across * 3 / 4 + 1 / 4 if view.hexes else across)
        self.wide = (
            int(min(max(fitting, _SMALLEST_CELL), _LARGEST_CELL * (1.4 if view.hexes else 1))) // 4 * 4
        )
        self.high = round(self.wide * sqrt(3) / 4) * 2 if view.hexes else self.wide
        self.pitch = self.wide * 3 // 4 if view.hexes else self.wide
        self.size = self.extent(self.columns, self.rows)

    def extent(self, columns: int, rows: int) -> tuple[int, int]:
        return (columns - 1) * self.pitch + self.wide, rows * self.high + self.high // 2 * self.view.hexes

    def corner(self, point: Point) -> tuple[int, int]:
        lower = self.view.hexes and (point[0] + self.view.corner[0]) % 2
        return _BORDER + point[0] * self.pitch, _BORDER + point[1] * self.high + self.high // 2 * lower

    def centre(self, point: Point) -> Pixel:
        left, top = self.corner(point)
        return left + self.wide / 2, top + self.high / 2

    def shows(self, point: Point) -> bool:
        return 0 <= point[0] < self.columns and 0 <= point[1] < self.rows


def draw(view: MapView, backdrop: bytes | None) -> bytes:
    layout = _Layout(view)
    image = Image.new("RGB", (layout.size[0] + 2 * _BORDER, layout.size[1] + 2 * _BORDER), GROUND)
    if backdrop:
        left, top = view.corner[0] * layout.pitch, view.corner[1] * layout.high
        box = left, top, left + layout.size[0], top + layout.size[1]
        image.paste(backdrops.cut(backdrop, layout.extent(*view.whole), box), (_BORDER, _BORDER))
        _cover_the_rim(image, layout)
    _ground(image, layout, over_a_picture=bool(backdrop))
    _reach_and_paths(image, layout)
    _labels(image, layout)
    _coordinates(image, layout)
    _pieces(image, layout)
    file = BytesIO()
    if backdrop:
        image.save(file, "JPEG", quality=80)
    else:
        image.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
            file, "PNG", compress_level=1
        )
    return file.getvalue()


def _cover_the_rim(image: Image.Image, layout: _Layout) -> None:
    """Parts of the next hexes reach into the view, and the fog may lie on them."""
    if layout.view.hexes:
        blank = tiles.hexagon("unknown", (layout.wide, layout.high), 0)
        for point in product(range(-1, layout.columns + 1), range(-1, layout.rows + 1)):
            if not layout.shows(point):
                image.paste(GROUND, layout.corner(point), blank)


def _ground(image: Image.Image, layout: _Layout, *, over_a_picture: bool) -> None:
    view, size = layout.view, (layout.wide, layout.high)
    faint = Image.new("L", size, _PAINT_OVER_A_PICTURE)
    for row, looks in enumerate(view.rows):
        for column, look in enumerate(looks):
            variant = (
                (7 * (column + view.corner[0]) ** 2 + 3 * (row + view.corner[1]) ** 2 + row + view.corner[1])
                % 11
                % tiles.VARIANTS
            )
            if view.hexes:
                tile = tiles.hexagon(look, size, variant)
                image.paste(tile, layout.corner((column, row)), tile)
            elif look:
                if "door" in look or "hatch" in look:
                    variant = not any(
                        it in _SOLID
                        for it in (*looks[max(column - 1, 0) : column], *looks[column + 1 : column + 2])
                    )
                image.paste(
                    tiles.square(look, layout.wide, variant),
                    layout.corner((column, row)),
                    faint if over_a_picture else None,
                )
    if over_a_picture and not view.hexes:
        pen, (right, bottom) = ImageDraw.Draw(image, "RGBA"), layout.corner((layout.columns, layout.rows))
        for x in range(_BORDER, right, layout.wide):
            pen.line((x, _BORDER, x, bottom), "#00000060")
        for y in range(_BORDER, bottom, layout.high):
            pen.line((_BORDER, y, right, y), "#00000060")


def _reach_and_paths(image: Image.Image, layout: _Layout) -> None:
    view, pen = layout.view, ImageDraw.Draw(image, "RGBA")
    for point in filter(layout.shows, view.walk | view.run):
        left, top = layout.corner(point)
        tint = (_WALK if point in view.walk else _RUN) + ("30" if view.backdrop else "68")
        pen.rectangle((left, top, left + layout.wide - 2, top + layout.high - 2), tint)
        if point in view.walk:  # so that the two differ by more than colour
            pen.circle(layout.centre(point), layout.wide / 12, "#0b6b45")
        if view.backdrop:  # a tint alone is lost among a picture's own colours
            pen.circle(
                layout.centre(point), layout.wide / 8, None, "white" if point in view.walk else _RUN, 2
            )
    for path in view.paths:
        for shown, run in groupby(path, layout.shows):
            centres = list(map(layout.centre, run))
            for colour, width in (
                (("#11141f", layout.high // 5), ("#ffd400", layout.high // 9)) if shown else ()
            ):
                pen.line(centres, colour, width, joint="curve")
                pen.circle(centres[0], width * 0.9, colour)


def _put(image: Image.Image, sprite: Image.Image, centre: Pixel) -> None:
    """As near that point as keeps it within the picture."""
    left = min(max(round(centre[0] - sprite.width / 2), 0), image.width - sprite.width)
    top = min(max(round(centre[1] - sprite.height / 2), 0), image.height - sprite.height)
    image.paste(sprite, (left, top), sprite)


def _labels(image: Image.Image, layout: _Layout) -> None:
    """Each goes on its cell, or else just above or below it, where it is clear of tokens and other labels."""
    taken = [_box(layout.centre(it.point), (layout.high, layout.high)) for it in layout.view.pieces]
    # A plate spans several hexes, so a pin says which is meant.
    pins = [layout.centre(point) for point, _ in layout.view.labels if layout.view.hexes]
    pin = pieces.pin(layout.high // 2)
    taken += [_box(it, pin.size) for it in pins]
    for point, text in layout.view.labels:
        plate = pieces.caption(shorten(drawable(text), _LONGEST_LABEL) or "?", 20, "#11141f", "#fff8dcee")
        (x, y), aside = layout.centre(point), (layout.high + plate.height) / 2 + 1
        spots = [(x, y), (x, y - aside), (x, y + aside)]
        if layout.view.hexes:
            aside -= layout.high / 4 * all(it.point != point for it in layout.view.pieces)
            spots = [(x, y + aside), (x, y - aside)]
        spot = min(spots, key=lambda it: sum(_overlap(_box(it, plate.size), other) for other in taken))
        taken.append(_box(spot, plate.size))
        _put(image, plate, spot)
    for centre in pins:
        _put(image, pin, centre)


def _box(centre: Pixel, size: tuple[int, int]) -> Box:
    return centre[0] - size[0] / 2, centre[1] - size[1] / 2, centre[0] + size[0] / 2, centre[1] + size[1] / 2


def _overlap(one: Box, other: Box) -> float:
    across, down = (min(one[at + 2], other[at + 2]) - max(one[at], other[at]) for at in (0, 1))
    return across * down if across > 0 and down > 0 else 0


def _coordinates(image: Image.Image, layout: _Layout) -> None:
    view, size = layout.view, 22 if layout.pitch >= 32 else 15
    for column, name in enumerate(view.column_names):
        if layout.pitch >= 24 or column % 2 == 0:
            for y in _BORDER / 2, image.height - _BORDER / 2:
                _put(image, pieces.caption(name, size, INK), (layout.centre((column, 0))[0], y))
    for row, name in enumerate(view.row_names):
        for x, column in (_BORDER / 2, 0), (image.width - _BORDER / 2, layout.columns - 1):
            _put(image, pieces.caption(name, size, INK), (x, layout.centre((column, row))[1]))


def _pieces(image: Image.Image, layout: _Layout) -> None:
    """Those in one place are spread a little, and whoever is beyond the view sits small on its edge."""
    places: dict[Point, list[Piece]] = {}
    for piece in sorted(layout.view.pieces, key=lambda it: (not it.down, it.current)):
        column, row = piece.point
        places.setdefault((min(max(column, -1), layout.columns), min(max(row, -1), layout.rows)), []).append(
            piece
        )
    for point, together in places.items():
        (x, y), side = layout.centre(point), min(layout.high, 56)
        if not layout.shows(point):
            x = (
                _BORDER / 2
                if point[0] < 0
                else image.width - _BORDER / 2
                if point[0] == layout.columns
                else x
            )
            y = _BORDER / 2 if point[1] < 0 else image.height - _BORDER / 2 if point[1] == layout.rows else y
            side = _BORDER
        if len(together) > 1 and (layout.view.hexes or not layout.shows(point)):
            sides = [
                list(it) for _, it in groupby(sorted(together, key=attrgetter("party")), attrgetter("party"))
            ]
            together = [it[0] if len(it) == 1 else replace(it[-1], label=f"×{len(it)}") for it in sides]
        if not layout.shows(point) and len(together) > 1:  # side by side, along the edge
            along_the_top = not 0 <= point[1] < layout.rows
            x = min(max(x, side), image.width - side) if along_the_top else x
            for piece, shift in zip(together, (-side / 2, side / 2), strict=True):
                spot = (x + shift, y) if along_the_top else (x, y + shift)
                _put(image, pieces.token(replace(piece, point=(0, 0)), side), spot)
            continue
        for at, piece in enumerate(together):
            shift = (at - (len(together) - 1) / 2) * side * 0.5 / max(len(together) - 1, 1)
            _put(image, pieces.token(replace(piece, point=(0, 0)), side), (x + shift, y + shift))
