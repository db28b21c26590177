"""The store as the pipeline sees it: lock a table, get it, commit a change to it."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

import orjson

from bot import limits
from bot.engine.context import Place
from bot.engine.core_rows import Scene
from bot.engine.jobs import MANY_WRITES, Allowance, aside
from bot.engine.log import Entry
from bot.engine.rows import Row, kind_at
from bot.engine.table import Table
from bot.errors import Refusal
from bot.store import database, pictures
from bot.store.connection import Connection
from bot.store.log import StoredLog, appending, to_body, writing
from bot.store.writer import Statement, Writer

log = logging.getLogger(__name__)

CACHED_TABLES = 500  # a full collection of garbage walks them all, and no table plays meanwhile
_SIZE_OF_A_USUAL_TABLE = 64
_LARGE_ENTRY_BYTES = 4000
_LARGE_TABLE_BYTES = 50_000
_DURABLE = """PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 8000000"""

# One row, because SQLite's thread has to win back the interpreter's lock for each.
_LOAD = """
SELECT json_group_object(key, CAST(body AS TEXT)), (SELECT coalesce(max(number), 0) FROM log WHERE scope = ?1)
FROM rows WHERE scope = ?1
"""


class Store:
    def __init__(self, path: Path, capacity: int = CACHED_TABLES) -> None:
        self.path = path
        self._claim = database.claim(path)
        with database.explained(path):
            self.writer = Writer(Connection(path, _DURABLE))
            self.reader = Connection(path, "PRAGMA query_only = ON")
            # For whole logs, so that play never waits.
            self.slow_reader = Connection(path, "PRAGMA query_only = ON")
        self._allowance = Allowance(
            limits.STORED_BURST_MB * 2**20, limits.STORED_MB_A_DAY * 2**20 / (24 * 60)
        )
        self.cache: OrderedDict[int, Table] = OrderedDict()
        self._room = capacity
        # Locks live outside the cache, so evicting a table never lets a second command in.
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def close(self) -> None:
        await self.reader.close()
        await self.slow_reader.close()
        await self.writer.close()
        self._claim.release()

    def lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.get(table_id) or self._locks.setdefault(table_id, asyncio.Lock())

    def log(self, table_id: int) -> StoredLog:
        return StoredLog(self.reader, table_id)

    async def picture(self, digest: str) -> bytes | None:
        found = await self.reader.rows("SELECT content FROM pictures WHERE digest = ?", digest)
        return found[0][0] if found else None

    async def get(self, table_id: int) -> Table:
        """The table, for whoever holds its lock."""
        if (table := self.cache.get(table_id)) is not None:
            self.cache.move_to_end(table_id)
            return table
        table = await self.load(table_id)
        self._remember(table_id, table)
        return table

    async def snapshot(self, table_id: int) -> Table:
        """The table as last committed, for those who only read."""
        if (table := self.cache.get(table_id)) is not None:
            return table
        async with self.lock(table_id):
            return await self.get(table_id)

    async def load(self, table_id: int) -> Table:
        [(rows, entries)] = await self.reader.rows(_LOAD, table_id)
        read = partial(_table_from, table_id, rows, entries)
        return await aside(read) if len(rows) > _LARGE_TABLE_BYTES else read()

    async def commit(
        self, table_id: int, place: Place, before: Table, entry: Entry, writes: Mapping[str, Row | None]
    ) -> None:
        """Return once the entry and its rows are on disk. The caller holds the table's lock."""

        def encode() -> tuple[str, list[Statement]]:
            body = to_body(entry)
            return body, [
                *appending(table_id, place, entry, body),
                *writing(table_id, writes),
                *pictures.storing(table_id, entry, writes),
            ]

        body, statements = await aside(encode) if len(writes) > MANY_WRITES else encode()
        size = len(body)
        if entry.pictures:
            await pictures.make_room(self.slow_reader, self.writer, table_id, before, entry.actor)
            size += sum(map(len, entry.pictures.values()))
        if size > _LARGE_ENTRY_BYTES and not self._allowance.spend(entry.actor, size):
            raise Refusal(
                "You have stored a great deal lately. Make smaller changes, or try again in some hours."
            )
        try:
            await self.writer.submit(*statements)
        except BaseException:
            self.evict(table_id)  # failed or cancelled, it is for the disk to say how the table stands
            raise
        self._remember(table_id, before.with_rows(writes, entry.number))

    def evict(self, table_id: int) -> None:
        if (table := self.cache.pop(table_id, None)) is not None:
            self._room += _weight(table)

    def _remember(self, table_id: int, table: Table) -> None:
        self.evict(table_id)
        self.cache[table_id] = table
        self._room -= _weight(table)
        while self._room < 0:
            self.evict(next(iter(self.cache)))


def _table_from(table_id: int, stored: str, entries: int) -> Table:
    """A row that cannot be read is left out, and so is any that cannot stand without it."""
    rows: dict[str, Row] = {}
    damaged = []
    for key, body in orjson.loads(stored).items():
        try:
            rows[key] = kind_at(key).model.model_validate_json(body)
        except (KeyError, ValueError):
            damaged.append(key)
    if "scene" in damaged:
        rows["scene"] = Scene(screened=True)  # it may have had a referee
    if damaged:
        log.error("At table %d, the stored %s cannot be read, and is left out", table_id, ", ".join(damaged))
        while unsound := Table(rows).unsound():
            damaged += unsound
            rows = {key: row for key, row in rows.items() if key not in unsound}
    return Table(rows, entries, damaged)


def _weight(table: Table) -> int:
    return 1 + table.size // _SIZE_OF_A_USUAL_TABLE
