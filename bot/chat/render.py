"""The one renderer: any card becomes a message within Discord's limits, with users' text kept as text."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import orjson

from bot.table.card import Button, Card
from bot.text import shorten, to_markdown

PICTURE_NAME = "picture.png"
BUTTON_ID = r"(?P<scope>[0-9a-f]+)(?P<mode>[:!])(?P<action>\w+)(?P<options>.*)"

_COLOURS = {"plain": 0x5B8DEF, "good": 0x2FA36B, "bad": 0xD9534F}
_BLANK = "\u200b"  # some clients close up an empty line
_TITLE_LENGTH = 256
_BUTTONS_IN_A_ROW = 5
_PRIMARY, _SECONDARY = 1, 2
_QUIET_BUTTONS = {"Undo", "Peek", "More", "Refresh", "Older", "Newer"}


@dataclass(slots=True)
class Message:
    content: str
    embed: dict[str, Any]
    components: list[dict[str, Any]]


def render(card: Card, scope: int, command_ids: Mapping[str, int]) -> Message:
    headline = card.headline
    while len(title := to_markdown(headline)) > _TITLE_LENGTH:
        headline = shorten(headline, len(headline) * 7 // 8)
    embed: dict[str, Any] = {"title": title, "color": _COLOURS[card.tone]}
    if card.lines:
        text = "\n".join([line or _BLANK for line in card.pages()[0]])
        embed["description"] = to_markdown(text, command_ids)
    if card.footer:
        embed["footer"] = {"text": card.footer}
    buttons = [_button(button, scope) for button in card.buttons]
    rows = [
        {"type": 1, "components": buttons[start : start + _BUTTONS_IN_A_ROW]}
        for start in range(0, len(buttons), _BUTTONS_IN_A_ROW)
    ]
    content = " ".join([title, *[f"<@{user}>" for user in card.pings]]) if card.pings else title
    return Message(content, embed, rows)


def _button(button: Button, scope: int) -> dict[str, Any]:
    order = button.order
    options = orjson.dumps(order.options).decode()
    return {
        "type": 2,
        "style": _SECONDARY if button.label in _QUIET_BUTTONS else _PRIMARY,
        "label": button.label,
        "custom_id": f"{scope:x}{'!' if button.in_place else ':'}{order.name}{options}",
    }
