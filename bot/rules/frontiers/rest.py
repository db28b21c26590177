"""What rest and sleep restore. Breath and streaks come back with the clock alone."""

from math import floor

from bot.rules.figures import HOUR
from bot.rules.frontiers.book import BOOK
from bot.rules.frontiers.mover import Mover

_SECONDS_PER_STAMINA = BOOK.rest.hours_per_stamina * HOUR


def rested(mover: Mover, seconds: int, *, asleep: bool) -> Mover:
    character = mover.character
    marched = 0 if asleep else character.marched
    if not character.damage or mover.stamina <= 0:
        return mover.but(marched=marched) if marched != character.marched else mover
    healed, towards_next = divmod(character.rested + seconds, _SECONDS_PER_STAMINA)
    damage = max(character.damage - healed, 0)
    return mover.but(damage=damage, rested=towards_next if damage else 0, marched=marched)


def rest_until_unwounded(mover: Mover) -> int:
    """The seconds of rest after which a wounded character no longer is."""
    lacking = floor(mover.full_stamina * BOOK.wounded_share) + 1 - mover.stamina
    return lacking * _SECONDS_PER_STAMINA - mover.character.rested
