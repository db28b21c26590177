"""The buttons that work from any log entry: Again, Roll, Go, Confirm, Peek, Reveal, More."""

from functools import partial

from bot.engine.actions import ACTIONS, Invocation, action
from bot.engine.answers import perform_or_answer, roll_for
from bot.engine.cards import Button, Card, RefusalWithWayOut
from bot.engine.context import Context
from bot.engine.log import Entry, EntryNumber, digest_of
from bot.errors import Refusal
from bot.text import as_public, as_revealed, bold, listed, mention, struck

STALE = "That button is out of date. Type the command again."
_WHOLE_CARD = 0
_REVEALED = -1


def revived(invocation: Invocation) -> Invocation:
    """An invocation from a button or the log, checked against today's actions."""
    try:
        options = ACTIONS[invocation.name].validated(invocation.options)
    except (KeyError, ValueError):
        raise Refusal(STALE) from None
    return Invocation(invocation.name, options, invocation.secret)


async def entry_behind(ctx: Context, number: int, stamp: int) -> Entry:
    """The entry that a button was made for."""
    entry = await ctx.log.entry(number)
    if entry is None or entry.stamp != stamp or not entry.is_open_to(ctx.actor.id) or not entry.card.headline:
        raise Refusal(STALE)
    return entry


def _refuse_undone(source: Entry) -> None:
    if source.undone:
        raise Refusal(f"#{source.number} was undone, and its buttons with it. Type the command again.")


@action("press")
async def press(
    ctx: Context, *, entry: EntryNumber, index: EntryNumber, stamp: int = 0, for_all: bool = False
) -> Card:
    """Play a button whose invocation waits in a log entry."""
    source = await entry_behind(ctx, entry, stamp)
    if index >= len(source.card.buttons):
        raise Refusal(STALE)
    _refuse_undone(source)
    button = source.card.buttons[index]
    invocation = button.invocation
    if not invocation.name:
        invocation = source.invocation.but(**invocation.options)
    ctx.transaction.author = source.author or source.actor
    if button.rule == "again" and source.actor != ctx.actor.id:
        invocation = invocation.but(who=None)
    elif button.rule == "again" and source.about:
        invocation = invocation.but(who=source.about)
    if button.rule in ("any", "again"):
        return await perform_or_answer(ctx, revived(invocation))
    settled = await ctx.log.settled(entry)
    if button.rule == "each":
        asked = invocation.options.get("who") or [ctx.rehearsal().character(None).id]
        is_ask = "ask" in invocation.options
        rolling = (
            _still_to_roll(ctx, asked, settled, for_all) if is_ask else _still_to_do(ctx, asked, settled)
        )
        return await roll_for(ctx, entry, stamp, revived(invocation), rolling, is_ask=is_ask)
    if _WHOLE_CARD in settled:
        raise Refusal("That has been settled already. Undoing the outcome opens it again.")
    if button.rule == "table":
        ctx.require("table")
    if button.rule == "unchanged":
        await _refuse_if_changed(ctx, source)
    ctx.transaction.source, ctx.transaction.settled = entry, [_WHOLE_CARD]
    return await perform_or_answer(ctx, revived(invocation))


def _still_to_roll(ctx: Context, asked: list[int], settled: set[int], for_all: bool) -> list[int]:
    """The presser's own characters, or else the NPCs that they run. The referee may go on to the rest."""
    known = ctx.table.known_to(ctx.actor.id)
    characters = [it for it in map({it.id: it for it in known}.get, asked) if it]
    waiting = [character for character in characters if character.id not in settled]
    theirs = [it for it in waiting if for_all or it.owner == ctx.actor.id]
    if theirs := theirs or [it for it in waiting if it.owner is None and ctx.may("act", it)]:
        return [character.id for character in theirs]
    done = listed([it.name for it in characters if it.owner == ctx.actor.id])
    cause = f"You have already rolled for {done}." if done else "None of your characters was asked."
    absent = waiting and ctx.table.is_referee(ctx.actor.id)
    buttons = [Button("Roll for them", ctx.invocation.but(for_all=True))] if absent else []
    names = listed([it.name for it in waiting]) or "nobody"
    raise RefusalWithWayOut(cause, f"Still to roll: {names}.", buttons=buttons)


def _still_to_do(ctx: Context, named: list[int], settled: set[int]) -> list[int]:
    """The presser's own characters, or else any that they may act for."""
    characters = ctx.rehearsal().characters(tuple(named), "any")
    theirs = [it for it in characters if it.owner == ctx.actor.id] or [
        it for it in characters if ctx.may("act", it)
    ]
    if not theirs:
        ctx.require("act", characters)
    if not (left := [it.id for it in theirs if it.id not in settled]):
        raise Refusal(f"That has been done already for {listed([it.name for it in theirs])}.")
    return left


async def _refuse_if_changed(ctx: Context, source: Entry) -> None:
    if source.number == ctx.table.entries:
        return
    try:
        card = await ctx.rehearsal(source.actor).perform(revived(source.invocation))
    except Refusal as refusal:
        causes = refusal.args if source.actor == ctx.actor.id else ()
        raise Refusal("Things have changed since this was worked out.", *causes) from None
    if digest_of(card) != (source.digest or digest_of(source.card)):
        raise Refusal(
            "Things have changed since this was worked out. Type the command again for a fresh look."
        )


async def _whole_card(ctx: Context, entry: Entry) -> Card:
    """What only looked at the table is not stored, so it looks again."""
    if not entry.digest:
        return entry.card
    return await ctx.rehearsal(entry.actor).perform(revived(entry.invocation))


async def _opened(ctx: Context, number: int, stamp: int) -> tuple[Entry, Card]:
    entry = await entry_behind(ctx, number, stamp)
    if ctx.actor.id not in entry.audience:
        readers = "its roller and the referee" if entry.invocation.secret == "referee" else "the referee"
        raise Refusal(f"That is for {readers} who was seated at the time. Ask them to reveal it.")
    card = (await _whole_card(ctx, entry)).reworded(as_revealed)
    return entry, Card(card.headline, card.lines, tone=card.tone, footer=card.footer)


@action("peek", private=True)
async def peek(ctx: Context, *, entry: EntryNumber, stamp: int = 0) -> Card:
    """Show an entry's secrets to somebody in its audience."""
    source, card = await _opened(ctx, entry, stamp)
    if source.undone:
        card.lines = [bold(f"#{entry} was undone, so this does not count."), *card.lines]
    elif source.invocation.secret:
        card.buttons = [Button("Reveal", reveal(entry=entry, stamp=stamp))]
    return card


@action("reveal")
async def reveal(ctx: Context, *, entry: EntryNumber, stamp: int = 0) -> Card:
    """Post a secret roll for everybody, once."""
    source, card = await _opened(ctx, entry, stamp)
    _refuse_undone(source)
    if _REVEALED in await ctx.log.settled(entry):
        raise Refusal("That has been revealed already. /log show has it.")
    transaction = ctx.transaction
    transaction.source, transaction.settled, transaction.about = entry, [_REVEALED], list(source.about)
    card = card.reworded(partial(mention, source.actor))
    roller = mention(source.actor, source.actor_name)
    card.lines = [*card.lines, f"Rolled in secret by {roller}, revealed by {ctx.actor.label}."]
    return card


@action("more", private=True)
async def more(ctx: Context, *, entry: EntryNumber, page: EntryNumber, stamp: int = 0) -> Card:
    """Show one page of an entry's card."""
    source = await entry_behind(ctx, entry, stamp)
    may_read = source.card.private and ctx.actor.id in source.audience
    card = (await _whole_card(ctx, source)).reworded(as_revealed if may_read else as_public)
    pages = card.pages()
    if not 1 <= page <= len(pages):
        raise Refusal(STALE)
    buttons = [Button("More", more(entry=entry, stamp=stamp, page=page + 1), quiet=True)] * (
        page < len(pages)
    )
    if not may_read and ctx.actor.id in source.audience:
        buttons.append(Button("Peek", peek(entry=entry, stamp=stamp), quiet=True))
    footer = f"Page {page} of {len(pages)}" if len(pages) > 1 else f"#{entry}"
    headline = f"{struck(card.headline)} (undone)" if source.undone else card.headline
    return Card(headline, pages[page - 1], buttons, card.tone, footer)
