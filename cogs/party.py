"""/party"""

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.table.actions.board import party_show
from bot.table.actions.party import party_detach, party_reset


class Party(Cog):
    party = app_commands.Group(name="party", description="This table as a whole.")

    @party.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the board: Stamina, speeds, conditions and the clock."""
        await self.run(interaction, party_show())

    @party.command()
    async def reset(self, interaction: Interaction) -> None:
        """Clear the table. It asks first, and can be undone."""
        await self.run(interaction, party_reset())

    @party.command()
    @app_commands.describe(copy="Start with a copy of the channel's table, not an empty one")
    async def detach(self, interaction: Interaction, copy: bool = False) -> None:
        """Give this thread a table of its own."""
        await self.run(interaction, party_detach(copy))
