"""Whatever is typed gets a proper reply or a refusal. `CheckedGame` fails on a fault or a broken limit."""

import re
import signal
import sys
from functools import partial
from pathlib import Path

import pytest
from discord import AppCommandOptionType as Kind

from tests.effort import LONG
from tests.robustness.inside import assert_cache_equals_disk, on_disk
from tests.robustness.samples import COMMANDS, TABLE, least_options

CPU_SECONDS_A_TEST = 300 if LONG else 60
SPARE_MEMORY = 512 * 2**20

MARKUP = "**a** [b](https://c.example) <@1234567890123456789> @everyone"
TEXTS = [
    *(
        "",
        " \u200b",
        "0",
        "-1",
        "nan",
        "1e999",
        "9" * 55,
        "0." + "0" * 50 + "1",
        "1/0",
        "x" * 6000,
        "*" * 2000,
    ),
    *(MARKUP, "`a ||b|| <t:0>\n# c", "\u202eשלום 12 عالم", "👩‍🚀" * 20, "٣²½", "\ufdd4a\ufdd5b\ufdd6\x00"),
]
MORE_TEXTS = [
    *(
        "inf",
        "-0",
        "1,500",
        "1.2.3",
        "9" * 2000,
        "9" * 6000,
        "-" + "9" * 30,
        "1e-999",
        "0x10",
        "1_000",
        "99999 km",
    ),
    *(
        ",",
        "-",
        ", -,",
        "-all",
        "all, -all",
        "1," * 999,
        "(" * 2000,
        "1d" * 999,
        "999999d999999",
        "1d6" + "!" * 99,
    ),
    *(
        "'; DROP TABLE rows; --",
        "%s {0} {x}",
        "../../x",
        "=1+1",
        "\\",
        '"',
        "ß" * 60,
        "ﷺ" * 60,
        "a" + "\u0301" * 59,
    ),
    *(
        "_" * 60,
        "_" * 200,
        "_" * 1000,
        "𝕏" * 200,
        "ש " * 500,
        "discord.gg/a",
        "399 days",
        "100000",
        "0 m",
        "0 s",
    ),
]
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


@pytest.fixture(autouse=True)
def capped():
    """Runaway work is stopped by an exception, which fails the test instead of the machine."""
    if sys.platform != "linux":
        yield
        return
    import resource

    def out_of_time(*_):
        raise RuntimeError(f"more than {CPU_SECONDS_A_TEST} s of CPU")

    in_use = int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
    memory = resource.getrlimit(resource.RLIMIT_DATA)
    handler = signal.signal(signal.SIGPROF, out_of_time)
    resource.setrlimit(resource.RLIMIT_DATA, (in_use + SPARE_MEMORY, memory[1]))
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_A_TEST, 1)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, handler)
    resource.setrlimit(resource.RLIMIT_DATA, memory)


def bad_values(game, parameter):
    """All that Discord would let through: it holds an option to its type, range, length and choices."""
    if parameter.choices:
        return [choice.value for choice in parameter.choices]
    low, high = parameter.min_value, parameter.max_value
    match parameter.type:
        case Kind.string:
            texts = TEXTS + MORE_TEXTS if LONG else TEXTS
            return [text[:high] for text in texts if len(text) >= (low or 0)]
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


async def try_it(game, line, **options):
    """Send it, look at what it left behind, and take it back."""
    game.env.backend.advance_clock(60)  # time enough to earn back the allowance for costly jobs
    before, said = on_disk(game), f"{line} {repr(options)[:300]}"
    reply = await game.send(line, **options)
    assert not live_markup(reply), said
    if reply.refused:
        assert on_disk(game) == before, said
    elif "Undo" in reply.buttons:
        for look in "/party show", "/log show":
            assert not live_markup(await game.send(f"referee> {look}")), f"{look} after {said}"
        await game.send("referee> [Undo]")
    return reply


@pytest.mark.parametrize("name", COMMANDS)
async def test_every_option_with_bad_values(game, name):
    await game.play(f"{TABLE}\nreferee> /character use who:Rook")
    command = game.commands[name]
    least = least_options(game, command)
    await try_it(game, f"referee> /{name}", **least)
    await try_it(game, f"stranger@empty> /{name}", **least)
    for parameter in command.parameters:
        for value in bad_values(game, parameter):
            await try_it(game, f"referee> /{name}", **least | {parameter.display_name: value})
    await assert_cache_equals_disk(game)


async def test_every_autocomplete_with_bad_values(game):
    await game.play(TABLE)
    for name in MARKUP[:60], "👩‍🚀" * 20, "x" * 60:
        await game.send("player> /character add", name=name)
    asked = 0
    for name, command in game.commands.items():
        for option in [it.display_name for it in command.parameters if it.autocomplete]:
            for typed in [*TEXTS, *(MORE_TEXTS if LONG else ()), "x" * 60 + ", "]:
                await game.complete(f"player> /{name}", option, typed)
            await game.complete(f"stranger@dm> /{name}", option)
            asked += 1
    assert asked


def relabel(custom_id, payload):
    """As if another release had sent the message."""
    payload["data"]["custom_id"] = custom_id
    button = {"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}
    payload["message"]["components"] = [{"type": 1, "components": [button]}]


async def test_stale_and_malformed_button_ids(game):
    await game.play(TABLE)
    real = [
        it.custom_id for row in (await game.send("player> /burst")).message.components for it in row.children
    ]
    scope = real[0].partition(":")[0]
    orders = [
        *(
            "",
            "gone{}",
            "undo",
            "undo[]",
            "undo{",
            'undo{"entry":"x"}',
            'undo{"other":1}',
            'undo{"entry":-1}',
        ),
        *('undo{"entry":1e99}', 'undo{"entry":999}', 'undo{"entry":99999999999999999999}', "press{}"),
        *('press{"entry":1,"index":99}', 'press{"entry":0,"index":0}', 'more{"entry":1,"page":0}'),
        *('peek{"entry":1}', 'reveal{"entry":1}', 'burst{"who":[999]}', 'burst{"who":{}}', "undo" + "[" * 70),
    ]
    ids = [f"{scope}{mode}{order}" for order in orders for mode in ":!"]
    ids += ["x", "\n", "💥", "f" * 60 + ":undo{}", "1" + real[0], *[it[:-1] for it in real]]
    before = on_disk(game)
    for custom_id in ids:
        (reply,) = await game.together(["player> [Undo]"], partial(relabel, custom_id))
        assert reply.refused and on_disk(game) == before, custom_id
