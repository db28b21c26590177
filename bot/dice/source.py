"""Where die faces come from: the operating system, or real dice that somebody rolled."""

import os
import re
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Protocol

from bot.errors import Refusal
from bot.text import quoted


class Dice(Protocol):
    def roll(self, sides: int, count: int = 1) -> list[int]:
        """`count` faces, each from 1 to `sides`."""


class SystemDice:
    """Fair dice from the operating system's randomness, one read for a whole pool."""

    def __init__(self, random_bytes: Callable[[int], bytes] = os.urandom) -> None:
        self._random_bytes = random_bytes

    def roll(self, sides: int, count: int = 1) -> list[int]:
        # Values past the last whole multiple of `sides` would favour the low faces, so they are redrawn.
        faces: list[int] = []
        while missing := count - len(faces):
            if sides < 256:
                face_of, unfair = _byte_faces(sides)
                faces += self._random_bytes(missing).translate(face_of, unfair)
            else:
                values = memoryview(self._random_bytes(missing * 4)).cast("I")
                fair_below = 2**32 // sides * sides
                faces += [value % sides + 1 for value in values if value < fair_below]
        return faces


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """The face that each byte shows, and the bytes to throw away."""
    return bytes(value % sides + 1 for value in range(256)), bytes(range(256 // sides * sides, 256))


class NoSuchFace(Refusal):
    """A typed face that the die does not have."""


class OwnDice:
    """The faces that a player typed, in order, and then `spare` dice when those run out."""

    def __init__(self, typed: str, spare: Dice) -> None:
        self.left_over = deque(re.findall(r"[^\s,;]+", typed))
        self.used = 0
        self.added = 0
        self._spare = spare
        for face in self.left_over:
            if not re.fullmatch("[0-9]{1,7}", face):
                raise Refusal(f"{quoted(face)} is not a die face. Type whole numbers in order, like 3 7 00.")

    def roll(self, sides: int, count: int = 1) -> list[int]:
        faces = [_read_face(self.left_over.popleft(), sides) for _ in range(min(count, len(self.left_over)))]
        self.used += len(faces)
        self.added += count - len(faces)
        return faces + self._spare.roll(sides, count - len(faces))


def _read_face(typed: str, sides: int) -> int:
    if (sides, typed) in {(10, "0"), (100, "00"), (100, "000")}:
        return sides
    if not 1 <= int(typed) <= sides:
        hint = " (00 is 100)" if sides == 100 else ""
        raise NoSuchFace(f"A d{sides} has no face {typed}. Give 1 to {sides}{hint}, or leave rolled out.")
    return int(typed)
