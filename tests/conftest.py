"""The `game` fixture: the real bot, cogs and SQLite file on a simulated Discord. See `tests/harness.py`."""

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture
def bot_options():
    """Arguments for `make_bot`. Override or parametrize this to play with other dice, workers or cache."""
    return {}


@pytest.fixture
async def game(tmp_path, request, bot_options):
    # Imported here so that tests of the rules alone do not load Discord.
    from tests.harness import CheckedGame, seeded_dice

    async with CheckedGame.open(tmp_path / "jetboots.db", **{"dice": seeded_dice(), **bot_options}) as game:
        game.folder = request.path.parent
        yield game
