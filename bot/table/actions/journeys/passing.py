"""Time passing: the one place where the clock moves, and what that brings to an end."""

from bot.rules.figures import Exact
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.mover import RECOVERY_SECONDS
from bot.table.play import Play
from bot.table.state import Table
from bot.table.wording import clock_words, day_of
from bot.text import listed


def advance(play: Play, seconds: int, metres: Exact = 0) -> None:
    clock = play.table.clock
    play.put(clock.but(now=clock.now + seconds, odometer=clock.odometer + metres))


def what_passed(play: Play, before: Table) -> list[str]:
    """What wore off or ran out since `before`, and the time now."""
    ended: dict[str, list[str]] = {}
    lines = []
    start, end = before.clock.now, play.now
    for earlier in before.characters:
        later = play.table.character(earlier.id) or earlier
        if earlier.away or (later is earlier and not _may_change(earlier, start, end)):
            continue
        was, now = before.mover(earlier), play.table.mover(later)
        for name in was.status:
            if name not in now.status and now.stamina > 0:
                ended.setdefault(name, []).append(earlier.name)
        if was.streak and not now.streak:
            ended.setdefault("the streak of bursts", []).append(earlier.name)
        for item in later.items:
            if item.runs_out is not None and start < item.runs_out <= end:
                warning = f"❗ {later.name}'s {item.name} runs out on day {day_of(item.runs_out)}."
                lines.append(play.off_sheet(later, warning))
    lines += [f"Wore off: {what} ({listed(names, most=6)})" for what, names in ended.items()]
    return [*lines, f"🕒 {clock_words(end)}"]


def _may_change(character: Character, start: int, end: int) -> bool:
    """Most turns change nobody, which this tells without working out how each one stands."""
    moments = [condition.until for condition in character.conditions]
    if character.turns_run:
        moments += [character.last_ran + seconds for seconds in RECOVERY_SECONDS]
    return any([it and start < it <= end for it in moments] + [item.daily for item in character.items])
