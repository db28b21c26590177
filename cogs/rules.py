"""/rules and /convert, which cover every game."""

from typing import TypeAlias

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import Hinted, Who
from bot.table.actions.games.convert import convert, speed_hints
from bot.table.actions.rules import rules, topic_hints

TopicName: TypeAlias = app_commands.Transform[str, Hinted(topic_hints)]
AnySpeed: TypeAlias = app_commands.Transform[str, Hinted(speed_hints)]


class Rules(Cog):
    @app_commands.command()
    @app_commands.describe(topic="A rule, or an everyday word like chasm, drowning or backpack")
    async def rules(self, interaction: Interaction, topic: TopicName | None = None) -> None:
        """Explain a rule, with its figures and rulings."""
        await self.run(interaction, rules(topic))

    @app_commands.command()
    @app_commands.describe(who="A character, in place of the speed")
    async def convert(
        self, interaction: Interaction, speed: AnySpeed | None = None, who: Who | None = None
    ) -> None:
        """Give one speed in every game's terms, and in everyday units."""
        await self.run(interaction, convert(speed, who))
