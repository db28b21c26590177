"""The one button. Its id holds an order, so it works for as long as its message lasts, restarts included."""

import re
from typing import TYPE_CHECKING, Any, Self

import discord
import orjson

from bot.chat.render import BUTTON_ID
from bot.refusal import Refusal
from bot.table.actions.buttons import STALE, revived
from bot.table.order import Order

if TYPE_CHECKING:
    from bot.chat.client import Jetboots


# It matches every id, so that even one from another release gets an answer.
class OrderButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"(?s).*"):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(discord.ui.Button(custom_id=match[0]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        bot: Jetboots = interaction.client
        try:
            scope, in_place, order = _read(self.custom_id)
        except Exception as error:  # discord.py would only log it
            await bot.desk.report(interaction, error)
        else:
            await bot.desk.answer(interaction, order, scope=scope, in_place=in_place)


def _read(custom_id: str) -> tuple[int | None, bool, Order]:
    parts = re.fullmatch(BUTTON_ID, custom_id)
    try:
        options = orjson.loads(parts["options"]) if parts else None
    except orjson.JSONDecodeError:
        options = None
    if not parts or not isinstance(options, dict):
        raise Refusal(STALE)
    return int(parts["scope"], 16) or None, parts["mode"] == "!", revived(Order(parts["action"], options))
