"""/list: the table's own random lists, which only the referee reads."""

from collections.abc import Iterator
from itertools import pairwise

from bot import limits
from bot.engine import Button, Card, Context, RowKind, Table, action, again
from bot.engine.autocomplete import Suggestion, matching
from bot.errors import Refusal
from bot.rules.frontiers.book import TERRAIN_WORDS, terrain_word
from bot.rules.frontiers.schema import Terrain
from bot.rules.lists import RandomList, read_entries
from bot.text import bold, command, fold, listed, quoted, secret_text, shorten, suggestion


def _require_reader(ctx: Context) -> None:
    if ctx.table.has_screen and not ctx.table.is_referee(ctx.actor.id):
        raise Refusal("Only the referee reads and writes the lists. /scene says who that is.")
    ctx.require("table")


def _named(ctx: Context, name: str) -> RandomList:
    if not (found := ctx.table.get(RandomList, fold(name))):
        names = [it for it, _ in list_suggestions(ctx.table, ctx.actor.id, "")]
        hint = suggestion(name, names) or (
            f" There are {listed(names)}." if names else " /list set makes one."
        )
        raise Refusal(f"There is no list called {quoted(name)}.{hint}")
    return found


def _lines(ctx: Context, shown: RandomList) -> list[str]:
    return [
        _guarded(ctx.table, f"{bold(rolls)} {it.text}")
        for rolls, it in zip(shown.ranges(), shown.entries, strict=True)
    ]


def _guarded(table: Table, text: str, instead: str = "") -> str:
    return secret_text(text, instead) if table.has_screen else text


@action("list_set", private=True)
def list_set(ctx: Context, *, name: str, entries: str) -> Card:
    """Make a list, or replace one."""
    _require_reader(ctx)
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise Refusal(f"A list needs a name, of up to {limits.NAME_LENGTH} characters.")
    if not ctx.table.get(RandomList, fold(name)) and len(ctx.table.every(RandomList)) >= limits.LISTS:
        raise Refusal(f"A table has at most {limits.LISTS} lists. Make room with /list remove.")
    ctx.transaction.put(made := RandomList(name=name, entries=read_entries(entries)))
    return Card(
        f"List: {_guarded(ctx.table, name, 'one of the lists')}, on a d{made.sides}",
        [*_lines(ctx, made), *_use_of(ctx, made)],
    )


def _use_of(ctx: Context, made: RandomList) -> list[str]:
    if not (terrain_word(made.name) or fold(made.name) == "encounters"):
        near = suggestion(made.name, [*TERRAIN_WORDS, "encounters"])
        return [_guarded(ctx.table, f"No encounters come from a list of that name.{near}")] if near else []
    where = (
        f"in {terrain_word(made.name)} terrain"
        if terrain_word(made.name)
        else "where no terrain has its own list"
    )
    is_off = not (ctx.scene.encounters and ctx.scene.encounters.chance)
    return [
        _guarded(
            ctx.table,
            f"Encounters {where} come from it." + f" {command('scene')} encounters turns them on." * is_off,
        )
    ]


@action("list_show", private=True)
def list_show(ctx: Context, *, name: str | None = None) -> Card:
    """Show one list, or name them all."""
    _require_reader(ctx)
    if name:
        return Card(f"List: {(shown := _named(ctx, name)).name}", _lines(ctx, shown))
    lists = sorted(ctx.table.every(RandomList), key=lambda it: fold(it.name))
    lines = [f"{bold(it.name)} · {len(it.entries)} on a d{it.sides}" for it in lists]
    return Card("Lists", lines or [f"There are none yet. Make one with {command('list set')}."])


@action("list_roll", secret_options=["name", "rolled"])
def list_roll(ctx: Context, *, name: str) -> Card:
    """Draw from a list."""
    _require_reader(ctx)
    card = draw_from(ctx, _named(ctx, name))
    card.buttons = [Button("Again", again())]
    return card


def draw_from(ctx: Context, drawn: RandomList) -> Card:
    face, text = drawn.draw(ctx)
    headline = _guarded(ctx.table, f"⚡ {shorten(text, 200)}", "⚡ Something happens")
    whole = [_guarded(ctx.table, text)] if len(text) > 200 else []
    return Card(
        headline,
        [*whole, _guarded(ctx.table, f"{drawn.name}: {face} on a d{drawn.sides}", "The referee knows what.")],
    )


def list_for(table: Table, word: str | None, terrain: Terrain) -> RandomList | None:
    """The list named for the terrain as it was typed, or for its kind, or else `encounters`."""
    lists = {terrain_word(it.name) or fold(it.name).removesuffix("s"): it for it in table.every(RandomList)}
    return next((lists[it] for it in (word, terrain, "encounter") if it in lists), None)


@action("list_remove", private=True)
def list_remove(ctx: Context, *, name: str) -> Card:
    """Remove a list."""
    _require_reader(ctx)
    ctx.transaction.remove(removed := _named(ctx, name))
    return Card(f"Removed: {_guarded(ctx.table, removed.name, 'one of the lists')}")


def list_suggestions(table: Table, user: int, typed: str) -> list[Suggestion]:
    may_read = table.is_referee(user) or not table.has_screen
    return matching(typed, sorted(it.name for it in table.every(RandomList) if may_read))


def _check(checked: RandomList, table: Table) -> Iterator[str]:
    if any(one.up_to >= other.up_to for one, other in pairwise(checked.entries)):
        yield "the ranges of a list would not rise"


RowKind(
    name="list",
    model=RandomList,
    exported_as="lists",
    key=lambda it: fold(it.name),
    most=limits.LISTS,
    check=_check,
    for_players=lambda it, table: None if table.has_screen else it,
    set_by={"": "list set"},
    size=lambda it: 1 + len(it.entries) // 20,
)
