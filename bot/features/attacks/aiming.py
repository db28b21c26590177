"""What the table already knows about an attack: who is a foe, how far off, and how each has moved."""

from collections.abc import Mapping
from math import inf

from bot.dice.notation import parse
from bot.dice.tree import pools
from bot.engine import Table
from bot.features.maps.reach import go_of, is_walled_off
from bot.features.maps.rows import squares_of
from bot.features.rolls.references import level_in
from bot.rules.figures import Exact, metres
from bot.rules.frontiers.attacks import Shot, Weapon, band_at
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.chase import Chase
from bot.rules.frontiers.fight import Fight
from bot.rules.frontiers.mover import Mover
from bot.rules.maps.walking import MovePace

_PACES = {"run": "running", "dodge": "dodging"}


def distance_between(table: Table, one: Character, other: Character) -> Exact | None:
    """In metres, by the chase if both are in it, and otherwise by the map."""
    chase = table.get(Chase)
    places = [it.position for it in chase.runners if it.character in (one.id, other.id)] if chase else []
    if len(places) == 2:
        return abs(places[0] - places[1])
    if not (squares := squares_of(table, one, other)):
        return None
    drawn, here, there = squares
    return drawn.grid.distance(here, there) * table.scene.square


def out_of_sight(table: Table, one: Character, other: Character) -> bool:
    squares = squares_of(table, one, other)
    return squares is not None and is_walled_off(*squares)


def foes_of(table: Table, attacker: Character, struck: Mapping[int, int] | None = None) -> list[Mover]:
    """Those of the other side who are on their feet, the nearest first. In a fight, only those in it.

    Of two who are as near, the one who has been `struck` less often comes first.
    """
    fight = table.get(Fight)
    others = [
        table.mover(it)
        for it in table.characters
        if bool(it.owner) != bool(attacker.owner) and not it.away and (not fight or it.id in fight.fighters)
    ]

    def how_far(foe: Mover) -> tuple[Exact | float, int]:
        distance = distance_between(table, attacker, foe.character)
        return inf if distance is None else distance, struck.get(foe.character.id, 0) if struck else 0

    return sorted((it for it in others if not it.down), key=how_far)


def line_up(
    table: Table, attacker: Mover, target: Mover, weapon: Weapon, distance: Exact | None = None
) -> Shot:
    own, theirs, fight = go_of(table, attacker.character), go_of(table, target.character), table.get(Fight)
    shot = Shot(attacker, target, weapon, level_in(attacker.character, weapon.skill) if weapon.skill else 0)
    shot.distance = (
        distance_between(table, attacker.character, target.character) if distance is None else distance
    )
    if own:
        shot.own_pace = _pace_word(own.pace)
    if theirs and fight:
        has_gone = theirs.pace or theirs.character in fight.done or target.down
        shot.target_pace = _pace_word(theirs.pace if has_gone else theirs.last_pace)
    return shot


def _pace_word(pace: MovePace | None) -> str:
    return _PACES.get(pace, "walking") if pace else "still"


def why_not(shot: Shot) -> str:
    """What stands in the way of the attack, if anything."""
    attacker, target, weapon = shot.attacker, shot.target, shot.weapon
    if attacker.down:
        return f"{attacker.name} cannot attack while {attacker.down}."
    if attacker.character.id == target.character.id or target.stamina <= 0:
        return (
            f"{target.name} is {'dead already' if target.stamina <= 0 else 'the attacker'}. "
            "Name another target."
        )
    if not weapon.ranges:
        if shot.aim or shot.cover != "none":
            return (
                f"Aim and cover are for ranged weapons, and this is {weapon.name}. "
                "Leave them out, or name a weapon."
            )
        if shot.distance and shot.distance > attacker.setting.square:
            return (
                f"{target.name} is {metres(shot.distance)} away, too far for {weapon.name}. "
                "Use another weapon, or /move to them."
            )
    elif shot.distance is None:
        return f"I do not know how far off {target.name} is. Give range, or put both on the map."
    elif not band_at(weapon, shot.distance):
        return (
            f"{target.name} is {metres(shot.distance)} away, "
            f"and the {weapon.name} reaches {metres(max(weapon.ranges))}."
        )
    elif shot.aim and shot.own_pace not in ("", "still"):
        return f"{attacker.name} has moved this turn, and so cannot aim."
    held = attacker.character.counter(weapon.uses.counter) if weapon.uses else None
    if held and held.value < cost_of(weapon):
        has = "too little" if attacker.secret else held.value
        return f"{attacker.name} has {has} {held.name}, and that takes {cost_of(weapon)}. /counter reloads."
    return ""


def cost_of(weapon: Weapon) -> int:
    if not weapon.uses:
        return 0
    dice = sum(pool.count for pool in pools(parse(weapon.damage)[0].value))
    return weapon.uses.amount * (max(dice, 1) if weapon.uses.per_die else 1)
