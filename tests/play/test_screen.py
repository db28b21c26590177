"""The referee's secrets in fights and under fog, also where the scene is open to the players."""

import pytest

TABLE = """
    referee> /scene referee:referee
    player> /character add name:Kira
    referee> /character add name:Pirate npc:true dex:83
"""
OPEN = f"{TABLE}referee> /scene open:true"
HEXES = b"0101 plain\n0102 plain\n0103 plain\n0104 forest\n"


async def test_a_hidden_attacker_who_does_nothing_is_not_named(game):
    await game.play(f"""{TABLE}
        referee> /character add name:Lurker npc:true hidden:true count:3
        referee> /damage amount:99 who:Lurker 2
        referee> /damage amount:44
          refused
        referee> /attack target:nearest who:Lurker damage:50 rolled:"3"
          public + Somebody unseen kills Kira
          public - Lurker
        referee> [Peek]
          + Passed over: Lurker 2 | Lurker 3 has no foe in sight
    """)


async def test_a_player_who_runs_an_npc_cannot_read_its_sheet(game):
    await game.play(f"""{OPEN}
        referee> /counter name:SEU value:17 who:Pirate
        player> /attack target:Kira who:Pirate damage:@dex
          refused
          + Only the referee
        player> /attack target:Kira who:Pirate weapon:laser rifle damage:20d10 range:5
          refused
          - 17
        player> /counter name:SEU value:-99 who:Pirate
          refused
          - 17
        referee> /initiative rolled:"1 10"
          public - 1 10
        player> [Done]
          + Done early
    """)
    menu = await game.play("player> [Attack]\n  + Pirate attacks")
    assert menu.buttons[0] == "Kira"
    assert "%" in (await game.play("referee> /party show\nreferee> [Fight]\nreferee> [Attack]")).buttons[0]


async def test_the_hidden_have_no_place_in_the_order(game):
    await game.play(f"""{TABLE}
        referee> /character add name:Lurker npc:true hidden:true
        referee> /initiative who:Lurker
          refused
          + hidden:false
    """)


@pytest.mark.parametrize(
    ("before", "option", "text", "has_fog"),
    [
        ("", "", HEXES, False),
        ("", "fog:true", HEXES, True),
        ("", "", HEXES + b"Fog", True),
        ("", "", HEXES + b"hexes 8 km fog", True),
        ("referee> /map new grid:hexes fog:true", "", HEXES, True),
        ("referee> /map new grid:hexes fog:true", "fog:false", HEXES, False),
    ],
)
async def test_an_imported_map_keeps_its_fog(game, before, option, text, has_fog):
    await game.play(f"{TABLE}{before}")
    await game.send(f"referee> /map import {option}", file=("land.txt", text))
    await game.play("referee> /map place at:0101 who:Kira")
    plan = await game.send("player> /travel to:0104 plan:true")
    assert ("The unknown is taken" in plan.text) == has_fog


async def test_only_the_referee_touches_what_is_under_the_fog(game):
    await game.play(f"""{OPEN}
        referee> /map new grid:hexes fog:true
        referee> /map place at:0101 who:Kira
        player> /map place at:0808
          refused
          + under the fog
        player> /map paint area:0808 terrain:lake
          refused
        player> /map paint area:0102 label:Camp
        player> /map place at:Camp
    """)


async def test_the_party_stays_in_sight_when_a_placing_is_undone(game):
    await game.play("""
        player> /character add name:Kira
        other> /character add name:Oolo
        player> /map new grid:hexes fog:true
        player> /map place at:0505
        other> /map place at:0505
        player> /undo
        other> /map show
          + Oolo 0505
          - Kira
    """)
