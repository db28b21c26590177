"""The one renderer: any card becomes a message within Discord's limits, with users' text kept as text."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass

import discord
import orjson

from bot.chat.wire import Json
from bot.table.card import Button, Card
from bot.text import shorten, to_markdown, to_plain

BUTTON_ID = re.compile(r"(?P<scope>[0-9a-f]+)(?P<mode>[:!])(?P<action>\w+)(?P<options>.*)")

_COLOURS = {"plain": 0x5B8DEF, "good": 0x2FA36B, "bad": 0xD9534F}
_BLANK = "\u200b"  # some clients close up an empty line
_PICTURE_NAME = "picture.png"
_NO_PINGS: Json = {"parse": []}
_TITLE_LENGTH = 256
_ALT_LENGTH = 1024
_CONTENT_LENGTH = 2000
_BUTTONS_IN_A_ROW = 5
_ROW, _BUTTON = 1, 2
_PRIMARY, _SECONDARY = 1, 2
_QUIET_BUTTONS = {"Undo", "Peek", "More", "Refresh", "Older", "Newer"}


@dataclass(slots=True)
class Message:
    """`data` is as Discord's API takes it."""

    data: Json
    files: list[discord.File]
    private: bool


def render(card: Card, scope: int, command_ids: Mapping[str, int], picture: bytes | None = None) -> Message:
    headline = card.headline
    while len(title := to_markdown(headline)) > _TITLE_LENGTH:
        headline = shorten(headline, len(headline) * 7 // 8)
    embed: Json = {"title": title, "color": _COLOURS[card.tone]}
    if card.lines:
        text = "\n".join([line or _BLANK for line in card.pages()[0]])
        embed["description"] = to_markdown(text, command_ids)
    if card.footer:
        embed["footer"] = {"text": card.footer}
    files = [discord.File(io.BytesIO(file.content), file.name) for file in card.files]
    if picture and card.picture:
        alt = shorten(to_plain(card.picture.alt), _ALT_LENGTH)
        files.insert(0, discord.File(io.BytesIO(picture), _PICTURE_NAME, description=alt))
        embed["image"] = {"url": f"attachment://{_PICTURE_NAME}"}
    buttons = [_button(button, scope) for button in card.buttons]
    rows = [
        {"type": _ROW, "components": buttons[start : start + _BUTTONS_IN_A_ROW]}
        for start in range(0, len(buttons), _BUTTONS_IN_A_ROW)
    ]
    data: Json = {"content": title, "embeds": [embed], "components": rows, "allowed_mentions": _NO_PINGS}
    if card.pings:
        data["content"] = " ".join([title, *[f"<@{user}>" for user in card.pings]])
        data["allowed_mentions"] = _NO_PINGS | {"users": list(map(str, card.pings))}
    return Message(data, files, card.private)


def as_text(data: Json) -> Json:
    """The same message, for a channel that forbids embeds and files."""
    text = f"{data['content']}\n{data['embeds'][0].get('description', '')}"
    return data | {"content": shorten(text, _CONTENT_LENGTH), "embeds": [], "attachments": []}


def _button(button: Button, scope: int) -> Json:
    order = button.order
    options = orjson.dumps(order.options).decode()
    return {
        "type": _BUTTON,
        "style": _SECONDARY if button.label in _QUIET_BUTTONS else _PRIMARY,
        "label": button.label,
        "custom_id": f"{scope:x}{'!' if button.in_place else ':'}{order.name}{options}",
    }
