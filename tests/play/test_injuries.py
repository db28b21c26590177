"""Injuries, first aid and rest."""

import pytest


@pytest.fixture(autouse=True)
async def rook(game):
    await game.send("player> /character add name:Rook")


async def test_injuries_and_first_aid(game):
    await game.play("""
        player> /character add name:Gleep race:Dralasite sta:99
        player> /treat what:splint
          refused
        player> /fall height:24 rolled:"1 9"
          + sprained | broken arm
        player> /climb height:2 surface:slope
          + 4 turns | broken arm
        player> /fall height:24 rolled:"1 1"
        player> [Splint]
          + splinted
          - broken leg
        player> /treat what:regrow
          + 10 min | 49/99
          - splinted | sprained | broken arm
        player> /treat what:regrow who:Rook
          refused
        player> /damage amount:60
          + −11/99 | dead
        player> /rest length:"3 days" who:Gleep
        player> /heal amount:11
          + dead
        player> /heal amount:1d4-2 rolled:1
          + counts as 0 | dead
        player> /heal amount:1
          + 1/99
          - dead
        player> /heal amount:-1
          refused
    """)


async def test_rest_adds_up(game):
    await game.play("""
        player> /rest length:"15 h"
        player> /damage amount:5
        player> /rest length:"12 h"
          - 41/45
        player> /rest sleep:true
          + 41/45
        player> /time length:"5 days"
        player> /party show
          + 41/45
    """)
