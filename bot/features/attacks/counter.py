"""/counter: ammunition, armour, credits, or anything else that is counted."""

from bot import limits
from bot.engine import Card, Context, Table, Who, action
from bot.engine.autocomplete import Suggestion, matching
from bot.engine.outcomes import Outcome, conclude
from bot.engine.wording import hide_if_npc
from bot.errors import Refusal
from bot.features.attacks.weapon import weapons_at
from bot.features.rolls.references import SHEET_WORDS
from bot.rules.figures import number
from bot.rules.frontiers.character import Character, Stock
from bot.rules.frontiers.mover import Mover
from bot.rules.measures import read_number
from bot.text import bold, fold, mention, quoted, suggestion


@action("counter", secret_options=["name", "value"])
def counter(ctx: Context, *, name: str, value: str | None = None, who: Who = None) -> Card:
    """Show, set, change or remove a counter."""
    if not 0 < len(name) <= limits.NAME_LENGTH or fold(name) in SHEET_WORDS:
        raise Refusal(
            f"A counter needs a name of up to {limits.NAME_LENGTH} characters, and not a score's. "
            "/damage takes Stamina."
        )
    if value is None:
        movers = ctx.movers(who, "see")
        lines = [
            hide_if_npc(it, f"{bold(it.name)} {number(_held(it.character, name).value)}") for it in movers
        ]
        return Card(f"Counter: {ctx.typed(name)}", lines, private=any(it.secret for it in movers))
    movers = ctx.movers(who)
    ctx.require("see", [it.character for it in movers])  # or a refusal would tell how much there is
    if fold(value) == "none":
        outcomes = [_changed(ctx, it, _held(it.character, name).name, None) for it in movers]
    else:
        sign, amount = _read_value(ctx.rolled_out(value))
        outcomes = [
            add_to_counter(ctx, it, name, sign * amount) if sign else _changed(ctx, it, name, amount)
            for it in movers
        ]
    return conclude(ctx, "Counters", outcomes)


def _read_value(typed: str) -> tuple[int, int]:
    """Its sign, or 0 where it has none, and its size."""
    text = fold(typed)
    if (amount := read_number(text.lstrip("+- "))).denominator != 1:
        raise Refusal(
            f"{quoted(typed)} is not a whole number. "
            "20 sets a counter, +5 and -3 change it, and none removes it."
        )
    return {"+": 1, "-": -1}.get(text[0], 0), int(amount)


def _held(character: Character, name: str) -> Stock:
    if not (held := character.counter(name)):
        hint = suggestion(name, [it.name for it in character.counters]) or " Give it a value, like 20."
        raise Refusal(f"{character.name} has no counter {quoted(name)}.{hint}")
    return held


def add_to_counter(ctx: Context, mover: Mover, name: str, amount: int) -> Outcome:
    held = mover.character.counter(name) if amount >= 0 else _held(mover.character, name)
    if held and held.value + amount < 0:
        raise Refusal(f"{mover.name} has only {number(held.value)} {held.name}.")
    return _changed(ctx, mover, name, amount + (held.value if held else 0))


def _changed(ctx: Context, mover: Mover, name: str, value: int | None) -> Outcome:
    held = mover.character.counter(name)
    if value and value > limits.COUNTER:
        raise Refusal(f"A counter holds at most {number(limits.COUNTER)}.")
    if not held and len(mover.character.counters) >= limits.COUNTERS:
        raise Refusal(
            f"{mover.name} has {limits.COUNTERS} counters, which is the most. value:none removes one."
        )
    label = mention(mover.character.id, held.name if held else name)
    summary = f"no longer counts {label}" if value is None else f"has {number(value)} {label}"
    was = f" (was {number(held.value)})" if held and held.value != value else ""
    after = ctx.table.mover(mover.character.counting(name, value))
    return Outcome(after, hide_if_npc(mover, summary + was, "changes a counter"))


def counter_suggestions(table: Table, user: int, typed: str) -> list[Suggestion]:
    visible = [it for it in table.characters if not table.keeps_secret(it) or table.is_referee(user)]
    used = [weapon.uses.counter for weapon in weapons_at(table) if weapon.uses]
    return matching(
        typed, [*(it.name for character in visible for it in character.counters), *used, "credits"]
    )
