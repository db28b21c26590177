import pytest

from bot.rules.topics import topics


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "/action speed move:5 dash:true",
            "5 m while | 10 m only running | 15 m … Dash | Dodge | one attack",
        ),
        ("/action speed move:0", "1 m/s | 4 km/h | 2.5 mph"),
        ("/action jump move:10 forward:3 down:2", "✅ | Length 5 m: 3 forward + 2 down"),
        ("/action jump move:10 forward:0 up:2,6", "❌ | 0.2 m short | Move 11 | push of 5 over"),
        ('/action jump move:10 forward:"3 squares"', "❌ | Length 6 m"),
        ('/action jump move:14 forward:8 push:5 difficulty:1 rolled:"6 1 2"', "❌ | +1 Move | 10 vs 1"),
        ("/potestas speed", "6 m, 12 m and 24 m | Top 24 m · jump 4 m"),
        ("/potestas speed str:3 ref:2", "Fast 14.5 m | Top 29 m | Modifier +2.5"),
        ("/potestas speed modifier:-20", "Fast 6 m | never under Normal"),
        ("/potestas speed size:-9", "0.75 m, 1.5 m and 3 m"),
        ("/potestas speed creature:Cheetah awkward:true", "1 m, 2.5 m and 15 m"),
        ("/potestas speed creature:lion modifier:0 distance:48", "Normal … 6 rounds | Top 48 m … 1 round"),
        ("/torg time distance:900 limit:9 bonus:2", "2 min 30 s | rounds up to 1 km | after-effects"),
        ("/torg time distance:10km", "1 h 40 min | human running limit 9 | −3 over 5 km"),
        ("/torg time distance:1km speed:9", "2 min 30 s | Time 11"),
        ("/torg time distance:1km limit:9 mode:swimming", "2 min 30 s"),
        ("/torg time distance:1km limit:9 mode:flight", "2 min 30 s"),
        ("/torg time distance:1km limit:9 mode:riding", "2 min 30 s"),
        ("/torg time distance:25 mode:climbing", "1 min 40 s | human climbing limit 2"),
        ("/torg time distance:1 speed:35", "under 0.01 s"),
        ('/torg distance time:"1 h" limit:9', "6 km (value 19) | Distance 19 = 6 + 18 − 5"),
        ('/torg distance time:"2 min" limit:9', "400 m (value 13) | drops to 7"),
        ('/torg distance time:"1 round" limit:9', "60 m"),
        ('/torg distance time:"1 day" speed:5', "100 km (value 25)"),
        ('/torg push skill:9 rolled:"20 3"', "✅ … 17 vs 8 | 9 result points | 100% chance | after-effects"),
        ("/torg push skill:9 ground:boulders rolled:3", "❌ … 10 vs 12 | raised to +1 | after-effects"),
        (
            '/torg push skill:9 ground:rough modifier:2 roller:"unskilled ord" rolled:20',
            "16 vs 12 | 25% chance",
        ),
        ('/torg value measure:"250 m"', "250 m is value 12"),
        ('/torg value measure:"1 min"', "1 min is value 9"),
        ("/torg value measure:1h30", "1 h 30 min is value 19"),
        ("/torg value measure:251", "value 13"),
        ("/torg value value:15", "1 km | 16 min 40 s"),
        ('/convert speed:"torg 9"', "36 m/turn | Move 8 | 18 m a round | 21.6 km/h | over 400 m: 2.5 m/s"),
        ('/convert speed:"potestas 24"', "8 m/s | 48 m/turn | Move 9 | value 10 (rounded to 10 m/s)"),
        ('/convert speed:"10 m/s"', "10 m/s is 36 km/h | 22.37 mph"),
        ("/convert speed:aircar", "400 km/h"),
        ("/rules topic:chasm", "Leaps | 5 m | Ruling | Assumed"),
        ("/rules", "Star Frontiers | Action | Potestas | Torg"),
    ],
)
async def test_a_reply(game, line, expected):
    await game.play(f"player> {line}\n  + {expected}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/action speed move:61", "0 to 60"),
        ("/action speed", "Give move"),
        ("/action jump move:5 forward:0", "goes nowhere"),
        ("/action jump move:5 forward:2 up:-1", "cannot be negative"),
        ("/action jump move:5 forward:2 difficulty:5", "Give push"),
        ("/action jump move:5 forward:2 push:101", "0 to 100"),
        ("/action jump move:5 forward:2 push:5 rolled:7", "no face 7"),
        ("/potestas speed size:31", "−30 to 30"),
        ("/potestas speed enhanced:-1", "0 to 50"),
        ("/potestas speed modifier:2 str:3", "not both"),
        ("/potestas speed creature:dragon", "average Cheetah"),
        ("/torg time distance:1km limit:36", "0 to 35"),
        ("/torg time distance:1km limit:9 speed:8", "Not both"),
        ("/torg time distance:1km mode:swimming", "Give a limit"),
        ("/torg time distance:0", "above 0"),
        ("/torg distance time:soon speed:8", "not a duration"),
        ("/torg push skill:-1", "0 to 100"),
        ("/torg value", "either a measure"),
        ("/torg value value:101", "−10 to 100"),
        ('/convert speed:"torg 99"', "0 to 35"),
        ("/rules topic:gravty", "Did you mean Gravity"),
    ],
)
async def test_a_refusal_names_its_cause(game, line, cause):
    await game.play(f"player> {line}\n  refused\n  + {cause}")


async def test_characters_supply_their_own_figures(game):
    await game.play("""
        player> /character add name:Mei speed:"move 12"
        player> /character add name:Leo speed:"potestas 66"
        player> /character add name:Quin speed:"torg 9"
        restart
        other> /action speed who:Mei
          + Mei | 16 m/s | 60 km/h
          - Converted
        other> /action jump forward:6 who:mei
          + ✅
        other> /potestas speed who:Leo distance:200
          + Leo | 4 rounds | jump 11 m
        other> /potestas speed who:Leo awkward:true
          + 11 m a round
        player> /torg time distance:1km
          + Quin | 6 min 40 s
        player> /torg time distance:1km speed:10
          + 1 min 40 s
          - Quin
        player> /torg time distance:1km who:Quin mode:swimming
          refused
          + running limit
        other> /convert who:Quin
          + Quin | torg 9 | 36 m/turn
    """)


async def test_a_speed_from_another_game_is_converted_and_says_so(game):
    await game.play("""
        player> /character add name:Mei speed:"move 10"
        player> /torg time distance:1km
          + 1 min 40 s | Converted from move 10
        player> /character add name:Indy race:Vrusk
        player> /action speed
          + Move 8 | Converted from a run of 35 m/turn
        player> /damage amount:20
        player> /convert
          + 17.5 m/turn | wounded
        player> /damage amount:20
        player> /convert
          refused
          + dead
    """)


async def test_a_hidden_npcs_speed_is_for_the_referee_alone(game):
    await game.play("""
        referee> /scene referee:referee open:true
        referee> /character add name:Ninja npc:true speed:"move 14"
        player> /action speed who:Ninja
          refused
        player> /action jump forward:8 who:Ninja push:5
          refused
        referee> /action jump forward:9 who:Ninja push:5 rolled:"3 3"
          private
          + Move 15
        player> /log show
          - Move 15 | short
    """)


async def test_a_push_is_logged_and_anybody_may_roll_it_again_for_themselves(game):
    await game.play("""
        player> /character add name:Quin speed:"torg 9"
        other> /torg push skill:9 who:Quin
          refused
        player> /torg push skill:9 who:Quin rolled:15
          + Quin | 11 vs 8 | own dice
        other> [Again]
          + other | vs 8
          - Quin | own dice
        player> /log show
          + Quin … 3 result points
    """)


async def test_a_torg_hero_stands_on_the_board_and_travels_with_the_drops(game):
    await game.play("""
        player> /character add name:Quin speed:"torg 9"
        player> /party show
          + Quin … torg 9 | 36 m/turn
        player> /move distance:360
          + 10 turns
        player> /move distance:450
          + 30 turns
        player> /travel route:"4.5 km rugged"
          + 30 min | 9 km/h
        player> /travel route:"5.4 km clear"
          + 1 h | 5.4 km/h
    """)


async def test_a_torg_hero_outruns_a_vrusk_over_a_sprint_but_not_over_a_kilometre(game):
    await game.play("""
        player> /character add name:Quin speed:"torg 9"
        player> /character add name:Indy race:Vrusk
        player> /chase start quarry:Quin pursuer:Indy gap:10 exit:72
        player> [Next turn]
          + gap is 11 m
        player> [Next turn]
          + Quin … escaped
        player> /chase start quarry:Quin pursuer:Indy gap:10 exit:1km
          + 15 m/turn
        player> [Next turn]
          + Quin … caught
    """)


async def test_every_topic_is_sent_whole(game):
    for topic in topics():
        reply = await game.send("player> /rules", topic=topic.title)
        assert reply.embed.description.count("•") == len(topic.points), topic.title


async def test_autocomplete(game):
    assert await game.complete("player> /rules", "topic", "backp") == {"Load (backpack)": "Load"}
    assert len(await game.complete("player> /rules", "topic", "")) == 25
    assert [*await game.complete("player> /potestas speed", "creature", "chee")] == ["average Cheetah"]
    assert {"12 km/h", "move 12", "torg 12"} <= set(await game.complete("player> /convert", "speed", "12"))
    assert "hover car" in await game.complete("player> /convert", "speed", "hov")
