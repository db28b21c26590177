"""The Discord client."""

from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.button import answer_press
from bot.chat.desk import Desk
from bot.chat.sync import sync_if_changed
from bot.dice.source import Dice
from bot.pipeline.pipeline import Pipeline
from bot.pipeline.workshop import Workshop
from bot.refusal import Refusal
from bot.store.tables import Store

if TYPE_CHECKING:
    from bot.chat.cog import Cog

_WITH_EVERY_COMMAND = frozenset(("socket_event_type", "interaction", "app_command_completion"))


class Jetboots(commands.AutoShardedBot):
    desk: Desk

    def __init__(
        self,
        cogs: Sequence[type["Cog"]],
        database: Path,
        *,
        dice: Dice,
        workers: Executor | None,
        cached_tables: int,
        shard_count: int | None,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,
            shard_count=shard_count,
        )
        self._cog_types = cogs
        self._database = database
        self._dice = dice
        self._workers = workers
        self._cached_tables = cached_tables
        self._store: Store | None = None

    async def setup_hook(self) -> None:
        self._store = await Store.open(self._database, self._cached_tables)
        self.desk = Desk(Pipeline(self._store, Workshop(self._workers), self._dice))
        self.tree.error(self._on_command_error)
        for cog in self._cog_types:
            await self.add_cog(cog(self))
        self.desk.command_ids = await sync_if_changed(self.tree)

    async def close(self) -> None:
        """Replies need the connection, and they wait for the store, so the order matters."""
        store, self._store = self._store, None
        try:
            if store:
                await self.desk.close()
            await super().close()
        finally:
            if store:
                await store.close()

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """Of the events that come with every command, only a press is wanted. It goes out as `on_press`."""
        if event_name not in _WITH_EVERY_COMMAND:
            super().dispatch(event_name, *args, **kwargs)
        elif event_name == "interaction" and args[0].type is discord.InteractionType.component:
            super().dispatch("press", *args)

    async def on_press(self, interaction: discord.Interaction) -> None:
        """A `DynamicItem` would do, but discord.py rebuilds the message's whole view to call one."""
        await answer_press(self.desk, interaction)

    async def _on_command_error(self, interaction: discord.Interaction, error: Exception) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            error = Refusal("That command has changed. Reload Discord, then type it again.")
        elif isinstance(error, app_commands.TransformerError):
            error = Refusal("One of those options is not among its choices. Pick it from the list.")
        if interaction.type is discord.InteractionType.application_command:
            await self.desk.report(interaction, getattr(error, "original", error))
