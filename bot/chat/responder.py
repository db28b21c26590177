"""Getting an answer to the person who asked, whether it comes at once or late."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from time import time

import aiohttp
import discord

from bot.chat.render import Message

# Discord allows three seconds from the time in the interaction's id, and the response itself has to travel.
_PATIENCE_SECONDS = 1.5
_SLOW_UPLOAD_BYTES_A_SECOND = 125_000
_UNKNOWN_MESSAGE = 10008
_ALREADY_ACKNOWLEDGED = 40060


class TooLate(Exception):
    """Discord would not take the deferral, so no answer can be given."""


class Responder:
    """Defers by itself when time runs short."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._pressed = interaction.message is not None
        self._deferring: asyncio.Task[None] | None = None
        self._private_deferral = True
        self._answered = False
        self.was_acknowledged = False
        self._due = min(interaction.created_at.timestamp(), time()) + _PATIENCE_SECONDS
        self.timer = asyncio.get_running_loop().call_later(self._due - time(), self._defer)

    async def make_sure(self) -> None:
        """Raises if it is too late to answer. Nothing may then be done, as it will be typed again."""
        if time() >= self._due:
            self._defer()
        if self._deferring:
            await self._deferring

    def _defer(self, *, private: bool = True) -> None:
        """It is private unless the answer is known, as a public one shows the options that were typed."""
        if not self._deferring:
            self._private_deferral = private
            respond = partial(self._interaction.response.defer, ephemeral=private, thinking=not self._pressed)
            self._deferring = asyncio.create_task(self._defer_now(respond))

    async def _defer_now(self, respond: Callable[[], Awaitable[object]]) -> None:
        try:
            await self._respond(respond)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise TooLate(
                error if isinstance(error, discord.HTTPException) else type(error).__name__
            ) from None

    async def _respond(
        self, request: Callable[[], Awaitable[object]], files: Sequence[discord.File] = ()
    ) -> None:
        try:
            await _retried(request, files)
        except discord.HTTPException as error:
            # Discord may take a response and still answer with an error, which discord.py tries again.
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            self.was_acknowledged = True

    async def send(self, message: Message, *, in_place: bool) -> None:
        """The first file goes with the message and the rest follow, as the size limit is for a request."""
        self.timer.cancel()
        if (
            message.upload
            and not self._answered
            and time() + message.upload / _SLOW_UPLOAD_BYTES_A_SECOND >= self._due
        ):
            self._defer(private=message.private)
        if self._deferring:
            await self._deferring
        if not (in_place and await self._rewrite(message)):
            await self._post(message)
        self._answered = True
        for file in message.files[1:]:
            await _retried(
                partial(self._interaction.followup.send, file=file, ephemeral=message.private), [file]
            )

    async def _post(self, message: Message) -> None:
        interaction, fields, files = self._interaction, message.fields, message.files[:1]
        if not (self._answered or self._deferring):
            send = partial(
                interaction.response.send_message, **fields, files=files, ephemeral=message.private
            )
            await self._respond(send, files)
            return
        follow_up = partial(interaction.followup.send, **fields, files=files, ephemeral=message.private)
        if self._answered or self._pressed:
            await _retried(follow_up, files)
        elif message.private == self._private_deferral:
            await _retried(partial(interaction.edit_original_response, **fields, attachments=files), files)
        else:
            # A deferral fixes who sees it. While it is still thinking, a follow-up would only edit it.
            await _retried(partial(interaction.edit_original_response, content="…"))
            await _retried(follow_up, files)
            await _retried(interaction.delete_original_response)

    async def _rewrite(self, message: Message) -> bool:
        """Edit the message whose button was pressed. False if it has been deleted."""
        interaction, fields, files = self._interaction, message.fields, message.files[:1]
        try:
            if self._deferring:
                await _retried(
                    partial(interaction.edit_original_response, **fields, attachments=files), files
                )
            else:
                await self._respond(
                    partial(interaction.response.edit_message, **fields, attachments=files), files
                )
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            return False
        return True


async def _retried(request: Callable[[], Awaitable[object]], files: Sequence[discord.File] = ()) -> None:
    """A connection that has lain idle may turn out to be dead, so that is tried once more."""
    for last in False, True:
        for file in files:
            file.fp.seek(0)
        try:
            await request()
            return
        except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):
            if last:
                raise
