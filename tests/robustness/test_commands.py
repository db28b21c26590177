"""Every command as Discord will see it when the bot syncs."""

import re
from collections import Counter

from tests.robustness.samples import COMMANDS


def parts(payload, path=""):
    """A command, its subcommands and their options."""
    path = f"{path} {payload['name']}".strip()
    yield path, payload
    for option in payload.get("options", ()):
        yield from parts(option, path)


def characters_in(payload):
    choices = [f"{choice['name']}{choice['value']}" for choice in payload.get("choices", ())]
    return len(payload["name"] + payload["description"] + "".join(choices))


def faults_in(part):
    options, choices = part.get("options", []), part.get("choices", [])
    required = [option.get("required", False) for option in options]
    texts = [str(choice[side]) for choice in choices for side in ("name", "value")]
    rules = {
        "name": re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", part["name"]) and not part["name"].endswith("_"),
        # discord.py puts … for a missing description, and at the end of one that it had to cut.
        "description": 1 < len(part["description"]) <= 100 and not part["description"].endswith("…"),
        "number of options or choices": max(len(options), len(choices)) <= 25,
        "clash of options": len({option["name"] for option in options}) == len(options),
        "clash of choices": len({choice["name"].casefold() for choice in choices}) == len(choices),
        "length of a choice": all(1 <= len(text) <= 100 for text in texts),
        "order of required options": required == sorted(required, reverse=True),
        "autocomplete with choices": not (choices and part.get("autocomplete")),
        "greatest length": part.get("max_length", 1) <= 6000,
        "range": all(abs(part.get(end, 0)) < 2**53 for end in ("min_value", "max_value")),
    }
    return [rule for rule, kept in rules.items() if not kept]


async def test_every_command_is_within_discords_limits(game):
    payloads = [command.to_dict(game.bot.tree) for command in game.bot.tree.get_commands()]
    assert 0 < len(payloads) <= 100
    assert {path: faults for it in payloads for path, part in parts(it) if (faults := faults_in(part))} == {}
    sizes = {it["name"]: sum(characters_in(part) for _, part in parts(it)) for it in payloads}
    assert {name: size for name, size in sizes.items() if size > 8000} == {}


async def test_every_command_works_everywhere_and_however_it_was_installed(game):
    for command in game.bot.tree.get_commands():
        payload = command.to_dict(game.bot.tree)
        assert (sorted(payload["contexts"]), sorted(payload["integration_types"])) == ([0, 1, 2], [0, 1])


async def test_no_command_hides_another(game):
    declared = Counter(it.qualified_name for cog in game.bot.cogs.values() for it in cog.walk_app_commands())
    assert [name for name, count in declared.items() if count > 1] == []
    assert set(game.commands) == set(COMMANDS)
