"""The rules in words, for `/rules` and the docs. The text is read and filled in on first use."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from pydantic import ConfigDict

import data
from bot.refusal import Refusal
from bot.rules.frontiers.book import BOOK, RACE_WORDS, TERRAIN_WORDS
from bot.rules.topic_figures import GAMES, fill
from bot.text import fold, quoted, suggestion


class Written(data.Frozen):
    title: str
    words: tuple[str, ...]
    commands: tuple[str, ...]
    text: str


class Source(data.Frozen):
    """Besides the marks, a list of topics under each key of `GAMES`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, tuple[Written, ...]]

    marks: dict[str, str]


@dataclass(frozen=True, slots=True)
class Point:
    mark: str
    """One of `marks()`, or empty for a rule as it is printed."""
    text: str


@dataclass(frozen=True, slots=True)
class Topic:
    game: str
    title: str
    words: tuple[str, ...]
    commands: tuple[str, ...]
    points: tuple[Point, ...]


_WORDS_FROM_THE_BOOK = {
    "Races": tuple(RACE_WORDS),
    "Kinds of terrain": tuple(TERRAIN_WORDS),
    "Vehicles and animals": tuple(word for name, it in BOOK.vehicles.items() for word in (name, *it.aliases)),
}
_FILLER = frozenset({"a", "an", "and", "the", "of", "in", "on", "to", "for", "how", "can", "do", "i", "rule"})


@cache
def _source() -> Source:
    return data.load("topics", Source)


def marks() -> dict[str, str]:
    """What each mark means."""
    return _source().marks


@cache
def topics() -> tuple[Topic, ...]:
    return tuple(
        Topic(GAMES[game].title, it.title, it.words, it.commands, tuple(map(_point, fill(it.text, game))))
        for game, written in _source().__pydantic_extra__.items()
        for it in written
    )


def _point(line: str) -> Point:
    mark, _, text = line.partition(": ")
    return Point(mark, text) if mark in marks() else Point("", line)


def _key(text: str) -> tuple[str, ...]:
    """The words that matter, in the singular."""
    words = (
        re.sub("(?<=..[^s])s$", "", word) for word in re.findall(r"\w+", re.sub(r"'s\b", "", fold(text)))
    )
    return tuple(word for word in words if word not in _FILLER)


@cache
def _index() -> dict[tuple[str, ...], tuple[str, Topic]]:
    """Each topic by its title and words. A title beats a word, and a word beats one of the book's."""
    entries = [(topic.title, topic) for topic in topics()]
    entries += [(word, topic) for topic in topics() for word in topic.words]
    entries += [(word, topic) for topic in topics() for word in _WORDS_FROM_THE_BOOK.get(topic.title, ())]
    index: dict[tuple[str, ...], tuple[str, Topic]] = {}
    for word, topic in entries:
        index.setdefault(_key(word), (word, topic))
    return index


@lru_cache(maxsize=256)
def topics_like(typed: str) -> Sequence[tuple[str, Topic]]:
    """The topics that the text may mean, the likeliest first, each with the word that found it."""
    wanted = _key(typed)
    if not wanted:
        return [(topic.title, topic) for topic in topics()]
    ranked = sorted(
        ((fit, entry) for key, entry in _index().items() if (fit := _fit(wanted, key))),
        key=lambda pair: -pair[0],
    )
    best: dict[str, tuple[str, Topic]] = {}
    for _, (word, topic) in ranked:
        best.setdefault(topic.title, (word, topic))
    return list(best.values())


def _fit(wanted: tuple[str, ...], key: tuple[str, ...]) -> float:
    """Best is the very phrase; then one within the question, the longer the better; then one being typed."""
    if key == wanted:
        return 100
    if set(key) <= set(wanted):
        return 10 + len(key) + len("".join(key)) / 100
    return 1 if all(any(word.startswith(start) for word in key) for start in wanted) else 0


def find_topic(typed: str) -> Topic:
    if (wanted := _key(typed)) in _index():
        return _index()[wanted][1]
    if wanted and (found := topics_like(typed)):
        return found[0][1]
    hint = suggestion(typed, (word for word, _ in _index().values()))
    raise Refusal(f"No rule is about {quoted(typed)}.{hint} Pick from the list, or try a word like chasm.")
