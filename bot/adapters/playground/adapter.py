"""The playground's chats, and the people whom a visitor can be."""

import asyncio
import re
import time
from collections import defaultdict, deque
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from uuid import uuid4

from bot.commands import typed
from bot.commands.dispatcher import Dispatcher
from bot.commands.files import LONE_FILE, Attachment
from bot.commands.requests import Answer, Command, Press
from bot.delivery.platform import Target
from bot.screens.screen import DISCORD, TELEGRAM, File, Screen
from bot.storage.database import StorageError
from bot.storage.models.chats import Place, User

_FIRST = ("Fox", "Owl", "Elk", "Bee", "Cat", "Yak", "Emu", "Ram")
_NAMES = (*_FIRST, *(f"Guest{number}" for number in range(len(_FIRST) + 1, 65)))
PLAYERS = {name.lower(): User(name.lower(), name, name.lower()) for name in _NAMES}
LIMITS = {"telegram": TELEGRAM, "discord": DISCORD}
GROUP = "group"
ADMIN = "fox"
MESSAGES_KEPT = 150


@dataclass
class Message:
    id: str
    screen: Screen
    author: str | None = None
    """None for the bot."""
    only_for: str | None = None


@dataclass(frozen=True)
class Visitor:
    player: str
    in_group: bool
    locale: str = "en"

    @property
    def user(self) -> User:
        return replace(PLAYERS[self.player], locale=self.locale)

    @property
    def place(self) -> Place:
        return Place(PlaygroundAdapter.name, GROUP if self.in_group else self.player, private=not self.in_group)


class PlaygroundAdapter:
    """Messages live in memory. After a restart the boards of unfinished games are drawn again from the database."""

    name, identity = "playground", "tabletap"
    start_link: str | None = "/?start="

    def __init__(self, dispatcher: Dispatcher, web_url: str) -> None:
        self.mode = "telegram"
        self.limits = replace(LIMITS[self.mode], web_url=web_url)
        self.watchers: set[asyncio.Event] = set()
        """Each is set whenever a message changes."""
        self._present = len(_FIRST)
        self._dispatcher = dispatcher
        self._chats: dict[str, deque[Message]] = defaultdict(lambda: deque(maxlen=MESSAGES_KEPT))
        self._ids = count(time.time_ns() // 1000)

    async def run(self) -> None:
        await self._dispatcher.open(self)
        # If the database is away just now, `/board` brings a game back.
        with suppress(StorageError):
            await self._dispatcher.redraw(self)

    async def is_connected(self) -> bool:
        return True

    answers = is_connected

    def pace(self, target: Target) -> float:
        return 0

    async def post(self, target: Target, screen: Screen) -> str:
        only_for = target.only_for if self.limits.ephemeral and not target.place.private else None
        return self._add(target.place, Message(str(next(self._ids)), screen, only_for=only_for))

    async def edit(self, target: Target, screen: Screen) -> None:
        assert target.message is not None
        if message := self._find(target.place, target.message):
            message.screen = screen
            self._changed()
        else:
            self._add(target.place, Message(target.message, screen, only_for=target.only_for))

    async def delete(self, target: Target) -> None:
        if message := self._find(target.place, target.message):
            self._chats[target.place.chat].remove(message)
            self._changed()

    async def switch(self, mode: str) -> None:
        self.mode, self.limits = mode, replace(LIMITS[mode], web_url=self.limits.web_url)
        self._changed()
        await self._dispatcher.redraw(self)

    def people(self, visitor: Visitor) -> list[User]:
        """Those on offer. A guest whom a page still shows after a restart is among them."""
        self._present = max(self._present, list(PLAYERS).index(visitor.player) + 1)
        return list(PLAYERS.values())[: self._present]

    def add_person(self) -> None:
        self._present += 1
        self._changed()

    async def say(self, visitor: Visitor, text: str, reply_to: str | None, file: File | None = None) -> Answer:
        place = visitor.place
        replied = self._find(place, reply_to)
        sent = self._add(place, Message(str(next(self._ids)), Screen(text, file=file), author=visitor.player))
        text, bot_named = re.subn(rf"\s@{self.identity}\b", "", text, flags=re.IGNORECASE)
        found = typed.read(text, private=place.private, bot_username=self.identity)
        if file and place.private and not text.startswith("/"):
            found = LONE_FILE, ""
        file = file or (replied.screen.file if replied else None)
        if found is None:
            return Answer()
        command = Command(
            origin=uuid4().hex,
            user=visitor.user,
            place=place,
            message=sent,
            name=found[0],
            text=found[1],
            friend=User(self.identity, "Tabletap", is_bot=True) if bot_named else None,
            replied_user=PLAYERS[replied.author] if replied and replied.author else None,
            replied_message=reply_to,
            attachment=Attachment(file.name, len(file.content), partial(_whole, file)) if file else None,
        )
        return await self._dispatcher.handle(self, replace(command, admin=visitor.player == ADMIN))

    async def press(self, visitor: Visitor, message: str, data: str) -> Answer:
        press = Press(origin=uuid4().hex, user=visitor.user, place=visitor.place, message=message, data=data)
        return await self._dispatcher.handle(self, replace(press, admin=visitor.player == ADMIN))

    def visible_to(self, visitor: Visitor) -> list[Message]:
        return [message for message in self._chats[visitor.place.chat] if message.only_for in (None, visitor.player)]

    def screen(self, message_id: str) -> Screen | None:
        messages = (message for chat in self._chats.values() for message in chat)
        return next((message.screen for message in messages if message.id == message_id), None)

    def _find(self, place: Place, message_id: str | None) -> Message | None:
        return next((message for message in self._chats[place.chat] if message.id == message_id), None)

    def _add(self, place: Place, message: Message) -> str:
        self._chats[place.chat].append(message)
        self._changed()
        return message.id

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher.set()


async def _whole(file: File) -> AsyncGenerator[bytes]:
    yield file.content
