"""Who makes a roll, and what `@dex` or `@beam` means on their sheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.dice.rolling import NO_SHEET, Sheet
from bot.dice.tree import Reference, Roll
from bot.refusal import Refusal
from bot.rules.frontiers import checks
from bot.rules.frontiers.book import ABILITIES, SKILL_WORDS
from bot.rules.frontiers.character import Character
from bot.table.play import Play
from bot.table.who import Who
from bot.text import code, fold, listed, shorten, suggestion

_SCORES = {ability.lower(): ability for ability in ABILITIES}
_STAMINA = "stamina"


@dataclass(slots=True)
class Subject:
    """A character or a member. `hidden` if the roll reads a sheet that only the referee may see."""

    name: str
    sheet: Sheet
    hidden: bool = False


def subjects(play: Play, rolls: Sequence[Roll], who: Who, *, acting: bool) -> list[Subject]:
    names = dict.fromkeys(it.name for roll in rolls for it in roll.unknowns() if isinstance(it, Reference))
    if who is None and not names:
        active = play.table.active(play.actor.id)
        if active is None or not play.may("act", active):
            return [Subject(play.actor.name, NO_SHEET)]
    characters = play.characters(who, "act" if acting else "any")
    if not names:
        return [Subject(character.name, NO_SHEET) for character in characters]
    play.require("see", characters)
    return [
        Subject(it.name, {name: _figure(play, it, name) for name in names}, play.table.hides(it))
        for it in characters
    ]


def _figure(play: Play, character: Character, name: str) -> int:
    word = _spelling(name)
    if word == _STAMINA:
        return play.table.mover(character).stamina
    if word in _SCORES:
        return checks.target(play.table.mover(character), _SCORES[word]).value
    levels = {_spelling(skill.name): skill.level for skill in character.skills}
    if found := _matching(word, levels):
        if len(found) > 1:
            choices = listed([code(f"@{skill}") for skill in found], "or")
            raise Refusal(f"For {character.name}, {code('@' + name)} could be {choices}. Type more of it.")
        return levels[found[0]]
    # A skill that is known here is one that this character has not learnt. Anything else is a slip.
    visible = [it for it in play.table.characters if play.may("see", it)]
    if word in SKILL_WORDS or _matching(
        word, {_spelling(skill.name) for it in visible for skill in it.skills}
    ):
        return 0
    known = [f"@{it}" for it in (*_SCORES, _STAMINA, *levels)]
    hint = (
        suggestion(f"@{word}", known) or suggestion(f"@{word[:3]}", known) or f" There are {listed(known)}."
    )
    raise Refusal(
        f"{code('@' + shorten(name, 40))} is not on {character.name}'s sheet.{hint}",
        "/character edit adds skills.",
    )


def _spelling(name: str) -> str:
    """`Beam Weapons` is `beam_weapons`, and `climb` is `climbing`."""
    folded = fold(name)
    return "_".join(re.findall(r"[^\W_]+", SKILL_WORDS.get(folded, folded)))


def _matching(word: str, skills: Iterable[str]) -> list[str]:
    """The skill of that name, or else those whose names start with those words."""
    exact = [skill for skill in skills if skill.replace("_", "") == word.replace("_", "")]
    return exact or [skill for skill in skills if skill.startswith(f"{word}_")]
