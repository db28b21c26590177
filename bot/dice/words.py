"""From result to words, with the marks of `bot.text`."""

from bot.dice import limits
from bot.dice.echo import spell, spell_score
from bot.dice.rolling import Found, Outcome, Throw
from bot.dice.tree import COMPARISONS, Faces, Pool, Roll, Score
from bot.text import bold, code, struck

_GAP, _TOTAL_GAP = "\0", "\1"  # `clean` keeps both out of tags and comments
_TOTAL = bold("{total}")
_SMALL_NUMBERS = {number: str(number) for number in range(-1, 101)}


def template(roll: Roll) -> str:
    """The words of a roll that stay the same however the dice fall, as a format string for `fill`."""
    text = f"{spell(roll.value, _GAP)} = {_TOTAL_GAP}"
    if roll.target:
        text += f", needs {roll.target.relation} {spell(roll.target.value, _GAP)}"
    if roll.comment:
        text += f" # {roll.comment}"
    return text.replace("{", "{{").replace("}", "}}").replace(_GAP, " ({})").replace(_TOTAL_GAP, _TOTAL)


def fill(template: str, outcome: Outcome, most_dice: int = limits.DICE) -> str:
    """`4d6kh3 (6, 2, 5, 4) + 2 = 17`, after the verdict if there is a target."""
    working = template.format(*[_found(found, most_dice) for found in outcome.found], total=outcome.total)
    return working if outcome.success is None else f"{verdict(outcome)} · {working}"


def verdict(outcome: Outcome) -> str:
    """The outcome alone: `17`, or `✅ 17 vs 15`."""
    if outcome.success is None:
        return str(outcome.total)
    return f"{'✅' if outcome.success else '❌'} {outcome.total} vs {outcome.target}"


def _found(found: Found, most_dice: int) -> str:
    if isinstance(found, int):
        return str(found)
    values = found if isinstance(found, list) else found.values
    try:
        dice = [_SMALL_NUMBERS[value] for value in values]  # a third of the time that `str` takes
    except KeyError:
        dice = [str(value) for value in values]
    if isinstance(found, Throw):
        _mark(dice, found, most_dice)
    if len(dice) > most_dice:
        dice[most_dice:] = [f"… {len(dice) - most_dice} more"]
    return ", ".join(dice)


def _mark(dice: list[str], throw: Throw, most_dice: int) -> None:
    for die, face in throw.before_bounds.items():
        dice[die] = f"{face}→{dice[die]}"
    for die, chain in throw.chains.items():
        added = "+".join(map(str, chain[:most_dice])) + ("+…" if len(chain) > most_dice else "")
        dice[die] = f"{added}→{throw.values[die]}"
    for die in throw.exploded:
        dice[die] += "!"
    if throw.pool.scores:
        for die in throw.kept:
            if worth := throw.pool.worth(throw.values[die]):
                dice[die] = bold(dice[die]) if worth > 0 else dice[die] + "✗"
    if len(throw.kept) < len(dice):
        for die in set(range(len(dice))).difference(throw.kept):
            dice[die] = struck(dice[die])


def count_hint(outcome: Outcome) -> str:
    """For `6d10>=8`, which other bots read as a count of successes: that count, and how to ask for it."""
    pool, target, number = outcome.roll.value, outcome.roll.target, outcome.target
    if not target or number is None or not isinstance(pool, Pool) or pool.scores or target.relation == "!=":
        return ""
    found = outcome.found[0]
    kept = [found.values[die] for die in found.kept] if isinstance(found, Throw) else found
    if pool.count < 2 or isinstance(kept, int) or len(kept) < 2 or number not in pool.faces:
        return ""
    count = sum(COMPARISONS[target.relation](value, number) for value in kept)
    spelling = spell(pool) + spell_score(Score(Faces.meeting(target.relation, number), 1))
    return f"That tests the total. Dice that meet it alone: {count}. To count them, roll {code(spelling)}."
