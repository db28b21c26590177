"""The front desk: an interaction and its order go in, and exactly one answer comes out."""

import asyncio
import logging
from collections.abc import Awaitable

import aiohttp
import discord

from bot import limits, pictures
from bot.chat.deadline import Deadline
from bot.chat.render import render
from bot.chat.responder import Responder
from bot.chat.trouble import trouble_card
from bot.pipeline.pipeline import Answer, Pipeline
from bot.refusal import Refusal
from bot.table.card import Card
from bot.table.order import ACTIONS, Order
from bot.table.picture import Picture
from bot.table.play import Place, Request
from bot.table.rights import Actor
from bot.text import clean

log = logging.getLogger(__name__)

_PICTURE_SECONDS = 1.5
_FINISHING_SECONDS = 20
_THREAD_HOSTS = discord.ChannelType.text, discord.ChannelType.news
_PUBLIC_THREADS = discord.ChannelType.public_thread, discord.ChannelType.news_thread


class Desk:
    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.command_ids: dict[str, int] = {}
        self._in_flight: set[asyncio.Task[object] | None] = set()
        self._closing = False
        self._deadline = Deadline()

    async def answer(
        self,
        interaction: discord.Interaction,
        order: Order | Awaitable[Order],
        *,
        rolled: str | None = None,
        scope: int | None = None,
        in_place: bool = False,
    ) -> None:
        """An order that takes time to make, as from a download, is awaited under the same care."""
        private = isinstance(order, Order) and (order.secret == "private" or ACTIONS[order.name].private)
        responder = Responder(interaction, self._deadline, private=private, in_place=in_place)
        task = asyncio.current_task()
        self._in_flight.add(task)
        try:
            try:
                ready = order if isinstance(order, Order) else await order
                answer = await self._carry_out(interaction, ready, rolled, scope)
            except Exception as error:
                card = trouble_card(error, interaction.id, _name(interaction))
                answer, in_place = Answer(card, scope or 0), False
            await self._reply(interaction, responder, answer, in_place)
        finally:
            responder.abandon()
            self._in_flight.discard(task)

    async def report(self, interaction: discord.Interaction, error: Exception) -> None:
        """Answer trouble that arose before there was an order."""
        answer = Answer(trouble_card(error, interaction.id, _name(interaction)), 0)
        await self._reply(interaction, Responder(interaction, self._deadline, private=True), answer, False)

    async def scope(self, interaction: discord.Interaction) -> int:
        """The id of the table where this is happening."""
        return await self.pipeline.scope(_place(interaction))

    async def close(self) -> None:
        """Take no more orders, and let those in flight finish."""
        self._closing = True
        if in_flight := [task for task in self._in_flight if task]:
            await asyncio.wait(in_flight, timeout=_FINISHING_SECONDS)

    async def _carry_out(
        self, interaction: discord.Interaction, order: Order, rolled: str | None, scope: int | None
    ) -> Answer:
        if self._closing:
            raise Refusal("The bot is restarting. Try again in a moment.")
        for name, value in order.options.items():
            if type(value) is str:
                order.options[name] = _typed(name, value)
        user = interaction.user
        actor = Actor(
            user.id, clean(user.display_name) or "Somebody", interaction.permissions.manage_channels
        )
        at = ((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) // 1000
        rolled = rolled and _typed("rolled", rolled)
        return await self.pipeline.run(
            Request(interaction.id, at, actor, _place(interaction), order, rolled, scope)
        )

    async def _reply(
        self, interaction: discord.Interaction, responder: Responder, answer: Answer, in_place: bool
    ) -> None:
        """A reply that fails is never rolled again: it may have been shown, and it is in the log."""
        try:
            try:
                await self._send(interaction, responder, answer.card, answer.scope, in_place)
            except Exception as error:
                if _is_discords_trouble(error):
                    raise
                card = trouble_card(error, interaction.id, _name(interaction), saved=answer.saved)
                await self._send(interaction, responder, card, answer.scope, False)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
            log.warning("No reply reached %s (saved: %s): %s", interaction.id, answer.saved, cause)

    async def _send(
        self, interaction: discord.Interaction, responder: Responder, card: Card, scope: int, in_place: bool
    ) -> None:
        picture = await self._draw(interaction.user.id, card.picture) if card.picture else None
        await responder.send(render(card, scope, self.command_ids, picture), in_place=in_place)

    async def _draw(self, user: int, picture: Picture) -> bytes | None:
        """A picture only repeats the text, so a busy bot drops it and still replies."""
        try:
            async with asyncio.timeout(_PICTURE_SECONDS):
                return await self.pipeline.workshop.run(user, pictures.draw, picture)
        except (Refusal, TimeoutError):
            return None
        except Exception:
            log.exception("A picture could not be drawn")
            return None


def _is_discords_trouble(error: Exception) -> bool:
    """As opposed to a message that Discord found fault with, which a simpler one can replace."""
    if isinstance(error, discord.HTTPException):
        return not (error.status == 413 or error.code == 50035)
    return isinstance(error, aiohttp.ClientError | OSError)


def _typed(option: str, text: str) -> str:
    if len(text) > limits.OPTION_LENGTH:
        raise Refusal(
            f"That {option.rstrip('_')} is too long. The most is {limits.OPTION_LENGTH} characters."
        )
    return clean(text)


def _place(interaction: discord.Interaction) -> Place:
    channel, parent = interaction.channel, None
    if isinstance(channel, discord.Thread) and channel.type in _PUBLIC_THREADS:
        parent = channel.parent.id if channel.parent and channel.parent.type in _THREAD_HOSTS else None
    return Place(interaction.channel_id or interaction.user.id, parent, interaction.guild_id)


def _name(interaction: discord.Interaction) -> str:
    return f"/{interaction.command.qualified_name}" if interaction.command else "a button"
