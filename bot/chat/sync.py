"""Telling Discord about the commands, only when they differ from what it has."""

import logging
from typing import Any

from discord import app_commands

log = logging.getLogger(__name__)

_COMPARED = (
    *("name", "description", "type", "required", "autocomplete", "options", "choices", "value"),
    *("min_value", "max_value", "min_length", "max_length"),
)


async def sync_if_changed(tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    """The id of each top-level command, for making them clickable."""
    # `fetch_commands` drops the 0s from `contexts` and `integration_types`, so compare Discord's own JSON.
    known = await tree.client.http.get_global_commands(tree.client.application_id)
    ours = {command.name: _essence(command.to_dict(tree)) for command in tree.get_commands()}
    if ours == {command["name"]: _essence(command) for command in known}:
        return {command["name"]: int(command["id"]) for command in known}
    synced = await tree.sync()
    log.info("Synced %d commands with Discord", len(synced))
    return {command.name: command.id for command in synced}


def _essence(payload: Any) -> Any:
    """Without ids and defaults, which Discord adds and drops as it likes."""
    if isinstance(payload, list):
        return [_essence(item) for item in payload]
    if not isinstance(payload, dict):
        return payload
    given = {key: payload.get(key) for key in _COMPARED}
    places = {key: sorted(payload[key]) for key in ("contexts", "integration_types") if payload.get(key)}
    return places | {
        key: _essence(it) for key, it in given.items() if it not in (None, []) and it is not False
    }
