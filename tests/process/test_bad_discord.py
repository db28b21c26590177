import pytest

from benchmarks.standin.exchange import Failure
from tests.process.evidence import ANN, add_ann, is_stored, stamina, until


@pytest.mark.parametrize("failure", [Failure.RATE_LIMITED, Failure.SERVER_ERROR])
async def test_a_reply_that_discord_puts_off_arrives_and_counts_once(discord, bot, failure):
    await add_ann(discord)
    hit = await discord.ask(discord.command(ANN, "/damage amount:5"), [failure])
    assert "40/45" in hit.text and hit.requests == 2
    assert await stamina(discord) == 40


@pytest.mark.parametrize(
    "failures",
    [[Failure.UNKNOWN_INTERACTION], [Failure.ALREADY_ACKNOWLEDGED], [Failure.RATE_LIMITED] * 5],
    ids=["10062", "40060", "429 every time"],
)
async def test_a_reply_that_discord_will_not_take_is_kept_in_the_log(discord, bot, failures):
    await add_ann(discord)
    lost = await discord.send(discord.command(ANN, "/damage amount:5"), failures)
    await until(lambda: f"No reply reached {lost.interaction['id']} (saved: True)" in bot.log)
    assert "5 damage" in (await discord.play(ANN, "/log show")).text
    assert await stamina(discord) == 40
    assert "Traceback" not in bot.log and lost.interaction["token"] not in bot.log


async def test_a_command_delivered_twice_at_once_counts_once(discord, bot):
    await add_ann(discord)
    hit = discord.command(ANN, "/damage amount:5")
    await discord.send(hit)
    await discord.ask(hit)
    await until(lambda: hit.requests == 2)
    assert len(hit.messages) == 1
    assert await stamina(discord) == 40


async def test_a_dropped_gateway_resumes_and_plays_what_it_missed(discord, bot):
    await add_ann(discord)
    discord.gateway.drop()
    missed = await discord.play(ANN, "/damage amount:5")
    assert (discord.gateway.identified, discord.gateway.resumed) == (1, 1)
    assert is_stored(bot, missed)
    assert await stamina(discord) == 40


async def test_a_button_whose_message_was_deleted_answers_in_a_new_one(discord, bot):
    await add_ann(discord)
    board = await discord.play(ANN, "/party show")
    refreshed = await discord.ask(discord.press(ANN, board, "Refresh"), [Failure.UNKNOWN_MESSAGE])
    assert "45/45" in refreshed.text
    assert refreshed.messages[0]["id"] != board.messages[0]["id"]
