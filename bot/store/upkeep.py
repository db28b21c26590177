"""The store's slow work, in short steps: walking whole logs, rewriting them and deleting tables."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any

from bot.store.entries import COLUMNS, to_body
from bot.store.tables import Store
from bot.store.writer import WriteFailed
from bot.table.entry import Entry
from bot.table.rows import Row, to_json

Columns = tuple[Any, ...]
Statement = tuple[str, Sequence[Sequence[object]]]
"""SQL, and the values for each time that it is run."""

_READ_AT_ONCE = 250
_DELETED_AT_ONCE = 1000
_CHECKPOINT_TRIES = 5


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
    """Every table with anything about a user, counting imports that name them and await Confirm."""
    found = await store.reader.execute_fetchall(
        """SELECT scope FROM presence WHERE user = ?1 UNION SELECT scope FROM log
        WHERE NOT listed AND instr(body, '"order":"party_import"') AND instr(body, ?2) ORDER BY scope""",
        (user, str(user)),
    )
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
        )
    finally:
        store.evict(scope)


async def empty_wal(store: Store) -> bool:
    """Old pages linger in the write-ahead log. A backup that is being read keeps it from being emptied."""
    for _ in range(_CHECKPOINT_TRIES):
        async with store.writer.borrowed() as connection:
            [(patience,)] = await connection.execute_fetchall("PRAGMA busy_timeout")
            try:
                await connection.execute_fetchall("PRAGMA busy_timeout = 100")
                [(busy, _, _)] = await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await connection.execute_fetchall(f"PRAGMA busy_timeout = {patience}")
        if not busy:
            return True
        await asyncio.sleep(0.2)
    return False
