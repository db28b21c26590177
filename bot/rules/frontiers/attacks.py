"""Weapons, and the chance to hit with one."""

from dataclasses import dataclass
from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from bot import limits
from bot.models import Figure, Frozen, load_data
from bot.rules.figures import KILOMETRE, Exact, signed
from bot.rules.frontiers.checks import Modifier
from bot.rules.frontiers.mover import FATIGUED, Mover
from bot.rules.frontiers.schema import Ability, Name

Cover = Literal["none", "soft", "hard"]
Damage = Annotated[str, Field(min_length=1, max_length=limits.MEASURE_LENGTH)]
Reach = Annotated[Figure, Field(ge=0, le=limits.DISTANCE_KM * KILOMETRE)]


class Uses(Frozen):
    counter: Name
    amount: Annotated[int, Field(ge=1, le=limits.COUNTER)] = 1
    per_die: bool = False


class Weapon(Frozen):
    """With no `ranges` it is a melee weapon. A range of 0 is a band that it lacks."""

    name: Name
    damage: Damage
    skill: Name | None = None
    ranges: tuple[Reach, Reach, Reach, Reach, Reach] | None = None
    modifier: Annotated[int, Field(ge=-limits.MODIFIER, le=limits.MODIFIER)] = 0
    uses: Uses | None = None

    @property
    def does_punching_score(self) -> bool:
        return self.damage == "@ps"


class Punch(Frozen):
    strength_per_point: int
    most: int


class Circumstances(Frozen):
    attacker: dict[str, int]
    target: dict[str, int]


class AttackRules(Frozen):
    ability_share: Figure
    level: int
    always_hits: int
    always_misses_from: int
    knocks_out: int
    knockout_turns_die: int
    punch: Punch
    aiming: int
    bands: dict[str, int]
    cover: dict[Cover, int]
    ranged: Circumstances
    melee: Circumstances
    weapons: tuple[Weapon, ...]


ATTACKS = load_data("attacks", AttackRules)


@dataclass(slots=True)
class Shot:
    """An attack about to be made. In a fight a pace is `still`, `walking`, `running` or `dodging`."""

    attacker: Mover
    target: Mover
    weapon: Weapon
    level: int = 0
    distance: Exact | None = None
    own_pace: str = ""
    target_pace: str = ""
    cover: Cover = "none"
    aim: bool = False
    modifier: int = 0


@dataclass(slots=True)
class ToHit:
    """`base` comes from the attacker's sheet, and `basis` says how."""

    basis: str
    base: int
    modifiers: list[Modifier]

    @property
    def total(self) -> int:
        return self.base + sum(amount for _, amount in self.modifiers)

    @property
    def chance(self) -> int:
        return min(max(self.total, ATTACKS.always_hits), ATTACKS.always_misses_from - 1)


def punching_score(mover: Mover) -> int:
    return min(ceil(mover.sheet("STR") / ATTACKS.punch.strength_per_point), ATTACKS.punch.most)


def band_at(weapon: Weapon, distance: Exact) -> Modifier | None:
    """None where it is out of range."""
    bands = zip(ATTACKS.bands.items(), weapon.ranges or (), strict=False)
    return next((band for band, limit in bands if limit and distance <= limit), None)


def to_hit(shot: Shot) -> ToHit:
    attacker, weapon = shot.attacker, shot.weapon
    modifiers = [(weapon.name, weapon.modifier)]
    if weapon.ranges and (band := band_at(weapon, shot.distance or 0)):
        modifiers += [
            band,
            (f"{shot.cover} cover", ATTACKS.cover[shot.cover]),
            ("aiming", ATTACKS.aiming * shot.aim),
        ]
    kind = ATTACKS.ranged if weapon.ranges else ATTACKS.melee
    modifiers += [(it, amount) for it, amount in kind.attacker.items() if _holds(it, attacker, shot.own_pace)]
    modifiers += [
        (f"target {it}", amount)
        for it, amount in kind.target.items()
        if _holds(it, shot.target, shot.target_pace)
    ]
    modifiers += [*((it.name, it.modifier) for it in attacker.conditions), ("modifier", shot.modifier)]
    return ToHit(*_from_the_sheet(shot), [it for it in modifiers if it[1]])


def _holds(circumstance: str, mover: Mover, pace: str) -> bool:
    """A made-up condition that is called `running` is no pace."""
    return (
        circumstance == pace
        if circumstance in ("still", "running", "dodging")
        else circumstance in mover.status
    )


def _from_the_sheet(shot: Shot) -> tuple[str, int]:
    attacker = shot.attacker
    if score := attacker.character.attack:
        return f"Attack {score}", score
    ability: Ability = (
        "STR" if not shot.weapon.ranges and attacker.score("STR") > attacker.score("DEX") else "DEX"
    )
    share, skill = ceil(attacker.score(ability) * ATTACKS.ability_share), shot.level * ATTACKS.level
    tired = f" ({FATIGUED})" * (attacker.score(ability) < attacker.sheet(ability))
    return f"Half {ability} {share}{tired}" + f", {shot.weapon.skill} {signed(skill)}" * bool(
        skill
    ), share + skill
