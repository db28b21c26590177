"""Who has yet to go, and whom a press or a command is for."""

from collections.abc import Iterable, Sequence

from bot.engine import Button, Context, Invocation, Table, Who
from bot.engine.cards import RefusalWithWayOut
from bot.errors import Refusal
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.fight import Fight
from bot.rules.frontiers.mover import Mover


def movers_in(table: Table, ids: Iterable[int]) -> list[Mover]:
    return [table.mover(it) for it in map(table.character, ids) if it and not it.hidden]


def could_fight(mover: Mover) -> bool:
    return mover.stamina > 0 and not mover.character.away and not mover.character.vehicle


def waiting_slots(table: Table, fight: Fight) -> list[list[Mover]]:
    """Those who have yet to go, slot by slot."""
    slots = (
        [it for it in movers_in(table, slot.characters) if not it.down and it.character.id not in fight.done]
        for slot in fight.order
    )
    return [slot for slot in slots if slot]


def current_fight(ctx: Context) -> Fight:
    if not (fight := ctx.table.get(Fight)):
        raise Refusal("No fight is on. /initiative starts one.")
    return fight


def whose_go(ctx: Context, first: int, waiting: Sequence[Character]) -> Character:
    """Whom a press is for: the card's character if the presser plays it, or else their own."""
    own = [it for it in waiting if it.owner == ctx.actor.id]
    carded, played = _on_the_card(current_fight(ctx), first, waiting), ctx.table.character(first)
    if carded and carded in own:
        return carded
    if carded and _runs_the_others(ctx, has_a_go_left=bool(own)) and ctx.may("act", carded):
        return carded
    if own and not (played and played.owner == ctx.actor.id):
        return _active_or_first(ctx, own)
    now = f" It is {waiting[0].name}'s go." if waiting else ""
    cause = "That go is over." if played and ctx.may("act", played) else "You have no go left in this turn."
    raise RefusalWithWayOut(cause + now, buttons=[Button("Show the turn", Invocation("fight_show"))])


def _on_the_card(fight: Fight, first: int, waiting: Sequence[Character]) -> Character | None:
    """That character while it has yet to go, or else an NPC who shares its slot."""
    slot = next((it.characters for it in fight.order if first in it.characters), ())
    itself = [it for it in waiting if it.id == first]
    comrades = [it for it in waiting if it.id in slot and not it.owner]
    return next(iter(itself or comrades), None)


def _runs_the_others(ctx: Context, *, has_a_go_left: bool) -> bool:
    """Beside a referee, a player who has yet to go means their own character."""
    return ctx.table.is_referee(ctx.actor.id) or not (ctx.scene.referee and has_a_go_left)


def _active_or_first(ctx: Context, characters: Sequence[Character]) -> Character:
    active = ctx.table.active(ctx.actor.id)
    return active if active and active in characters else characters[0]


def or_whose_go(ctx: Context, who: Who) -> Who:
    """With nobody named, a move or an attack is for whoever's go it is, if the sender plays them."""
    fight = ctx.table.get(Fight)
    if who is not None or not fight or not (slots := waiting_slots(ctx.table, fight)):
        return who
    now = [it.character for it in slots[0]]
    if own := [it for it in now if it.owner == ctx.actor.id]:
        return (_active_or_first(ctx, own).id,)
    has_a_go_left = any(it.character.owner == ctx.actor.id for slot in slots for it in slot)
    runs_npcs = ctx.table.is_referee(ctx.actor.id) or not (ctx.scene.referee or has_a_go_left)
    if not runs_npcs or not (npcs := [it for it in now if not it.owner]):
        return None
    first = _active_or_first(ctx, npcs)
    return tuple(it.id for it in npcs if it is first or (it.group and it.group == first.group))


def waiting_fighters(table: Table) -> list[Character]:
    fight = table.get(Fight)
    return [it.character for slot in waiting_slots(table, fight) for it in slot] if fight else []
