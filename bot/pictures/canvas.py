"""What every picture is drawn on: twice a phone's width, on its own ground so that it suits any theme."""

from collections.abc import Iterable
from functools import cache
from io import BytesIO
from typing import Literal

from PIL import Image, ImageDraw

from bot.pictures import lettering

WIDTH = 600
MARGIN = 20
LEFT, RIGHT = MARGIN, WIDTH - MARGIN

GROUND = "#1b2130"
FAINT = "#3a4358"
MUTED = "#aeb8cc"
INK = "#f4f6fb"
AMBER = "#ffb454"
BLUE = "#62b8ff"
GREEN = "#62d99a"
RED = "#ff7b7b"

Shape = Literal["disc", "arrow", "cross", "tick", "tent", "dash"]
ICON = 26
SMOOTHING = 4
"""Pillow does not smooth edges, so shapes are drawn this many times too large, once, and reduced."""

# Corners as x, y, x, y, in hundredths of the icon.
_OUTLINES: dict[Shape, tuple[int, ...]] = {
    "arrow": (0, 0, 100, 50, 0, 100, 20, 50),
    "cross": (20, 0, 50, 30, 80, 0, 99, 20, 70, 50, 99, 80, 80, 99, 50, 70, 20, 99, 0, 80, 30, 50, 0, 20),
    "tick": (0, 55, 18, 37, 38, 57, 82, 5, 100, 23, 38, 95),
    "tent": (50, 10, 100, 100, 66, 100, 50, 60, 34, 100, 0, 100),
    "dash": (0, 35, 100, 35, 100, 65, 0, 65),
}


@cache
def _icon(shape: Shape) -> Image.Image:
    side = ICON * SMOOTHING
    mask = Image.new("L", (side, side))
    if shape == "disc":
        ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), 255)
    else:
        ImageDraw.Draw(mask).polygon([share * side / 100 for share in _OUTLINES[shape]], 255)
    return mask.reduce(SMOOTHING)


class Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH, height), GROUND)
        self._pen = ImageDraw.Draw(self.image)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self.image.paste(colour, (round(left), round(top), round(right), round(bottom)))

    def icon(self, shape: Shape, x: float, y: float, colour: str) -> None:
        """Centred on the point."""
        self._pen.bitmap((round(x - ICON / 2), round(y - ICON / 2)), _icon(shape), colour)

    def text(
        self,
        x: float,
        top: int,
        text: str,
        colour: str = INK,
        *,
        align: float = 0,
        bold: bool = False,
        room: float = RIGHT - LEFT,
    ) -> float:
        """Write one line within the margins, and return its width. `align` is the share of it left of `x`."""
        text = lettering.fitted(text, room, bold)
        width = lettering.width(text, bold)
        left = max(LEFT, min(x - width * align, RIGHT - width))
        lettering.write(self.image, left, top, text, colour, bold)
        return width

    def key(self, top: int, entries: Iterable[tuple[Shape, str, str]]) -> None:
        """One line that says what each shape means."""
        left: float = LEFT
        for shape, colour, meaning in entries:
            self.icon(shape, left + ICON / 2, top + lettering.LINE / 2, colour)
            left += ICON + 8
            left += self.text(left, top, meaning, MUTED) + 16

    def png(self) -> bytes:
        file = BytesIO()
        self.image.save(file, "PNG", compress_level=2)
        return file.getvalue()
