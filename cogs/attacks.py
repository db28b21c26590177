"""/attack, /weapon and /counter"""

from typing import TypeAlias

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import ModifierOption, NameOption, TableAutocomplete, WhoOption
from bot.features.attacks.attack import attack, target_suggestions
from bot.features.attacks.counter import counter, counter_suggestions
from bot.features.attacks.weapon import weapon_list, weapon_remove, weapon_set, weapon_suggestions
from bot.rules.frontiers.attacks import Cover

TargetOption: TypeAlias = app_commands.Transform[str, TableAutocomplete(target_suggestions)]
WeaponName: TypeAlias = app_commands.Transform[str, TableAutocomplete(weapon_suggestions)]
CounterName: TypeAlias = app_commands.Transform[str, TableAutocomplete(counter_suggestions)]


class Attacks(Cog):
    weapon = app_commands.Group(name="weapon", description="The weapons at this table.")

    @app_commands.command()
    @app_commands.describe(
        target="Whom to attack, or nearest",
        weapon="Default: the last one used",
        damage="Like 3d10. It is remembered for this weapon",
        range="Like 30. Default: by the map or the chase",
        cover="What the target is behind",
        aim="Take careful aim, which needs a turn without moving",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: TargetOption,
        weapon: WeaponName | None = None,
        damage: str | None = None,
        range: str | None = None,
        cover: Cover = "none",
        aim: bool = False,
        who: WhoOption | None = None,
        modifier: ModifierOption = 0,
        rolled: str | None = None,
    ) -> None:
        """Roll to hit, then the damage, and apply it."""
        invocation = attack(
            target=target,
            weapon=weapon,
            damage=damage,
            range=range,
            cover=cover,
            aim=aim,
            who=who,
            modifier=modifier,
        )
        await self.run(interaction, invocation, rolled)

    @weapon.command()
    @app_commands.describe(
        name="What it is called",
        damage="Any roll, like 2d10. @ps is the punching score",
        skill="The skill that adds 10 a level, like beam",
        ranges="Five limits in metres, like 5/20/50/100/200; - for a band it lacks. Default: melee",
        modifier="Added to the chance to hit",
        uses="What a shot spends, like 2 SEU or SEU per die",
    )
    async def set(
        self,
        interaction: Interaction,
        name: NameOption,
        damage: str,
        skill: NameOption | None = None,
        ranges: str | None = None,
        modifier: ModifierOption = 0,
        uses: str | None = None,
    ) -> None:
        """Add a weapon from your book, or change one."""
        await self.run(
            interaction,
            weapon_set(name=name, damage=damage, skill=skill, ranges=ranges, modifier=modifier, uses=uses),
        )

    @weapon.command()
    async def list(self, interaction: Interaction) -> None:
        """Show the weapons and their figures."""
        await self.run(interaction, weapon_list())

    @weapon.command()
    @app_commands.describe(name="Which one")
    async def remove(self, interaction: Interaction, name: WeaponName) -> None:
        """Remove one of this table's own weapons."""
        await self.run(interaction, weapon_remove(name=name))

    @app_commands.command()
    @app_commands.describe(
        name="What is counted, like SEU",
        value="20 sets it, +5 and -3 change it, none removes it. Default: show it",
    )
    async def counter(
        self,
        interaction: Interaction,
        name: CounterName,
        value: str | None = None,
        who: WhoOption | None = None,
    ) -> None:
        """Keep count of ammunition, armour or credits."""
        await self.run(interaction, counter(name=name, value=value, who=who))
