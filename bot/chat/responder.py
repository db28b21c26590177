"""Getting one card to the person who asked, whether it comes at once or late."""

import asyncio
import io
from typing import Any

import discord

from bot.chat.render import PICTURE_NAME, Message
from bot.table.card import Card
from bot.text import shorten, to_plain

# Discord allows 3 s from when it sent the interaction, and the deferral itself has to travel.
DEFER_AFTER = 1.75
_ALT_LENGTH = 1024
_CONTENT_LENGTH = 2000
_UNKNOWN_MESSAGE = 10008


class _Buttons(discord.ui.View):
    """Components that are only sent. Being stopped keeps it out of discord.py's store of live views."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


class Responder:
    """Defers by itself when time runs short. `private` and `in_place` say what answer to expect."""

    def __init__(self, interaction: discord.Interaction, *, private: bool, in_place: bool = False) -> None:
        self._interaction = interaction
        self._private = private
        self._in_place = in_place
        self._deferring: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> None:
        deferral = self._interaction.response.defer(ephemeral=self._private, thinking=not self._in_place)
        self._deferring = asyncio.create_task(deferral)

    def abandon(self) -> None:
        self._timer.cancel()

    async def send(self, card: Card, message: Message, picture: bytes | None, *, in_place: bool) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        files = [discord.File(io.BytesIO(file.content), file.name) for file in card.files]
        parts: dict[str, Any] = {"content": message.content, "view": _Buttons(message.components)}
        if card.pings:
            users = [discord.Object(user) for user in card.pings]
            parts["allowed_mentions"] = discord.AllowedMentions(users=users)
        if picture and card.picture:
            alt = shorten(to_plain(card.picture.alt), _ALT_LENGTH)
            files.insert(0, discord.File(io.BytesIO(picture), PICTURE_NAME, description=alt))
            message.embed["image"] = {"url": f"attachment://{PICTURE_NAME}"}
        try:
            await self._deliver(
                card, parts | {"embed": discord.Embed.from_dict(message.embed)}, files[:1], in_place
            )
        except discord.Forbidden:
            text = f"{message.content}\n{message.embed.get('description', '')}"
            await self._deliver(card, parts | {"content": shorten(text, _CONTENT_LENGTH)}, [], in_place)
            return
        for file in files[1:]:
            await self._interaction.followup.send(file=file, ephemeral=card.private)

    async def _deliver(
        self, card: Card, parts: dict[str, Any], files: list[discord.File], in_place: bool
    ) -> None:
        interaction = self._interaction
        if in_place:
            edit = (
                interaction.edit_original_response if self._deferring else interaction.response.edit_message
            )
            try:
                await edit(**parts, attachments=files)
                return
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
                for file in files:
                    file.reset()
        if not self._deferring:
            await interaction.response.send_message(**parts, files=files, ephemeral=card.private)
        elif not self._in_place and card.private == self._private:
            await interaction.edit_original_response(**parts, attachments=files)
        else:
            # A deferral fixes who sees it, so one of the wrong kind makes way for a follow-up. While it
            # is still thinking, a follow-up would only edit it, and show a private card to the channel.
            if not self._in_place:
                await interaction.edit_original_response(content="…")
            await interaction.followup.send(**parts, files=files, ephemeral=card.private)
            if not self._in_place:
                await interaction.delete_original_response()
