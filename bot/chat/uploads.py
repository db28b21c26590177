"""From an attachment to an order. The file is fetched and read before its table is locked."""

from collections.abc import Callable
from typing import TypeVar

import aiohttp
import discord

from bot.chat.cog import Interaction
from bot.refusal import Refusal
from bot.sheets.files import check_size
from bot.table.order import Order

Contents = TypeVar("Contents")


async def upload_order(
    interaction: Interaction,
    file: discord.Attachment,
    read: Callable[[bytes], Contents],
    order: Callable[[Contents], Order],
) -> Order:
    workshop, user = interaction.client.desk.pipeline.workshop, interaction.user.id
    check_size(file.size)
    workshop.charge(user)
    try:
        content = await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord did not hand over that file. Attach it again.") from None
    return order(await workshop.run_paid_for(user, read, content))
