"""Log entries to and from their columns."""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson

from bot.table.card import Button, Card
from bot.table.entry import Entry
from bot.table.order import Order
from bot.table.play import Place
from bot.table.rows import Row, to_json

COLUMNS = "id, number, at, actor, listed, undone, source, body"


Change = tuple[int | str | None, ...]


def to_change(scope: int, place: Place, entry: Entry, writes: Mapping[str, Row | None]) -> Change:
    """One row for the `inbox` view, in the order of its columns."""
    rows = {key: row and to_json(row).decode() for key, row in writes.items()}
    return (
        entry.id,
        scope,
        entry.number,
        entry.at,
        entry.actor,
        int(entry.listed),
        int(entry.is_change),
        entry.source,
        to_body(entry),
        entry.undoes,
        orjson.dumps(rows).decode(),
        str(list(entry.people)),
        place.guild,
        place.parent,
    )


def to_body(entry: Entry) -> str:
    """Everything that has no column of its own."""
    card = entry.card
    fields = {
        "actor_name": entry.actor_name,
        "clock": entry.clock,
        "order": entry.order.name,
        "options": entry.order.options,
        "secret": entry.order.secret,
        "headline": card.headline,
        "lines": card.lines,
        "buttons": [
            (it.label, it.rule, it.order.name, it.order.options, it.order.secret) for it in card.buttons
        ],
        "tone": card.tone,
        "footer": card.footer,
        "private": card.private,
        "dice": entry.dice,
        "audience": entry.audience,
        "about": entry.about,
        "before": entry.before,
        "needed": entry.needed,
        "settled": entry.settled,
        "undoes": entry.undoes,
    }
    return orjson.dumps(fields, default=dict).decode()


def from_columns(columns: Sequence[Any]) -> Entry:
    interaction, number, at, actor, listed, undone, source, body = columns
    field = orjson.loads(body).get
    buttons = [Button(label, Order(*order), rule) for label, rule, *order in field("buttons", ())]
    return Entry(
        id=interaction,
        number=number,
        at=at,
        actor=actor,
        actor_name=field("actor_name", ""),
        clock=field("clock", 0),
        order=Order(field("order", ""), field("options", {}), field("secret")),
        card=Card(
            field("headline", ""),
            field("lines", ()),
            buttons,
            field("tone", "plain"),
            field("footer", ""),
            field("private", False),
        ),
        listed=bool(listed),
        dice=field("dice", ()),
        audience=field("audience", ()),
        about=field("about", ()),
        before=field("before", {}),
        needed=field("needed", ()),
        source=source,
        settled=field("settled", ()),
        undoes=field("undoes"),
        undone=bool(undone),
    )
