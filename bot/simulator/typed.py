"""A typed line such as `/fall height:10 m kind:jump`, read against the bot's own command tree."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.errors import Refusal
from bot.simulator.script import ScriptError
from bot.text import fold, listed, quoted, suggestion

Command = app_commands.Command[Any, ..., Any]

_NAME = re.compile(r"([A-Za-z_]+):\s*")
_QUOTED = re.compile(r"""["“](.*?)["”](?:\s+(?=[A-Za-z_]+:)|\s*$)""")
_BOOLEANS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


def commands_of(tree: app_commands.CommandTree[Any]) -> dict[str, Command]:
    """Everything that can be run, by its full name."""
    return {c.qualified_name: c for c in tree.walk_commands() if isinstance(c, app_commands.Command)}


def read_command(line: str, commands: Mapping[str, Command]) -> tuple[Command, dict[str, str]]:
    """The command, and the text given for each option."""
    words = line.removeprefix("/").lower().split()
    for length in (3, 2, 1):
        if len(words) >= length and (command := commands.get(" ".join(words[:length]))):
            rest = line.removeprefix("/").split(maxsplit=length)[length:]
            return command, _read_options("".join(rest), command)
    first = "".join(words[:1])
    if family := [f"/{name}" for name in commands if name.startswith(first + " ")]:
        raise ScriptError(f"Choose {listed(family, 'or')}.")
    near = suggestion(f"/{first}", {f"/{name.split()[0]}" for name in commands})
    raise ScriptError(f"There is no {quoted('/' + first)}.{near or ' /help says what there is.'}")


def _read_options(text: str, command: Command) -> dict[str, str]:
    names = [parameter.display_name for parameter in command.parameters]
    # A bare value runs to the next option, or to anything that looks like a misspelt one.
    bare = re.compile(rf"(.*?)(?:(?:\s+|(?<=\s))(?=(?i:{'|'.join(names)}):|[a-z_]+:[^\s/\\])|$)")
    given: dict[str, str] = {}
    while text:
        named = _NAME.match(text)
        if named and (named[1].lower() in names or named[0].endswith(":")):
            name, start = named[1].lower(), named.end()
        else:
            name, start = "" if given else "".join(names[:1]), 0  # `/roll 2d6` fills the first option
        if name not in names:
            takes = f"It takes {listed(names, most=25)}" if names else "It takes none"
            raise ScriptError(
                f"/{command.qualified_name} has no option {quoted(name or text)}.{suggestion(name, names)} "
                f"{takes}. Put a value in double quotes if it holds a colon."
            )
        if name in given:
            raise ScriptError(f"{name} is given twice.")
        value = _QUOTED.match(text, start) or bare.match(text, start)
        assert value
        given[name], text = value[1], text[value.end() :]
    return given


def convert(
    parameter: app_commands.Parameter, text: str, member: Callable[[str], object], folder: Path
) -> object:
    """The value that Discord's app would send for this text."""
    name = parameter.display_name
    if parameter.choices:
        by_value = {fold(str(choice.value)): choice.value for choice in parameter.choices}
        by_name = {fold(choice.name): choice.value for choice in parameter.choices}
        if (chosen := (by_value | by_name).get(fold(text))) is None:
            choices = listed([choice.name for choice in parameter.choices], "or", most=25)
            raise Refusal(f"{name} cannot be {quoted(text)}. Choose {choices}.")
        return chosen
    match parameter.type:
        case Kind.boolean:
            if fold(text) not in _BOOLEANS:
                raise Refusal(f"{name} is true or false, not {quoted(text)}.")
            return _BOOLEANS[fold(text)]
        case Kind.integer | Kind.number:
            whole = parameter.type is Kind.integer
            try:
                return (int if whole else float)(fold(text))
            except ValueError:
                raise Refusal(f"{name} is a {'whole ' * whole}number, not {quoted(text)}.") from None
        case Kind.user:
            return member(text.removeprefix("@").lower())
        case Kind.attachment:
            try:
                path = folder / Path(text).expanduser()
                return path.name, path.read_bytes()
            except (OSError, RuntimeError, ValueError) as error:
                raise ScriptError(
                    f"Cannot read {quoted(text)}: {getattr(error, 'strerror', error)}."
                ) from None
    return text
