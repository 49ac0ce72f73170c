"""A running bot, a stand-in platform, and people who type and tap there. Conversation tests are written on this."""

import asyncio
import math
import re
from contextlib import suppress
from random import Random
from unittest.mock import patch

from bot.app import App
from bot.commands import catalogue
from bot.screens import buttons
from bot.settings import Settings
from tests.databases import database_at
from tests.fake_clock import FakeClock
from tests.standins.chat import Upload

A_TAP, A_DOUBLE_TAP = 0.7, 0.15
"""Seconds since the press before."""
CELL = re.compile(r"[a-o]\d{1,2}")
SHAPES = {"clock": r"\d+\+\d+", "length": r"\d+[mhd]"}
"""What belongs in each of Discord's options that take a word of their own form."""
# These sleep for as long as the bot runs, so the world does not skip time for them by itself.
ENDLESS = (
    "keep_time",
    "Computer._attend",
    "BackgroundJob._work",
    "Engines.warm_up",
    "sweep",
    "direct",
    "TelegramAdapter.run",
    "publish",
)


class World:
    def __init__(self, platform, clock, database_url):
        self.platform, self.clock, self.database_url = platform, clock, database_url
        self.platforms = [platform]
        self.rng = Random(7)
        self.settings = {"telegram_token": None, "discord_token": None, "thinking_seconds": 0.03, "port": 0}
        self.fox, self.owl, self.elk = (self.person(name, name.lower()) for name in ("Fox", "Owl", "Elk"))
        self.group = platform.group()
        platform.admins.add(self.fox.user)

    @classmethod
    async def playground(cls, database_url, port):
        """A bot with no token, whose people are in a browser."""
        world = cls.__new__(cls)
        world.clock, world.platforms, serving = FakeClock(), [], asyncio.Event()
        world.app = App(Settings(database_url=database_url, port=port, thinking_seconds=0.03), world.clock, Random(7))
        world.running = asyncio.create_task(world.app.run(lambda address: serving.set()))
        await serving.wait()
        return world

    @property
    def on_telegram(self):
        return self.platform.name == "telegram"

    def sql(self, statement):
        """Run it on a connection of its own, and return any rows."""
        with database_at(self.database_url) as connection:
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

    def person(self, name, username=None, platform=None, **traits):
        platform = platform or self.platform
        return Person(self, platform, platform.user(name, username, **traits))

    async def start(self):
        given = {name.lower(): value for platform in self.platforms for name, value in platform.settings.items()}
        given = self.settings | given
        self.app = App(Settings(database_url=self.database_url, **given), self.clock, self.rng)
        self.running = asyncio.create_task(self.app.run(print))
        ready = asyncio.gather(*(platform.ready() for platform in self.platforms))
        done, _ = await asyncio.wait([self.running, ready], return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
        await self.settle()

    async def stop(self):
        self.running.cancel()
        with suppress(asyncio.CancelledError):
            await self.running
        for platform in self.platforms:
            await platform.hung_up()

    async def restart(self, after=0):
        await self.stop()
        self.clock.time += after
        await self.start()

    async def wait(self, seconds):
        """Time passes while the bot runs. One heartbeat stands for all that it would have made meanwhile."""
        with patch.multiple("bot.storage.downtime", UNNOTICED_SECONDS=math.inf, STALL_SECONDS=math.inf):
            await self.suspend(seconds)

    async def suspend(self, seconds):
        """Time passes in which the bot can do nothing."""
        self.clock.advance_to(self.clock.time + seconds)
        await self.settle()

    async def settle(self, skip_pauses=True):
        """Wait until the bot has nothing left to do, skipping over its pauses."""
        while True:
            pauses = [
                at for task, (at, _) in self.clock.sleepers.items() if task.get_coro().__qualname__ not in ENDLESS
            ]
            busy = self.app.tasks.running - self.clock.sleepers.keys()
            if pauses and skip_pauses:
                self.clock.advance_to(min(pauses))
            elif busy:
                self.clock.fell_asleep.clear()
                asleep = asyncio.create_task(self.clock.fell_asleep.wait())
                await asyncio.wait([*busy, asleep], return_when=asyncio.FIRST_COMPLETED)
                asleep.cancel()
            else:
                return

    async def game_of(self, command):
        """Fox challenges Owl in the group, and Owl accepts. Returns the challenge, now a board."""
        board = await self.fox.types(command, self.group, friend=self.owl)
        await self.owl.taps(board, "Accept")
        return board


class Person:
    def __init__(self, world, platform, user):
        self.world, self.platform, self.user, self.id = world, platform, user, user.id
        self.chat = platform.private(user)

    async def types(self, line, chat=None, friend=None, file=None, **how):
        """Send a command, in private unless a chat is given, and return the last message that it brought."""
        chat = chat or self.chat
        before = list(chat.messages)
        name, _, text = line.removeprefix("/").partition(" ")
        options = {} if self.platform.name == "telegram" else slash_options(name, text)
        if file:
            options["file"] = file if isinstance(file, Upload) else Upload(*file)
        if friend:
            options["opponent"] = getattr(friend, "user", friend)
        await self.platform.command(self.user, chat, name, text, options, **how)
        await self.world.settle()
        return next((message for message in reversed(chat.messages) if message not in before), None)

    async def presses(self, message, pressed, after=A_TAP):
        """Press a button, perhaps from an older drawing, and return what only this person is told."""
        self.world.clock.advance_to(self.world.clock.time + after)
        self.answer = await self.platform.press(self.user, message, pressed)
        await self.world.settle()
        return self.answer.text

    async def taps(self, message, *labels):
        """Press the buttons with these labels, one after another, in the person's own menu while that is open."""
        for label in labels:
            under_finger = self.menu(message.chat) or message
            told = await self.presses(under_finger, button(under_finger, label))
        return told

    def menu(self, chat):
        """The message in which the person's menu for a shared board is open, if there is one."""
        menus = (each for each in reversed(chat.messages) if each.text.startswith("⋯"))
        return next((each for each in menus if each.text.splitlines()[0].endswith(self.user.name)), None)

    async def plays(self, board, *cells, buttons=None):
        """Press each cell's button, after a jump if it lies outside the window."""
        buttons = buttons or cell_buttons
        for cell in cells:
            if cell not in buttons(board):
                await self.presses(board, jump_to(board, cell))
            told = await self.presses(board, buttons(board)[cell])
        return told


def slash_options(name, text):
    """What someone on Discord would fill in, in place of typing `text`. Words that fit nowhere go in its free text."""
    entry = catalogue.commands(web=True).get(name)
    options = entry.options if entry else ()
    free = [each.name for each in options if each.type is str and not each.choices and each.name not in SHAPES]
    if free and len([each for each in options if each.type in (str, int, bool)]) == 1:
        return {free[0]: text} if text else {}
    filled = {}
    for word in text.split():
        if option := next((each for each in options if _takes(each, word) and each.name not in filled), None):
            filled[option.name] = {bool: True, str: word}.get(option.type) or int(word)
        elif free:
            filled[free[0]] = f"{filled.get(free[0], '')} {word}".strip()
        else:
            filled[word] = True  # The stand-in refuses it, as a client would.
    return filled


def _takes(option, word):
    if option.type is bool:
        return word == option.name
    if option.type is int:
        return word.isdigit()
    return word in dict(option.choices) or (not option.choices and re.fullmatch(SHAPES.get(option.name, ""), word))


def button(message, label):
    found = [each for each in message.buttons if each.label == label]
    found = found or [each for each in message.buttons if label in each.label]
    assert found, f"no {label!r} among {labels(message)} under {message.text!r}"
    return found[0]


def labels(message):
    return [each.label for each in message.buttons]


def has(message, label):
    return any(label in each for each in labels(message))


def _by_argument(message, verb):
    parts = [(each.data.split("."), each) for each in message.buttons]
    return {data[4]: each for data, each in parts if data[3:4] == [verb]}


def action_of(pressed):
    return buttons.decode(buttons.read_spot(pressed.data)[1])


def cell_buttons(message):
    return {move: each for move, each in _by_argument(message, "m").items() if CELL.fullmatch(move)}


def end_buttons(message):
    """The cells of a fleet editor."""
    return {move[4:]: each for move, each in _by_argument(message, "m").items() if move.startswith("end ")}


def jump_to(board, cell):
    width = len(board.rows[0])
    height = sum(all(".m." in each.data for each in row) and len(row) == width for row in board.rows)
    for corner, each in _by_argument(board, "w").items():
        if 0 <= ord(cell[0]) - ord(corner[0]) < width and 0 <= int(cell[1:]) - int(corner[1:]) < height:
            return each
    raise AssertionError(f"no jump leads to {cell}")


def grid(message):
    """The rows of emoji in a message, without their numbers."""
    return re.findall(r"^([^\sA-Za-z0-9]{3,}) \d+$", message.text.replace("\u200b", ""), re.MULTILINE)


def last_line(message):
    return message.text.splitlines()[-1]
