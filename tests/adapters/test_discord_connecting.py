"""Logging in to Discord, registering the commands, and knowing whether presses can arrive."""

import asyncio

import pytest

from bot import doctor
from bot.adapters.discord.adapter import invite
from bot.app import App
from bot.errors import StartError
from bot.settings import Settings
from tests.standins.chat import Refused
from tests.standins.discord import SERVER_INSTALL, USER_INSTALL

pytestmark = pytest.mark.only("discord")


@pytest.fixture
def launch(world, monkeypatch):
    """Restarts the bot without waiting for it to be ready, and returns its adapter."""
    made, make = [], App._adapters
    monkeypatch.setattr(App, "_adapters", lambda app, dispatcher: made.append(make(app, dispatcher)) or made[-1])

    async def launch(until):
        await world.stop()
        with monkeypatch.context() as patch:
            patch.setattr(world.platform, "ready", lambda: world.platform.until(until))
            patch.setattr(world, "settle", lambda: asyncio.sleep(0))
            await world.start()
        return made[-1][1][0]

    return launch


async def doctors_link(discord):
    return await invite(discord.token, discord.settings["DISCORD_API_URL"])


@pytest.mark.parametrize(
    ("installs", "contexts"),
    [([SERVER_INSTALL, USER_INSTALL], [0, 1, 2]), ([SERVER_INSTALL], [0, 1]), ([USER_INSTALL], [0, 1, 2])],
)
async def test_commands_are_offered_wherever_the_portal_allows(world, installs, contexts):
    world.platform.installs = installs
    await world.restart()
    declared = [(command["integration_types"], command["contexts"]) for command in world.platform.commands]
    assert declared
    assert declared == [(installs, contexts)] * len(declared)
    assert ("scope=bot" in await doctors_link(world.platform)) == (SERVER_INSTALL in installs)


async def test_commands_are_registered_beside_an_activitys_entry_point(world):
    world.platform.commands.clear()
    world.platform.add_activity()
    [entry_point] = world.platform.commands
    await world.restart()
    assert entry_point.items() <= world.platform.commands[-1].items()
    assert "0 taps" in (await world.fox.types("/bandera")).text


@pytest.mark.parametrize(
    ("fault", "pause"),
    [(Refused(429, "You are being rate limited.", retry_after=900), 900), (Refused(400, "No", code=50240), 1)],
)
async def test_a_refused_command_list_is_sent_again_while_the_bot_receives(world, launch, fault, pause):
    discord, before = world.platform, world.platform.commands
    discord.command_list_faults.append(fault)
    await launch(until=lambda: discord.shards and discord.refusals)
    await discord.command(world.fox.user, world.fox.chat, "bandera")
    assert ("0 taps" in world.fox.chat.messages[-1].text, discord.commands is before) == (True, True)
    world.clock.advance_to(world.clock.time + pause)
    await discord.ready()
    assert discord.commands is not before


async def test_a_command_list_that_hangs_does_not_delay_receiving(world, launch):
    discord, before = world.platform, world.platform.commands
    discord.command_list_faults.append(asyncio.Event())
    await launch(until=lambda: discord.shards and not discord.command_list_faults)
    assert ("0 taps" in (await world.fox.types("/bandera")).text, discord.commands is before) == (True, True)


async def test_the_doctor_fails_while_discord_refuses_the_command_list_and_sends_none_itself(world, launch, tmp_path):
    async def last_finding(url):
        given = {name.lower(): value for name, value in discord.settings.items()}
        return [found async for found in doctor.examine(Settings(database_url=url, **given))][-1]

    discord = world.platform
    discord.commands = []
    discord.command_list_faults.append(Refused(403, "Missing Access", code=50001))
    await launch(until=lambda: discord.shards and discord.refusals)
    well, line = await last_finding(world.database_url)
    assert (well, "Discord lacks" in line) == (False, True)
    well_before_the_first_start, _ = await last_finding(f"sqlite:///{tmp_path}/new.db")
    assert (well_before_the_first_start, discord.commands) == (True, [])
    world.clock.advance_to(world.clock.time + 1)
    await discord.ready()
    assert (await last_finding(world.database_url))[0]


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ({"interactions_endpoint_url": "https://old.example/"}, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Code Grant"),
    ],
)
async def test_the_doctor_names_a_portal_setting_that_stops_the_bot(world, setting, advice):
    world.platform.portal = setting
    with pytest.raises(StartError, match=advice):
        await doctors_link(world.platform)


async def test_the_bot_is_not_connected_until_discord_confirms_each_session(world, launch):
    discord = world.platform
    discord.greeting.clear()
    adapter = await launch(until=lambda: discord.greetings_due)
    for _ in ("log in", "resume"):
        await discord.until(lambda: discord.greetings_due)
        await asyncio.sleep(0.01)  # For the library to file the new socket, which is all that it goes by.
        assert not await adapter.is_connected()
        discord.greeting.set()
        await discord.ready()
        assert await adapter.is_connected()
        discord.greeting.clear()
        await discord.ask_to_reconnect()
    discord.greeting.set()
    await discord.ready()


async def test_the_bot_is_not_connected_while_a_shard_waits_its_turn_to_log_in(world, launch):
    world.settings["discord_shard_count"] = 2
    adapter = await launch(until=lambda: world.platform.shards)
    assert (world.platform.shards, await adapter.is_connected()) == ([(0, 2)], False)


async def test_the_bot_is_not_connected_while_interactions_go_to_a_web_address(world, launch):
    world.platform.portal = {"interactions_endpoint_url": "https://old.example/"}
    adapter = await launch(until=lambda: world.platform.shards)
    assert not await adapter.is_connected()
    await world.fox.types("/help")
    assert await adapter.is_connected()
