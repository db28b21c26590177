"""Exports of whole logs, and forgetting. Both go in short steps, between which other tables play."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Sequence
from weakref import WeakValueDictionary

from bot.pipeline.workshop import Workshop
from bot.rules.figures import MINUTE
from bot.store import upkeep
from bot.store.entries import from_columns
from bot.store.tables import Store
from bot.table import limits
from bot.table.actions.records.forgetting import Forgetting, blank
from bot.table.archive import Teller, Telling
from bot.table.entry import Entry
from bot.table.play import Play

_TELLINGS_AT_ONCE = 3  # each may hold every file of its reply in memory
_SMALL_SHARE = 1 / 16


class StoredArchive:
    def __init__(self, store: Store, workshop: Workshop) -> None:
        self._store = store
        self._workshop = workshop
        self._scrubbed_at = -math.inf
        self._room = asyncio.Semaphore(_TELLINGS_AT_ONCE)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _turn(self, user: int) -> asyncio.Lock:
        """Admit one job. A user's jobs wait for each other, so that nobody takes all the room."""
        self._workshop.charge(user)
        return self._turns.setdefault(user, asyncio.Lock())

    async def tell(self, user: int, logs: Sequence[tuple[int, int, Teller]]) -> Telling:
        telling = Telling()
        async with self._turn(user), self._room:
            for scope, first, teller in logs:
                last = (await self._store.snapshot(scope)).entries
                async for rows in upkeep.walk(self._store, scope, first, last):
                    teller, passages = await self._workshop.run_paid_for(user, _told, teller, rows)
                    for number, passage in passages:
                        if not telling.add(passage):
                            telling.rest = scope, number
                            return telling
        return telling

    async def scopes_of(self, user: int) -> list[int]:
        return await upkeep.scopes_of(self._store, user)

    async def forget(self, play: Play) -> bool:
        store, user = self._store, play.actor.id
        async with self._turn(user):
            for scope in await self.scopes_of(user):
                async with store.lock(scope):
                    table = await store.get(scope)
                    if await upkeep.is_private_to(store, scope, user):
                        # The table of their macros is numbered after them, so none of it can stay.
                        last = None if scope == user else await store.log(scope).entry(table.entries)
                        await upkeep.delete_table(store, scope, keep=last and blank(last))
                    else:
                        await self._forget_at(Play(play.request, scope, table, play.dice, play.host))
            return await self._scrub()

    async def _scrub(self) -> bool:
        """Every table waits for this, so the size that may be rebuilt is earned back over a minute."""
        now, most = time.monotonic(), limits.SCRUB_AT_ONCE_MB * 2**20
        share = min(max((now - self._scrubbed_at) / MINUTE, _SMALL_SHARE), 1)
        self._scrubbed_at = now
        return await upkeep.scrub(self._store, most * share)

    async def _forget_at(self, play: Play) -> None:
        forgetting = Forgetting(play)
        async for rows in upkeep.walk(self._store, play.scope, 1, play.table.entries, backwards=True):
            async for entry, stands in _one_by_one(rows):
                forgetting.survey(entry, stands)
        for change in forgetting.redacted, forgetting.erased:
            await self._rewrite(play, change, forgetting.still_stands)
        await upkeep.take_leave(self._store, play.scope, play.actor.id, play.written)

    async def _rewrite(
        self, play: Play, change: Callable[[Entry], Entry], stands: Callable[[Entry], bool]
    ) -> None:
        async for rows in upkeep.walk(self._store, play.scope, 1, play.table.entries):
            changed = []
            async for entry, stood in _one_by_one(rows):
                if (after := (change(entry), stood and stands(entry))) != (entry, stood):
                    changed.append(after)
            if changed:
                await upkeep.transact(self._store, upkeep.rewriting(changed))


async def _one_by_one(rows: list[upkeep.Columns]) -> AsyncIterator[tuple[Entry, bool]]:
    for *columns, standing in rows:
        yield from_columns(columns), bool(standing)
        await asyncio.sleep(0)


def _told(teller: Teller, rows: list[upkeep.Columns]) -> tuple[Teller, list[tuple[int, bytes]]]:
    """In another process the teller is a copy, so it comes back with what it has learnt."""
    entries = (from_columns(columns[:-1]) for columns in rows)
    return teller, [(entry.number, passage) for entry in entries if (passage := teller(entry))]
