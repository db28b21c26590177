"""/log and /undo"""

from typing import TypeAlias

from discord import app_commands

from bot import limits
from bot.chat.cog import Cog, Interaction
from bot.chat.options import Recalled, Who
from bot.table.actions.records.journal import log_export
from bot.table.actions.records.log import log_note, log_show
from bot.table.actions.undo import undo, undo_hints

Change: TypeAlias = app_commands.Transform[str, Recalled(undo_hints)]


class Log(Cog):
    log = app_commands.Group(name="log", description="Everything that has happened at this table.")

    @log.command()
    @app_commands.describe(
        who="Only what happened to these characters",
        since="me (your last command), a real time ago like 1 day, a date, or an entry like #40",
    )
    async def show(self, interaction: Interaction, who: Who | None = None, since: str | None = None) -> None:
        """Read the log. Only you see it."""
        await self.run(interaction, log_show(who, since))

    @log.command()
    @app_commands.describe(text="What to remember")
    async def note(
        self, interaction: Interaction, text: app_commands.Range[str, 1, limits.NOTE_LENGTH]
    ) -> None:
        """Write a note in the log."""
        await self.run(interaction, log_note(text))

    @log.command()
    async def export(self, interaction: Interaction) -> None:
        """Post the story so far as a Markdown journal."""
        await self.run(interaction, log_export())

    @app_commands.command()
    @app_commands.describe(
        entry="The number of the change. Default: your latest, or for the referee anybody's"
    )
    async def undo(self, interaction: Interaction, entry: Change | None = None) -> None:
        """Take back a change."""
        await self.run(interaction, undo(entry))
