"""Picking things up and putting them down, casualties included."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.engine import Button, Card, Context, Table, Who, action
from bot.engine.hooks import LEAVING_HOOKS
from bot.engine.outcomes import Outcome, conclude, ids_of
from bot.engine.transaction import Transaction
from bot.engine.wording import hide_if_npc, item_words
from bot.errors import Refusal
from bot.features.maps.reach import refuse_if_apart
from bot.features.movement.goods import (
    Goods,
    goods_words,
    held_item,
    lifted,
    load_lines,
    read_goods,
    with_goods,
    without_goods,
)
from bot.rules.figures import Exact, counted, kilograms
from bot.rules.frontiers.character import Burden, Character
from bot.rules.frontiers.mover import Mover
from bot.rules.measures import WEIGHT
from bot.text import fold, listed, without_mentions


@action("carry", secret_options=["item", "daily"])
def carry(
    ctx: Context,
    *,
    weight: str = "",
    item: str = "",
    daily: str | None = None,
    passenger: Who = None,
    who: Who = None,
) -> Card:
    """Pick up or drop gear or a passenger, or change a ration."""
    if passenger is not None and not weight:
        raise Refusal("Give the passenger's weight too, like 60. No sheet has it.")
    if not (weight or (item and daily)):
        raise Refusal("Give a weight, like 12 or rope 1, medkit 10. To change a ration, give item and daily.")
    if passenger is not None:
        if item or daily:
            raise Refusal("A passenger is not an item. Leave out item and daily, or passenger.")
        carried, kg = ctx.character(passenger, "any"), ctx.read(WEIGHT, weight, negative=True)
        return _lift(ctx, ctx.movers(who), carried, kg) if kg > 0 else _set_down(ctx, who, carried)
    goods, movers = read_goods(ctx, weight, item, daily), ctx.movers(who)
    for it in goods:
        if (named := ctx.table.named.get(fold(it.name))) and not named.hidden and it.kg > 0 and not item:
            raise Refusal(f"{named.name} is a character. To carry them, give passenger and a plain weight.")
    if not weight:  # a change of ration is for those who have the item
        movers = [it for it in movers if held_item(it, item)] or movers
    outcomes = [_handle(ctx, mover, goods) for mover in movers]
    buttons = []
    if len(goods) == 1 and goods[0].kg > 0:
        buttons = [
            Button("Put down", put_down(who=ids_of(movers), item=goods[0].name, kg=str(goods[0].kg)), "once")
        ]
    return conclude(ctx, "Loads", outcomes, buttons)


def _handle(ctx: Context, mover: Mover, goods: Sequence[Goods]) -> Outcome:
    after, taken, dropped = mover, [], []
    for it in goods:
        if it.kg < 0:
            after, name, kg = without_goods(ctx, after, it.name, -it.kg, it.daily)
            if (left := held_item(after, name)) and not left.kg:
                after = with_goods(after, name, Fraction(0), Fraction(0))  # thrown away, not used up
            dropped.append(goods_words(kg, name))
        else:
            after = with_goods(after, it.name, it.kg, it.daily)
            taken += [goods_words(it.kg, it.name)] if it.kg else []
    deeds = [
        f"{verb} {listed(words, most=5)}"
        for verb, words in (("picks up", taken), ("drops", dropped))
        if words
    ]
    summary = ctx.typed(" and ".join(deeds)) or "changes the ration"
    if taken:
        outcome = lifted(ctx, mover, after, summary, sum(it.kg for it in goods if it.kg > 0))
    else:
        outcome = Outcome(after, summary, load_lines(mover, after))
    supplies = [held for it in goods if (held := held_item(after, it.name)) and held.daily]
    outcome.lines += [
        hide_if_npc(mover, ctx.typed(without_mentions(item_words(it, after)))) for it in supplies[:3]
    ]
    return outcome


@action("put_down")
def put_down(ctx: Context, *, who: Who = None, item: str = "", kg: str = "0", passenger: Who = None) -> Card:
    """The button: it puts down what was picked up, or as much of it as is left."""
    if passenger is not None:
        return _set_down(ctx, who, ctx.character(passenger, "any"))
    movers = ctx.movers(who)
    held = [(mover, held_item(mover, item)) for mover in movers]
    left = [(mover, min(it.weight(ctx.now), Fraction(kg))) for mover, it in held if it and it.weight(ctx.now)]
    if not left:
        raise Refusal("That has been put down or used up already. /character show lists what is carried.")
    return conclude(
        ctx, "Putting down", [_handle(ctx, mover, [Goods(item, -amount)]) for mover, amount in left]
    )


def _lift(ctx: Context, movers: Sequence[Mover], carried: Character, kg: Fraction) -> Card:
    if carried.id in ids_of(movers):
        raise Refusal(f"{carried.name} cannot be both bearer and passenger. Name the bearers with who.")
    if carried.burdens or any(ctx.table.bearers(mover.character.id) for mover in movers):
        raise Refusal("Somebody who is being carried cannot carry anybody. Put that passenger down first.")
    # Anybody may help a casualty, but only their own player has the sound picked up.
    ctx.require("aid" if ctx.table.mover(carried).status else "act", [carried])
    # The weight is shared with whoever bears it already.
    helping = [ctx.table.mover(it) for it in ctx.table.bearers(carried.id) if it.id not in ids_of(movers)]
    for it in movers:
        refuse_if_apart(ctx.table, it.character, carried)
        vehicle = it.character.vehicle
        if (
            vehicle
            and vehicle.seats
            and len({carried.id, *(load.passenger for load in it.character.burdens)}) > vehicle.seats
        ):
            raise Refusal(
                f"{it.name} has {counted(vehicle.seats, 'seat')}, and no more room. Put somebody down first."
            )
    share = kg / (len(movers) + len(helping))
    summary = f"carries {carried.label}: {kilograms(share)}" + (f" of {kilograms(kg)}" if share != kg else "")
    outcomes = [
        lifted(ctx, it, _bearing(it, carried.id, share), summary, share) for it in (*helping, *movers)
    ]
    button, title = Button("Put down", put_down(passenger=(carried.id,))), f"Carrying {carried.label}"
    if len(outcomes) > 1:
        title, outcomes = (
            f"{title}, {kilograms(share)} of {kilograms(kg)} each",
            [replace(it, summary="") for it in outcomes],
        )
    return conclude(ctx, title, outcomes, [button])


def _set_down(ctx: Context, who: Who, carried: Character) -> Card:
    """With nobody named, the passenger's player gets down altogether, and a bearer's player lets go."""
    bearers = ctx.table.bearers(carried.id)
    if not bearers:
        raise Refusal(f"Nobody is carrying {carried.name}.")
    if who is None and ctx.may("act", carried):
        ctx.require("act", [carried])
        leaving = [ctx.table.mover(it) for it in bearers]
    else:
        own = tuple(it.id for it in bearers if ctx.may("act", it)) or (bearers[0].id,)
        leaving = [mover for mover in ctx.movers(who or own) if mover.character in bearers]
    if not leaving:
        raise Refusal(
            f"{carried.name} is carried by {listed([it.name for it in bearers])}. Name them with who."
        )
    outcomes = []
    for mover, after in _shift_burden(ctx.table, carried.id, ids_of(leaving)):
        summary = (
            f"puts {carried.label} down" if mover.character.id in ids_of(leaving) else "takes up the weight"
        )
        outcomes.append(Outcome(after, summary, load_lines(mover, after)))
    return conclude(ctx, f"Putting {carried.label} down", outcomes)


def _shift_burden(table: Table, passenger: int, leaving: Sequence[int]) -> list[tuple[Mover, Mover]]:
    """Each bearer before and after those `leaving` let go, and the rest share the whole weight."""
    bearers = [table.mover(it) for it in table.bearers(passenger)]
    whole = sum(load.kg for it in bearers for load in it.character.burdens if load.passenger == passenger)
    staying = [it for it in bearers if it.character.id not in leaving]
    return [
        (it, _bearing(it, passenger, Fraction(whole, len(staying)) if it in staying else 0)) for it in bearers
    ]


def _bearing(mover: Mover, passenger: int, kg: Exact) -> Mover:
    others = tuple(burden for burden in mover.character.burdens if burden.passenger != passenger)
    return mover.but(burdens=(*others, Burden(passenger=passenger, kg=kg)) if kg else others)


def _let_go(transaction: Transaction, leaving: Collection[int]) -> list[str]:
    for passenger in transaction.table.carried:
        bearers = [it.id for it in transaction.table.bearers(passenger) if {it.id, passenger} & {*leaving}]
        transaction.put(
            *[after.character for _, after in _shift_burden(transaction.table, passenger, bearers)]
        )
    return []


LEAVING_HOOKS.append(_let_go)
