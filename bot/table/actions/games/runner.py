"""A character's speed, for the commands of any game: as it was given, or else as it runs now."""

from dataclasses import dataclass
from fractions import Fraction

from bot.refusal import Refusal
from bot.rules.figures import Exact
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.speed import speed
from bot.rules.scale import Scale
from bot.rules.speeds import SCALES, GivenSpeed
from bot.table.card import Card
from bot.table.play import Play
from bot.table.who import Who
from bot.table.wording import explained, mark, tone_of


@dataclass(frozen=True, slots=True)
class Runner:
    """With no name it is nobody: the figures were typed."""

    name: str = ""
    hidden: bool = False

    def tell(self, card: Card, passed: bool | None = None) -> Card:
        """The working gives away a sheet, so for a hidden NPC it goes to the referee alone."""
        words = f"{self.name}: {card.headline}" if self.name else card.headline
        card.headline = words if passed is None else f"{mark(passed)} {words}"
        card.tone = tone_of([passed])
        card.private = self.hidden
        return card


@dataclass(frozen=True, slots=True)
class Supplied:
    """`given` is None for a character of a race, and `words` then explain its running speed."""

    runner: Runner
    given: GivenSpeed | None
    per_second: Fraction
    words: str

    def is_native_to(self, scale: Scale) -> bool:
        return self.given is not None and SCALES.get(self.given.system) is scale

    def figure(self, scale: Scale) -> tuple[Exact, list[str]]:
        """The figure in this game, and a line about it if it had to be converted."""
        if self.given and self.is_native_to(scale):
            return self.given.figure, []
        return scale.figure_for(self.per_second), [f"Converted from {self.words}."]


def named(play: Play, who: Who, *, rolls: bool = False) -> Runner:
    """Whom typed figures are for, if anybody. A roll is always somebody's."""
    return Runner(play.actor.name if rolls else "") if who is None else _find(play, who, rolls)[0]


def _find(play: Play, who: Who, rolls: bool) -> tuple[Runner, Character]:
    character = play.character(who, "see")
    if rolls:
        play.require("act", [character])
    return Runner(character.name, play.table.hides(character)), character


def has_runner(play: Play, who: Who) -> bool:
    return who is not None or play.table.active(play.actor.id) is not None


def supplied(play: Play, who: Who, option: str, *, rolls: bool = False) -> Supplied:
    """The speed of `who` or of the actor's own character, in place of `option`."""
    if not has_runner(play, who):
        raise Refusal(f"Give {option}, or name a character with who.")
    runner, character = _find(play, who, rolls)
    if given := character.speed:
        return Supplied(runner, given, given.per_second(), str(given))
    run = speed(play.table.mover(character), "run")
    if not run.value:
        raise Refusal(f"{character.name} has no speed to convert: {explained(run)}. Give {option} instead.")
    return Supplied(runner, None, run.metres_a_second, f"a {run.pace} of {explained(run)}")
