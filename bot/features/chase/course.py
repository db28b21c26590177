"""Each thing of a course, played by the rule that its own command has."""

from collections.abc import Mapping

from bot import limits
from bot.dice.source import NoSuchFace
from bot.engine import Context
from bot.engine.outcomes import Outcome
from bot.engine.wording import check_words, hide_if_npc, mark, state_line
from bot.errors import Refusal
from bot.features.hazards.climb import attempt_climbs
from bot.features.hazards.danger import attempt_danger
from bot.features.hazards.fall import take_fall
from bot.features.hazards.leap import attempt_leap
from bot.rules.figures import metres
from bot.rules.frontiers.book import BOOK
from bot.rules.frontiers.character import OFF_BALANCE
from bot.rules.frontiers.chase import STRANGERS, Chase, Runner, chase_speeds, leaders
from bot.rules.frontiers.chase_turn import Setback
from bot.rules.frontiers.course import CLIMBS, Thing, corner_target
from bot.rules.frontiers.mover import Mover
from bot.rules.frontiers.schema import Terrain, Vehicle
from bot.rules.frontiers.speed import Speed
from bot.rules.maps.model import DOORS
from bot.text import bold

_LOST_BALANCE = Setback(OFF_BALANCE, stops=False, waits=BOOK.leaps.off_balance_turns)
_FALLEN = Setback("fallen", stuck=True)


class CourseMarshal:
    """For one turn. It keeps `movers` up to date with what befalls them, and tells it in `lines`."""

    def __init__(
        self, ctx: Context, chase: Chase, movers: dict[int, Mover], held_by: Mapping[int, str]
    ) -> None:
        self._ctx, self._chase, self._held_by = ctx, chase, held_by
        self._at_the_start, self.movers = dict(movers), movers
        self._speeds: dict[Terrain, dict[int, Speed]] = {}
        self.leaders: Mapping[int, int] = leaders(chase, movers)
        self.lines: list[str] = []

    def speed_in(self, character: int, terrain: Terrain) -> Speed:
        if terrain not in self._speeds:
            self._speeds[terrain] = chase_speeds(self._chase, self._at_the_start, self._held_by, terrain)
        return self._speeds[terrain][character]

    def play(self, runner: Runner, thing: Thing, speed: Speed) -> Setback | None:
        mover, drive = self.movers[runner.character], self._chase.drives.get(runner.side)
        vehicle = drive.figures if drive else mover.character.vehicle
        if thing.kind == "terrain":
            return self._stop(mover, thing, "cannot cross") if speed.stopped_by else None
        if thing.kind == "corner":
            return self._corner(runner, thing, speed, vehicle) if vehicle else None
        if vehicle:
            return self._stop(mover, thing, "has to pull up at")
        if thing.kind in DOORS:
            delay = BOOK.moving.first[thing.kind]
            self.lines.append(f"🚪 {bold(mover.name)} is held up by the {thing.kind} at {metres(thing.at)}")
            return Setback(f"at the {thing.kind}", waits=delay.turns, slowed=True)
        try:
            outcome = self._attempt(mover, thing, speed)
        except NoSuchFace:
            raise
        except Refusal:
            return self._stop(mover, thing, "cannot get past")
        self._tell(outcome, thing)
        if outcome.fell:
            return _FALLEN
        if thing.kind in CLIMBS:
            return Setback("climbing", waits=outcome.turns) if outcome.passed else _FALLEN
        return None if outcome.passed else _LOST_BALANCE

    def _attempt(self, mover: Mover, thing: Thing, speed: Speed) -> Outcome:
        ctx = self._ctx
        if thing.kind in CLIMBS:
            return attempt_climbs(ctx, [(mover, [])], thing.size, thing.kind, 0)[0]
        if thing.kind == "leap":
            outcome = attempt_leap(
                ctx,
                mover,
                "across",
                "running" if speed.pace == "run" else "standing",
                thing.size,
                thing.drop,
                0,
            )
            outcome.mover = outcome.mover.free_of(OFF_BALANCE)  # the chase counts that turn itself
            return outcome
        outcome = attempt_danger(ctx, mover, [])
        if not outcome.passed and thing.drop and not ctx.scene.weightless:
            outcome.summary += " and falls"
            take_fall(ctx, outcome, thing.drop)
        elif not outcome.passed:
            outcome.summary += ", and loses the next turn"
        return outcome

    def _corner(self, runner: Runner, thing: Thing, speed: Speed, vehicle: Vehicle) -> Setback | None:
        driver, rules = self.movers[runner.character], BOOK.driving
        if not (needed := corner_target(driver, speed.value, vehicle)):
            return None
        check = needed.roll(self._ctx)
        wrecked = not check.passed and check.roll - check.target.value > rules.wrecked_past
        summary = "takes the corner" if check.passed else "crashes" if wrecked else "skids to a stop"
        self._tell(Outcome(driver, summary, passed=check.passed, checks=[check]), thing)
        if not wrecked:
            return None if check.passed else Setback("skidded")
        riders = [
            runner.character,
            *(it for it, leader in self.leaders.items() if leader == runner.character),
        ]
        for rider in (it for it in riders if it not in STRANGERS):
            dice = min(speed.value // rules.crash_die_for, limits.DICE // limits.COURSE_RUNNERS)
            damage = sum(self._ctx.roll(rules.crash_die, dice))
            hurt = self.movers[rider] = self.movers[rider].hurt(damage)
            state = state_line(hurt)
            self.lines.append(
                f"{bold(hurt.name)} takes {damage} damage ({dice}d{rules.crash_die})"
                + hide_if_npc(hurt, f" · {state}")
            )
        return Setback("wrecked", stuck=True)

    def _stop(self, mover: Mover, thing: Thing, verb: str) -> Setback:
        self.lines.append(f"🚧 {bold(mover.name)} {verb} the {thing.name} at {metres(thing.at)}")
        return Setback(f"stopped by the {thing.name}", stuck=True)

    def _tell(self, outcome: Outcome, thing: Thing) -> None:
        """A stranger has no Stamina to tell of."""
        mover = outcome.mover
        is_stranger = not mover.character.id
        rolls = [check_words(mover, it) for it in outcome.checks]
        told = f"{mark(bool(outcome.passed))} At {metres(thing.at)} {bold(mover.name)} {outcome.summary}"
        self.lines.append(" · ".join([told, *rolls]))
        if outcome.harmed and not is_stranger:
            self.lines.append(state_line(mover))
        if not is_stranger:
            self.movers[mover.character.id] = mover
