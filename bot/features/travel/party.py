"""Who sets out on a journey, and by what."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from bot import limits
from bot.engine import Context, Who
from bot.engine.outcomes import ids_of
from bot.engine.who import by_keyword
from bot.errors import Refusal
from bot.models import Frozen
from bot.rules.frontiers.book import VEHICLES, find_vehicle
from bot.rules.frontiers.mover import Mover
from bot.rules.frontiers.travel import Expedition
from bot.rules.frontiers.travellers import Ride
from bot.rules.speeds import GivenSpeed, read_speed
from bot.text import fold, listed, quoted, suggestion

_ON_FOOT = ("foot", "on foot", "walk", "walking", "hike", "hiking")


class Means(Frozen):
    """How a journey is made, as it was typed."""

    by: Annotated[str, Field(max_length=limits.OPTION_LENGTH)] | None = None
    speed: Annotated[str, Field(max_length=limits.OPTION_LENGTH)] | None = None
    high: bool = False
    march: bool = False


def muster(ctx: Context, who: Who, means: Means, *, plan: bool = False) -> Expedition:
    """An expedition that has no legs yet."""
    craft = _craft_called(ctx, means.by)
    ride = _ride(craft.character.speed if craft else None, means)
    nobody = ride and not who and not by_keyword(ctx.table, ctx.actor.id, "party")
    movers = [] if nobody else ctx.movers(who or None, "see" if plan else "any", default="party")
    if craft and craft.character.id not in ids_of(movers):
        movers += ctx.movers((craft.character.id,), "see" if plan else "any")
    walkers, riders = _walkers_and_riders(ctx, movers, ride)
    _refuse_high_without_wings(means.high, ride, walkers)
    return Expedition((), walkers, riders, ctx.now, ride, means.high, means.march, ctx.scene)


def _craft_called(ctx: Context, by: str | None) -> Mover | None:
    """One of the table's own vehicles, by its name."""
    named = ctx.table.named.get(fold(by or ""))
    if not named or named.hidden or not named.vehicle or find_vehicle(named.name):
        return None
    if (craft := ctx.table.mover(named)).down:
        raise Refusal(f"{named.name} is wrecked. Go by something else, or /heal it.")
    return craft


def _ride(own_speed: GivenSpeed | None, means: Means) -> Ride | None:
    by = own_speed.vehicle if own_speed else means.by
    given = read_speed(means.speed) if means.speed else own_speed
    vehicle = find_vehicle(by) if by else given and given.vehicle
    if vehicle:
        return Ride(vehicle, given or read_speed(vehicle))
    if by and fold(by) not in _ON_FOOT:
        hint = suggestion(by, VEHICLES) or f" Go by {listed(['foot', *VEHICLES], 'or', most=20)}."
        raise Refusal(f"{quoted(by)} is not a way to travel.{hint}")
    if given:
        raise Refusal(
            "On foot the party has its own speed. Add by, such as animal or hover car, or leave out speed."
        )
    return None


def _walkers_and_riders(
    ctx: Context, movers: Sequence[Mover], ride: Ride | None
) -> tuple[list[Mover], list[Mover]]:
    """Whoever is carried comes along, and nobody is pulled out of a bearer's arms."""
    going = ids_of(movers)
    carried = {burden.passenger for mover in movers for burden in mover.character.burdens}
    staying = [
        f"{it.name} carries {passenger.name}, and "
        + ("cannot go." if ctx.table.mover(it).immobile else "is not going.")
        for it in ctx.table.characters
        for burden in it.burdens
        if it.id not in going and burden.passenger in {*going, *carried}
        if (passenger := ctx.table.character(burden.passenger))
    ]
    if staying:
        raise Refusal(
            *staying[:10], "Take every bearer, or put the passenger down: /carry with a negative weight."
        )
    passengers = [ctx.table.mover(it) for it in ctx.table.characters if it.id in carried]
    others = [mover for mover in movers if mover.character.id not in carried]
    return ([], [*others, *passengers]) if ride else (others, passengers)


def _refuse_high_without_wings(high: bool, ride: Ride | None, walkers: Sequence[Mover]) -> None:
    vehicles = (
        [ride.vehicle] if ride else [it.character.speed and it.character.speed.vehicle for it in walkers]
    )
    if high and not all(vehicle and VEHICLES[vehicle].row == "flying" for vehicle in vehicles):
        fliers = listed([name for name, it in VEHICLES.items() if it.row == "flying"], "or")
        raise Refusal(f"Only something that flies can go high. Go by {fliers}, or leave out high.")
