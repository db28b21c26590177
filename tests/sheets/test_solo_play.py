from typing import get_args

import pytest

from bot.rules.frontiers.schema import Terrain
from bot.rules.solo import solo


async def test_the_oracle_answers_and_is_logged(game):
    await game.play("""
        player@dm> /oracle question:"Is it locked?" odds:likely rolled:70
          + Is it locked? … Yes, but | 70 vs 70
        player@dm> /oracle rolled:00
          + No, and
        player@dm> /log show
          + Is it locked?
    """)


@pytest.mark.parametrize("terrain", get_args(Terrain))
async def test_every_complication_plays_on_its_terrain(game, terrain):
    await game.play(f"player@dm> /scene terrain:{terrain}\nplayer@dm> /character add name:Ada sta:100")
    for face, drawn in enumerate(solo().complications[terrain], 1):
        await game.play(f"player@dm> /complication rolled:{face}\n  + {drawn.title}")
        outcome = await game.play(f"player@dm> [{drawn.button}]\n  + Ada")
        if "Undo" in outcome.buttons:
            await game.play("player@dm> [Undo]")


async def test_one_person_sends_the_whole_party_over_a_crevasse(game):
    await game.play("""
        player@dm> /scene terrain:broken
        player@dm> /character add name:Ada
        player@dm> /character add name:Bo
        player@dm> /complication who:party rolled:"1 2 7"
          + 3.5 m wide and 12 m deep
        player@dm> [Leap it]
          + Ada | Bo | 3.5 m
    """)


@pytest.mark.parametrize("terrain", get_args(Terrain))
async def test_nobody_is_asked_to_fall_or_run_at_zero_g(game, terrain):
    await game.play(f"player> /scene terrain:{terrain} gravity:0\nplayer> /character add name:Ada sta:100")
    for _ in range(8):
        drawn = await game.play("player> /complication")
        await game.play(f"player> [{drawn.buttons[0]}]\n  + Ada\nplayer> /heal amount:100")
