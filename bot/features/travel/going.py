"""Making a journey or planning one: the clock, the map, and whatever stops it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from functools import partial
from math import ceil
from operator import attrgetter

from bot import limits
from bot.engine import Button, Card, Context, Invocation, action
from bot.engine.cards import RefusalWithWayOut
from bot.engine.hooks import pass_time
from bot.engine.outcomes import ids_of
from bot.engine.prompts import as_plan
from bot.errors import Refusal
from bot.features.complications import encounter
from bot.features.health import first_aid
from bot.features.maps.places import place_words, require_map
from bot.features.maps.rows import known_map, lift_fog
from bot.features.maps.show import compass
from bot.features.maps.view import Marks, view_of
from bot.features.travel.finds import NEW_LAND, is_the_goal, take_finds
from bot.features.travel.halts import Halt, roll_for_encounters
from bot.features.travel.hexes import Way, as_far_as_possible, origin_of_party
from bot.features.travel.itinerary import itinerary
from bot.features.travel.party import Means, muster
from bot.rules.frontiers import travel as rules
from bot.rules.frontiers.character import Count
from bot.rules.frontiers.encounters import cut
from bot.rules.frontiers.route import Leg
from bot.rules.frontiers.travel import Expedition, Journey
from bot.rules.maps.model import UNKNOWN, Token, terrain_of
from bot.text import bold

_CHEAP_UP_TO = 40  # travellers × legs


@action("travel_on")
async def travel_on(ctx: Context, *, halt: Count) -> Card:
    """Go on with a journey that was stopped, with the party as it is by now."""
    ctx.require("table")
    if not (stopped := ctx.table.get(Halt, halt)):
        raise Refusal(
            "That journey has been continued or given up. /party show has any that can still go on."
        )
    living = tuple(
        it.id
        for it in map(ctx.table.character, stopped.who)
        if it and not it.away and ctx.table.mover(it).stamina > 0
    )
    if stopped.who and not living:
        raise Refusal("Everybody on that journey is dead or away. /travel starts another.")
    spare, swum = (stopped.spare, stopped.swum) if stopped.at == ctx.now else (0, 0)
    expedition = await ctx.work(partial(muster, ctx, living, stopped.means))
    expedition = replace(
        expedition, legs=[Leg(**dict(it)) for it in stopped.legs], over=stopped.over, spare=spare, swum=swum
    )
    way = None
    if stopped.cells:
        drawn = require_map(ctx.table, "hexes")
        is_there = (drawn.made, origin_of_party(ctx, drawn, expedition)) == (stopped.map, stopped.origin)
        if not is_there or max(stopped.cells) >= len(drawn.cells):
            raise Refusal("They are no longer where that journey stopped. /travel to starts another.")
        way = Way(drawn, stopped.origin, stopped.cells, stopped.into % drawn.scale, stopped.swims)
    ctx.transaction.remove(stopped)
    return await make_journey(ctx, expedition, way, stopped.means)


async def _reckon(ctx: Context, expedition: Expedition) -> Journey:
    try:
        if len(expedition.everybody) * len(expedition.legs) <= _CHEAP_UP_TO:
            return rules.travel(expedition)
        return await ctx.services.jobs.run(ctx.actor.id, rules.travel, expedition)
    except Refusal as refusal:
        raise RefusalWithWayOut(*refusal.args, buttons=first_aid(expedition.walkers)) from None


def _arrive(ctx: Context, expedition: Expedition, journey: Journey, way: Way | None) -> Card:
    before = ctx.table
    ctx.transaction.put(*[mover.character for mover in journey.arrived])
    pass_time(ctx, ceil(journey.seconds - expedition.spare), metres=journey.metres)
    card = itinerary(ctx, before, expedition, journey, on_a_map=bool(way))
    if way:
        end = way.after(journey.metres)
        name, toward = way.drawn.grid.name, end.cells[0] if end.into else end.origin
        where = f"{'partway into ' * bool(end.into)}{name(toward)}, {way.drawn.cells[toward]}"
        card.headline = f"{name(way.origin)} → {where}: {card.headline}"
        # Where the referee moves NPCs under the fog, the players learn nothing.
        card.private = (
            way.drawn.fog
            and ctx.table.is_referee(ctx.actor.id)
            and not any(it.character.owner for it in journey.arrived)
        )
    return card


async def plan_journey(ctx: Context, expedition: Expedition, way: Way | None) -> Card:
    """It rolls no encounters, and goes by what the players know."""
    if way:
        way = replace(way, drawn=known_map(ctx.table, way.drawn))
        expedition = replace(expedition, legs=way.legs())
    ctx.transaction.write({"chase": None})
    card = await ctx.work(partial(_arrive, ctx, expedition, await _reckon(ctx, expedition), way))
    if way:
        path = [way.origin, *way.cells]
        card.picture = view_of(ctx.table, way.drawn, Marks(focus=path, paths=[path]))
        card.lines = [
            *card.lines,
            *["The unknown is taken to be clear."] * any(way.drawn.cells[it] == UNKNOWN for it in way.cells),
        ]
    return as_plan(ctx, card, expedition.everybody)


@dataclass(slots=True)
class _Trip:
    """A journey as it turns out. An encounter `stops` it with some legs `left`, or a hex has `barred` it."""

    expedition: Expedition
    way: Way | None
    means: Means
    journey: Journey = field(default_factory=Journey)
    rolls: Sequence[str] = ()
    stops: bool = False
    left: Sequence[Leg] = ()
    barred: str = ""


async def make_journey(ctx: Context, expedition: Expedition, way: Way | None, means: Means) -> Card:
    """It is worked out whole, to learn how many encounters to roll, and then again as far as the first."""
    trip = _Trip(expedition, way, means)
    if way:
        passable, trip.barred = await ctx.work(partial(as_far_as_possible, way, expedition))
        trip.expedition = replace(expedition, legs=passable.legs())
    trip.journey = whole = await _reckon(ctx, trip.expedition)
    stop, trip.rolls = roll_for_encounters(ctx, whole, way)
    if stop is not None and not (way and is_the_goal(way.drawn, way.after(stop).origin)):
        done, trip.left = cut(trip.expedition.legs, whole, stop)
        trip.expedition, trip.stops = replace(expedition, legs=done, over=whole.over), True
        trip.journey = await _reckon(ctx, trip.expedition) if trip.left else whole
    return await ctx.work(partial(_conclude, ctx, trip))


def _conclude(ctx: Context, trip: _Trip) -> Card:
    expedition, way, travellers = trip.expedition, trip.way, ids_of(trip.expedition.everybody)
    given_up = [it for it in ctx.table.every(Halt) if {*it.who} & {*travellers} or it.who == travellers]
    ctx.transaction.remove(*given_up)
    card, last_leg = _arrive(ctx, expedition, trip.journey, way), expedition.legs[-1]
    word = _enter_hexes(ctx, card, way, trip.journey, travellers) if way else last_leg.word
    card.lines = [*card.lines, *trip.rolls]
    if trip.left:
        ctx.transaction.put(halt := _halt(ctx, trip))
        card.buttons = [Button("Continue", travel_on(halt=halt.id)), *card.buttons]
    elif way and trip.barred:
        card.lines.append(f"🚧 {trip.barred}")
        options = {"to": way.drawn.grid.name(way.cells[-1]), "who": travellers, **dict(trip.means)}
        if len(way.after(trip.journey.metres).cells) > 1:
            card.buttons = [Button("Go round", Invocation("travel", options), "once"), *card.buttons]
    if trip.stops:
        event = encounter(ctx, word, last_leg.terrain, travellers)
        card.lines = [bold(event.headline), *event.lines, "", *card.lines]
        card.buttons, card.news = [*event.buttons, *card.buttons], event.headline
        if way and way.drawn.wild and event.buttons:  # the arrows come back once it has been played
            arrows = compass(ctx.table, way.drawn)
            card.buttons = [it for it in card.buttons if it not in arrows]
    return card


def _enter_hexes(ctx: Context, card: Card, way: Way, journey: Journey, travellers: Sequence[int]) -> str:
    """Move the tokens and lift the fog. Gives the ground where they are, or that they are entering."""
    drawn, left = way.drawn, way.after(journey.metres)
    path = [way.origin, *way.cells[: len(way.cells) - len(left.cells)]]
    finds = take_finds(ctx, drawn, path[1:], travellers) if drawn.wild and not card.private else []
    ctx.transaction.put(
        *[Token(character=it, kind="hexes", map=drawn.made, cell=path[-1]) for it in travellers]
    )
    ground = drawn.cells[left.cells[0] if left.into else left.origin]
    if drawn.fog and not card.private:
        lift_fog(ctx.transaction, drawn, path)
    if not card.private:
        ctx.transaction.put(ctx.scene.but(terrain=terrain_of(ground)))
    here = place_words(drawn, path[-1])
    card.lines = [*finds, *[f"📍 {here}"] * (here != drawn.grid.name(path[-1]) and not finds), *card.lines]
    card.picture = view_of(
        ctx.table, drawn, Marks(focus=path[::-1], current=travellers, paths=[path], secrets=card.private)
    )
    card.buttons = compass(ctx.table, drawn)
    if is_the_goal(drawn, path[-1]):
        card.buttons.insert(0, NEW_LAND)
    return ground


def _halt(ctx: Context, trip: _Trip) -> Halt:
    expedition, journey, way = trip.expedition, trip.journey, trip.way and trip.way.after(trip.journey.metres)
    halts = sorted(ctx.table.every(Halt), key=attrgetter("id"))
    ctx.transaction.remove(*halts[: 1 - limits.HALTS])
    halt = Halt(
        id=max([ctx.table.entries, *(it.id for it in halts)]) + 1,
        at=ctx.now,
        who=ids_of(expedition.everybody),
        means=trip.means,
        spare=Fraction(expedition.spare - journey.seconds) % 1,
        swum=Fraction(journey.swum),
        over=Fraction(journey.over),
    )
    if way:
        return halt.but(
            map=way.drawn.made, origin=way.origin, cells=way.cells, swims=way.swims, into=way.into
        )
    return halt.but(legs=list(map(asdict, trip.left)))
