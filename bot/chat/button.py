"""Buttons. Each one's id holds an order, so it works for as long as its message lasts, restarts included."""

from collections.abc import Mapping

import discord
import orjson

from bot.chat.desk import Desk
from bot.chat.render import BUTTON_ID
from bot.refusal import Refusal
from bot.table.actions.buttons import STALE, revived
from bot.table.order import Order


async def answer_press(desk: Desk, interaction: discord.Interaction) -> None:
    """Every id gets an answer, even one from another release."""
    pressed: Mapping[str, object] = interaction.data or {}
    try:
        scope, in_place, order = _read(str(pressed["custom_id"]))
    except Exception as error:
        await desk.report(interaction, error)
    else:
        await desk.answer(interaction, order, scope=scope, in_place=in_place)


def _read(custom_id: str) -> tuple[int | None, bool, Order]:
    parts = BUTTON_ID.fullmatch(custom_id)
    try:
        options = orjson.loads(parts["options"]) if parts else None
    except orjson.JSONDecodeError:
        options = None
    if not parts or not isinstance(options, dict):
        raise Refusal(STALE)
    return int(parts["scope"], 16) or None, parts["mode"] == "!", revived(Order(parts["action"], options))
