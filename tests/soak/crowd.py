"""Simulated players, who know only what their messages show. They answer each drawing, and begin more when idle."""

import asyncio
import traceback
from contextlib import contextmanager
from itertools import count

import aiohttp
from cachetools import TTLCache

from bot.screens.buttons import Verb
from tests.conversations.playing import code_in
from tests.soak.choices import careless, choose, keys_of, plan_of, who_is_due
from tests.soak.errands import PAUSE, Errands, can_be_pressed
from tests.soak.pages import Page
from tests.soak.people import People
from tests.soak.presses import PATIENCE, Presses, type_in
from tests.soak.witness import Witness
from tests.world import has

HANDS, ERRANDS = 40, 16
"""How many people take a turn at once, and how many are on errands."""
QUICK = 0.2
"""Real seconds. While answers take longer, nobody begins anything, so a slow machine gets a smaller load."""
TRIES = 5
"""How often a board that does not change is pressed."""
CARELESS = 0.03
"""The share of turns on which any button is pressed."""
REPEATS = (0, 1, 2, 3, 4, 5)
"""How many more times an impatient player presses their move."""
MEDDLING = 0.2
"""The share of moves on a shared board that someone else presses too."""
ERRANDS_IN = {
    "tournament": 60,
    "forget": 150,
    "puzzle": 12,
    "inline": 8,
    "queue": 10,
    "play_alone": 9,
    "odds_and_ends": 7,
}
"""Each is one in so many. The rest are challenges in groups."""


class Crowd:
    def __init__(self, platforms, size, rng, web_addresses):
        self.rng, self.web_addresses = rng, web_addresses
        self.people = People(platforms, size)
        self.witness = Witness(self.people, platforms[0].now)
        self.presses = Presses(self.witness)
        self._errands = Errands(self)
        self._cues = asyncio.Queue()
        self._latest = {}
        """For each board that is still to be answered: one of its actions, and how often that has been tried."""
        self._on_the_web, self._opened = set(), TTLCache(10_000, 600)
        self._busy = TTLCache(10_000, PATIENCE)
        """The chats in which a game is going on."""
        self._most_busy, self._running, self._calm = size // 3, 0, False
        for platform in platforms:
            platform.patience, platform.on_draw, platform.on_refusal = PATIENCE, self._drawn, self.witness.refused
            self.witness.downtime[platform.name] = platform.downtime

    async def play(self):
        """Until cancelled."""
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        async with self.http, asyncio.TaskGroup() as self._group:
            for _ in range(HANDS):
                self._group.create_task(self._take_turns())
            await self._stir()

    def calm_down(self):
        """A bot that is behind gives its delays back to the clocks, so on a slow machine flags fall only in a lull."""
        self._most_busy, self._calm = 4, True

    async def press_all(self, person, message, buttons):
        await self._press_at_once(message, [(person, each) for each in buttons])

    async def _press_at_once(self, message, fingers):
        presses = (self.presses.press(person, message, button) for person, button in fingers)
        for outcome in await asyncio.gather(*presses, return_exceptions=True):
            if isinstance(outcome, Exception) and not isinstance(outcome, AssertionError):
                raise outcome

    @contextmanager
    def _patiently(self):
        """A silent bot is given up on. Any other failure is a fault, and the run goes on."""
        try:
            yield
        except AssertionError:
            pass
        except Exception:
            self.witness.faults.append(f"the crowd stumbled: {traceback.format_exc()}")

    # Errands

    async def _stir(self):
        turns = count()
        while True:
            await asyncio.sleep(0.02)
            self.presses.wait *= 0.99
            if self._running >= ERRANDS or self._cues.qsize() or self.presses.wait > QUICK:
                continue
            self._send("fumble", self.rng.choice(self.people.present), self.rng.random() < 0.4 and not self._calm)
            if len(self._busy) < self._most_busy:
                turn = next(turns)
                periods = ERRANDS_IN | ({"tournament": 16} if self._calm else {})
                name = next((name for name, period in periods.items() if turn % period == period // 8), "challenge")
                able = (each for each in self.rng.sample(self.people.present, 12) if self._is_free(each, name))
                self._send(name, person := next(able, None), person is not None)

    def _is_free(self, person, errand):
        if errand == "inline":
            return person.platform.name == "telegram"
        return _place_of(person, errand) not in self._busy

    def _send(self, name, person, wanted):
        async def run():
            self._running += 1
            with self._patiently():
                if person.left_at is None:
                    await getattr(self._errands, name)(person)
                    self.witness.counts[f"errands: {name.replace('_', ' ')}"] += 1
            self._running -= 1

        if wanted:
            if name != "fumble":
                self._busy[_place_of(person, name)] = True
            self._group.create_task(run())

    # Turns

    def _drawn(self, message):
        if seen := self.witness.drawn(message):
            self._cue(message, seen, 0, PAUSE)
        else:
            self._latest.pop(message, None)

    def _cue(self, message, seen, tries, delay):
        cue = self._latest[message] = message, seen, tries
        asyncio.get_running_loop().call_later(delay, self._cues.put_nowait, cue)

    async def _take_turns(self):
        while True:
            message, seen, tries = cue = await self._cues.get()
            if self._latest.get(message) is not cue:
                continue
            acted = True
            with self._patiently():
                acted = can_be_pressed(message) and await self._answer(message, seen, tries)
            if self._latest.get(message) is cue:
                del self._latest[message]
                if acted and tries < TRIES:
                    self._cue(message, seen, tries + 1, PATIENCE * (tries + 1))

    async def _answer(self, message, seen, tries):
        """Returns whether the board should change."""
        keys, rng = keys_of(message), self.rng
        if keys[Verb.WITHDRAW]:
            return await self._take_up(message, keys, tries)
        if not (keys[Verb.MENU] and (person := who_is_due(message, keys, self.people, rng))):
            await self._look_back(message, keys)
            return False
        self._busy[message.chat] = True
        if (key := (seen.match_id, person)) in self._on_the_web:
            self._cue(message, seen, tries, PATIENCE)
            return False
        if plan_of(seen.match_id).on_the_web and key not in self._opened and has(message, "🌐"):
            self._opened[key] = True
            self._on_the_web.add(key)
            self._group.create_task(self._play_on_the_web(message, *key))
            return True
        buttons = careless(message, rng) if rng.random() < CARELESS else choose(message, keys, seen, rng)
        strays = self._strays(person, message, buttons) if len(buttons) == 1 and ".m." in buttons[0].data else []
        await self._press_at_once(message, [(person, each) for each in buttons] + strays)
        return bool(buttons)

    def _strays(self, person, message, buttons):
        """The presses that come with a move and must change nothing: its repeats, and another person's."""
        if self._calm:
            return []
        strays = [(person, buttons[0])] * self.rng.choice(REPEATS)
        if self.rng.random() < MEDDLING and not self.people.reader_of(message):
            others = [each for each in self.people.now_in(message.chat) if each is not person]
            strays += [(each, buttons[0]) for each in self.rng.sample(others, min(1, len(others)))]
        return strays

    async def _take_up(self, message, keys, tries):
        if "/join " in message.text:
            friend = self.rng.choice(self.people.present)
            await type_in(friend, friend.chat, f"join {code_in(message)}")
        elif keys[Verb.JOIN] and self.people.now_in(message.chat) and message.visible_to is None:
            named, members = self.people.named(message.text), self.people.now_in(message.chat)
            able = [each for each in members if each in named] if len(set(named)) > 1 else None
            able = able or [each for each in members if each not in named] or members
            await self.press_all(self.rng.choice(able), message, [*keys[Verb.JOIN].values()])
        return bool(keys[Verb.JOIN])

    async def _look_back(self, message, keys):
        """After a game, some ask for another."""
        players = [each for each in self.people.now_in(message.chat) if each.name in message.text]
        if players and keys[Verb.REMATCH] and self.rng.random() < 0.1 and message.visible_to is None:
            await self.press_all(self.rng.choice(players), message, [*keys[Verb.REMATCH].values()][:1])

    async def _play_on_the_web(self, board, match_id, person):
        with self._patiently():
            await Page(self, person, match_id).play(await self._errands.open_page(person, board))
        self._on_the_web.remove((match_id, person))


def _place_of(person, errand):
    return person.group if errand in ("challenge", "tournament") else person.chat
