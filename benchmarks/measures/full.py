"""Every command, button and autocomplete at a table that is at all of its limits at once."""

import re
import sqlite3
import statistics
from collections.abc import AsyncIterator, Iterator
from contextlib import closing
from itertools import count
from operator import itemgetter

from benchmarks.bench import NO_ALLOWANCE, Bench
from benchmarks.cases import ANN, Case
from benchmarks.grounds import winding
from benchmarks.history import multiply_table
from benchmarks.measures.commands import every_case, stock_uploads
from benchmarks.measures.costly import beside
from benchmarks.process import BotProcess
from benchmarks.rows import Result, at_most
from benchmarks.scripts import seat_tables
from benchmarks.standin.payloads import Seat
from benchmarks.standin.server import StandIn
from bot import limits
from bot.text import shorten

_FULL = 500_000
_WORST = 5


def _long(word: str, number: int = 0) -> str:
    return f"{word} {number} ".ljust(limits.NAME_LENGTH - 5, "x")


def _filling() -> Iterator[str]:
    yield from ("/scene referee:me", ANN, "/character add name:Pirate npc:true count:20")
    yield f"/character add name:{_long('Settler')} count:{limits.CHARACTERS - 23}"
    yield "/character use who:Ann"
    for first in range(0, limits.ITEMS - 10, 10):
        goods = (f"{_long('ration', it)} 0.1 at 0.01 a day" for it in range(first, first + 10))
        yield f"/carry who:all weight:{', '.join(goods)}"
    for number in range(limits.CONDITIONS - 1):
        yield f"/condition add who:all name:{_long('omen', number)} modifier:1 length:300 days"
    for number in range(limits.COUNTERS - 1):
        yield f"/counter who:all name:{_long('coins', number)} value:999"
    for number in range(limits.WEAPONS - 1):
        yield f"/weapon set name:{_long('gun', number)} damage:2d10 ranges:5/10/20/40/100"
    for number in range(limits.LISTS - 1):
        yield f"/list set name:{_long('tale', number)} entries:" + "2d10 wild nomads; " * limits.LIST_ENTRIES
    yield from ("/map import file:land.txt", "/map place at:0505 who:all", "/map import file:maze.txt")
    yield from (
        "/map paint area:A1:Z20 terrain:clear",
        "/map place at:M9 who:all",
        "/map place at:B2 who:Ann",
    )
    yield "/initiative"


def _trials(discord: StandIn) -> list[tuple[Case, bool]]:
    """Each case as it is, and for everybody where it can be. Those with `typing` are autocompletes."""
    trials, leaves = [], discord.commands.leaves()
    for case, _ in every_case(discord):
        line = case.line.removeprefix("typing ")
        options = next(it for name, it in leaves.items() if f"{line} ".startswith(f"/{name} ")).get(
            "options", ()
        )
        trials.append((case._replace(line=line), line != case.line))
        if line == case.line and any(it["name"] == "who" for it in options):
            trials.append((case._replace(line=re.sub(r" who:.*?(?= \w+:|$)", "", line) + " who:all"), False))
    return list(dict.fromkeys(trials))


async def _set_up(discord: StandIn, seat: Seat, case: Case) -> None:
    """It begins by reading the table from the disk, which could hold up others too."""
    for line in "/scene", *case.after:
        if not line.startswith(("/map", "/character add name:Pirate")):
            await discord.ask(discord.command(seat, line))


async def _try(discord: StandIn, seat: Seat, case: Case, typing: bool) -> None:
    """Refusals count as much as answers do. Only a fault stops the measure."""
    exchanges = [await discord.ask((discord.typing if typing else discord.command)(seat, case.line))]
    for label in filter(None, case.press.split(" > ")):
        if exchanges[-1].button(label):
            exchanges.append(await discord.ask(discord.press(seat, exchanges[-1], label)))
    if faults := [it.text for it in exchanges if it.messages and it.text.startswith("⚠")]:
        raise RuntimeError(f"{case.name}: {faults[0]}")


async def measure(bench: Bench) -> AsyncIterator[Result]:
    async with bench.bot(**NO_ALLOWANCE) as bot:
        discord, results = bot.discord, []
        await stock_uploads(discord)
        discord.uploads |= {
            "maze.txt": winding("squares", "#", "....,%"),
            "land.txt": winding("hexes 2 km", "~", "..,T:%"),
        }
        for line in _filling():
            await discord.play(Seat(_FULL), line)
        trials = [it for it in _trials(discord) if bench.only in it[0].name][:: bench.size(1, quick=10)]
        async with bot.paused():
            multiply_table(bot.database, _FULL, len(trials) + 1, with_log=False)
        [bystander] = await seat_tables(bot, range(1))
        await discord.play(Seat(0), "/odds dice:d6")
        for table, (case, typing) in zip(count(_FULL + 1), trials):
            _, loading = await beside(bot, _set_up(discord, Seat(table), case), [bystander])
            stored = _stored(bot, table)
            _, others = await beside(bot, _try(discord, Seat(table), case, typing), [bystander])
            name = f"{'typing ' * typing}{case.name}"
            results.append(
                (
                    name,
                    1000 * others.seconds,
                    1000 * max([*loading.latencies, *others.latencies], default=0),
                    (_stored(bot, table) - stored) / 1000,
                )
            )
    for column, (what, limit, unit) in enumerate(
        [("takes", 1500, " ms"), ("holds up another table", 100, " ms"), ("logs", 2000, " KB")], 1
    ):
        for result in sorted(results, key=itemgetter(column), reverse=True)[:_WORST]:
            yield at_most(
                f"full table, worst of {len(results)}: {shorten(result[0], 60)} {what}",
                result[column],
                limit,
                unit,
            )
    yield Result("full table: the median case takes", f"{statistics.median(it[1] for it in results):.0f} ms")


def _stored(bot: BotProcess, table: int) -> int:
    with closing(sqlite3.connect(f"file:{bot.database}?mode=ro", uri=True)) as database:
        return database.execute(
            "SELECT total(length(body)) FROM log WHERE scope = ?", [Seat(table).channel_id]
        ).fetchone()[0]
