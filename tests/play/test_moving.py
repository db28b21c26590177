"""One character's rules, through the commands."""

import re

import pytest


@pytest.fixture(autouse=True)
async def rook(game):
    await game.send("player> /character add name:Rook")


async def test_checks(game):
    await game.play("""
        player> /check ability:DEX rolled:45
          + ✅ … 45 vs 45 | DEX | own dice
        player> /check ability:DEX modifier:-10 reason:"pick the lock" rolled:"36 7 8"
          + ❌ … 36 vs 35 | DEX 45, modifier −10 | pick the lock | left over: 7 and 8
        player> /check ability:STR modifier:60 rolled:00
          + ✅ … 100 vs 105
        player> /check ability:STR rolled:0
          refused
        player> /damage amount:5
        player> /check ability:STA rolled:41
          + ❌ … 41 vs 40
        other> /character add name:Gleep race:dral
        other> [Again]
          + Gleep | vs 50
        player> /scene own_dice:false
        player> /check ability:STR rolled:5
          refused
    """)


async def test_endurance_and_recovery(game):
    await game.play("""
        player> /move turns:49
          + 1470 m | 1 more turn
          - winded
        player> /move turns:9 pace:walk
        player> /burst rolled:1
          + 32 m/turn | winded
        player> /leap distance:3
          refused
          + winded
        player> /leap distance:2 start:standing rolled:1
        player> /move turns:1 pace:run
          refused
        player> /move turns:1
          + walks 10 m
        player> /time length:"99 turns"
        player> /burst
          refused
        player> /time
          + Wore off: winded
        player> /burst rolled:45
          + ✅ … 45 vs 45
    """)


async def test_a_runner_recovers_in_five_minutes(game):
    await game.play("""
        player> /character edit skills:running
        player> /burst rolled:1
        player> /time length:"49 turns"
        player> /party show
          + streak 1
        player> /time
        player> /party show
          - streak
    """)


@pytest.mark.parametrize(
    ("first", "turns", "distance"),
    [
        ("nothing", 4, 120),
        ("door", 4, 105),
        ("pressure door", 4, 45),
        ("hatch", 2, 0),
        ("vehicle", 1, 15),
        ("mount", 2, 30),
    ],
)
async def test_what_comes_first(game, first, turns, distance):
    assert f" {distance} m in {turns} turn" in (await game.send("/move", first=first, turns=turns)).content


async def test_off_balance_costs_a_wait_and_then_is_gone(game):
    await game.play("""
        player> /leap distance:4 drop:9 rolled:46
          + off balance
          - damage
        player> /move turns:1
          + 30 m | a turn's wait
          - off balance
        player> /move turns:1
          - wait
    """)


async def test_what_cannot_apply_is_refused_with_the_reason(game):
    await game.play("""
        player> /fall height:20 kind:glide
          refused
          + Yazirians
        player> /move pace:fly
          refused
          + no fly rate
        player> /climb height:"90 km"
          refused
          + 45000 turns
        player> /move distance:"9000 km"
          refused
        player> /scene terrain:hazardous
        player> /move
          refused
          + impassable
        player> /scene terrain:water
        player> /move turns:2
          + swims 20 m
        player> /burst
          refused
        player> /scene terrain:clear gravity:0
        player> /move pace:run
          refused
          + 0 g
        player> /move
          + walks 10 m
        player> /fall height:9
          refused
        player> /climb height:25
          + 3 turns | no check
        player> /scene gravity:0.85
          refused
        player> /scene gravity:3,1
          refused
    """)


@pytest.mark.parametrize(
    ("height", "gravity", "glides"),
    [
        ("10", "1", True),
        ("9.99", "1", False),
        ("10", "0.6", True),
        ("10", "0.5", False),
        ("10", "1.1", False),
    ],
)
async def test_gliding(game, height, gravity, glides):
    await game.send("/character edit race:yazarian")
    await game.send("/scene", gravity=gravity)
    assert (await game.send("/fall kind:glide", height=height)).refused is not glides


async def test_a_feeble_climber_rolls_for_each_metre(game):
    await game.play("""
        player> /scene rates:ability
        player> /character edit str:30 rs:30
        player> /climb height:2 rolled:"31 30 60 5 61 1"
          + 3 turns | ❌ … 61 vs 60 | 3 damage
        player> /move turns:3 pace:crawl rolled:"1 99 1"
          + 2 m in 3 turns
        player> /move distance:3 pace:crawl plan:true
          + about 10 turns
        player> /move distance:900 pace:crawl
          refused
        player> /climb height:2 modifier:-30
          refused
    """)


async def test_a_slip_is_the_referees_to_settle(game):
    await game.play("""
        referee> /scene referee:referee
        player> /danger drop:4 modifier:-44 rolled:2
        player> [Catch hold]
          refused
        referee> [Catch hold]
          + ❌ … vs 1 | damage
        referee> [Fall]
          refused
        referee> /undo
          + 45/45
        referee> [Fall]
          + falls 4 m
    """)


async def test_water(game):
    await game.play("""
        player> /swim distance:100
          + 10 turns
        player> /swim distance:101
          + 6 min 4 s
        player> /breath turns:9
          - damage
        player> /character add name:Kzik race:Vrusk sta:10
        player> /swim distance:"5 km"
          + breathing bag | gives out after 1.75 km | 2 h | dead
        player> /breath turns:999 who:Rook rolled:"0 0 0 0 0 0"
          + on turn 12 | 60 damage | dead
    """)


async def test_carrying(game):
    await game.play("""
        player> /carry weight:10 item:Rope
          + half a turn | 10 kg
        player> /carry weight:"30 lb" item:Tent
          + 1 turn | encumbered
        player> [Put down]
          + Load 10 kg
          - encumbered
        player> [Put down]
          refused
        player> /carry weight:-11 item:rope
          refused
          + Rope 10 kg
        player> /carry weight:80.01
          refused
        player> /carry weight:80
          + overloaded | a few metres
        player> /move
          refused
          + overloaded
        player> /carry weight:-80
        player> /character show
          + Rope 10 kg
          - Tent
    """)


async def test_a_tables_own_races(game):
    await game.play("""
        player> /race set name:Avian like:yazirian fly:"36 km/h" climb:4 leap_running:"20 ft" str_sta:30
        player> /character add name:Wren race:avian
          + STR 30
        player> /scene terrain:rugged
        player> /move pace:fly
          + flies 30 m
        player> /character show
          + Rope 4 m/turn | 6.1 m
        player> /race remove name:Avian
          refused
          + Wren
        player> /race set name:humans swim:12
        player> /race list
          + Human (changed here) | Avian
        player> /swim distance:24 who:Rook
          + 2 turns
        player> /race remove name:Human
        player> /swim distance:24 who:Rook
          + 3 turns
        player> /character roll name:Lucky race:Vrusk rolled:"1 00 50 91"
          + STR 25 | STA 25 | RS 75 | INT 45 | LDR 65
    """)


@pytest.mark.parametrize("terrain", ["clear", "broken", "bog"])
@pytest.mark.parametrize(
    "sheet", ["race:Vrusk str:71 skills:running", "race:Sathar load:30", 'speed:"move 9"']
)
async def test_the_sheet_and_move_agree(game, terrain, sheet):
    await game.send(f"/scene rates:ability terrain:{terrain}")
    await game.send(f"/character edit {sheet}")
    await game.send("/condition add name:Gale speed:0,7")
    shown = (await game.send("/character show")).text
    for pace in ["run"] if "speed" in sheet else ["walk", "run", "crawl"]:
        rate = re.search(rf"{pace.capitalize()} ([\d.]+) m/turn", shown)[1]
        assert f" {rate} m in 1 turn" in (await game.send(f"/move pace:{pace} plan:true")).content
