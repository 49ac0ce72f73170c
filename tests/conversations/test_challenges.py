import pytest

from tests.world import grid, has, labels, last_line


async def test_an_open_challenge_becomes_the_board_and_pings_its_challenger(world):
    board = await world.fox.types("/reversi", world.group)
    assert "Fox is looking for an opponent" in board.text
    assert "your own challenge" in await world.fox.taps(board, "Join")
    await world.owl.taps(board, "Join")
    assert last_line(board) == "⚫ Fox to move"
    assert [message.pinged for message in world.group.messages if message.pinged] == [{world.fox.id}]


async def test_only_the_challenger_can_hand_the_seat_to_the_computer(world):
    board = await world.fox.types("/reversi", world.group)
    assert "someone else's game" in await world.owl.taps(board, "Play the computer")
    await world.fox.taps(board, "Play the computer")
    assert "Level 1" in board.text


async def test_a_named_challenge_is_for_its_target_alone(world):
    board = await world.fox.types("/reversi", world.group, friend=world.owl)
    assert "for someone else" in await world.elk.taps(board, "Accept")
    assert "for someone else" in await world.elk.taps(board, "Decline")
    await world.owl.taps(board, "Decline")
    assert "declined" in board.text
    assert labels(board) == []


@pytest.mark.only("telegram")
async def test_a_username_matches_in_any_letter_case(world):
    board = await world.fox.types("/reversi @OWL", world.group)
    await world.owl.taps(board, "Accept")
    assert "⚪ 2 Owl" in board.text


@pytest.mark.only("telegram")
async def test_a_friend_with_no_username_is_challenged_by_reply_or_by_mention(world):
    hare = world.person("Hare")
    for board in (
        await world.fox.types("/reversi", world.group, reply_to=hare.user),
        await world.fox.types("/reversi slow", world.group, friend=hare),
    ):
        assert "Fox challenges Hare" in board.text
        await hare.taps(board, "Accept")
        assert "⚪ 2 Hare" in board.text


@pytest.mark.only("telegram")
async def test_an_anonymous_admin_gets_a_seat_by_pressing(world):
    prompt = await world.fox.types("/bandera 3 white", world.group, anonymous=True)
    await world.fox.taps(prompt, "Play")
    board = world.group.messages[-1]
    assert (len(grid(board)), last_line(board)) == (3, "👤 Fox")
    assert "anonymously" in (await world.fox.types("/move a1", world.group, anonymous=True)).text


async def test_the_challenger_can_cancel(world):
    board = await world.fox.types("/reversi", world.group)
    join = board.buttons[0]
    await world.fox.taps(board, "Cancel")
    assert "Fox cancelled" in board.text
    assert "closed" in await world.owl.presses(board, join)


async def test_a_challenge_lapses_after_an_hour(world):
    board = await world.fox.types("/reversi", world.group)
    await world.wait(3590)
    assert has(board, "Join")
    await world.wait(15)
    assert "within an hour" in board.text
    assert labels(board) == []


async def test_a_friend_cannot_be_challenged_in_private(world):
    assert "Add me to a group" in (await world.fox.types("/reversi", friend=world.owl)).text


async def test_many_games_run_in_one_chat_and_typed_moves_find_the_right_one(world):
    reversi = await world.game_of("/reversi")
    puzzle = await world.fox.types("/bandera 5", world.group)
    elks = await world.elk.types("/bandera 5", world.group)
    await world.fox.types("/move d3", world.group)
    assert "1 tap ·" in puzzle.text
    await world.fox.plays(reversi, "d3")
    await world.owl.types("/move c3", world.group)
    assert "⚪ played c3" in reversi.text
    assert "0 taps" in elks.text


@pytest.mark.only("telegram")
async def test_a_typed_move_goes_to_the_board_replied_to(world):
    older = await world.fox.types("/bandera 5", world.group)
    newer = await world.fox.types("/bandera 5", world.group)
    await world.fox.types("/move a1", world.group, reply_to=older)
    assert "1 tap ·" in older.text
    assert "0 taps" in newer.text


async def test_a_typed_move_goes_to_the_game_that_its_player_used_last(world):
    game = await world.game_of("/gomoku")
    await world.wait(1)
    puzzle = await world.fox.types("/bandera", world.group)
    await world.wait(185)
    await world.fox.types("/move a1", world.group)
    assert "1 tap ·" in puzzle.text
    await world.wait(1)
    await world.fox.taps(game, "⋯", "Back")
    await world.fox.types("/move a1", world.group)
    assert "played a1" in game.text


@pytest.mark.only("telegram")
async def test_only_a_player_or_a_host_can_post_a_board_again(world):
    board = await world.game_of("/reversi")
    assert "someone else's game" in (await world.elk.types("/board", world.group, reply_to=board)).text
    await world.elk.types("/gomoku watch", world.group)
    assert has(await world.elk.types("/board", world.group), "Stop")
