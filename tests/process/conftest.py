"""These tests run `jetboots run` as a process against the stand-in for Discord in `benchmarks/`."""

import sys

import pytest

from benchmarks.process import BotProcess
from benchmarks.standin.server import StandIn

# They read /proc, and use Linux's signals and limits.
collect_ignore_glob = [] if sys.platform == "linux" else ["*"]


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in
    assert stand_in.replies.problems == []


@pytest.fixture
def stopped(discord, tmp_path):
    """The bot, not yet started. Each `async with` runs it once, on the same database."""
    return BotProcess(discord, tmp_path)


@pytest.fixture
async def bot(stopped):
    async with stopped:
        yield stopped
    print(stopped.log)
