"""The store as the pipeline sees it: lock a table, get it, commit a change to it."""

import asyncio
from collections import OrderedDict
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Self
from weakref import WeakValueDictionary

import aiosqlite
import orjson
from filelock import BaseFileLock

from bot.store import database
from bot.store.entries import to_change
from bot.store.log import StoredLog
from bot.store.writer import Writer
from bot.table.entry import Entry
from bot.table.play import Place
from bot.table.rows import Row, from_json
from bot.table.state import Table

CACHED_TABLES = 2_000
_ROWS_OF_A_USUAL_TABLE = 16

# One row, because SQLite's thread has to win back the interpreter's lock for each.
_LOAD = """
SELECT json_group_object(key, json(body)), (SELECT coalesce(max(number), 0) FROM log WHERE scope = ?1)
FROM rows WHERE scope = ?1
"""


class Store:
    def __init__(
        self, claim: BaseFileLock, writer: Writer, reader: aiosqlite.Connection, capacity: int
    ) -> None:
        self.writer = writer
        self.reader = reader
        self.cache: OrderedDict[int, Table] = OrderedDict()
        self._room = capacity
        self._claim = claim
        # Locks live outside the cache, so evicting a table never lets a second command in.
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.lock = lru_cache(capacity)(self._find_lock)  # which also keeps the latest from being made anew

    @classmethod
    async def open(cls, path: Path, cached_tables: int = CACHED_TABLES) -> Self:
        claim = database.claim(path)
        writing = await aiosqlite.connect(path, isolation_level=None)
        await writing.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
            "PRAGMA temp_store = MEMORY;"
            + files(__package__).joinpath("inbox.sql").read_text(encoding="utf-8")
        )
        reader = await aiosqlite.connect(path, isolation_level=None)
        await reader.executescript("PRAGMA query_only = ON")
        return cls(claim, Writer(writing), reader, cached_tables)

    async def close(self) -> None:
        await self.reader.close()
        await self.writer.close()
        self._claim.release()

    def _find_lock(self, scope: int) -> asyncio.Lock:
        return self._locks.get(scope) or self._locks.setdefault(scope, asyncio.Lock())

    def log(self, scope: int) -> StoredLog:
        return StoredLog(self.reader, scope)

    async def get(self, scope: int) -> Table:
        """The table, for whoever holds its lock."""
        if (table := self.cache.get(scope)) is not None:
            self.cache.move_to_end(scope)
            return table
        table = await self.load(scope)
        self._remember(scope, table)
        return table

    async def snapshot(self, scope: int) -> Table:
        """The table as last committed, for those who only read."""
        if (table := self.cache.get(scope)) is not None:
            return table
        async with self.lock(scope):
            return await self.get(scope)

    async def load(self, scope: int) -> Table:
        [(rows, entries)] = await self.reader.execute_fetchall(_LOAD, (scope,))
        return Table({key: from_json(key, fields) for key, fields in orjson.loads(rows).items()}, entries)

    async def commit(
        self, scope: int, place: Place, before: Table, entry: Entry, writes: Mapping[str, Row | None]
    ) -> None:
        """Return once the entry and its rows are on disk. The caller holds the table's lock."""
        try:
            await self.writer.submit(to_change(scope, place, entry, writes))
        except BaseException:
            self.evict(scope)  # failed or cancelled, it is for the disk to say how the table stands
            raise
        self._remember(scope, before.with_rows(writes, entry.number))

    def evict(self, scope: int) -> None:
        if (table := self.cache.pop(scope, None)) is not None:
            self._room += _weight(table)

    def _remember(self, scope: int, table: Table) -> None:
        self.evict(scope)
        self.cache[scope] = table
        self._room -= _weight(table)
        while self._room < 0:
            self.evict(next(iter(self.cache)))


def _weight(table: Table) -> int:
    return 1 + len(table.rows) // _ROWS_OF_A_USUAL_TABLE
