"""Whether characters can set off at all, asked once for every kind of movement."""

from collections.abc import Sequence

from bot.engine import Button, Context
from bot.engine.cards import RefusalWithWayOut
from bot.engine.wording import condition_words, names_of
from bot.errors import Refusal
from bot.features.health import first_aid
from bot.features.maps.reach import go_of
from bot.features.movement.carry import put_down
from bot.rules.frontiers.character import BROKEN_LEG, OFF_BALANCE, PRONE, UNCONSCIOUS
from bot.rules.frontiers.chase import Chase
from bot.rules.frontiers.mover import DEAD, OVERLOADED, WINDED, Mover
from bot.rules.frontiers.speed import Speed
from bot.text import command, listed

_WAY_OUT = {
    DEAD: f"{command('heal')} brings Stamina back.",
    UNCONSCIOUS: f"{command('time')} moves the clock on, and {command('condition remove')} wakes anybody.",
    BROKEN_LEG: "A splint allows half speed.",
    OVERLOADED: f"{command('carry')} with a negative weight drops some load.",
    WINDED: f"{command('rest')} brings the breath back. Walking and standing leaps need none.",
    OFF_BALANCE: "That costs this turn's movement.",
}
_MADE_UP = f"{command('condition remove')} ends a condition."


def in_chase(ctx: Context, mover: Mover) -> bool:
    chase = ctx.table.get(Chase)
    return chase is not None and any(
        runner.character == mover.character.id and runner.outcome == "running" for runner in chase.runners
    )


def ready(
    ctx: Context, movers: Sequence[Mover], *, running: bool = False, crawling: bool = False
) -> list[tuple[Mover, list[str]]]:
    """Each character about to move, with the lines that open its report. Refuses with every cause."""
    causes: list[str] = []
    hindrances: list[str] = []
    buttons: list[Button] = []
    for mover in movers:
        stopped = mover.immobile
        if running and WINDED in mover.status:
            stopped.append(WINDED)
        if OFF_BALANCE in mover.status and (in_chase(ctx, mover) or go_of(ctx.table, mover.character)):
            stopped.append(OFF_BALANCE)
        if stopped:
            verb = "run" if stopped == [WINDED] else "move"
            causes.append(f"{mover.name} cannot {verb}: {condition_words(mover, stopped)}.")
            hindrances += stopped
        if bearers := ctx.table.bearers(mover.character.id):
            causes.append(f"{mover.name} is being carried by {names_of(bearers)}.")
            buttons = buttons or [Button("Put down", put_down(passenger=(mover.character.id,)))]
    if running and ctx.scene.weightless:
        causes.append("Nobody runs at 0 g. Move at a walk or in boots, and leap from standing.")
    if causes:
        ways_out = list(dict.fromkeys(_WAY_OUT.get(name, _MADE_UP) for name in hindrances))
        if len(movers) > 1:
            ways_out.append("In who, -Name leaves somebody out.")
        raise RefusalWithWayOut(*causes[:10], *ways_out, buttons=[*first_aid(movers), *buttons])
    return [_on_its_feet(mover, crawling) if mover.status else (mover, []) for mover in movers]


def _on_its_feet(mover: Mover, crawling: bool) -> tuple[Mover, list[str]]:
    lines = ["It began with a turn's wait, to find footing."] if OFF_BALANCE in mover.status else []
    return mover.free_of(OFF_BALANCE, *[PRONE] * (not crawling)), lines


def require_speed(mover: Mover, speed: Speed) -> Speed:
    if speed.stopped_by:
        way_out = (
            "/scene terrain says what is underfoot" if speed.impassable else "/race set gives a race one"
        )
        raise Refusal(f"{mover.name} cannot move that way: {listed(speed.stopped_by)}. {way_out}.")
    return speed
