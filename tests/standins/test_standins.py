"""The stand-ins serve the real client libraries and refuse what the platforms refuse."""

import asyncio
from contextlib import asynccontextmanager
from io import BytesIO
from types import SimpleNamespace

import aiohttp
import discord
import pytest
import telegram
import yarl
from discord import ui
from telegram import error

from tests.standins import markdown
from tests.standins.chat import Answer, Button
from tests.standins.discord import DiscordStandIn
from tests.standins.limits import COMPONENTS_V2, Rejected, check_discord, check_telegram
from tests.standins.telegram import TelegramStandIn

KEYBOARD = telegram.InlineKeyboardMarkup([[telegram.InlineKeyboardButton("Go", callback_data="go", style="success")]])
UPDATES = ["message", "callback_query"]
MENU = [{"name": "play", "description": "Play", "options": [{"name": "opponent", "description": "Who", "type": 6}]}]


@pytest.fixture
def clock():
    return SimpleNamespace(seconds=0)


@pytest.fixture
async def tg(clock):
    standin = TelegramStandIn(lambda: clock.seconds)
    await standin.start()
    yield standin
    await standin.stop()


@pytest.fixture
async def bot(tg):
    async with telegram_bot(tg, tg.token) as bot:
        yield bot


@pytest.fixture
async def dc(clock, monkeypatch):
    standin = DiscordStandIn(lambda: clock.seconds)
    await standin.start()
    gateway = yarl.URL(standin.settings["DISCORD_GATEWAY_URL"])
    monkeypatch.setattr(discord.http.Route, "BASE", standin.settings["DISCORD_API_URL"])
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    yield standin
    await standin.stop()


@pytest.fixture
async def client(dc):
    async with connected(dc, discord.AutoShardedClient) as client:
        yield client


def telegram_bot(tg, token):
    return telegram.Bot(token, base_url=f"{tg.settings['TELEGRAM_API_URL']}/bot")


@asynccontextmanager
async def connected(dc, kind):
    async with kind(intents=discord.Intents(guilds=True)) as client:
        await client.login(dc.token)
        await client.http.bulk_upsert_global_commands(client.application_id, MENU)
        running = asyncio.create_task(client.connect(reconnect=False))
        await dc.ready()
        yield client
    await running


async def polled(bot, action):
    """Start a user's action; return the update that the bot confirms, and the action's task."""
    task = asyncio.create_task(action)
    [update] = await bot.get_updates(timeout=30, allowed_updates=UPDATES)
    await bot.get_updates(update.update_id + 1, allowed_updates=UPDATES)
    return update, task


async def received(client, action):
    """Start a user's action; return the interaction that the bot gets, and the action's task."""
    task = asyncio.create_task(action)
    return await client.wait_for("interaction"), task


def layout(text, *items):
    view = ui.LayoutView()
    for item in (ui.TextDisplay(text), *items):
        view.add_item(item)
    view.stop()
    return view


def go_row():
    return ui.ActionRow(ui.Button(label="Go", custom_id="go", style=discord.ButtonStyle.green))


async def test_a_telegram_bot_holds_a_conversation_in_a_topic(tg, bot, clock):
    fox, owl, topic = tg.user("Fox", "fox", "zh"), tg.user("🦉 Owl"), tg.topic(tg.group())
    await bot.set_my_commands([("play", "Play")], language_code="ru")
    update, command = await polled(bot, tg.command(fox, topic, "play", "🎲 @elk", {"opponent": owl}))
    await command
    await tg.ready()
    assert list(update.message.parse_entities().values()) == ["/play", "@elk", "🦉 Owl"]
    assert update.effective_user.language_code == "zh-hans"

    posted = await bot.send_message(topic.id, "@FOX", reply_markup=KEYBOARD, message_thread_id=topic.thread)
    [board] = topic.messages
    assert (board.pinged, board.buttons) == ({fox.id}, [Button("Go", "go", "green")])
    update, press = await polled(bot, tg.press(owl, board, board.buttons[0]))
    await update.callback_query.answer("12", show_alert=True)
    assert await press == Answer("12", alert=True)

    update, again = await polled(bot, tg.redeliver())
    await again
    with pytest.raises(error.BadRequest, match="too old"):
        await update.callback_query.answer()
    clock.seconds += 1
    await posted.edit_text("Over")
    with pytest.raises(error.BadRequest, match="not modified"):
        await posted.edit_text("Over")
    assert (board.text, board.rows, board.edits, tg.writes, tg.violations) == ("Over", [], 1, 2, [])


async def test_a_telegram_photo_changes_by_media_or_caption(tg, bot, clock):
    group = tg.group()
    posted = await bot.send_photo(group.id, b"one", "First")
    clock.seconds += 1
    await posted.edit_media(telegram.InputMediaPhoto(b"two", "Second"))
    clock.seconds += 1
    await posted.edit_caption("Third")
    with pytest.raises(error.BadRequest, match="no text"):
        await posted.edit_text("Fourth")
    assert [(message.picture, message.text) for message in group.messages] == [(b"two", "Third")]
    await posted.delete()
    with pytest.raises(error.BadRequest, match="not found"):
        await posted.edit_caption("Fifth")


async def test_telegram_fails_in_ways_that_are_not_the_bots_fault(tg, bot):
    group = tg.group()
    for kind, expected in {"flood": error.RetryAfter, "blocked": error.Forbidden, "server": error.NetworkError}.items():
        tg.fail(kind)
        with pytest.raises(expected):
            await bot.send_message(group.id, "Lost")
    tg.fail("timeout", applied=True)
    with pytest.raises(error.NetworkError):
        await bot.send_message(group.id, "Arrived")
    with pytest.raises(error.Forbidden):
        await bot.send_message(tg.user("Fox").id, "Unasked")
    with pytest.raises(error.InvalidToken):
        async with telegram_bot(tg, "1:wrong"):
            pass
    old_id = group.id
    await tg.upgrade(group, announce=False)
    with pytest.raises(error.ChatMigrated, match=str(group.id)):
        await bot.send_message(old_id, "Moved")
    assert ([message.text for message in group.messages], tg.violations) == (["Arrived"], [])


async def test_telegram_records_floods_and_broken_limits(tg, bot, clock):
    group = tg.group()
    for _ in range(20):
        clock.seconds += 1
        await bot.send_message(group.id, "Tap")
    for rule in ("1 in 1 s", "20 in 60 s"):
        with pytest.raises(error.RetryAfter):
            await bot.send_message(group.id, "Tap")
        assert rule in tg.violations.pop()
        clock.seconds += 1
    for call in (bot.send_message(group.id, " Tap"), bot.get_updates(), bot.set_my_commands([("Play", "Play")])):
        with pytest.raises(error.BadRequest):
            await call
    assert len(tg.violations) == 3


async def test_stopping_ends_a_long_poll(tg, bot):
    await bot.set_my_commands([("play", "Play")])
    poll = asyncio.create_task(bot.get_updates(timeout=600, allowed_updates=UPDATES))
    await tg.ready()
    await tg.stop()
    with pytest.raises(error.NetworkError):
        await poll


@pytest.mark.parametrize("place", ["private", "group", "thread"])
async def test_a_discord_bot_holds_a_conversation(dc, client, place):
    fox, owl = dc.user("Fox", language="zh"), dc.user("Owl")
    chat = {"private": dc.private(fox), "group": dc.group(), "thread": dc.topic(dc.group())}[place]
    interaction, command = await received(client, dc.command(fox, chat, "play", options={"opponent": owl}))
    assert (interaction.channel_id, interaction.user.display_name) == (chat.id, "Fox")
    assert interaction.locale is discord.Locale.chinese
    select = ui.ActionRow(ui.Select(custom_id="size", options=[discord.SelectOption(label="Big", value="9")]))
    response = await interaction.response.send_message(view=layout(rf"<@{owl.id}> \*up\*", go_row(), select))
    await command
    [board] = chat.messages
    assert (board.id, board.text, board.styled, board.pinged) == (response.message_id, "Owl *up*", False, {owl.id})
    assert board.rows == [[Button("Go", "go", "green")], [Button("Big", "9", select="size")]]

    interaction, press = await received(client, dc.press(fox, board, board.buttons[1]))
    assert interaction.data["values"] == ["9"]
    await interaction.response.defer()
    answer = await press
    await interaction.followup.send(view=layout("Not yet"), ephemeral=True, wait=True)
    view = layout("**Over**", ui.MediaGallery(discord.MediaGalleryItem("attachment://board.png")))
    await interaction.edit_original_response(view=view, attachments=[discord.File(BytesIO(b"png"), "board.png")])
    assert (answer.text, board.picture, board.styled, board.edits) == ("Not yet", b"png", True, 1)

    interaction, again = await received(client, dc.redeliver())
    with pytest.raises(discord.HTTPException, match="40060"):
        await interaction.response.defer()
    await again
    assert dc.violations == []


async def test_a_discord_placeholder_is_filled_and_outlives_the_bot(dc):
    fox, group = dc.user("Fox"), dc.group()
    async with connected(dc, discord.Client) as client:
        interaction, command = await received(client, dc.command(fox, group, "play"))
        await interaction.response.defer(ephemeral=True)
        await command
        await interaction.followup.send(view=layout("Fleet", go_row()))
    [fleet] = group.messages
    async with connected(dc, discord.AutoShardedClient) as client:
        interaction, press = await received(client, dc.press(fox, fleet, fleet.buttons[0]))
        await interaction.response.edit_message(view=layout("Sunk"))
        await press
        assert (await interaction.original_response()).id == fleet.id
    assert (fleet.text, fleet.visible_to, fleet.edits, dc.violations) == ("Sunk", fox.id, 1, [])


async def test_discord_fails_in_ways_that_are_not_the_bots_fault(dc, client):
    fox, group = dc.user("Fox"), dc.group()
    channel = client.get_partial_messageable(group.id)
    dc.fail("blocked")
    with pytest.raises(discord.Forbidden):
        await channel.send(view=layout("Lost"))
    dc.fail("timeout", applied=True)
    with pytest.raises(aiohttp.ClientError):
        await channel.send(view=layout("@everyone", go_row()))
    [board] = group.messages
    dc.fail("late")
    interaction, press = await received(client, dc.press(fox, board, board.buttons[0]))
    with pytest.raises(discord.NotFound, match="10062"):
        await interaction.response.defer()
    await press
    dc.delete(board)
    with pytest.raises(discord.NotFound, match="10008"):
        await channel.get_partial_message(board.id).edit(view=layout("Gone"))
    with pytest.raises(ValueError, match="does not take"):
        await dc.command(fox, group, "play", options={"opponent": "Owl"})
    with pytest.raises(discord.LoginFailure):
        async with discord.Client(intents=discord.Intents(guilds=True)) as stranger:
            await stranger.login("wrong")
    assert (board.pinged, dc.violations) == ({"everyone"}, [])


async def test_discord_records_missed_deadlines_and_misused_routes(dc, client, clock):
    fox, group = dc.user("Fox"), dc.group()
    slow, first = await received(client, dc.command(fox, group, "play"))
    clock.seconds += 4
    prompt, second = await received(client, dc.command(fox, group, "play"))
    secret = await prompt.response.send_message(view=layout("Secret"), ephemeral=True)
    clock.seconds += 901
    in_channel = client.get_partial_messageable(group.id).get_partial_message(secret.message_id)
    for call in (
        slow.response.defer(),
        prompt.followup.send("Hi"),
        in_channel.edit(content="Hi"),
        client.fetch_user(1),
    ):
        with pytest.raises(discord.HTTPException):
            await call
    await asyncio.gather(first, second)
    assert len(dc.violations) == 4


async def test_discord_records_floods(dc, client):
    group = dc.group()
    interaction, command = await received(client, dc.command(dc.user("Fox"), group, "play"))
    await interaction.response.defer()
    await command
    # The library would sleep through a 429, so these calls go round it.
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {dc.token}"}) as http:
        for route, allowed in {f"channels/{group.id}/messages": 1, f"webhooks/1/{interaction.token}": 5}.items():
            for expected in [200] * allowed + [429]:
                async with http.post(f"{dc.settings['DISCORD_API_URL']}/{route}", json={"content": "Tap"}) as reply:
                    assert reply.status == expected
    assert len(dc.violations) == 2


def keyboard(widths, label="x", data="x"):
    rows = [[{"text": label, "callback_data": data}] * width for width in widths]
    return {"text": "x", "reply_markup": {"inline_keyboard": rows}}


def bold(text, *ranges):
    return {"text": text, "entities": [{"type": "bold", "offset": start, "length": size} for start, size in ranges]}


def v2(*parts):
    components = [{"type": 10, "content": part} if isinstance(part, str) else part for part in parts]
    return {"flags": COMPONENTS_V2, "components": components}


def row(ids, label="x"):
    return {"type": 1, "components": [{"type": 2, "style": 2, "label": label, "custom_id": each} for each in ids]}


def menu(size):
    options = [{"label": "x", "value": str(number)} for number in range(size)]
    return {"type": 1, "components": [{"type": 3, "custom_id": "x", "options": options}]}


EDGES = {
    "buttons in a row: 9": (check_telegram, keyboard([8]), keyboard([9])),
    "buttons: 101": (check_telegram, keyboard([5] * 20), keyboard([5] * 20 + [1])),
    "markup bytes": (check_telegram, keyboard([5] * 20, "x" * 60), keyboard([5] * 20, "x" * 80)),
    "callback_data": (check_telegram, keyboard([1], data="я" * 32), keyboard([1], data="я" * 33)),
    "text length: 4098": (check_telegram, {"text": "🟥" * 2048}, {"text": "🟥" * 2049}),
    "caption length": (check_telegram, {"caption": "x" * 1024}, {"media": {"caption": "x" * 1025}}),
    "entities": (check_telegram, bold("x", *[(0, 1)] * 100), bold("x", *[(0, 1)] * 101)),
    "range 0-1": (check_telegram, bold("🟥", (0, 2)), bold("🟥", (0, 1))),
    "range 1-3": (check_telegram, bold("xy", (1, 1)), bold("xy", (1, 2))),
    "leading spaces": (check_telegram, {"text": "x "}, {"text": " x"}),
    "buttons in a row: 6": (check_discord, v2(row("abcde")), v2(row("abcdef"))),
    "rows": (check_discord, {"components": [*map(row, "abcde")]}, {"components": [*map(row, "abcdef")]}),
    "components: 41": (check_discord, v2(*"x" * 38, row("a")), v2(*"x" * 38, row("ab"))),
    "text length: 4001": (check_discord, v2("x" * 3999, "x"), v2("x" * 4000, "x")),
    "content together": (check_discord, {"content": "x"}, v2("x") | {"content": "x"}),
    "select options": (check_discord, v2(menu(25)), v2(menu(26))),
    "label length": (check_discord, v2(row("a", "x" * 80)), v2(row("a", "x" * 81))),
    "custom_id length": (check_discord, v2(row(["x" * 100])), v2(row(["x" * 101]))),
    "repeated custom_id": (check_discord, v2(row("a"), row("b")), v2(row("a"), row("a"))),
    "spans: 200": (check_discord, v2("🟥" * 199, "🟥" * 199), v2("🟥" * 197 + "1️⃣ <@1> **x**")),
    "drawn huge": (check_discord, v2("🟥" * 31, "🟥 x"), v2("🟥" * 15 + "\n" + "🟥" * 15)),
    "regional indicators": (check_discord, v2("🇦\u200b🇧 x"), v2("🇦🇧 x")),
}


@pytest.mark.parametrize("reason", EDGES)
def test_each_limit_falls_between_two_messages(reason):
    check, allowed, refused = EDGES[reason]
    check(allowed)
    with pytest.raises(Rejected, match=reason):
        check(refused)


@pytest.mark.parametrize("text", ["*a*", "_a_", "~~a~~", "||a||", "`a`", "# a", "> a", "- a", "<#1>", "http://a.test"])
def test_markdown_styles_a_text_until_it_is_escaped(text):
    escaped = "".join(letter if letter.isalnum() or letter.isspace() else f"\\{letter}" for letter in text)
    assert (markdown.count_spans(text), markdown.count_spans(escaped)) == (1, 0)
    assert markdown.shown(escaped, {}) == text
