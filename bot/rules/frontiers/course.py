"""What lies along a chase, as people type it: `40 door, 90 leap 4 drop 6, 200 rugged, 260 corner`."""

import re
from dataclasses import replace
from fractions import Fraction
from math import ceil
from operator import attrgetter
from typing import Annotated, Literal, get_args

from pydantic import Field

from bot import limits
from bot.errors import Refusal
from bot.models import Figure, Frozen
from bot.rules.figures import Exact, metres
from bot.rules.frontiers.book import BOOK, TERRAIN_WORDS
from bot.rules.frontiers.checks import Target, target
from bot.rules.frontiers.climbing import Surface
from bot.rules.frontiers.mover import Mover
from bot.rules.frontiers.route import BETWEEN_LEGS, split_terrain
from bot.rules.frontiers.schema import Terrain, Vehicle
from bot.rules.measures import Measure
from bot.text import fold, quoted

Kind = Literal[
    "door", "pressure door", "hatch", "leap", "wall", "rope", "slope", "ladder", "danger", "corner", "terrain"
]
Height = Annotated[Figure, Field(ge=0, le=limits.HEIGHT_M)]

CLIMBS: tuple[Surface, ...] = "wall", "rope", "slope", "ladder"
_WORDS: dict[str, Kind] = {it: it for it in get_args(Kind) if it != "terrain"} | {
    "gate": "door", "airlock": "pressure door", "jump": "leap", "gap": "leap", "chasm": "leap", "pit": "leap",
    "climb": "wall", "fence": "wall", "cliff": "wall", "ledge": "danger", "bend": "corner", "turn": "corner",
}  # fmt: skip
_KIND = re.compile(rf"(?<![a-z])({'|'.join(sorted(_WORDS, key=len, reverse=True))})s?(?![a-z])")
_EXAMPLE = "like 40 door, 90 leap 4 drop 6, 120 wall 6, 150 danger drop 3, 200 rugged or 260 corner"


class Thing(Frozen):
    """`at` is metres from where the quarry started. `size` is a leap's length or a climb's height."""

    at: Annotated[Figure, Field(gt=0)]
    kind: Kind
    size: Height = Fraction(0)
    drop: Height = Fraction(0)
    terrain: Terrain = "clear"

    @property
    def name(self) -> str:
        return self.terrain if self.kind == "terrain" else self.kind

    def __str__(self) -> str:
        size = f"{metres(self.size)} " if self.size else ""
        return f"{size}{self.name}" + (f" ({metres(self.drop)} drop)" if self.drop else "")


def read_course(typed: str, length: Measure, exit: Fraction | None) -> tuple[Thing, ...]:
    parts = [part.strip() for part in BETWEEN_LEGS.split(typed) if part.strip()]
    if not 0 < len(parts) <= limits.COURSE:
        raise Refusal(
            f"A course has 1 to {limits.COURSE} things, and that has {len(parts)}. Type it {_EXAMPLE}."
        )
    things, problems = [], []
    for position, part in enumerate(parts, 1):
        try:
            things.append(_read_thing(fold(part), length))
            if exit and things[-1].at >= exit:
                raise Refusal(f"it is not before the exit, at {metres(exit)}.")
        except Refusal as refusal:
            problems.append(f"Thing {position}, {quoted(part)}: {refusal}")
    if problems:
        raise Refusal(*problems[:5])
    return tuple(sorted(things, key=attrgetter("at")))


def _read_thing(typed: str, length: Measure) -> Thing:
    text = re.sub(r"[:()]|\b(?:an?|the|with|high|wide|deep|of)\b", " ", typed).strip().removeprefix("at ")
    text = re.sub(r"^(.+?) +at +(.+?)( +drop .*)?$", r"\2 \1\3", text)
    if not (found := _KIND.search(text)):
        at, word = split_terrain(text.split())
        if not (word and at):
            raise Refusal(f"give a distance and then what is there, {_EXAMPLE}.")
        return Thing(at=length.read(at), kind="terrain", terrain=TERRAIN_WORDS[word])
    kind, at = _WORDS[found[1]], text[: found.start()].strip()
    size, has_drop, drop = (it.strip() for it in text[found.end() :].partition("drop"))
    if not at:
        raise Refusal(f"it needs its distance first, like 40 {found[1]}.")
    if bool(size) != (kind == "leap" or kind in CLIMBS):
        need = f"a {kind} has no size" if size else f"it needs a size, like {at} {found[1]} 4"
        raise Refusal(f"{need}. Put commas between things.")
    if has_drop and kind not in ("leap", "danger"):
        raise Refusal("only a leap or a danger has a drop.")
    height = replace(length, most=limits.HEIGHT_M, most_unit="m")
    return Thing(
        at=length.read(at),
        kind=kind,
        size=height.read(size) if size else Fraction(0),
        drop=height.read(drop, zero=True) if has_drop else Fraction(0),
    )


def corner_target(driver: Mover, speed: Exact, vehicle: Vehicle) -> Target | None:
    """What the driver must roll, if that speed is too fast to turn at."""
    if not vehicle.turning or speed <= vehicle.turning:
        return None
    excess = ceil(speed - vehicle.turning)
    return target(driver, "RS", (f"{excess} m/turn too fast", excess * BOOK.driving.per_metre_over))
