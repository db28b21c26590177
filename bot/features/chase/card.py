"""How a chase stands, in words and as a picture."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from bot.engine import Card, Table
from bot.engine.wording import hide_if_npc, mark, names_of, rate
from bot.pictures.subjects import Lane, Track
from bot.rules.figures import KILOMETRE, counted, kilometres, metres, number
from bot.rules.frontiers.character import is_foreign
from bot.rules.frontiers.chase import STRANGERS, Chase, Runner, chase_speeds
from bot.rules.frontiers.course import corner_target
from bot.rules.frontiers.mover import WINDED, Mover
from bot.rules.frontiers.running import burst_target
from bot.rules.frontiers.speed import Speed
from bot.text import bold, listed, to_plain

_HEADINGS = {"quarry": "Fleeing", "pursuer": "Chasing"}


def chase_card(table: Table, chase: Chase) -> Card:
    movers = runners_of(table, chase)
    speeds = {} if chase.over else chase_speeds(chase, movers, held_back(table))
    lead = chase.lead
    hindmost = min((it.position for it in chase.running("quarry")), default=None)
    # Members of a group who run abreast and alike share a line.
    packs: dict[tuple[object, ...], list[Runner]] = {}
    for runner in sorted(chase.runners, key=lambda it: (it.side != "quarry", -it.position)):
        mover = movers[runner.character]
        ruled = chase.driver(runner.side) or runner
        pace = _pace_words(chase, ruled, movers[ruled.character], speeds.get(runner.character))
        alike = (
            runner.side in chase.drives or mover.character.group or runner.character,
            runner.side,
            runner.outcome,
            runner.position,
            pace,
        )
        packs.setdefault(alike, []).append(runner)
    lines: list[str] = []
    lanes: list[Lane] = []
    for (*_, pace_words), [runner, *others] in packs.items():
        name = names_of([movers[it.character].character for it in (runner, *others)])
        place, speed = _place(chase, runner, lead, hindmost), speeds.get(runner.character)
        if not lanes or lanes[-1].side != runner.side:
            lines.append(_HEADINGS[runner.side] + _exit_words(chase, runner))
        to_go = (
            f" · {length_words(chase, chase.exit - runner.position)} to go" if chase.exit and speed else ""
        )
        lines.append(f"{bold(name)} · {place}{to_go if runner.side == 'quarry' else ''}")
        lines += [f"↳ {it}" for it in (pace_words, _ahead(chase, runner, movers)) if it]
        label = f"{place} · {rate(speed)}" if speed else place
        lanes.append(Lane(to_plain(name), runner.side, runner.outcome, float(runner.position), label))
    headline = _ending(chase, movers) if hindmost is None else _standing(chase, hindmost - lead)
    alt = f"{headline}. " + "; ".join(f"{lane.name}, {lane.label}" for lane in lanes)
    exit_at, exit_label = (
        (float(chase.exit), f"exit {length_words(chase, chase.exit)}") if chase.exit else (None, "")
    )
    course = tuple((float(it.at), it.name) for it in chase.course)
    return Card(headline, lines, picture=Track(alt, tuple(lanes), exit_at, exit_label, course))


def length_words(chase: Chase, length: Fraction) -> str:
    return kilometres(length) if chase.overland and abs(length) >= KILOMETRE else metres(length)


def _ahead(chase: Chase, runner: Runner, movers: Mapping[int, Mover]) -> str:
    if chase.over or runner.outcome != "running" or runner.stuck or runner.passed >= len(chase.course):
        return ""
    thing, drive = chase.course[runner.passed], chase.drives.get(runner.side)
    words = f"next: {thing} in {length_words(chase, thing.at - runner.position)}"
    if not (drive and drive.figures.turning and thing.kind == "corner"):
        return words
    driver = movers[(chase.driver(runner.side) or runner).character]
    needed = corner_target(driver, drive.speed, drive.figures)
    odds = hide_if_npc(driver, f", {bold(f'{needed.chance}%')} at this speed") if needed else ""
    return f"{words}, safe at {drive.figures.turning} m/turn{odds}"


def _exit_words(chase: Chase, runner: Runner) -> str:
    return (
        f", for the exit at {length_words(chase, chase.exit)}:"
        if chase.exit and runner.side == "quarry"
        else ":"
    )


def _place(chase: Chase, runner: Runner, lead: Fraction, hindmost: Fraction | None) -> str:
    if runner.outcome != "running":
        return runner.outcome
    if runner.side == "quarry":
        return f"{length_words(chase, runner.position - lead)} ahead"
    if hindmost is None:
        return f"got to {length_words(chase, runner.position)}"
    return f"{length_words(chase, hindmost - runner.position)} behind"


def _pace_words(chase: Chase, runner: Runner, mover: Mover, speed: Speed | None) -> str:
    if speed is None:
        return ""
    if runner.stuck or runner.waits:
        return f"{runner.held_by}" + ("" if runner.stuck else f", for {counted(runner.waits, 'turn')}")
    character, reasons, drive = (
        mover.character,
        speed.stopped_by or speed.steps,
        chase.drives.get(runner.side),
    )
    why = f" ({', '.join(reasons)})" if reasons else ""
    words = (
        rate(speed)
        + (hide_if_npc(mover, why) if why else "")
        + f", after half a turn {runner.held_by}" * runner.slowed
    )
    if drive:
        return f"{drive.vehicle} at {words}"
    if is_foreign(character):
        return f"{character.speed}{f' +{runner.pushed}' if runner.pushed else ''} · {words}"
    if surge := character.surge:
        roll = hide_if_npc(mover, f" {surge.roll} vs {number(surge.target)}")
        return f"{words} · {mark(surge.roll <= surge.target)}{roll}"
    if WINDED in mover.status and not chase.overland:
        return f"{words} · {WINDED}, so walking"
    if speed.pace == "run" and speed.value and runner.character not in STRANGERS and not character.vehicle:
        return words + hide_if_npc(mover, f" · burst needs {bold(number(burst_target(mover).value))}")
    return words


def _standing(chase: Chase, gap: Fraction) -> str:
    when = f"After {turn_words(chase)}" if chase.turns else "The chase is on"
    return f"{when}: the gap is {length_words(chase, gap)}"


def _ending(chase: Chase, movers: Mapping[int, Mover]) -> str:
    fates = []
    for outcome in "escaped", "caught":
        if names := [movers[it.character].name for it in chase.runners if it.outcome == outcome]:
            verb = "" if outcome == "escaped" else "was " if len(names) == 1 else "were "
            fates.append(f"{listed(names, most=4)} {verb}{outcome}")
    return "; ".join(fates)


def runners_of(table: Table, chase: Chase) -> dict[int, Mover]:
    characters = [character for it in chase.runners if (character := table.character(it.character))]
    movers = {character.id: table.mover(character) for character in characters}
    return movers | {id: it.mover(table.scene, table.clock.now) for id, it in chase.strangers.items()}


def held_back(table: Table, resting: Collection[int] = ()) -> dict[int, str]:
    return dict.fromkeys(resting, "resting") | dict.fromkeys(table.carried, "carried")


def turn_words(chase: Chase) -> str:
    return f"{'hour' if chase.overland else 'turn'} {chase.turns}"
