"""The scores of a new character."""

from bot import limits
from bot.rules.frontiers.book import BOOK
from bot.rules.frontiers.schema import Race


def average_scores(race: Race) -> tuple[int, ...]:
    return tuple(score for pair in race.scores for score in (pair, pair))


def rolled_score(d100: int, racial_average: int) -> int:
    base = next(score for highest, score in BOOK.creation.scores if d100 <= highest)
    return min(max(base + racial_average - BOOK.creation.base, 1), limits.SCORE)
