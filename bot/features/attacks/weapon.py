"""/weapon: the table's own weapons, and which one each character last used."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from bot import limits
from bot.engine import Card, Context, RowKind, Table, action
from bot.engine.autocomplete import Suggestion, matching
from bot.errors import Refusal
from bot.features.characters.roster import read_damage
from bot.models import Frozen
from bot.rules.figures import number, signed
from bot.rules.frontiers.attacks import ATTACKS, Damage, Uses, Weapon
from bot.rules.frontiers.character import Character, Count
from bot.rules.frontiers.schema import Name
from bot.text import bold, command, fold, listed, quoted, suggestion

_BUILT_IN = {it.name: it for it in ATTACKS.weapons}
_REMEMBERED = 10


class Wielded(Frozen):
    """The weapon that a character last used, and the damage that was typed for each of its latest."""

    character: Count
    weapon: Name
    damages: Annotated[dict[Name, Damage], Field(max_length=_REMEMBERED)] = Field(default_factory=dict)

    def using(self, weapon: str, damage: str | None) -> "Wielded":
        damages = [it for it in self.damages.items() if not (damage and it[0] == weapon)] + [
            (weapon, damage)
        ] * bool(damage)
        return self.but(weapon=weapon, damages=dict(damages[-_REMEMBERED:]))


def weapons_at(table: Table, character: Character | None = None) -> list[Weapon]:
    """A creature's own attack comes first. The table's weapons replace built-in ones of the same name."""
    own = sorted(table.every(Weapon), key=lambda it: fold(it.name))
    natural = (
        [Weapon(name="own attack", damage=character.attack_damage)]
        if character and character.attack_damage
        else []
    )
    return [*natural, *(_BUILT_IN | {fold(it.name): it for it in own}).values()]


def weapon_for(table: Table, character: Character, typed: str | None) -> Weapon:
    """The one named, or else the last used, with the damage that this character last gave it."""
    weapons, last = weapons_at(table, character), table.get(Wielded, character.id)
    weapon = (
        _find(weapons, typed)
        if typed
        else next((it for it in weapons if last and it.name == last.weapon), weapons[0])
    )
    return weapon.but(damage=last.damages[weapon.name]) if last and weapon.name in last.damages else weapon


def _find(weapons: Sequence[Weapon], typed: str) -> Weapon:
    word = fold(typed).replace(" ", "")
    found = [it for it in weapons if word in (name := fold(it.name).replace(" ", ""), name.removesuffix("s"))]
    found = found or [it for it in weapons if f" {fold(typed)}" in f" {fold(it.name)}"]
    names = [it.name for it in found or weapons]
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed(names, 'or')}. Type more of it.")
    if not found:
        hint = suggestion(typed, names) or f" There are {listed(names)}."
        raise Refusal(f"{quoted(typed)} is not a weapon here.{hint} /weapon set adds one from your book.")
    return found[0]


@action("weapon_set")
def weapon_set(
    ctx: Context,
    *,
    name: str,
    damage: str,
    skill: str | None = None,
    ranges: str | None = None,
    modifier: int = 0,
    uses: str | None = None,
) -> Card:
    """Add a weapon to the table, or replace one."""
    ctx.require("table")
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise Refusal(f"A weapon needs a name, of up to {limits.NAME_LENGTH} characters.")
    if not ctx.table.get(Weapon, fold(name)) and len(ctx.table.every(Weapon)) >= limits.WEAPONS:
        raise Refusal(f"A table has at most {limits.WEAPONS} weapons. Make room with /weapon remove.")
    weapon = Weapon(
        name=name,
        damage=read_damage(damage),
        skill=skill or None,
        ranges=_read_ranges(ctx, ranges) if ranges and fold(ranges) not in ("none", "melee") else None,
        modifier=modifier,
        uses=_read_uses(uses) if uses and fold(uses) != "none" else None,
    )
    outdated = [
        it.but(damages={key: dice for key, dice in it.damages.items() if fold(key) != fold(name)})
        for it in ctx.table.every(Wielded)
    ]
    ctx.transaction.put(weapon, *outdated)
    return Card(f"Weapon: {name}", [_weapon_words(weapon)])


def _read_ranges(ctx: Context, typed: str) -> tuple[Fraction, Fraction, Fraction, Fraction, Fraction]:
    """A book prints a band as `6-20`, of which only the upper limit counts."""
    parts = re.split(" ?[/;|] ?" if re.search("[/;|]", typed) else ", ?| ", fold(typed).removesuffix(" m"))
    if len(parts) > len(ATTACKS.bands):
        raise Refusal(
            "Ranges are five upper limits in metres, like 5/20/50/100/200, with - for a band that it lacks."
        )
    ends = [
        ctx.lengths().read(end, zero=True) if (end := part.rpartition("-")[2]) else Fraction(0)
        for part in parts
    ]
    given = list(filter(None, ends))
    if not given or any(near >= far for near, far in pairwise(given)):
        raise Refusal(
            f"{quoted(typed)} must rise from band to band, like 5/20/50/100/200. Leave ranges out for melee."
        )
    first, second, third, fourth, fifth, *_ = *ends, *[Fraction(0)] * len(ATTACKS.bands)
    return first, second, third, fourth, fifth


def _read_uses(typed: str) -> Uses:
    parts = re.fullmatch(
        r"(?:([0-9]{1,9}) ?|an? )?(.+?)( ?(?:/| per | an? ) ?(?:die|dice|d10))?(?: (?:per|a) shot)?",
        typed[: 2 * limits.NAME_LENGTH],
        re.IGNORECASE,
    )
    if (
        not parts
        or not re.match(r"[^\W\d]", parts[2])
        or len(parts[2]) > limits.NAME_LENGTH
        or not int(parts[1] or 1)
    ):
        raise Refusal(
            f"{quoted(typed)} does not say what a shot uses. Give a counter, like 2 SEU or SEU per die."
        )
    return Uses(counter=parts[2], amount=int(parts[1] or 1), per_die=bool(parts[3]))


def _weapon_words(weapon: Weapon) -> str:
    ranges = f"{'/'.join(number(it) if it else '–' for it in weapon.ranges)} m" if weapon.ranges else "melee"
    uses = f"{it.amount} {it.counter}{' per die' * it.per_die}" if (it := weapon.uses) else ""
    modifier = f"{signed(weapon.modifier)} to hit" if weapon.modifier else ""
    damage = "the punching score" if weapon.does_punching_score else weapon.damage
    return " · ".join(filter(None, [damage, ranges, weapon.skill, modifier, uses]))


@action("weapon_list", private=True)
def weapon_list(ctx: Context) -> Card:
    """List the weapons."""
    lines = [f"{bold(it.name)} {_weapon_words(it)}" for it in weapons_at(ctx.table)]
    return Card("Weapons", [*lines, f"{command('weapon set')} adds others from your book."])


@action("weapon_remove")
def weapon_remove(ctx: Context, *, name: str) -> Card:
    """Remove one of the table's own weapons."""
    ctx.require("table")
    if not (weapon := ctx.table.get(Weapon, fold(_find(weapons_at(ctx.table), name).name))):
        raise Refusal(f"{quoted(name)} is built in. /weapon set can give it other figures.")
    ctx.transaction.remove(weapon)
    return Card(f"Removed: {weapon.name}", [_weapon_words(weapon)])


def weapon_suggestions(table: Table, user: int, typed: str) -> list[Suggestion]:
    return matching(typed, [it.name for it in weapons_at(table)])


RowKind(
    name="weapon",
    model=Weapon,
    exported_as="weapons",
    key=lambda it: fold(it.name),
    most=limits.WEAPONS,
    set_by={"": "weapon set"},
)
RowKind(
    name="wielded",
    model=Wielded,
    exported_as="wielded",
    key=lambda it: it.character,
    most=limits.CHARACTERS,
    character="character",
    incidental=True,
)
