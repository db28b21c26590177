"""One table: a channel's characters, scene and clock."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from bot import limits
from bot.refusal import Refusal
from bot.rules.frontiers.book import DEFAULT_RACE, RACE_WORDS, RACES
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.chase import STRANGER, Chase
from bot.rules.frontiers.mover import Mover
from bot.rules.frontiers.schema import Race
from bot.table.rows import Clock, Macro, Member, Row, Scene
from bot.text import fold, listed, quoted, suggestion

Kind = TypeVar("Kind", bound=Row)

_FIRST_SCENE, _FIRST_CLOCK = Scene(), Clock()


class Table:
    """Never changed: `with_rows` returns another. `entries` is the length of its log."""

    def __init__(self, rows: Mapping[str, Any], entries: int = 0) -> None:
        self.rows: Mapping[str, Row] = rows
        self._row = rows.get  # untyped, as a key settles the kind of its row
        self.entries = entries
        self.scene: Scene = self._row("scene") or _FIRST_SCENE
        self.clock: Clock = self._row("clock") or _FIRST_CLOCK
        self.chase: Chase | None = self._row("chase")

    def with_rows(self, changes: Mapping[str, Row | None], entries: int | None = None) -> "Table":
        rows = dict(self.rows)
        for key, row in changes.items():
            if row is None:
                rows.pop(key, None)
            else:
                rows[key] = row
        return Table(rows, self.entries if entries is None else entries)

    def every(self, kind: type[Kind]) -> list[Kind]:
        return [row for row in self.rows.values() if type(row) is kind]

    @cached_property
    def characters(self) -> list[Character]:
        """In order of joining."""
        return sorted(self.every(Character), key=attrgetter("id"))

    def character(self, character_id: int) -> Character | None:
        character: Character | None = self._row(f"character:{character_id}")
        return character

    def member(self, user: int) -> Member | None:
        member: Member | None = self._row(f"member:{user}")
        return member

    def macro(self, name: str) -> Macro | None:
        macro: Macro | None = self._row(f"macro:{fold(name)}")
        return macro

    def owned_by(self, user: int) -> list[Character]:
        return [character for character in self.characters if character.owner == user]

    def active(self, user: int) -> Character | None:
        """The character that a user chose while it is still theirs to play, or else their newest."""
        member = self.member(user)
        chosen = self.character(member.active) if member else None
        if chosen and (chosen.owner in (user, None) or self.is_referee(user)):
            return chosen
        return next(reversed(self.owned_by(user)), None)

    def is_referee(self, user: int) -> bool:
        return self.scene.referee is not None and self.scene.referee.id == user

    def hides(self, character: Character) -> bool:
        """Whether only the referee may see this character's sheet and Stamina."""
        return character.owner is None and self.scene.referee is not None

    @property
    def carried(self) -> set[int]:
        return {burden.passenger for character in self.characters for burden in character.burdens}

    def bearers(self, passenger: int) -> list[Character]:
        return [
            it
            for it in self.characters
            if it.burdens and any(load.passenger == passenger for load in it.burdens)
        ]

    @property
    def races(self) -> dict[str, Race]:
        return RACES | {fold(race.name): race for race in self.every(Race)}

    def race(self, key: str | None) -> Race:
        """A character with a speed in place of a race climbs, swims and leaps as a Human does."""
        return (self._row(f"race:{key}") or RACES[key]) if key else DEFAULT_RACE

    def find_race(self, typed: str) -> str:
        """The key of the race that this text names."""
        word, races = fold(typed).strip(), self.races
        if key := word if word in races else RACE_WORDS.get(word):
            return key
        names = [race.name for race in races.values()]
        hint = suggestion(typed, names) or f" There are {listed(names)}."
        raise Refusal(f"{quoted(typed)} is not a race here.{hint} /race set makes a new one.")

    def mover(self, character: Character) -> Mover:
        return Mover(character, self.race(character.race), self.scene, self.clock.now)

    def faults(self) -> list[str]:
        """Whatever makes these rows no table. Undo and imports, which bring in rows whole, ask this."""
        ids, races = {character.id for character in self.characters}, self.races
        names = Counter(fold(character.name) for character in self.characters)
        faults = [f"two characters would be called {name}" for name, count in names.items() if count > 1]
        if len(ids) > limits.CHARACTERS:
            faults.append(f"there would be more than {limits.CHARACTERS} characters")
        for it in self.characters:
            if (it.race not in races) if it.race else not it.speed:
                faults.append(f"{it.name}'s race would be missing")
            if any(burden.passenger not in ids - {it.id} for burden in it.burdens):
                faults.append(f"{it.name} would carry somebody who is not at the table")
        if chase := self.chase:
            runners = [runner.character for runner in chase.runners]
            known = ids | {STRANGER} if chase.stranger else ids
            if not known.issuperset(runners) or len(set(runners)) < len(runners):
                faults.append("the chase would have a runner who is not at the table")
            elif chase.over or chase.lead >= min(it.position for it in chase.running("quarry")):
                faults.append("the chase would be over already")
        return faults
