"""Fills the games' figures into the rules' text, so that each figure is written down only once."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

import data
from bot.rules import action, potestas, torg
from bot.rules.figures import HOUR, MINUTE, counted, number, signed
from bot.rules.frontiers import book as frontiers
from bot.text import listed


@dataclass(frozen=True)
class Game:
    title: str
    figures: Mapping[str, Any]


def _game(title: str, book: data.Frozen, **derived: object) -> Game:
    return Game(title, dict(book) | derived)


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def _rolled_scores() -> Iterator[str]:
    lowest = 1
    for highest, score in frontiers.BOOK.creation.scores:
        yield f"{_span(lowest, highest)} → {score}"
        lowest = highest + 1


def _bonus_chart() -> Iterator[str]:
    push = torg.BOOK.push
    for bonus, run in groupby(range(1, len(push.bonuses) + push.bonus_step + 1), torg.bonus_for):
        totals = list(run)
        yield f"{_span(totals[0], totals[-1])} → {signed(bonus)}"


GAMES = {
    "frontiers": _game(
        "Star Frontiers",
        frontiers.BOOK,
        race=frontiers.RACES,
        slitherers=listed([race.name for race in frontiers.BOOK.races if race.gait == "slithering"]),
        turns_a_minute=Fraction(MINUTE, frontiers.TURN),
        rolled_scores=tuple(_rolled_scores()),
    ),
    "action": _game("Action", action.BOOK),
    "potestas": _game(
        "Potestas",
        potestas.BOOK,
        size_lap=len(potestas.BOOK.normal),
        creature_speeds={
            name: tuple(potestas.speeds(it).settings.values()) for name, it in potestas.BOOK.creatures.items()
        },
    ),
    "torg": _game(
        "Torg",
        torg.BOOK,
        value_lap=len(torg.BOOK.measures),
        round_seconds=torg.ROUND,
        minute_value=torg.value_of(MINUTE),
        hour_value=torg.value_of(HOUR),
        day_value=torg.value_of(24 * HOUR),
        bonus_chart=tuple(_bonus_chart()),
    ),
}
GAMES["shared"] = Game("All games", {key: game.figures for key, game in GAMES.items()})

_PLACE = re.compile(r"\{([^{}:]+)(?::([^{}]+))?\}")
_SHARES = {Fraction(1, 4): "a quarter", Fraction(1, 2): "half", Fraction(2): "twice"}
_EXAMPLES = 6


def fill(text: str, game: str) -> Iterator[str]:
    """The text's lines. The head of `data/topics.toml` explains the notation."""
    figures = GAMES[game].figures
    for line in text.splitlines():
        if not (repeated := re.fullmatch("each ([^:]+): (.*)", line)):
            yield _filled(line, figures)
            continue
        table = _look_up(repeated[1], figures)
        for key, it in table.items() if isinstance(table, Mapping) else enumerate(table):
            row = {"key": key, "it": it}
            if all(_look_up(path, row) is not None for path, _ in _PLACE.findall(line)):
                yield _filled(repeated[2], row)


def _filled(line: str, figures: Mapping[str, Any]) -> str:
    return _PLACE.sub(lambda place: _worded(_look_up(place[1], figures), place[2]), line)


def _look_up(path: str, figure: Any) -> Any:
    for step in path.split("."):
        if isinstance(figure, data.Frozen):
            figure = getattr(figure, step)
        else:
            figure = figure[int(step) if step.isdigit() else step]
    return figure


def _worded(figure: Any, style: str | None) -> str:
    match figure, style:
        case str(), None:
            return str(figure)
        case str(), "title":
            return str(figure[0].upper() + figure[1:])
        case dict(), _:
            return ", ".join(f"{key} {_worded(it, style)}" for key, it in figure.items())
        case tuple(), "and":
            return listed([_worded(it, None) for it in figure])
        case tuple(), "some":
            return ", ".join(figure[:_EXAMPLES])
        case tuple(), _:
            return ", ".join(_worded(it, style) for it in figure)
        case _, None:
            return number(figure)
        case _, "+":
            return signed(figure)
        case _, "%":
            return f"{number(100 * figure)}%"
        case _, "share":
            return _SHARES.get(figure, f"{number(figure)} times")
        case _, "turns":
            return "half a turn" if figure == Fraction(1, 2) else counted(figure, "turn")
    raise ValueError(f"{figure!r} has no style {style!r}")
