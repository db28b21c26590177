import pytest


@pytest.fixture
async def two_players(game):
    await game.play("""
        player> /character add name:Zoë race:Yazirian
        other> /character add name:Gleep race:Dralasite
    """)
