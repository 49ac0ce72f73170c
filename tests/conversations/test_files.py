"""Files that the bot sends, and files that come with a command."""

import asyncio

import pytest

from bot.commands import catalogue, files
from bot.commands.requests import Page, Remark
from bot.screens.screen import Button, File, Screen
from tests.standins.chat import Upload

GAME = File("game.ggf", "(;GM[Othello]PB[Лиса];)".encode())


@pytest.fixture(autouse=True)
def echoing(monkeypatch):
    """`/review` sends back the file that it is given, and `/help` a file of its own."""

    def echo(context, command):
        return Page(Screen("Yours", file=command.file)) if command.file else Remark("No file")

    def export(context, command):
        rows = ((Button("Again", "/help"), Button("Rules", "/rules")),)
        return Page(Screen("Mine", rows, file=GAME))

    real = catalogue.commands
    ours = {
        "review": catalogue.Entry("Review", echo, (catalogue.Option("file", File, "A game"),)),
        "help": catalogue.Entry("Export", export),
    }
    for module in ("commands.catalogue", "commands.typed", "adapters.discord.slash"):
        monkeypatch.setattr(f"bot.{module}.commands", lambda **how: real(**how) | ours)


async def test_a_file_goes_in_and_out(world):
    for chat in (world.fox.chat, world.group):
        assert (await world.fox.types("/review", chat, file=GAME)).file == GAME


async def test_no_press_replaces_a_file(world):
    sent = await world.fox.types("/help")
    await world.fox.taps(sent, "Again", "Rules")
    assert [message.file for message in world.fox.chat.messages] == [GAME, GAME, None]


async def test_a_group_that_forbids_files_is_told_so(world):
    world.platform.forbid_files(world.group)
    assert "not allowed to send files" in (await world.fox.types("/help", world.group)).text


async def test_the_limit_is_held_without_a_download(world):
    most, more = (Upload("game.ggf", b"x" * (files.LARGEST + extra)) for extra in (0, 1))
    assert (await world.fox.types("/review", file=most)).file == (most.name, most.content)
    assert "up to 256 KB" in (await world.fox.types("/review", file=more)).text
    assert more.downloads == 0


async def test_a_failed_download_is_named(world):
    assert "could not fetch" in (await world.fox.types("/review", file=Upload(*GAME, status=404))).text


async def test_a_download_holds_up_nobody(world, monkeypatch):
    monkeypatch.setattr("bot.adapters.discord.adapter.DEFER_AFTER", 0.01)
    slow = Upload(*GAME, held=asyncio.Event())
    await world.platform.command(world.fox.user, world.fox.chat, "review", options={"file": slow})
    await world.platform.until(lambda: slow.downloads)
    world.clock.advance_to(world.clock.time + 5)
    await world.platform.command(world.owl.user, world.owl.chat, "start")
    await world.platform.until(lambda: world.owl.chat.messages)
    slow.held.set()
    await world.settle()
    assert [message.file for message in world.fox.chat.messages] == [GAME]


@pytest.mark.only("telegram")
async def test_telegrams_other_ways_to_send_a_file(world):
    fox, telegram = world.fox, world.platform
    for caption in ("", "my game", "e5"):
        await telegram.send_file(fox.user, fox.chat, Upload(*GAME), caption)
        await world.settle()
    await telegram.send_file(fox.user, fox.chat, Upload("cat.mp4", b"x"), animation={})
    await world.settle()
    assert [message.file for message in fox.chat.messages] == [GAME] * 3

    posted = await telegram.send_file(world.owl.user, world.group, upload := Upload(*GAME))
    await fox.types("/stats", world.group, reply_to=posted)
    assert upload.downloads == 0
    assert (await fox.types("/review", world.group, reply_to=posted)).file == GAME

    undeclared = Upload("game.ggf", b"x" * (files.LARGEST + 1), declared=False)
    assert "too large" in (await fox.types("/review", file=undeclared)).text
