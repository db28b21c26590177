"""Everything that is kept about one user, as they may read it."""

from dataclasses import dataclass
from datetime import UTC, datetime

import orjson

from bot.table.entry import Entry
from bot.table.rows import Macro, to_json
from bot.table.state import Table
from bot.text import to_plain, unveiled


def holdings(user: int, scope: int, table: Table) -> dict[str, object]:
    """What one table holds of theirs now."""
    member = table.member(user)
    fields = {
        "referee_as": table.scene.referee.name if table.scene.referee and table.is_referee(user) else None,
        "characters": [orjson.Fragment(to_json(character)) for character in table.owned_by(user)],
        "active_character": member and member.active,
        "macros": [orjson.Fragment(to_json(macro)) for macro in table.every(Macro)],
    }
    return {"table": str(scope)} | {name: value for name, value in fields.items() if value}


def is_theirs(user: int, key: str, fields: dict[str, object] | None) -> bool:
    """Whether an earlier value of a row holds the user's id."""
    referee = fields.get("referee") if fields else None
    seated = isinstance(referee, dict) and referee["id"] == user
    return key == f"member:{user}" or seated or (fields is not None and fields.get("owner") == user)


@dataclass
class Dossier:
    """Picks from one table's log the entries by a user, for them or about their `characters`."""

    user: int
    scope: int
    characters: set[int]

    def __call__(self, entry: Entry) -> bytes:
        earlier = {key: row for key, row in entry.before.items() if row and is_theirs(self.user, key, row)}
        earlier |= {key: row for key, row in entry.before.items() if row and key.startswith("macro:")}
        own, may_peek = entry.actor == self.user, self.user in entry.audience
        about_them = earlier or may_peek or not self.characters.isdisjoint(entry.about)
        if not (own or (about_them and not entry.card.private)):
            return b""
        open_to_them = may_peek or not entry.card.has_veil
        card = entry.card.reworded(lambda text: to_plain(unveiled(text) if may_peek else text))
        fields = {
            "table": str(self.scope),
            "number": entry.number,
            "at": datetime.fromtimestamp(entry.at, UTC),
            "by": entry.actor_name,
            "command": entry.order.name,
            "options": entry.order.options if own else None,
            "dice": entry.dice if open_to_them else None,
            "reply": [line for line in (card.headline, *card.lines) if line],
            "undone": entry.undone,
            "earlier_values": earlier,
        }
        return orjson.dumps({name: value for name, value in fields.items() if value})
