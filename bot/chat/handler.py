"""An interaction and its invocation go in, and exactly one answer comes out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial

import aiohttp
import discord

from bot import limits, pictures
from bot.chat.errors import can_be_explained, error_card
from bot.chat.places import place_of
from bot.chat.render import read_button, render
from bot.chat.responder import Responder, TooLate
from bot.engine.actions import Invocation
from bot.engine.autocomplete import Suggester, Suggestion
from bot.engine.cards import Card
from bot.engine.context import Request
from bot.engine.rights import Actor
from bot.engine.services import Services
from bot.errors import Refusal
from bot.pictures.subjects import MapView, Picture
from bot.pipeline import Answer, Pipeline
from bot.text import clean

log = logging.getLogger(__name__)

_PICTURE_SECONDS = 5
_FINISHING_SECONDS = 20
_UNDELIVERED = discord.HTTPException, aiohttp.ClientError, OSError


class InteractionHandler:
    def __init__(self, pipeline: Pipeline, services: Services) -> None:
        self._pipeline = pipeline
        self._services = services
        self.command_ids: dict[str, int] = {}
        self._in_flight: set[asyncio.Task[object] | None] = set()
        self._closing = False

    async def answer(
        self,
        interaction: discord.Interaction,
        invocation: Invocation | Awaitable[Invocation],
        *,
        rolled: str | None = None,
        table_id: int | None = None,
        in_place: bool = False,
    ) -> None:
        """An invocation that takes time to make, as from a download, is awaited under the same care."""
        responder, task = Responder(interaction), asyncio.current_task()
        self._in_flight.add(task)
        try:
            try:
                ready = invocation if isinstance(invocation, Invocation) else await invocation
                request = await self._request(interaction, ready, rolled, table_id)
                answer = await self._pipeline.run(request, responder.make_sure)
            except TooLate as error:
                log.warning(
                    "%s came too late to be answered, and was not carried out: %s", interaction.id, error
                )
                return
            except Exception as error:
                answer, in_place = (
                    Answer(error_card(error, interaction.id, _name(interaction)), table_id or 0),
                    False,
                )
            await self._reply(interaction, responder, answer, in_place)
        finally:
            responder.timer.cancel()
            self._in_flight.discard(task)

    async def report(self, interaction: discord.Interaction, error: Exception) -> None:
        """Answer an error that arose before there was an invocation."""
        answer = Answer(error_card(error, interaction.id, _name(interaction)), 0)
        await self._reply(interaction, Responder(interaction), answer, False)

    async def press(self, interaction: discord.Interaction) -> None:
        """Every button gets an answer, even one from another release."""
        pressed: Mapping[str, object] = interaction.data or {}
        try:
            table_id, in_place, invocation = read_button(str(pressed["custom_id"]))
        except Refusal as refusal:
            await self.report(interaction, refusal)
        else:
            await self.answer(interaction, invocation, table_id=table_id, in_place=in_place)

    async def suggest(
        self, interaction: discord.Interaction, source: Suggester, typed: str
    ) -> Iterable[Suggestion]:
        place = await place_of(interaction, self._services.tables)
        table_id = place.parent if place.parent and place.shares_parents_table else place.channel
        return await source(self._services.tables, table_id, interaction.user.id, clean(typed))

    async def read_text(
        self, interaction: discord.Interaction, text: str, read: Callable[[str], Invocation]
    ) -> Invocation:
        return await self._services.jobs.run(interaction.user.id, read, text)

    async def upload(
        self, interaction: discord.Interaction, file: discord.Attachment, read: Callable[[bytes], Invocation]
    ) -> Invocation:
        """The file is fetched, and read by a worker, before its table is locked."""
        if file.size > limits.EXPORT_MB * 2**20:
            raise Refusal(
                f"That file is over {limits.EXPORT_MB} MB, the most that I fetch. Send a smaller one."
            )
        self._services.jobs.charge(interaction.user.id)
        try:
            content = await file.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise Refusal("Discord did not hand over that file. Attach it again.") from None
        return await self._services.jobs.run_paid_for(interaction.user.id, read, content)

    async def close(self) -> None:
        """Take no more commands, and let those in flight finish."""
        self._closing = True
        if in_flight := [task for task in self._in_flight if task]:
            await asyncio.wait(in_flight, timeout=_FINISHING_SECONDS)

    async def _request(
        self,
        interaction: discord.Interaction,
        invocation: Invocation,
        rolled: str | None,
        table_id: int | None,
    ) -> Request:
        if self._closing:
            raise Refusal("The bot is restarting. Try again in a moment.")
        for name, value in invocation.options.items():
            if type(value) is str:
                invocation.options[name] = _typed(name, value)
        user = interaction.user
        actor = Actor(
            user.id, clean(user.display_name) or "Somebody", interaction.permissions.manage_channels
        )
        at = int(interaction.created_at.timestamp())
        place = await place_of(interaction, self._services.tables)
        rolled = rolled and _typed("rolled", rolled)
        return Request(
            interaction.id, at, actor, place, invocation, rolled, table_id, bool(interaction.message)
        )

    async def _reply(
        self, interaction: discord.Interaction, responder: Responder, answer: Answer, in_place: bool
    ) -> None:
        """A reply that fails is never rolled again: it may have been shown, and it is in the log."""
        if answer.repeated and responder.was_acknowledged:
            return
        send = partial(self._send, interaction, responder, answer.table_id)
        try:
            try:
                if first := answer.preface or answer.card.replaces:
                    await send(first, in_place=not answer.preface)
                await send(answer.card, in_place=in_place and not first)
            except Exception as error:
                if not can_be_explained(error):
                    raise
                await send(
                    error_card(error, interaction.id, _name(interaction), saved=answer.saved), in_place=False
                )
        except (TooLate, *_UNDELIVERED) as error:
            cause = error if isinstance(error, discord.HTTPException | TooLate) else type(error).__name__
            log.warning("No reply reached %s (saved: %s): %s", interaction.id, answer.saved, cause)

    async def _send(
        self,
        interaction: discord.Interaction,
        responder: Responder,
        table_id: int,
        card: Card,
        *,
        in_place: bool,
    ) -> None:
        # A private card must not take the place of a public one, and a public one would be lost in a private.
        pressed = interaction.message
        in_place = in_place and pressed is not None and card.private == pressed.flags.ephemeral
        picture = await self._draw(interaction.user.id, card.picture) if card.picture else None
        message = render(card, table_id, self.command_ids, picture)
        try:
            await responder.send(message, in_place=in_place)
        except discord.Forbidden:
            if card.files:
                raise
            await responder.send(message.as_text(), in_place=in_place)

    async def _draw(self, user: int, picture: Picture) -> bytes | None:
        """The text says all that a picture does, so a busy bot drops it and still replies."""
        try:
            self._services.jobs.charge(user, 1 / limits.PICTURES_IN_A_JOB)
            async with asyncio.timeout(_PICTURE_SECONDS):
                digest = picture.backdrop if isinstance(picture, MapView) else None
                backdrop = await self._services.tables.picture(digest) if digest else None
                return await self._services.jobs.run_paid_for(user, pictures.draw, picture, backdrop)
        except (Refusal, TimeoutError):
            return None
        except Exception:
            log.exception("A picture could not be drawn")
            return None


def _typed(option: str, text: str) -> str:
    if len(text) > limits.OPTION_LENGTH:
        raise Refusal(
            f"That {option.rstrip('_')} is too long. The most is {limits.OPTION_LENGTH} characters."
        )
    return clean(text)


def _name(interaction: discord.Interaction) -> str:
    return f"/{interaction.command.qualified_name}" if interaction.command else "a button"
