"""Leaps, vaults and grabs."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from bot.engine import Card, Context, Who, action
from bot.engine.outcomes import Outcome
from bot.engine.prompts import challenge, preview
from bot.engine.wording import check_line, hide_if_npc, working
from bot.errors import Refusal
from bot.features.fights.card import turn_buttons
from bot.features.fights.order import or_whose_go
from bot.features.hazards.fall import conclude_falls, take_fall
from bot.features.maps.places import place_words, read_destination, require_map
from bot.features.maps.reach import can_run, go_of, next_to
from bot.features.maps.rows import put_on, taken_squares
from bot.features.movement.move_to import origin_of, path_view, refuse_if_in_a_pit, refuse_split_bearers
from bot.features.movement.readiness import ready
from bot.rules.figures import metres
from bot.rules.frontiers.checks import Target, target
from bot.rules.frontiers.leaps import LeapKind, Start, leap_range, run_up, stumbled
from bot.rules.frontiers.mover import Mover
from bot.rules.maps.model import PIT, SOLID
from bot.rules.maps.walking import MovePace, costs_for
from bot.rules.measures import HEIGHT

_NOUNS = {"across": "leap", "vault": "vault", "grab": "grab"}
_SUCCESS = {"across": "leaps {}", "vault": "vaults {}", "grab": "grabs hold {} up"}


@action("leap")
def leap(
    ctx: Context,
    *,
    distance: str | None = None,
    to: str | None = None,
    start: Start = "running",
    kind: LeapKind = "across",
    who: Who = None,
    drop: str | None = None,
    modifier: int = 0,
    ask: bool = False,
    plan: bool = False,
) -> Card:
    """Leap, vault or grab."""
    if bool(distance) == bool(to):
        raise Refusal("Give either a distance, or a square to leap to.")
    if to and (ask or kind != "across"):
        raise Refusal("A leap to a square is one character's, and goes across. Give a distance instead.")
    who = or_whose_go(ctx, who) if to else who
    line = _line_of_leap(ctx, ctx.table.mover(ctx.rehearsal().character(who, "any")), to) if to else []
    length = ctx.read(HEIGHT, distance) if distance else (len(line) - 2) * ctx.scene.square
    depth = ctx.read(HEIGHT, drop, zero=True) if drop else Fraction(0)
    what = f"a {start} {_NOUNS[kind]} of {metres(length)}"

    def prospect(mover: Mover) -> str:
        ready(ctx, [mover], running=start == "running")
        return f"{_needed(mover, kind, start, length, modifier).chance}%"

    if ask:
        return challenge(ctx, who, what, prospect, [f"The drop is {metres(depth)}."] if depth else [])
    if plan:
        return preview(ctx, who, what, prospect)
    outcomes = []
    for mover, lines in ready(ctx, ctx.able(who), running=start == "running"):
        if line and not _needed(mover, kind, start, length, modifier).chance:
            raise Refusal(f"{mover.name} has no chance of {what}. Pick a nearer square.")
        outcome = attempt_leap(ctx, mover, kind, start, length, depth, modifier)
        outcome.lines[:0] = lines
        outcomes.append(outcome)
    if line:
        return _land(
            ctx,
            outcomes[0],
            line,
            short=not outcomes[0].passed and length > leap_range(mover, kind, start).value,
            start=start,
        )
    return conclude_falls(ctx, what.capitalize(), outcomes)


def _line_of_leap(ctx: Context, mover: Mover, to: str) -> list[int]:
    """From where the character stands to where it would land."""
    drawn, origin = require_map(ctx.table, "squares"), origin_of(ctx, mover)
    refuse_if_in_a_pit(drawn, mover, origin)
    refuse_split_bearers(ctx, [mover])
    destination = read_destination(ctx, drawn, origin, to)
    if destination.beside or len(destination.cells) != 1:
        raise Refusal("A leap goes to one square, like K4.")
    line, name = drawn.grid.line(origin, destination.cells[0]), drawn.grid.name
    if len(line) < 3:
        raise Refusal(f"Nothing lies between {name(origin)} and {name(line[-1])}. Use /move to.")
    for here, there in pairwise(line):
        if drawn.cells[there] in SOLID:
            raise Refusal(f"A {drawn.cells[there]} is in the way at {name(there)}.")
        if there not in next_to(drawn, here):
            raise Refusal(f"A corner is in the way between {name(here)} and {name(there)}.")
    if drawn.cells[line[-1]] in (PIT, "hazardous") or line[-1] in taken_squares(ctx.table):
        raise Refusal(f"There is no landing at {name(line[-1])}. Pick a free square of firm ground.")
    return line


def _land(ctx: Context, outcome: Outcome, line: Sequence[int], *, short: bool, start: Start) -> Card:
    """Whoever falls short ends in the last square between. In a fight it spends the turn's movement."""
    drawn, mover, path = require_map(ctx.table, "squares"), outcome.mover, line[:-1] if short else line
    if go := go_of(ctx.table, mover.character):
        before = ctx.table.mover(ctx.table.character(go.character) or mover.character)
        pace: MovePace = "run" if can_run(before, go) else "walk"
        onward = go.but(covered=go.covered | {"clear": go.covered.get("clear", 0) + len(line) - 1})
        costs = costs_for(before, pace, onward.covered, burst=bool(go.burst))
        if go.start(costs).time and onward.start(costs).time > 1:
            raise Refusal(
                f"{mover.name} has too little movement left for that leap. Press Done, and leap next turn."
            )
        moving = "run" if start == "running" else go.pace or "walk"
        ctx.transaction.put(onward.with_nowhere_to_go().but(pace=moving))
    put_on(ctx.transaction, drawn, mover.character, path)
    in_the_pit = ", in the pit" if drawn.cells[path[-1]] == PIT else ""
    outcome.lines.append(f"{drawn.grid.name(path[0])} → {place_words(drawn, path[-1])}{in_the_pit}")
    card = conclude_falls(ctx, "", [outcome], me_too=False)
    card.buttons = [*card.buttons, *turn_buttons(ctx.table, [mover])]
    card.picture = path_view(ctx, [mover], [path])
    return card


def _needed(mover: Mover, kind: LeapKind, start: Start, length: Fraction, modifier: int) -> Target:
    reach = leap_range(mover, kind, start)
    too_far = f"{metres(length - reach.value)} too {'far' if kind == 'across' else 'high'}"
    return target(mover, "STR", (too_far, reach.overreach_modifier(length)), ("modifier", modifier))


def attempt_leap(
    ctx: Context, mover: Mover, kind: LeapKind, start: Start, length: Fraction, depth: Fraction, modifier: int
) -> Outcome:
    reach = leap_range(mover, kind, start)
    overreach, check = length > reach.value, _needed(mover, kind, start, length, modifier).roll(ctx)
    lines = [check_line(mover, check)]
    if overreach or reach.steps:
        how = f"with a {metres(run_up(kind, ctx.scene))} run-up" if start == "running" else "from standing"
        lines.append(
            hide_if_npc(
                mover, f"Range {metres(reach.value)} {how}{working(reach.base, reach.value, reach.steps)}"
            )
        )
    outcome = Outcome(mover, _SUCCESS[kind].format(metres(length)), lines, check.passed, checks=[check])
    if check.passed:
        return outcome
    if not overreach:
        # In a fight the leap was this turn's movement, so the turn that is lost is the next.
        outcome.mover = stumbled(mover, from_next_turn=go_of(ctx.table, mover.character) is not None)
        outcome.summary += ", but is off balance for a turn"
    elif depth and not ctx.scene.weightless:
        outcome.summary = "falls short and drops"
        take_fall(ctx, outcome, depth)
    else:
        outcome.summary = "falls short"
    return outcome
