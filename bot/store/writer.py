"""The one writer. It commits all that is waiting at once, so many replies share one trip to the disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache
from itertools import chain

import aiosqlite

from bot.store.entries import Change

_LARGEST_BATCH = 100
_TROUBLE = {
    sqlite3.SQLITE_BUSY: "another program has the bot's database locked",
    sqlite3.SQLITE_FULL: "the bot's disk is full",
    sqlite3.SQLITE_READONLY: "the bot's disk is read-only",
    sqlite3.SQLITE_CORRUPT: "the bot's database is damaged",
}


class AlreadyStored(Exception):
    """This interaction is in the log: Discord delivered it twice."""


class WriteFailed(Exception):
    """The message is fit for users. Only where a flush failed is it `uncertain` whether the change stands."""

    def __init__(self, error: Exception) -> None:
        code = getattr(error, "sqlite_errorcode", 0)
        super().__init__(_TROUBLE.get(code & 0xFF, "the bot could not write to its disk"))
        self.uncertain = code == sqlite3.SQLITE_IOERR_FSYNC
        self.__cause__ = error


class _Commit(asyncio.Future[None]):
    """A commit cannot be called off. A task that awaits one is cancelled only once it has ended."""

    def cancel(self, msg: object = None) -> bool:
        return False


class Writer:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    def submit(self, change: Change) -> asyncio.Future[None]:
        """The future ends once the change is on disk."""
        stored = _Commit()
        self._waiting.append((change, stored))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return stored

    @asynccontextmanager
    async def borrowed(self) -> AsyncIterator[aiosqlite.Connection]:
        """The connection, between batches, for upkeep. Every table waits meanwhile, so be brief."""
        async with self._turn:
            yield self._connection

    async def close(self) -> None:
        if self._draining:
            await self._draining
        async with self._turn:
            await self._connection.close()

    async def _drain(self) -> None:
        try:
            while self._waiting:
                async with self._turn:
                    batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
                    await self._commit(batch)
        finally:
            self._draining = None

    async def _commit(self, batch: list[tuple[Change, asyncio.Future[None]]]) -> None:
        values = list(chain.from_iterable([change for change, _ in batch]))
        try:
            await self._connection.execute_fetchall(_insert(len(batch), len(batch[0][0])), values)
        except Exception as error:
            # Trouble with the disk is everybody's. Anything else is one change's, and must not sink the rest.
            if len(batch) > 1 and not isinstance(error, sqlite3.OperationalError):
                for one in batch:
                    await self._commit([one])
                return
            repeated = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY
            for _, stored in batch:
                stored.set_exception(AlreadyStored() if repeated else WriteFailed(error))
        else:
            for _, stored in batch:
                stored.set_result(None)


@lru_cache(maxsize=_LARGEST_BATCH)
def _insert(rows: int, columns: int) -> str:
    return "INSERT INTO inbox VALUES " + ", ".join([f"({', '.join('?' * columns)})"] * rows)
