"""Pressing and typing, with a record of every press and of what came of it."""

import time
from collections import deque
from dataclasses import dataclass

from bot.screens.buttons import ButtonData, Verb, read_spot
from tests.world import action_of, slash_options

PATIENCE = 1.5
"""Real seconds, after which a silent bot is given up on."""
LONGEST_BACKLOG = 100
"""While Telegram holds more updates for the bot, people wait."""
LATEST_REPLY = 60
"""Seconds, by the bot's clock, for which a press listens for what it is told."""


@dataclass(slots=True)
class Press:
    platform: str
    """Or "web"."""
    origin: str
    """As the event that it causes would have it."""
    user: str
    action: ButtonData | None
    """None for a button that carries a command."""
    sent_at: float = 0
    acknowledged_at: float | None = None
    told: str = ""
    spot: tuple = ()
    """Its message, its keyboard's layout, and its place in that."""
    handled_by: float | None = None
    """When the bot last tried to answer it. A press that is delivered again is handled again."""

    @property
    def is_a_move_taken(self):
        """Whether it was a move, and was acknowledged without a refusal."""
        moves = self.action is not None and self.action.verb is Verb.MOVE
        return moves and self.acknowledged_at is not None and self.told[:1] in ("", "✓")


class Presses:
    def __init__(self, witness):
        self.all = []
        self.wait = 0
        """The real seconds that an answer has lately taken."""
        self._listening = deque()
        self._witness, self._last_taken = witness, None

    async def press(self, person, message, button):
        """Returns the record, and the link that the answer led to, if any. Raises AssertionError if none comes."""
        platform = person.platform
        if platform.name == "telegram" and platform.backlog > LONGEST_BACKLOG:
            await platform.until(lambda: platform.backlog <= LONGEST_BACKLOG)
        began = time.monotonic()
        spot = message, *read_spot(button.data)[0][:2]
        press = Press(platform.name, "", str(person.user.id), action_of(button), platform.now(), spot=spot)
        if platform.name == "telegram":
            reply = platform.tap(person.user, message, button)
            press.origin = f"telegram:{reply.id}"
        else:
            reply = await platform.press(person.user, message, button)
            press.origin = f"discord:{reply.event['id']}"
        self.all.append(press)
        self._listening.append((press, person, reply))
        try:
            await platform.answered(reply)
        finally:
            self.wait += (time.monotonic() - began - self.wait) / 16
        if platform.name == "telegram":
            acknowledged, press.told, link = reply.acknowledged, reply.answer.text, reply.answer.url
        else:
            # After two seconds the bot defers whether or not the move is stored.
            acknowledged, link = reply.original and time.monotonic() - began < 1.9, None
        if acknowledged:
            press.acknowledged_at = platform.now()
        return press, link

    def settle(self, now):
        """Note what the older presses were told, which may come after the acknowledgement, and let their replies go."""
        while self._listening and self._listening[0][0].sent_at < now - LATEST_REPLY:
            press, person, reply = self._listening.popleft()
            press.told = getattr(reply, "answer", reply).text
            press.handled_by = getattr(reply, "attempted_at", None)
            self._witness.told(person, press)
            if press.is_a_move_taken and press.action != self._last_taken:
                self._last_taken = press.action
                self._witness.counts["moves taken in chats"] += 1


async def type_in(person, chat, line):
    name, _, text = line.partition(" ")
    options = slash_options(name, text) if person.platform.name == "discord" else None
    reply = await person.platform.command(person.user, chat, name, text, options)
    if person.platform.name == "discord":
        await person.platform.answered(reply)
