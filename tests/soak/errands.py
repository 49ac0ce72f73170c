"""All that people do besides taking their turns. An errand raises AssertionError if the bot stays silent."""

import asyncio
from contextlib import suppress
from itertools import cycle
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

from tests.soak.choices import careless
from tests.soak.presses import PATIENCE, type_in
from tests.web.client import hello_from
from tests.world import button, has

IN_A_GROUP = [
    *("bandera 3 duel", "bandera 3 duel 1+0", "bandera 3 duel 3+2", "bandera 4 duel", "gomoku", "gomoku 1+0"),
    *("gomoku 3+2", "gomoku", "reversi", "reversi 1+2", "battleship", "battleship 1+1", "bandera 3 duel"),
]
ALONE = [
    *("bandera 3", "bandera 4", "bandera 8", "bandera rainbow", "reversi 1", "gomoku 1", "gomoku 3", "battleship 3"),
    *("bandera daily 3", "gomoku invite slow", "bandera 3 invite", "battleship invite 1+0"),
]
ODDS_AND_ENDS = ["move c3", "board", "hint", "undo", "records", "daily", "top", "stats", "games"]
TOURNAMENTS = [
    *("bandera swiss 1+0 1 3x3", "bandera arena 1+0 5m 3x3", "bandera league 1h 3x3", "gomoku swiss 1+1 3 plain"),
    *("gomoku arena 1+0 5m plain", "gomoku league 1h plain", "reversi swiss 1+1 2", "battleship swiss 1+1 2"),
]
PAUSE = 0.15
"""Real seconds between one person's presses, which is too long for a double tap."""


class Errands:
    def __init__(self, crowd):
        self._crowd, self._people, self._rng = crowd, crowd.people, crowd.rng
        self._tournaments, self._in_a_group, self._alone = cycle(TOURNAMENTS), cycle(IN_A_GROUP), cycle(ALONE)
        self._queues = cycle(["gomoku", "bandera", "gomoku", "reversi", "gomoku", "battleship"])

    async def challenge(self, person):
        await type_in(person, person.group, next(self._in_a_group))

    async def play_alone(self, person):
        await type_in(person, person.chat if self._rng.random() < 0.8 else person.group, next(self._alone))

    async def puzzle(self, person):
        await type_in(person, person.chat, f"puzzle {self._rng.choice(['reversi', 'gomoku'])}")

    async def queue(self, person):
        """Two people, who may be on different platforms."""
        line, other = f"play {next(self._queues)}", self._rng.choice(self._people.present)
        for each in (person, other):
            await type_in(each, each.chat, line)

    async def inline(self, person):
        friend = self._rng.choice([each for each in self._people.now_in(person.group) if each is not person])
        results = await person.platform.inline_query(person.user, self._rng.choice(_INLINE))
        self._people.gather(chat := person.platform.one_to_one(), [person, friend])
        await self._press(person, person.platform.send_inline(chat, results[0]), "Play")

    async def odds_and_ends(self, person):
        chat, roll = self._rng.choice([person.chat, person.group]), self._rng.random()
        if roll < 0.8:
            await type_in(person, chat, self._rng.choice(ODDS_AND_ENDS))
        elif roll < 0.95 and (visible := _visible(person, chat)):
            person.platform.delete(self._rng.choice(visible))
        elif person.platform.name == "telegram" and -(10**12) < chat.id < 0:
            await person.platform.upgrade(chat, announce=self._rng.random() < 0.5)

    async def fumble(self, person):
        """Press anything on one of the latest messages, which may be anyone's."""
        if visible := _visible(person, self._rng.choice([person.chat, person.group])):
            message = self._rng.choice(visible[-3:])
            await self._crowd.press_all(person, message, careless(message, self._rng))

    async def tournament(self, person):
        typing = type_in(person, person.group, f"tournament {next(self._tournaments)}")
        message = await self._brings(person, person.group, "My place", typing)
        for entrant in self._people.now_in(person.group)[: self._rng.choice((4, 5, 6))]:
            with suppress(AssertionError):
                await self._insist(self._join, entrant, message)
        await self._insist(self._start, person, message)

    async def _join(self, person, message):
        await self._press(person, message, "Join")

    async def _start(self, person, message):
        if has(message, "Start"):
            await self._press(person, message, "Start")
            await person.platform.until(lambda: not has(message, "Start"))

    async def forget(self, person):
        """They try until they are told that it is done, and then do nothing more."""
        self._people.replace(person)
        await asyncio.sleep(2 * PATIENCE)  # Whatever they had begun is over by then.
        await self._insist(self._ask_to_be_forgotten, person)
        person.forgotten = True

    async def _ask_to_be_forgotten(self, person):
        page = await self._brings(person, person.chat, "Yes, delete", type_in(person, person.chat, "forget"))
        await asyncio.sleep(PAUSE)
        await self._crowd.presses.press(person, page, button(page, "Yes, delete"))
        await person.platform.until(lambda: "has been deleted" in page.text)

    async def open_page(self, person, board):
        """Returns what the page says first."""
        opener = button(board, "🌐")
        if not opener.data.startswith("https://"):
            chat = person.chat if person.platform.name == "telegram" else board.chat
            offer = await self._brings(person, chat, "🌐", self._press(person, board, "🌐"), pages_only=True)
            opener = button(offer, "🌐")
        world = SimpleNamespace(clock=person.platform)
        return hello_from(opener.data, SimpleNamespace(**vars(person), id=person.user.id, world=world))

    async def _press(self, person, message, label):
        """And follow the answer's link to the private chat, if it has one."""
        assert person.left_at is None and can_be_pressed(message)
        _press, link = await self._crowd.presses.press(person, message, button(message, label))
        if link and person.left_at is None:
            await type_in(person, person.chat, f"start {parse_qs(urlsplit(link).query)['start'][0]}")
        await asyncio.sleep(PAUSE)

    async def _brings(self, person, chat, label, doing, *, pages_only=False):
        """The new message with such a button that comes of doing something."""

        def found():
            new = (
                each for each in chat.messages[-6:] if each not in before and each.visible_to in (None, person.user.id)
            )
            return next((each for each in new if has(each, label) and not (pages_only and len(each.buttons) > 1)), None)

        before = chat.messages[-12:]
        with suppress(AssertionError):
            await doing
        await self._insist(person.platform.until, found, times=5)
        return found()

    async def _insist(self, errand, *arguments, times=12):
        try:
            await errand(*arguments)
        except AssertionError:
            if times == 1:
                raise
            await asyncio.sleep(PAUSE)
            await self._insist(errand, *arguments, times=times - 1)


_INLINE = ["gomoku", "gomoku", "gomoku 1+0", "reversi", "bandera 3", "battleship"]


def can_be_pressed(message):
    """The buttons that a group had before it became a supergroup cannot."""
    return not message.deleted and (getattr(message, "home", None) or {"id": message.chat.id})["id"] == message.chat.id


def _visible(person, chat):
    own = (each for each in chat.messages[-8:] if each.visible_to in (None, person.user.id))
    return [each for each in own if each.rows and can_be_pressed(each)]
