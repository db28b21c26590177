"""A character at one moment in one place, with everything that follows from that."""

from dataclasses import dataclass
from math import ceil, floor

from bot.rules.figures import MINUTE, Exact
from bot.rules.frontiers.book import ABILITIES, BOOK, MARCH, SKILL_WORDS, TURN
from bot.rules.frontiers.character import BROKEN_LEG, UNCONSCIOUS, Character, Condition
from bot.rules.frontiers.schema import Ability, Race
from bot.rules.frontiers.setting import Setting
from bot.text import fold

DEAD = "dead"
WOUNDED = "wounded"
ENCUMBERED = "encumbered"
OVERLOADED = "overloaded"
WINDED = "winded"
FATIGUED = "fatigued"
IMMOBILE = (DEAD, UNCONSCIOUS, BROKEN_LEG, OVERLOADED)

_SCORE_INDEX = {ability: index for index, ability in enumerate(ABILITIES)}
_WOUNDED_PARTS, _WOUNDED_WHOLE = BOOK.wounded_share.as_integer_ratio()


@dataclass(frozen=True, slots=True)
class LoadLimits:
    """The kg above which a character is encumbered, is overloaded, and cannot lift at all."""

    encumbered: Exact
    overloaded: Exact
    lift: Exact


class Mover:
    """Never changed: each method that would change one returns another."""

    __slots__ = ("character", "conditions", "load", "now", "race", "setting", "skills", "stamina", "status")

    def __init__(self, character: Character, race: Race, setting: Setting, now: Exact) -> None:
        self.character = character
        self.race = race
        self.setting = setting
        self.now = now
        self.stamina = self.full_stamina - character.damage
        self.skills = [SKILL_WORDS.get(fold(skill.name)) for skill in character.skills]
        self.conditions = [it for it in character.conditions if it.until is None or it.until > now]
        self.load: Exact = sum([item.weight(now) for item in character.items], 0)
        self.load += sum([burden.kg for burden in character.burdens])
        self.status = self._name_conditions()

    def _name_conditions(self) -> list[str]:
        names = [DEAD] if self.stamina <= 0 else [WOUNDED] if self._is_wounded() else []
        names += [condition.name for condition in self.conditions]
        if self.load:
            limits = self.load_limits()
            if self.load > limits.overloaded:
                names.append(OVERLOADED)
            elif self.load > limits.encumbered:
                names.append(ENCUMBERED)
        if self.character.turns_run and self.running_turns_left == 0:
            names.append(WINDED)
        if self.character.marched > MARCH:
            names.append(FATIGUED)
        return names

    def _is_wounded(self) -> bool:
        return self.stamina * _WOUNDED_WHOLE <= self.full_stamina * _WOUNDED_PARTS

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def full_stamina(self) -> int:
        return self.sheet("STA")

    @property
    def immobile(self) -> list[str]:
        """Every reason why this character cannot move at all."""
        return [name for name in self.status if name in IMMOBILE]

    def sheet(self, ability: Ability) -> int:
        return self.character.scores[_SCORE_INDEX[ability]]

    def score(self, ability: Ability) -> int:
        """The score as a check uses it."""
        if ability == "STA":
            return self.stamina
        if ability in ("DEX", "RS") and FATIGUED in self.status:
            return floor(self.sheet(ability) * BOOK.halving)
        return self.sheet(ability)

    def load_limits(self) -> LoadLimits:
        capacity = max(self.sheet("STR") + self.setting.gravity_adds("capacity"), 0)
        overloaded = capacity * BOOK.load.wounded_share if self._is_wounded() else capacity
        return LoadLimits(capacity * BOOK.load.encumbered_share, overloaded, capacity * BOOK.load.lift_share)

    @property
    def endurance_minutes(self) -> int:
        untrained = ceil(self.full_stamina / BOOK.endurance.stamina_per_minute)
        if "running" not in self.skills:
            return untrained
        return max(untrained, ceil(self.sheet("STR") / BOOK.skills.running_strength_per_minute))

    @property
    def recovery_seconds(self) -> int:
        skilled = "running" in self.skills
        return MINUTE * (BOOK.skills.running_recovery_minutes if skilled else BOOK.endurance.recovery_minutes)

    @property
    def recovers_at(self) -> int:
        return self.character.last_ran + self.recovery_seconds

    @property
    def turns_run(self) -> int:
        return self.character.turns_run if self.now < self.recovers_at else 0

    @property
    def streak(self) -> int:
        return self.character.streak if self.now < self.recovers_at else 0

    @property
    def running_turns_left(self) -> int | None:
        """None for a character with a given speed, who keeps it up."""
        if self.character.speed:
            return None
        return max(self.endurance_minutes * MINUTE // TURN - self.turns_run, 0)

    def but(self, **changes: object) -> "Mover":
        return Mover(self.character.but(**changes), self.race, self.setting, self.now)

    def at(self, now: Exact) -> "Mover":
        return Mover(self.character, self.race, self.setting, now)

    def hurt(self, damage: int) -> "Mover":
        """Negative damage heals, up to full Stamina."""
        return self.but(damage=max(self.character.damage + damage, 0)) if damage else self

    def suffering(self, *added: Condition) -> "Mover":
        """With these conditions, each in place of any of the same name."""
        replaced = {fold(condition.name) for condition in added}
        return self.but(conditions=(*(it for it in self.conditions if fold(it.name) not in replaced), *added))

    def free_of(self, *names: str) -> "Mover":
        kept = tuple(condition for condition in self.conditions if condition.name not in names)
        return self if len(kept) == len(self.conditions) else self.but(conditions=kept)

    def after_running(self, turns: int, **changes: object) -> "Mover":
        spent = {"turns_run": self.turns_run + turns, "last_ran": self.now, "streak": self.streak}
        return self.but(**spent | changes) if turns else self
