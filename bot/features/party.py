"""/party: the board, starting a table afresh, and giving a thread its own."""

from collections.abc import Collection
from math import ceil

from bot.engine import Button, Card, Context, Table, action
from bot.engine.answers import roll_button
from bot.engine.asks import asks_at
from bot.engine.core_rows import Detached, Scene
from bot.engine.prompts import to_confirm
from bot.engine.rights import denial, may
from bot.engine.rows import KIND_OF, Row
from bot.engine.who import by_keyword
from bot.engine.wording import (
    alike_together,
    clock_words,
    condition_words,
    names_of,
    rate,
    stamina_words,
    state_lines,
)
from bot.errors import Refusal
from bot.features.characters.sheet import has_own_stamina, kind_words, speeds_line
from bot.features.clock import time
from bot.features.fights.card import fight_show
from bot.features.maps.rows import map_of
from bot.features.maps.show import map_show
from bot.features.supplies import supply_lines
from bot.features.travel.going import travel_on
from bot.features.travel.halts import Halt
from bot.rules.figures import kilograms, kilometres, number
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.chase import Chase
from bot.rules.frontiers.fight import Fight
from bot.rules.frontiers.mover import Mover
from bot.rules.frontiers.running import burst_target
from bot.rules.frontiers.speed import hiking_speed
from bot.rules.frontiers.travellers import is_mixed, slowest
from bot.text import as_revealed, bold, command, listed

_PAGE = 12
_BAR = 5


@action("party_show")
def party_show(ctx: Context, *, page: int = 1, peek: bool = False) -> Card:
    """`peek` is the referee's private view, with the NPCs' figures."""
    if peek and not ctx.table.is_referee(ctx.actor.id):
        raise Refusal("Only the referee sees the NPCs' Stamina.")
    characters = sorted(
        ctx.table.everybody if peek else ctx.table.characters, key=lambda it: it.owner is None
    )
    pages = max(ceil(len(characters) / _PAGE), 1)
    page = min(max(page, 1), pages)
    shown = characters[(page - 1) * _PAGE : page * _PAGE]
    lines = alike_together([(character, _block(ctx.table, character, peek)) for character in shown], " · ")
    lines = lines or [f"Nobody is here yet. Start with {command('character add')}."]
    buttons = [
        Button("Refresh", party_show(page=page, peek=peek), in_place=True, quiet=True),
        Button("Next turn", time()),
    ]
    waiting = [
        (ask, names) for ask in asks_at(ctx.table) if (names := names_of(ask.waiting(ctx.table), most=8))
    ]
    lines += [f"Waiting: {bold(names)}, for {ask.what}" for ask, names in waiting]
    for ask, _ in waiting:
        label = "Roll" if len(waiting) == 1 else f"Roll #{ask.entry}"
        buttons.append(Button(label, roll_button(ask.entry, ask.stamp)))
    if page > 1:
        buttons.append(Button("Previous page", party_show(page=page - 1, peek=peek), in_place=True))
    if page < pages:
        buttons.append(Button("Next page", party_show(page=page + 1, peek=peek), in_place=True))
    if not peek and ctx.scene.referee:
        buttons.append(Button("Peek", party_show(page=page, peek=True), quiet=True))
    buttons += _ways_back(ctx.table)
    footer = f"Page {page} of {pages}" if pages > 1 else ""
    return Card(
        f"The party · {clock_words(ctx.table)}",
        [*lines, *_table_lines(ctx)],
        buttons,
        footer=footer,
        private=peek,
    )


def _ways_back(table: Table) -> list[Button]:
    """To the cards that have scrolled away."""
    fight, squares, hexes = table.get(Fight), map_of(table, "squares"), map_of(table, "hexes")
    buttons = [Button("Fight", fight_show())] if fight else []
    buttons += [
        Button("Continue" if len(halts) == 1 else f"Continue #{it.id}", travel_on(halt=it.id))
        for halts in [table.every(Halt)]
        for it in halts[-3:]
    ]
    buttons += [Button("Map", map_show(grid="squares"))] if squares and not fight else []
    return [*buttons, Button("Hexes" if squares else "Map", map_show(grid="hexes"))] if hexes else buttons


def _block(table: Table, character: Character, peek: bool) -> list[str]:
    mover = table.mover(character)
    notes = [bold(words)] if (words := condition_words(mover)) else []
    if bearers := table.bearers(character.id):
        notes.append(f"carried by {names_of(bearers)}")
    heading = kind_words(table, character)
    if mover.secret and not peek:
        return [" · ".join([heading, *notes])]
    if mover.streak:
        notes.append(f"streak {mover.streak}, next burst {number(burst_target(mover).value)}")
    stamina = f" · {_bar(mover)} {as_revealed(stamina_words(mover))}" if has_own_stamina(mover) else ""
    load = [kilograms(mover.load)] if mover.load else []
    return [heading + stamina, " · ".join([speeds_line(mover), *load, *notes])]


def _bar(mover: Mover) -> str:
    """Full only when unhurt, and empty only when dead."""
    filled = max(ceil(mover.stamina * (_BAR - 1) / mover.full_stamina), 0) if mover.character.damage else _BAR
    return "▰" * filled + "▱" * (_BAR - filled)


def _table_lines(ctx: Context) -> list[str]:
    party = by_keyword(ctx.table, ctx.actor.id, "party")
    lines = supply_lines([ctx.table.mover(it) for it in party])
    carried = ctx.table.carried
    walkers = [ctx.table.mover(it) for it in party if it.id not in carried]
    if walkers:
        mixed = is_mixed(walkers)
        pace = slowest(walkers, [hiking_speed(it, in_mixed_party=mixed) for it in walkers])
        set_by = f", set by {listed(pace.names, most=3)}" if len(pace.set_by) < len(walkers) else ""
        lines.append(f"Party pace {bold(rate(pace.speed))}{set_by}")
    scene = [f"{ctx.scene.terrain.capitalize()} terrain"] * (ctx.scene.terrain != "clear")
    scene += [f"{number(ctx.scene.gravity)} g"] * (ctx.scene.gravity != 1)
    scene += [f"{kilometres(ctx.table.clock.odometer)} travelled"] * bool(ctx.table.clock.odometer)
    lines += [" · ".join(scene)] if scene else []
    lines += [f"⚔️ A fight is in turn {fight.turn}"] if (fight := ctx.table.get(Fight)) else []
    return [*lines, f"A chase is on: {command('chase show')}"] if ctx.table.get(Chase) else lines


def what_would_go(ctx: Context) -> list[str]:
    """What a card shows before the whole table is replaced. Confirm refuses once this has changed."""
    characters = ctx.table.known_to(ctx.actor.id)
    names = names_of(characters, most=100) or "none"
    return [f"Characters: {names}", *state_lines(ctx.table, characters), f"Clock: {clock_words(ctx.table)}"]


def replace_table(ctx: Context, rows: Collection[Row]) -> None:
    """Who referees, and whether the scene is open, belong to the channel and so stay as they are."""
    seat = {
        "referee": ctx.scene.referee,
        "open": ctx.scene.open,
        "screened": ctx.scene.screened and bool(rows),
    }
    ctx.transaction.write({key: None for key in (*ctx.table.rows, *ctx.table.damaged) if key != "detached"})
    ctx.transaction.put(Scene(), *rows)
    ctx.transaction.put(ctx.scene.but(**seat))


@action("party_reset")
def party_reset(ctx: Context, *, confirmed: bool = False) -> Card:
    """Clear the table, after asking."""
    ctx.require("wipe")
    if not confirmed:
        kept = "The scene, the clock and this table's races start afresh too. The log and the referee stay."
        return to_confirm("Clear this table?", [*what_would_go(ctx), kept])
    replace_table(ctx, [])
    ctx.transaction.listed = True
    return Card(f"{ctx.actor.label} cleared the table", [f"Begin again with {command('character add')}."])


@action("party_detach", scope="thread")
async def party_detach(ctx: Context, *, copy: bool = False) -> Card:
    """Give a thread its own table."""
    parent = ctx.request.place.parent
    if parent is None or not ctx.request.place.shares_parents_table or ctx.table.get(Detached):
        raise Refusal("This place has its own table already. Only a public thread shares its channel's.")
    shared = await ctx.services.tables.snapshot(parent)
    if not may(shared, ctx.actor, "wipe"):
        raise Refusal(denial(shared, "wipe", []))
    ctx.transaction.put(
        Detached(), *[row for row in shared.rows.values() if copy and KIND_OF[type(row)].exported_as]
    )
    start = "with a copy of the channel's" if copy else "empty"
    return Card("This thread has its own table now", [f"It starts {start}, and the channel's is untouched."])
