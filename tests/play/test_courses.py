"""Chases with something in the way."""

import random

import pytest

from bot.rules.frontiers.chase import Chase
from tests.harness import CheckedGame
from tests.robustness.inside import stored_table
from tests.robustness.machine import ReplayedDice

THIEF = "player> /character add name:Thief\n"
START = "player> /chase start quarry:Thief pursuer:Guard speed:10 gap:500"
THINGS = [
    "door",
    "hatch",
    "leap 4",
    "leap 6 drop 4",
    "wall 2",
    "ladder 3",
    "danger",
    "danger drop 2",
    "corner",
    "bog",
    "water",
]


async def positions(game, place="table"):
    chase = (await stored_table(game, place)).get(Chase)
    return chase and [it.position for it in chase.runners]


@pytest.mark.parametrize(
    ("thing", "rolled", "said", "reached"),
    [
        ("door", "", "held up", [20, 35, 65]),
        ("pressure door", "", "for 2 turns", [20, 20, 20, 35]),
        ("leap 4", "45", "✅ … 45 vs 45", [30, 60]),
        ("leap 4", "46", "off balance", [30, 30, 60]),
        ("leap 6 drop 3", "90 2", "drops 3 m: 5 damage", [20, 20, 20]),
        ("wall 2", "1 1", "climbs 2 m in 2 turns", [20, 20, 20, 50]),
        ("rope 4", "99 1", "slips", [20, 20, 20, 20]),
        ("danger", "46", "loses the next turn", [30, 30, 60]),
        ("danger drop 2", "46 1", "falls 2 m", [20, 20]),
        ("rugged", "", "rugged ×0.2", [22, 28]),
        ("lava", "", "cannot cross", [20, 20]),
        ("corner", "", "gap", [30, 60]),
    ],
)
async def test_a_thing_is_played_by_its_own_rule(game, thing, rolled, said, reached):
    await game.play(
        f"{THIEF}{START} course:20 {thing}\nplayer> /time {rolled and 'rolled:'}{rolled}\n  + {said}"
    )
    for position in reached:
        assert (await positions(game))[0] == position
        await game.play("player> [Next turn]")


def a_course(seed):
    chance = random.Random(seed)
    return ", ".join(f"{chance.randint(1, 150)} {chance.choice(THINGS)}" for _ in range(5))


@pytest.mark.parametrize("seed", range(8))
async def test_a_course_never_helps_and_turns_at_once_equal_turns_one_by_one(tmp_path, seed):
    dice, tables = ReplayedDice(), {}
    async with CheckedGame.open(tmp_path / "jetboots.db", dice=dice) as game:
        for place, course in ("open", ""), ("once", a_course(seed)), ("singly", a_course(seed)):
            await game.play(f"""
                player@{place}> /character add name:Thief count:3
                player@{place}> /character add name:Guard npc:true speed:12 count:2
                player@{place}> /chase start quarry:Thief pursuer:Guard gap:100 {course and "course:"}{course}
            """)
            dice.seed(seed)
            for turns in [1] * 8 if place == "singly" else [8]:
                await game.play(f"player@{place}> /time length:{turns}")
            tables[place] = await stored_table(game, place)
    assert tables["once"].rows == tables["singly"].rows
    free, hindered = (tables[it].get(Chase).runners for it in ("open", "once"))
    assert all(one.position >= other.position for one, other in zip(free, hindered, strict=True))


async def test_whoever_waits_at_a_door_is_caught_there_and_nobody_rolls_afterwards(game):
    await game.play(f"""{THIEF}
        player> /chase start quarry:Thief pursuer:Hound speed:90 gap:30 course:"20 hatch, 40 danger"
        player> [Next turn]
          + caught by Hound at 15 m
          - hatch at | ✅ | ❌
        player> /chase start quarry:Thief pursuer:Hound speed:40 gap:30 course:"20 hatch"
        player> /time length:3
          + caught by Hound at 20 m
    """)


async def test_driving(game):
    await game.play("""
        referee> /scene referee:referee
        player> /character add name:Ann rs:50
        other> /character add name:Bob sta:90
        referee> /chase start quarry:Ann,Bob by:hoverbike pursuer:Cops pursuer_by:car gap:900 course:600 bend
          + Ann and Bob | hover cycle at 160 m/turn
        other> [Faster]
          refused
        player> /burst
          refused
          + in a vehicle
        player> [Faster]
          + up to 210 m/turn
        player> [Brake]
          refused
        referee> [Brake]
          + Cops: down to 40 m/turn
        referee> /time length:2
        player> [Faster]
          refused
          + top speed
        referee> /time rolled:"1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2"
          + crashes | Ann takes 10 damage (10d10) | Bob takes 20 damage | wrecked
        player> /party show
          + 35/45 | 70/90
    """)


@pytest.mark.parametrize(
    ("rolled", "said"), [(1, "takes the corner"), (51, "skids to a stop"), (52, "crashes")]
)
async def test_the_edges_of_a_corner(game, rolled, said):
    await game.play(f"""
        player> /character add name:Ann rs:51
        player> /chase start quarry:Ann by:"hover car" pursuer:Dog speed:9 gap:900 course:"10 corner"
        player> /time rolled:{rolled}
          + {said}
    """)


async def test_a_vehicle_stops_at_a_door_and_takes_only_its_seats(game):
    await game.play("""
        player> /character add name:Rider count:3
        player> /chase start quarry:Rider by:"ground cycle" pursuer:Cops pursuer_by:car gap:50
          refused
          + 2 seats
        player> /chase start quarry:Robbers by:car pursuer:Cops pursuer_by:car gap:100 course:"50 door"
        player> [Next turn]
          + Robbers has to pull up at the door
        player> [Next turn]
          + Robbers was caught
    """)


async def test_a_torg_runner_pushes_and_has_no_burst(game):
    reply = await game.play("""
        referee> /scene referee:referee
        player> /character add name:Quin speed:"torg 9" skills:"running 12"
        referee> /chase start quarry:Quin pursuer:Raptor speed:20 gap:50 course:"30 danger"
    """)
    assert reply.buttons[:2] == ["Push", "Next turn"]
    await game.play("""
        player> [Push]
          + ✅ | running 12
        player> [Add 1]
          refused
        referee> [Add 1]
          + 60 m/turn
        referee> /time rolled:1
          + gap is 90 m | torg 9 · 36 m/turn | an average try
          - RS
    """)


@pytest.mark.parametrize(
    ("course", "said"),
    [
        ("a door at 40 m; 0,1 km: chasm 4 (drop 6)", "door in 40 m"),
        ("90 Wall 6 then 40 dense jungle", "rugged in 40 m"),
        ("40 door, 90 leap", "Thing 2 … needs a size"),
        ("40 door, 50 banana", "Thing 2"),
        ("400 door", "not before the exit"),
        (", ".join(["10 door"] * 51), "1 to 50 things"),
    ],
)
async def test_a_course_as_people_type_it(game, course, said):
    await game.play(f'{THIEF}{START} exit:300 course:"{course}"\n  either\n  + {said}')


async def test_a_mistyped_die_is_refused_and_strands_nobody(game):
    await game.play(f"""{THIEF}{START} course:5 leap 3
        player> /time rolled:150
          refused
          + no face 150
        player> /time rolled:1
          + leaps 3 m
    """)


async def test_a_corner_shows_its_odds_and_a_wreck_stays_one_without_its_driver(game):
    await game.play(f"""{THIEF}
        player> /character add name:Mate
        player> /chase start quarry:Thief, Mate by:hover car pursuer:Guard speed:10 gap:500 course:9 door
        player> /time
          + stopped by the door
        player> /character remove who:Thief
        player> /time
          + stopped by the door
        player> /chase end
        player> /chase start quarry:Mate by:hover car pursuer:Guard speed:10 gap:500 course:900 corner
          + % at this speed
    """)
