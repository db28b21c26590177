"""/party export and import."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import limits
from bot.engine.core_rows import Clock, Member, Scene
from bot.engine.rows import key_of
from bot.engine.table import Table
from bot.errors import Refusal
from bot.features.transfer.character_import import read_upload
from bot.features.transfer.export_format import export_party
from bot.rules.frontiers.book import RACES
from bot.rules.frontiers.character import Burden, Character, Condition, Item, Skill, Surge
from bot.rules.frontiers.chase import Chase, Runner, Stranger
from bot.rules.speeds import read_speed
from bot.text import clean, fold
from tests.fixtures.make import CAMPAIGN, HERE
from tests.sheets.test_import import exported
from tests.sheets.test_readers import places_in

names = st.text(min_size=1, max_size=12).map(clean).filter(lambda name: fold(name).strip())
figures = st.fractions(0, 500, max_denominator=1000)
counts = st.integers(0, 10**6)
speeds = st.sampled_from(["50", "7.5 km/h", "torg 9", "move 12", "hover car"]).map(read_speed)


def few(strategy):
    return st.lists(strategy, max_size=2)


@st.composite
def tables(draw):
    clock = draw(st.builds(Clock, now=counts, odometer=figures))
    races = [
        RACES["vrusk"].but(name=it, walk=draw(figures))
        for it in draw(st.lists(names, max_size=2, unique_by=fold))
    ]
    cast = draw(st.lists(names, max_size=4, unique_by=fold))
    rows = [clock, *races, draw(st.builds(Scene, tenths_of_g=st.integers(0, 30), own_dice=st.booleans()))]
    for number, name in enumerate(cast, 1):
        speed = draw(st.none() | speeds)
        race = None if speed else draw(st.sampled_from([*RACES, *(fold(it.name) for it in races)]))
        character = st.builds(
            Character,
            **{
                field: st.just(it)
                for field, it in {"id": number, "name": name, "race": race, "speed": speed}.items()
            },
            **dict.fromkeys(("damage", "turns_run", "last_ran", "streak", "marched", "rested"), counts),
            owner=st.sampled_from([None, 7, 2**62 + 1]),
            scores=st.tuples(*[st.integers(1, 100)] * 8),
            away=st.booleans(),
            group=st.none() | names,
            skills=few(st.builds(Skill, name=names, level=st.integers(1, 20))),
            items=few(
                st.builds(Item, name=names, kg=figures, daily=figures, since=st.integers(0, clock.now))
            ),
            conditions=few(st.builds(Condition, name=names, until=st.none() | counts)),
            burdens=st.just([Burden(passenger=1, kg=draw(figures))] if number > 2 else []),
            surge=st.none() | st.builds(Surge, roll=st.integers(1, 100), target=st.integers(-9, 99)),
        )
        rows.append(draw(character))
        if rows[-1].owner and draw(st.booleans()):
            rows.append(Member(id=rows[-1].owner, active=number))
    if cast and draw(st.booleans()):
        runners = [
            Runner(character=len(cast), side="quarry", position=draw(figures)),
            Runner(character=0, side="pursuer", position=Fraction(-1, 3)),
        ]
        stranger = Stranger(name=draw(names), speed=draw(speeds))
        rows.append(Chase(runners=runners, stranger=stranger, head_start=1, turns=draw(counts)))
    return Table({key_of(row): row for row in rows})


@given(tables(), st.integers(1, 10**6))
def test_export_then_import_is_the_identity(table, first_id):
    content = export_party(table, table.characters, for_players=False).to_bytes()
    assert read_upload(content).table.rows == table.rows
    elsewhere = read_upload(content).numbered_from(first_id).table
    assert export_party(elsewhere, elsewhere.characters, for_players=False).to_bytes() == content


async def offer(game, content, by="referee"):
    return await game.send(f"{by}> /party import", file=("party.json", content))


async def test_a_campaign_moves_to_another_channel_and_can_be_sent_back(game):
    await game.play(CAMPAIGN + "referee@other> /character add name:Squatter")
    content = await exported(game, "referee> /party export")
    empty = await exported(game, "referee@other> /party export")
    question = await offer(game, content, by="referee@other")
    assert question.private and "Squatter" in question.text and "NPCs' sheets" in question.text
    assert await exported(game, "referee@other> /party export") == empty
    await game.play("restart\nreferee@other> [Confirm]\nreferee@other> [Confirm]\n  refused")
    await game.play("referee@other> /scene referee:referee")
    assert await exported(game, "referee@other> /party export") == content
    await game.play("other@other> /character show\n  + Obbo\nreferee@other> /undo\nreferee@other> /undo")
    assert await exported(game, "referee@other> /party export") == empty


async def test_a_full_table_of_wide_names_exports_a_file_that_imports(game):
    await game.send("player> /character add", name="字" * 55, count=limits.CHARACTERS)
    for first in range(0, limits.ITEMS, 25):
        goods = ", ".join(f"{chr(0x4E00 + it) * 60} 0.1" for it in range(first, first + 25))
        await game.play(f"player> /carry who:all weight:{goods}")
    content = await exported(game, "player> /party export")
    assert len(content) > 10**6 and "Confirm" in (await offer(game, content, by="player@other")).buttons


async def test_an_old_button_never_finds_an_imported_character(game):
    await game.play("player> /character add name:Ada\nplayer> /burst")
    await offer(game, await exported(game, "player> /party export"), by="player")
    await game.play("player> [Confirm]\nplayer> [Burst again]\n  refused")


async def test_only_the_referee_replaces_others_and_only_what_was_shown(game):
    await game.play(CAMPAIGN)
    content = await exported(game, "player> /party export")
    assert (await offer(game, content, by="player")).refused
    await offer(game, content)
    await game.play("other> /character add name:Late\nreferee> [Confirm]\n  refused\n  + changed")


async def test_a_players_export_holds_nothing_hidden(game):
    await game.play(
        CAMPAIGN
        + "referee> /initiative end:true\nreferee> /map remove grid:hexes\n"
        + "other> /carry weight:30 passenger:Hélène\nreferee> /carry weight:20 passenger:Mule who:Obbo"
    )
    content = await exported(game, "player> /party export")
    assert not [word for word in (b"Pirate", b"Mule", b"chase", b"referee") if word in content]
    export = read_upload(content)
    assert [character.name for character in export.table.characters] == ["Hélène", "Obbo"]
    assert export.table.mover(export.table.characters[1]).load == 50


async def test_characters_are_sent_to_the_other_command(game):
    assert "/character import" in (await offer(game, b"Name\nAda")).text


def edited(**changes):
    character = {"id": 1, "name": "Ada", "race": "human", "scores": [45] * 8}
    characters = [character | it for it in changes.pop("characters", [{}])]
    document = {"format": "jetboots", "version": 1, "kind": "party", "characters": characters}
    return json.dumps(document | changes).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (edited(version=3), "newer release"),
        (edited(version=None), "no version"),
        (edited(characters=[{"scores": [450] * 8}]), r"characters\[0\].scores\[0\]: .*100"),
        (edited(characters=[{"colour": "red"}]), r"characters\[0\].colour"),
        (edited(characters=[{"name": "\u200b"}]), r"characters\[0\].name"),
        (edited(characters=[{"race": "elf"}]), "race would be missing"),
        (edited(characters=[{}, {"name": "Bo"}]), "both character 1"),
        (edited(characters=[{}, {"id": 2, "name": "ADA"}]), "Two characters would be called"),
        (edited(characters=[{"items": [{"kg": "1e999999"}]}]), r"items\[0\].kg"),
        (edited(characters=[{"items": [{"kg": 1}] * 99}]), "over 50 items"),
        (edited(characters=[{"items": [{"kg": 1, "since": 5}]}]), "later than the clock"),
        (edited(characters=[{"burdens": [{"passenger": 9, "kg": 1}]}]), "carry somebody"),
        (edited(clock={"now": 2**62}), "clock.now: that number is too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_hand_edited_export_is_checked(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_upload(content)


def test_an_edited_export_cannot_seat_anybody_or_smuggle_marks():
    scene = {"referee": {"id": 1, "name": "Me"}, "open": True}
    export = read_upload(edited(scene=scene, characters=[{"name": "A\ufdd4\n# B"}]))
    assert (export.table.scene, export.table.characters[0].name) == (Scene(), "A # B")


JUNK = [None, 0, -1, "0", "", "9" * 50, 2**52, [], True]


@given(st.integers(0, 10_000), st.sampled_from(JUNK))
def test_a_damaged_export_is_sound_or_refused(spot, junk):
    document = json.loads(max(HERE.glob("*/party.json")).read_bytes())
    places = list(places_in(document))
    holder, key = places[spot % len(places)]
    holder[key] = junk
    try:
        assert not read_upload(json.dumps(document).encode()).table.faults()
    except Refusal as refusal:
        assert refusal.args
