"""/complication: an obstacle that suits the terrain, with the button that plays it by the rules."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from bot import limits
from bot.engine import Button, Card, Context, Invocation, RowKind, action
from bot.engine.buttons import STALE
from bot.engine.wording import names_of
from bot.errors import Refusal
from bot.features.lists import draw_from, list_for
from bot.features.maps.rows import map_of, standing
from bot.models import Figure, Frozen
from bot.rules.figures import number, signed
from bot.rules.frontiers.chase import Chase
from bot.rules.frontiers.schema import Name, Terrain
from bot.rules.maps.model import look_of, terrain_of
from bot.rules.solo import Complication, Obstacle, next_unspent, roll_obstacle, solo
from bot.text import secret_text

_COUNTS = {"turns", "modifier"}


class Drawn(Frozen):
    """The complications of one terrain that have come, so that none comes again before the rest."""

    terrain: Terrain
    titles: Annotated[tuple[Name, ...], Field(max_length=limits.LIST_ENTRIES)]


RowKind(name="drawn", model=Drawn, exported_as=None, key=lambda it: it.terrain, incidental=True)


@action("complication")
def complication(ctx: Context, *, who: str | None = None) -> Card:
    """With no `who`, the button plays the character of whoever presses it, and a chase is the party's."""
    characters, terrain = ctx.characters(who, "any") if who else [], ctx.scene.terrain
    if own := list_for(ctx.table, word := _word_underfoot(ctx), terrain):
        ctx.require("table")
        card = draw_from(ctx, own)
    else:
        card = _posed(_draw(ctx, word, terrain), [it.id for it in characters], who)
        card.lines = [*card.lines, *[f"For {names_of(characters)}"] * bool(characters)]
    card.buttons, card.footer = (
        [*card.buttons, Button("Another", complication(who=who))],
        f"{terrain} terrain",
    )
    return card


def _word_underfoot(ctx: Context) -> str | None:
    """A hex tells desert from forest, which the scene calls both broken."""
    drawn = map_of(ctx.table, "hexes")
    words = [drawn.cells[cell] for it, cell in standing(ctx.table, "hexes") if drawn and it.owner]
    return next((word for word in words if terrain_of(word) == ctx.scene.terrain), None)


def encounter(ctx: Context, word: str | None, terrain: Terrain, travellers: Sequence[int]) -> Card:
    """What stops a journey. A referee sees it first, and chooses whether to play it."""
    if own := list_for(ctx.table, word, terrain):
        return draw_from(ctx, own)
    obstacle = _draw(ctx, word, terrain)
    card = _posed(obstacle, travellers)
    if not ctx.scene.referee:
        return card
    figures: dict[str, Any] = {name: str(it) for name, it in obstacle.figures.items()}
    play = Button(
        "Play it", pose(title=obstacle.complication.title, figures=figures, who=tuple(travellers)), "table"
    )
    lines = [secret_text(line, "" if at else "The referee knows what.") for at, line in enumerate(card.lines)]
    return Card(secret_text(card.headline, "⚡ Something happens"), lines, [play])


@action("pose")
def pose(ctx: Context, *, title: str, figures: dict[str, Figure], who: tuple[int, ...]) -> Card:
    """Show everybody the complication that the referee has peeked at."""
    if not (drawn := solo().titled(title)) or figures.keys() != drawn.rolled.keys():
        raise Refusal(STALE)
    return _posed(Obstacle(drawn, figures), who)


def _draw(ctx: Context, word: str | None, terrain: Terrain) -> Obstacle:
    look = look_of(word) if word and word != terrain and look_of(word) != "broken" else None
    possible = [it for it in solo().suiting(terrain, look) if _can_happen(ctx, it)]
    drawn, titles = ctx.table.get(Drawn, terrain), {it.title for it in possible}
    spent = list(drawn.titles) if drawn else []
    if titles <= set(spent):  # they all come again, but not the last one first
        last = spent[-1] if len(titles) > 1 else None
        spent = [it for it in spent if it not in titles or it == last]
    chosen = next_unspent(possible, spent, ctx)
    ctx.transaction.put(Drawn(terrain=terrain, titles=(*spent, chosen.title)))
    return roll_obstacle(chosen, ctx)


def _posed(obstacle: Obstacle, characters: Sequence[int], quarry: str | None = None) -> Card:
    drawn, lines, invocation = obstacle.complication, [obstacle.text], _resolution(obstacle)
    if modifier := obstacle.figures.get("modifier"):
        lines.append(f"Modifier {signed(modifier)}")
    if drawn.command == "chase":
        return Card(
            f"⚡ {drawn.title}",
            lines,
            [Button(drawn.button, invocation.but(quarry=quarry or "party"), "once")],
        )
    invocation = invocation.but(who=list(characters)) if characters else invocation
    return Card(f"⚡ {drawn.title}", lines, [Button(drawn.button, invocation, "each")])


def _can_happen(ctx: Context, drawn: Complication) -> bool:
    if drawn.command == "chase" and ctx.table.get(Chase):
        return False
    running_leap = drawn.command == "leap" and drawn.options.get("start") != "standing"
    return not (ctx.scene.weightless and (running_leap or drawn.command in ("chase", "fall", "move")))


def _resolution(obstacle: Obstacle) -> Invocation:
    drawn = obstacle.complication
    figures = {name: int(it) if name in _COUNTS else number(it) for name, it in obstacle.figures.items()}
    reason = {"reason": drawn.title} if drawn.command in ("check", "danger") else {}
    return Invocation(
        "chase_start" if drawn.command == "chase" else drawn.command, drawn.options | figures | reason
    )
