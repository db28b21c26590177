"""Getting one message to the person who asked, whether it comes at once or late."""

import asyncio

import discord
from discord import InteractionResponseType as Response

from bot.chat import wire
from bot.chat.deadline import Deadline
from bot.chat.render import Message, as_text

_PRIVATE = {"flags": discord.MessageFlags(ephemeral=True).value}
_UNKNOWN_MESSAGE = 10008


class Responder:
    """Defers by itself when time runs short. `private` and `in_place` say what answer to expect."""

    def __init__(
        self, interaction: discord.Interaction, deadline: Deadline, *, private: bool, in_place: bool = False
    ) -> None:
        self._interaction = interaction
        self._private = private
        self._in_place = in_place
        self._deferring: asyncio.Future[object] | None = None
        self._deadline = deadline
        deadline.watch(self._defer)

    def _defer(self) -> None:
        kind = Response.deferred_message_update if self._in_place else Response.deferred_channel_message
        flags = _PRIVATE if self._private and not self._in_place else {}
        self._deferring = asyncio.ensure_future(wire.respond(self._interaction, kind, flags))

    def abandon(self) -> None:
        self._deadline.release(self._defer)

    async def send(self, message: Message, *, in_place: bool) -> None:
        """The first file goes with the message and the rest follow, as the size limit is for a request."""
        self._deadline.release(self._defer)
        if self._deferring:
            await self._deferring
        try:
            await self._deliver(message.data, message.files[:1], message.private, in_place)
        except discord.Forbidden:
            await self._deliver(as_text(message.data), [], message.private, in_place)
            return
        for file in message.files[1:]:
            data = {"attachments": [file.to_dict(0)]} | (_PRIVATE if message.private else {})
            await wire.follow_up(self._interaction, data, [file])

    async def _deliver(self, data: wire.Json, files: wire.Files, private: bool, in_place: bool) -> None:
        interaction = self._interaction
        if files or in_place:
            data["attachments"] = [file.to_dict(index) for index, file in enumerate(files)]
        if in_place and await self._rewrite(data, files):
            return
        flagged = data | _PRIVATE if private else data
        if not self._deferring:
            await wire.respond(interaction, Response.channel_message, flagged, files)
        elif self._in_place:
            await wire.follow_up(interaction, flagged, files)
        elif private == self._private:
            await wire.edit_response(interaction, data, files)
        else:
            # A deferral fixes who sees it, so one of the wrong kind makes way for a follow-up. While it
            # is still thinking, a follow-up would only edit it, and show a private card to the channel.
            await wire.edit_response(interaction, {"content": "…"})
            await wire.follow_up(interaction, flagged, files)
            await wire.delete_response(interaction)

    async def _rewrite(self, data: wire.Json, files: wire.Files) -> bool:
        """Edit the message whose button was pressed. False if it has been deleted."""
        try:
            if self._deferring:
                await wire.edit_response(self._interaction, data, files)
            else:
                await wire.respond(self._interaction, Response.message_update, data, files)
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            return False
        return True
