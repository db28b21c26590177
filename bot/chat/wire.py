"""An interaction's four endpoints, reached through discord.py's own HTTP adapter and its retries.

`InteractionResponse.send_message` turns objects into JSON, then asks Discord to send the message back and
builds objects from that. The renderer makes JSON and nothing reads the echo, so this skips both, which
saves about as much as the rest of a command costs. It is the only module that leans on discord.py's insides.
"""

from collections.abc import Awaitable, Sequence
from typing import Any

import discord
import orjson
from discord.http import Route
from discord.webhook.async_ import async_context

Json = dict[str, Any]
Files = Sequence[discord.File]


def respond(
    interaction: discord.Interaction, kind: discord.InteractionResponseType, data: Json, files: Files = ()
) -> Awaitable[object]:
    route = _route("POST", "/interactions/{}/{}/callback", interaction.id, interaction.token)
    return _request(interaction, route, {"type": kind.value, "data": data}, files)


def edit_response(interaction: discord.Interaction, data: Json, files: Files = ()) -> Awaitable[object]:
    return _request(interaction, _webhook(interaction, "PATCH", "/messages/@original"), data, files)


def delete_response(interaction: discord.Interaction) -> Awaitable[object]:
    return _request(interaction, _webhook(interaction, "DELETE", "/messages/@original"), None, ())


def follow_up(interaction: discord.Interaction, data: Json, files: Files = ()) -> Awaitable[object]:
    return _request(interaction, _webhook(interaction, "POST", ""), data, files)


def _webhook(interaction: discord.Interaction, method: str, tail: str) -> Route:
    return _route(method, "/webhooks/{}/{}" + tail, interaction.application_id, interaction.token)


def _route(method: str, path: str, webhook: int, token: str) -> Route:
    route = Route(method, path.format(webhook, token))
    route.webhook_id, route.webhook_token = webhook, token  # the adapter's rate-limit bucket
    return route


def _request(
    interaction: discord.Interaction, route: Route, body: Json | None, files: Files
) -> Awaitable[object]:
    adapter, session = async_context.get(), interaction._session
    if not files:
        return adapter.request(route, session, payload=body)
    form: list[Json] = [{"name": "payload_json", "value": orjson.dumps(body).decode()}]
    for index, file in enumerate(files):
        file.reset()
        form.append({"name": f"files[{index}]", "value": file.fp, "filename": file.filename})
    return adapter.request(route, session, multipart=form, files=files)
