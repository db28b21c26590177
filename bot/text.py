"""Text that is safe by default.

Everything the bot says is plain text, and `to_markdown` escapes all of it. Emphasis travels as Unicode
noncharacters, which `clean` strips from whatever people type. So no reply can forget to escape a name.
"""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import partial

_BOLD, _STRUCK, _CODE, _COMMAND, _SECRET, _INSTEAD, _END_SECRET = map(chr, range(0xFDD0, 0xFDD7))
_MENTION, _MENTIONED, _END_MENTION = map(chr, range(0xFDD7, 0xFDDA))
FORGOTTEN = "(forgotten)"
LIST_COMMA = r",(?![0-9])|(?<![0-9]),"  # one between two digits is part of a number


def bold(text: object) -> str:
    return f"{_BOLD}{text}{_BOLD}"


def struck(text: object) -> str:
    return f"{_STRUCK}{text}{_STRUCK}"


def code(text: str) -> str:
    """Something to type, on one line."""
    return f"{_CODE}{text}{_CODE}"


def command(name: str) -> str:
    """A slash command such as `character add`, clickable where Discord allows."""
    return f"{_COMMAND}{name}{_COMMAND}"


def secret_text(secret: str, instead: str = "") -> str:
    """Text that only a card's audience reads; everybody else reads `instead`."""
    return f"{_SECRET}{as_revealed(secret)}{_INSTEAD}{as_public(instead)}{_END_SECRET}"


_WHOLE_SECRET = re.compile(f"{_SECRET}(.*?){_INSTEAD}(.*?){_END_SECRET}", re.DOTALL)


def has_secret(text: str) -> bool:
    return _SECRET in text


def as_public(text: str) -> str:
    """The text as the channel reads it."""
    return _WHOLE_SECRET.sub(r"\2", text) if _SECRET in text else text


def as_revealed(text: str) -> str:
    """The text as its audience reads it."""
    return _WHOLE_SECRET.sub(r"\1", text) if _SECRET in text else text


def mention(whose: int, text: str) -> str:
    """A name or words that belong to the user or character with that id, and can be blanked by it later."""
    return f"{_MENTION}{whose}{_MENTIONED}{text}{_END_MENTION}" if text else ""


_MENTION_MARK = re.compile(f"{_MENTION}[0-9]+{_MENTIONED}|{_END_MENTION}")
_MENTION_PIECES = re.compile(f"({_MENTION_MARK.pattern})")


def without_mentions(text: str) -> str:
    return _MENTION_MARK.sub("", text) if _MENTION in text else text


def with_blanks(text: str, forgotten: Container[int]) -> str:
    """The text without what belongs to these ids. Mentions may be inside one another."""
    pieces, depth = [], 0
    for piece in _MENTION_PIECES.split(text):
        if depth:
            depth += piece.startswith(_MENTION) - (piece == _END_MENTION)
        elif piece.startswith(_MENTION) and int(piece[1:-1]) in forgotten:
            pieces.append(FORGOTTEN)
            depth = 1
        else:
            pieces.append(piece)
    return "".join(pieces)


_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
# It begins with one class of characters, which lets the engine skip plain text at speed.
_SPECIAL = re.compile(
    rf"""[\\*_~|`\[<:@.{_CODE}-\ufdef{_RIGHT_TO_LEFT}] (?:
      (?<={_CODE}) [^{_CODE}\n]* {_CODE}
    | (?<={_COMMAND}) [a-z ]* {_COMMAND}
    | (?<=<) (?![=\ \d])                     # mentions, timestamps, custom emoji, HTML
    | (?<=:) (?=//|[\w+-]+:)                 # links, emoji by name
    | (?<=@) (?=everyone|here|[!&]?\d)
    | (?<=\.) (?=(?i:gg|com|new)/)           # invites, which need no scheme
    | (?<=[{_RIGHT_TO_LEFT}]) [{_RIGHT_TO_LEFT}\ ]* (?<!\ )
    | (?<![<:@.])
    )""",
    re.VERBOSE,
)
_BLOCK_START = re.compile(r"\n *(?:(?=[#>+-])|\d+(?=[.)](?!\d)))|(?:\*\*|~~) *(?=(?:#+|>+|-#?) )")
_MARKDOWN = {"@": "@\u200b", ".": "\u200b."} | {it: "\\" + it for it in "\\*_~|`[<:"}
_MARKS = re.compile("[\ufdd0-\ufdef]")


def to_markdown(text: str, command_ids: Mapping[str, int] | None = None) -> str:
    """Discord markdown that shows the text as it is, with its emphasis and without its secrets."""
    escaped = _SPECIAL.sub(partial(_escape, command_ids), without_mentions(as_public(text)))
    escaped = escaped.replace(_BOLD, "**").replace(_STRUCK, "~~")
    return _BLOCK_START.sub(_escape_block, "\n" + escaped)[1:]


def _escape(command_ids: Mapping[str, int] | None, match: re.Match[str]) -> str:
    found = match[0]
    if found in _MARKDOWN:
        return _MARKDOWN[found]
    if not _MARKS.match(found):
        return f"\u2068{found}\u2069"  # isolated, or it would reorder the figures beside it
    inner = _MARKS.sub("", found).replace("`", "'").replace("@everyone", "@\u200beveryone")
    if found[0] != _COMMAND or not inner:
        return inner and f"`{inner}`"
    command_id = (command_ids or {}).get(inner.partition(" ")[0])
    return f"</{inner}:{command_id}>" if command_id else f"`/{inner}`"


def _escape_block(match: re.Match[str]) -> str:
    return match[0] + "\\"


def to_plain(text: str) -> str:
    """The text without emphasis or secrets, for labels, pictures and alt text."""
    return _MARKS.sub("", re.sub(f"{_COMMAND}(.*?){_COMMAND}", r"/\1", without_mentions(as_public(text))))


_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)


def clean(typed: str) -> str:
    """What somebody typed, on one line and without control characters."""
    if typed.isascii() and typed.isprintable():
        return " ".join(typed.split())
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", typed)).split())


_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")
_LOOKALIKES = str.maketrans("’‘ʼ“”øłđı−–—", "'''\"\"oldi---")


def fold(text: str) -> str:
    """The form in which names are compared: case, accents and curly quotes make no difference."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LOOKALIKES)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(typed: str) -> str:
    """Somebody's input, as a refusal repeats it."""
    return f"“{shorten(typed, 60)}”"


def listed(words: Sequence[str], last: str = "and", most: int = 12) -> str:
    """`a, b and c`; past `most` words, `a, b and 7 more`."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


_COMPARED_LENGTH = 24


def suggestion(typed: str, known: Iterable[str], closeness: float = 0.6) -> str:
    """` Did you mean X?` for a near miss, and nothing otherwise."""
    # The cost of comparing grows with the square of the length.
    by_fold = {fold(name)[:_COMPARED_LENGTH]: name for name in known}
    near = get_close_matches(fold(typed)[:_COMPARED_LENGTH], by_fold, n=1, cutoff=closeness)
    return f" Did you mean {by_fold[near[0]]}?" if near else ""
