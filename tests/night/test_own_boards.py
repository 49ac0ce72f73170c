"""Twenty games in one Telegram group, whose flood budget allows each of its boards a drawing a minute."""

from random import Random

import pytest

from tests.conversations.playing import WIPEOUT, follow_link
from tests.night.stepping import Stepper
from tests.world import cell_buttons

GAMES, MOVES = 20, 4


@pytest.mark.only("telegram")
@pytest.mark.slow
async def test_a_player_on_their_own_board_sees_the_reply_within_a_second_and_a_half(world, monkeypatch):
    """Half of the games stay in the group. In the others each player answers as soon as they have seen a move."""
    games = []
    for number in range(GAMES):
        pair = [world.person(f"{side}{number}", f"{side}{number}") for side in ("black", "white")]
        shared = await pair[0].types("/reversi", world.group, friend=pair[1])
        await pair[1].taps(shared, "Accept")
        games.append(dict.fromkeys(pair, shared))
        for person in pair if number % 2 else ():
            await person.taps(shared, "💬")
            games[-1][person] = await follow_link(person)

    stepper, rng, delays = Stepper(world, monkeypatch), Random(1), []
    latest = [(-1, world.clock.time)] * GAMES
    """For each game, the number of its last move and when that was pressed."""

    def due(number):
        move, _at = latest[number]
        person, board = list(games[number].items())[(move + 1) % 2]
        return (person, board) if move < 0 or f"played {WIPEOUT[move]}" in board.text else None

    def note(message):
        for number in range(1, GAMES, 2):
            if (found := due(number)) and found[1] is message:
                delays.append(world.clock.time - latest[number][1])

    world.platform.on_draw = note
    while any(move < MOVES or not due(number) for number, (move, _at) in enumerate(latest) if number % 2):
        presses = []
        for number, (move, at) in enumerate(latest):
            if move < MOVES and (found := due(number)) and world.clock.time - at > rng.uniform(0, 0.5):
                latest[number] = move + 1, world.clock.time
                person, board = found
                presses.append(world.platform.press(person.user, board, cell_buttons(board)[WIPEOUT[move + 1]]))
        await stepper.step(presses, longest=0.25)

    assert len(delays) == GAMES // 2 * (MOVES + 1)
    assert max(delays) <= 1.5
    assert sum(not due(number) for number in range(0, GAMES, 2)) >= 5, "the group's own boards should be behind"
