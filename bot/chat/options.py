"""The options that commands share, each declared once with its limits, description and autocomplete."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import discord
from discord.app_commands import Choice, Range, Transform, Transformer

from bot import limits
from bot.refusal import Refusal
from bot.table import hints
from bot.table.hints import Hint
from bot.table.host import Host
from bot.table.rows import Person
from bot.table.state import Table
from bot.text import clean, shorten

if TYPE_CHECKING:
    from bot.chat.client import Jetboots

_MOST_CHOICES = 25
_CHOICE_LENGTH = 100

DESCRIPTIONS = {
    "who": "Names with commas, or party, npcs, all, mine; -Name leaves one out. Default: your character",
    "rolled": "The faces of your own dice, in order, like 3 7 00",
    "modifier": "Added to the target, like 10 or -20",
    "ask": "Post it unrolled, for each player to press Roll",
    "plan": "Work it out without doing it, and offer Go",
    "secret": "private: only you. referee: you and the referee. blind: only the referee",
    "reason": "What it is for",
    "drop": "How far down it is, like 8 or 30 ft",
    "speed": "Like 50 (m/turn), 30 km/h, move 12, torg 9, potestas 24 or hover car",
    "race": "One of the nine races, or one of this table's own",
    "str_": "Strength, 1 to 100",
    "sta": "Full Stamina, 1 to 100",
    "dex": "Dexterity, 1 to 100",
    "rs": "Reaction Speed, 1 to 100",
    "int_": "Intuition, 1 to 100",
    "log": "Logic, 1 to 100",
    "per": "Personality, 1 to 100",
    "ldr": "Leadership, 1 to 100",
    "load": "Weight carried, like 12 or 30 lb",
    "skills": "With commas, and levels if you like: running, beam 2",
}


def _choices(offered: Iterable[Hint]) -> list[Choice[str | int | float]]:
    """(label, value) pairs as autocomplete's answer. A value too long to submit is not offered."""
    fitting = [(label, value) for label, value in offered if 0 < len(value) <= _CHOICE_LENGTH]
    return [
        Choice(name=shorten(label, _CHOICE_LENGTH), value=value) for label, value in fitting[:_MOST_CHOICES]
    ]


class Recalled(Transformer[Any]):
    """Free text, with autocomplete from a function of the host, a table's id, a user and their typing."""

    def __init__(self, recall: Callable[[Host, int, int, str], Awaitable[Iterable[Hint]]]) -> None:
        self._recall = recall

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction[Any], value: str | float, /
    ) -> list[Choice[str | int | float]]:
        bot: Jetboots = interaction.client
        typed = clean(str(value)[: 2 * _CHOICE_LENGTH])
        host, scope = bot.desk.pipeline.services, await bot.desk.scope(interaction)
        return _choices(await self._recall(host, scope, interaction.user.id, typed))


class Hinted(Recalled):
    """The usual kind, whose function needs only the table itself."""

    def __init__(self, suggest: Callable[[Table, int, str], Iterable[Hint]]) -> None:
        async def recall(host: Host, scope: int, user: int, typed: str) -> Iterable[Hint]:
            return suggest(await host.table(scope), user, typed)

        super().__init__(recall)


Who: TypeAlias = Transform[str, Hinted(hints.who)]
RaceName: TypeAlias = Transform[str, Hinted(hints.races)]
ConditionName: TypeAlias = Transform[str, Hinted(hints.conditions)]
ItemName: TypeAlias = Transform[str, Hinted(hints.items)]
Skills: TypeAlias = Transform[str, Hinted(hints.skills)]
Route: TypeAlias = Transform[str, Hinted(hints.route)]
Conveyance: TypeAlias = Transform[str, Hinted(hints.conveyances)]

Rolled: TypeAlias = str
Modifier: TypeAlias = Range[int, -limits.MODIFIER, limits.MODIFIER]
Score: TypeAlias = Range[int, 1, limits.SCORE]
Turns: TypeAlias = Range[int, 1, limits.TURNS]
Name: TypeAlias = Range[str, 1, limits.NAME_LENGTH]
Reason: TypeAlias = Range[str, 1, limits.REASON_LENGTH]


def person(user: discord.User | discord.Member | None) -> Person | None:
    if user and user.bot:
        raise Refusal(f"{clean(user.display_name)} is a bot. Pick a person.")
    return Person(id=user.id, name=clean(user.display_name) or "Somebody") if user else None
