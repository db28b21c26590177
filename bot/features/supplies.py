"""Supplies: items that are used up day by day."""

from collections.abc import Sequence

from bot.engine import Context
from bot.engine.hooks import TIME_HOOKS, Passage, TimeHook
from bot.engine.wording import day_of, hide_if_npc, names_of
from bot.rules.figures import kilograms
from bot.rules.frontiers.character import Item
from bot.rules.frontiers.mover import Mover
from bot.text import bold, fold, mention

_MOST_LINES = 8


def supply_lines(movers: Sequence[Mover]) -> list[str]:
    """Each supply's total among these characters, who runs out of it first, and who has run out."""
    stocks: dict[tuple[str, bool], list[tuple[Mover, Item]]] = {}
    for mover in movers:
        for item in mover.character.items:
            if item.daily:
                stocks.setdefault((fold(item.name), mover.secret), []).append((mover, item))
    lines = [hide_if_npc(stock[0][0], _stock_line(stock)) for stock in list(stocks.values())[:_MOST_LINES]]
    if starved := [it.character for it in movers if it.lacks_supplies and not it.secret]:
        lines.append(f"❗ {names_of(starved)}: no Stamina comes back while a supply has run out.")
    return lines


def _stock_line(stock: Sequence[tuple[Mover, Item]]) -> str:
    first, item = min(stock, key=lambda pair: pair[1].runs_out or 0)
    kg = sum(it.weight(first.now) for _, it in stock)
    daily = sum(it.daily or 0 for _, it in stock)
    ends = item.runs_out or 0
    holders = [
        mover.character
        for mover, it in stock
        if day_of(first.setting, it.runs_out or 0) == day_of(first.setting, ends)
    ]
    name = mention(first.character.id, item.name)
    total, day = f"🎒 {name} {bold(kilograms(kg))} at {kilograms(daily)} a day", day_of(first.setting, ends)
    if kg and ends <= first.now:
        return f"{total}, but none for {names_of(holders)} since day {day}"
    whose = "" if len(holders) == len(stock) > 1 else f" ({names_of(holders)})"
    return f"{total}, {'runs' if kg else 'ran'} out on day {day}{whose}"


def _spare_the_supplies_of_the_dead(ctx: Context, passage: Passage) -> None:
    before = ctx.transaction.before
    for earlier in before.everybody:
        if earlier.items and before.mover(earlier).stamina <= 0 and (dead := ctx.table.character(earlier.id)):
            items = [
                it.but(kg=it.weight(passage.start), since=ctx.now)
                if it.daily and it.weight(passage.start)
                else it
                for it in dead.items
            ]
            ctx.transaction.put(dead.but(items=items))


TIME_HOOKS.append(TimeHook(_spare_the_supplies_of_the_dead))
