"""Gear and supplies: reading a list of them, and adding them to a load or taking them from it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from bot import limits
from bot.engine import Context
from bot.engine.outcomes import Outcome
from bot.engine.wording import aftermath, item_words, load_words
from bot.errors import Refusal
from bot.rules.figures import Exact, counted, kilograms
from bot.rules.frontiers.book import BOOK, DAY
from bot.rules.frontiers.character import Item
from bot.rules.frontiers.mover import ENCUMBERED, OVERLOADED, Mover
from bot.rules.measures import WEIGHT, NotAMeasure
from bot.text import LIST_COMMA, fold, listed, quoted

_SUPPLIES = "supplies"
_AMOUNT = r"[-+−]? ?(?:[0-9.,/½¼¾]|d[0-9])[0-9.,/d½¼¾]*"
_RATION = re.compile(
    rf"(?: at| \()? ?({_AMOUNT} ?[a-z]*?) ?(?:/ ?day|a day|per day|daily)\)?$", re.IGNORECASE
)
_UNIT = "|".join(sorted(WEIGHT.units, key=len, reverse=True))
_NAME_FIRST = re.compile(
    rf"(?P<name>.*?[^\W\d].*?)(?: ?[:=(] ?| )(?P<weight>{_AMOUNT} ?(?:{_UNIT})?)\)?", re.IGNORECASE
)
_WEIGHT_FIRST = re.compile(rf"(?P<weight>{_AMOUNT} ?(?:{_UNIT})) (?:of )?(?P<name>.+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Goods:
    """A negative weight is put down. `daily` is None to leave the ration as it is."""

    name: str
    kg: Fraction
    daily: Fraction | None = None


def read_goods(ctx: Context, weight: str, item: str, daily: str | None) -> list[Goods]:
    """One weight, or a list such as `rope 1, medkit 10, water 8 L at 4 a day`."""
    ration = ctx.read(WEIGHT, daily, zero=True) if daily else None
    parts = [part.strip() for part in re.split(f";|{LIST_COMMA}", weight) if part.strip()]
    if len(parts) > limits.ITEMS:
        raise Refusal(f"A list has at most {limits.ITEMS} items.")
    named = [read_named_goods(ctx, part) for part in parts]
    if not any(named):
        kg = ctx.read(WEIGHT, weight or "0", negative=True, zero=bool(daily))
        return [Goods(_checked(item) or (_SUPPLIES if ration else ""), kg, ration)]
    if unread := [part for part, it in zip(parts, named, strict=True) if not it]:
        raise Refusal(f"{quoted(unread[0])} needs a name and a weight, like rope 1 or 4 L water.")
    goods = [it for it in named if it]
    if item or (daily and len(goods) > 1):
        raise Refusal(
            "A list has its own rations, like rope 1, water 8 at 4 a day. Leave out item and daily."
        )
    return [replace(it, daily=ration) for it in goods] if daily else goods


def read_named_goods(ctx: Context, typed: str) -> Goods | None:
    if len(typed) > 3 * limits.NAME_LENGTH:
        raise Refusal(f"An item's name has at most {limits.NAME_LENGTH} characters.")
    ration = _RATION.search(typed)
    typed = typed[: ration.start()].strip() if ration else typed
    if len(typed) <= limits.MEASURE_LENGTH:
        with suppress(NotAMeasure):
            WEIGHT.read(typed, negative=True, zero=True)
            return None
    if not (parts := _NAME_FIRST.fullmatch(typed) or _WEIGHT_FIRST.fullmatch(typed)):
        return None
    daily = ctx.read(WEIGHT, ration[1], zero=True) if ration else None
    return Goods(_checked(parts["name"]), ctx.read(WEIGHT, parts["weight"].strip(), negative=True), daily)


def _checked(name: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"An item's name has at most {limits.NAME_LENGTH} characters.")
    return name


def held_item(mover: Mover, name: str) -> Item | None:
    folded = fold(name)
    return next((item for item in mover.character.items if fold(item.name) == folded), None)


def with_goods(mover: Mover, name: str, kg: Fraction, daily: Fraction | None = None) -> Mover:
    """A supply that has run out stays on the sheet, so that its ration holds when it is refilled."""
    held = held_item(mover, name)
    if not held and not kg:
        raise Refusal(f"{mover.name} carries no {quoted(name)}. Give its weight as well.")
    old = held or Item(name=name, kg=Fraction(0))
    use = old.daily if daily is None else daily or None
    item = old.but(
        kg=old.weight(mover.now) + kg,
        daily=use,
        since=mover.now if use else 0,
        day=mover.setting.day if use else DAY,
    )
    items = [item if it is held else it for it in mover.character.items] + [item] * (not held)
    kept = [it for it in items if it.kg or it.daily]
    if sum(bool(it.name) for it in kept) > limits.ITEMS:
        raise Refusal(
            f"{mover.name} carries {limits.ITEMS} named items, the most there can be. Leave out item."
        )
    return mover.but(items=kept)


def without_goods(
    ctx: Context, mover: Mover, name: str, kg: Fraction | None, daily: Fraction | None = None
) -> tuple[Mover, str, Fraction]:
    """The character without so much of an item, or all of it; and the item's own name and the weight."""
    items = [item for item in mover.character.items if item.weight(mover.now)]
    held = held_item(mover, name) or (items[0] if len(items) == 1 and not name else None)
    has = held.weight(mover.now) if held else Fraction(0)
    # A weight is shown rounded, so dropping just what was shown drops it all.
    kg = has if kg is None or kilograms(kg) == kilograms(has) else kg
    if not held or not has or has < kg:
        carried = listed([item_words(item, mover) for item in items]) or "nothing"
        known = f" {mover.name} carries {carried}." if ctx.may("see", mover.character) else ""
        wanted = name or "unnamed gear"
        lack = (
            f"less than {goods_words(kg, wanted)}"
            if has and ctx.may("see", mover.character)
            else f"no {goods_words(kg, wanted) if kg else wanted} to part with"
        )
        raise Refusal(f"{mover.name} has {lack}.{known}", "" if name else "Say what with item.")
    return with_goods(mover, held.name, -kg, daily), held.name, kg


def lifted(ctx: Context, before: Mover, after: Mover, summary: str, kg: Exact) -> Outcome:
    if before.down:
        raise Refusal(f"{before.name} cannot lift anything while {before.down}.")
    if after.load > max(most := after.load_limits().lift, before.load):
        figures = f": it would make {kilograms(after.load)}, and the most is {kilograms(most)}"
        cause = figures if ctx.may("see", before.character) else ""
        raise Refusal(f"{before.name} cannot lift that{cause}. Drop something, or share it.")
    turns = BOOK.load.light_turns if kg <= BOOK.load.light_kg else BOOK.load.heavy_turns
    time = "half a turn" if turns * 2 == 1 else counted(turns, "turn")
    return Outcome(after, f"{summary}, in {time}", load_lines(before, after))


def load_lines(before: Mover, after: Mover) -> list[str]:
    lines = [load_words(after)]
    lines += aftermath(before, after) if after.status != before.status or ENCUMBERED in after.status else []
    if OVERLOADED in after.status:
        lines.append("It can be shifted only a few metres: how far is the referee's call.")
    return lines


def goods_words(kg: Exact, name: str) -> str:
    return f"{kilograms(kg)} of {name}" if name else kilograms(kg)
