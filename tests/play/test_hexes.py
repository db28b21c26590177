"""Journeys across hexes: the way, the fog, encounters, supplies and the planet's day."""

import random
from itertools import pairwise

import pytest

from bot.features.maps.rows import standing
from tests.robustness.inside import stored_table

GROUNDS = ["plain", "desert", "forest", "swamp", "mountain", "road"]
PARTY = """
    player> /character add name:Kira load:24
    player> /carry weight:3 item:water daily:2
    player> /character add name:Oolo race:Dralasite
    player> /damage amount:26
"""


def at(place, script):
    return script.replace(">", f"@{place}>")


async def load_hexes(game, line, grounds, header="hexes 8 km"):
    """`grounds` are by hex."""
    text = "\n".join([header, *(f"{name} {ground}" for name, ground in grounds.items())])
    assert not (await game.send(f"{line} /map import", file=("hexes.txt", text.encode()))).refused


async def state(game, place):
    table = await stored_table(game, place)
    return table.clock.now, table.clock.odometer, table.characters, standing(table, "hexes")


def a_column(seed):
    chance = random.Random(seed)
    return {f"01{row:02}": chance.choice(GROUNDS) for row in range(1, chance.randint(4, 14))}


@pytest.mark.parametrize("seed", range(5))
async def test_a_journey_on_the_map_equals_its_legs_as_a_route(game, seed):
    column = a_column(seed)
    await game.play(at("a", PARTY) + at("b", PARTY))
    await load_hexes(game, "player@a>", column)
    await game.play(f"""
        player@a> /map place at:0101 who:party
        player@a> /travel to:{max(column)}
        player@b> /travel route:{", ".join(f"1 hex {it}" for it in list(column.values())[1:])}
    """)
    assert (await state(game, "a"))[:3] == (await state(game, "b"))[:3]


@pytest.mark.parametrize("often", ["70% a hex", "60% every 37 min"])
@pytest.mark.parametrize(
    "journey",
    [
        "to:0109",
        "to:0109 march:true",
        "to:0109 by:animal speed:4 km/h",
        "route:7 h desert, rest 3 h, 31 km bog, 1 km lake, 2 days road",
    ],
)
async def test_a_journey_that_is_stopped_and_continued_ends_as_the_unbroken_one(game, often, journey):
    for place in "a", "b":
        await game.play(at(place, PARTY))
        await load_hexes(
            game, f"player@{place}>", {f"01{row:02}": GROUNDS[row % 6] for row in range(1, 10)}, "hexes 7 km"
        )
        await game.play(f"player@{place}> /map place at:0101 who:party")
    await game.play(f"player@a> /travel {journey}\nplayer@b> /scene encounters:{often}")
    replies = [await game.send(f"player@b> /travel {journey}")]
    while "Continue" in replies[-1].buttons:
        replies.append(await game.send("player@b> [Continue]"))
    assert len(replies) > 1 and await state(game, "a") == await state(game, "b")


async def test_what_a_player_sees_is_the_same_whatever_lies_in_unseen_hexes(game):
    seen = []
    for place, beyond in ("a", "plain"), ("b", 'lake "Secret"'):
        grounds = {
            f"0{x}0{y}": "desert" if x < 4 and y < 5 else beyond for x in range(1, 7) for y in range(1, 7)
        }
        await game.play(
            at(place, "referee> /scene referee:referee open:true\nplayer> /character add name:Kira")
        )
        await load_hexes(game, f"referee@{place}>", grounds, "hexes 8 km fog")
        lines = (
            "/map place at:0101",
            "/travel to:0202",
            "/map show view:all",
            "/map export",
            "/travel to:0606 plan:true",
        )
        lines += "/travel to:Secret", "/map show who:Kira", "/log show", "/map paint area:Secret terrain:bog"
        replies = [await game.send(f"player@{place}> {line}") for line in lines]
        party = (await game.send(f"player@{place}> /party export")).files
        seen.append(
            [
                [(it.text, it.files) for it in replies],
                party,
                await game.complete(f"player@{place}> /travel", "to", "s"),
            ]
        )
    assert seen[0] == seen[1]


async def test_the_fog_hides_a_lake_until_they_reach_it(game):
    await game.play("""
        referee> /scene referee:referee
        player> /character add name:Kira
        referee> /map new grid:hexes size:3x7 fog:true
        referee> /map paint area:0204 terrain:lake
        referee> /map paint area:0207 label:Oasis
        referee> /map place at:0201 who:Kira
        referee> /travel to:Oasis
          public + 0201 → 0203 | The lake at 0204 bars the way
          public - Oasis
        referee> [Go round]
          + 0203 → 0207
        referee> /character add name:Caravan npc:true
        referee> /map place at:0101 who:Caravan
        referee> /travel to:0102 who:Caravan
          unseen
    """)


async def test_the_way_suits_the_travellers_and_water_is_swum_only_if_named(game):
    await game.play("""
        player> /character add name:Kira
        player> /character add name:Oolo
        player> /map new grid:hexes size:1x5 scale:1
        player> /map paint area:0102 terrain:river
        player> /map paint area:0105 terrain:lava
        player> /map place at:0101 who:party
        player> /travel to:0103
          refused
          + river at 0102 | swim only
        player> /travel to:0105 by:hover car plan:true
          + 4 km
        player> /travel to:"0102, 0104" who:Kira
          + swimming
        player> /travel to:0103
          refused
          + Kira at 0104; Oolo at 0101
        player> /travel to:0105 who:Kira
          refused
          + lava at 0105
        player> /travel to:"1 E" who:Kira
          refused
          + no side to the E
    """)


async def test_time_on_the_move_adds_up_and_a_plan_rolls_nothing(game):
    await game.play("""
        player> /character add name:Kira
        player> /scene encounters:"100% every 3 h"
        player> /list set name:Mountains entries:"rockfall"
        player> /list set name:broken entries:"scrub fire"
        player> /list set name:encounters entries:"a stranger"
        player> /travel route:"9 h clear" plan:true
          - ⚡
        player> /travel route:"2 h clear"
          - ⚡
        player> /travel route:"2 h clear, 3 h forest, 3 h mountain"
          + 5 km in 1 h | a stranger
        player> [Continue]
          + scrub fire
        restart
        player> /party show
        player> [Continue]
          + rockfall
        player> /travel route:"1 km"
        player> [Continue]
          refused
    """)


async def test_the_referee_sees_a_complication_first(game):
    await game.play("""
        referee> /scene referee:referee encounters:"100% a hex"
        player> /character add name:Kira
        referee> /travel route:"1 hex clear" rolled:"1 1 1 1"
          public - Sinkhole
        player> [Play it]
          refused
        referee> [Play it]
          public + Sinkhole | 3.5 m across
        player> [Leap it]
          + Kira
    """)


@pytest.mark.parametrize(
    ("entries", "said"),
    [
        ("2 nomads; 5 wolves", "d2 | 1 2 nomads"),
        ("51–00: b; 01 - 50: a;", "d100 | 1–50 a | 51–100 b"),
        ("1. a; 2. b; 3. c", "d3 | 3 c"),
        ("nomads, 1,000 ants,a storm", "d3 | 2 1,000 ants"),
        ("1-4 a; 5 b; 6 c", "d6 | 5 b"),
        ("01-30 a; 32-00 b", "gap at 31"),
        ("01-30 a; 31-90 b", "gap at 91–100"),
        ("01-30 a; 30-00 b", "overlap at 30"),
        ("1-10 nomads; a storm", "has no range"),
        ("99999d6 ants", "dice"),
        (";".join("a" * 101), "1 to 100 entries"),
    ],
)
async def test_a_list_as_people_type_it(game, entries, said):
    await game.play(f'player> /list set name:x entries:"{entries}"\n  either\n  + {said}')


async def test_only_the_referee_reads_a_list(game):
    await game.play("""
        referee> /scene referee:referee open:true
        referee> /list set name:Traitors entries:"the cook"
        referee> /list roll name:traitors
          public - cook | traitors
        player> /list show name:Traitors
          refused
        player> /party export
          - cook
        player> /log show
          - cook | Traitors
        referee> /undo entry:2
          public - cook | Traitors
    """)
    assert not await game.complete("player> /list show", "name")


async def test_no_complication_comes_again_before_the_rest(game):
    titles = [(await game.send("player> /complication")).content for _ in range(21)]
    assert len(set(titles[:10])) == 10 and all(one != other for one, other in pairwise(titles))


async def test_supplies_are_shared_and_nobody_heals_without_them(game):
    await game.play("""
        player> /character add name:Oolo
        player> /character add name:Kira
        player> /carry weight:"water 12 at 2 a day"
        player> /give item:water to:party
          + Kira gives 6 kg of water to Oolo | Oolo: water 6 kg at 2 kg a day
        player> /give item:water to:Oolo weight:7
          refused
        player> /give item:water to:Oolo weight:4
        player> /damage amount:10 who:party
        player> /rest length:"4 days"
          + Oolo: Stamina 39/45 | Kira: Stamina 36/45 | Kira: no Stamina comes back
        player> /travel route:"200 km" who:Kira
          + no Stamina comes back
        player> /party show
          + 36/45
    """)


async def test_the_planets_day_holds_from_now_on(game):
    await game.play("""
        player> /character add name:Kira
        player> /carry weight:"water 12 at 2 a day"
        player> /time length:"25 h"
          + Day 2, 05:00
        player> /scene day:30
        player> /time length:"1 day"
          + Day 3, 05:00
        player> /travel route:"55 km"
          + 1 camp of 20 h | water 5.43 kg | Day 4, 06:00
        player> /log show
          + Day 1 | Day 2 | Day 3
        player> /scene day:4
        player> /scene
          + Day 5, 00:00
    """)
