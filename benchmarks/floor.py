"""The yardstick: a bare discord.py bot that commits one row and replies with one embed."""

import asyncio
import os

import aiosqlite
import discord


async def serve() -> None:
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)
    async with client, aiosqlite.connect(os.environ["DATABASE_PATH"], isolation_level=None) as database:
        await database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (id);")

        @tree.command()
        async def floor(interaction: discord.Interaction) -> None:
            await database.execute("INSERT INTO log VALUES (?)", (interaction.id,))
            await interaction.response.send_message(embed=discord.Embed(title="✅ Saved"))

        await client.start(os.environ["DISCORD_TOKEN"])


def main() -> None:
    asyncio.run(serve())
