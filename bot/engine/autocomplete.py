"""What autocomplete offers. Suggestions never hold a score or Stamina, so they give away no NPC's sheet."""

import re
from collections.abc import Awaitable, Callable, Iterable

from bot.engine.asks import asks_at
from bot.engine.services import Tables
from bot.engine.table import Table
from bot.engine.who import KEYWORDS, RESERVED
from bot.rules.frontiers.book import BOOK, VEHICLES
from bot.rules.frontiers.character import LIMB_INJURIES, OFF_BALANCE, PRONE, UNCONSCIOUS
from bot.rules.frontiers.mover import FATIGUED, WINDED
from bot.text import fold

Suggestion = tuple[str, str]
"""A label to show, and the value that it fills in."""

Suggester = Callable[[Tables, int, int, str], Awaitable[Iterable[Suggestion]]]
"""From a table's id, a user and what they have typed so far."""


def matching(typed: str, words: Iterable[str]) -> list[Suggestion]:
    """Those that start with what was typed, then those that hold it."""
    wanted = fold(typed)
    found = [
        (not folded.startswith(wanted), word)
        for word in dict.fromkeys(words)
        if wanted in (folded := fold(word))
    ]
    return [(word, word) for _, word in sorted(found, key=lambda pair: pair[0])]


def _continuing(typed: str, words: list[str]) -> list[Suggestion]:
    """Complete the last item of a list with commas."""
    head, comma, tail = typed.rpartition(",")
    tail = tail.strip()
    minus = "-" if tail.startswith("-") else ""
    before = f"{head}, {minus}" if comma else minus
    taken = {fold(item.strip()) for item in head.split(",")}
    fresh = [word for word in words if fold(word) not in taken]
    whole = matching(typed, words) if before else []
    return whole + [(before + word, before + word) for word, _ in matching(tail.removeprefix(minus), fresh)]


def who(table: Table, user: int, typed: str) -> list[Suggestion]:
    known = table.known_to(user)
    own_first = sorted(known, key=lambda it: (it.owner != user, it.owner is None))
    names = {it.id: f'"{it.name}"' if fold(it.name) in RESERVED else it.name for it in known}
    players = [names[it.id] for it in own_first if it.owner]
    npcs = [it.group for it in own_first if it.group] + [names[it.id] for it in own_first if not it.owner]
    keywords = ["party", "mine", "npcs", "all", *(["failed", "passed"] if asks_at(table) else [])]
    keywords += ["hidden"] if len(known) > len(table.characters) else []
    offered = _continuing(typed, [*players, *keywords, *npcs])
    return [
        (f"{label} ({KEYWORDS[label]})" if label in keywords else label, value) for label, value in offered
    ]


def races(table: Table, user: int, typed: str) -> list[Suggestion]:
    return matching(typed, [race.name for race in table.races.values()])


def conditions(table: Table, user: int, typed: str) -> list[Suggestion]:
    now = table.clock.now
    held = [
        it.name for one in table.characters for it in one.conditions if it.until is None or it.until > now
    ]
    return matching(
        typed, [*held, *LIMB_INJURIES, UNCONSCIOUS, PRONE, OFF_BALANCE, WINDED, FATIGUED, "streak"]
    )


def items(table: Table, user: int, typed: str) -> list[Suggestion]:
    visible = [it for it in table.characters if not table.keeps_secret(it) or table.is_referee(user)]
    return matching(typed, [item.name for character in visible for item in character.items if item.name])


def skills(table: Table, user: int, typed: str) -> list[Suggestion]:
    return [(typed, typed), *(it for it in _continuing(typed, list(BOOK.skills.names)) if it[1] != typed)]


def conveyances(table: Table, user: int, typed: str) -> list[Suggestion]:
    return matching(typed, ["foot", *VEHICLES])


def route(table: Table, user: int, typed: str) -> list[Suggestion]:
    """Offer the terrains once the last leg has its distance or time."""
    unfinished = re.fullmatch(r"(.*\d ?(?:km|h|m|mi|miles|days?|min)\b) ?([a-z]*)", typed, re.IGNORECASE)
    if not unfinished:
        return [(typed, typed)] if typed else matching("", ["10 km", "2 h", "12 km clear, 4 km rugged"])
    routes = [f"{unfinished[1]} {terrain}" for terrain, _ in matching(unfinished[2], BOOK.terrain.words)]
    return [(it, it) for it in dict.fromkeys([typed, *routes])]
