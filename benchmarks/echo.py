"""The yardstick: a discord.py bot that only echoes an embed, on the same uvloop and orjson."""

import os

import discord
import uvloop
from discord import app_commands


class Echo(discord.AutoShardedClient):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(echo)

    async def setup_hook(self) -> None:
        await self.tree.sync()


@app_commands.command(description="Say it back")
async def echo(interaction: discord.Interaction, text: str) -> None:
    await interaction.response.send_message(embed=discord.Embed(title="Echo", description=text))


async def serve() -> None:
    async with Echo() as bot:
        await bot.start(os.environ["DISCORD_TOKEN"])


def main() -> None:
    uvloop.run(serve())
