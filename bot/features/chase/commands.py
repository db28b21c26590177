"""Showing and ending a chase, and its turns, which are the clock's."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from bot import limits
from bot.engine import Button, Card, Context, Invocation, RowKind, Table, action
from bot.engine.cards import RefusalWithWayOut
from bot.engine.hooks import LEAVING_HOOKS, TIME_HOOKS, Passage, TimeHook
from bot.engine.rows import Renumbering
from bot.engine.transaction import Transaction
from bot.errors import Refusal
from bot.features.chase.card import chase_card, held_back, length_words, runners_of, turn_words
from bot.features.chase.course import CourseMarshal
from bot.features.clock import next_turn
from bot.rules.figures import counted
from bot.rules.frontiers.book import TURN, game_time
from bot.rules.frontiers.character import is_foreign
from bot.rules.frontiers.chase import (
    STRANGERS,
    Chase,
    Runner,
    after_turn,
    chase_speeds,
)
from bot.rules.frontiers.chase_turn import Finish, run_turn
from bot.rules.frontiers.mover import Mover
from bot.text import bold, shorten


def current_chase(ctx: Context) -> Chase:
    if not (chase := ctx.table.get(Chase)):
        raise Refusal("No chase is on. Begin one with /chase start.")
    return chase


@action("chase_show")
def chase_show(ctx: Context) -> Card:
    """Post the chase's card afresh."""
    return live_chase_card(ctx, current_chase(ctx))


@action("chase_end")
def chase_end(ctx: Context) -> Card:
    """Call the chase off."""
    ctx.require("table")
    _end(ctx.transaction, current_chase(ctx))
    return Card("The chase is called off")


def _run_chase(ctx: Context, passage: Passage) -> Card | None:
    if not (chase := ctx.table.get(Chase)):
        return None
    if passage.journey:
        buttons = [Button("Show the chase", chase_show()), Button("End it", chase_end(), quiet=True)]
        raise RefusalWithWayOut(
            "A chase is on, and a journey would move its clock. Finish it first, or use /chase end.",
            buttons=buttons,
        )
    turns, spare = divmod(passage.seconds, chase.turn_seconds)
    if spare:
        unit = "hours" if chase.overland else "turns"
        raise Refusal(f"This chase goes in whole {unit}. Give those, or use /chase end.")
    start, events = chase, []
    for turn in range(turns):
        if turn * len(chase.runners) >= limits.CHASE_STEPS:
            raise Refusal(f"The chase would outlast {counted(turn, 'turn')}. Let less time pass, or end it.")
        now = passage.start + turn * chase.turn_seconds
        movers = {it: mover.at(now) for it, mover in runners_of(ctx.table, chase).items()}
        held = held_back(ctx.table, passage.resting)
        speeds, marshal = chase_speeds(chase, movers, held), CourseMarshal(ctx, chase, movers, held)
        before = chase
        chase, finishes = run_turn(before, speeds, marshal)
        ran = [
            after_turn(movers[it].at(now + chase.turn_seconds), speed, before, chase)
            for it, speed in speeds.items()
            if it not in STRANGERS
        ]
        ctx.transaction.put(chase, *[mover.character for mover in ran])
        events += [*marshal.lines, *(_finish_line(chase, finish, movers) for finish in finishes)]
        if chase.over:
            _end(ctx.transaction, chase)
            ctx.transaction.results = {it.character: False for it in chase.runners if it.outcome == "caught"}
            break
    if chase.overland:
        ctx.transaction.put(
            ctx.table.clock.but(odometer=ctx.table.clock.odometer + _gained(ctx.table, start, chase))
        )
    card = live_chase_card(ctx, chase, events)
    card.news = "" if chase.over else " ".join(events[:3])
    return card


def _gained(table: Table, before: Chase, after: Chase) -> Fraction:
    """How far the party got, or else the quarry."""
    party = {it.id for it in table.characters if it.owner}
    gains = [
        (old.character in party, old.side == "quarry", new.position - old.position)
        for old, new in zip(before.runners, after.runners, strict=True)
    ]
    return max(gains)[-1]


def _end(transaction: Transaction, chase: Chase) -> None:
    transaction.remove(chase)
    characters = [
        character for it in chase.runners if (character := transaction.table.character(it.character))
    ]
    transaction.put(*[it.but(streak=0, surge=None) for it in characters if it.streak or it.surge])


def _finish_line(chase: Chase, finish: Finish, movers: Mapping[int, Mover]) -> str:
    name = bold(movers[finish.runner.character].name)
    when = f"{game_time(finish.seconds)} into {turn_words(chase)}"
    if finish.caught_by is None:
        return f"🏁 {name} escaped, {when}."
    catcher = movers[finish.caught_by].name
    return f"💥 {name} was caught by {catcher} at {length_words(chase, finish.runner.position)}, {when}."


def live_chase_card(ctx: Context, chase: Chase, news: Sequence[str] = ()) -> Card:
    card = chase_card(ctx.table, chase)
    card.live = "chase_show"
    card.lines = [*news, "", *card.lines] if news else card.lines
    if not chase.over:
        card.buttons = [
            *_runners_buttons(ctx.table, chase),
            Button("Next turn", next_turn(at=ctx.now), in_place=True),
        ]
        if all(it.stuck or (chase.driver("pursuer") or it).stuck for it in chase.running("pursuer")):
            card.buttons.append(Button("End it", chase_end(), quiet=True))
    return card


def _runners_buttons(table: Table, chase: Chase) -> list[Button]:
    """The plain Faster and Brake are the presser's. Whoever plays both sides needs the other's by name."""
    if chase.overland:
        return []
    movers, offered = runners_of(table, chase), list[tuple[str, Invocation]]()
    for label, fits in ("Burst", may_burst), ("Push", may_push):
        if any(fits(chase, it, movers[it.character]) for it in chase.runners):
            offered.append((label, Invocation(f"chase_{label.lower()}")))
    drivers = [it for side in chase.drives if (it := chase.driver(side)) and not it.stuck]
    offered += [
        (it, Invocation("chase_drive", {"faster": it == "Faster"})) for it in ("Faster", "Brake") if drivers
    ]
    if len(drivers) > 1 and (
        table.scene.open
        or not table.scene.referee
        or not any(movers[it.character].character.owner for it in drivers)
    ):
        other = min(reversed(drivers), key=lambda it: bool(movers[it.character].character.owner))
        name = shorten(movers[other.character].character.name, 20)
        offered += [
            (f"{name}: {it}", Invocation("chase_drive", {"faster": it == "faster", "side": other.side}))
            for it in ("faster", "brake")
        ]
    return [
        Button(label, invocation, in_place=True, quiet="side" in invocation.options)
        for label, invocation in offered
    ]


def may_burst(chase: Chase, runner: Runner, mover: Mover) -> bool:
    return _is_afoot(chase, runner) and not is_foreign(mover.character) and not mover.character.vehicle


def may_push(chase: Chase, runner: Runner, mover: Mover) -> bool:
    return _is_afoot(chase, runner) and bool(mover.character.speed and mover.character.speed.system == "torg")


def _is_afoot(chase: Chase, runner: Runner) -> bool:
    return (
        runner.outcome == "running" and runner.character not in STRANGERS and runner.side not in chase.drives
    )


def _drop_runners(transaction: Transaction, leaving: Collection[int]) -> list[str]:
    if before := transaction.table.get(Chase):
        chase = before.but(runners=tuple(it for it in before.runners if it.character not in leaving))
        for side in chase.drives:  # whoever takes the wheel finds the vehicle as it was left
            if (old := before.driver(side)) and (new := chase.driver(side)):
                chase = chase.with_runner(old.but(character=new.character))
        transaction.put(chase)
        if chase.over:
            _end(transaction, chase)
            return ["That ends the chase."]
    return []


def _renumbered(chase: Chase, ids: Renumbering) -> Chase | None:
    ids = {**ids, **{it: it for it in STRANGERS}}
    if not all(runner.character in ids for runner in chase.runners):
        return None
    return chase.but(runners=[it.but(character=ids[it.character]) for it in chase.runners])


def _check(chase: Chase, table: Table) -> Iterator[str]:
    ids = [runner.character for runner in chase.runners]
    runners = [table.character(it) for it in ids if it not in chase.strangers]
    if not all(runners) or len(set(ids)) < len(ids):
        yield "the chase would have a runner who is not at the table"
    elif any(it and it.hidden for it in runners):
        yield "the chase would have a hidden runner"
    elif chase.over or chase.lead >= min(it.position for it in chase.running("quarry")):
        yield "the chase would be over already"
    elif any(one.at > other.at for one, other in pairwise(chase.course)):
        yield "the chase's course would be out of order"
    elif any(bool(it.held_by) != bool(it.waits or it.slowed or it.stuck) for it in chase.runners):
        yield "a runner would be held up by nothing"


RowKind(
    name="chase",
    model=Chase,
    exported_as="chase",
    renumber=_renumbered,
    check=_check,
    set_by={"": "chase end"},
    size=lambda it: 1 + len(it.runners) * len(it.course) // 4,
)
TIME_HOOKS.append(
    TimeHook(_run_chase, lambda table: chase.turn_seconds if (chase := table.get(Chase)) else TURN)
)
LEAVING_HOOKS.append(_drop_runners)
