"""The phrases that many replies share, so that a check, a wound or a speed always reads the same.

Each hides what it would tell of a secret sheet, so a command that uses them cannot give one away.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.engine.table import Table
from bot.rules.figures import Exact, counted, kilograms, number, signed
from bot.rules.frontiers.book import DEFAULT_RACE, TURN, Setting, game_time
from bot.rules.frontiers.character import Character, Item, is_foreign
from bot.rules.frontiers.checks import Check, Target
from bot.rules.frontiers.climbing import Struggle
from bot.rules.frontiers.mover import DEAD, WINDED, Mover
from bot.rules.frontiers.speed import HOURLY, Speed, speed
from bot.text import as_public, as_revealed, bold, listed, mention, secret_text

_MOST_STATES = 8
_MOST_ROLLS = 12


def hide_if_npc(mover: Mover, text: str, instead: str = "") -> str:
    """Text that gives away a sheet or Stamina: for an NPC, only the referee reads it."""
    return secret_text(text, instead) if mover.secret else text


def mark(passed: bool) -> str:
    return "✅" if passed else "❌"


def target_words(target: Target) -> str:
    """`RS 50, streak −5`"""
    parts = [f"{reason} {signed(amount)}" for reason, amount in target.modifiers]
    return ", ".join([f"{target.ability} {number(target.score)}", *parts])


def _was_never_given(mover: Mover, target: Target) -> bool:
    """A runner from another game, or a chase's stranger, is rolled for as an average Human."""
    return (is_foreign(mover.character) or not mover.character.id) and target.score == DEFAULT_RACE.scores[0]


def check_words(mover: Mover | None, check: Check) -> str:
    """`49 vs 50 · RS`"""
    target = check.target
    fumble = f" · {target.ceiling + 1}+ always fails" if target.ceiling < check.roll <= target.value else ""
    why = target_words(target) if target.modifiers else target.ability
    if mover and _was_never_given(mover, target):
        why = why.replace(target.ability, "an average", 1) if target.modifiers else "an average try"
    text = f"{bold(f'{check.roll} vs {number(target.value)}')} · {why}{fumble}"
    return hide_if_npc(mover, text, f"rolled {bold(check.roll)} on {target.ability}") if mover else text


def check_line(mover: Mover | None, check: Check, label: str = "") -> str:
    return f"{mark(check.passed)} {label and f'{label}: '}{check_words(mover, check)}"


def struggle_line(mover: Mover, struggle: Struggle) -> str:
    goal = number(struggle.target.value)
    rolls = [f"{mark(check.passed)} {check.roll} vs {goal}" for check in struggle.checks]
    odds = f"{target_words(struggle.target)} · {struggle.target.chance}% chance"
    detail = f"{listed(rolls, most=_MOST_ROLLS)} · {odds}"
    passes = sum(check.passed for check in struggle.checks)
    return hide_if_npc(mover, detail, f"{passes} of {len(rolls)} STR checks passed")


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


def speed_words(mover: Mover, speed: Speed) -> str:
    """An NPC's speed is plain to see; the reasons for it are on its sheet."""
    return hide_if_npc(mover, explained(speed), rate(speed))


def span(seconds: Exact, day: int) -> str:
    """Time on the clock, in turns where it is only a few."""
    return (
        counted(seconds // TURN, "turn")
        if seconds < 10 * TURN and not seconds % TURN
        else game_time(seconds, day)
    )


def day_of(setting: Setting, time: Exact) -> int:
    return setting.date_of(time)[0]


def time_of_day(setting: Setting, time: Exact) -> str:
    _, seconds = setting.date_of(time)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}" + (f":{seconds % 60:02}" if seconds % 60 else "")


def clock_words(table: Table) -> str:
    """`Day 2, 03:05:06`"""
    return f"Day {day_of(table.scene, table.clock.now)}, {time_of_day(table.scene, table.clock.now)}"


def condition_words(mover: Mover, names: Sequence[str] | None = None) -> str:
    """These conditions, or all that hold, each with its time left."""
    if not names and DEAD in mover.status:
        return DEAD
    ends = {it.name: it.until for it in mover.conditions} | {WINDED: mover.recovers_at}
    return ", ".join(
        f"{name} ({span(end - mover.now, mover.setting.day)})" if (end := ends.get(name)) else name
        for name in names or mover.status
    )


def load_words(mover: Mover) -> str:
    most = mover.load_limits()
    half_speed = f"half speed over {number(most.encumbered)}, " if most.encumbered < most.overloaded else ""
    limits = f"{half_speed}stuck over {kilograms(most.overloaded)}"
    return hide_if_npc(mover, f"Load {bold(kilograms(mover.load))} ({limits})")


def item_words(item: Item, mover: Mover) -> str:
    now = mover.now
    words = f"{mention(mover.character.id, item.name) or 'gear'} {kilograms(item.weight(now))}"
    if not item.daily or item.runs_out is None:
        return words
    ends = f"{'runs' if item.runs_out > now else 'ran'} out on day {day_of(mover.setting, item.runs_out)}"
    return f"{words} at {kilograms(item.daily)} a day, {ends}"


def stamina_words(mover: Mover) -> str:
    return hide_if_npc(mover, f"{number(mover.stamina)}/{mover.full_stamina}", "hidden")


def state_line(mover: Mover) -> str:
    """`Stamina 32/45 · sprained`"""
    stamina, conditions = f"Stamina {bold(stamina_words(mover))}", condition_words(mover)
    if not conditions:
        return hide_if_npc(mover, stamina)
    return hide_if_npc(mover, f"{stamina} · ", "Now ") + bold(conditions)


def aftermath(before: Mover, after: Mover) -> list[str]:
    """How a character stands now, and its new speed if that has changed."""
    lines = [state_line(after)]
    if after.status != before.status and not after.immobile:
        run = speed(after, "walk" if WINDED in after.status or after.setting.weightless else "run")
        if run.value != speed(before, run.pace).value:
            lines.append(f"{pace_name(run)} {speed_words(after, run)}")
    return lines


def names_of(characters: Sequence[Character], most: int = 4) -> str:
    """`Rook and Pirate 1–3, 5`"""
    packs: dict[object, list[Character]] = {}
    for it in characters:
        numbered = it.group and it.name.removeprefix(f"{it.group} ").isdecimal()
        packs.setdefault(it.group if numbered else it.id, []).append(it)
    return listed([_pack_name(pack) for pack in packs.values()], most=most)


def _pack_name(pack: Sequence[Character]) -> str:
    if len(pack) == 1:
        return pack[0].label
    numbers = sorted(int(it.name.rpartition(" ")[2]) for it in pack)
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0])]
    spans = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return mention(pack[0].id, f"{pack[0].group} {spans}")


def alike_together(told: Sequence[tuple[Character, Sequence[str]]], lead: str = " ") -> list[str]:
    """Each character's lines, the first after its name. Those with the same lines are told once.

    Who shares a paragraph in public depends only on what is public, or it would tell on their secrets.
    """

    def grouped(pairs: Iterable[tuple[Character, Sequence[str]]]) -> list[str]:
        groups: dict[tuple[str, ...], list[Character]] = {}
        for character, lines in pairs:
            groups.setdefault(tuple(filter(None, lines)), []).append(character)
        return [
            line
            for lines, group in groups.items()
            if lines
            for line in (f"{bold(names_of(group, most=8))}{lead}{lines[0]}", *lines[1:])
        ]

    public = grouped((it, list(map(as_public, lines))) for it, lines in told)
    whole = grouped((it, list(map(as_revealed, lines))) for it, lines in told)
    if public == whole:
        return whole
    return [*(secret_text("", line) for line in public), *map(secret_text, whole)]


def state_lines(table: Table, characters: Sequence[Character]) -> list[str]:
    if len(characters) > _MOST_STATES:
        return [f"{len(characters)} characters are affected: see /party show."]
    return alike_together([(it, [state_line(table.mover(it))]) for it in characters], ": ")
