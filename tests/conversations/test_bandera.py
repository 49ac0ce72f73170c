import re

import pytest

from tests.conversations.playing import solution, solve
from tests.world import button, cell_buttons, grid, has, labels, last_line


async def test_the_default_board_is_the_largest_that_takes_one_tap_a_move(world):
    board = await world.fox.types("/bandera")
    side = 8 if world.on_telegram else 5
    assert len(grid(board)) == side
    assert "".join(each.label for each in cell_buttons(board).values()) == "".join(grid(board))
    assert labels(board)[side**2 : side**2 + 3] == ["↩️ Undo", "💡 Hint", "⋯"]


@pytest.mark.parametrize("size", [3, 6, 10])
async def test_a_puzzle_is_solved_by_its_buttons(world, size):
    board = await world.fox.types(f"/bandera {size}")
    taps = await solve(world.fox, board)
    assert len(set("".join(grid(board)))) == 1
    assert f"{taps} taps · score {size**2 - taps}" in board.text
    assert "Fox solved it!" in board.text
    assert "A new personal record!" in board.text
    assert labels(board) == ["🎲 Again", "🔎 Review", "🎞️ Replay", "🔁 Same deal (no record)"]


async def test_with_white_only_white_wins(world):
    board = await world.fox.types("/bandera 4 white")
    assert "all white" in board.text
    await solve(world.fox, board, white=True)
    assert grid(board) == ["⬜⬜⬜⬜"] * 4
    assert "4×4 · Only white wins" in (await world.fox.types("/records")).text


async def test_white_is_reachable_by_buttons(world):
    board = await world.fox.types("/bandera")
    await world.fox.taps(board, "⋯", "Only white")
    assert "all white" in board.text


async def test_the_size_picked_on_a_fresh_board_is_remembered(world):
    board = await world.fox.types("/bandera")
    await world.fox.taps(board, "Size", "10")
    assert len(grid(board)) == 10
    assert len(grid(await world.fox.types("/bandera"))) == 10
    assert len(grid(await world.owl.types("/bandera"))) < 10


async def test_a_late_press_on_a_size_keeps_the_moves_made_since(world):
    board = await world.fox.types("/bandera")
    await world.fox.taps(board, "Size")
    size = button(board, "10")
    await world.fox.types("/move a1")
    await world.fox.presses(board, size)
    yes = button(board, "Yes")
    await world.fox.types("/move c3")
    assert "has changed" in await world.fox.presses(board, yes)
    assert "2 taps" in board.text


async def test_the_window_moves_only_when_asked_and_the_status_names_it(world):
    board = await world.fox.types("/bandera 10")
    await world.fox.taps(board, "↘️")
    corners = "c5–j10" if world.on_telegram else "f6–j10"
    assert corners in last_line(board)
    await world.fox.types("/move a1")
    assert "1 tap ·" in board.text
    assert corners in last_line(board)


async def test_hints_warn_once_and_lead_to_the_end_with_no_record(world):
    board = await world.fox.types("/bandera 5")
    await world.fox.plays(board, "a1", "c2")
    await world.fox.taps(board, "Hint")
    assert "sets no record" in board.text
    await world.fox.taps(board, "Hint anyway")
    for _ in range(25):
        hinted = re.search(r"💡 (\w+)", last_line(board))[1]
        assert cell_buttons(board)[hinted].label == "💡"
        await world.fox.plays(board, hinted)
        if has(board, "Again"):
            break
        await world.fox.taps(board, "Hint")
    assert "solved it" in board.text
    assert "record" not in board.text
    assert "None yet" in (await world.fox.types("/records")).text


async def test_backing_out_of_the_warning_keeps_the_record_alive(world):
    board = await world.fox.types("/bandera 3")
    await world.fox.taps(board, "Hint", "Back")
    await solve(world.fox, board)
    assert "personal record" in board.text


async def test_undo_and_redo_walk_back_and_forth(world):
    board = await world.fox.types("/bandera 4")
    dealt = grid(board)
    assert "no move to take back" in await world.fox.taps(board, "Undo")
    await world.fox.plays(board, "a1", "b3")
    played = grid(board)
    await world.fox.taps(board, "Undo", "Undo anyway", "Undo")
    assert grid(board) == dealt
    assert "0 taps" in board.text
    assert "no record" in board.text
    await world.fox.taps(board, "⋯", "Redo", "⋯", "Redo")
    assert grid(board) == played


async def test_the_same_deal_again_sets_no_record_and_a_new_deal_differs(world):
    board = await world.fox.types("/bandera 5")
    dealt = grid(board)
    await world.fox.plays(board, "a1")
    await world.fox.taps(board, "⋯", "Same deal", "Yes")
    assert grid(board) == dealt
    await solve(world.fox, board)
    assert "record" not in board.text

    await world.fox.taps(board, "Again")
    fresh = world.fox.chat.messages[-1]
    second_deal = grid(fresh)
    await world.fox.taps(fresh, "⋯", "New deal")
    assert dealt != second_deal != grid(fresh)
    assert "solved it" in board.text


async def test_records_are_kept_per_player_and_per_chat(world):
    first = await world.fox.types("/bandera 5", world.group)
    await world.fox.plays(first, *["a1", "c3", "e5", "b4"] * 2)
    slow = 8 + await solve(world.fox, first)
    assert "A new record for this chat!" in first.text

    second = await world.owl.types("/bandera 5", world.group)
    quick = await solve(world.owl, second)
    assert quick < slow
    assert "A new record for this chat!" in second.text

    third = await world.owl.types("/bandera 5", world.group)
    await world.owl.plays(third, *["a1", "c3", "e5", "b4"] * 4)
    await solve(world.owl, third)
    assert "record" not in third.text

    own, of_chat = (await world.fox.types("/records", world.group)).text.split("\n\n")
    assert own.endswith(f"5×5 — {25 - slow}")
    assert of_chat.endswith(f"5×5 — {25 - quick} · Owl · you: {25 - slow}, place 2")
    assert "Owl" not in (await world.fox.types("/records", world.platform.group())).text


async def duel(world):
    foxes = await world.game_of("/bandera 4")
    owls = next(message for message in world.group.messages if "Owl, in a duel" in message.text)
    return foxes, owls


async def test_a_duel_deals_alike_and_a_tie_goes_to_whoever_finished_first(world):
    foxes, owls = await duel(world)
    assert grid(foxes) == grid(owls)
    assert not has(foxes, "Hint")
    assert not has(foxes, "Undo")
    assert "no hints" in (await world.fox.types("/hint", world.group)).text
    assert "someone else's game" in await world.fox.plays(owls, "a1")

    taps = solution(owls)
    await world.owl.plays(owls, *taps)
    assert f"Fox must beat {len(taps)} taps" in foxes.text
    await world.fox.plays(foxes, *taps)
    assert "Owl wins the duel" in foxes.text
    assert "Owl wins the duel" in owls.text


async def test_fewer_taps_win_a_duel_even_when_they_come_later(world):
    foxes, owls = await duel(world)
    await world.owl.plays(owls, *["a1", "c3", "b4"] * 3)
    await solve(world.owl, owls)
    await solve(world.fox, foxes)
    assert "Fox wins the duel" in owls.text


async def test_giving_up_loses_a_duel_and_a_rematch_asks_the_other(world):
    foxes, owls = await duel(world)
    await world.fox.taps(foxes, "⋯", "Resign", "Yes")
    assert "Owl wins the duel" in owls.text
    await world.fox.taps(foxes, "Rematch")
    assert any("Fox challenges Owl" in message.text for message in world.group.messages)


async def test_a_duellist_is_hurried_only_once_the_other_has_finished(world):
    foxes, owls = await duel(world)
    await world.wait(3600)
    assert not any("⏰" in message.text for message in world.group.messages)
    await solve(world.owl, owls)
    await world.wait(181)
    assert world.group.messages[-1].pinged == {world.fox.id}
    await world.wait(601)
    assert "Only the player who is waiting" in await world.elk.taps(foxes, "Claim")
    await world.owl.taps(foxes, "Claim")
    assert "Owl wins the duel" in owls.text


async def test_a_duel_is_reachable_by_buttons(world):
    board = await world.fox.types("/bandera", world.group)
    await world.fox.taps(board, "⋯", "Duel")
    await world.owl.taps(board, "Join")
    assert "Fox, in a duel with Owl" in board.text


async def test_rainbow_is_played_to_the_end_by_its_numbered_buttons(world):
    board = await world.fox.types("/bandera")
    await world.fox.taps(board, "⋯", "Rainbow")
    assert "⬜🟨🟩🟧🟥🟦🟫🟪⬛" in board.text
    assert not has(board, "Undo")
    taps = 0
    while cells := cell_buttons(board):
        shown = [each.label for each in cells.values()]
        assert all(label == f"{label[0]} {'⬜🟨🟩🟧🟥🟦🟫🟪⬛'.index(label[0]) + 1}" for label in shown)
        await world.fox.plays(board, min(cells, key=lambda cell: shown.count(cells[cell].label)))
        taps += 1
    assert f"score {max(0, 27 - taps)}" in board.text
    assert "3×3 · Rainbow" in (await world.fox.types("/records")).text
    assert "3×3 only" in (await world.fox.types("/bandera 5 rainbow")).text
    assert "Pick one of" in (await world.fox.types("/bandera white rainbow")).text


async def test_the_end_of_a_duel_says_who_lost_and_how(world):
    foxes, owls = await duel(world)
    await world.fox.taps(foxes, "⋯", "Resign", "Yes")
    assert last_line(foxes) == last_line(owls) == "Fox resigned · 🏆 Owl wins the duel"
    world.group = world.platform.group()
    foxes, owls = await duel(world)
    taps = solution(owls)
    await world.owl.plays(owls, *taps)
    await world.fox.plays(foxes, *taps)
    assert "\nFox lost · 🏆 Owl wins the duel" in foxes.text
    assert "\n🏆 Owl wins the duel" in owls.text
