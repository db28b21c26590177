"""What follows every action alike: the diff, secrecy, the log entry, and the buttons that need no mention."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import orjson

from bot.dice.source import OwnDice
from bot.refusal import Refusal
from bot.table.actions.buttons import more, peek, press, reveal
from bot.table.actions.undo import undo
from bot.table.card import Button, Card
from bot.table.entry import Entry
from bot.table.order import ACTIONS
from bot.table.play import Play
from bot.table.rows import Row, person_in, to_json
from bot.table.state import Table
from bot.text import listed, unveiled, veil, veiled


@dataclass(slots=True)
class Conclusion:
    """`card` is what to send. With an `entry` there is something to store first, `writes` included."""

    card: Card
    entry: Entry | None = None
    writes: dict[str, Row | None] = field(default_factory=dict)


def conclude(play: Play, card: Card, before: Table) -> Conclusion:
    writes = {key: row for key, row in play.written.items() if _differ(row, before.rows.get(key))}
    card.private = card.private or ACTIONS[play.order.name].private
    if isinstance(play.dice, OwnDice):
        _mark_own_dice(card, play.dice)
    audience = [play.scene.referee.id] if play.scene.referee and card.has_veil else []
    happened = bool(writes or play.faces or play.settled) if play.listed is None else play.listed
    if play.order.secret:
        card, audience = _make_secret(play, card)
    kept = [button for button in card.buttons if not button.carries_its_order]
    shown = (
        card.reworded(unveiled if card.private and play.actor.id in audience else veiled)
        if audience
        else card
    )
    pages = shown.pages()
    if not (happened or writes or kept or len(pages) > 1):
        return Conclusion(shown)
    request = play.request
    entry = Entry(
        id=request.id,
        number=before.entries + 1,
        at=request.at,
        actor=play.actor.id,
        actor_name=play.actor.name,
        clock=before.clock.now,
        order=play.order,
        card=Card(card.headline, card.lines, kept, card.tone, card.footer, card.private),
        listed=happened and (not card.private or bool(writes)),
        dice=play.faces,
        audience=audience,
        about=play.about,
        before={key: _fragment(before.rows.get(key)) for key in writes},
        needed=play.needed if writes or play.settled else (),
        source=play.source,
        settled=play.settled,
        undoes=play.undoes,
        people={play.actor.id, *audience, *play.mentioned, *filter(None, map(person_in, writes.values()))},
    )
    return Conclusion(_dressed(shown, entry, card, pages), entry, writes)


def replayed(entry: Entry) -> Card:
    """The answer to a request that has been carried out already."""
    shown = entry.card.reworded(unveiled if entry.card.private and entry.actor in entry.audience else veiled)
    return _dressed(shown, entry, entry.card, shown.pages())


def _dressed(shown: Card, entry: Entry, card: Card, pages: list[Sequence[str]]) -> Card:
    """With what only an entry can give it: its number, and buttons that refer to it."""
    shown.buttons, shown.lines = _buttons(entry, card, len(pages)), pages[0]
    if entry.listed and ACTIONS[entry.order.name].at != "user":
        shown.footer = f"#{entry.number} · {card.footer}" if card.footer else f"#{entry.number}"
    return shown


def _mark_own_dice(card: Card, dice: OwnDice) -> None:
    if dice.used:
        card.footer = f"own dice, and {dice.added} rolled by the bot" if dice.added else "own dice"
    if dice.left_over:
        card.lines = [*card.lines, f"Dice left over: {listed(list(dice.left_over), most=30)}"]


def _differ(row: Row | None, other: Row | None) -> bool:
    return vars(row) != vars(other) if row and other else row is not other


def _fragment(row: Row | None) -> orjson.Fragment | None:
    return None if row is None else orjson.Fragment(to_json(row))


def _buttons(entry: Entry, card: Card, pages: int) -> list[Button]:
    kept = entry.card.buttons
    buttons = [
        Button(it.label, press(entry.number, kept.index(it)), in_place=it.in_place) if it in kept else it
        for it in card.buttons
    ]
    if pages > 1:
        buttons.append(Button("More", more(entry.number, 2)))
    if entry.order.secret == "private":
        buttons.append(Button("Reveal", reveal(entry.number)))
    elif entry.audience and not card.private and not any(it.label == "Peek" for it in buttons):
        buttons.append(Button("Peek", peek(entry.number)))
    if entry.is_change and ACTIONS[entry.order.name].at != "user":
        buttons.append(Button("Undo", undo(entry.number)))
    return buttons


def _make_secret(play: Play, card: Card) -> tuple[Card, list[int]]:
    """Veil the whole card. Its colour, picture and buttons would all tell, so they go."""
    kind, referee, roller = play.order.secret, play.scene.referee, play.actor
    if card.has_veil and not play.table.is_referee(roller.id):
        raise Refusal("Only the referee rolls in secret for an NPC. Roll it in the open.")
    if kind == "private":
        audience, readers = [roller.id], "Only they can see it."
    elif referee is None:
        raise Refusal("No referee is seated to see it. Seat one with /scene referee, or roll it as private.")
    elif kind == "referee":
        audience, readers = [roller.id, referee.id], f"They and the referee, {referee.name}, can peek."
    else:
        audience, readers = [referee.id], f"Only the referee, {referee.name}, can peek."
    plain = card.reworded(unveiled)
    lines = [veil(line, "" if index else readers) for index, line in enumerate(plain.lines or [""])]
    headline = veil(plain.headline, f"🎲 {roller.name} rolled in secret")
    buttons = [it for it in card.buttons if it.rule == "again" and kind == "private"]
    # How many dice there were could tell that one exploded.
    footer = card.footer.partition(",")[0]
    return Card(headline, lines, buttons, footer=footer, private=kind == "private"), audience
