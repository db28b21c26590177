"""The CPU of each command, button and autocomplete, against the echo bot's and against `/burst`."""

import asyncio
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from itertools import count

from benchmarks.bench import Bench
from benchmarks.cases import ANN, BURST, CASES, Case
from benchmarks.grounds import DECK, photograph
from benchmarks.load import TABLES, drive
from benchmarks.process import BotProcess
from benchmarks.rows import Result, at_most
from benchmarks.standin.exchange import Exchange
from benchmarks.standin.payloads import CACHED_CHANNELS, Seat
from benchmarks.standin.server import StandIn

Prepare = Callable[[Seat], Awaitable[Exchange]]

# With more at once, the bot would drop some of the pictures rather than keep people waiting.
_TABLES_WITH_FILES = 8
_fresh_seats = map(Seat, count(CACHED_CHANNELS))


async def measure(bench: Bench) -> AsyncIterator[Result]:
    async with bench.bot() as bot, bench.bot("echo") as echo:
        await stock_uploads(bot.discord)
        burst = partial(prepare, bot.discord, BURST)

        async def echoing(seat: Seat) -> Exchange:
            return echo.discord.command(seat, "/echo text:Ann leaps the gap")

        for case, preparing in every_case(bot.discord):
            if bench.only not in case.name:
                continue
            files = (await bot.discord.ask(await preparing(next(_fresh_seats)))).files
            if files or (("file:" in case.line or "image:" in case.line) and not case.press):
                costs = [
                    await _wave(bot, preparing, _TABLES_WITH_FILES) for _ in range(bench.size(7, quick=3))
                ]
                yield _row_with_files(case, statistics.median(costs), files)
                continue
            rounds = [
                (await _wave(bot, preparing), await _wave(echo, echoing), await _wave(bot, burst))
                for _ in range(bench.size(9, quick=2))
            ]
            yield _row(case, rounds)


def every_case(discord: StandIn) -> list[tuple[Case, Prepare]]:
    """The listed cases, and one for each kind of option that autocompletes."""
    suggesting = {
        (option["name"], option["description"]): f"/{name} {option['name']}:a"
        for name, command in discord.commands.leaves().items()
        for option in command.get("options", ())
        if option.get("autocomplete")
    }
    return [(case, partial(prepare, discord, case)) for case in CASES] + [
        (Case(f"typing {line}"), partial(_prepare_typing, discord, line))
        for line in sorted(suggesting.values())
    ]


async def stock_uploads(discord: StandIn) -> None:
    seat = next(_fresh_seats)
    await discord.play(seat, ANN)
    [discord.uploads["party.json"]] = (await discord.play(seat, "/party export")).files.values()
    discord.uploads["one.csv"] = b"Name,Race,STR,STA\nBob,Vrusk,40,45\n"
    discord.uploads["deck.txt"] = DECK.encode()
    discord.uploads["ground.jpg"] = photograph(1600, 1200)


async def prepare(discord: StandIn, case: Case, seat: Seat) -> Exchange:
    """Sets the table, and returns the exchange to measure, unsent."""
    for line in ANN, *case.after:
        await discord.play(seat, line)
    if case.press:
        exchange = discord.command(seat, case.line)
        for label in case.press.split(" > "):
            reply = await discord.ask(exchange)
            await reply.showing(label)
            exchange = discord.press(seat, reply, label)
        return exchange
    return discord.command(
        next(_fresh_seats)._replace(thread_of=seat.table) if case.in_thread else seat, case.line
    )


async def _prepare_typing(discord: StandIn, line: str, seat: Seat) -> Exchange:
    await discord.play(seat, ANN)
    return discord.typing(seat, line)


async def _wave(bot: BotProcess, preparing: Prepare, tables: int = TABLES) -> float:
    """Milliseconds of CPU for each, when that many fresh tables send it at once."""
    exchanges = await asyncio.gather(*(preparing(next(_fresh_seats)) for _ in range(tables)))
    return (await drive(bot, [[exchange] for exchange in exchanges])).cpu_ms


def _row(case: Case, rounds: Sequence[tuple[float, float, float]]) -> Result:
    """Each round has the case, the echo and `/burst`. They are compared within it, as the machine drifts."""
    ms, echoes, bursts = (
        statistics.median(it)
        for it in zip(*((own, own / echo, own / burst) for own, echo, burst in rounds), strict=True)
    )
    return at_most(
        case.name, bursts, case.bursts * case.characters, "× /burst", f"{ms:.2f} ms, {echoes:.2f}× echo"
    )


def _row_with_files(case: Case, ms: float, files: dict[str, bytes]) -> Result:
    if any(name.startswith("picture") for name in files) and "image:" not in case.line:
        return at_most(f"{case.name}, with its picture", ms, 30, " ms")
    return Result(f"{case.name}, with its file", f"{ms:.2f} ms")
