"""Ways to play a game out, from nothing but what its message shows."""

import io
import re
from random import Random

from PIL import Image, ImageSequence

from bot.games.bandera import engine
from bot.games.bandera.rules import Board
from tests.world import button, cell_buttons, grid, has, last_line

COLOURS = "⬜🟥⬛⚪🔴⚫"
"""Inside the window, and outside it."""
# The shortest game of Reversi: black has every disc after nine moves.
WIPEOUT = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]


def solution(board, white=False):
    rows = grid(board)
    colours = tuple(COLOURS.index(glyph) % 3 for row in rows for glyph in row)
    return engine.greedy(Board(len(rows), colours, white))


async def solve(person, board, white=False):
    taps = solution(board, white)
    await person.plays(board, *taps)
    return len(taps)


async def alternate(first, second, board, moves):
    for number, move in enumerate(moves):
        await (second if number % 2 else first).plays(board, move)


def legal(board):
    """The cells that a Reversi board marks."""
    return [cell for cell, each in cell_buttons(board).items() if each.label in ("•", cell)]


async def play_reversi_out(board, *people):
    rng = Random(1)
    while not has(board, "Rematch"):
        mover = next(person for person in people if person.user.name in last_line(board))
        await mover.plays(board, rng.choice(legal(board)))


async def resign(person, board):
    await person.taps(board, "⋯", "Resign", "Yes")


async def short_game(world, loser, command="/reversi"):
    """Fox and Owl make a move each in the group, and `loser` resigns."""
    board = await world.game_of(command)
    await alternate(world.fox, world.owl, board, ["f5", "d6"])
    await resign(loser, board)
    return board


def code_in(message):
    return re.search(r"/join (\S+)", message.text)[1]


async def invited_game(inviter, friend, command):
    """Returns the private board of each."""
    own = await inviter.types(f"{command} invite")
    return own, await friend.types(f"/join {code_in(own)}")


def frames(message):
    with Image.open(io.BytesIO(message.picture)) as film:
        assert film.format == "GIF"
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(film)]


async def follow_link(person):
    """Open the private chat that the last press led to."""
    return await person.types(f"/start {person.answer.url.removeprefix('https://t.me/tabletap_bot?start=')}")


async def daily(person, command="/daily", chat=None):
    """Accept the terms, and return the attempt's board."""
    terms = await person.types(command, chat)
    await person.taps(terms, "Play")
    return await follow_link(person) if person.answer.url else terms.chat.messages[-1]


async def forget(person, chat=None):
    page = await person.types("/forget", chat)
    await person.presses(page, confirm := button(page, "Yes, delete"))
    assert "has been deleted" in page.text
    assert "done already" in await person.presses(page, confirm)
