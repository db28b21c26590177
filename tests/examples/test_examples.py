"""Every script in this folder is play at a fresh table. A bug report becomes one more."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("script", sorted(Path(__file__).parent.glob("*.txt")), ids=lambda path: path.stem)
async def test_example(game, script):
    await game.play(script.read_text(encoding="utf-8"))
