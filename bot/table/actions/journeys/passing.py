"""Time passing: the one place where the clock moves, and what that brings to an end."""

from bot.rules.figures import Exact
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.mover import QUICKEST_RECOVERY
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
    for earlier in before.characters:
        later = play.table.character(earlier.id) or earlier
        if earlier.away or (later is earlier and not _may_change_by(play.now, earlier)):
            continue
        was, now = before.mover(earlier), play.table.mover(later)
        for name in was.status:
            if name not in now.status and now.stamina > 0:
                ended.setdefault(name, []).append(earlier.name)
        if was.streak and not now.streak:
            ended.setdefault("the streak of bursts", []).append(earlier.name)
        for item in later.items:
            if item.runs_out is not None and before.clock.now < item.runs_out <= play.now:
                warning = f"❗ {later.name}'s {item.name} runs out on day {day_of(item.runs_out)}."
                lines.append(play.off_sheet(later, warning))
    lines += [f"Wore off: {what} ({listed(names, most=6)})" for what, names in ended.items()]
    return [*lines, f"🕒 {clock_words(play.now)}"]


def _may_change_by(now: int, character: Character) -> bool:
    """Most turns change nobody, which this tells without working out how each one stands."""
    return bool(
        (character.turns_run and now >= character.last_ran + QUICKEST_RECOVERY)
        or [it for it in character.conditions if it.until and it.until <= now]
        or [it for it in character.items if it.daily]
    )
