"""The compiled engines, as people meet them."""

import asyncio
import re
import threading

import pytest

from tests.conversations.playing import legal, play_reversi_out, solve
from tests.world import has, last_line


async def test_a_whole_game_against_the_top_level(world):
    board = await world.fox.types("/reversi 5")
    await play_reversi_out(board, world.fox)
    assert last_line(board) == "🏆 ⚪ 🤖 Level 5 wins!"


@pytest.mark.parametrize(("game", "first"), [("gomoku", []), ("battleship", ["Ready"])])
async def test_the_other_games_have_five_levels_and_hints_to_follow(world, game, first):
    board = await world.fox.types(f"/{game}")
    await world.fox.taps(board, "⋯", "Level", "🤖 5", *first)
    for _ in range(3):
        await world.fox.taps(board, "⋯", "Hint")
        await world.fox.plays(board, re.search(r"💡 (\w+)", last_line(board))[1])
        assert "Level 5" in board.text
        assert last_line(board).endswith("Fox to move")


async def test_hints_are_never_offered_between_people(world):
    board = await world.game_of("/reversi")
    await world.fox.taps(board, "⋯")
    assert not has(board, "Hint")
    assert "no hints between people" in (await world.fox.types("/hint", world.group)).text


async def test_par_shows_from_the_next_drawing_and_hints_follow_its_solution(world):
    board = await world.fox.types("/bandera 5")
    await world.wait(2)
    assert board.edits == 0
    await world.fox.taps(board, "Hint", "Hint anyway")
    par = int(re.search(r"par (\d+)", board.text)[1])
    await world.restart()
    for taps in range(1, par + 1):
        await world.fox.plays(board, re.search(r"💡 (\w+)", last_line(board))[1])
        if taps < par:
            await world.fox.taps(board, "Hint")
    assert f"{par} taps · score {25 - par} · par {par}" in board.text
    assert "solved it" in board.text


async def test_rainbow_has_no_par(world):
    board = await world.fox.types("/bandera rainbow")
    await world.wait(2)
    await world.fox.plays(board, "a1")
    assert "par" not in board.text


@pytest.mark.only("telegram")
async def test_while_engines_compile_only_the_strong_levels_wait(world, monkeypatch):
    compiled = asyncio.Event()
    monkeypatch.setattr("bot.games.warming.is_compiled", lambda name: compiled.is_set())
    monkeypatch.setattr("bot.engines.loading._compile_elsewhere", lambda name: world.clock.sleep(3600))
    await world.restart()
    puzzle = await world.fox.types("/bandera 3")
    await solve(world.fox, puzzle)
    easy = await world.owl.types("/reversi 2")
    await world.owl.plays(easy, "d3")
    assert "par" not in puzzle.text
    assert "Owl to move" in easy.text

    compiled.set()
    await world.wait(3600)
    await world.wait(2)
    assert "· par " in puzzle.text


@pytest.mark.only("telegram")
async def test_a_slow_reply_shows_the_players_move_first_and_holds_up_nobody(world, monkeypatch):
    thought = threading.Event()
    monkeypatch.setattr("bot.games.reversi.engine.choose", lambda *_: thought.wait() and "c3")
    board, puzzle = await world.fox.types("/reversi 5"), await world.owl.types("/bandera")
    await world.wait(5)
    try:
        await world.platform.press(
            world.fox.user, board, next(each for each in board.buttons if each.data.endswith("d3"))
        )
        await world.platform.until(lambda: "is thinking" in board.text)
        await world.platform.press(world.owl.user, puzzle, puzzle.buttons[0])
        await world.platform.until(lambda: "1 tap ·" in puzzle.text)
    finally:
        thought.set()
    await world.settle()
    assert "⚪ played c3" in board.text
    assert legal(board)


@pytest.mark.only("telegram")
async def test_thinking_time_shrinks_when_many_games_want_it(world, monkeypatch):
    given, all_pressed = [], threading.Event()

    def choose(view, level, seconds, rng):
        given.append(seconds)
        all_pressed.wait(60)
        return "c3"

    world.settings["thinking_seconds"] = 4.5
    await world.restart()
    monkeypatch.setattr("bot.games.reversi.engine.choose", choose)
    people = [world.person("Hare") for _ in range(6)]
    boards = [await person.types("/reversi 5") for person in people]
    for person, board in zip(people, boards, strict=True):
        await world.platform.press(person.user, board, next(each for each in board.buttons if each.data.endswith("d3")))
    await world.platform.command(people[0].user, people[0].chat, "help")
    all_pressed.set()
    await world.settle()
    assert min(given) <= 4.5 / 2 < max(given) <= 4.5
