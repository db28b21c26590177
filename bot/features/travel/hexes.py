"""A journey's way across the hexes: choosing it from what is known, and following it as things are."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from operator import itemgetter

from bot import limits
from bot.engine import Button, Context, Invocation
from bot.engine.cards import RefusalWithWayOut
from bot.engine.outcomes import ids_of
from bot.engine.wording import names_of
from bot.errors import Refusal
from bot.features.health import first_aid
from bot.features.maps.places import as_known_to, place_words, read_destination, require_map
from bot.features.maps.rows import cell_of, known_map
from bot.rules.figures import Exact
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.route import Leg
from bot.rules.frontiers.travel import Expedition
from bot.rules.maps.model import UNKNOWN, Map, terrain_of
from bot.rules.maps.search import Search, obstacles
from bot.rules.maps.wilds import start_of
from bot.text import listed

_SWUM = "named water"


@dataclass(frozen=True, slots=True)
class Way:
    """The hexes to enter, of which the first has been gone `into` by some metres. `swims` were named."""

    drawn: Map
    origin: int
    cells: Sequence[int]
    into: Exact = 0
    swims: Collection[int] = ()

    def legs(self) -> list[Leg]:
        lengths = [
            (terrain_of(self.drawn.cells[cell]), self.drawn.scale - self.into * (not at))
            for at, cell in enumerate(self.cells)
        ]
        return [
            Leg(terrain, Fraction(sum(it for _, it in run)))
            for terrain, run in groupby(lengths, itemgetter(0))
        ]

    def after(self, metres: Exact) -> "Way":
        """What is left of it."""
        entered, into = divmod(self.into + metres, self.drawn.scale)
        return Way(self.drawn, [self.origin, *self.cells][entered], self.cells[entered:], into, self.swims)


def origin_of_party(ctx: Context, drawn: Map, expedition: Expedition) -> int:
    """Whoever is not on the map yet is taken to be with the others."""
    places: dict[int, list[Character]] = {}
    for it in (mover.character for mover in expedition.everybody):
        if (cell := cell_of(ctx.table, "hexes", it.id)) is not None:
            places.setdefault(cell, []).append(it)
    if len(places) > 1:
        known = as_known_to(ctx, drawn)
        where = [
            f"{names_of(it)} "
            f"{'somewhere unknown' if known.cells[cell] == UNKNOWN else f'at {drawn.grid.name(cell)}'}"
            for cell, it in places.items()
        ]
        raise Refusal(
            f"They are in different places: {'; '.join(where[:6])}.",
            "Say who goes with who. to takes a name, to join somebody.",
        )
    if not places and not (drawn.wild and expedition.everybody):
        raise Refusal("Nobody who is going is on the hexes. Use /map place at, with a hex like 0304.")
    return next(iter(places)) if places else start_of(drawn)


def _hours_a_hex(expedition: Expedition, grounds: Iterable[str]) -> dict[str, Fraction | None]:
    """Only in proportion. Water that would be swum is barred, unless it is named."""
    paces = {terrain: expedition.pace_in(terrain) for terrain in {"water", *map(terrain_of, grounds)}}
    hours = {terrain: 1 / it.value if it.value else None for terrain, it in paces.items()}
    swum = paces["water"].pace == "long_swim"
    return {it: None if swum and terrain_of(it) == "water" else hours[terrain_of(it)] for it in grounds} | {
        _SWUM: hours["water"]
    }


def find_way(ctx: Context, expedition: Expedition, to: str, *, may_swim: bool) -> Way:
    drawn = require_map(ctx.table, "hexes")
    origin = origin_of_party(ctx, drawn, expedition)
    if stuck := [
        f"{it.name} cannot move: {listed(it.immobile)}." for it in expedition.walkers if it.immobile
    ]:
        raise RefusalWithWayOut(
            *stuck[:10], "Carry, treat or leave out whoever cannot go.", buttons=first_aid(expedition.walkers)
        )
    known, goals = (
        known_map(ctx.table, drawn),
        read_destination(ctx, as_known_to(ctx, drawn), origin, to).cells,
    )
    # A label under the fog must not show in the channel as what was typed.
    ctx.transaction.hides_options = ctx.table.is_referee(ctx.actor.id) and any(
        known.cells[it.cell] == UNKNOWN and it.cell in goals for it in drawn.labels
    )
    swims = [it for it in goals if may_swim and terrain_of(known.cells[it]) == "water"]
    grounds, costs = (
        known.painted(dict.fromkeys(swims, _SWUM)).cells,
        _hours_a_hex(expedition, set(known.cells)),
    )
    search, cells = Search(drawn.grid, grounds, costs), [origin]
    for goal in goals:
        if (leg := search.way(cells[-1], [goal])) is None:
            first = {
                known.cells[it]: it
                for it in reversed(obstacles(drawn.grid, grounds, costs, cells[-1], [goal]))
            }
            causes = listed(
                [f"{ground} at {drawn.grid.name(cell)}" for ground, cell in first.items()], most=4
            )
            swim = (
                " They swim only into a hex that /travel to names."
                if any(terrain_of(it) == "water" for it in first) and costs[_SWUM]
                else ""
            )
            place = drawn.grid.name(goal)
            if swim and not may_swim:
                who = ids_of(expedition.everybody)
                raise RefusalWithWayOut(
                    f"The {causes} has to be swum, or gone round.",
                    buttons=[Button("Swim it", Invocation("travel", {"to": place, "who": who}))],
                )
            raise Refusal(f"There is no way to {place}: they cannot cross the {causes}.{swim}")
        cells += leg
    if len(cells) > limits.WAY:
        raise Refusal(f"That way is over {limits.WAY} hexes long. Travel it in parts.")
    if len(cells) == 1:
        raise Refusal(f"They are at {place_words(known, origin)} already.")
    return Way(drawn, origin, cells[1:], swims=swims)


def as_far_as_possible(way: Way, expedition: Expedition) -> tuple[Way, str]:
    """The way up to any hex that proves impassable, and that hex in words."""
    grounds = [way.drawn.cells[cell] for cell in way.cells]
    costs = _hours_a_hex(expedition, set(grounds))
    for count, (cell, ground) in enumerate(zip(way.cells, grounds, strict=True)):
        if not costs[_SWUM if cell in way.swims and terrain_of(ground) == "water" else ground]:
            cause = f"The {ground} at {way.drawn.grid.name(cell)} bars the way."
            if not count:
                raise Refusal(cause, "Choose another with /travel to.")
            return replace(way, cells=way.cells[:count]), cause
    return way, ""
