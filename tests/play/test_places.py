"""What being somewhere means: pits, leaps, arm's reach, and who goes with whom."""

from bot.features.movement.move_to import go_on

ROOM = """
    player> /character add name:Kira str:50
    other> /character add name:Oolo
    player> /character add name:Pirate npc:true count:2
    player> /map new size:30x5 scale:1
    player> /map place at:A1 who:Kira
    other> /map place at:A5
    player> /map place at:Z1 who:Pirate 1
    player> /map place at:T5 who:Pirate 2
"""
FIGHT = f'''{ROOM}player> /initiative rolled:"9 5 1"'''


async def test_a_leap_with_no_chance_is_refused_and_nobody_walks_out_of_a_pit(game):
    await game.play(f"""{ROOM}
        player> /map paint area:B1:G1 terrain:pit
        player> /leap to:Y1
          refused
          + no chance
        player> /leap to:H1 rolled:99
          + falls short | G1, in the pit
        player> /move to:H1
          refused
          + in the pit at G1
        player> /leap to:J1
          refused
    """)


async def test_off_balance_costs_the_next_turn_of_a_fight(game):
    await game.play(f"""{FIGHT}
        player> /leap to:D1 rolled:99
          + off balance
        player> /time
        player> /move to:E1 who:Kira
          refused
          + off balance
        player> /time
        player> /move to:E1 who:Kira
    """)


async def test_things_change_hands_only_within_reach(game):
    await game.play(f"""{ROOM}
        player> /carry weight:water 8
        player> /give item:2 L water to:Oolo
          + gives 2 kg of water to Oolo
        player> /give item:9 L water to:Oolo
          refused
          + less than 9 kg
        player> /give item:gear to:Pirate 1 weight:1
        player> /initiative rolled:"9 5 1"
        player> /give item:water to:Oolo
          refused
          + not next to Oolo
        player> /carry passenger:Pirate 1 weight:20
          refused
          + not next to
        player> /move to:Oolo
        player> /give item:water to:Oolo
        player> /map remove
        player> /map new grid:hexes
        player> /map place at:0101 who:Kira
        player> /map place at:0303 who:Oolo
        other> /give item:water to:Kira
          refused
          + different hexes
    """)


async def test_a_character_is_not_picked_up_as_an_item(game):
    await game.play(f"""{ROOM}
        player> /carry weight:Oolo 60
          refused
          + passenger
        player> /carry passenger:Oolo
          refused
          + weight too
    """)


async def test_a_group_as_a_place_is_its_nearest_and_going_on_survives_its_leaving(game):
    await game.play(f"""{ROOM}
        player> /move to:pirate plan:true
          + A1 → S4
        player> /initiative rolled:"9 5 1"
        other> /character add name:Crate npc:true
        other> /map place at:AD1 who:Crate
        player> /move to:Crate pace:walk
        other> /undo
        other> /undo
        player> /time
    """)
    reply = await game.invoke("player", go_on(who="Kira"))
    assert reply.refused and "has left the table" in reply.text


async def test_a_latecomer_is_named_and_joins_with_a_bare_command(game):
    await game.play(f"""{FIGHT}
        third> /character add name:Yarrik
        other> [Done]
          + Done early: Oolo | Not in the fight: Yarrik
        third> /initiative rolled:7
          + ▶ 14 Kira | 12 Yarrik
          - Not in the fight
    """)


async def test_a_band_spreads_its_attacks_over_foes_who_are_as_near(game):
    await game.play("""
        player> /character add name:Kira
        player> /character add name:Oolo
        player> /character add name:Pirate npc:true count:2
        player> /attack target:nearest who:Pirate rolled:"99 99"
          + Pirate 1 misses Kira | Pirate 2 misses Oolo
    """)


async def test_the_dead_drink_nothing(game):
    await game.play("""
        player> /character add name:Kira
        player> /carry weight:water 8 at 2 a day
        player> /time length:1 day
        player> /damage amount:99
        player> /time length:9 days
          - runs out
        player> /character show
          + water 6 kg
    """)


async def test_a_journey_by_the_tables_own_vehicle_takes_it_along(game):
    await game.play("""
        player> /character add name:Kira
        player> /character add name:Rover npc:true speed:explorer
        player> /map new grid:hexes
        player> /map place at:0101 who:all
        player> /travel to:0103 by:rover
          + By explorer: Kira and Rover
        player> /map show
          + Kira and Rover 0103
    """)
