"""Discord's two ways to write, by the channel and by interaction tokens, and who gets to see what."""

import asyncio

import pytest

from bot.commands.dispatcher import Dispatcher
from bot.delivery.platform import MessageGone, PictureRefused, Target, Unreachable
from bot.screens.screen import Button, Screen
from bot.storage.models.chats import Place
from tests.conversations.playing import legal
from tests.world import button, grid, has

pytestmark = pytest.mark.only("discord")

MINUTE, DAY = 60, 24 * 60 * 60


@pytest.fixture(params=["group DM", "server without the bot", "hidden channel"])
def outside(request, world):
    """A chat that the bot cannot reach through its channel. No request may be wasted on finding that out."""
    if request.param == "hidden channel":
        world.platform.shut_out(world.group)
    else:
        world.group = world.platform.group_dm() if request.param == "group DM" else world.platform.group(with_bot=False)
    yield world.group
    assert world.platform.refusals == []


@pytest.fixture
async def adapter(world, monkeypatch):
    """The running one, caught as it handles a command."""
    seen, handle = [], Dispatcher.handle
    with monkeypatch.context() as patch:
        patch.setattr(
            Dispatcher,
            "handle",
            lambda dispatcher, given, request: seen.append(given) or handle(dispatcher, given, request),
        )
        await world.elk.types("/help")
    return seen[0]


def target(chat, message=None, only_for=None):
    return Target(Place("discord", str(chat.id), private=False), message, only_for=only_for and str(only_for.id))


def public(chat):
    return [message for message in chat.messages if message.visible_to is None]


async def test_two_friends_play_where_the_bot_is_not(world, outside):
    board = await world.game_of("/reversi")
    assert "your challenge is accepted" in outside.messages[-1].pushed
    await world.fox.plays(board, "d3")
    await world.owl.types("/move c3", outside)
    assert "Fox to move" in board.text
    await world.wait(3 * MINUTE + 5)
    reminder = outside.messages[-1]
    assert ("it is your move" in reminder.pushed, reminder.pinged, reminder.visible_to) == (True, {world.fox.id}, None)
    await world.wait(10 * MINUTE + 5)
    assert has(board, "Claim")
    assert [message for message in outside.messages if grid(message)] == [board]


async def test_a_commands_token_draws_typed_moves_and_the_computers_replies(world, outside):
    board = await world.fox.types("/reversi 1", outside)
    for discs in range(6, 18, 2):
        await world.fox.types(f"/move {legal(board)[0]}", outside)
        assert sum(map("".join(grid(board)).count, "⚫⚪⬛⬜")) == discs
    assert public(outside) == [board]


async def test_a_hint_is_drawn_where_the_bot_is_not(world, outside):
    board = await world.fox.types("/reversi 1", outside)
    await world.fox.taps(board, "Hint")
    assert [each.style for each in board.buttons].count("green") == 1


async def test_a_follow_ups_token_draws_its_board(world, outside):
    menu = await world.fox.types("/start", outside)
    await world.fox.taps(menu, "Bandera")
    board = public(outside)[-1]
    await world.fox.types("/move a1", outside)
    assert "1 tap ·" in board.text


async def test_a_watched_game_is_drawn_by_its_commands_token(world):
    chat = world.platform.group_dm()
    board = await world.fox.types("/reversi 1 watch", chat)
    for _ in range(12):
        await world.wait(2)
    assert (board.edits, chat.messages, world.platform.refusals) == (12, [board], [])


async def test_fleets_stay_secret_where_the_bot_is_not(world, outside):
    board = await world.game_of("/battleship")
    before = public(outside)
    for person in (world.fox, world.owl):
        await person.taps(board, "fleet")
        assert (outside.messages[-1].visible_to, bool(grid(outside.messages[-1]))) == (person.id, True)
    assert public(outside) == before


async def test_a_board_whose_tokens_have_lapsed_is_posted_again_by_the_next_command(world, outside):
    old = await world.fox.types("/bandera", outside)
    await world.wait(16 * MINUTE)
    await world.fox.types("/move a1", outside)
    assert ["1 tap ·" in message.text for message in public(outside)] == [False, True]
    assert public(outside)[0] is old


async def test_with_no_token_left_the_chat_is_out_of_reach(world, outside, adapter):
    board = await world.fox.types("/bandera", outside)
    await world.wait(16 * MINUTE)
    for write in (adapter.edit, adapter.post):
        with pytest.raises(Unreachable):
            await write(target(outside, str(board.id)), Screen("Late"))


async def test_a_channel_that_refuses_without_warning_is_written_to_by_tokens(world, adapter):
    board = await world.fox.types("/bandera", world.group)
    await world.wait(16 * MINUTE)
    await world.owl.types("/help", world.group)
    world.platform.shut_out(world.group)
    with pytest.raises(MessageGone):
        await adapter.edit(target(world.group, str(board.id)), Screen("Again"))
    await adapter.post(target(world.group), Screen("Again"))
    assert public(world.group)[-1].text == "Again"


async def test_a_channel_that_takes_edits_but_no_posts_is_asked_only_for_edits(world):
    world.platform.forbid_posts(world.group)
    board = await world.fox.types("/bandera", world.group)
    await world.wait(16 * MINUTE)
    await world.fox.types("/move a1", world.group)
    assert "1 tap ·" in board.text
    world.platform.delete(board)
    await world.fox.types("/move c3", world.group)
    assert ("2 taps" in public(world.group)[-1].text, world.platform.refusals) == (True, [10008])


async def test_a_user_installs_token_posts_no_more_than_its_five_follow_ups(world, adapter):
    chat = world.platform.group_dm()
    await world.fox.types("/help", chat)
    for _ in range(5):
        await adapter.post(target(chat), Screen("More"))
    with pytest.raises(Unreachable):
        await adapter.post(target(chat), Screen("Too many"))
    assert (len(public(chat)), world.platform.refusals) == (5, [])


async def test_a_press_answered_too_late_is_drawn_by_an_earlier_token(world):
    chat = world.platform.group_dm()
    board = await world.fox.types("/bandera", chat)
    world.platform.fail("late")
    await world.fox.plays(board, "a1")
    assert ("1 tap ·" in board.text, chat.messages) == (True, [board])


@pytest.mark.parametrize("error", [-3600, 3600])
async def test_setting_the_systems_clock_does_not_change_a_tokens_life(world, adapter, error):
    chat, world.platform.now = world.platform.group_dm(), world.clock.monotonic
    board = await world.fox.types("/bandera", chat)
    world.clock.error = error
    await adapter.edit(target(chat, str(board.id)), Screen("In time"))
    assert board.text == "In time"
    await world.wait(16 * MINUTE)
    with pytest.raises(Unreachable):
        await adapter.edit(target(chat, str(board.id)), Screen("Late"))


async def test_a_secret_goes_only_by_its_owners_token(world, adapter):
    board = await world.owl.types("/bandera", world.group)
    with pytest.raises(Unreachable):
        await adapter.post(target(world.group, str(board.id), only_for=world.fox), Screen("Secret"))
    await world.fox.types("/help", world.group)
    await world.owl.types("/help", world.group)
    posted = await adapter.post(target(world.group, only_for=world.fox), Screen("Secret"))
    await adapter.edit(target(world.group, posted, only_for=world.fox), Screen("Newer secret"))
    assert (world.group.messages[-1].text, world.group.messages[-1].visible_to) == ("Newer secret", world.fox.id)
    await world.wait(16 * MINUTE)
    await world.owl.types("/help", world.group)
    with pytest.raises(Unreachable):
        await adapter.edit(target(world.group, posted, only_for=world.fox), Screen("Late"))
    await world.fox.types("/help", world.group)
    with pytest.raises(MessageGone):
        await adapter.edit(target(world.group, posted, only_for=world.fox), Screen("Late"))


async def test_a_secret_is_never_edited_into_a_public_message(world, adapter):
    board = await world.fox.types("/bandera", world.group)
    with pytest.raises(MessageGone):
        await adapter.edit(target(world.group, str(board.id), only_for=world.fox), Screen("Secret"))
    assert grid(board)


@pytest.fixture
def slow_dispatcher(world, monkeypatch):
    """Each command is handled only once it has been deferred."""
    handle = Dispatcher.handle

    async def late(dispatcher, platform, request):
        await world.platform.until(lambda: world.platform.last_interaction.original)
        return await handle(dispatcher, platform, request)

    monkeypatch.setattr("bot.adapters.discord.adapter.DEFER_AFTER", 0)
    monkeypatch.setattr(Dispatcher, "handle", late)


@pytest.mark.parametrize("command", ["/stats", "/move a1"])
async def test_a_slow_commands_private_reply_stays_private(world, slow_dispatcher, command):
    await world.fox.types(command, world.group)
    assert [message.visible_to for message in world.group.messages] == [world.fox.id]


async def test_a_slow_commands_board_is_public_and_goes_on_being_drawn(world, outside, slow_dispatcher):
    board = await world.fox.types("/bandera", outside)
    assert (outside.messages, board.visible_to) == ([board], None)
    await world.fox.types("/move a1", outside)
    assert ("1 tap ·" in board.text, public(outside)) == (True, [board])


async def test_a_reminder_reopens_an_archived_thread(world):
    thread = world.group = world.platform.topic(world.group)
    await world.game_of("/reversi slow")
    world.platform.archive(thread)
    await world.wait(DAY + 5)
    board, reminder = thread.messages[-2:]
    assert ("it is your move" in reminder.pushed, reminder.pinged) == (True, {world.fox.id})
    await world.wait(2 * DAY + 5)
    assert has(board, "Claim")


@pytest.mark.parametrize(("forewarned", "refusals"), [(True, []), (False, [50013, 50013])])
async def test_a_channel_that_forbids_attachments_refuses_only_pictures(world, adapter, forewarned, refusals):
    if forewarned:
        world.platform.forbid_pictures(world.group)
    board = await world.fox.types("/bandera", world.group)
    world.platform.forbid_pictures(world.group)
    for write in (adapter.post, adapter.edit):
        with pytest.raises(PictureRefused):
            await write(target(world.group, str(board.id)), Screen("Board", picture=b"png"))
    await adapter.edit(target(world.group, str(board.id)), Screen("Words"))
    assert (board.text, world.platform.refusals) == ("Words", refusals)


async def test_a_challenge_pushes_its_text_and_then_becomes_the_board(world):
    board = await world.fox.types("/reversi", world.group, friend=world.owl)
    assert (board.pushed, board.pinged) == (board.text, {world.owl.id})
    await world.owl.taps(board, "Accept")
    assert len(grid(board)) == 8


async def test_a_notice_pushes_its_text_and_keeps_its_buttons(world, adapter):
    await adapter.post(target(world.group), Screen("Your *move*", ((Button("Show", "/board 1"),),), notice=True))
    [notice] = world.group.messages
    assert (notice.pushed, button(notice, "Show").data) == ("Your *move*", "/board 1")


async def test_a_write_cancelled_during_a_global_429_does_not_hold_back_the_next(world, adapter, monkeypatch):
    gate, shut = adapter._client.http._global_over, asyncio.Event()
    monkeypatch.setattr(gate, "clear", lambda: (asyncio.Event.clear(gate), shut.set()))
    world.platform.flood_globally(25)
    posting = asyncio.create_task(adapter.post(target(world.group), Screen("First")))
    await shut.wait()
    posting.cancel()
    await asyncio.wait([posting])
    await adapter.post(target(world.group), Screen("Second"))
    assert [message.text for message in world.group.messages] == ["Second"]
