"""An unknown land, played alone and by buttons."""

import random
from fractions import Fraction

import pytest

from bot.features.maps.rows import map_of
from bot.rules.maps.model import terrain_of
from bot.rules.maps.search import Search
from bot.rules.maps.wilds import start_of
from tests.harness import seeded_dice
from tests.robustness.inside import stored_table

LAND = "player> /map new grid:hexes terrain:random fog:true\nplayer> [Start exploring]\n  + STR"
NORTH = "N ⬆️"


@pytest.mark.parametrize("bot_options", [{"dice": seeded_dice(5)}])
async def test_the_arrows_lead_past_finds_to_the_goal(game):
    arrows = await game.play(LAND)
    drawn = map_of(await stored_table(game), "hexes")
    dry = {it: None if terrain_of(it) == "water" else Fraction(1) for it in drawn.cells}
    here, said = start_of(drawn), ""
    for label in [*drawn.labels[1:8], drawn.labels[0]]:
        for cell in Search(drawn.grid, drawn.cells, dry).way(here, [label.cell]):
            [direction] = [it for it in drawn.grid.steps(0) if drawn.grid.step(here, it) == cell]
            [arrow] = [it for it in arrows.buttons if it.split()[0] == direction.upper()]
            reply = await game.press("player", arrows, arrow)
            here, said = cell, said + reply.text
    assert said.count("✨") >= 7 and said.count("🏁") == 1 and "⚡" in said
    assert "You crossed" in reply.text and "⚡" not in reply.text
    await game.play("player> [New land]\n  + An unknown land")


@pytest.mark.parametrize("bot_options", [{"dice": seeded_dice(seed)} for seed in range(3)])
async def test_the_latest_card_always_has_a_way_on(game):
    chance, reply, said = random.Random(0), await game.play(LAND), ""
    for _ in range(80):
        onward = [it for it in reply.buttons if it not in ("Undo", "Whole map", "Refresh", "Map")]
        assert onward, reply.text
        answer = await game.press("player", reply, chance.choice(onward))
        reply, said = reply if answer.refused else answer, said + answer.text
    assert "⚡" in said


@pytest.mark.parametrize("bot_options", [{"dice": seeded_dice(1)}])
async def test_a_failed_complication_has_its_price(game):
    await game.play(f"{LAND}\nplayer> /scene terrain:bog")
    for _ in range(60):
        posed = await game.play("player> /complication")
        if "Sucking mud" in posed.text:
            played = await game.press("player", posed, posed.buttons[0])
            assert "Me too" not in played.buttons
            if "fails" in played.text:
                break
    assert NORTH not in played.buttons
    assert NORTH in (await game.play("player> [Take 1d10]\n  + damage")).buttons
