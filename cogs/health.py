"""Damage, healing and conditions."""

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import ConditionName, Modifier, Rolled, Who
from bot.table.actions.party.conditions import condition_add, condition_remove
from bot.table.actions.party.health import Treatment, damage, heal, treat


class Health(Cog):
    condition = app_commands.Group(name="condition", description="The referee's last word on conditions.")

    @app_commands.command()
    @app_commands.describe(amount="A number or dice, like 7 or 3d10")
    async def damage(
        self, interaction: Interaction, amount: str, who: Who | None = None, rolled: Rolled | None = None
    ) -> None:
        """Take Stamina away."""
        await self.run(interaction, damage(amount, who), rolled)

    @app_commands.command()
    @app_commands.describe(amount="A number or dice, like 7 or 1d10")
    async def heal(
        self, interaction: Interaction, amount: str, who: Who | None = None, rolled: Rolled | None = None
    ) -> None:
        """Give Stamina back."""
        await self.run(interaction, heal(amount, who), rolled)

    @app_commands.command()
    @app_commands.describe(what="Splint a broken leg, or let a Dralasite regrow its limbs")
    async def treat(self, interaction: Interaction, what: Treatment, who: Who | None = None) -> None:
        """Treat a hurt limb."""
        await self.run(interaction, treat(what, who))

    @condition.command()
    @app_commands.describe(
        name="An injury, or anything you make up",
        length="How long it lasts, like 3 turns or 2 h. Default: until removed",
        speed="A factor on every speed, like 0.5",
        modifier="Added to every check, like -10",
    )
    async def add(
        self,
        interaction: Interaction,
        name: ConditionName,
        length: str | None = None,
        speed: str | None = None,
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Give characters a condition."""
        await self.run(interaction, condition_add(name, length, speed, modifier, who))

    @condition.command()
    @app_commands.describe(name="The condition, or streak")
    async def remove(self, interaction: Interaction, name: ConditionName, who: Who | None = None) -> None:
        """End a condition or a streak of bursts."""
        await self.run(interaction, condition_remove(name, who))
