"""From a request to a card, with the change on disk before the card is returned."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.dice.source import Dice, OwnDice
from bot.engine.actions import ACTIONS, Scope
from bot.engine.answers import perform_or_answer
from bot.engine.cards import Card
from bot.engine.commit import Commit, prepare_commit, replayed
from bot.engine.context import Context, Place, Request
from bot.engine.core_rows import Detached
from bot.engine.hooks import PRESS_HOOKS
from bot.engine.jobs import MANY_WRITES, aside
from bot.engine.services import Services
from bot.engine.table import Table
from bot.errors import Refusal
from bot.store.tables import Store
from bot.store.writer import AlreadyStored


@dataclass(slots=True)
class Answer:
    card: Card
    table_id: int
    saved: bool = False
    preface: Card | None = None
    repeated: bool = False


class Pipeline:
    def __init__(self, store: Store, services: Services, dice: Dice) -> None:
        self._store = store
        self._services = services
        self._dice = dice

    async def run(self, request: Request, make_sure: Callable[[], Awaitable[None]]) -> Answer:
        """`make_sure` raises if the answer can no longer be given. It is asked before anything is saved."""
        action = ACTIONS[request.invocation.name]
        table_id, place = _table_for(request, action.scope)
        if not action.locks:
            await make_sure()
            ctx = Context(request, table_id, await self._store.snapshot(table_id), self._dice, self._services)
            return Answer(await ctx.perform(request.invocation), table_id)
        try:
            async with self._store.lock(table_id):
                table = await self._store.get(table_id)
                done = await self._perform(request, table_id, table)
                if done.entry:
                    if place.parent and action.scope == "table" and not table.get(Detached):
                        # So that the thread keeps this table, whatever its parent gets.
                        done.writes["detached"] = Detached()
                    await make_sure()
                    await self._store.commit(table_id, place, table, done.entry, done.writes)
                return Answer(done.card, table_id, done.entry is not None, done.preface)
        except (Refusal, AlreadyStored):
            # A second delivery may well be refused, the first having changed the table. That would be a lie.
            if earlier := await self._store.log(table_id).by_interaction(request.id):
                return Answer(replayed(earlier), table_id, saved=True, repeated=True)
            raise

    async def _perform(self, request: Request, table_id: int, table: Table) -> Commit:
        own_dice = None if request.rolled is None else OwnDice(request.rolled, self._dice)
        if own_dice and not table.scene.own_dice:
            raise Refusal(
                "The bot rolls all the dice at this table. Leave out rolled, or see /scene own_dice."
            )
        ctx = Context(request, table_id, table, own_dice or self._dice, self._services)
        card = await perform_or_answer(ctx, request.invocation)
        if request.pressed:
            for hook in PRESS_HOOKS:
                hook(ctx, card)
        if table.is_heavy or len(ctx.transaction.writes) > MANY_WRITES:
            return await aside(partial(prepare_commit, ctx, card, own_dice))
        return prepare_commit(ctx, card, own_dice)


def _table_for(request: Request, scope: Scope) -> tuple[int, Place]:
    """The table's id, and the place that it belongs to."""
    place = request.place
    if scope == "user":
        return request.actor.id, Place(request.actor.id)
    own = scope == "thread" or (scope == "button" and request.table_id == place.channel)
    if place.parent and place.shares_parents_table and not own:
        place = Place(place.parent, None, place.guild)
    if request.table_id not in (None, place.channel, request.actor.id) and scope != "thread":
        raise Refusal("That button belongs to another table: this thread has changed its own since.")
    return place.channel, place
