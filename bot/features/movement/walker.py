"""One character's move across the squares: the pace, the way, and how far it gets."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import cast

from bot.engine import Context
from bot.engine.outcomes import Outcome
from bot.engine.wording import condition_words, names_of, pace_name, speed_words
from bot.errors import Refusal
from bot.features.maps.places import Destination, place_words
from bot.features.maps.reach import can_run, free_squares_near, next_to, pace_after, search_for
from bot.features.maps.rows import cell_of, standing, taken_squares
from bot.features.movement.readiness import require_speed
from bot.features.movement.swim import water_warnings
from bot.rules.figures import counted, metres
from bot.rules.frontiers.book import BOOK
from bot.rules.frontiers.fight import Go
from bot.rules.frontiers.mover import WINDED, Mover
from bot.rules.frontiers.schema import First
from bot.rules.maps.model import BUILT, DOORS, PIT, Map, terrain_of
from bot.rules.maps.search import Costs, Outset, Search, obstacles
from bot.rules.maps.walking import MovePace, OneTurn, costs_for, follow, follow_for_a_turn, map_speed
from bot.text import bold, listed

_VERBS = {
    "walk": "walks",
    "run": "runs",
    "dodge": "dodges",
    "crawl": "crawls",
    "boots": "walks",
    "fly": "flies",
}


class NoWay(Refusal):
    """The whole map has been searched in vain."""


@dataclass(slots=True)
class Walker:
    """One character about to move. `go` is None outside a fight.

    One who must stop `exactly` there is refused if the square is taken. Any other takes the nearest free one.
    """

    mover: Mover
    lines: list[str]
    origin: int
    destination: Destination
    asked: MovePace | None
    go: Go | None
    alone: bool
    exactly: bool


def walk(ctx: Context, drawn: Map, walker: Walker) -> tuple[Outcome, list[int]]:
    """In a fight, with no pace given, it is a walk if that gets there or to a closed door, and else a run."""
    mover, go = walker.mover, walker.go
    taken, paces = taken_squares(ctx.table, [mover.character.id]), _paces_to_try(walker)
    if not go:
        _, _, legs = _plan(ctx, drawn, walker, paces[0], taken)
        way = [cell for leg in legs for cell in leg]
        return _all_the_way(drawn, walker, paces[0], way), [walker.origin, *way]
    for pace in paces:
        costs, start, legs = _plan(ctx, drawn, walker, pace, taken)
        way = [cell for leg in legs for cell in leg]
        turn = follow_for_a_turn(way, drawn.cells, costs, start, taken) if start.time < 1 else None
        if turn and (turn.entered == len(way) or turn.closed_door is not None):
            break
    if not turn or (
        turn.closed_door is not None and go.door and go.door[0] == turn.closed_door and not turn.entered
    ):
        wait = f" The door opens in turn {go.door[1]}." if go.door and go.door[1] > go.turn else ""
        raise Refusal(
            f"{mover.name} has no movement left this turn.{wait}",
            *["Press Done, and go on next turn."] * walker.alone,
        )
    return _for_a_turn(ctx, drawn, walker, go, pace, legs, turn), [walker.origin, *way[: turn.entered]]


def _plan(
    ctx: Context, drawn: Map, walker: Walker, pace: MovePace, taken: Set[int]
) -> tuple[Costs, Outset, list[list[int]]]:
    mover = walker.mover
    if require_speed(mover, map_speed(mover, pace, "clear")).feeble:
        raise Refusal(f"{mover.name} crawls only by STR checks. Use /move distance, then /map place.")
    search, costs, start = search_for(drawn, mover, pace, walker.go)
    return costs, start, _legs(ctx, drawn, walker, search, costs, taken)


def _paces_to_try(walker: Walker) -> list[MovePace]:
    pace = pace_after(walker.go, walker.asked or "walk")
    if walker.asked or pace != "walk" or not can_run(walker.mover, walker.go):
        return [pace]
    return ["walk", "run"] if walker.go else ["run"]


def _legs(
    ctx: Context, drawn: Map, walker: Walker, search: Search, costs: Costs, taken: Set[int]
) -> list[list[int]]:
    """The way to each place in turn."""
    name, (cells, beside) = walker.mover.name, (walker.destination.cells, walker.destination.beside)
    goals = [[cell] for cell in cells]
    if beside:
        there = cell_of(ctx.table, "squares", beside.id)
        if there is None or beside.hidden:
            raise Refusal(f"{beside.name} is no longer on the map. Use /move to.")
        goals.append(
            [it for it in next_to(drawn, there) if it not in taken and costs[drawn.cells[it]]]
            or list(islice(free_squares_near(drawn, there, taken), 1))
        )
    elif not cells:
        raise Refusal(f"Whoever {name} was making for has left the table. Use /move to.")
    elif cells[-1] in taken and not walker.exactly:
        goals[-1] = list(islice(free_squares_near(drawn, cells[-1], taken), 1))
    elif cells[-1] in taken:
        there_already = [it for it, cell in standing(ctx.table, "squares") if cell == cells[-1]]
        raise Refusal(
            f"{names_of(there_already)} is at {drawn.grid.name(cells[-1])}. "
            "Give their name to end beside them."
        )
    legs, at = [], walker.origin
    for choices in goals:
        if (leg := search.way(at, choices)) is None:
            blocked = obstacles(drawn.grid, drawn.cells, costs, at, choices)
            first = {drawn.cells[cell]: cell for cell in reversed(blocked)}
            causes = [
                f"{'a ' * (ground in BUILT)}{ground}{' ground' * (ground not in BUILT)} "
                f"at {drawn.grid.name(cell)}"
                for ground, cell in first.items()
            ]
            way_out = " /leap to crosses a gap." if PIT in first else ""
            raise NoWay(
                f"{name} has no way there: {listed(causes) or 'walls or a crowd'} in the way.{way_out}"
            )
        legs.append(leg)
        at = leg[-1] if leg else at
    if not any(legs):
        raise Refusal(f"{name} is there already.")
    return legs


def _all_the_way(drawn: Map, walker: Walker, pace: MovePace, way: Sequence[int]) -> Outcome:
    mover, length = walker.mover, len(way) * walker.mover.setting.square
    grounds, running = [drawn.cells[cell] for cell in way], pace in ("run", "dodge")
    costs, walking = (costs_for(mover, it, set(grounds), over=length) for it in (pace, "walk"))
    whole = follow(grounds, costs, walking if running else None, mover.running_turns_left)
    if whole is None:
        raise Refusal(f"{mover.name} would be winded on the way, and has no walk rate. Go a shorter way.")
    after = mover.after_running(whole.turns_run)
    lines = [*walker.lines, *_on_the_way(walker, after, pace, grounds)]
    verb = "covers" if whole.winded else _VERBS[pace]
    ends = f"{drawn.grid.name(walker.origin)} → {place_words(drawn, way[-1])}"
    return Outcome(after, f"{verb} {ends}: {metres(length)} in {counted(whole.turns, 'turn')}", lines)


def _for_a_turn(
    ctx: Context,
    drawn: Map,
    walker: Walker,
    go: Go,
    pace: MovePace,
    legs: Sequence[Sequence[int]],
    turn: OneTurn,
) -> Outcome:
    mover, way, square = walker.mover, [cell for leg in legs for cell in leg], ctx.scene.square
    left = len(way) - turn.entered
    reached = sum(length <= turn.entered for length in accumulate(map(len, legs)))
    runs = pace in ("run", "dodge") and any(terrain != "water" for terrain in turn.covered)
    after = mover.after_running(int(runs and not go.ran))
    door = None
    if turn.closed_door is not None:
        at_once = not (turn.covered or go.covered or go.waited)  # this turn was the first of the wait
        door = (
            turn.closed_door,
            go.turn + (not at_once) + BOOK.moving.first[cast(First, drawn.cells[turn.closed_door])].turns,
        )
    beside = walker.destination.beside
    go = go.but(
        pace=pace if turn.covered else go.pace,
        covered={it: go.covered.get(it, 0) + turn.covered.get(it, 0) for it in go.covered | turn.covered},
        waited=go.waited + turn.waited,
        ran=go.ran or runs,
        heading=walker.destination.cells[reached:] if left else (),
        toward=beside.id if beside and left else None,
        asked=walker.asked,
        paid=turn.paid,
        door=door,
    )
    ctx.transaction.put(go)
    lines = [
        *walker.lines,
        *_on_the_way(walker, after, pace, [drawn.cells[it] for it in way[: turn.entered]]),
    ]
    if door:
        when = "next turn" if door[1] == go.turn + 1 else f"in turn {door[1]}"
        ctx.transaction.notes.append(
            f"The {drawn.cells[door[0]]} at {drawn.grid.name(door[0])} lets them through {when}."
        )
    origin = drawn.grid.name(walker.origin)
    moved = (
        f"{_VERBS[pace]} {origin} → {place_words(drawn, way[turn.entered - 1])}: "
        f"{metres(turn.entered * square)}"
        if turn.entered
        else f"stays at {origin}"
    )
    return Outcome(after, moved + (f", {metres(left * square)} to go" if left else ""), lines)


def _on_the_way(walker: Walker, after: Mover, pace: MovePace, grounds: Sequence[str]) -> list[str]:
    """Whatever made it slower than the character's plain speed. In a group, only what leaves a mark."""
    mover = walker.mover
    speeds = [
        map_speed(mover, pace, terrain) for terrain in dict.fromkeys(map(terrain_of, grounds)) if walker.alone
    ]
    lines = [f"{pace_name(it)} {speed_words(mover, it)}" for it in speeds if it.steps or it.pace == "swim"]
    if doors := [ground for ground in grounds if ground in DOORS and walker.alone]:
        lines.append(f"Through the {doors[0]}" if len(doors) == 1 else f"Through {len(doors)} doors")
    if any(it.pace == "swim" for it in speeds):
        lines += water_warnings([mover])
    if WINDED in after.status and WINDED not in mover.status:
        lines.append(f"Now {bold(condition_words(after, [WINDED]))}")
    return lines
