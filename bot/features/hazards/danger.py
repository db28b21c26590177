"""Dangerous moves, and the referee's choice after a slip."""

from fractions import Fraction

from bot.engine import Button, Card, Context, Who, action
from bot.engine.outcomes import Outcome, conclude, ids_of
from bot.engine.prompts import ME_TOO, challenge, preview
from bot.engine.wording import check_line
from bot.features.hazards.fall import conclude_falls, take_fall
from bot.features.movement.readiness import ready
from bot.rules.figures import metres
from bot.rules.frontiers.checks import target
from bot.rules.frontiers.mover import Mover
from bot.rules.measures import HEIGHT
from bot.text import command


@action("danger")
def danger(
    ctx: Context,
    *,
    who: Who = None,
    drop: str | None = None,
    reason: str = "",
    modifier: int = 0,
    ask: bool = False,
    plan: bool = False,
) -> Card:
    """Make a dangerous move."""
    depth = _depth(ctx, drop)
    because = f" ({ctx.typed(reason)})" if reason else ""

    def prospect(mover: Mover) -> str:
        ready(ctx, [mover])
        return f"{target(mover, 'RS', ('modifier', modifier)).chance}%"

    if ask:
        return challenge(
            ctx,
            who,
            f"a dangerous move{because}",
            prospect,
            [f"The drop is {metres(depth)}."] if depth else [],
        )
    if plan:
        return preview(ctx, who, f"a dangerous move{because}", prospect)
    outcomes = [
        attempt_danger(ctx, mover, lines, modifier, because) for mover, lines in ready(ctx, ctx.able(who))
    ]
    card = conclude(ctx, f"A dangerous move{because}", outcomes, [ME_TOO])
    if slipped := ids_of([outcome.mover for outcome in outcomes if not outcome.passed]):
        choose = "The referee chooses" if ctx.scene.referee else "Choose what comes of it"
        card.lines = [*card.lines, f"{choose}: the drop is {metres(depth)}." if depth else f"{choose}."]
        drop = ctx.invocation.options.get("drop")
        choices = (
            ("Catch hold", catch_hold(who=slipped, drop=drop, modifier=modifier)),
            ("Fall", let_fall(who=slipped, drop=drop)),
        )
        card.buttons = [*(Button(label, invocation, "once") for label, invocation in choices), ME_TOO]
    return card


def attempt_danger(
    ctx: Context, mover: Mover, lines: list[str], modifier: int = 0, because: str = ""
) -> Outcome:
    check = target(mover, "RS", ("modifier", modifier)).roll(ctx)
    return Outcome(
        mover,
        ("makes it" if check.passed else "slips") + because,
        [*lines, check_line(mover, check)],
        check.passed,
        checks=[check],
    )


@action("catch_hold")
def catch_hold(ctx: Context, *, who: Who, drop: str | None = None, modifier: int = 0) -> Card:
    """Give whoever slipped a second check."""
    ctx.require("table")
    outcomes = []
    for mover in ctx.movers(who, "any"):
        check = target(mover, "RS", ("modifier", modifier)).roll(ctx)
        lines = [check_line(mover, check)]
        if check.passed:
            outcomes.append(Outcome(mover, "catches hold", lines, True))
        else:
            outcomes.append(_fall(ctx, mover, "misses the hold and falls", lines, drop))
    return conclude_falls(ctx, "Catching hold", outcomes, me_too=False)


@action("let_fall")
def let_fall(ctx: Context, *, who: Who, drop: str | None = None) -> Card:
    """Let whoever slipped fall."""
    ctx.require("table")
    outcomes = [_fall(ctx, mover, "falls", [], drop) for mover in ctx.movers(who, "any")]
    return conclude_falls(ctx, "The fall", outcomes, me_too=False)


def _fall(ctx: Context, mover: Mover, summary: str, lines: list[str], drop: str | None) -> Outcome:
    outcome = Outcome(mover, summary, lines, False)
    if ctx.scene.weightless:
        outcome.summary = "drifts away"
        lines.append("Nobody falls at 0 g: a drifter goes straight on until a wall or a tether stops it.")
    elif depth := _depth(ctx, drop):
        take_fall(ctx, outcome, depth)
    else:
        lines.append(
            f"No drop was given, so the harm is the referee's: {command('fall')} or {command('damage')}."
        )
    return outcome


def _depth(ctx: Context, drop: str | None) -> Fraction:
    return ctx.read(HEIGHT, drop, zero=True) if drop else Fraction(0)
