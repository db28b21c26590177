"""The turn's card, and the buttons that go under a fighter's move or attack."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine import Button, Card, Context, Invocation, Table, action
from bot.engine.outcomes import ids_of
from bot.engine.prompts import MOST_PINGS
from bot.engine.wording import alike_together, condition_words, names_of
from bot.features.clock import next_turn
from bot.features.fights.order import could_fight, current_fight, movers_in, waiting_slots
from bot.features.maps.reach import go_of, reach
from bot.features.maps.rows import cell_of, map_of, standing
from bot.features.maps.show import SHADED_PACES, map_show
from bot.features.maps.view import Marks, view_of
from bot.rules.frontiers.fight import Fight, Slot
from bot.rules.frontiers.mover import Mover
from bot.rules.maps.model import Map
from bot.text import bold, command


@action("fight_show")
def fight_show(ctx: Context) -> Card:
    """Post the turn's card afresh."""
    current_fight(ctx)
    return replace(turn_card(ctx), pings=())


def turn_card(ctx: Context) -> Card:
    table, fight = ctx.table, current_fight(ctx)
    now = next(iter(waiting_slots(table, fight)), [])
    drawn, lines = map_of(table, "squares"), []
    for slot in fight.order:
        if movers := movers_in(table, slot.characters):
            lines += _slot_lines(table, drawn, _slot_mark(fight, slot, movers, now), movers)
    fighters = set(fight.fighters)
    if late := [
        it for it in table.characters if it.owner and it.id not in fighters and could_fight(table.mover(it))
    ]:
        lines.append(f"Not in the fight: {names_of(late)}. {command('initiative')} joins it.")
    headline = f"⚔️ Turn {fight.turn}: {names_of([it.character for it in now]) or 'nobody is left to go'}"
    card = Card(headline, lines, turn_buttons(table, now), live="fight_show")
    card.buttons = [
        *card.buttons,
        Button("Next turn", next_turn(at=ctx.now), quiet=True),
        Button("End fight", Invocation("fight_end"), quiet=True),
    ]
    card.pings = [
        it
        for it in dict.fromkeys(mover.character.owner or _referee(table) for mover in now)
        if it and it != ctx.actor.id
    ][:MOST_PINGS]
    if drawn:
        cells = [cell for it in now if (cell := cell_of(table, "squares", it.character.id)) is not None]
        walk, run = (reach(table, drawn, now[0], pace) if len(now) == 1 else set() for pace in SHADED_PACES)
        marks = Marks(
            focus=[*cells, *(cell for _, cell in standing(table, "squares"))],
            current=ids_of(now),
            walk=walk,
            run=run,
        )
        card.picture = view_of(table, drawn, marks)
        if table.scene.referee:
            card.buttons.append(Button("Peek", map_show(grid="squares", peek=True), quiet=True))
    return card


def _slot_mark(fight: Fight, slot: Slot, movers: Sequence[Mover], now: Sequence[Mover]) -> str:
    if not (able := [it for it in movers if not it.down]):
        return "· –"
    if now and now[0].character.id in slot.characters:
        return f"▶ {slot.total}"
    return f"{'✓' if all(it.character.id in fight.done for it in able) else '·'} {slot.total}"


def _referee(table: Table) -> int | None:
    return table.scene.referee.id if table.scene.referee else None


def _slot_lines(table: Table, drawn: Map | None, lead: str, movers: Sequence[Mover]) -> list[str]:
    cells = [
        cell for it in movers if drawn and (cell := cell_of(table, "squares", it.character.id)) is not None
    ]
    where = f" {', '.join(map(drawn.grid.name, cells))}" if drawn and cells else ""
    heading = f"{lead} {bold(names_of([it.character for it in movers], most=8))}{where}"
    if len(movers) == 1:
        return [f"{heading} · {condition_words(movers[0])}" if movers[0].status else heading]
    return [
        heading,
        *(f"↳ {line}" for line in alike_together([(it.character, [condition_words(it)]) for it in movers])),
    ]


def turn_buttons(table: Table, movers: Sequence[Mover]) -> list[Button]:
    """What these characters may do next, if they are in the fight."""
    goes = [go for it in movers if (go := go_of(table, it.character))]
    if not goes:
        return []
    first, buttons = goes[0], []
    if heading := tuple(go.character for go in goes if go.heading or go.toward):
        is_spent = all(go.covered or go.waited for go in goes if go.character in heading)
        buttons.append(Button("Go on", Invocation("go_on", {"who": heading}), quiet=is_spent))
    if ready_to_attack := [go for go in goes if not go.attacked]:
        buttons.append(Button("Attack", Invocation("attack_menu", {"first": ready_to_attack[0].character})))
    return [*buttons, Button("Done", Invocation("done", {"turn": first.turn, "first": first.character}))]
