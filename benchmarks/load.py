"""Sends commands to a bot and measures what they cost."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from benchmarks.process import BotProcess
from benchmarks.standin.exchange import Exchange
from benchmarks.standin.server import StandIn, succeeded

TABLES = 64
# What one table sends. Each exchange has been answered by the time the script is asked for the next.
Script = Iterator[Exchange]


@dataclass
class Sample:
    latencies: list[float] = field(default_factory=list)
    seconds: float = 0
    cpu_seconds: float = 0
    stand_in_seconds: float = 0

    def __add__(self, other: "Sample") -> "Sample":
        return Sample(
            *(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / len(self.latencies)

    @property
    def p99_ms(self) -> float:
        return 1000 * sorted(self.latencies)[len(self.latencies) * 99 // 100]

    @property
    def stand_in_load(self) -> float:
        return self.stand_in_seconds / self.seconds


async def follow(discord: StandIn, script: Iterable[Exchange]) -> list[float]:
    """Plays a script to its end, and returns how long each answer took. A refusal stops the benchmark."""
    return [succeeded(await discord.ask(exchange)).seconds for exchange in script]


async def drive(bot: BotProcess, scripts: Iterable[Iterable[Exchange]], each: int | None = None) -> Sample:
    """Plays all the scripts at once, `each` steps of every one or to their ends."""
    cpu = bot.cpu_seconds()
    own, started = time.process_time(), time.perf_counter()
    latencies = await asyncio.gather(*(follow(bot.discord, islice(script, each)) for script in scripts))
    own, seconds = time.process_time() - own, time.perf_counter() - started
    return Sample([one for table in latencies for one in table], seconds, bot.cpu_seconds() - cpu, own)
