"""From result to words, with the marks of `bot.text`."""

from bot.dice import limits
from bot.dice.echo import spell, spell_score
from bot.dice.rolling import Found, Outcome, Throw
from bot.dice.tree import COMPARISONS, Faces, Pool, Roll, Score
from bot.text import bold, code, struck, to_markdown

_GAP, _TOTAL_GAP, _VERDICT_GAP = "\0", "\1", "\2"  # `clean` keeps these out of tags and comments
_DICE_GAP, _BOLD_TOTAL_GAP = f" ({_GAP})", bold(_TOTAL_GAP)
_IN_MARKDOWN = to_markdown(bold("{}")).format, to_markdown(struck("{}")).format
_SMALL_NUMBERS = {number: str(number) for number in range(-1, 101)}


class Wording:
    """The words of a roll. What stays the same however the dice fall is put together once."""

    __slots__ = ("_bold", "_struck", "_template")

    def __init__(self, roll: Roll, comment: bool = True, markdown: bool = False) -> None:
        text = f"{spell(roll.value, _DICE_GAP)} = {_BOLD_TOTAL_GAP}"
        if roll.target:
            text = f"{_VERDICT_GAP}{text}, needs {roll.target.relation} {spell(roll.target.value, _DICE_GAP)}"
        if roll.comment and comment:
            text += f" # {roll.comment}"
        # Dice and totals are only figures, which need no escaping, so that too is done once.
        text = to_markdown(text) if markdown else text
        text = text.replace("{", "{{").replace("}", "}}")
        self._template = (
            text.replace(_GAP, "{}").replace(_TOTAL_GAP, "{total}").replace(_VERDICT_GAP, "{verdict}")
        )
        self._bold, self._struck = _IN_MARKDOWN if markdown else (bold, struck)

    def line(self, outcome: Outcome, most_dice: int = limits.DICE, with_verdict: bool = True) -> str:
        """`4d6kh3 (6, 2, 5, 4) + 2 = 17`, after the verdict if there is a target."""
        dice = [self._dice(found, most_dice) for found in outcome.found]
        said = f"{verdict(outcome)} · " if outcome.success is not None and with_verdict else ""
        return self._template.format(*dice, total=outcome.total, verdict=said)

    def _dice(self, found: Found, most: int) -> str:
        if isinstance(found, int):
            return str(found)
        values = found if isinstance(found, list) else found.values
        try:
            dice = [_SMALL_NUMBERS[value] for value in values]  # a third of the time that `str` takes
        except KeyError:
            dice = [str(value) for value in values]
        if isinstance(found, Throw):
            self._mark(dice, found, most)
        if len(dice) > most:
            dice[most:] = [f"… {len(dice) - most} more"]
        return ", ".join(dice)

    def _mark(self, dice: list[str], throw: Throw, most: int) -> None:
        for die, face in throw.before_bounds.items():
            dice[die] = f"{face}→{dice[die]}"
        for die, chain in throw.chains.items():
            added = "+".join(map(str, chain[:most])) + ("+…" if len(chain) > most else "")
            dice[die] = f"{added}→{throw.values[die]}"
        for die in throw.exploded:
            dice[die] += "!"
        if throw.pool.scores:
            for die in throw.kept:
                if worth := throw.pool.worth(throw.values[die]):
                    dice[die] = self._bold(dice[die]) if worth > 0 else dice[die] + "✗"
        for die in throw.dropped:
            dice[die] = self._struck(dice[die])


def verdict(outcome: Outcome) -> str:
    """The outcome alone: `17`, or `✅ 17 vs 15`."""
    if outcome.success is None:
        return str(outcome.total)
    return f"{'✅' if outcome.success else '❌'} {outcome.total} vs {outcome.target}"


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
    meeting = bold("1 die" if count == 1 else f"{count} dice")
    return f"Taken one by one, {meeting} met the target. To count successes, roll {code(spelling)}."
