"""Telegram's own kinds of chat, command and error."""

import pytest
from telegram.error import BadRequest, Forbidden

from bot.adapters.telegram import messages
from bot.commands import typed
from bot.commands.dispatcher import Dispatcher
from bot.delivery.platform import DeliveryError, MessageGone, PictureRefused, Target, ThreadGone, Unreachable
from bot.games.display import BLANK
from bot.screens.screen import Screen
from bot.storage.models.chats import Place
from tests.world import labels, last_line

pytestmark = pytest.mark.only("telegram")


@pytest.fixture
def handed_in(monkeypatch):
    """Each (adapter, request) that reaches the core."""
    seen, handle = [], Dispatcher.handle

    async def watched(self, platform, request, *rest):
        seen.append((platform, request))
        return await handle(self, platform, request, *rest)

    monkeypatch.setattr(Dispatcher, "handle", watched)
    return seen


async def test_a_game_among_a_channels_comments_stays_there(world):
    comments = world.platform.comments(world.group)
    board = await world.fox.types("/reversi", comments, friend=world.owl)
    await world.owl.taps(board, "Accept")
    await world.restart()
    await world.wait(185)
    assert "⏰" in comments.messages[-1].text
    assert "/reversi" in (await world.elk.types("/help", comments)).text
    world.platform.delete(board)
    assert last_line(await world.fox.types("/move d3", comments)) == "⚪ Owl to move"
    assert world.group.messages == []


async def test_a_reply_to_a_deleted_comment_stays_under_the_post(world, handed_in):
    comments = world.platform.comments(world.group)
    gone = await world.fox.types("/help", comments)
    [(adapter, request)] = handed_in
    world.platform.delete(gone)
    await world.wait(5)
    await adapter.post(Target(request.place, str(gone.id)), Screen("Here"))
    assert ([each.text for each in comments.messages], request.replied_message) == (["Here"], None)


async def test_other_bots_commands_get_silence_and_cost_few_calls(world):
    world.platform.calls.clear()
    for line in ["/top10@other_bot", "/top10", "/help@other_bot", "/roll@dice_bot"] * 3:
        assert await world.fox.types(line, world.group) is None
    assert world.platform.calls["getMe"] == 1
    for number in range(10):
        await world.fox.types(f"/help@other{number}_bot", world.group)
    assert world.platform.calls["getMe"] == 5


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("/bandera5", ("bandera", "5")),
        ("/bandera5x5@Our_Bot white", ("bandera", "5x5 white")),
        ("/bandera5@other_bot", None),
        ("/top10_week@other_bot", None),
    ],
)
def test_digits_may_come_between_a_command_and_its_bot(text, meant):
    assert typed.read(text, private=False, bot_username="our_bot") == meant


async def test_the_bot_answers_to_a_new_name_at_once(world):
    await world.fox.types("/help@other_bot", world.group)
    world.platform.rename_bot("new_name_bot")
    assert "/reversi" in (await world.fox.types("/help@New_Name_Bot", world.group)).text
    assert await world.fox.types("/help@tabletap_bot", world.group) is None


async def test_start_links_follow_a_new_name(world):
    board = await world.game_of("/battleship")
    world.platform.rename_bot("second_bot")
    await world.fox.taps(board, "Arrange")
    assert world.fox.answer.url.startswith("https://t.me/second_bot?start=")
    world.platform.rename_bot("third_bot")
    await world.wait(60)
    assert "https://t.me/third_bot?start=join" in (await world.elk.types("/reversi invite")).text


async def test_a_mention_of_the_bot_itself_carries_its_identity(world, handed_in):
    await world.fox.types("/reversi @TableTap_Bot 3", world.group)
    [(adapter, command)] = handed_in
    assert (command.friend.id, command.text) == (adapter.identity, "3")


async def test_an_origin_survives_redelivery_and_names_only_the_bot(world, handed_in):
    await world.fox.types("/help")
    await world.platform.redeliver()
    await world.fox.types("/help")
    await world.stop()
    world.platform.replace_bot()
    await world.start()
    await world.fox.types("/help")
    first, again, second, other_bots = (request for _, request in handed_in)
    assert (first.origin, first.order) == (again.origin, again.order)
    assert second.order > first.order == other_bots.order
    assert len({first.origin, second.origin, other_bots.origin}) == 3
    assert str(world.fox.id) not in first.origin


async def test_the_bot_greets_a_group_so_that_bare_commands_reach_it(world):
    await world.platform.add_bot(world.fox.user, world.group)
    await world.settle()
    await world.platform.add_bot(world.fox.user, world.platform.group(), was="member", becomes="administrator")
    await world.settle()
    assert (len(world.group.messages), world.platform.writes) == (1, 1)
    assert "0 taps" in (await world.owl.types("/bandera", world.group)).text


async def test_reversi_is_drawn_even_if_blank_labels_are_refused(world):
    board = await world.fox.types("/reversi 1")
    blanks = labels(board).count(BLANK)
    world.platform.refuses_blank_labels = True
    world.platform.calls.clear()
    for person in (world.owl, world.elk):
        assert labels(await person.types("/reversi 1")).count("·") == blanks > 0
    assert world.platform.calls["sendMessage"] == 3


@pytest.mark.parametrize(
    ("trouble", "of_topic", "meaning"),
    [
        ("delete_topic", True, ThreadGone),
        ("close_topic", True, ThreadGone),
        ("switch_off_topics", False, ThreadGone),
        ("forbid_photos", False, PictureRefused),
        ("shut_out", False, Unreachable),
    ],
)
async def test_a_refused_post_says_what_is_still_possible(world, handed_in, trouble, of_topic, meaning):
    topic = world.platform.topic(world.group)
    await world.fox.types("/help", topic)
    [(adapter, _)] = handed_in
    getattr(world.platform, trouble)(topic if of_topic else world.group)
    place = Place("telegram", str(topic.id), private=False, thread=str(topic.thread))
    with pytest.raises(meaning):
        await adapter.post(Target(place), Screen("Board", picture=b"PNG"))


async def test_a_closed_general_topic_leaves_nowhere_to_write(world, handed_in):
    await world.fox.types("/help", world.group)
    [(adapter, request)] = handed_in
    world.platform.close_topic(world.group)
    with pytest.raises(Unreachable):
        await adapter.post(Target(request.place), Screen("Board"))


MEANINGS = {
    Unreachable: "have no write access to the chat; not enough rights to send text messages to the chat;"
    " chat not found; need administrator rights in the channel chat; CHAT_RESTRICTED; CHANNEL_PRIVATE;"
    " CHAT_WRITE_FORBIDDEN;"
    " CHAT_SEND_PLAIN_FORBIDDEN; PEER_ID_INVALID; USER_IS_BLOCKED; user is deactivated; bot was kicked",
    ThreadGone: "message thread not found; TOPIC_CLOSED; TOPIC_DELETED",
    PictureRefused: "not enough rights to send photos to the chat; CHAT_SEND_GIFS_FORBIDDEN",
    MessageGone: "message to edit not found; message can't be edited; MESSAGE_ID_INVALID",
    DeliveryError: "message is too long",
}


@pytest.mark.parametrize("meaning", MEANINGS)
def test_each_error_text_has_its_meaning(meaning):
    texts = MEANINGS[meaning].split("; ")
    found = {text: type(messages.meaning(BadRequest(f"Bad Request: {text}"))) for text in texts}
    assert found == dict.fromkeys(texts, meaning)


def test_a_403_can_forbid_pictures_alone():
    assert type(messages.meaning(Forbidden("Forbidden: CHAT_SEND_PHOTOS_FORBIDDEN"))) is PictureRefused
    assert type(messages.meaning(Forbidden("Forbidden: bot is not a member"))) is Unreachable
