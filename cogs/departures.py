"""No commands: this deletes the tables of servers and channels that have gone."""

import asyncio
import logging

import discord

from bot.chat.cog import Cog
from bot.rules.figures import HOUR
from bot.store import departures
from bot.store.tables import Store
from bot.table.limits import GRACE_DAYS, SWEEP_HOURS

log = logging.getLogger(__name__)

FIRST_SWEEP_AFTER = HOUR // 6


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Departures(Cog):
    """An outage leaves a server in `bot.guilds` and raises none of these events, so it changes nothing."""

    _timer: asyncio.TimerHandle | None = None
    _sweeping: asyncio.Task[None] | None = None

    @property
    def _store(self) -> Store:
        return self.bot.desk.pipeline.store

    @Cog.listener()
    async def on_ready(self) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(FIRST_SWEEP_AFTER, self._start_sweep)
        await self._count_servers()

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await departures.server_joined(self._store, guild.id)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await departures.server_left(self._store, guild.id, _now())

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await departures.channel_deleted(self._store, channel.guild.id, channel.id, _now())

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await departures.channel_deleted(self._store, event.guild_id, event.thread_id, _now())

    async def cog_unload(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._sweeping:
            self._sweeping.cancel()
            await asyncio.wait([self._sweeping])

    async def _count_servers(self) -> None:
        await departures.servers_now(self._store, [guild.id for guild in self.bot.guilds], _now())

    def _start_sweep(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(SWEEP_HOURS * HOUR, self._start_sweep)
        self._sweeping = asyncio.create_task(self.sweep())

    async def sweep(self) -> None:
        try:
            await self._count_servers()
            if deleted := await departures.delete_departed(self._store, _now() - GRACE_DAYS * 24 * HOUR):
                log.info("Deleted %d tables whose server or channel had gone", deleted)
        except Exception:
            log.exception("Old tables could not be deleted. The next sweep will try again")
