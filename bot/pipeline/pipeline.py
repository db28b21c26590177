"""From a request to a card, with the change on disk before the card is returned."""

from dataclasses import dataclass

from bot.dice.source import Dice, OwnDice
from bot.pipeline.services import Services
from bot.pipeline.workshop import Workshop
from bot.refusal import Refusal
from bot.store.tables import Store
from bot.store.writer import AlreadyStored
from bot.table.card import Card
from bot.table.conclusion import conclude, replayed
from bot.table.order import ACTIONS
from bot.table.play import Place, Play, Request
from bot.table.state import Table


@dataclass(slots=True)
class Answer:
    card: Card
    scope: int
    saved: bool = False


class Pipeline:
    def __init__(self, store: Store, workshop: Workshop, dice: Dice) -> None:
        self.store = store
        self.workshop = workshop
        self.services = Services(store, workshop)
        self._dice = dice

    async def scope(self, place: Place) -> int:
        """A public thread plays at its channel's table until it is detached."""
        if place.parent is None or "detached" in (await self.store.snapshot(place.channel)).rows:
            return place.channel
        return place.parent

    async def run(self, request: Request) -> Answer:
        action, place = ACTIONS[request.order.name], request.place
        if action.at == "user":
            scope, place = request.actor.id, Place(request.actor.id)
        else:
            scope = place.channel if action.at == "thread" else await self.scope(place)
            place = place if scope == place.channel else Place(scope, None, place.guild)
        if request.scope not in (None, scope, request.actor.id) and action.at == "table":
            raise Refusal("That button belongs to the channel's table, and this thread now has its own.")
        if not action.locks:
            play = self._begin(request, scope, await self.store.snapshot(scope))
            return Answer(await play.perform(request.order), scope)
        try:
            async with self.store.lock(scope):
                return await self._apply(request, scope, place)
        except (Refusal, AlreadyStored):
            # A second delivery may well be refused, the first having changed the table. That would be a lie.
            if earlier := await self.store.log(scope).by_interaction(request.id):
                return Answer(replayed(earlier), scope, saved=True)
            raise

    async def _apply(self, request: Request, scope: int, place: Place) -> Answer:
        table = await self.store.get(scope)
        play = self._begin(request, scope, table)
        card = await play.perform(request.order)
        done = conclude(play, card, table)
        if done.entry:
            await self.store.commit(scope, place, table, done.entry, done.writes)
        return Answer(done.card, scope, saved=done.entry is not None)

    def _begin(self, request: Request, scope: int, table: Table) -> Play:
        if request.rolled is None:
            return Play(request, scope, table, self._dice, self.services)
        if not table.scene.own_dice:
            raise Refusal(
                "The bot rolls all the dice at this table. Leave out rolled, or see /scene own_dice."
            )
        return Play(request, scope, table, OwnDice(request.rolled, self._dice), self.services)
