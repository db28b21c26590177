"""The look of each ground. A tile is drawn once, too large and then reduced, since Pillow does not smooth."""

import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import cos, sin, tau
from operator import itemgetter

from PIL import Image, ImageDraw

VARIANTS = 4
_SMOOTHING = 4
_FLOOR, _SLAB = "#dfe3ea", "#39415a"
_COLOURS = {
    "clear": _FLOOR, "grass": "#b5d98a", "broken": "#d8c9a8", "forest": "#7fb86a", "desert": "#eed9a0",
    "ice": "#e2f2fa", "hill": "#c9c283", "rugged": "#b3a69c", "jungle": "#4f9a62", "crater": "#b8b0b4",
    "bog": "#8fb59a", "water": "#6db3ee", "highway": "#7d8494", "hazardous": "#e2553f", "wall": _SLAB,
    "pit": "#0b0d14", "unknown": "#262c3d",
}  # fmt: skip


class _Brush:
    """Draws in hundredths of a tile."""

    def __init__(self, image: Image.Image, variant: int) -> None:
        self._pen, self._width, self._height = ImageDraw.Draw(image), image.width / 100, image.height / 100
        self.chance = random.Random(variant)

    def _at(self, corners: Sequence[float]) -> list[float]:
        return [it * (self._height if at % 2 else self._width) for at, it in enumerate(corners)]

    def shape(self, colour: str, *corners: float) -> None:
        self._pen.polygon(self._at(corners), colour)

    def box(self, colour: str, *corners: float) -> None:
        self._pen.rectangle(self._at(corners), colour)

    def line(self, colour: str, width: float, *corners: float) -> None:
        self._pen.line(self._at(corners), colour, round(width * self._height), joint="curve")

    def blob(self, colour: str, x: float, y: float, wide: float, high: float | None = None) -> None:
        across, down = wide * self._height / self._width, high or wide
        self._pen.ellipse(self._at((x - across, y - down, x + across, y + down)), colour)

    def scatter(self, count: int, jitter: float = 7) -> list[tuple[float, float]]:
        """Spots round the middle, from the back to the front."""
        turn = self.chance.random() * tau
        spots = [
            (50 + 21 * cos(turn + tau * at / count), 50 + 22 * sin(turn + tau * at / count))
            for at in range(count)
        ]
        return sorted(
            (
                (x + self.chance.uniform(-jitter, jitter), y + self.chance.uniform(-jitter, jitter))
                for x, y in spots
            ),
            key=itemgetter(1),
        )


def _terrain(brush: _Brush, look: str) -> None:
    match look:
        case "grass" | "bog":
            for x, y in brush.scatter(3):
                if look == "bog":
                    brush.blob("#6a9c9a", x, y + 7, 15, 5)
                for lean in -6, 0, 6:
                    brush.line("#7fae58" if look == "grass" else "#3f6b48", 2.5, x, y + 6, x + lean, y - 7)
        case "broken":
            for x, y in brush.scatter(5, 9):
                size = brush.chance.uniform(5, 9)
                brush.shape(
                    "#94805c",
                    x - size,
                    y + size / 2,
                    x - size / 2,
                    y - size,
                    x + size,
                    y - size / 2,
                    x + size,
                    y + size / 2,
                )
        case "forest" | "jungle":
            for x, y in brush.scatter(3 if look == "forest" else 5, 4):
                brush.line("#5b4630", 4, x, y, x, y + 18)
                brush.blob("#3c7d45" if look == "forest" else "#1f5e3c", x, y, 14)
                brush.blob("#55995a" if look == "forest" else "#327a4c", x - 3, y - 4, 8)
        case "desert" | "water" | "hill":
            colour, swell, count = {
                "desert": ("#c9a85c", 4, 1),
                "water": ("#d9eeff", 2.5, 2),
                "hill": ("#857d3f", 13, 0.5),
            }[look]
            for x, y in brush.scatter(3, 4):
                wave = [(x - 15 + 3 * at, y + 4 - swell * sin(tau * count * at / 10)) for at in range(11)]
                brush.line(colour, 3.5, *chain.from_iterable(wave))
        case "ice":
            for x, y in brush.scatter(3):
                brush.line("#9cc8e0", 2.5, x - 11, y - 4, x - 2, y + 3, x + 3, y - 4, x + 11, y + 4)
        case "rugged":
            for x, y in brush.scatter(2, 3):
                x, y = (x + 50) / 2 + (x - 50) / 6, (y + 50) / 2
                brush.shape("#6f625c", x - 22, y + 20, x, y - 24, x + 22, y + 20)
                brush.shape("#8d7f77", x - 22, y + 20, x, y - 24, x - 2, y + 20)
                brush.shape("#f4f1ee", x - 6, y - 12, x, y - 24, x + 6, y - 12, x, y - 15)
        case "crater":
            for x, y in brush.scatter(2):
                brush.blob("#d8d2d5", x, y, 16, 11)
                brush.blob("#7e757b", x, y + 1, 12, 7)
        case "highway":
            brush.box("#f3f0d8", 42, 42, 58, 58)
        case "hazardous":
            for x, y in brush.scatter(3, 5):
                brush.shape(
                    "#ffd34d", x - 9, y + 10, x - 4, y - 4, x - 1, y + 1, x + 3, y - 14, x + 9, y + 10
                )


def _built(brush: _Brush, look: str) -> None:
    """A door is drawn in a wall that runs across the tile."""
    colour = "#d9822b" if look in ("door", "open door") else "#f2c230"
    if look.startswith("open"):
        brush.box("#f6dfb4", 0, 26, 100, 74)
        for left in 0, 78:
            brush.box(_SLAB, left, 24, left + 22, 76)
            brush.box(colour, left + 4, 30, left + 18, 70)
    elif look == "hatch":
        brush.box(_SLAB, 0, 36, 100, 64)
        brush.blob(_SLAB, 50, 50, 42)
        brush.blob(colour, 50, 50, 34)
        brush.line(_SLAB, 7, 28, 50, 72, 50)
        brush.line(_SLAB, 7, 50, 28, 50, 72)
    else:
        brush.box(_SLAB, 0, 26, 100, 74)
        brush.box(colour, 4, 32, 96, 68)
        for x in range(8, 90, 26) if look == "pressure door" else ():
            brush.shape(_SLAB, x, 68, x + 12, 32, x + 23, 32, x + 11, 68)
        if look == "door":
            brush.line(_SLAB, 4, 50, 32, 50, 68)


def _canvas(size: tuple[int, int], colour: str) -> Image.Image:
    return Image.new("RGB", (size[0] * _SMOOTHING, size[1] * _SMOOTHING), colour)


@lru_cache(maxsize=1024)
def square(look: str, side: int, variant: int) -> Image.Image:
    """For a door, an odd `variant` turns it upright."""
    image = _canvas((side, side), _COLOURS.get(look, _FLOOR))
    brush = _Brush(image, variant)
    if look in _COLOURS:
        _terrain(brush, look)
    else:
        _built(brush, look)
        image = image.transpose(Image.Transpose.TRANSPOSE) if variant % 2 else image
    if look == "pit":
        brush.shape("#2a3046", 0, 0, 100, 0, 84, 18, 16, 18)
        brush.shape("#1a1f30", 0, 0, 16, 18, 16, 100, 0, 100)
    tile = image.reduce(_SMOOTHING)
    if look != "wall":
        ImageDraw.Draw(tile, "RGBA").line((0, side - 1, side - 1, side - 1, side - 1, 0), "#1b213040")
    return tile


def hex_corners(width: float, height: float) -> list[tuple[float, float]]:
    shares = (0, 0.5), (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)
    return [(x * width, y * height) for x, y in shares]


@lru_cache(maxsize=1024)
def hexagon(look: str, size: tuple[int, int], variant: int) -> Image.Image:
    """With clear corners. An empty look is only the outline."""
    image = _canvas(size, "#e4e0cc" if look == "clear" else _COLOURS.get(look, _FLOOR))
    _terrain(_Brush(image, variant), look)
    corners, edge = hex_corners(*image.size), "#3a4358" if look == "unknown" else "#555b52"
    ImageDraw.Draw(image).line(corners, edge, 2 * _SMOOTHING)
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).polygon(corners, 255 if look else 0, 255 if look else 150, _SMOOTHING)
    image.putalpha(mask)
    return image.reduce(_SMOOTHING)
