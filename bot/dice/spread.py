"""Exact distributions, and the arithmetic on them. Each step is priced, and refused, before it runs."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from bot.dice import limits
from bot.dice.errors import TooLarge

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)
C = TypeVar("C", bound=Hashable)

# Every possible outcome with a whole weight above zero. Its chance is its share of all the weight.
Spread = dict[A, int]

# Multiplying weights of this many bits doubles the time of a step.
_BITS_IN_A_STEP = 400


def weight(spread: Spread[A]) -> int:
    return sum(spread.values())


def split(spread: Spread[A], test: Callable[[A], bool]) -> tuple[Spread[A], Spread[A]]:
    """The outcomes that pass the test, and the others."""
    passed = {outcome: share for outcome, share in spread.items() if test(outcome)}
    return passed, {outcome: share for outcome, share in spread.items() if outcome not in passed}


class Work:
    """The steps that one command may still take. Counting them gives every machine the same answers."""

    def __init__(self) -> None:
        self._steps_left = limits.ODDS_STEPS

    def spend(self, steps: int, bits: int = 0, times_bits: int = 0) -> None:
        """Pays for steps that each multiply a number of `bits` by one of `times_bits`."""
        self._steps_left -= steps + steps * (bits + 50) * (times_bits + 50) // _BITS_IN_A_STEP**2
        if self._steps_left < 0:
            raise TooLarge("That has too many outcomes to work out exactly. Try fewer or smaller dice.")

    def map(self, spread: Spread[A], change: Callable[[A], B], cost: int = 1) -> Spread[B]:
        self.spend(len(spread) * cost)
        changed: Spread[B] = defaultdict(int)
        for outcome, share in spread.items():
            changed[change(outcome)] += share
        return changed

    def pair(self, left: Spread[A], right: Spread[B], join: Callable[[A, B], C], cost: int = 1) -> Spread[C]:
        """Two independent rolls as one. `cost` is the steps that one `join` takes."""
        pairs = len(left) * len(right)
        self.spend(pairs * (cost - 1) + 5)
        self.spend(pairs, weight(left).bit_length(), weight(right).bit_length())
        joined: Spread[C] = defaultdict(int)
        for one, share in left.items():
            for other, other_share in right.items():
                joined[join(one, other)] += share * other_share
        return joined

    def mix(self, choices: Iterable[tuple[int, Spread[A]]]) -> Spread[A]:
        """One of several rolls, each as likely as its weight."""
        weighed = [(likelihood, spread, weight(spread)) for likelihood, spread in choices if likelihood]
        common = math.lcm(*{total for _, _, total in weighed})
        mixed: Spread[A] = defaultdict(int)
        for likelihood, spread, total in weighed:
            scale = likelihood * (common // total)
            self.spend(len(spread) + 5, total.bit_length(), scale.bit_length())
            for outcome, share in spread.items():
                mixed[outcome] += share * scale
        return mixed

    def add_up(self, die: Spread[int], count: int) -> Spread[int]:
        """The sum of `count` such dice: the coefficients of their polynomial to that power."""
        if count == 1:
            return die
        low, high = min(die), max(die)
        span, bits = count * (high - low), weight(die).bit_length()
        if len(die) == high - low + 1 and len(set(die.values())) == 1:
            self.spend(span * 3, count * bits, 200)
            ways = _fair_power(len(die), count)
        else:
            self.spend(span * (len(die) + 2), count * bits, bits + 50)
            ways = _power({face - low: share for face, share in die.items()}, count)
        return {count * low + above: share for above, share in enumerate(ways) if share}


def _power(die: Spread[int], count: int) -> list[int]:
    """J. C. P. Miller's recurrence: each coefficient follows from those before it. The lowest face is 0."""
    ways = [die[0] ** count]
    faces = [(face, share) for face, share in die.items() if face]
    for total in range(1, count * max(die) + 1):
        terms = (
            ((count + 1) * face - total) * share * ways[total - face]
            for face, share in faces
            if face <= total
        )
        ways.append(sum(terms) // (total * die[0]))
    return ways


def _fair_power(sides: int, count: int) -> list[int]:
    """The same for a fair die, whose polynomial (1 − x^sides) / (1 − x) leaves only three terms."""
    ways = [0] * sides + [1]
    for total in range(1, count * (sides - 1) + 1):
        ways.append(
            (
                (count + total - 1) * ways[-1]
                + (total - sides - count * sides) * ways[-sides]
                + (count * (sides - 1) + sides + 1 - total) * ways[-sides - 1]
            )
            // total
        )
    return ways[sides:]
