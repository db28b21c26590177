"""Taking changes back."""

import pytest

pytestmark = pytest.mark.usefixtures("two_players")


async def test_undo(game):
    await game.play("""
        player> /damage amount:1
        other> /damage amount:2
        other> /heal amount:1 who:Zoë
        player> /undo
          refused
          + #5 | Zoë heals 1
        other> /undo
        player> /undo
          + #3 | 35/35
        player> /undo entry:3
          refused
          + undone already
        player> /undo entry:4
          refused
        player> /time
        other> /undo
          refused
          + Time passes
        player> /undo
        referee> /scene referee:referee
        referee> /damage amount:3 who:Zoë
        other> /damage amount:4
        referee> /undo entry:#11
          + Zoë takes 3
        referee> /undo
          + Gleep takes 4
        player> /log show
          + Zoë takes 3 damage (undone)
        referee> /scene referee:other
        referee> /undo
          refused
          + no longer
    """)
    assert "#15 other is the referee" in await game.complete("other> /undo", "entry", "referee")


async def test_reset_asks_first_and_can_be_undone(game):
    await game.play("""
        admin> /party reset
          private
        player> /damage amount:1
        admin> [Confirm]
          refused
        admin> /party reset
        admin> [Confirm]
        player> /party show
          - Zoë
        admin> /undo
        player> /party show
          + 34/35 | Gleep
    """)


async def test_an_old_button_never_finds_a_new_character(game):
    await game.play("""
        other> /burst
        other> /character remove who:Gleep
        other> /character add name:Gleep
        other> [Burst again]
          refused
          + left the table
    """)
