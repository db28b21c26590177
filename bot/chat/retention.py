"""Deletes the tables of servers and channels that have gone."""

import asyncio
import logging

import discord
from discord.ext import commands, tasks

from bot import limits
from bot.rules.figures import HOUR
from bot.store import retention
from bot.store.tables import Store

log = logging.getLogger(__name__)


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Retention(commands.Cog):
    """An outage leaves a server in `bot.guilds` and raises none of these events, so it changes nothing."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await retention.servers_now(self._store, [guild.id for guild in self._client.guilds], _now())
        if not self.sweep.is_running():
            self.sweep.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.server_joined(self._store, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.server_left(self._store, guild.id, _now())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await retention.channel_deleted(self._store, channel.guild.id, channel.id, _now())

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await retention.channel_deleted(self._store, event.guild_id, event.thread_id, _now())

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @tasks.loop(hours=limits.SWEEP_HOURS)
    async def sweep(self) -> None:
        try:
            await self.on_ready()
            if deleted := await retention.delete_departed(
                self._store, _now() - limits.GRACE_DAYS * 24 * HOUR
            ):
                log.info("Deleted %d tables whose server or channel had gone", deleted)
        except Exception:
            log.exception("Old tables could not be deleted. The next sweep will try again")

    @sweep.before_loop
    async def _let_play_resume(self) -> None:
        await asyncio.sleep(limits.FIRST_SWEEP_SECONDS)
