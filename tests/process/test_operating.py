import os
import signal
import stat

import pytest

from benchmarks.process import BotProcess
from benchmarks.standin.payloads import APPLICATION
from benchmarks.standin.server import StandIn
from tests.process.evidence import ANN, add_ann, jetboots, query, refusal_to_start, stamina, until
from tests.process.traffic import Traffic


async def test_it_prints_the_invitations_and_syncs_only_once(discord, stopped):
    for stop in signal.SIGTERM, signal.SIGINT:
        async with stopped:
            assert await stopped.stop(stop) == 0
    assert f"Add it to a server: https://discord.com/oauth2/authorize?client_id={APPLICATION}" in stopped.log
    assert "WARNING" not in stopped.log
    assert discord.commands.syncs == 1


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("not.the.token", "Discord refused")])
async def test_a_missing_or_wrong_token_gets_one_line(discord, tmp_path, token, cause):
    line = await refusal_to_start(BotProcess(discord, tmp_path, token=token))
    assert cause in line and "Reset Token" in line and "not.the.token" not in line
    assert list(tmp_path.iterdir()) == []


async def test_no_network_gets_one_line_and_a_status_worth_retrying(tmp_path):
    async with StandIn() as gone:
        bot = BotProcess(gone, tmp_path)
    await bot.start()
    assert await bot.exit_status() == 1
    [line] = bot.log.splitlines()
    assert "Cannot reach Discord" in line


async def test_a_stop_while_the_store_is_opening_is_clean(stopped):
    await stopped.start()
    await until(stopped.database.exists)
    assert await stopped.stop() == 0
    assert "Traceback" not in stopped.log


async def test_a_crash_loop_never_uses_up_the_days_sessions(discord, stopped):
    discord.sessions_left = 49
    await stopped.start()
    try:
        await until(lambda: "Waiting 60 minutes" in stopped.log)
    finally:
        assert await stopped.stop() == 0
    assert discord.gateway.identified == 0


async def test_a_second_process_is_refused_and_leaves_the_first_alone(discord, bot):
    await add_ann(discord)
    await until(bot.database.with_name("jetboots.db.alive").exists)
    assert "Another jetboots" in await refusal_to_start(BotProcess(discord, bot.database.parent))
    assert await stamina(discord) == 45
    assert (await jetboots(bot, "health"))[0] == 0


async def test_health_follows_the_gateway(discord, bot):
    beat = bot.database.with_name("jetboots.db.alive")
    await until(beat.exists)
    assert await jetboots(bot, "health") == (0, "Connected to Discord.\n")

    discord.gateway.down = True
    discord.gateway.drop()
    await until(lambda: not beat.exists())
    assert (await jetboots(bot, "health"))[0] == 1

    discord.gateway.down = False
    await until(beat.exists)
    await add_ann(discord)

    # A bot that is killed, or hangs, leaves its last beat to grow old.
    await bot.stop(signal.SIGKILL)
    os.utime(beat, (0, beat.stat().st_mtime - 15))
    assert (await jetboots(bot, "health"))[0] == 1


async def test_a_backup_under_load_is_whole_and_can_be_played_on(discord, stopped, tmp_path):
    traffic, restored = Traffic(discord), tmp_path / "elsewhere" / "jetboots.db"
    restored.parent.mkdir()
    async with stopped as bot:
        await traffic.gather_parties()
        async with traffic.flowing():
            await until(lambda: len(traffic.confirmed) > 100)
            answered_before = set(traffic.confirmed)
            status, output = await jetboots(bot, "backup", str(restored))
    assert status == 0, output
    assert not traffic.refused and traffic.confirmed > answered_before
    traffic.confirmed = answered_before
    entries = len(traffic.audit(restored))

    async with BotProcess(discord, restored.parent):
        await discord.play(ANN, "/time")
        await discord.play(ANN, "/undo")
    assert query(restored, "SELECT count(*) FROM log") == [(entries + 2,)]


async def test_a_backup_never_replaces_a_file(bot):
    status, output = await jetboots(bot, "backup", "jetboots.db")
    assert status == 2 and "exists already" in output


async def test_the_database_and_its_copies_are_private_to_their_user(discord, tmp_path):
    careless = ["sh", "-c", 'umask 000; exec "$@"', "sh"]
    async with BotProcess(discord, tmp_path, wrapper=careless) as bot:
        await add_ann(discord)
        await jetboots(bot, "backup", "copy.db")
        for name in "jetboots.db", "jetboots.db-wal", "jetboots.db-shm", "copy.db":
            assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600, name
