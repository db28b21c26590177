"""The commands that the bot has registered, and what Discord's client makes of one that is typed."""

import re
from collections.abc import Callable

from benchmarks.standin import payloads
from benchmarks.standin.payloads import Json, Seat, Snowflakes

_SUBCOMMANDS = (1, 2)
_INTEGER, _BOOLEAN, _USER, _NUMBER, _ATTACHMENT = 4, 5, 6, 10, 11
_OPTION_NAME = re.compile(r" ([a-z_]+):")


class Commands:
    def __init__(self, new_id: Snowflakes) -> None:
        self.registered: dict[str, Json] = {}
        self.syncs = 0
        self._new_id = new_id

    def replace(self, commands: list[Json]) -> None:
        self.syncs += 1
        stamp = {"application_id": payloads.APPLICATION, "version": self._new_id()}
        self.registered = {command["name"]: command | stamp | {"id": self._new_id()} for command in commands}

    def leaves(self) -> dict[str, Json]:
        """Every command that can run, by its full name."""
        found, waiting = {}, list(self.registered.items())
        while waiting:
            name, command = waiting.pop()
            inner = [option for option in command.get("options", ()) if option["type"] in _SUBCOMMANDS]
            waiting += [(f"{name} {option['name']}", option) for option in inner]
            if not inner:
                found[name] = command
        return found

    def parse(self, line: str, seat: Seat, attach: Callable[[str], Json], *, typing: bool = False) -> Json:
        """The data sent for `/fall height:10 m who:Ann`. While `typing`, the last option has focus."""
        path, *typed = _OPTION_NAME.split(line.removeprefix("/"))
        top, *subcommands = path.split()
        command = self.registered[top]
        data = level = {"id": command["id"], "name": top, "type": 1, "options": []}
        for name in subcommands:
            command = _option(command, name)
            level["options"].append({"name": name, "type": command["type"], "options": []})
            level = level["options"][0]
        for name, text in zip(typed[::2], typed[1::2], strict=True):
            option = _option(command, name)
            value = _value(option, text)
            if option["type"] == _ATTACHMENT:
                upload = attach(text)
                value = upload["id"]
                data["resolved"] = {"attachments": {value: upload}}
            elif option["type"] == _USER:
                value = str(seat.user_id) if text == "me" else text
                member = payloads.member(payloads.user(value, "Player"))
                data["resolved"] = {"users": {value: member.pop("user")}, "members": {value: member}}
            level["options"].append({"name": name, "type": option["type"], "value": value})
        if typing:
            level["options"][-1]["focused"] = True
        return data


def _option(command: Json, name: str) -> Json:
    for option in command.get("options", ()):
        if option["name"] == name:
            return option
    raise KeyError(f"/{command['name']} has no {name}")


def _value(option: Json, text: str) -> object:
    if choices := option.get("choices"):
        for choice in choices:
            if text.casefold() in (choice["name"].casefold(), str(choice["value"]).casefold()):
                return choice["value"]
        raise KeyError(f"{option['name']} has no choice {text}")
    if option["type"] == _BOOLEAN:
        return {"true": True, "false": False}[text]
    return {_INTEGER: int, _NUMBER: float}.get(option["type"], str)(text)
