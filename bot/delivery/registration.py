"""Registering the commands with Discord, when they have changed."""

import json
import logging
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.storage import host
from bot.storage.database import Database

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)

log = logging.getLogger(__name__)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


async def register(tree: app_commands.CommandTree[Any], database: Database, guild_id: int | None) -> None:
    application = tree.client.application
    if application.guild_integration_config and not application.user_integration_config:
        tree.allowed_installs.user = False  # the host has switched user installs off
    key = f"commands {application.id}"
    digest = sha256(json.dumps([command.to_dict(tree) for command in tree.get_commands()]).encode()).hexdigest()
    last = await database.read(host.recall, key)
    last_guild, last_digest = json.loads(last or "[null, null]")
    if (last_guild, last_digest) == (guild_id, digest):
        return
    if guild_id:
        tree.copy_global_to(guild=discord.Object(guild_id))
    await tree.sync(guild=discord.Object(guild_id) if guild_id else None)
    if last_digest and last_guild != guild_id:
        await _withdraw(tree.client, last_guild)
    await database.write(host.remember, key, json.dumps([guild_id, digest]))
    log.info("Registered the commands %s", f"in server {guild_id}" if guild_id else "everywhere")


async def _withdraw(client: discord.Client, guild_id: int | None) -> None:
    """Removes the commands from where they were, or each would show twice."""
    assert client.application_id is not None
    try:
        if guild_id:
            await client.http.bulk_upsert_guild_commands(client.application_id, guild_id, [])
        else:
            await client.http.bulk_upsert_global_commands(client.application_id, [])
    except discord.Forbidden:
        log.info("The bot has left server %s, and its commands with it", guild_id)
