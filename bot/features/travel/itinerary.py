"""A journey in words, and a typed route as a picture."""

from collections.abc import Sequence

from bot.engine import Card, Context, Table
from bot.engine.wording import hide_if_npc, names_of, rate, state_lines, working
from bot.features.clock import what_passed
from bot.features.movement.swim import water_warnings
from bot.features.supplies import supply_lines
from bot.pictures.subjects import Band, Route
from bot.rules.figures import counted, duration, kilometres
from bot.rules.frontiers.book import game_time
from bot.rules.frontiers.schema import Terrain
from bot.rules.frontiers.travel import Expedition, Journey, Stage
from bot.rules.frontiers.travellers import PartyPace
from bot.text import bold, listed

_MOST_PACES = 4
_MOST_STAGES_ON_A_MAP = 8


def itinerary(
    ctx: Context, before: Table, expedition: Expedition, journey: Journey, *, on_a_map: bool
) -> Card:
    day, stages = ctx.scene.day, journey.stages
    is_plain = on_a_map and len(expedition.everybody) == 1 and not (expedition.ride or expedition.march)
    lines = [] if is_plain else [_party_line(expedition)]
    if on_a_map and len(stages) > _MOST_STAGES_ON_A_MAP:
        stages = _added_up(stages)
    for stage in stages:
        lines += _stage_lines(stage, len(stages) > 1, len(expedition.walkers), day)
    if journey.camps:
        where = listed([kilometres(it) if it else "the start" for it in journey.camps], most=6)
        lines.append(
            f"⛺ {counted(len(journey.camps), 'camp')} of {game_time(ctx.scene.camp, day)}, at {where}"
        )
    if any(stage.terrain == "water" and not stage.rest for stage in stages):
        lines += water_warnings(expedition.walkers)
    pairs = zip(expedition.everybody, journey.arrived, strict=True)
    worn = [
        new.character for old, new in pairs if old.stamina != new.stamina or set(new.status) - set(old.status)
    ]
    lines += [
        *state_lines(ctx.table, worn),
        *supply_lines([it.at(ctx.now) for it in journey.arrived]),
        *what_passed(before, ctx.table),
    ]
    bands = [
        Band(it.terrain, float(it.metres), kilometres(it.metres), _moving_time(it, day))
        for it in stages
        if not it.rest
    ]
    alt = f"The route: {', '.join(f'{band.distance} {band.terrain} in {band.time}' for band in bands)}"
    picture = Route(alt, tuple(bands), tuple(map(float, journey.camps))) if len(bands) > 1 else None
    return Card(f"{kilometres(journey.metres)} in {game_time(journey.seconds, day)}", lines, picture=picture)


def _added_up(stages: Sequence[Stage]) -> list[Stage]:
    """One stage for each terrain, at the pace that it began with."""
    totals: dict[Terrain, Stage] = {}
    for stage in stages:
        total = totals.setdefault(stage.terrain, Stage(stage.terrain, camps=1, paces=stage.paces[:1]))
        total.metres += stage.metres
        total.seconds += stage.seconds
        total.stamina_lost += stage.stamina_lost
    return list(totals.values())


def _party_line(expedition: Expedition) -> str:
    walkers, riders = (
        names_of([it.character for it in group], most=8) for group in (expedition.walkers, expedition.riders)
    )
    if expedition.ride:
        return f"By {expedition.ride.vehicle}{', flying high' if expedition.high else ''}" + (
            riders and f": {riders}"
        )
    return f"{'Without camping' if expedition.march else 'Going'}: {walkers}" + (
        riders and f", carrying {riders}"
    )


def _stage_lines(stage: Stage, one_of_several: bool, party: int, day: int) -> list[str]:
    if stage.rest:
        return [f"{bold(stage.rest.capitalize())} for {game_time(stage.seconds, day)}"]
    camps = " on the move" if stage.camps else ""
    lines = []
    for index, (start, pace) in enumerate(stage.paces[:_MOST_PACES]):
        leg = (
            f"{kilometres(stage.metres)} in {_moving_time(stage, day)}{camps}, at " if one_of_several else ""
        )
        lead = f"From {kilometres(start)}: " if index else f"{bold(stage.terrain.capitalize())}: {leg}"
        lines.append(lead + _pace_words(pace, party))
    if len(stage.paces) > _MOST_PACES:
        lines.append(f"The pace changes {counted(len(stage.paces) - _MOST_PACES, 'more time')}.")
    if stage.stamina_lost:
        lines.append(f"The swim costs each swimmer {stage.stamina_lost} Stamina.")
    return lines


def _moving_time(stage: Stage, day: int) -> str:
    """Between camps it is counted in hours, which a reader would not take for the days that passed."""
    return duration(stage.seconds, day=None if stage.camps else day)


def _pace_words(pace: PartyPace, party: int) -> str:
    speed, reasons = pace.speed, working(pace.speed.base, pace.speed.value, pace.speed.steps)
    if pace.set_by and len(speed.steps) == 1 and speed.ground != 1:
        reasons = ""  # the line has named the terrain already
    if hidden := [it for it in pace.set_by if it.secret]:
        reasons = hide_if_npc(hidden[0], reasons)
    set_by = f", set by {listed(pace.names, most=3)}" if 0 < len(pace.set_by) < party else ""
    return f"{'swimming ' if speed.pace == 'long_swim' else ''}{rate(speed)}{set_by}{reasons}"
