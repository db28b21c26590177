"""What the tables send."""

from itertools import cycle

from benchmarks.load import TABLES, Sample, Script, drive
from benchmarks.process import BotProcess
from benchmarks.standin.payloads import Seat
from benchmarks.standin.server import StandIn

PARTY = [
    "/character add name:Tessaly race:Human str:50 sta:55 load:12",
    "/character add name:Gloom race:Dralasite str:65 sta:60 load:35",
    "/character add name:Hyrr race:Yazirian sta:50 skills:running, climbing",
    "/character add name:Kix race:Vrusk sta:50",
    "/character add name:Hélène race:Human rs:55 sta:50 skills:acrobatics",
]


def echoes(discord: StandIn, table: int) -> Script:
    for player in cycle(range(len(PARTY))):
        yield discord.command(Seat(table, player), "/echo text:Tessaly leaps the gap")


def gather_party(discord: StandIn, table: int) -> Script:
    for player, line in enumerate(PARTY):
        yield discord.command(Seat(table, player), line)


def play(discord: StandIn, table: int) -> Script:
    """Five players take turns for ever, with real dice. Every command is logged, and nobody dies."""
    while True:
        for player in range(len(PARTY)):
            seat = Seat(table, player)
            yield discord.command(seat, "/check ability:DEX modifier:-10 reason:the airlock")
            yield (burst := discord.command(seat, "/burst"))
            yield discord.press(seat, burst, "Burst again")
            yield discord.command(seat, "/leap distance:4 m drop:3 m")
            yield discord.command(seat, "/fall height:4 m")
            yield discord.command(seat, "/damage amount:6")
            if player == 0:
                yield discord.command(seat, "/undo")
            yield discord.command(seat, "/check ability:STA")
            yield discord.command(seat, "/heal amount:25")
            yield discord.command(seat, "/time")
        yield discord.command(Seat(table), "/rest")


async def seat_tables(bot: BotProcess, tables: range = range(TABLES)) -> list[Script]:
    """Adds the parties, warms the bot up, and returns each table's play."""
    await drive(bot, [gather_party(bot.discord, table) for table in tables])
    scripts = [play(bot.discord, table) for table in tables]
    await drive(bot, scripts, 10)
    return scripts


async def seat_echoes(echo: BotProcess) -> list[Script]:
    scripts = [echoes(echo.discord, table) for table in range(TABLES)]
    await drive(echo, scripts, 10)
    return scripts


async def take_turns(rounds: int, each: int, *sides: tuple[BotProcess, list[Script]]) -> list[Sample]:
    """Measures the sides in alternation, so that the machine's slow moments fall on all of them."""
    totals = [Sample() for _ in sides]
    for _ in range(rounds):
        for side, (bot, scripts) in enumerate(sides):
            totals[side] += await drive(bot, scripts, each)
    return totals
