"""The Attack button: a private choice of foes, each with its range and chance."""

from collections.abc import Sequence
from operator import itemgetter

from bot.engine import Button, Card, Context, action
from bot.engine.cards import RefusalWithWayOut
from bot.errors import Refusal
from bot.features.attacks.aiming import foes_of, line_up, out_of_sight, why_not
from bot.features.attacks.attack import NEAREST, attack
from bot.features.attacks.weapon import weapon_for, weapons_at
from bot.features.fights.order import waiting_fighters, whose_go
from bot.features.maps.reach import go_of
from bot.rules.figures import metres
from bot.rules.frontiers.attacks import Weapon, punching_score, to_hit
from bot.rules.frontiers.character import Character, Count
from bot.text import shorten

_MOST_FOES = 5
_MOST_WEAPONS = 10


@action("attack_menu", private=True)
def attack_menu(ctx: Context, *, first: Count, weapon: str | None = None, chosen: bool = False) -> Card:
    """`first` is the character on the card that was pressed, or the attacker once that is `chosen`."""
    waiting = waiting_fighters(ctx.table)
    attacker = ctx.character((first if chosen else whose_go(ctx, first, waiting).id,))
    wielded = weapon_for(ctx.table, attacker, weapon)
    targets, causes = _target_buttons(ctx, attacker, wielded)
    if not targets:
        ask = causes[0] if causes else "No foe is left standing."
    elif any(it.quiet for it in targets):
        ask = "Pick a target. 🧱 is behind a wall or a door."
    else:
        ask = "Pick a target."
    headline = f"{attacker.label} attacks with {wielded.name}"
    if ctx.may("see", attacker):
        damage = punching_score(ctx.table.mover(attacker)) if wielded.does_punching_score else wielded.damage
        headline += f" ({damage})"
    buttons = [
        *targets,
        *_band_button(ctx, attacker, wielded, waiting),
        *_weapon_buttons(ctx, attacker, wielded),
    ]
    return Card(headline, [ask], buttons)


def _target_buttons(ctx: Context, attacker: Character, wielded: Weapon) -> tuple[list[Button], list[str]]:
    """A button for each of the nearest foes, those in sight first, and why the others have none."""
    nearest = foes_of(ctx.table, attacker)[: 3 * _MOST_FOES]
    foes = [(out_of_sight(ctx.table, attacker, it.character), it) for it in nearest]
    buttons, causes = [], []
    for unseen, foe in sorted(foes, key=itemgetter(0))[:_MOST_FOES]:
        shot = line_up(ctx.table, ctx.table.mover(attacker), foe, wielded)
        if cause := why_not(shot):
            causes.append(cause)
        elif ctx.may("harm", foe.character):
            chance = to_hit(shot).chance if ctx.may("see", attacker) else None
            label = shorten(foe.character.name, 40)
            label += "" if shot.distance is None else f" · {metres(shot.distance)}"
            label += "" if chance is None else f" · {chance}%"
            invocation = strike(by=attacker.id, at=foe.character.id, weapon=wielded.name, chance=chance)
            buttons.append(Button(f"{label} 🧱" if unseen else label, invocation, quiet=unseen, row=0))
    return buttons, causes


def _band_button(
    ctx: Context, attacker: Character, wielded: Weapon, waiting: Sequence[Character]
) -> list[Button]:
    """The whole group attacks as the menu says, at its setting."""
    group = [it for it in waiting if it.group and it.group == attacker.group]
    band = tuple(it.id for it in group if ctx.may("act", it) and not _has_attacked(ctx, it))
    if len(band) < 2:
        return []
    damage = wielded.damage if wielded.uses and ctx.may("see", attacker) else None
    invocation = attack(target=NEAREST, weapon=wielded.name, damage=damage, who=band)
    return [Button(f"All {len(band)}, each at the nearest", invocation, "once", row=1)]


def _weapon_buttons(ctx: Context, attacker: Character, wielded: Weapon) -> list[Button]:
    others = [it.name for it in weapons_at(ctx.table, attacker) if it.name != wielded.name]
    return [
        Button(
            f"Use {name}",
            attack_menu(first=attacker.id, weapon=name, chosen=True),
            in_place=True,
            quiet=True,
            row=2 + at // 5,
        )
        for at, name in enumerate(others[:_MOST_WEAPONS])
    ]


def _has_attacked(ctx: Context, character: Character) -> bool:
    go = go_of(ctx.table, character)
    return bool(go and go.attacked)


@action("strike")
async def strike(ctx: Context, *, by: Count, at: Count, weapon: str, chance: int | None = None) -> Card:
    """The attack on a button, as long as its chance is still the one on the label."""
    [attacker], [foe] = ctx.rehearsal().movers((by,)), ctx.rehearsal().movers((at,), "harm")
    afresh = Button("Attack", attack_menu(first=by, chosen=True))
    if _has_attacked(ctx, attacker.character):
        raise Refusal(f"{attacker.name} has attacked this turn. For another shot, use /attack.")
    shot = line_up(ctx.table, attacker, foe, weapon_for(ctx.table, attacker.character, weapon))
    shown = chance is not None and ctx.may("see", attacker.character)
    if shown and not why_not(shot) and (now := to_hit(shot).chance) != chance:
        raise RefusalWithWayOut(f"Things have changed: the chance is {now}% now.", buttons=[afresh])
    return await ctx.perform(attack(target=(at,), weapon=weapon, who=(by,)))
