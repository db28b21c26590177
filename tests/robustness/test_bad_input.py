"""Whatever is typed gets a proper reply or a refusal. `CheckedGame` fails on a fault or a broken limit."""

import re
import signal
import sys
from functools import partial
from pathlib import Path

import pytest

from bot import limits
from tests.effort import LONG
from tests.robustness.awkward import MARKUP, TEXTS, bad_values, live_markup
from tests.robustness.inside import assert_cache_equals_disk, on_disk
from tests.robustness.samples import COMMANDS, FIRST, TABLE, least_options

CPU_SECONDS_A_TEST = 300 if LONG else 60
SPARE_MEMORY = 512 * 2**20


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


async def try_it(game, sender, name, /, **options):
    """Send it, look at what it left behind, and take it back."""
    game.env.backend.advance_clock(60)  # time enough to earn back the allowance for costly jobs
    line = f"{sender}> /{name}"
    before, said = on_disk(game), f"{line} {repr(options)[:300]}"
    reply = await game.send(line, **options)
    assert not live_markup(reply), said
    if reply.refused:
        assert on_disk(game) == before, said
    elif "Undo" in reply.buttons:
        for look in "/party show", "/log show":
            assert not live_markup(await game.send(f"{sender}> {look}")), f"{look} after {said}"
        await game.play(f"{sender}> [Undo]")
    return reply


@pytest.mark.parametrize("name", COMMANDS)
async def test_every_option_with_bad_values(game, name):
    await game.play(f"{TABLE}\nreferee> /character use who:Rook\n{FIRST.get(name, '')}")
    sender = {"party detach": "referee@thread", "scene": "admin"}.get(name, "referee")
    command = game.commands[name]
    least = least_options(game, command)
    usual = await try_it(game, sender, name, **least)
    assert not usual.refused, f"samples.py must give /{name} something that works:\n{usual.text}"
    await try_it(game, "stranger@empty", name, **least)
    for parameter in command.parameters:
        for value in bad_values(game, parameter):
            await try_it(game, sender, name, **least | {parameter.display_name: value})
    await assert_cache_equals_disk(game)


@pytest.mark.parametrize(
    "name", [MARKUP[:55], "*_" * 27, "ש*" * 27], ids=["markup", "escaped", "right to left"]
)
async def test_every_command_at_a_full_table_of_awkward_names(game, name):
    await game.play("referee> /scene referee:referee")
    for line, options in [
        ("/character add", {"name": name, "count": limits.CHARACTERS - 2}),
        ("/character add name:Pirate npc:true", {}),
        ("/character add name:Rook", {}),
        ("/carry who:all weight:1", {"item": name}),
        ("/condition add who:all modifier:-1 length:2 h", {"name": name}),
    ]:
        assert not (await game.send(f"referee> {line}", **options)).refused
    for command in game.commands.values():
        everybody = {"who": "all"} if command.get_parameter("who") else {}
        await try_it(game, "referee", command.qualified_name, **least_options(game, command) | everybody)


async def test_every_autocomplete_with_bad_values(game):
    await game.play(TABLE)
    for name in MARKUP[:60], "👩‍🚀" * 20, "x" * 60:
        await game.send("player> /character add", name=name)
    asked = 0
    for name, command in game.commands.items():
        for option in [it.display_name for it in command.parameters if it.autocomplete]:
            for typed in [*TEXTS, "x" * 60 + ", "]:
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
