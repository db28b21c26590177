"""/give: handing over gear and supplies."""

from fractions import Fraction

from bot.engine import Card, Context, Who, action
from bot.engine.outcomes import Outcome, conclude
from bot.engine.wording import hide_if_npc, item_words, names_of
from bot.errors import Refusal
from bot.features.maps.reach import refuse_if_apart
from bot.features.movement.goods import (
    goods_words,
    held_item,
    lifted,
    load_lines,
    read_named_goods,
    with_goods,
    without_goods,
)
from bot.rules.frontiers.mover import Mover
from bot.rules.measures import WEIGHT
from bot.text import fold, mention


@action("give", secret_options=["item", "weight"])
def give(ctx: Context, *, item: str, to: Who, weight: str | None = None, who: Who = None) -> Card:
    """The takers share evenly. A giver who is one of them keeps a share."""
    giver, takers = ctx.table.mover(ctx.character(who)), ctx.movers(to, "aid")
    others = [it for it in takers if it.character.id != giver.character.id]
    if not others:
        raise Refusal(
            f"That is {giver.name} giving to {giver.name}. Name a taker with to, or the giver with who."
        )
    if giver.down and not ctx.may("table"):
        raise Refusal(f"{giver.name} is {giver.down}. The referee can hand things over for them.")
    for taker in others:
        refuse_if_apart(ctx.table, giver.character, taker.character)
    name, amount = _what(ctx, giver, item, weight)
    _, name, kg = without_goods(ctx, giver, name, amount)
    share, held = kg / len(takers), held_item(giver, name)
    after, *_ = without_goods(ctx, giver, name, share * len(others))
    outcomes = [Outcome(after, "", _now_has(giver, after, name))]
    for taker in others:
        # A supply is used as its giver used it, but not by a vehicle or a beast that only carries it.
        daily = held.daily if held and not held_item(taker, name) and not taker.character.speed else None
        laden = with_goods(taker, name, share, daily)
        lifted(ctx, taker, laden, "", share)
        outcomes.append(Outcome(laden, "", _now_has(taker, laden, name)))
    card = conclude(ctx, "", outcomes)
    what = (
        hide_if_npc(giver, ctx.typed(goods_words(share, name)), "something")
        if all(it.secret for it in others)
        else ctx.typed(goods_words(share, name))
    )
    whom = "each of " * (len(others) > 1) + names_of([it.character for it in others])
    card.headline = f"{giver.name} gives {what} to {whom}"
    return card


def _what(ctx: Context, giver: Mover, item: str, weight: str | None) -> tuple[str, Fraction | None]:
    """The item may bring its own weight, as in `2 L water`. With none, it is all that there is."""
    amount = ctx.read(WEIGHT, weight) if weight else None
    if held_item(giver, item):
        return item, amount
    if not weight and (goods := read_named_goods(ctx, item)) and goods.kg > 0:
        return goods.name, goods.kg
    return "" if fold(item) == "gear" else item, amount


def _now_has(before: Mover, after: Mover, name: str) -> list[str]:
    held = held_item(after, name)
    lines = [
        hide_if_npc(
            after, item_words(held, after) if held else f"no {mention(after.character.id, name) or 'gear'}"
        )
    ]
    return [*lines, *load_lines(before, after)] if after.status != before.status else lines
