"""What the bot may do in a channel without an interaction's token. Discord bans an address that is often refused."""

from dataclasses import dataclass

import discord

from bot.adapters.discord.interactions import Interaction


@dataclass(frozen=True)
class Access:
    """Everything is worth trying in a channel that nothing is known about."""

    edit: bool = True
    post: bool = True
    pictures: bool = True
    """This one holds for tokens too."""
    threads: bool = True
    """Whether it may make one here, and post in it."""


def granted(interaction: Interaction) -> Access:
    """In the channel that the interaction came from."""
    if interaction.private:
        return Access()
    allowed = interaction.bot_permissions
    # A server that has not installed the app still reports permissions, though the bot is not there to use them.
    present = interaction.installed_in_server and allowed.view_channel
    return Access(
        edit=present,
        post=present and (allowed.send_messages_in_threads if interaction.thread else allowed.send_messages),
        # A hidden channel may report no permissions at all, which says nothing of what a token can attach.
        pictures=allowed.attach_files or not allowed.view_channel,
        threads=present
        and interaction.in_text_channel
        and allowed.create_public_threads
        and allowed.send_messages_in_threads,
    )


def channel_to_greet(guild: discord.Guild) -> discord.TextChannel | None:
    """Where the server greets its newcomers, or else its first channel, of those that the bot may write in."""
    for channel in filter(None, (guild.system_channel, *guild.text_channels)) if guild.me else ():
        if channel.permissions_for(guild.me).send_messages and not channel.is_news():
            return channel
    return None
