"""Renju, Swap2 and balanced openings, as they are played in a chat."""

import re

import pytest

from bot.games import balanced
from bot.games.registry import GAMES
from tests.conversations.playing import alternate, resign
from tests.world import button, cell_buttons, grid, labels, last_line

THREE = ["h8", "h9", "j8"]
# Then h8 would give black two open threes.
DOUBLE_THREE = ["f8", "e5", "g8", "g5", "h6", "k5", "h7", "k11"]


def status(board):
    return board.text.splitlines()[-3:]


def turn(board):
    return last_line(board).rpartition(" · ")[2]


async def move(person, board, *moves):
    for each in moves:
        await person.types(f"/move {each}", board.chat)


async def opened(person, board, label):
    await person.taps(board, label)
    return board.chat.messages[-1]


async def test_swap2_explains_each_step_and_only_the_top_row_of_buttons_gives_way(world):
    fox, owl = world.fox, world.owl
    board = await world.game_of("/gomoku swap2 standard")
    shape = [len(row) for row in board.rows]
    assert status(board)[:2] == ["Swap2 · next stone ⚫ · exactly five", "Place ⚫⚪⚫. Your rival picks a side."]
    await fox.plays(board, "h8")
    assert (status(board)[0], turn(board)) == ("Swap2 · next stone ⚪ · exactly five", "Fox to move")
    await fox.plays(board, "h9", "i8")
    assert (labels(board)[:3], turn(board)) == (["⚫ Black", "⚪ White", "➕ Add two"], "Owl to move")
    assert [len(row) for row in board.rows] == [3, *shape[1:]]
    assert await owl.presses(board, cell_buttons(board)["g8"]) == "Choose first: black / white / two."
    assert "not your turn" in await fox.presses(board, button(board, "Black"))
    await owl.taps(board, "Add two")
    await owl.plays(board, "g8", "g9")
    assert [len(row) for row in board.rows] == [2, *shape[1:]]
    await fox.taps(board, "White")
    assert status(board)[:2] == ["⚪ Fox · ⚫ Owl", "Fox took ⚪ · exactly five"]
    assert (turn(board), [len(row) for row in board.rows]) == ("⚪ Fox to move", shape)


@pytest.mark.only("telegram")
async def test_whoever_took_black_gets_its_win_and_the_rematch_lets_them_place(world):
    fox, owl = world.fox, world.owl
    board = await world.game_of("/gomoku swap2")
    await move(fox, board, "h8", "a1", "i8")
    await move(owl, board, "⚫️ Black")
    for white, black in (("a3", "j8"), ("a5", "k8"), ("a7", "l8")):
        await move(fox, board, white)
        await move(owl, board, black)
    assert board.text.endswith("📈 Owl 1579? (+79)\n🏆 ⚫ Owl wins!")
    replay = await opened(fox, board, "Replay")
    assert replay.text.endswith("Gomoku · Swap2\n⚪ Fox · ⚫ Owl\nh8 a1 i8 black a3 j8 a5 k8 a7 l8")
    await owl.taps(again := await opened(fox, board, "Rematch"), "Accept")
    assert (turn(again), "Place ⚫⚪⚫" in again.text) == ("Owl to move", True)


@pytest.mark.only("telegram")
async def test_a_takeback_reopens_the_choice(world):
    board = await world.game_of("/gomoku swap2")
    await move(world.fox, board, *THREE)
    await world.owl.taps(board, "Black")
    await move(world.fox, board, "i9")
    await world.owl.types("/undo", world.group)
    await world.fox.taps(board, "✅")
    assert (turn(board), labels(board)[0]) == ("Owl to move", "⚫ Black")


@pytest.mark.only("discord")
@pytest.mark.parametrize("level", [1, 5])
async def test_the_computer_takes_the_better_colour_and_undo_crosses_its_choice(world, compiled, level):
    board = await world.fox.types(f"/gomoku swap2 {level}")
    await move(world.fox, board, "h8", "a1", "i8")
    assert status(board)[:2] == [f"⚪ Fox · ⚫ 🤖 Level {level}", f"🤖 Level {level} took ⚫"]
    await world.fox.types("/undo")
    await world.fox.types("/undo")
    await world.fox.types("/undo")
    await move(world.fox, board, "c3", "h8", "m3")
    assert (status(board)[0], turn(board)) == (f"⚫ Fox · ⚪ 🤖 Level {level}", "⚫ Fox to move")


@pytest.mark.only("telegram")
async def test_the_computer_places_three_stones_and_a_hint_marks_a_choice(world, compiled):
    board = await world.fox.types("/gomoku renju swap2 white 1")
    assert (turn(board), labels(board)[0]) == ("Fox to move", "⚫ Black")
    await world.fox.types("/hint")
    assert last_line(board).split("💡 ")[1].split()[0] in ("black", "white", "two")


@pytest.mark.only("telegram")
async def test_a_review_blames_the_wrong_choice_and_a_retry_offers_it_again(world, compiled):
    board = await world.game_of("/gomoku swap2")
    await move(world.fox, board, "h8", "a1", "i8")
    await world.owl.taps(board, "White")
    await resign(world.owl, board)
    review = await opened(world.owl, board, "Review")
    assert review.text.startswith("🔎 Review · ⭐ Gomoku · Swap2\n")
    assert "Move 1" not in review.text and "Move 2" not in review.text
    assert re.search("⚪ Owl.*\nMove 4: ❌ white ⭐ black", review.text)
    await world.owl.taps(review, "▶️")
    assert re.search(r"Move 1/\d+: \w+ · Fox\n", review.text)
    await world.owl.taps(review, "📈")
    retry = await opened(world.owl, review, "Retry")
    assert (turn(retry), labels(retry)[0]) == ("Owl to move", "⚫ Black")


async def test_a_forbidden_cell_is_marked_and_refused_with_its_reason(world):
    board = await world.game_of("/gomoku renju")
    await alternate(world.fox, world.owl, board, DOUBLE_THREE)
    if world.on_telegram:
        await world.fox.taps(board, "↖️")
    assert ("".join(grid(board)).count("❌"), status(board)[1]) == (1, "⚪ played k11 · Renju")
    reason = "Renju forbids h8 to ⚫: it makes a double three."
    assert (await world.fox.types("/move h8", world.group)).text == reason
    if world.on_telegram:
        marked = cell_buttons(board)["h8"]
        assert (marked.label, await world.fox.presses(board, marked)) == ("❌", reason)
    await move(world.fox, board, "a1")
    assert "❌" not in board.text


@pytest.mark.only("telegram")
async def test_a_switch_takes_the_place_of_the_other_of_its_group_only(world):
    challenge = await world.fox.types("/gomoku standard balanced", world.group)
    await world.fox.taps(challenge, "Renju", "Swap2")
    assert [label for label in labels(challenge) if "☑️" in label] == ["☑️ Renju", "☑️ Swap2"]
    board = await world.fox.types("/gomoku renju")
    await world.fox.taps(board, "⋯", "Swap2", "⋯")
    assert [label for label in labels(board) if "☑️" in label] == ["☑️ Renju", "☑️ Swap2"]
    await world.fox.taps(board, "Rules")
    assert all(
        words in world.fox.chat.messages[-1].text + board.text for words in ("renju: ⚪ wins", "swap2: The first")
    )


@pytest.mark.only("telegram")
@pytest.mark.parametrize(("command", "people"), [("/reversi xot", True), ("/gomoku renju balanced", False)])
async def test_a_balanced_opening_is_played_twice_with_the_sides_swapped(world, command, people):
    board = await (world.game_of(command) if people else world.fox.types(f"{command} 1"))
    assert "A balanced start" in board.text
    assert "no move to take back" in (await world.fox.types("/undo", board.chat)).text
    openings = []
    for number in range(4):
        assert re.search(r"([⚫⚪]) (\d+ )?Fox", board.text)[1] == "⚫⚪"[number % 2]
        await resign(world.fox, board)
        transcript = (await opened(world.fox, board, "Replay")).text.splitlines()[-1]
        openings.append(transcript[:16] if "reversi" in command else " ".join(transcript.split()[:4]))
        board = await opened(world.fox, board, "Rematch")
        if people:
            await world.owl.taps(board, "Accept")
    assert openings[0] == openings[1] != openings[2] == openings[3]
    assert "gomoku" in command or openings[0] in {"".join(map(str, line)) for line in balanced.listed("reversi")}


@pytest.mark.only("telegram")
async def test_rules_explains_any_option(world):
    async def said(text):
        return (await world.fox.types(f"/rules {text}")).text

    assert "two open threes" in await said("RENJU")
    assert "lets the first choose" in await said("swap-2")
    assert "⬜ wraps to ⬛" in await said("rainbow")
    assert (await said("xot")).startswith("⚫ Reversi · ⭐ Gomoku\nbalanced: ")
    assert re.search("cell is ⬜.*Play White", await said("white"), re.DOTALL)
    for game in GAMES.values():
        for word in game.words:
            assert f"{word}: " in await said(f"{game.name} {word}")
    assert "“renju” is not an option" in await said("reversi renju")
    assert "“chess” is no game or option" in await said("chess")


@pytest.mark.only("telegram")
async def test_the_computer_settles_sides_with_itself(world, compiled):
    board = await world.fox.types("/gomoku watch swap2 renju 1")
    for _move in range(8):
        await world.wait(4)
    played = [move for (move,) in world.sql("SELECT detail FROM events WHERE kind = 'move' ORDER BY sequence")]
    assert played[3] in ("black", "white") or (played[3] == "two" and played[6] in ("black", "white"))
    assert "Swap2" not in board.text


@pytest.mark.only("telegram")
async def test_a_swap2_challenge_gives_no_colour_and_says_who_places(world):
    challenge = await world.fox.types("/gomoku", world.group)
    assert "⚫ Fox" in challenge.text
    for label, said in (("Swap2", "Fox places the opening."), ("Swap sides", "Fox picks a side.")):
        await world.fox.taps(challenge, label)
        assert challenge.text.splitlines()[1:] == ["Fox is looking for an opponent.", said]


@pytest.mark.only("telegram")
@pytest.mark.parametrize("game", ["reversi", "gomoku"])
async def test_a_balanced_opening_is_not_reviewed_while_its_rematch_stands_in_it(world, game):
    board = await world.game_of(f"/{game} balanced")
    for _move in range(4):
        mover = world.fox if "Fox" in turn(board) else world.owl
        await mover.plays(board, next(cell for cell, each in cell_buttons(board).items() if each.label in "•·"))
    await resign(world.fox, board)
    await world.owl.taps(await opened(world.fox, board, "Rematch"), "Accept")
    assert "You are playing this position" in await world.owl.taps(board, "Review")
