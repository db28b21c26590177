"""Running the turns of a chase at the table."""

from collections.abc import Collection, Mapping

from bot import limits
from bot.refusal import Refusal
from bot.rules.figures import counted, metres
from bot.rules.frontiers.book import game_time
from bot.rules.frontiers.chase import STRANGER, Chase, Finish, after_turn, chase_speeds, run_turn
from bot.rules.frontiers.mover import Mover
from bot.rules.frontiers.speed import Speed
from bot.table.actions.journeys.passing import advance
from bot.table.play import Play
from bot.text import bold


def runners_of(play: Play, chase: Chase) -> dict[int, Mover]:
    characters = [character for it in chase.runners if (character := play.table.character(it.character))]
    movers = {character.id: play.table.mover(character) for character in characters}
    return movers | ({STRANGER: chase.stranger.mover(play.scene, play.now)} if chase.stranger else {})


def speeds_of(
    play: Play, chase: Chase, movers: Mapping[int, Mover], resting: Collection[int] = ()
) -> dict[int, Speed]:
    return chase_speeds(
        chase, movers, dict.fromkeys(resting, "resting") | dict.fromkeys(play.table.carried, "carried")
    )


def run_chase(
    play: Play, chase: Chase, seconds: int, resting: Collection[int] = ()
) -> tuple[Chase, list[str]]:
    """Move the clock by `seconds`, running the chase while it lasts. Returns who finished, and how."""
    turns, spare = divmod(seconds, chase.turn_seconds)
    if spare:
        unit = "hours" if chase.overland else "turns"
        raise Refusal(f"This chase goes in whole {unit}. Give those, or use /chase end.")
    ends_at, events = play.now + seconds, []
    for turn in range(turns):
        if turn * len(chase.runners) >= limits.CHASE_STEPS:
            raise Refusal(f"The chase would outlast {counted(turn, 'turn')}. Let less time pass, or end it.")
        movers = runners_of(play, chase)
        speeds = speeds_of(play, chase, movers, resting)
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
    when = f"{game_time(finish.seconds)} into {turn_words(chase)}"
    if finish.caught_by is None:
        return f"🏁 {name} escaped, {when}."
    catcher = movers[finish.caught_by].name
    return f"💥 {name} was caught by {catcher} at {metres(finish.runner.position)}, {when}."


def turn_words(chase: Chase) -> str:
    return f"{'hour' if chase.overland else 'turn'} {chase.turns}"
