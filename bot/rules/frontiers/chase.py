"""A chase as it stands, and everybody's speed in the coming turn."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from bot import limits
from bot.models import Figure, Frozen
from bot.rules.figures import HOUR, Exact
from bot.rules.frontiers.book import DEFAULT_RACE, MARCH, METRES_A_TURN_PER_KMH, TURN, VEHICLES, Setting
from bot.rules.frontiers.character import OFF_BALANCE, Character, Count, average_scores
from bot.rules.frontiers.course import Thing
from bot.rules.frontiers.mover import WINDED, Mover
from bot.rules.frontiers.schema import Name, Rate, Terrain, Vehicle
from bot.rules.frontiers.speed import Pace, Speed, apply_terrain, speed
from bot.rules.frontiers.travellers import is_mixed, tires
from bot.rules.frontiers.water import swimming_loss
from bot.rules.speeds import GivenSpeed

Side = Literal["quarry", "pursuer"]
RunnerState = Literal["running", "caught", "escaped"]

STRANGER = 0
STRANGERS = STRANGER, 2**53 - 1


def _has_figures(vehicle: str) -> str:
    if not (vehicle in VEHICLES and VEHICLES[vehicle].top):
        raise ValueError("that is no vehicle with a top speed")
    return vehicle


class Stranger(Frozen):
    """A runner who is not at the table, such as a boulder. Its character id is one of `STRANGERS`."""

    name: Name
    speed: GivenSpeed

    def mover(self, setting: Setting, now: int) -> Mover:
        character = Character(
            id=STRANGER, name=self.name, speed=self.speed, scores=average_scores(DEFAULT_RACE)
        )
        return Mover(character, DEFAULT_RACE, setting, now)


class Runner(Frozen):
    """`position` is metres from where the quarry started. It has `passed` so many things of the course.

    What it is `held_by` costs it `waits` whole turns, and then with `slowed` half of the next. With no
    end to that it is `stuck`. `pushed` is what a Torg push adds this turn, once one has been rolled.
    """

    character: Count
    side: Side
    position: Figure
    outcome: RunnerState = "running"
    passed: Count = 0
    held_by: Name | None = None
    waits: Count = 0
    slowed: bool = False
    stuck: bool = False
    pushed: Annotated[int, Field(ge=0, le=2)] | None = None


class Drive(Frozen):
    """The vehicle that a whole side is in. Its `speed` is in metres a turn, and `changed` once in a turn."""

    vehicle: Annotated[str, AfterValidator(_has_figures)]
    speed: Rate
    changed: bool = False

    @property
    def figures(self) -> Vehicle:
        return VEHICLES[self.vehicle]

    def top_speed(self, terrain: Terrain) -> Speed:
        top = Speed("walk", Fraction(self.figures.top or 0), Fraction(self.figures.top or 0), carried=True)
        apply_terrain(top, self.figures.row, terrain)
        return top

    def speed_in(self, terrain: Terrain) -> Speed:
        top = self.top_speed(terrain)
        return (
            top
            if top.value < self.speed or top.stopped_by
            else Speed("walk", self.speed, self.speed, carried=True)
        )


class Chase(Frozen):
    runners: tuple[Runner, ...]
    stranger: Stranger | None = None
    other_stranger: Stranger | None = None
    course: Annotated[tuple[Thing, ...], Field(max_length=limits.COURSE)] = ()
    drives: dict[Side, Drive] = Field(default_factory=dict)
    head_start: Annotated[Figure, Field(gt=0)]
    exit: Annotated[Figure, Field(gt=0)] | None = None
    overland: bool = False
    turns: Count = 0
    swum: Count = 0

    @property
    def turn_seconds(self) -> int:
        return HOUR if self.overland else TURN

    def running(self, side: Side) -> list[Runner]:
        return [runner for runner in self.runners if runner.side == side and runner.outcome == "running"]

    @property
    def strangers(self) -> dict[int, Stranger]:
        return {id: it for id, it in zip(STRANGERS, (self.stranger, self.other_stranger), strict=True) if it}

    def driver(self, side: Side) -> Runner | None:
        return next(iter(self.running(side)), None) if side in self.drives else None

    def terrain_under(self, runner: Runner, scene: Terrain) -> Terrain:
        return next(
            (it.terrain for it in reversed(self.course[: runner.passed]) if it.kind == "terrain"), scene
        )

    def with_runner(self, runner: Runner) -> "Chase":
        return self.but(runners=[runner if it.character == runner.character else it for it in self.runners])

    @property
    def over(self) -> bool:
        return not self.running("quarry") or not self.running("pursuer")

    @property
    def lead(self) -> Fraction:
        """Where the foremost pursuer is."""
        return max(runner.position for runner in self.running("pursuer"))


def chase_speeds(
    chase: Chase, movers: Mapping[int, Mover], held_by: Mapping[int, str], terrain: Terrain | None = None
) -> dict[int, Speed]:
    """The speed of everybody still running, on their own ground or `terrain`. `held_by` keeps some put."""
    speeds = {}
    for side in get_args(Side):
        runners, driver = chase.running(side), chase.driver(side)
        mixed = is_mixed([movers[runner.character] for runner in runners])
        for runner in runners:
            ruled = driver or runner
            mover = movers[ruled.character]
            ground = terrain or chase.terrain_under(ruled, mover.setting.terrain)
            rate = (
                _driven(chase, side, mover, ground) if driver else _speed(chase, runner, mover, mixed, ground)
            )
            if (
                reason := ruled.held_by
                if ruled.waits or ruled.stuck
                else not driver and held_by.get(runner.character)
            ):
                rate.stop(reason)
            speeds[runner.character] = rate
    _tie_bearers_together(chase, speeds, movers)
    return speeds


def _driven(chase: Chase, side: Side, driver: Mover, terrain: Terrain) -> Speed:
    rate = chase.drives[side].speed_in(terrain)
    if chase.overland:
        rate.pace, rate.base, rate.value = (
            "hike",
            rate.base / METRES_A_TURN_PER_KMH,
            rate.value / METRES_A_TURN_PER_KMH,
        )
    if driver.down:
        rate.stop(f"the driver is {driver.down}")
    return rate


def leaders(chase: Chase, movers: Mapping[int, Mover]) -> dict[int, int]:
    """Whom each rider and each passenger goes along with."""
    running = [it for it in chase.runners if it.outcome == "running"]
    borne = {
        load.passenger: it.character
        for it in reversed(running)
        for load in movers[it.character].character.burdens
    }
    drivers = {side: driver.character for side in chase.drives if (driver := chase.driver(side))}
    along = {it.character: drivers.get(it.side, borne.get(it.character, it.character)) for it in running}
    return {follower: along.get(leader, leader) for follower, leader in along.items() if follower != leader}


def _tie_bearers_together(chase: Chase, speeds: dict[int, Speed], movers: Mapping[int, Mover]) -> None:
    """Those who share a passenger go at the speed of the slowest of them, and so does the passenger."""
    bearers: dict[int, list[int]] = {}
    afoot = {it.character for it in chase.runners if it.side not in chase.drives}
    for runner in filter(afoot.__contains__, speeds):
        for burden in movers[runner].character.burdens:
            bearers.setdefault(burden.passenger, []).append(runner)
    for passenger, team in bearers.items():
        least = min(speeds[bearer].value for bearer in team)
        for bearer in team:
            speeds[bearer].become(least, "sharing a passenger")
        if passenger in speeds and passenger in afoot:
            speeds[passenger] = Speed(
                "hike" if chase.overland else "walk", least, least, ["carried"], carried=True
            )


def _speed(chase: Chase, runner: Runner, mover: Mover, mixed: bool, terrain: Terrain) -> Speed:
    if runner.pushed and (given := mover.character.speed):
        mover = mover.but(speed=given.but(figure=min(given.figure + runner.pushed, limits.TORG_SPEED)))
    surge = mover.character.surge
    pace: Pace = "walk" if mover.setting.weightless or (WINDED in mover.status and not surge) else "run"
    if chase.overland:
        pace, mover = "hike", mover.having_marched(MARCH + 1) if mover.marched == MARCH else mover
    burst = bool(surge and surge.roll <= surge.target)
    result = speed(
        mover,
        pace,
        terrain=terrain,
        burst=burst,
        in_mixed_party=mixed,
        over=_length_of_run(chase, runner, mover),
    )
    if OFF_BALANCE in mover.status and not chase.overland:
        result.stop(OFF_BALANCE)
    return result


def _length_of_run(chase: Chase, runner: Runner, mover: Mover) -> Exact:
    given = mover.character.speed
    if not given or not given.drops:
        return 0
    start = 0 if runner.side == "quarry" else -chase.head_start
    if chase.exit:
        return chase.exit - start
    return runner.position - start + given.per_second(runner.position - start) * chase.turn_seconds


def after_turn(mover: Mover, rate: Speed, before: Chase, after: Chase) -> Mover:
    """What a turn of the chase took out of a runner. `mover` is as at the end of that turn."""
    if mover.character.surge:
        mover = mover.but(surge=None, last_ran=mover.now)
    elif rate.pace == "run" and rate.value:
        mover = mover.after_running(1)
    if before.overland and rate.value and not rate.carried and tires(mover):
        mover = mover.having_marched(mover.at(mover.now - HOUR).marched + HOUR)
    if rate.pace in ("swim", "long_swim") and rate.value:
        mover = mover.hurt(swimming_loss(after.swum) - swimming_loss(before.swum))
    return mover
