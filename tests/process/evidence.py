"""Looking at a running bot from outside: its file, and its other commands."""

import asyncio
import sqlite3
import sys
from contextlib import closing

from benchmarks.standin.payloads import Seat

ANN = Seat(0)


def query(database, sql, *values):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql, values).fetchall()


def is_stored(bot, exchange):
    return bool(query(bot.database, "SELECT 1 FROM log WHERE id = ?", int(exchange.interaction["id"])))


async def add_ann(discord):
    await discord.play(ANN, "/character add name:Ann sta:45")


async def stamina(discord):
    """Ann's, as the bot shows it."""
    board = await discord.play(ANN, "/party show")
    return next(points for points in range(45, 0, -1) if f"{points}/45" in board.text)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110  (another process sets no event)
            await asyncio.sleep(0.02)


async def jetboots(bot, *arguments):
    """The exit status and output of `jetboots backup` or `health`, with the bot's settings."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", *arguments),
        cwd=bot.database.parent,
        env=bot.environment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await process.communicate()
    return process.returncode, output.decode()


async def refusal_to_start(bot):
    """The one line with which the bot gives up."""
    await bot.start()
    assert await bot.exit_status() == 2, bot.log
    [line] = bot.log.splitlines()
    return line
