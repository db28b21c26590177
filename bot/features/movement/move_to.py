"""/move to: the quickest way across the squares, all at once or turn by turn in a fight."""

from collections.abc import Sequence

from bot import limits
from bot.engine import Card, Context, Who, action
from bot.engine.outcomes import conclude, ids_of
from bot.engine.prompts import as_plan
from bot.engine.wording import names_of
from bot.errors import Refusal
from bot.features.fights.card import turn_buttons
from bot.features.maps.places import Destination, read_destination, require_map
from bot.features.maps.reach import go_of, is_in_a_pit
from bot.features.maps.rows import cell_of, put_on
from bot.features.maps.view import Marks, view_of
from bot.features.movement.readiness import ready
from bot.features.movement.walker import NoWay, Walker, walk
from bot.pictures.subjects import MapView
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.fight import Fight
from bot.rules.frontiers.mover import Mover
from bot.rules.maps.grid import kind_of_place
from bot.rules.maps.model import DOORS, OPENED, Map
from bot.rules.maps.walking import MovePace

_MOST_CAUSES = 10


def move_to(
    ctx: Context, movers: Sequence[Mover], to: str | None, pace: MovePace | None, *, plan: bool
) -> Card:
    """With no `to`, each goes on toward where it was heading."""
    refuse_split_bearers(ctx, movers)
    gone_before = [go_of(ctx.table, it.character) for it in movers]
    running = pace in ("run", "dodge") and not all(go and go.ran for go in gone_before)
    setting_out = ready(ctx, movers, running=running, crawling=pace == "crawl")
    walkers = [_walker(ctx, mover, lines, to, pace, alone=len(movers) == 1) for mover, lines in setting_out]
    if sum(len(it.destination.cells) + bool(it.destination.beside) for it in walkers) > limits.SEARCHES:
        raise Refusal("That is too many characters and places for one move. Move them in parts.")
    outcomes, paths, causes, cut_off = [], [], list[str](), 0
    for walker in walkers:
        drawn = require_map(ctx.table, "squares")  # the last may have opened a door
        try:
            refuse_if_in_a_pit(drawn, walker.mover, walker.origin)
            outcome, path = walk(ctx, drawn, walker)
        except Refusal as refusal:
            causes += refusal.args
            cut_off += isinstance(refusal, NoWay)
            if cut_off == _MOST_CAUSES:  # each has searched the whole map
                raise Refusal(*causes[:3], f"{cut_off} or more have no way there, so nobody moves.") from None
        else:
            _arrive(ctx, drawn, walker.mover.character, path)
            outcomes.append(outcome)
            paths.append(path)
    causes = list(dict.fromkeys(causes))[:_MOST_CAUSES]
    if not outcomes:
        raise Refusal(*causes)
    card = conclude(ctx, "Moving", outcomes, turn_buttons(ctx.table, movers))
    card.lines = [*card.lines, *causes]
    card.picture = path_view(ctx, movers, paths)
    return as_plan(ctx, card, movers) if plan else card


def _walker(
    ctx: Context, mover: Mover, lines: list[str], to: str | None, pace: MovePace | None, *, alone: bool
) -> Walker:
    origin, go = origin_of(ctx, mover), go_of(ctx.table, mover.character)
    if to is None and go:
        destination, pace = Destination(go.heading, ctx.table.character(go.toward or 0)), go.asked
    else:
        destination = read_destination(ctx, require_map(ctx.table, "squares"), origin, to or "")
    exactly = alone and bool(to and kind_of_place(to.replace(",", " ").split()[-1]))
    return Walker(mover, lines, origin, destination, pace, go, alone, exactly)


@action("go_on")
def go_on(ctx: Context, *, who: Who) -> Card:
    """Spend this turn's movement on the way that an earlier turn left unfinished."""
    going = [
        it
        for it in ctx.rehearsal().movers(who, "any")
        if (go := go_of(ctx.table, it.character)) and (go.heading or go.toward)
    ]
    if not going:
        raise Refusal("There is no way left to finish. Use /move to.")
    theirs = (
        [it for it in going if it.character.owner == ctx.actor.id]
        or [it for it in going if not it.character.owner]
        or going
    )
    return move_to(ctx, ctx.able(ids_of(theirs)), None, None, plan=False)


def origin_of(ctx: Context, mover: Mover) -> int:
    if (origin := cell_of(ctx.table, "squares", mover.character.id)) is None:
        raise Refusal(f"{mover.name} is not on the map. Use /map place at, with a square.")
    fight = ctx.table.get(Fight)
    if fight and mover.character.id in fight.done:
        raise Refusal(f"{mover.name} is done for this turn. Wait for the next, or undo that Done.")
    return origin


def refuse_if_in_a_pit(drawn: Map, mover: Mover, origin: int) -> None:
    if is_in_a_pit(drawn, mover, origin):
        raise Refusal(
            f"{mover.name} is in the pit at {drawn.grid.name(origin)}. "
            "/climb out, and then /map place puts them on its edge."
        )


def path_view(ctx: Context, movers: Sequence[Mover], paths: Sequence[Sequence[int]]) -> MapView:
    focus = [cell for path in paths for cell in reversed(path)]
    marks = Marks(focus=focus, current=ids_of(movers), paths=paths, secrets=movers[0].character.hidden)
    return view_of(ctx.table, require_map(ctx.table, "squares"), marks)


def refuse_split_bearers(ctx: Context, movers: Sequence[Mover]) -> None:
    for burden in (it for mover in movers for it in mover.character.burdens):
        if staying := [it for it in ctx.table.bearers(burden.passenger) if it.id not in ids_of(movers)]:
            raise Refusal(
                f"{names_of(staying)} shares the carrying. "
                "Move every bearer with who, or put the passenger down."
            )


def _arrive(ctx: Context, drawn: Map, character: Character, path: Sequence[int]) -> None:
    """A door stays open, unless that would show where a hidden NPC has been."""
    put_on(ctx.transaction, drawn, character, path)
    opened = {cell: OPENED[door] for cell in path[1:] for door in DOORS if drawn.cells[cell] == door}
    if opened and not character.hidden:
        ctx.transaction.put(drawn.painted(opened))
