"""What a group gets when the bot joins it, and the commands that each kind of chat is offered."""

import discord
import pytest

from bot import i18n
from bot.adapters.discord import slash
from bot.games.registry import GAMES
from tests.standins import limits
from tests.world import has


@pytest.mark.only("telegram")
async def test_telegram_greets_once_for_each_joining(world):
    telegram, group = world.platform, world.group
    await telegram.add_bot(world.fox.user, group)
    await world.settle()
    await telegram.redeliver()
    await world.restart(after=10)
    await telegram.redeliver()
    await world.settle()
    [greeting] = group.messages
    assert [each.data.partition("/")[2] for each in greeting.buttons[: len(GAMES)]] == list(GAMES)
    assert world.sql("SELECT count(*) FROM players") == [(0,)]

    await world.owl.taps(greeting, "Help", "Reversi")
    assert (greeting.edits, has(group.messages[-1], "Join")) == (0, True)
    telegram.shut_out(group)
    await telegram.add_bot(world.fox.user, group, was="kicked")
    await world.settle()
    assert group.messages[-1].text == greeting.text


@pytest.mark.only("discord")
async def test_discord_greets_a_new_server_where_it_may_write(world):
    stand_in = world.platform
    await world.fox.types("/help", world.group)
    await world.wait(5)
    lobby, closed, old = (stand_in.group() for _ in range(3))
    games = stand_in.channel(lobby)
    for chat in (lobby, closed):
        stand_in.forbid_posts(chat)
    await stand_in.add_bot(old, just_joined=False)
    for server in (world.group, closed, lobby):
        await stand_in.add_bot(server)
    await stand_in.until(lambda: games.messages)
    await world.settle()
    assert [len(chat.messages) for chat in (world.group, lobby, closed, old, games)] == [1, 0, 0, 0, 1]
    assert stand_in.refusals == []
    await world.owl.taps(games.messages[0], "Reversi")
    assert has(games.messages[-1], "Join")


@pytest.mark.only("telegram")
async def test_each_kind_of_telegram_chat_has_its_own_menu(world):
    def offered(person, chat):
        return {each["command"] for each in world.platform.menu(person.user, chat)}

    private, member, admin = (
        offered(world.owl, world.owl.chat),
        offered(world.owl, world.group),
        offered(world.fox, world.group),
    )
    assert {"start", *GAMES, "help"} <= private & member
    assert {"invite", "join", "forget", "settings"} <= private - member
    assert member - private == {"tournament"}
    assert (admin - member, member - admin) == ({"admin", "settings"}, set())


def test_discord_is_given_any_language_that_has_a_file_and_no_text_too_long(monkeypatch):
    real = slash.say
    monkeypatch.setattr(slash, "language_of", lambda locale: "xx" if locale == "es-419" else i18n.language_of(locale))
    monkeypatch.setattr(slash, "say", lambda words, language: "ñ" * 150 if language == "xx" else real(words, language))
    menu = slash.menu(web=True)
    limits.check_discord_menu(menu)
    translations = menu[0]["description_localizations"]
    assert translations["es-419"] == "ñ" * 99 + "…"
    assert {"ru", "zh-CN", "zh-TW"} <= translations.keys() <= {each.value for each in discord.Locale} - {"en-US"}
