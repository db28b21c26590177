"""Whether a command costs more in a large database."""

import asyncio
import random
from collections.abc import AsyncIterator
from itertools import islice

from benchmarks.bench import Bench
from benchmarks.history import delete_channel, lengthen_log, multiply_table
from benchmarks.load import Sample, Script, drive, follow
from benchmarks.measures.costly import STALL_MS, beside
from benchmarks.process import BotProcess
from benchmarks.rows import Result, at_most
from benchmarks.scripts import PARTY, gather_party, play, seat_tables, take_turns
from benchmarks.standin.payloads import CACHED_CHANNELS, Seat
from benchmarks.standin.server import StandIn

FEW_TABLES = 10
SHORT_LOG = 100
_FIRST = CACHED_CHANNELS
_STEPS = 20


async def tables(bench: Bench) -> AsyncIterator[Result]:
    many = bench.size(100_000, quick=5_000)
    async with bench.bot() as small, bench.bot() as large:
        for bot, size in (small, FEW_TABLES), (large, many):
            await follow(bot.discord, gather_party(bot.discord, _FIRST))
            async with bot.paused():
                multiply_table(bot.database, _FIRST, size)
        few = range(_FIRST, _FIRST + FEW_TABLES)
        rest = list(range(few.stop, _FIRST + many))
        random.Random(0).shuffle(rest)
        rounds = bench.size(20, quick=4)

        sides = [(bot, [play(bot.discord, table) for table in few]) for bot in (small, large)]
        await take_turns(1, 47, *sides)
        yield _row(f"the mix, among {many:,} tables against 10", *await take_turns(rounds, 47, *sides))

        sides = [
            (small, [_checks(small.discord, [table] * len(rest)) for table in few]),
            (large, [_checks(large.discord, rest[start::FEW_TABLES]) for start in range(FEW_TABLES)]),
        ]
        name = f"/check, each time at another of {many:,} tables, against 10"
        yield _row(name, *await take_turns(rounds, 47, *sides))


async def log(bench: Bench) -> AsyncIterator[Result]:
    entries = bench.size(1_000_000, quick=20_000)
    async with bench.bot() as small, bench.bot() as large:
        long_play = await _short_log(large, _FIRST)
        async with large.paused():
            lengthen_log(large.database, _FIRST, entries)
        await seat_tables(large, range(FEW_TABLES))
        await seat_tables(small, range(FEW_TABLES))

        totals = {name: [Sample(), Sample()] for name in ("the mix", "/log show", "/undo")}
        for table in range(_FIRST, _FIRST + bench.size(20, quick=3)):
            sides = (small, table, await _short_log(small, table)), (large, _FIRST, long_play)
            for side, (bot, at, playing) in enumerate(sides):
                totals["the mix"][side] += await drive(bot, [playing], 47)
                totals["/log show"][side] += await drive(bot, [_repeat(bot.discord, at, "/log show")])
                await drive(bot, [_repeat(bot.discord, at, "/time")])
                totals["/undo"][side] += await drive(bot, [_repeat(bot.discord, at, "/undo")])
    for name, samples in totals.items():
        yield _row(f"{name}, on a log of {entries:,} against {SHORT_LOG}", *samples)


async def _short_log(bot: BotProcess, table: int) -> Script:
    await follow(bot.discord, gather_party(bot.discord, table))
    playing = play(bot.discord, table)
    await follow(bot.discord, islice(playing, SHORT_LOG - len(PARTY)))
    return playing


def _checks(discord: StandIn, visited: list[int]) -> Script:
    return (discord.command(Seat(table), "/check ability:DEX") for table in visited)


def _repeat(discord: StandIn, table: int, line: str) -> Script:
    return (discord.command(Seat(table), line) for _ in range(_STEPS))


def _row(name: str, small: Sample, large: Sample) -> Result:
    detail = f"{large.cpu_ms:.2f} against {small.cpu_ms:.2f} ms of CPU"
    return at_most(name, large.cpu_ms / small.cpu_ms, 1.2, "×", detail)


async def erasing(bench: Bench) -> AsyncIterator[Result]:
    """The mix plays on in a database of a gigabyte, while a member is forgotten and an old table is swept."""
    async with bench.bot() as bot:
        for table in range(_FIRST, _FIRST + 3):
            await _short_log(bot, table)
        async with bot.paused():
            lengthen_log(bot.database, _FIRST, bench.size(2_000_000, quick=20_000))
            lengthen_log(bot.database, _FIRST + 1, bench.size(100_000, quick=2_000))
            lengthen_log(bot.database, _FIRST + 2, bench.size(100_000, quick=2_000))
        size = f"in {bot.database.stat().st_size / 1e9:.1f} GB"
        mix, seat = await seat_tables(bot), Seat(_FIRST + 1)
        confirm = bot.discord.press(seat, await bot.discord.play(seat, "/privacy forget"), "Confirm")
        _, others = await beside(bot, bot.discord.ask(confirm), mix)
        yield _longest_wait(f"/privacy forget {size}", others)
        async with bot.paused():
            delete_channel(bot.database, _FIRST + 2)
            bot.environment["LIMITS"] = "GRACE_DAYS=0 FIRST_SWEEP_SECONDS=2"
        _, others = await beside(bot, asyncio.wait_for(_swept(bot), 300), mix)
        yield _longest_wait(f"a sweep {size}", others)


async def _swept(bot: BotProcess) -> None:
    while "Deleted 1 tables" not in bot.log:  # noqa: ASYNC110 (it is another process)
        await asyncio.sleep(0.1)


def _longest_wait(job: str, others: Sample) -> Result:
    name, took = f"{job}: the mix's longest wait", f"over {others.seconds:.1f} s"
    return at_most(name, 1000 * max(others.latencies), STALL_MS, " ms", took)
