"""Reading one table's log. Every query walks an index, and no further than a stated limit."""

from collections.abc import Sequence

import aiosqlite

from bot import limits
from bot.store.entries import COLUMNS, from_columns
from bot.table.entry import Entry

_ABOUT = """(?4 = '[]' OR EXISTS (
    SELECT 1 FROM json_each(body, '$.about') WHERE value IN (SELECT value FROM json_each(?4))
))"""


class StoredLog:
    def __init__(self, reader: aiosqlite.Connection, scope: int) -> None:
        self._reader = reader
        self._scope = scope

    async def entry(self, number: int) -> Entry | None:
        return next(iter(await self._select("number = ?2", number)), None)

    async def by_interaction(self, interaction: int) -> Entry | None:
        return next(iter(await self._select("id = ?2", interaction)), None)

    async def changes(self, count: int) -> list[Entry]:
        return await self._select("standing ORDER BY number DESC LIMIT ?2", count, index="log_standing")

    async def older(self, than: int, count: int, about: Sequence[int] = ()) -> list[Entry]:
        window = f"number < ?2 AND number >= ?2 - {limits.LOG_SEARCH}"
        return await self._select(
            f"{window} AND listed AND {_ABOUT} ORDER BY number DESC LIMIT ?3", than, count, str(list(about))
        )

    async def newer(self, than: int, count: int, about: Sequence[int] = ()) -> list[Entry]:
        window = f"number > ?2 AND number <= ?2 + {limits.LOG_SEARCH}"
        return await self._select(
            f"{window} AND listed AND {_ABOUT} ORDER BY number LIMIT ?3", than, count, str(list(about))
        )

    async def last_before(self, time: int, actor: int | None, latest: int) -> int:
        floor = max(latest - limits.LOG_SEARCH, 0)
        found = await self._reader.execute_fetchall(
            """SELECT number FROM log WHERE scope = ?1 AND number > ?2 AND at < ?3
            AND (?4 IS NULL OR (actor = ?4 AND listed)) ORDER BY number DESC LIMIT 1""",
            (self._scope, floor, time, actor),
        )
        return next((int(number) for (number,) in found), floor)

    async def settled(self, source: int) -> set[int]:
        entries = await self._select("standing AND source = ?2", source, index="log_settling")
        return {token for entry in entries for token in entry.settled}

    async def _select(self, condition: str, *values: int | str, index: str = "") -> list[Entry]:
        table = f"log INDEXED BY {index}" if index else "log"
        query = f"SELECT {COLUMNS} FROM {table} WHERE scope = ?1 AND {condition}"
        return [
            from_columns(row) for row in await self._reader.execute_fetchall(query, (self._scope, *values))
        ]
