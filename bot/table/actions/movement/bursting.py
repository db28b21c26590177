"""Bursts of speed."""

from collections.abc import Sequence

from bot.refusal import Refusal
from bot.rules.figures import number
from bot.rules.frontiers.character import Surge
from bot.rules.frontiers.mover import WINDED, Mover
from bot.rules.frontiers.running import burst_target
from bot.rules.frontiers.speed import speed
from bot.table.actions.movement.readiness import in_chase, ready, require_speed
from bot.table.play import Play
from bot.table.wording import Outcome, check_line, condition_words, rate, speed_words
from bot.text import bold, listed


def attempt_bursts(play: Play, movers: Sequence[Mover], modifier: int = 0) -> list[Outcome]:
    if done := [mover.name for mover in movers if mover.character.surge]:
        raise Refusal(f"{listed(done)} tried a burst this turn already. Press Next turn first.")
    chase = play.table.chase
    if chase and chase.overland and any(in_chase(play, mover) for mover in movers):
        raise Refusal("There are no bursts in an overland chase: it goes by the hour. Press Next turn.")
    return [_attempt(play, mover, lines, modifier) for mover, lines in ready(play, movers, running=True)]


def _attempt(play: Play, mover: Mover, lines: list[str], modifier: int) -> Outcome:
    check = burst_target(mover, modifier).roll(play)
    run = require_speed(mover, speed(mover, "run", burst=check.passed))
    if run.pace != "run":
        raise Refusal(f"{mover.name} is swimming, and a burst is a turn of running. Use /swim or /move.")
    surge = Surge(roll=check.roll, target=check.target.value) if in_chase(play, mover) else None
    after = mover.after_running(1, streak=mover.streak + 1, surge=surge)
    lines.append(check_line(play, mover.character, check))
    if run.steps:
        lines.append(f"Run {speed_words(play, mover, run)}")
    if WINDED in after.status:
        lines.append(f"Streak {after.streak} · now {bold(condition_words(after, [WINDED]))}")
    else:
        following = f" · next burst needs {bold(number(burst_target(after, modifier).value))}"
        lines.append(f"Streak {after.streak}{play.off_sheet(mover.character, following)}")
    summary = f"bursts to {rate(run)}" if check.passed else f"stays at {rate(run)}"
    return Outcome(after, summary, lines, check.passed)
