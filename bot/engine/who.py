"""The `who` option: from what somebody typed to the characters that they meant."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from bot import limits
from bot.engine.asks import by_result
from bot.engine.table import Table
from bot.errors import Refusal
from bot.rules.frontiers.character import Character
from bot.text import fold, listed, quoted, suggestion

Who = str | tuple[int, ...] | None
"""Text as typed, the ids that a button holds, or None for the command's default."""

KEYWORDS = {
    "party": "living player characters who are here",
    "mine": "all of your characters",
    "npcs": "every NPC",
    "all": "everybody",
    "failed": "in the latest ask",
    "passed": "in the latest ask",
    "hidden": "every hidden NPC",
}
RESERVED = {*KEYWORDS, "me"}

_NUMBERED = re.compile(r"(.*?) ?#?([0-9]{1,4})(?:-([0-9]{1,4}))?")
_MOST_PROBLEMS = 3


def by_keyword(table: Table, user: int, keyword: str) -> list[Character]:
    match keyword:
        case "party":
            return [it for it in table.characters if it.owner and not it.away and table.mover(it).stamina > 0]
        case "mine":
            return table.owned_by(user)
        case "me":
            return [active] if (active := table.active(user)) else []
        case "npcs":
            return [it for it in table.characters if it.owner is None]
        case "hidden":
            return [it for it in table.everybody if it.hidden and table.is_referee(user)]
        case "failed" | "passed":
            return by_result(table, user, passed=keyword == "passed")
        case _:
            return table.characters


def select(table: Table, user: int, who: str | tuple[int, ...]) -> list[Character]:
    """Only the referee finds a hidden NPC, and only by asking for one."""
    known = table.known_to(user)
    if not isinstance(who, str):
        if not (found := [it for it in map({it.id: it for it in known}.get, who) if it]):
            raise Refusal("That character has left the table. /party show says who is here.")
        return found
    if not known:
        raise Refusal("Nobody is at this table yet. Start with /character add.")
    finder = _Finder(table, user, known)
    chosen: dict[int, Character] | None = None
    left_out: set[int] = set()
    problems: list[str] = []
    for part in _parts(who, finder.named):
        leaves_out = part.startswith("-") and part not in finder.named
        try:
            found = finder.find(part.removeprefix("-").strip() if leaves_out else part)
        except Refusal as refusal:
            problems += refusal.args
            if len(problems) >= _MOST_PROBLEMS:
                break
        else:
            left_out |= {it.id for it in found if leaves_out}
            chosen = chosen if leaves_out else (chosen or {}) | {it.id: it for it in found}
    if problems:
        raise Refusal(*problems)
    start = chosen.values() if chosen is not None else by_keyword(table, user, "party") if left_out else []
    if not (result := [character for character in start if character.id not in left_out]):
        raise Refusal(f"{quoted(who)} leaves nobody. /party show says who is here.")
    return result


def _spelling(name: str) -> str:
    return re.sub(" ?, ?", ",", fold(name)) if "," in name else fold(name)


def _parts(typed: str, named: Collection[str]) -> list[str]:
    """Split at commas, but not at those inside a name."""
    pieces = _spelling(typed).split(",")
    most = max(name.count(",") for name in named) + 1
    parts: list[str] = []
    while pieces and len(parts) <= limits.NAMES_IN_WHO:
        joined = (",".join(pieces[:count]) for count in range(min(most, len(pieces)), 1, -1))
        part = next((it for it in joined if it in named or it.removeprefix("-") in named), pieces[0])
        del pieces[: part.count(",") + 1]
        if part in named or part.removeprefix("-") in named:
            parts.append(part)
        else:
            ranged = re.sub("(?<=[0-9]) ?(?:-|to) ?(?=[0-9]+$)", "-", part)
            parts += filter(None, re.split("^and | and | & | (?=-)|; ?", ranged))
    if len(parts) > limits.NAMES_IN_WHO:
        raise Refusal(f"That names over {limits.NAMES_IN_WHO}. Use a group's name, party or all.")
    return parts


class _Finder:
    def __init__(self, table: Table, user: int, known: Sequence[Character]) -> None:
        self._table, self._user = table, user
        self.named = {_spelling(character.name): character for character in known}
        self._found: dict[str, list[Character]] = {}
        self._stem = ""  # of the last numbered name, for the 4 of `Pirate 3, 4`

    def find(self, word: str) -> list[Character]:
        numbered = _NUMBERED.fullmatch(word)
        if numbered and not numbered[1] and word not in self.named:
            word = f"{self._stem} {word}".strip()
        elif numbered:
            self._stem = numbered[1]
        if word not in self._found:
            self._found[word] = self._find(word)
        return self._found[word]

    def _find(self, word: str) -> list[Character]:
        # A suggestion's label, such as `party (living…)`, is what Discord sends after a paste.
        keyword, _, gloss = word.partition(" (")
        if word in RESERVED or (keyword in KEYWORDS and gloss.startswith(fold(KEYWORDS[keyword])[:6])):
            return by_keyword(self._table, self._user, keyword)
        if exact := self.named.get(word) or self.named.get(word.strip("\"'")):
            return [exact]
        for hidden in False, True:
            named = {name: it for name, it in self.named.items() if it.hidden == hidden}
            if word and (found := _closest(word, named)):
                return found
        names = [character.name for character in self.named.values()]
        hint = (
            suggestion(word, [*names, "party", "mine", "npcs", "all"]) or f" At the table: {listed(names)}."
        )
        raise Refusal(f"Nobody here is called {quoted(word)}.{hint}")


def _closest(word: str, named: Mapping[str, Character]) -> list[Character]:
    """A group by its name, or else the one reading of a beginning, of a later word, or of either numbered."""
    groups = {name: _spelling(it.group) if it.group else "" for name, it in named.items()}
    if members := [it for name, it in named.items() if word in (groups[name], f"{groups[name]}s")]:
        return members
    numbered = _NUMBERED.fullmatch(word)
    for fits in str.startswith, lambda name, start: f" {start}" in name.replace(",", " "):
        if numbered and (found := _numbered(numbered, named, fits)):
            return found
        if matches := {name: it for name, it in named.items() if fits(name, word)}:
            [group, *others] = {groups[name] for name in matches}
            if len(matches) == 1 or (not others and fits(group, word)):
                return list(matches.values())
            raise _ambiguous(word, matches.values())
    return []


def _numbered(
    typed: re.Match[str], named: Mapping[str, Character], fits: Callable[[str, str], bool]
) -> list[Character]:
    """`p2`, `pirate2` or `Pirate 3-4`."""
    stem, first, last = typed[1], int(typed[2]), int(typed[3] or typed[2])
    by_stem: dict[str, list[Character]] = {}
    for name, character in named.items():
        own, _, number = name.rpartition(" ")
        if number.isdecimal() and first <= int(number) <= last and own and fits(f"{own}s", stem):
            by_stem.setdefault(own, []).append(character)
    if len(by_stem) > 1 and stem not in by_stem:
        raise _ambiguous(typed[0], [members[0] for members in by_stem.values()])
    return by_stem.get(stem) or next(iter(by_stem.values()), [])


def _ambiguous(word: str, readings: Iterable[Character]) -> Refusal:
    return Refusal(f"{quoted(word)} could be {listed([it.name for it in readings], 'or')}. Type more of it.")
