"""What the Discord adapter tells the dispatcher about who is asking, and where."""

import pytest

from bot.commands.dispatcher import Dispatcher

pytestmark = pytest.mark.only("discord")


@pytest.fixture
def requests(monkeypatch):
    seen, handle = [], Dispatcher.handle

    async def record(dispatcher, platform, request):
        seen.append(request)
        return await handle(dispatcher, platform, request)

    monkeypatch.setattr(Dispatcher, "handle", record)
    return seen


async def test_only_the_bots_own_dm_is_private(world, requests):
    for chat in (world.fox.chat, world.platform.group_dm(), world.group):
        await world.fox.types("/help", chat)
    assert [request.place.private for request in requests] == [True, False, False]
    assert requests[0].order < requests[1].order < requests[2].order == int(requests[2].origin)


async def test_channels_and_threads_name_their_server(world, requests):
    discord = world.platform
    for chat in (
        world.group,
        discord.channel(world.group),
        discord.topic(world.group),
        discord.group(),
        world.fox.chat,
    ):
        await world.fox.types("/help", chat)
    first, channel, thread, other, dm = (request.place.server for request in requests)
    assert first == channel == thread != other
    assert (bool(first), bool(other), dm) == (True, True, None)


async def test_a_nickname_is_kept_apart_from_the_name(world, requests):
    world.platform.nickname(world.fox.user, world.group, "Boss")
    world.platform.nickname(world.owl.user, world.group, "Intern")
    await world.fox.types("/reversi", world.group, friend=world.owl)
    await world.fox.types("/reversi", world.platform.group(), friend=world.owl)
    names = [(user.name, user.nickname) for request in requests for user in (request.user, request.friend)]
    assert names == [("Fox", "Boss"), ("Owl", "Intern"), ("Fox", None), ("Owl", None)]


async def test_half_of_a_character_in_an_event_leaves_the_gateway_open(world, requests):
    world.platform.nickname(world.fox.user, world.group, "Boss \ud83d")
    await world.fox.types("/help", world.group)
    assert "0 taps" in (await world.owl.types("/bandera")).text
    assert [request.user.name for request in requests] == ["Fox", "Owl"]
