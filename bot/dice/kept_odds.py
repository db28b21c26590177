"""The odds of keeping some of several like dice."""

from collections.abc import Callable, Sequence

from bot.dice.spread import Spread, Work, weight

# icepool recurses once for each face, and its time grows with their square.
ICEPOOL_FACES = 200


def best_of(die: Spread[int], count: int, highest: bool, work: Work) -> Spread[int]:
    """The highest die is a face if all are at most that face, but not all are below it."""
    bits = count * weight(die).bit_length()
    work.spend(len(die) * 3, bits, bits)
    best: Spread[int] = {}
    so_far = all_below = 0
    for face in sorted(die, reverse=not highest):
        so_far += die[face]
        best[face] = so_far**count - all_below
        all_below += best[face]
    return best


def sum_of_places(
    die: Spread[int], count: int, places: Sequence[int], worth: Callable[[int], int], work: Work
) -> Spread[int]:
    """The worth of the dice in some neighbouring `places`, counted from the lowest die."""
    # icepool goes face by face from the nearer end, trying each number of dice on each sum so far.
    worths = work.map(die, worth, 20)
    reach = min(places[-1] + 1, count - places[0])
    sums = len(places) * (max(worths) - min(worths) + 1)
    steps = len(die) * reach * (reach * sums // 3 + 150 + count * 50 + len(die) * 5)
    work.spend(steps + count * count * len(set(die.values())), count * weight(die).bit_length(), 50)

    from icepool import Die, math  # type: ignore[import-untyped]
    from icepool.evaluator import SumEvaluator  # type: ignore[import-untyped]
    from icepool.generator.pool import PoolSource  # type: ignore[import-untyped]

    try:
        return dict(SumEvaluator(worth).evaluate(Die(die).pool(count)[places[0] : places[-1] + 1]).items())
    finally:
        # icepool never empties these, and a bot runs for months.
        PoolSource._new_raw.cache_clear()
        math.comb_row_cache.clear()
