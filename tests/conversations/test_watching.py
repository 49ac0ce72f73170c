import pytest

from bot.games.registry import GAMES
from tests.world import button, has, labels, last_line


async def until_over(world, board):
    for _ in range(300):
        if has(board, "Watch another"):
            return
        await world.wait(2)


@pytest.mark.parametrize(("game", "sides"), [("reversi", "⚫⚪"), ("gomoku", "⚫⚪"), ("battleship", "🔴🟡")])
@pytest.mark.only("telegram")
@pytest.mark.slow
async def test_the_computer_plays_itself_to_the_end_within_a_groups_budget(world, game, sides):
    board = await world.fox.types(f"/{game} watch", world.group)
    assert labels(board) == ["⏭️ Step", "⏹️ Stop", "⏸️ Pause"]
    began = world.clock.time
    await until_over(world, board)
    ((position,),) = world.sql("SELECT position FROM events WHERE kind = 'move' ORDER BY sequence DESC LIMIT 1")
    winner = GAMES[game].rules.outcome(GAMES[game].load(position)).winner
    assert last_line(board) == ("🤝 A draw." if winner is None else f"🏆 {sides[winner]} 🤖 Level 2 wins!")
    assert 9 <= board.edits <= (world.clock.time - began) / 3 + 1


async def test_its_host_can_pause_step_go_on_and_stop(world):
    def discs():
        return sum(int(word) for word in board.text.splitlines()[-3].split() if word.isdigit()) - 2 * 2

    board = await world.fox.types("/reversi watch", world.group)
    assert "someone else's game" in await world.owl.taps(board, "Pause")
    await world.fox.taps(board, "Pause")
    await world.wait(60)
    assert (discs(), last_line(board)) == (4, "⏸️ Paused")
    await world.fox.taps(board, "Step")
    await world.restart()
    await world.wait(60)
    assert discs() == 5
    await world.fox.taps(board, "Go on")
    await world.wait(2)
    assert discs() == 6
    await world.fox.taps(board, "Stop")
    await world.wait(60)
    assert (discs(), labels(board)) == (6, ["👀 Watch another", "🔎 Review", "🎞️ Replay"])


async def test_watching_is_reachable_by_buttons(world):
    await world.fox.taps(await world.fox.types("/gomoku 1"), "⋯", "Watch")
    assert "⚫ 🤖 Level 1 · ⚪ 🤖 Level 1" in world.fox.chat.messages[-1].text


@pytest.mark.only("telegram")
async def test_it_gives_way_to_peoples_games(world):
    watched = await world.fox.types("/reversi watch", world.group)
    puzzle = await world.owl.types("/bandera", world.group)
    edits = watched.edits
    for taps in range(1, 7):
        # The tap comes before the time passes, or the computer's next move would race with it.
        await world.platform.press(world.owl.user, puzzle, puzzle.buttons[taps * 9])
        await world.settle(skip_pauses=False)
        world.clock.advance_to(world.clock.time + 3.1)
        await world.settle(skip_pauses=False)
        assert f"{taps} tap" in puzzle.text
    assert watched.edits == edits
    await world.wait(15)
    await world.wait(2)
    assert watched.edits > edits


async def test_it_pauses_where_the_bot_is_shut_out(world):
    board = await world.fox.types("/reversi watch", world.group)
    world.platform.fail("blocked")
    for _ in range(5):
        await world.wait(2)
    assert board.edits == 0
    await world.fox.presses(board, button(board, "Pause"))
    assert "⚫ 4" in board.text


async def test_its_host_stops_it_by_resigning_and_is_never_told_that_it_is_someone_elses(world):
    await world.fox.types("/bandera", world.group)
    board = await world.fox.types("/reversi watch", world.group)
    assert "playing both sides" in (await world.fox.types("/move d3", world.group)).text
    await world.fox.types("/resign", world.group)
    assert last_line(board) == "Left unfinished."
