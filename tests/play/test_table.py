"""Who is meant, who may, undo, the log and threads."""

import pytest


@pytest.fixture(autouse=True)
async def party(game):
    await game.play("""
        player> /character add name:Zoë race:Yazirian
        other> /character add name:Gleep race:Dralasite
    """)


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("ZOE", ["Zoë"]),
        ("party", ["Zoë", "Gleep", "Gleeper"]),
        ("gleep", ["Gleep"]),
        ("gleepe, z", ["Gleeper", "Zoë"]),
        ("-Gleep", ["Zoë", "Gleeper"]),
        ("pirates", ["Pirate 1", "Pirate 2"]),
        ("pir, -Pirate 1", ["Pirate 2"]),
        ("npcs -pirate", ["Smith, John"]),
        ("smith,john, Zoë and Zoë", ["Smith, John", "Zoë"]),
        ("mine", ["Gleeper"]),
    ],
)
async def test_who(game, who, expected):
    await game.play("""
        referee> /character add name:Pirate npc:true count:2
        referee> /character add name:"Smith, John" npc:true
        referee> /character add name:Gleeper
        referee> /scene referee:referee
    """)
    reply = await game.send("referee> /check ability:STR ask:true", who=who)
    named = reply.text.partition("Press Roll for ")[2].splitlines()[0].removesuffix(".")
    assert named.replace(" or ", ", ") == ", ".join(expected)


async def test_who_never_guesses(game):
    await game.play("""
        other> /character add name:Glob
        other> /damage amount:1 who:gl
          refused
          + Gleep or Glob
        other> /damage amount:1 who:"Gleap, Nobody"
          refused
          + Did you mean Gleep | nobody
    """)
    assert list((await game.complete("other> /burst", "who", "zoe, -gl")).values()) == [
        "zoe, -Gleep",
        "zoe, -Glob",
    ]


async def test_who_may(game):
    await game.play("""
        other> /scene referee:player
          refused
        other> /scene open:true
          refused
        referee> /scene referee:referee
        referee> /character add name:Rat npc:true
        player> /heal amount:1 who:Gleep
        player> /damage amount:1 who:Rat
        player> /burst who:Rat
          refused
        stranger> /heal amount:1 who:Gleep
          refused
        stranger> /damage amount:1 who:Rat
          refused
        player> /character add name:Bat npc:true
          refused
        player> /initiative
          refused
        player> /party reset
          refused
        referee> /scene open:true
        player> /burst who:Rat
        player> /damage amount:1 who:Gleep
          refused
        player> /character edit who:Rat player:player
          refused
        player> /scene open:false
          refused
        admin> /scene referee:other
        other> /character edit who:Zoë player:other
        player> /burst
          refused
        other> /scene vacate:true
          + seat is empty
    """)


async def test_an_npcs_sheet_is_the_referees(game):
    await game.play("""
        referee> /scene referee:referee
        referee> /character add name:Boss npc:true str:77 sta:83 rs:61
          - 77 | 83
        referee> /check ability:STA who:Boss rolled:5
          + ✅
          - 83
        player> [Peek]
          refused
        referee> [Peek]
          private
          + 5 vs 83
        referee> /burst who:Boss rolled:5
          - 61 | 56
        player> /damage amount:4 who:Boss
          - 79 | 83
        player> /heal amount:50 who:Boss
          - 4 | 83
        player> /party show
          - 83
        referee> [Peek]
          private
          + 83/83
        player> /character show who:Boss
          refused
        referee> /character show who:Boss
          private
          + 77
        player> /log show
          - 83 | 77
    """)


async def test_ask_pings_the_owners_and_each_rolls_once(game):
    asked = await game.send("referee> /leap distance:4 ask:true")
    assert {user.name for user in asked.message.mentions} == {"player", "other"}
    await game.play("""
        referee> [Roll]
          refused
        other> [Roll]
          + Gleep
        other> [Roll]
          refused
          + Still to roll: Zoë
        other> /undo
        other> [Roll]
        player> [Me too]
          + Zoë | vs 35
    """)


async def test_asked_checks_can_be_blind(game):
    await game.play("""
        referee> /scene referee:referee
        referee> /check ability:INT ask:true secret:blind
          + asks for an INT check
        other> [Roll]
          - vs | ✅ | ❌
        referee> [Peek]
          + Gleep | vs 45
    """)


async def test_undo(game):
    await game.play("""
        player> /damage amount:1
        other> /damage amount:2
        other> /heal amount:1 who:Zoë
        player> /undo
          refused
          + #5 | Zoë heals 1
        other> /undo
        player> /undo
          + #3 | 35/35
        player> /undo entry:3
          refused
          + undone already
        player> /undo entry:4
          refused
        player> /time
        other> /undo
          refused
          + Time passes
        player> /undo
        referee> /scene referee:referee
        referee> /damage amount:3 who:Zoë
        other> /damage amount:4
        referee> /undo entry:#11
          + Zoë takes 3
        referee> /undo
          + Gleep takes 4
        player> /log show
          + Zoë takes 3 damage (undone)
        referee> /scene referee:other
        referee> /undo
          refused
          + no longer
    """)
    assert "#15 other is the referee" in await game.complete("other> /undo", "entry", "referee")


async def test_reset_asks_first_and_can_be_undone(game):
    await game.play("""
        admin> /party reset
          private
        player> /damage amount:1
        admin> [Confirm]
          refused
        admin> /party reset
        admin> [Confirm]
        player> /party show
          - Zoë
        admin> /undo
        player> /party show
          + 34/35 | Gleep
    """)


async def test_an_old_button_never_finds_a_new_character(game):
    await game.play("""
        other> /burst
        other> /character remove who:Gleep
        other> /character add name:Gleep
        other> [Burst again]
          refused
          + left the table
    """)


async def test_conditions(game):
    await game.play("""
        player> /condition add name:Sandstorm speed:50% modifier:-10 length:"2 turns" who:all
        player> /burst rolled:40
          + ✅ … 40 vs 40 | Sandstorm −10 | 17 m/turn
        player> /party show
          + Sandstorm (2 turns) | streak 1
        player> /condition remove name:SANDSTORM
        player> /condition remove name:streak
        player> /burst
          + vs 50
        player> /condition add name:wounded
          refused
        player> /condition add name:"Broken Leg"
        player> /burst
          refused
        player> [Splint]
        player> /condition remove name:sprained
          refused
          + splinted
    """)


async def test_the_board_and_large_cards_leave_nobody_out(game):
    await game.send("/character add name:Clone count:98")
    for line, button in ("/party show", "Next page"), ("/fall height:30 who:mine", "More"):
        reply = await game.send(line)
        text = reply.text
        while button in reply.buttons:
            reply = await game.send(f"[{button}]")
            text += reply.text
        assert all(f"Clone {number} " in text for number in range(1, 99))


async def test_the_log(game):
    for number in range(14):
        await game.send(f"player> /log note text:note{number}x")
    game.env.backend.advance_clock(3 * 3600)
    await game.play("""
        other> /damage amount:7
        player> /log show
          + note13x | 3 h ago | 7 damage
          - note0x
        player> [Older]
          + note0x | Zoë joins
        player> /log show who:Gleep
          + Gleep joins | 7 damage
          - note13x | Zoë
        player> /log show since:"1 h"
          + 7 damage
          - note13x
        other> /log show since:#3
          + note0x
          - Gleep joins | 7 damage
        other> [Newer]
          + 7 damage
        player> /log show since:me
          + 7 damage
          - note13x
    """)


async def test_threads(game):
    await game.play("""
        player@thread> /burst
        player> /party show
          + streak 1
        player@private-thread> /party show
          - Zoë
        player@forum-post> /party show
          - Zoë
        player> /party detach
          refused
        player@thread> /party detach
          refused
        admin@thread> /party detach copy:true
        player@thread> [Burst again]
          refused
        player@thread> /damage amount:5
          + 30/35
        restart
        player> /party show
          + 35/35
        player@thread> /party show
          + 30/35
    """)


async def test_reading_writes_nothing(game):
    for line in "/party show", "/character show", "/scene", "/log show", "/help", "/race list":
        await game.send(line)
    assert "#3" in (await game.send("/burst")).text


async def test_every_command_that_help_names_exists_and_is_clickable(game):
    names = {command.qualified_name for command in game.bot.tree.walk_commands()}
    for page in "start", "players", "referees", "solo", "privacy":
        text = (await game.send(f"/help page:{page}")).embed.description
        assert "`/" not in text
        assert {part.partition(":")[0] for part in text.split("</")[1:]} <= names
