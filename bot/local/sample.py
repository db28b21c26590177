"""The party that a new local table starts with."""

from bot.local.game import Game
from bot.store.database import last_interaction

# The scene is open so that one person can do everything. The last character added is the active one.
_SAMPLE = (
    "referee> /scene referee:referee open:true",
    "player> /character add name:Oolo race:Dralasite",
    "player> /character add name:Yarrik race:Yazirian",
    "player> /character add name:Tamsin race:Human sta:55 dex:55 rs:50 skills:running",
)
THINGS_TO_TRY = ("/burst", "/fall height:10 m", "/leap distance:4", "/roll dice:2d10+3", "/help")


async def seat_sample_party(game: Game) -> None:
    """Does nothing once anybody has played here."""
    if not last_interaction(game.database):
        for line in _SAMPLE:
            await game.send(line)
