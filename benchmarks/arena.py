"""People who play a Reversi arena in real time through a Telegram stand-in, from what their boards show."""

import asyncio
from contextlib import suppress
from random import Random
from typing import Any

from tests.conversations.playing import legal
from tests.world import button, cell_buttons, has, last_line

THINKING_SECONDS = (3, 9)
RESIGNING = 0.06
"""The chance at each turn. Games end, and their players are paired again, all the while."""


async def ask(platform: Any, user: Any, chat: Any, line: str) -> Any:
    """Send a command, and wait for the message that answers it."""
    before = len(chat.messages)
    name, _, text = line.removeprefix("/").partition(" ")
    await platform.command(user, chat, name, text)
    await platform.until(lambda: len(chat.messages) > before)
    return chat.messages[-1]


class Arena:
    def __init__(self, platform: Any, group: Any, users: list[Any]) -> None:
        self.moves = self.resignations = 0
        self._platform, self._group, self._users = platform, group, users
        self._seated: set[int] = set()
        self._playing: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        """Returns once everyone has had a board."""
        platform, organiser = self._platform, self._users[0]
        await asyncio.gather(*(ask(platform, user, platform.private(user), "/start") for user in self._users))
        message = await ask(platform, organiser, self._group, "/tournament reversi arena 10+5 1h")
        await asyncio.gather(*(platform.press(user, message, button(message, "Join")) for user in self._users))
        await platform.until(lambda: has(message, "Start"))
        await platform.press(organiser, message, button(message, "Start"))
        self._playing = [asyncio.create_task(self._play(user)) for user in self._users]
        await platform.until(lambda: len(self._seated) == len(self._users))

    async def stop(self) -> None:
        for task in self._playing:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    def _board(self, user: Any) -> Any:
        messages = reversed(self._platform.private(user).messages)
        return next((each for each in messages if "⏳" in each.text and not has(each, "Standings")), None)

    async def _play(self, user: Any) -> None:
        rng = Random(user.id)
        while True:
            await asyncio.sleep(rng.uniform(*THINKING_SECONDS))
            if not (board := self._board(user)):
                continue
            self._seated.add(user.id)
            if label := next((label for label in ("Yes", "Resign") if has(board, label)), None):
                self.resignations += label == "Yes"
                self._platform.tap(user, board, button(board, label))
            elif user.name in last_line(board) and (cells := legal(board)):
                resigns = rng.random() < RESIGNING
                self.moves += not resigns
                pressed = button(board, "⋯") if resigns else cell_buttons(board)[rng.choice(cells)]
                self._platform.tap(user, board, pressed)
