"""Slash commands: the menu that is registered, and interactions read as commands and presses."""

from collections.abc import Mapping
from functools import partial

import discord

from bot import downloads
from bot.adapters.discord.access import Access
from bot.adapters.discord.interactions import COMMAND, PRESS, Interaction, Json
from bot.adapters.discord.threads import chat_and_thread
from bot.commands.catalogue import Option, commands
from bot.commands.files import Attachment
from bot.commands.requests import Command, Press
from bot.i18n import SOURCE_LANGUAGE, Words, language_of, say
from bot.screens.screen import File
from bot.storage.models.chats import Place, Section, User

NAME = "discord"

LONGEST_TEXT = 100
"""Of a description, or the name of a choice."""
_TYPES = {str: 3, int: 4, bool: 5, User: 6, File: 11}


def menu(*, web: bool = False) -> list[Json]:
    return [
        {
            "name": name,
            "type": 1,
            **_worded("description", entry.description),
            "options": list(map(_option, entry.options)),
        }
        for name, entry in commands(web=web).items()
    ]


def _worded(field: str, words: Words) -> Json:
    """In each of Discord's languages that the bot has. Where the text is the English one, Discord falls back to it."""
    languages = {locale.value: language_of(locale.value) for locale in discord.Locale}
    texts = {language: _shortened(say(words, language)) for language in {SOURCE_LANGUAGE, *languages.values()}}
    english = texts[SOURCE_LANGUAGE]
    translations = {locale: texts[language] for locale, language in languages.items() if texts[language] != english}
    return {field: english, f"{field}_localizations": translations}


def _shortened(text: str) -> str:
    """Discord would refuse the whole menu over one text that is too long."""
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…"


def _option(option: Option) -> Json:
    described: Json = {"name": option.name, "type": _TYPES[option.type], "required": option.required}
    if option.numbers:
        described |= {"min_value": option.numbers[0], "max_value": option.numbers[-1]}
    if option.choices:
        described["choices"] = [{"value": value, **_worded("name", label)} for value, label in option.choices]
    return described | _worded("description", option.description)


def read(interaction: Interaction, access: Access) -> Command | Press | None:
    data, person, allowed = interaction.data, interaction.user, interaction.permissions
    chat, thread = chat_and_thread(interaction)
    common: Json = {
        "origin": interaction.id,
        "order": int(interaction.id),
        "user": User(
            person["id"], _name(person), person["username"], interaction.locale, nickname=interaction.nickname
        ),
        "section": _channel(interaction),
        "admin": not interaction.server or allowed.manage_guild or allowed.administrator,
        "bot_may_post": access.post or access.threads,
        "place": Place(NAME, chat, private=interaction.private, thread=thread, server=interaction.server),
    }
    if interaction.kind == PRESS and interaction.pressed:
        return Press(**common, message=interaction.pressed, data=(data.get("values") or [data["custom_id"]])[0])
    if interaction.kind != COMMAND:
        return None
    words, friend, attachment = [], None, None
    for option in data.get("options", ()):
        if option["type"] == _TYPES[User]:
            friend = _resolved(data["resolved"], option["value"])
        elif option["type"] == _TYPES[File]:
            found = data["resolved"]["attachments"][option["value"]]
            attachment = Attachment(found["filename"], found["size"], partial(downloads.pieces, found["url"]))
        elif option["type"] != _TYPES[bool]:
            words.append(str(option["value"]))
        elif option["value"]:
            words.append(option["name"])
    return Command(**common, name=data["name"], text=" ".join(words), friend=friend, attachment=attachment)


def _channel(interaction: Interaction) -> Section | None:
    """A thread counts as the channel that it is under."""
    if not interaction.server:
        return None
    channel = interaction.thread.parent if interaction.thread else interaction.channel
    return Section(channel, f"https://discord.com/channels/{interaction.server}/{channel}")


def _resolved(resolved: Mapping[str, Json], user_id: str) -> User:
    user, member = resolved["users"][user_id], resolved.get("members", {}).get(user_id, {})
    return User(user_id, _name(user), user["username"], is_bot=user.get("bot", False), nickname=member.get("nick"))


def _name(user: Json) -> str:
    return str(user.get("global_name") or user["username"])
