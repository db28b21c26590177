"""What a game tells the others about its speeds."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bot.refusal import Refusal
from bot.rules.figures import Exact, number


@dataclass(frozen=True)
class Scale:
    """One game's way of writing a speed as a single figure, such as `torg 9`."""

    game: str
    words: tuple[str, ...]
    """What people type beside the figure. The first is the one that is stored and shown."""
    whole: range | None
    """The figures that the game has, if it has only whole ones."""
    per_second: Callable[[Fraction, Fraction], Fraction]
    """Metres a second for a figure, kept up over a run of so many metres."""
    figure_for: Callable[[Fraction], Exact]
    """The game's own figure for so many metres a second."""
    describe: Callable[[Exact], str]
    drops: tuple[Fraction, ...] = ()


def require_within(noun: str, figure: Exact, least: int, most: int) -> None:
    if not least <= figure <= most:
        raise Refusal(
            f"{noun} runs from {number(least)} to {number(most)}, so it cannot be {number(figure)}."
        )
