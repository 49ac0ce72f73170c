"""What a player presses on a board, from nothing but what it shows. Most games are played to their end."""

import re
from collections import defaultdict
from functools import lru_cache
from random import Random
from typing import NamedTuple

from bot.screens.buttons import Verb
from tests.conversations.playing import solution
from tests.world import CELL, last_line

LONGEST_GAME = 220
"""In versions. A game that lasts longer is resigned."""


class Plan(NamedTuple):
    """How a match will go, in versions."""

    resigned_at: int
    slept_at: int
    """From here on, whoever is due lets their clock run out."""
    on_the_web: bool


@lru_cache(4096)
def plan_of(match_id):
    rng = Random(match_id)
    resigned_at = rng.randrange(6, 40) if rng.random() < 0.3 else LONGEST_GAME
    return Plan(resigned_at, rng.randrange(1, 10) if rng.random() < 0.15 else LONGEST_GAME, rng.random() < 0.08)


def keys_of(message):
    """A board's buttons, by verb and then by argument."""
    keys = defaultdict(dict)
    for row in message.rows:
        for button in row:
            if len(parts := button.data.split(".")) == 5:
                keys[parts[3]][parts[4]] = button
    return keys


def who_is_due(message, keys, people, rng):
    """On a live board or a menu. Where it names nobody, one of its players guesses that it is their turn."""
    text, line, reader = message.text, last_line(message), people.reader_of(message)
    if "thinking" in line or "🏆" in line or "🎉" in line:
        return None
    if "ready" in keys[Verb.MOVE]:
        named = people.named(" ".join(part for part in re.split("\n| · ", text) if part.endswith("⏳")))
    else:
        named = people.named(text if text.startswith("⋯") else line)[:1]
    if reader:
        named = [reader] if not named or reader in named or "" in keys[Verb.MENU] else []
    else:
        named = named or people.named(text)
    person = rng.choice(named) if named else None
    return person if person and person.left_at is None else None


def choose(message, keys, seen, rng):
    """The buttons to press at once, for the person who is due. `seen` is any of the board's actions."""
    plan, moves, menus = plan_of(seen.match_id), keys[Verb.MOVE], keys[Verb.MENU]
    gives_up = seen.version >= plan.resigned_at
    if "" in menus:
        return [*keys[Verb.RESIGN].values()] if gives_up and keys[Verb.RESIGN] else [menus[""]]
    if seen.version >= plan.slept_at and "⏳" in last_line(message):
        return []
    if gives_up and "more" in menus:
        return [menus["more"]]
    if keys[Verb.AGREE] and rng.random() < 0.5:
        return [*keys[Verb.AGREE].values()]
    if rng.random() < 0.05 and (secret := keys[Verb.SECRET].get("") or menus.get("secret")):
        return [secret]
    if "ready" in moves:
        return [moves["shuffle" if rng.random() < 0.2 or "Tap " in message.text else "ready"]]
    cells = {move: button for move, button in moves.items() if CELL.fullmatch(move)}
    if choices := [button for move, button in moves.items() if move not in cells]:
        return [rng.choice(choices)]
    likely = _likely(message, cells, rng) or [*keys[Verb.WINDOW].values()] or [*cells.values()]
    return [rng.choice(likely)] if likely else []


def _likely(message, cells, rng):
    if "Tap: ⬜" in message.text and len(cells) <= 25 and "🔍" not in message.text:
        return [cells[cell] for cell in solution(message, "all white" in message.text)[:1] if cell in cells]
    if marked := [button for button in cells.values() if button.label == "•"]:
        return marked
    free = {cell: button for cell, button in cells.items() if button.label in ("·", cell)}
    if "🟧" in message.text and rng.random() < 0.8:
        # In Gomoku each side builds along a row of its own, from the middle.
        row = "8" if "⚫" in last_line(message).partition("⏳")[0] else "7"
        if own := [cell for cell in free if cell[1:] == row]:
            return [free[min(own, key=lambda cell: abs(ord(cell[0]) - ord("h")))]]
    return [*free.values()]


def careless(message, rng):
    """Any button, a double tap or a quick run of taps. Settings would hide a board from the audit, so not those."""
    buttons = [each for each in message.buttons if not any(word in each.data for word in _AVOIDED)]
    if rng.random() < 0.4:
        buttons = [each for each in buttons if ".m." not in each.data] or buttons
    if rng.random() < 0.9:
        buttons = [each for each in buttons if ".replay." not in each.data and ".review." not in each.data]
    chosen = rng.choices(buttons, k=rng.choice((1, 1, 1, 3))) if buttons else []
    return chosen * 2 if len(chosen) == 1 and rng.random() < 0.3 else chosen


_AVOIDED = ("/settings", "/forget", "https://", " manage", " watch")
