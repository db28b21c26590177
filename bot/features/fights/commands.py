"""/initiative, Done and End fight, and what a passing turn does to a fight."""

from collections.abc import Iterable, Iterator, Sequence

from bot import limits
from bot.engine import Button, Card, Context, RowKind, Table, Who, action
from bot.engine.cards import RefusalWithWayOut
from bot.engine.hooks import TIME_HOOKS, Passage, TimeHook, turn_seconds
from bot.engine.outcomes import ids_of
from bot.engine.rows import Renumbering
from bot.engine.transaction import Transaction
from bot.engine.wording import names_of
from bot.errors import Refusal
from bot.features.clock import let_pass
from bot.features.fights.card import fight_show, turn_card
from bot.features.fights.order import (
    could_fight,
    current_fight,
    movers_in,
    waiting_fighters,
    waiting_slots,
    whose_go,
)
from bot.features.maps.rows import map_of
from bot.rules.frontiers.book import TURN
from bot.rules.frontiers.character import Count
from bot.rules.frontiers.fight import Fight, Go, Sides, Slot, roll_order
from bot.rules.frontiers.mover import Mover
from bot.text import bold, command


@action("initiative")
def initiative(ctx: Context, *, who: Who = None, by: Sides | None = None, end: bool = False) -> Card:
    """Start a fight, join one, roll its turn afresh, or end it."""
    if end:
        return _end_by_command(ctx)
    fight = ctx.table.get(Fight)
    who = who or (_latecomer(ctx, fight) if fight else None)
    movers = _fighters(ctx, who, fight)
    their_own = all(mover.character.owner == ctx.actor.id for mover in movers)
    if fight and who and set(fight.fighters).isdisjoint(ids_of(movers)):
        if not their_own:
            ctx.require("table")
        ctx.transaction.put(fight.but(order=_joined(ctx, fight, movers)))
        return turn_card(ctx)
    if their_own and not ctx.may("table"):
        if fight:
            raise Refusal("You are in this fight already. The order is rolled again each turn.")
        return _roll_alone(ctx, movers)
    ctx.require("table")
    if fight:
        everybody = movers_in(ctx.table, {*fight.fighters, *ids_of(movers)})
        sides, turn = by or fight.by, fight.turn
    else:
        everybody, sides, turn = movers, by or "character", 1
        ctx.transaction.remove(*ctx.table.every(Go))
    ctx.transaction.put(Fight(turn=turn, by=sides, order=tuple(_roll(ctx, everybody, sides))))
    return turn_card(ctx)


def _latecomer(ctx: Context, fight: Fight) -> Who:
    """A player who is not in the fight means to join it."""
    active = ctx.table.active(ctx.actor.id)
    plays = active and active.owner == ctx.actor.id and not ctx.table.is_referee(ctx.actor.id)
    return (active.id,) if active and plays and active.id not in fight.fighters else None


def _fighters(ctx: Context, who: Who, fight: Fight | None) -> list[Mover]:
    movers = ctx.movers(who, "any", default="all")
    if hidden := [it.character for it in movers if it.character.hidden]:
        raise Refusal(
            f"The turn's card would show {names_of(hidden)}.",
            "The hidden can /attack without a place in it. /character edit hidden:false lets them join.",
        )
    if who in (None, "all"):
        already = fight.fighters if fight else ()
        movers = [it for it in movers if it.character.id in already or could_fight(it)]
    if all(mover.down for mover in movers):
        raise Refusal("Everybody there is dead, unconscious or away. Name somebody with who.")
    return movers


def _roll(ctx: Context, movers: Sequence[Mover], by: Sides) -> list[Slot]:
    """A typed die beside an NPC's total would give away its modifier."""
    ctx.refuse_own_dice(it.character for it in movers)
    if ctx.request.rolled and any(it.secret for it in movers):
        ctx.transaction.hides_options = True
    return roll_order(sorted(movers, key=lambda it: it.character.id), by, ctx)


def _roll_alone(ctx: Context, movers: Sequence[Mover]) -> Card:
    first, *others = [
        f"{bold(slot.total)} {_names(ctx.table, slot.characters)}" for slot in _roll(ctx, movers, "character")
    ]
    return Card(
        f"Initiative: {first}", [*others, f"The referee starts a fight with {command('initiative')}."]
    )


def _joined(ctx: Context, fight: Fight, movers: Sequence[Mover]) -> list[Slot]:
    """By side, a newcomer goes with its side."""
    order = list(fight.order)
    for at, slot in enumerate(order if fight.by == "side" else ()):
        side = {bool(it.character.owner) for it in movers_in(ctx.table, slot.characters)}
        order[at] = slot.but(
            characters=(*slot.characters, *ids_of([it for it in movers if bool(it.character.owner) in side]))
        )
        movers = [it for it in movers if bool(it.character.owner) not in side]
    return sorted([*order, *_roll(ctx, movers, fight.by)], key=lambda slot: -slot.total)


def _names(table: Table, ids: Iterable[int]) -> str:
    return names_of([it.character for it in movers_in(table, ids)], most=6)


@action("done")
def done(ctx: Context, *, turn: Count, first: Count) -> Card:
    """End a go: the presser's own, or for whoever runs them that of the card's characters."""
    fight = current_fight(ctx)
    if turn != fight.turn:
        raise RefusalWithWayOut(
            f"That card is from turn {turn}, and this is turn {fight.turn}.",
            buttons=[Button("Show the turn", fight_show())],
        )
    waiting = waiting_fighters(ctx.table)
    going = whose_go(ctx, first, waiting)
    [slot] = [it for it in fight.order if going.id in it.characters]
    band = [it.character for it in movers_in(ctx.table, slot.characters) if it.character.owner == going.owner]
    together = [it for it in band if it is going or not it.owner or (it.group and it.group == going.group)]
    ctx.characters(tuple(it.id for it in together))
    fight = fight.but(done=list(dict.fromkeys([*fight.done, *(it.id for it in together)])))
    ctx.transaction.put(fight)
    card = turn_card(ctx) if waiting_slots(ctx.table, fight) else let_pass(ctx, turn_seconds(ctx.table))
    card.news = f"{names_of(together)} done"
    if waiting[0].id not in slot.characters:
        card.lines = [f"Done early: {names_of(together)}", *card.lines]
    return card


@action("fight_end")
def fight_end(ctx: Context) -> Card:
    """End the fight."""
    return _end_by_command(ctx)


def _end_by_command(ctx: Context) -> Card:
    ctx.require("table")
    fight = current_fight(ctx)
    _end(ctx.transaction)
    return Card(f"The fight ends, in turn {fight.turn}")


def _end(transaction: Transaction) -> None:
    transaction.remove(*transaction.table.every(Fight), *transaction.table.every(Go))


def _next_turn(ctx: Context, passage: Passage) -> Card | None:
    if not (fight := ctx.table.get(Fight)):
        return None
    if passage.journey or passage.resting:
        _end(ctx.transaction)
        ctx.transaction.notes.append("That ends the fight.")
        return None
    order = _roll(ctx, movers_in(ctx.table, fight.fighters), fight.by)
    ctx.transaction.put(
        Fight(turn=fight.turn + max(passage.seconds // TURN, 1), by=fight.by, order=tuple(order))
    )
    return turn_card(ctx)


def _renumbered(fight: Fight, ids: Renumbering) -> Fight | None:
    slots = ((slot, [ids[it] for it in slot.characters if it in ids]) for slot in fight.order)
    order = [slot.but(characters=characters) for slot, characters in slots if characters]
    return fight.but(order=order, done=[ids[it] for it in fight.done if it in ids]) if order else None


def _check(fight: Fight, table: Table) -> Iterator[str]:
    if len(set(fight.fighters)) < len(fight.fighters) or not all(map(table.character, fight.fighters)):
        yield "the fight would have somebody in it who is not at the table"


def _check_go(go: Go, table: Table) -> Iterator[str]:
    drawn = map_of(table, "squares")
    if any(not drawn or cell >= len(drawn.cells) for cell in (*go.heading, *go.paid, *(go.door or ())[:1])):
        yield "somebody would be heading for a square that is not there"


RowKind(
    name="fight",
    model=Fight,
    exported_as="fight",
    renumber=_renumbered,
    check=_check,
    lists={"done": lambda it: it},
    set_by={"": "initiative"},
)
RowKind(
    name="go",
    model=Go,
    exported_as="goes",
    key=lambda it: it.character,
    most=limits.CHARACTERS,
    character="character",
    renumber=lambda it, ids: it.but(toward=ids.get(it.toward or 0)),
    check=_check_go,
    set_by={"": "map place"},
)
TIME_HOOKS.append(TimeHook(_next_turn))
