"""Years of play in seconds: what the real bot has stored, copied over and over while it is stopped."""

import sqlite3
from contextlib import closing
from pathlib import Path
from time import time

from benchmarks.standin.payloads import Seat

_COPIES = "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :copies)"


def lengthen_log(database: Path, table: int, entries: int) -> None:
    """Repeats the table's log until it is that long."""
    scope = Seat(table).channel_id
    kept = "scope, at, actor, listed, standing, undone, source, body"
    with closing(sqlite3.connect(database)) as connection, connection:
        [(length,)] = connection.execute("SELECT max(number) FROM log WHERE scope = ?", [scope])
        connection.execute(
            f"""{_COPIES} INSERT INTO log (id, number, {kept})
            SELECT :scope % 1000 * 10000000 + n * :length + number, n * :length + number, {kept}
            FROM copies CROSS JOIN log
            WHERE scope = :scope AND number <= :length AND n * :length + number <= :entries""",
            {"scope": scope, "length": length, "entries": entries, "copies": entries // length},
        )


def delete_channel(database: Path, table: int) -> None:
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(
            "UPDATE places SET gone_at = ? WHERE scope = ?", [int(time()), Seat(table).channel_id]
        )


def multiply_table(database: Path, table: int, tables: int, *, with_log: bool = True) -> None:
    """Gives the tables that follow this one the same party and log, with members of their own."""
    # Ids differ from table to table in all but their last three digits, which tell the players apart.
    own = "replace({}, :members, :members + n)".format
    source = "FROM copies CROSS JOIN {} WHERE scope = :scope".format
    values = {"scope": Seat(table).channel_id, "members": Seat(table).user_id // 1000, "copies": tables - 1}
    with closing(sqlite3.connect(database)) as connection, connection:
        for insert in (
            f"rows SELECT scope + n, {own('key')}, {own('body')} {source('rows')}",
            f"places SELECT scope + n, guild, parent, gone_at {source('places')}",
            f"presence SELECT user + n * 1000, scope + n {source('presence')}",
            f"""log (id, scope, number, at, actor, listed, standing, body)
            SELECT n * 1000 + number, scope + n, number, at, actor + n * 1000, listed, standing, {own("body")}
            {source("log")} AND {with_log}""",
        ):
            connection.execute(f"{_COPIES} INSERT INTO {insert}", values)
