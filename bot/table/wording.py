"""The phrases that many replies share, so that a check, a wound or a speed always reads the same."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.rules.figures import Exact, counted, kilograms, number, signed
from bot.rules.frontiers.book import DAY, TURN, game_time
from bot.rules.frontiers.character import Character, Item
from bot.rules.frontiers.checks import Check, Target
from bot.rules.frontiers.climbing import Struggle
from bot.rules.frontiers.mover import WINDED, Mover
from bot.rules.frontiers.speed import HOURLY, Speed, speed
from bot.table.card import Button, Card, Tone
from bot.table.play import Play
from bot.text import bold, listed

_MOST_NAMED = 4
_MOST_STATES = 8
_MOST_ROLLS = 12


def mark(passed: bool) -> str:
    return "✅" if passed else "❌"


def target_words(target: Target) -> str:
    """`RS 50, streak −5`"""
    parts = [f"{reason} {signed(amount)}" for reason, amount in target.modifiers]
    return ", ".join([f"{target.ability} {number(target.score)}", *parts])


def check_line(play: Play, character: Character | None, check: Check, label: str = "") -> str:
    target = check.target
    fumble = f" · {target.ceiling + 1}+ always fails" if target.ceiling < check.roll <= target.value else ""
    why = f"{target_words(target)} · {target.chance}%"
    if not target.modifiers:
        why = f"{target.ability} · {target.chance}% chance"
    text = f"{bold(f'{check.roll} vs {number(target.value)}')} · {why}{fumble}"
    if character:
        text = play.off_sheet(character, text, f"rolled {bold(check.roll)} on {target.ability}")
    return f"{mark(check.passed)} {label}: {text}" if label else f"{mark(check.passed)} {text}"


def struggle_line(play: Play, mover: Mover, struggle: Struggle) -> str:
    goal = number(struggle.target.value)
    rolls = [f"{mark(check.passed)} {check.roll} vs {goal}" for check in struggle.checks]
    odds = f"{target_words(struggle.target)} · {struggle.target.chance}% chance"
    detail = f"{listed(rolls, most=_MOST_ROLLS)} · {odds}"
    passes = sum(check.passed for check in struggle.checks)
    return play.off_sheet(mover.character, detail, f"{passes} of {len(rolls)} STR checks passed")


def rate(speed: Speed) -> str:
    return f"{number(speed.value)} {'km/h' if speed.pace in HOURLY else 'm/turn'}"


def pace_name(speed: Speed) -> str:
    return speed.pace.replace("_", " ").capitalize()


def working(base: Exact, value: Exact, steps: Sequence[str]) -> str:
    """` (35 → 17.5: sprained)`, or nothing where nothing bears on the figure."""
    return f" ({number(base)} → {number(value)}: {', '.join(steps)})" if steps else ""


def explained(speed: Speed) -> str:
    if speed.stopped_by:
        return f"none ({', '.join(speed.stopped_by)})"
    if speed.feeble:
        return f"1 m for each STR check passed{working(speed.base, 0, speed.steps)}"
    return rate(speed) + working(speed.base, speed.value, speed.steps)


def speed_words(play: Play, mover: Mover, speed: Speed) -> str:
    """An NPC's speed is plain to see; the reasons for it are on its sheet."""
    return play.off_sheet(mover.character, explained(speed), rate(speed))


def span(seconds: Exact) -> str:
    """Time on the clock, in turns where it is only a few."""
    return (
        counted(seconds // TURN, "turn") if seconds < 10 * TURN and not seconds % TURN else game_time(seconds)
    )


def day_of(time: Exact) -> int:
    return time // DAY + 1


def clock_words(now: Exact) -> str:
    """`Day 2, 03:05:06`, in days of 20 hours."""
    seconds = int(now) % DAY
    time = f"{seconds // 3600:02}:{seconds // 60 % 60:02}"
    return f"Day {day_of(now)}, {time}:{seconds % 60:02}" if seconds % 60 else f"Day {day_of(now)}, {time}"


def condition_words(mover: Mover, names: Sequence[str] | None = None) -> str:
    """These conditions, or all that hold, each with its time left."""
    ends = {it.name: it.until for it in mover.conditions} | {WINDED: mover.recovers_at}
    return ", ".join(
        f"{name} ({span(end - mover.now)})" if (end := ends.get(name)) else name
        for name in names or mover.status
    )


def load_words(mover: Mover) -> str:
    most = mover.load_limits()
    half_speed = f"half speed over {number(most.encumbered)}, " if most.encumbered < most.overloaded else ""
    limits = f"{half_speed}stuck over {number(most.overloaded)}, lifts {kilograms(most.lift)}"
    return f"Load {bold(kilograms(mover.load))} ({limits})"


def item_words(item: Item, now: int) -> str:
    words = f"{item.name or 'gear'} {kilograms(item.weight(now))}"
    if not item.daily or item.runs_out is None:
        return words
    ends = f"{'runs' if item.runs_out > now else 'ran'} out on day {day_of(item.runs_out)}"
    return f"{words} at {kilograms(item.daily)} a day, {ends}"


def stamina_words(mover: Mover) -> str:
    return f"{number(mover.stamina)}/{mover.full_stamina}"


def state_line(play: Play, mover: Mover) -> str:
    """`Stamina 32/45 · sprained`"""
    stamina, conditions = f"Stamina {bold(stamina_words(mover))}", condition_words(mover)
    if not conditions:
        return play.off_sheet(mover.character, stamina, "Stamina hidden")
    return play.off_sheet(mover.character, f"{stamina} · ", "Now ") + bold(conditions)


def aftermath(play: Play, before: Mover, after: Mover) -> list[str]:
    """How a character stands now, and its new speed if that has changed."""
    lines = [state_line(play, after)]
    if after.status != before.status and not after.immobile:
        run = speed(after, "walk" if WINDED in after.status or play.scene.weightless else "run")
        if run.value != speed(before, run.pace).value:
            lines.append(f"{pace_name(run)} {speed_words(play, after, run)}")
    return lines


def state_lines(play: Play, characters: Sequence[Character]) -> list[str]:
    if len(characters) > _MOST_STATES:
        return [f"{len(characters)} characters are affected: see /party show."]
    return [f"{it.name}: {state_line(play, play.table.mover(it))}" for it in characters]


@dataclass(slots=True)
class Outcome:
    """What happened to one character. `passed` is None where nothing was at stake."""

    mover: Mover
    summary: str
    lines: list[str] = field(default_factory=list)
    passed: bool | None = None
    harmed: bool = False


def changed(play: Play, before: Mover, after: Mover, summary: str) -> Outcome:
    return Outcome(after, summary, aftermath(play, before, after))


def tone_of(results: Sequence[bool | None]) -> Tone:
    return "good" if all(results) else "bad" if all(it is False for it in results) else "plain"


def tally(title: str, outcomes: Sequence[Outcome]) -> str:
    """The headline for several characters at once."""
    if any(outcome.passed is None for outcome in outcomes):
        return f"{title}: {listed([it.mover.name for it in outcomes], most=_MOST_NAMED)}"
    if len(outcomes) <= _MOST_NAMED:
        return f"{title}: {', '.join(f'{mark(bool(it.passed))} {it.mover.name}' for it in outcomes)}"
    passes = sum(bool(outcome.passed) for outcome in outcomes)
    return f"{title}: {passes} {mark(True)}, {len(outcomes) - passes} {mark(False)}"


def report(play: Play, title: str, outcomes: Sequence[Outcome], buttons: Sequence[Button] = ()) -> Card:
    """Save each character, and tell what happened: alone under its own headline, or all under `title`."""
    play.put(*[outcome.mover.character for outcome in outcomes])
    tone = tone_of([False if outcome.harmed else outcome.passed for outcome in outcomes])
    if len(outcomes) == 1:
        [only] = outcomes
        sign = "" if only.passed is None else f"{mark(only.passed)} "
        return Card(f"{sign}{only.mover.name} {only.summary}", only.lines, buttons, tone)
    lines = [line for it in outcomes for line in ("", f"{bold(it.mover.name)} {it.summary}", *it.lines)]
    return Card(tally(title, outcomes), lines[1:], buttons, tone)


def ids_of(movers: Sequence[Mover]) -> tuple[int, ...]:
    return tuple(mover.character.id for mover in movers)
