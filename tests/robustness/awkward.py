"""Values that nobody should give, and somebody will."""

import re

from discord import AppCommandOptionType as Kind

from tests.effort import LONG

MARKUP = "**a** [b](https://c.example) <@1234567890123456789> @everyone"
# fmt: off
_ALWAYS = [
    "", " \u200b", "0", "-1", "nan", "1e999", "9" * 55, "0." + "0" * 50 + "1", "1/0", "x" * 6000, "*" * 2000,
    MARKUP, "`a ||b|| <t:0>\n# c", "\u202eשלום 12 عالم", "👩‍🚀" * 20, "٣²½", "\ufdd4a\ufdd5b\ufdd6\x00",
]
_IN_THE_LONG_FORM = [
    "inf", "-0", "1,500", "1.2.3", "9" * 2000, "9" * 6000, "-" + "9" * 30, "1e-999", "0x10", "1_000",
    "99999 km", "399 days", "100000", "0 m", "0 s", "0.001", ",", "-", ", -,", "-all", "all, -all",
    "1," * 999, "(" * 2000, "1d" * 999, "999999d999999", "1d6" + "!" * 99, "'; DROP TABLE rows; --",
    "%s {0} {x}", "../../x", "=1+1", "\\", '"', "ß" * 60, "ﷺ" * 60, "a" + "\u0301" * 59, "_" * 60,
    "_" * 200, "_" * 1000, "𝕏" * 200, "ש " * 500, "discord.gg/a",
]
# fmt: on
TEXTS = _ALWAYS + _IN_THE_LONG_FORM if LONG else _ALWAYS
FILES = [
    ("empty.json", b""),
    ("noise.csv", bytes(range(256)) * 40),
    ("deep.json", b"[" * 100_000),
    ("long.json", b'{"name": ' + b"9" * 100_000 + b"}"),
    ("huge.csv", b"a,b\n" * 3_000_000),
    ("wide.csv", b"Name" + b",x" * 100_000 + b"\nMoss"),
    ("nan.csv", b"Name,Race,STR,STA,Load\nMoss,Human,nan,-1,1e999\n"),
    (f"{MARKUP[:11]} @everyone.csv", f"Name,Race,STR\n{MARKUP},Human,50\n".encode("utf-16")),
]
LIVE_MARKUP = re.compile(
    r"(?<!\\)(\*\*a\*\*|\[b\]\(|<@1234567890123456789>|\|\|b|<t:0>)|@everyone|\u202e|[\ufdd0-\ufdef]"
)


def bad_values(game, parameter):
    """All that Discord would let through: it holds an option to its type, range, length and choices."""
    if parameter.choices:
        return [choice.value for choice in parameter.choices]
    low, high = parameter.min_value, parameter.max_value
    match parameter.type:
        case Kind.string:
            return [text[:high] for text in TEXTS if len(text) >= (low or 0)]
        case Kind.integer | Kind.number:
            low, high = 1 - 2**53 if low is None else low, 2**53 - 1 if high is None else high
            odd = [-1, 0, 1, 10**6] + [1e-300] * (parameter.type is Kind.number)
            return [low, high, *[number for number in odd if low < number < high]]
        case Kind.user:
            return [game.member("referee"), game.member(MARKUP[:32]), game.server.guild.owner]
        case Kind.attachment:
            return FILES
    return [True, False]


def live_markup(reply):
    marked = [it.content for it in reply.messages]
    marked += [
        text or ""
        for it in reply.messages
        for embed in it.embeds
        for text in (embed.title, embed.description)
    ]
    return LIVE_MARKUP.search(re.sub(r"(?<!\\)`[^`\n]*`", "", "\n".join(marked)))
