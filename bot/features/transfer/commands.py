"""/party import, /party export and /character export."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from bot.engine import Button, Card, Context, Invocation, Who, action
from bot.engine.cards import Attachment
from bot.engine.jobs import aside
from bot.engine.prompts import to_confirm
from bot.engine.rows import KIND_OF, owner_of, picture_of
from bot.engine.wording import clock_words
from bot.errors import Refusal
from bot.features.party import party_show, replace_table, what_would_go
from bot.features.transfer.character_import import read_upload, roll_call
from bot.features.transfer.export_format import Export, export_characters, export_party, read_export
from bot.rules.figures import counted
from bot.rules.frontiers.chase import Chase
from bot.text import bold, command, fold, listed


def read_party(content: bytes) -> Invocation:
    """A party export, checked, as plain fields that can wait in the log for Confirm."""
    upload = read_upload(content)
    if not isinstance(upload, Export) or upload.kind != "party":
        raise Refusal("That file holds characters, not a whole table. Bring them in with /character import.")
    return party_import(party=upload.document())


@action("party_import")
async def party_import(ctx: Context, *, party: dict[str, Any], confirmed: bool = False) -> Card:
    """Replace the table with an export, after asking."""
    ctx.require("wipe")
    export = await ctx.services.jobs.run(ctx.actor.id, read_export, {"version": 1} | party)
    return await aside(partial(_import_party, ctx, export, confirmed))


def _import_party(ctx: Context, export: Export, confirmed: bool) -> Card:
    if not confirmed:
        ctx.transaction.mentioned += filter(None, map(owner_of, export.table.rows.values()))
        return to_confirm("Replace this table with the file's?", _exchange(ctx, export))
    ctx.transaction.invocation, ctx.transaction.listed = Invocation(ctx.invocation.name), True
    ctx.transaction.pictures |= export.pictures
    replace_table(ctx, export.numbered_from(ctx.new_id()).table.rows.values())
    ctx.transaction.about += [character.id for character in ctx.table.characters]
    if not ctx.may("wipe"):
        ctx.transaction.needed.clear()  # the players just brought in must not bar them from Undo
    lines = [*roll_call(ctx, ctx.table.characters), f"🕒 {clock_words(ctx.table)}"]
    return Card(f"{ctx.actor.label} brought in a table", lines, [Button("Party", party_show())])


def _exchange(ctx: Context, export: Export) -> list[str]:
    names = listed([character.name for character in export.table.characters]) or "none"
    lines = [bold("Coming in"), f"Characters: {names}", f"Clock: {clock_words(export.table)}"]
    if ctx.scene.referee is None and any(character.owner is None for character in export.table.characters):
        lines.append(
            f"Everybody will see the NPCs' sheets unless you first sit down: {command('scene')} referee."
        )
    return [
        *lines,
        "",
        bold("Going"),
        *what_would_go(ctx),
        "",
        "The log and the referee stay. It can be undone.",
    ]


@action("character_export", private=True, locks=False)
def character_export(ctx: Context, *, who: Who = None) -> Card:
    """Send characters as a file."""
    characters = ctx.characters(who, "see")
    names = [character.name for character in characters]
    stem = "-".join(re.findall("[a-z0-9]+", fold(names[0]))) if len(names) == 1 else ""
    file = Attachment(f"{stem or 'characters'}.json", export_characters(ctx.table, characters).to_bytes())
    lines = [f"{command('character import')} brings this file to any table."]
    return Card(f"Exported: {listed(names, most=4)}", lines, private=True, files=[file])


@action("party_export", private=True, locks=False)
async def party_export(ctx: Context) -> Card:
    """Send the table as a file."""
    everybody = ctx.table.known_to(ctx.actor.id)
    seen = [character for character in everybody if ctx.may("see", character)]
    for_players = not ctx.table.is_referee(ctx.actor.id)
    export = await aside(partial(export_party, ctx.table, seen, for_players=for_players))
    shown = filter(None, map(picture_of, export.table.rows.values()))
    export = replace(export, pictures={it: await ctx.services.tables.picture(it) or b"" for it in shown})
    lines = [
        f"{command('party import')} brings this file to any channel.",
        f"The log is {command('log export')}.",
    ]
    if hidden := len(everybody) - len(seen):
        chase = " and the chase" if ctx.table.get(Chase) and not export.table.get(Chase) else ""
        lines.append(f"Left out: {counted(hidden, 'NPC')}{chase}, which only the referee can export.")
    if for_players and any(
        KIND_OF[type(row)].for_players(row, ctx.table) is not row for row in ctx.table.rows.values()
    ):
        lines.append(
            "Left out: what lies under the fog, and the referee's lists. "
            "Only the seated referee exports those."
        )
    headline = f"Exported: {counted(len(seen), 'character')}, the scene and the clock"
    return Card(headline, lines, private=True, files=[Attachment("party.json", await aside(export.to_bytes))])
