"""The bot's own files: some characters, or a whole table, as versioned JSON."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

import orjson
from pydantic import Field, ValidationError

from bot import limits
from bot.refusal import Refusal
from bot.rules.frontiers.book import RACES
from bot.rules.frontiers.character import Character, Count
from bot.rules.frontiers.chase import STRANGER, Chase
from bot.rules.frontiers.schema import Race
from bot.sheets.files import EXPORT_FORMAT
from bot.table.actions.party.roster import with_gear
from bot.table.rows import Clock, Member, Row, Scene, key_of
from bot.table.state import Table
from bot.text import clean, fold, shorten
from data import Frozen

VERSION = 1

Kind = Literal["characters", "party"]

_LARGEST_NUMBER = 2**53
_LARGEST_USER = 2**63
_RULE_CONDITIONS = 6  # the injuries and the like, which count against no limit


class Export(Frozen):
    """Characters are numbered from 1. `active` are those that their own players have chosen."""

    kind: Kind
    scene: Scene = Scene()
    clock: Clock = Clock()
    races: tuple[Race, ...] = Field((), max_length=len(RACES) + limits.RACES)
    characters: tuple[Character, ...] = Field((), max_length=limits.CHARACTERS)
    active: tuple[Count, ...] = Field((), max_length=limits.CHARACTERS)
    chase: Chase | None = None

    def rows(self) -> list[Row]:
        members = [
            Member(id=it.owner, active=it.id) for it in self.characters if it.owner and it.id in self.active
        ]
        chase = [self.chase] if self.chase else []
        return [self.scene, self.clock, *self.races, *self.characters, *members, *chase]

    def table(self) -> Table:
        return Table({key_of(row): row for row in self.rows()})

    def numbered_from(self, first: int) -> "Export":
        """Whoever is not among the characters leaves the chase void, and their weight with their bearers."""
        ids = {character.id: number for number, character in enumerate(self.characters, first)}
        chase, runners = self.chase, ids | {STRANGER: STRANGER}
        if chase and all(runner.character in runners for runner in chase.runners):
            chase = chase.but(runners=[it.but(character=runners[it.character]) for it in chase.runners])
        else:
            chase = None
        return self.but(
            characters=[_renumbered(character, ids) for character in self.characters],
            active=sorted(ids[chosen] for chosen in self.active if chosen in ids),
            chase=chase,
        )

    def fields(self) -> dict[str, Any]:
        fields = self.model_dump(mode="json", exclude_defaults=True)
        for character in fields.get("characters", ()):
            if "owner" in character:
                character["owner"] = str(character["owner"])  # JavaScript tools would round it as a number
        return fields

    def to_bytes(self) -> bytes:
        document = {"format": EXPORT_FORMAT, "version": VERSION} | self.fields()
        return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _renumbered(character: Character, ids: Mapping[int, int]) -> Character:
    burdens = [it.but(passenger=ids[it.passenger]) for it in character.burdens if it.passenger in ids]
    items = character.items
    if absent := [it.kg for it in character.burdens if it.passenger not in ids]:
        items = with_gear(items, sum((it.kg for it in items if not it.name), sum(absent, Fraction(0))))
    return character.but(id=ids[character.id], burdens=burdens, items=items)


def export_party(table: Table, characters: Sequence[Character]) -> Export:
    """Who referees, and whether the scene is open, belong to the channel and stay behind."""
    owners = {character.id: character.owner for character in characters}
    return Export(
        kind="party",
        scene=table.scene.but(referee=None, open=False),
        clock=table.clock,
        races=tuple(sorted(table.every(Race), key=key_of)),
        characters=tuple(characters),
        active=tuple(it.active for it in table.every(Member) if owners.get(it.active) == it.id),
        chase=table.chase,
    ).numbered_from(1)


def export_characters(table: Table, characters: Sequence[Character]) -> Export:
    """The clock goes with them, since their conditions and supplies are timed by it."""
    races = [race for race in table.every(Race) if any(it.race == fold(race.name) for it in characters)]
    return Export(
        kind="characters",
        clock=Clock(now=table.clock.now),
        races=tuple(sorted(races, key=key_of)),
        characters=tuple(character.but(surge=None) for character in characters),
    ).numbered_from(1)


def read_export(document: Mapping[str, object]) -> Export:
    """Anybody may have edited the file, so it is held to everything that commands would have enforced."""
    version = document.get("version")
    if version != VERSION:
        if isinstance(version, int) and version > VERSION:
            raise Refusal("That export is from a newer release. Ask whoever runs this bot to upgrade it.")
        raise Refusal(f"That export has no version that I know. Its version should be {VERSION}.")
    try:
        export = Export.model_validate(
            {key: it for key, it in document.items() if key not in ("format", "version")}
        )
        export = Export.model_validate(_cleaned(export.model_dump(exclude_defaults=True)))
    except ValidationError as error:
        raise refusal_of([f"{_path(it['loc'])}: {clean(it['msg'])}." for it in _causes(error)]) from None
    export = export.but(scene=export.scene.but(referee=None, open=False))
    if faults := [*_faults(export), *_oversized(export.model_dump(exclude_defaults=True), ())]:
        raise refusal_of(faults)
    return export


def refusal_of(problems: Sequence[str], most: int = 15) -> Refusal:
    count = "a problem" if len(problems) == 1 else f"{len(problems)} problems"
    rest = [f"…and {len(problems) - most} more."] if len(problems) > most else []
    return Refusal(
        f"Nothing was imported: the file has {count}.", *[f"• {it}" for it in problems[:most]], *rest
    )


def _causes(error: ValidationError) -> list[Any]:
    """Without the complaints that follow from others, such as a list being short of the item that failed."""
    errors = error.errors(include_url=False, include_input=False)
    parents = {it["loc"][:end] for it in errors for end in range(len(it["loc"]))}
    return [it for it in errors if it["loc"] not in parents]


def _cleaned(value: object) -> object:
    if isinstance(value, dict):
        return {key: _cleaned(it) for key, it in value.items()}
    if isinstance(value, tuple):
        return tuple(map(_cleaned, value))
    return clean(value) if isinstance(value, str) else value


def _path(steps: Sequence[int | str]) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return shorten(clean(path.removeprefix(".")), 100)


def _oversized(value: object, steps: tuple[int | str, ...]) -> Iterator[str]:
    """A number that fits today, but that play would soon push past what can be stored."""
    if isinstance(value, dict | tuple):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _oversized(part, (*steps, step))
    elif isinstance(value, int) and abs(value) >= (
        _LARGEST_USER if steps[-1] == "owner" else _LARGEST_NUMBER
    ):
        yield f"{_path(steps)}: that number is too large."


def _faults(export: Export) -> Iterator[str]:
    repeats = Counter([*map(key_of, export.races), *map(key_of, export.characters)])
    yield from (
        f"Two entries are both {key.replace(':', ' ')}." for key, count in repeats.items() if count > 1
    )
    for it in export.characters:
        if not it.id or it.owner == 0 or not fold(it.name).strip():
            yield f"{it.name} needs a name, and an id and any owner above 0."
        if it.race is not None and it.speed:
            yield f"{it.name} has both a race and a speed. Keep one."
        if len(it.items) > limits.ITEMS + 1 or len(it.conditions) > limits.CONDITIONS + _RULE_CONDITIONS:
            yield f"{it.name} has over {limits.ITEMS} items or {limits.CONDITIONS} made-up conditions."
        if len({burden.passenger for burden in it.burdens}) < len(it.burdens):
            yield f"{it.name} carries the same passenger twice."
        if any(item.since > export.clock.now for item in it.items):
            yield f"{it.name} has an item whose since is later than the clock."
    yield from (f"{fault[0].upper()}{fault[1:]}." for fault in export.table().faults())
