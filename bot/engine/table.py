"""One table: a channel's characters, scene and clock."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import cast

from bot.engine.core_rows import Clock, Member, Scene
from bot.engine.rows import KIND_OF, R, Row, character_of, kind_at
from bot.errors import Refusal
from bot.rules.frontiers.book import DEFAULT_RACE, RACE_WORDS, RACES
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.mover import Mover
from bot.rules.frontiers.schema import Race
from bot.text import fold, listed, quoted, suggestion

_HEAVY = 120
_FIRST_SCENE, _FIRST_CLOCK = Scene(), Clock()


class Table:
    """Never changed: `with_rows` returns another. `entries` is the length of its log.

    `damaged` are the keys of stored rows that could not be read, and are left out.
    """

    def __init__(self, rows: Mapping[str, Row], entries: int = 0, damaged: Sequence[str] = ()) -> None:
        self.rows = rows
        self.damaged = damaged
        self.entries: int = entries
        self.scene = self.get(Scene) or _FIRST_SCENE
        self.clock = self.get(Clock) or _FIRST_CLOCK

    def with_rows(self, changes: Mapping[str, Row | None], entries: int | None = None) -> "Table":
        rows = dict(self.rows)
        for key, row in changes.items():
            if row is None:
                rows.pop(key, None)
            else:
                rows[key] = row
        damaged = self.damaged and [key for key in self.damaged if key not in changes]
        return Table(rows, self.entries if entries is None else entries, damaged)

    @cached_property
    def size(self) -> int:
        """Roughly how many things it holds."""
        return sum([KIND_OF[type(row)].size(row) for row in self.rows.values()])

    @property
    def is_heavy(self) -> bool:
        """Whether work on it might hold up other tables."""
        return self.size > _HEAVY

    def get(self, model: type[R], key: object = None) -> R | None:
        """The row with that key, or the only one of its kind."""
        name = KIND_OF[model].name
        return cast("R | None", self.rows.get(name if key is None else f"{name}:{key}"))

    def every(self, model: type[R]) -> list[R]:
        return [row for row in self.rows.values() if type(row) is model]

    @cached_property
    def everybody(self) -> list[Character]:
        """In order of joining, the hidden included. Nothing that a player may read is made from this."""
        return sorted(self.every(Character), key=attrgetter("id"))

    @cached_property
    def characters(self) -> list[Character]:
        """Those whom the players know of."""
        return [character for character in self.everybody if not character.hidden]

    @cached_property
    def named(self) -> dict[str, Character]:
        return {fold(character.name): character for character in self.everybody}

    def character(self, character_id: int) -> Character | None:
        return self.get(Character, character_id)

    def owned_by(self, user: int) -> list[Character]:
        return [character for character in self.characters if character.owner == user]

    def active(self, user: int) -> Character | None:
        """The character that a user chose while it is still theirs to play, or else their newest."""
        member = self.get(Member, user)
        chosen = self.character(member.active) if member else None
        if chosen and (self.is_referee(user) or (chosen.owner in (user, None) and not chosen.hidden)):
            return chosen
        return next((it for it in reversed(self.owned_by(user)) if not it.vehicle), None)

    def is_referee(self, user: int) -> bool:
        return self.scene.referee is not None and self.scene.referee.id == user

    @property
    def has_screen(self) -> bool:
        """Whether there are secrets here: a referee is seated, or has left them behind."""
        return self.scene.referee is not None or self.scene.screened

    def known_to(self, user: int) -> list[Character]:
        return self.everybody if self.is_referee(user) else self.characters

    def keeps_secret(self, character: Character) -> bool:
        """Whether only the referee may see this character's sheet and Stamina."""
        return character.owner is None and (self.has_screen or character.hidden)

    @cached_property
    def carried(self) -> set[int]:
        return {burden.passenger for character in self.everybody for burden in character.burdens}

    def bearers(self, passenger: int) -> list[Character]:
        if passenger not in self.carried:
            return []
        return [it for it in self.everybody if any(burden.passenger == passenger for burden in it.burdens)]

    @cached_property
    def races(self) -> dict[str, Race]:
        return RACES | {fold(race.name): race for race in self.every(Race)}

    def race(self, key: str | None) -> Race:
        """A character with a speed in place of a race climbs, swims and leaps as a Human does."""
        return (self.get(Race, key) or RACES[key]) if key else DEFAULT_RACE

    def find_race(self, typed: str) -> str:
        """The key of the race that this text names."""
        word, races = fold(typed).strip(), self.races
        if word not in races:
            word = re.sub(r"\W*\b(?:fe)?male\b\W*|\W+[mf]\W*$", "", word)
        if key := word if word in races else RACE_WORDS.get(word):
            return key
        names = [race.name for race in races.values()]
        hint = suggestion(typed, names) or f" There are {listed(names)}."
        raise Refusal(f"{quoted(typed)} is not a race here.{hint} /race set makes a new one.")

    def mover(self, character: Character) -> Mover:
        return Mover(
            character, self.race(character.race), self.scene, self.clock.now, self.keeps_secret(character)
        )

    def faults(self) -> list[str]:
        """Whatever makes these rows no table. Undo and imports, which bring in rows whole, ask this."""
        faults = []
        for kind, count in Counter(map(kind_at, self.rows)).items():
            if kind.most and count > kind.most:
                faults.append(f"there would be more than {kind.most} {kind.exported_as}")
        return faults + [fault for found in self.unsound().values() for fault in found]

    def unsound(self) -> dict[str, list[str]]:
        """The faults of each row that has any, by its key."""
        faults = {}
        for key, row in self.rows.items():
            kind, character = kind_at(key), character_of(row)
            if character is not None and not self.character(character) and not kind.incidental:
                faults[key] = [f"a {kind.name} would belong to somebody who is not at the table"]
            elif found := list(kind.check(row, self)):
                faults[key] = found
        return faults
