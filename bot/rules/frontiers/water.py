"""Swimming, and holding one's breath."""

from dataclasses import dataclass
from fractions import Fraction

from bot.dice.source import Dice
from bot.rules.figures import MINUTE, Exact
from bot.rules.frontiers.book import BOOK
from bot.rules.frontiers.mover import Mover
from bot.rules.frontiers.speed import Pace, Speed, speed

_SWIMMING = BOOK.swimming
_FREE = _SWIMMING.free_minutes * MINUTE
_TIRING = _SWIMMING.tiring_minutes * MINUTE


def swimming_loss(swum: Exact) -> int:
    """The Stamina that `swum` seconds in the water cost in all."""
    return max(swum - _FREE, 0) // _TIRING * _SWIMMING.stamina_lost


def until_next_loss(swum: Exact) -> Exact:
    return _FREE + _TIRING * (max(swum - _FREE, 0) // _TIRING + 1) - swum


@dataclass(slots=True)
class Swim:
    """It ends short of the goal if the swimmer's strength gives out."""

    mover: Mover
    speeds: list[Speed]
    seconds: Exact = 0
    distance: Exact = 0


def swim(mover: Mover, pace: Pace, distance: Fraction) -> Swim:
    result = Swim(mover, [])
    while result.distance < distance and not (rate := speed(result.mover, pace)).stopped_by:
        if rate not in result.speeds:
            result.speeds.append(rate)
        stretch = min((distance - result.distance) / rate.metres_a_second, until_next_loss(result.seconds))
        result.mover = result.mover.hurt(
            swimming_loss(result.seconds + stretch) - swimming_loss(result.seconds)
        )
        result.seconds += stretch
        result.distance += stretch * rate.metres_a_second
    return result


def breath_turns(mover: Mover) -> int:
    return mover.full_stamina // _SWIMMING.breath_stamina_per_turn


def hold_breath(mover: Mover, turns: int, dice: Dice) -> list[list[int]]:
    """The dice of each turn past the limit, up to the one that kills."""
    rolls: list[list[int]] = []
    stamina = mover.stamina
    while len(rolls) < turns - breath_turns(mover) and stamina > 0:
        rolls.append(dice.roll(_SWIMMING.breath_die, _SWIMMING.breath_dice))
        stamina -= sum(rolls[-1])
    return rolls
