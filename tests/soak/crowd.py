"""Simulated players, who know only what their messages show."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass

from bot.screens.buttons import ButtonData, Verb, read_spot
from tests.conversations.playing import code_in, solution
from tests.world import action_of, cell_buttons, last_line, slash_options

COMMANDS = [
    *("bandera 3", "bandera 4", "bandera 8", "bandera rainbow", "bandera 3 duel", "reversi", "reversi", "reversi 3"),
    *("gomoku", "gomoku 1", "gomoku 3", "battleship", "battleship 3", "move c3", "board", "hint", "undo", "records"),
    *("bandera daily 3", "daily", "gomoku invite slow", "bandera 3 invite", "top", "stats"),
]
PEOPLE_IN_A_GROUP = 4
PATIENCE = 1.5


@dataclass
class Press:
    platform: str
    origin: str
    user: str
    action: ButtonData
    acknowledged_at: float | None = None
    reply: object = None
    """Its `text` is what the player was told. On Discord that may come after the acknowledgement."""
    spot: tuple = ()
    """Its message, its keyboard's layout, and its place in that."""
    sent_at: float = 0


async def _type(platform, user, chat, line):
    name, _, text = line.partition(" ")
    await platform.command(user, chat, name, text, slash_options(name, text) if platform.name == "discord" else None)


class Crowd:
    def __init__(self, platforms, size, rng):
        self.rng = rng
        self.presses = []
        self.people = []
        self.backwards = []
        self.replaced = set()
        """Each board that has gone on to another match, with the match that it left."""
        self._newest = {}
        self._typed_at = {}
        for platform in platforms:
            platform.patience, platform.on_draw = PATIENCE, self._drawn
            for number in range(size // len(platforms)):
                if number % PEOPLE_IN_A_GROUP == 0:
                    group = platform.group()
                user = platform.user(f"P{number}x", f"p{number}")
                self.people.append((platform, user, [platform.private(user), group]))

    def _drawn(self, message):
        if action := next(filter(None, (action_of(button) for button in message.buttons)), None):
            now = action.match_id, action.version
            before = self._newest.get(message, now)
            # Picking another size of the daily puzzle may bring back an earlier attempt.
            if now < before and not (now[0] != before[0] and "📅" in message.text):
                self.backwards.append(f"board {action.board_id} went from {before} to {now}")
            if now[0] != before[0]:
                self.replaced.add((action.board_id, before[0]))
            self._newest[message] = now

    @property
    def versions_shown(self):
        return self._newest.values()

    async def act(self):
        """One person does one thing. A platform that stays silent is given up on."""
        platform, user, chats = self.rng.choice(self.people)
        chat, roll = self.rng.choice(chats), self.rng.random()
        visible = [each for each in chat.messages[-8:] if each.buttons and each.visible_to in (None, user.id)]
        # The buttons that a group had before it became a supergroup can no longer be pressed.
        visible = [each for each in visible if getattr(each, "home", {"id": chat.id})["id"] == chat.id]
        theirs = [each for each in visible if user.name in last_line(each) or not cell_buttons(each)]
        with suppress(AssertionError):
            if not visible and time.monotonic() < self._typed_at.get(chat, -math.inf) + 2 * PATIENCE:
                await asyncio.sleep(0.01)
            elif roll < 0.02 or not visible:
                self._typed_at[chat] = time.monotonic()
                await _type(platform, user, chat, self.rng.choice(COMMANDS))
            elif "/join " in visible[-1].text:
                platform, friend, (private, _) = self.rng.choice(self.people)
                await _type(platform, friend, private, f"join {code_in(visible[-1])}")
                await asyncio.sleep(0.05)
            elif roll < 0.022:
                platform.delete(self.rng.choice(visible))
            elif roll < 0.023 and platform.name == "telegram" and -(10**12) < chat.id < 0:
                await platform.upgrade(chat, announce=self.rng.random() < 0.5)
            else:
                message = self.rng.choice((theirs or visible)[-2:])
                await asyncio.gather(*(self._press(platform, user, message, each) for each in self._fingers(message)))

    def _fingers(self, message):
        """Mostly one cell; sometimes a double tap, a quick run of taps, or a control."""
        cells, roll = cell_buttons(message), self.rng.random()
        controls = [each for each in message.buttons if action_of(each) and each not in cells.values()]
        if roll < 0.5 and (joining := [each for each in controls if action_of(each).verb is Verb.JOIN]):
            return joining
        if not cells or roll < 0.1:
            return [self.rng.choice(controls or message.buttons)]
        if "Tap: ⬜" in message.text and len(cells) <= 16:
            return [cells[cell] for cell in solution(message)[:2]]
        likely = [each for each in cells.values() if each.label == "•"] or list(cells.values())
        chosen = self.rng.choices(likely, k=3 if roll < 0.2 else 1)
        return chosen * 2 if roll > 0.9 else chosen

    async def _press(self, platform, user, message, button):
        began, action = time.monotonic(), action_of(button) or ButtonData(0, 0, 0, Verb.MENU)
        where = {"spot": (message, *read_spot(button.data)[0][:2]), "sent_at": platform.now()}
        if platform.name == "telegram":
            query = platform.tap(user, message, button)
            self.presses.append(press := Press(platform.name, query.id, str(user.id), action, **where))
            await platform.until(lambda: query.attempts)
            acknowledged, press.reply = query.acknowledged, query.answer
        else:
            self.presses.append(press := Press(platform.name, "", str(user.id), action, **where))
            interaction = await platform.press(user, message, button)
            press.origin = interaction.event["id"]
            await platform.until(lambda: interaction.attempts)
            # After two seconds the bot defers whether or not the move is stored.
            acknowledged, press.reply = interaction.original and time.monotonic() - began < 1.9, interaction
        if acknowledged:
            press.acknowledged_at = platform.now()
