"""In an unknown land every press leads to the next, so that a lone player need not type."""

from bot.engine import Button, Card, Context
from bot.engine.hooks import PRESS_HOOKS
from bot.engine.who import by_keyword
from bot.features.health import damage
from bot.features.maps.rows import map_of
from bot.features.maps.show import START_EXPLORING, compass
from bot.pictures.subjects import MapView
from bot.rules.frontiers.chase import Chase
from bot.rules.frontiers.fight import Fight
from bot.rules.solo import solo

_ROOM = 10  # the buttons that fit above the arrows


def _lead_on(ctx: Context, card: Card) -> None:
    """A card that has a map, a chase or a fight on it has its own way on."""
    drawn, table = map_of(ctx.table, "hexes"), ctx.table
    if not drawn or not drawn.wild or table.scene.referee or card.private or len(card.buttons) > _ROOM:
        return
    if isinstance(card.picture, MapView) or table.get(Chase) or table.get(Fight):
        return
    if ctx.transaction.source:  # Again and Me too would play a complication twice
        card.buttons = [it for it in card.buttons if it.invocation.name]
    if beaten := _beaten(ctx):
        harm = solo().wilds.harm
        card.buttons = [Button(f"Take {harm}", damage(amount=harm, who=beaten), "once"), *card.buttons]
    elif by_keyword(table, ctx.actor.id, "party"):
        card.buttons = [*card.buttons, *compass(table, drawn)]
    else:
        card.buttons = [*card.buttons, START_EXPLORING]


def _beaten(ctx: Context) -> tuple[int, ...]:
    """Who has failed a complication's check or been caught, since neither does any harm by itself."""
    invocation = ctx.invocation
    is_a_complication = invocation.name == "check" and solo().titled(invocation.options.get("reason", ""))
    if not is_a_complication and not ctx.transaction.before.get(Chase):
        return ()
    party = by_keyword(ctx.table, ctx.actor.id, "party")
    return tuple(it.id for it in party if ctx.transaction.results.get(it.id) is False)


PRESS_HOOKS.append(_lead_on)
