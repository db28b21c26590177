"""A chase at the table: running its turns, and telling how it stands."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from bot import limits
from bot.refusal import Refusal
from bot.rules.figures import counted, metres, number
from bot.rules.frontiers.book import game_time
from bot.rules.frontiers.chase import STRANGER, Chase, Finish, Runner, after_turn, chase_speeds, run_turn
from bot.rules.frontiers.mover import WINDED, Mover
from bot.rules.frontiers.running import burst_target
from bot.rules.frontiers.speed import Speed
from bot.table.card import Card
from bot.table.passing import advance
from bot.table.picture import Lane, Track
from bot.table.play import Play
from bot.table.wording import mark, rate, speed_words
from bot.text import bold, listed


def runners_of(play: Play, chase: Chase) -> dict[int, Mover]:
    characters = [character for it in chase.runners if (character := play.table.character(it.character))]
    movers = {character.id: play.table.mover(character) for character in characters}
    return movers | ({STRANGER: chase.stranger.mover(play.scene, play.now)} if chase.stranger else {})


def run_chase(
    play: Play, chase: Chase, seconds: int, resting: Collection[int] = ()
) -> tuple[Chase, list[str]]:
    """Move the clock by `seconds`, running the chase for as long as it lasts. Returns who finished, and how."""
    turns, spare = divmod(seconds, chase.turn_seconds)
    if spare:
        unit = "hours" if chase.overland else "turns"
        raise Refusal(f"This chase goes in whole {unit}. Give those, or use /chase end.")
    ends_at, events = play.now + seconds, []
    for turn in range(turns):
        if turn * len(chase.runners) >= limits.CHASE_STEPS:
            raise Refusal(f"The chase would outlast {counted(turn, 'turn')}. Let less time pass, or end it.")
        movers = runners_of(play, chase)
        speeds = chase_speeds(chase, movers, resting)
        before, (chase, finishes) = chase, run_turn(chase, speeds)
        advance(play, chase.turn_seconds)
        ran = [
            after_turn(movers[it].at(play.now), speed, before, chase)
            for it, speed in speeds.items()
            if it != STRANGER
        ]
        play.put(chase, *[mover.character for mover in ran])
        events += [_finish_line(chase, finish, movers) for finish in finishes]
        if chase.over:
            end_chase(play, chase)
            advance(play, ends_at - play.now)
            break
    return chase, events


def end_chase(play: Play, chase: Chase) -> None:
    play.remove(chase)
    characters = [character for it in chase.runners if (character := play.table.character(it.character))]
    play.put(*[it.but(streak=0, surge=None) for it in characters if it.streak or it.surge])


def _finish_line(chase: Chase, finish: Finish, movers: Mapping[int, Mover]) -> str:
    name = bold(movers[finish.runner.character].name)
    when = f"{game_time(finish.seconds)} into {_turn(chase, chase.turns)}"
    if finish.caught_by is None:
        return f"🏁 {name} escaped, {when}."
    catcher = movers[finish.caught_by].name
    return f"💥 {name} was caught by {catcher} at {metres(finish.runner.position)}, {when}."


def _turn(chase: Chase, count: int) -> str:
    return f"{'hour' if chase.overland else 'turn'} {count}"


def chase_card(play: Play, chase: Chase) -> Card:
    movers = runners_of(play, chase)
    speeds = {} if chase.over else chase_speeds(chase, movers)
    lead = chase.lead
    hindmost = min(it.position for it in chase.running("quarry") or chase.runners if it.side == "quarry")
    lines, lanes = [], []
    for runner in sorted(chase.runners, key=lambda it: (it.side != "quarry", -it.position)):
        mover, speed = movers[runner.character], speeds.get(runner.character)
        if runner.outcome != "running":
            place: str = runner.outcome
        elif runner.side == "quarry":
            place = f"{metres(runner.position - lead)} ahead"
        else:
            place = f"{metres(max(hindmost - runner.position, Fraction(0)))} behind"
        lines += _runner_lines(play, chase, runner, mover, place, speed)
        label = f"{place} · {rate(speed)}" if speed else place
        lanes.append(Lane(mover.name, runner.side, runner.outcome, float(runner.position), label))
    headline = _headline(chase, movers) if chase.over else _standing(chase, hindmost - lead)
    exit_label = f"exit {metres(chase.exit)}" if chase.exit else ""
    lines += [f"The exit is {metres(chase.exit)} from the start."] if chase.exit else []
    alt = f"{headline}. " + "; ".join(f"{lane.name}, {lane.label}" for lane in lanes)
    return Card(
        headline,
        lines,
        picture=Track(alt, tuple(lanes), float(chase.exit) if chase.exit else None, exit_label),
    )


def _runner_lines(
    play: Play, chase: Chase, runner: Runner, mover: Mover, place: str, speed: Speed | None
) -> list[str]:
    heading = f"{'🏃' if runner.side == 'quarry' else '🐾'} {bold(mover.name)} · {place}"
    if speed is None:
        return [heading]
    if chase.exit and runner.side == "quarry":
        heading += f" · {metres(chase.exit - runner.position)} to go"
    pace = (
        rate(speed) if runner.character == STRANGER and not speed.steps else speed_words(play, mover, speed)
    )
    if runner.character == STRANGER:
        return [f"{heading} · {pace}"]
    if surge := mover.character.surge:
        roll = play.off_sheet(mover.character, f" {surge.roll} vs {number(surge.target)}")
        pace += f" · burst {mark(surge.roll <= surge.target)}{roll}"
    elif WINDED in mover.status and not chase.overland:
        pace += f" · {WINDED}, so walking"
    elif speed.pace == "run" and speed.value:
        pace += play.off_sheet(mover.character, f" · burst needs {bold(number(burst_target(mover).value))}")
    return [heading, pace]


def _standing(chase: Chase, gap: Fraction) -> str:
    when = f"After {_turn(chase, chase.turns)}" if chase.turns else "The chase is on"
    return f"{when}: the gap is {metres(gap)}"


def _headline(chase: Chase, movers: Mapping[int, Mover]) -> str:
    fates = []
    for outcome in "escaped", "caught":
        if names := [movers[it.character].name for it in chase.runners if it.outcome == outcome]:
            verb = "" if outcome == "escaped" else "was " if len(names) == 1 else "were "
            fates.append(f"{listed(names, most=4)} {verb}{outcome}")
    return "; ".join(fates)
