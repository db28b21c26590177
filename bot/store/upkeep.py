"""The store's slow work, in short steps: walking whole logs, rewriting them and deleting tables."""

import logging
import math
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any

import aiosqlite

from bot.store.entries import COLUMNS, to_body
from bot.store.tables import Store
from bot.store.writer import WriteFailed
from bot.table.entry import Entry
from bot.table.rows import Row, to_json

log = logging.getLogger(__name__)

Columns = tuple[Any, ...]
Statement = tuple[str, Sequence[Sequence[object]]]
"""SQL, and the values for each time that it is run."""

_READ_AT_ONCE = 250
_DELETED_AT_ONCE = 1000
_CHECKPOINT_PATIENCE_MS = 500
_OWE_A_SCRUB: Statement = "INSERT OR IGNORE INTO scrub_owed VALUES (1)", [()]


async def transact(store: Store, *statements: Statement) -> None:
    async with store.writer.borrowed() as connection:
        try:
            await connection.execute_fetchall("BEGIN IMMEDIATE")
            for sql, values in statements:
                await connection.executemany(sql, values)
            await connection.commit()
        except sqlite3.Error as error:
            raise WriteFailed(error) from error
        finally:
            await connection.rollback()


async def scopes_of(store: Store, user: int) -> list[int]:
    """Every table with anything about a user."""
    found = await store.reader.execute_fetchall("SELECT scope FROM presence WHERE user = ?", (user,))
    return [scope for (scope,) in found]


async def is_private_to(store: Store, scope: int, user: int) -> bool:
    """Whether the table is outside any server, and nobody else has played at it."""
    [(private,)] = await store.reader.execute_fetchall(
        """SELECT EXISTS (SELECT 1 FROM places WHERE scope = ?1 AND guild IS NULL)
        AND NOT EXISTS (SELECT 1 FROM presence WHERE scope = ?1 AND user != ?2)""",
        (scope, user),
    )
    return bool(private)


async def walk(
    store: Store, scope: int, first: int, last: int, *, backwards: bool = False
) -> AsyncIterator[list[Columns]]:
    """The entries from `first` to `last`, a few at a time, as `COLUMNS` and then whether they stand."""
    query = f"SELECT {COLUMNS}, standing FROM log WHERE scope = ? AND number BETWEEN ? AND ? ORDER BY number"
    direction = -1 if backwards else 1
    for start in range(first, last + 1, _READ_AT_ONCE)[::direction]:
        found = await store.reader.execute_fetchall(
            query, (scope, start, min(start + _READ_AT_ONCE - 1, last))
        )
        yield [tuple(columns) for columns in found][::direction]


def rewriting(entries: Sequence[tuple[Entry, bool]]) -> Statement:
    """Each entry comes with whether it still stands."""
    values = [(it.actor, it.listed, standing, it.source, to_body(it), it.id) for it, standing in entries]
    return "UPDATE log SET actor = ?, listed = ?, standing = ?, source = ?, body = ? WHERE id = ?", values


async def take_leave(store: Store, scope: int, user: int, writes: Mapping[str, Row | None]) -> None:
    """The last step of forgetting a user at one table."""
    changed = [(scope, key, to_json(row).decode()) for key, row in writes.items() if row]
    try:
        await transact(
            store,
            ("REPLACE INTO rows (scope, key, body) VALUES (?, ?, ?)", changed),
            (
                "DELETE FROM rows WHERE scope = ? AND key = ?",
                [(scope, key) for key in writes if not writes[key]],
            ),
            ("DELETE FROM presence WHERE user = ? AND scope = ?", [(user, scope)]),
            _OWE_A_SCRUB,
        )
    finally:
        store.evict(scope)


async def delete_table(store: Store, scope: int, keep: Entry | None = None) -> None:
    """The caller holds its lock. What leads to it goes last, so a deletion cut short is found again."""
    last = (await store.get(scope)).entries
    try:
        for below in range(_DELETED_AT_ONCE, last, _DELETED_AT_ONCE):
            await transact(store, ("DELETE FROM log WHERE scope = ? AND number < ?", [(scope, below)]))
        await transact(
            store,
            ("DELETE FROM log WHERE scope = ? AND id IS NOT ?", [(scope, keep and keep.id)]),
            rewriting([(keep, False)] if keep else []),
            ("DELETE FROM rows WHERE scope = ?", [(scope,)]),
            ("DELETE FROM presence WHERE scope = ?", [(scope,)]),
            ("DELETE FROM places WHERE scope = ?", [] if keep else [(scope,)]),
            _OWE_A_SCRUB,
        )
    finally:
        store.evict(scope)


async def scrub(store: Store, up_to_bytes: float = math.inf) -> bool:
    """Rebuild the file if anything was erased from it, and say whether it is now clean. Every write waits.

    `secure_delete` is not enough: as SQLite moves records about, it leaves copies in the gaps of its pages.
    """
    async with store.writer.borrowed() as connection:
        [(owed, size, patience)] = await connection.execute_fetchall(
            """SELECT EXISTS (SELECT 1 FROM scrub_owed), page_count * page_size, timeout
            FROM pragma_page_count, pragma_page_size, pragma_busy_timeout"""
        )
        if not owed:
            return True
        try:
            await connection.executescript(f"PRAGMA busy_timeout = {_CHECKPOINT_PATIENCE_MS}")
            if size <= up_to_bytes:
                await _rebuild(connection)
            # A backup that is reading the file keeps the write-ahead log from being emptied.
            [(busy, _, _)] = await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            if busy or size > up_to_bytes:
                return False
            await connection.execute_fetchall("DELETE FROM scrub_owed")
        except sqlite3.OperationalError as error:
            log.warning("The database could not be rebuilt, so erased data may linger in it: %s", error)
            return False
        finally:
            await connection.executescript(f"PRAGMA busy_timeout = {patience}")
        return True


async def _rebuild(writing: aiosqlite.Connection) -> None:
    """On a connection of its own, since the writer's would make its working copy in memory."""
    [(path,)] = await writing.execute_fetchall("SELECT file FROM pragma_database_list WHERE name = 'main'")
    async with aiosqlite.connect(path, isolation_level=None) as connection:
        await connection.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; VACUUM")
