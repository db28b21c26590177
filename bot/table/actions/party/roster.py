"""Reading what makes a character, and letting one join or leave the table."""

import re
from collections.abc import Sequence
from fractions import Fraction

from bot import limits
from bot.refusal import Refusal
from bot.rules.frontiers.character import Character, Item, Skill
from bot.table.play import Play
from bot.text import fold, listed, quoted

_SKILL = re.compile(r"(.*?)(?:[ :=(]*(?:\b(?:level|lvl|lv) ?)?([0-9]+)\)?)?", re.IGNORECASE)


def read_name(typed: str, of: str = "A character") -> str:
    if not 0 < len(typed) <= limits.NAME_LENGTH or not fold(typed).strip():
        raise Refusal(f"{of} needs a name, of up to {limits.NAME_LENGTH} characters.")
    return typed


def read_skills(typed: str) -> tuple[Skill, ...]:
    """`running, beam 2`; `none` is none."""
    skills = {}
    for part in filter(None, map(str.strip, re.split("[,;]", typed))):
        parts = _SKILL.fullmatch(part) if len(part) <= 2 * limits.NAME_LENGTH else None
        name, level = (parts[1], int(parts[2] or 1)) if parts else ("", 0)
        if (
            not 0 < len(name) <= limits.NAME_LENGTH
            or not 1 <= level <= limits.SKILL_LEVEL
            or name.endswith((" -", "."))
        ):
            raise Refusal(
                f"{quoted(part)} is not a skill. Give a name of up to {limits.NAME_LENGTH} characters, "
                f"and a level from 1 to {limits.SKILL_LEVEL} if you like: running, beam 2."
            )
        skills[fold(name)] = Skill(name=name, level=level)
    if len(skills) > limits.SKILLS:
        raise Refusal(f"A character has at most {limits.SKILLS} skills.")
    return () if list(skills) == ["none"] else tuple(skills.values())


def with_gear(items: Sequence[Item], kg: Fraction) -> tuple[Item, ...]:
    """The same named items, and `kg` of unnamed gear."""
    return (*([Item(kg=kg)] if kg else []), *(item for item in items if item.name))


def admit(play: Play, newcomers: Sequence[Character]) -> list[Character]:
    """Seat new characters, giving each its id, or refuse them all."""
    present = play.table.characters
    if any(character.owner is None for character in newcomers):
        play.require("table")
    if len(present) + len(newcomers) > limits.CHARACTERS:
        raise Refusal(
            f"A table holds {limits.CHARACTERS} characters, and this one has {len(present)}. "
            "Make room with /character remove."
        )
    refuse_taken_names(present, [character.name for character in newcomers])
    admitted = [character.but(id=number) for number, character in enumerate(newcomers, play.new_id())]
    play.put(*admitted)
    play.about += [character.id for character in admitted]
    return admitted


def refuse_taken_names(present: Sequence[Character], names: Sequence[str]) -> None:
    known = {fold(character.name): character.name for character in present}
    taken = []
    for name in names:
        taken += [known[fold(name)]] if fold(name) in known else []
        known[fold(name)] = name
    if taken:
        raise Refusal(f"There is already somebody called {listed(taken)} here. Choose another name.")
