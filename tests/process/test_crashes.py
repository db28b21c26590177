import asyncio
import random
import signal

from benchmarks.standin.exchange import Failure
from tests.effort import LONG
from tests.process.evidence import ANN, add_ann, is_stored, stamina, until
from tests.process.traffic import Traffic

KILLS = 200 if LONG else 3
STOPS = 20 if LONG else 1


async def test_every_answered_change_survives_kill_9_whole_and_once(discord, stopped):
    traffic, chance = Traffic(discord), random.Random(0)
    async with stopped:
        await traffic.gather_parties()
    cut_off = saved_unanswered = 0
    for _ in range(KILLS):
        async with stopped as bot, traffic.flowing():
            so_far = len(traffic.confirmed)
            await until(lambda: len(traffic.confirmed) > so_far)  # noqa: B023
            await asyncio.sleep(chance.uniform(0, 0.4))
            assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
        stored = traffic.audit(bot.database)
        cut_off += len(traffic.unanswered())
        saved_unanswered += len(traffic.unanswered() & stored)

    assert cut_off and not traffic.refused
    print(
        f"{KILLS} kills; {len(traffic.confirmed):,} answered changes; {cut_off:,} commands cut off, "
        f"{saved_unanswered:,} of them after their commit"
    )


async def test_sigterm_under_load_answers_all_that_it_stored(discord, stopped):
    traffic = Traffic(discord)
    async with stopped:
        await traffic.gather_parties()
    for _ in range(STOPS):
        async with stopped as bot, traffic.flowing():
            enough = len(traffic.confirmed) + 200
            await until(lambda: len(traffic.confirmed) > enough)  # noqa: B023
            assert await bot.stop(signal.SIGTERM) == 0
        assert not traffic.unanswered() & traffic.audit(bot.database)
        assert "Traceback" not in bot.log
        assert [file.name for file in bot.database.parent.glob("*-wal") if file.stat().st_size] == []
    print(f"{STOPS} stops; {len(traffic.confirmed):,} answered changes; {len(traffic.refused):,} turned away")


async def test_a_redelivery_after_a_restart_shows_the_same_dice_and_changes_nothing(discord, stopped):
    async with stopped as bot:
        await add_ann(discord)
        seen = await discord.play(ANN, "/fall height:3")
        unseen = await discord.send(discord.command(ANN, "/damage amount:5"), [Failure.UNKNOWN_INTERACTION])
        await until(lambda: unseen.requests)
        assert is_stored(bot, unseen)
        before = await stamina(discord)
        await bot.stop(signal.SIGKILL)
    async with stopped:
        assert (await discord.ask(seen.again())).text == seen.text
        assert "5 damage" in (await discord.ask(unseen.again())).text
        assert await stamina(discord) == before
