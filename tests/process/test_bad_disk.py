import os
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from benchmarks.process import BotProcess
from tests.process.evidence import ANN, add_ann, is_stored, refusal_to_start, stamina, until

# Root ignores a file's mode until it gives that power up.
OBEYING_MODES = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.geteuid() == 0 else []


@contextmanager
def no_room(bot):
    """The kernel refuses the bot's writes from a little way into its next commit."""
    room = bot.database.with_suffix(".db-wal").stat().st_size + 5000
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, before[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize(("trouble", "cause"), [(no_room, "disk"), (locked, "locked")])
async def test_a_write_that_fails_says_so_changes_nothing_and_passes(discord, bot, trouble, cause):
    await add_ann(discord)
    with trouble(bot):
        failed = await discord.ask(discord.command(ANN, "/damage amount:5"))
        assert await stamina(discord) == 45
    assert failed.text.startswith("⚠️") and failed.private
    assert cause in failed.text and "Nothing was saved" in failed.text
    assert failed.interaction["id"] in bot.log
    assert not is_stored(bot, failed)
    assert "42/45" in (await discord.play(ANN, "/damage amount:3")).text


async def test_a_slow_write_is_deferred_and_answered_only_once_it_is_stored(discord, bot):
    await add_ann(discord)
    with locked(bot):
        slow = await discord.send(discord.command(ANN, "/damage amount:5"))
        await until(lambda: slow.deferred)
        assert not slow.answered
    await slow.answer
    assert "40/45" in slow.text and not slow.private
    assert is_stored(bot, slow)


async def test_logs_hold_no_token_and_no_secret(discord, bot):
    await add_ann(discord)
    line = "/check ability:DEX secret:private reason:poisoning the well"
    await discord.play(ANN, line)
    with no_room(bot):
        failed = await discord.ask(discord.command(ANN, line))
    await bot.stop()
    assert "Traceback" in bot.log
    for secret in bot.environment["DISCORD_TOKEN"], failed.interaction["token"], "poisoning", " vs ":
        assert secret not in bot.log


def scramble_a_page(database):
    with database.open("r+b") as file:
        file.seek(2 * 4096)
        file.write(b"\xa5" * 4096)


def cut_short(database):
    os.truncate(database, database.stat().st_size // 2)


def replace_with_text(database):
    database.write_text("These are my session notes, not a database.\n" * 100)


def date_from_the_future(database):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 9999")


def make_the_file_read_only(database):
    database.chmod(0o400)


def make_the_folder_read_only(database):
    database.parent.chmod(0o500)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (scramble_a_page, "damaged"),
        (cut_short, "damaged"),
        (replace_with_text, "damaged"),
        (date_from_the_future, "newer release"),
        (make_the_file_read_only, "writable"),
        (make_the_folder_read_only, "writable"),
    ],
)
async def test_a_file_that_cannot_be_used_is_refused_and_left_untouched(discord, stopped, spoil, cause):
    async with stopped:
        await add_ann(discord)
    spoil(stopped.database)
    before = stopped.database.read_bytes()
    assert cause in await refusal_to_start(
        BotProcess(discord, stopped.database.parent, wrapper=OBEYING_MODES)
    )
    assert stopped.database.read_bytes() == before
