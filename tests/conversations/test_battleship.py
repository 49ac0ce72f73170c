import re

import pytest

from tests.world import cell_buttons, end_buttons, grid, has, labels, last_line

CELLS = [f"{column}{row}" for row in range(1, 11) for column in "abcdefghij"]


def showing(message, glyphs):
    return [cell for cell, shown in zip(CELLS, "".join(grid(message)), strict=True) if shown in glyphs]


def listed(alert):
    ends = [(first, last or first) for first, last in re.findall(r"([a-j]\d+)(?:–([a-j]\d+))?", alert)]
    return [
        cell
        for cell in CELLS
        if any(
            first[0] <= cell[0] <= last[0] and int(first[1:]) <= int(cell[1:]) <= int(last[1:]) for first, last in ends
        )
    ]


async def told_fleet(world, person, board, label="My fleet"):
    """The cells of a player's ships, from the alert or the message that only they get."""
    told = await person.taps(board, label)
    if world.on_telegram:
        assert person.answer.alert
        return listed(told)
    assert world.group.messages[-1].visible_to == person.id
    return showing(world.group.messages[-1], "🚢")


async def editor(world, person, board):
    if not world.on_telegram:
        await person.taps(board, "My fleet")
        return world.group.messages[-1]
    await person.taps(board, "Arrange")
    return await person.types(f"/start {person.answer.url.partition('start=')[2]}")


async def test_a_whole_game_in_a_group_needs_no_private_chat(world):
    board = await world.game_of("/battleship")
    dealt = await told_fleet(world, world.owl, board)
    owls = await told_fleet(world, world.owl, board, "Shuffle")
    foxes = await told_fleet(world, world.fox, board)
    assert len(owls) == len(foxes) == 20
    assert owls != dealt
    await world.owl.taps(board, "Ready")
    assert "Fox ⏳ · 🟡 Owl ✅" in board.text
    await world.fox.taps(board, "Ready")
    assert "🌊 🟡 Owl · 🚢 4 33 222 1111" in board.text
    assert cell_buttons(board)["a1"].label == "a1"

    miss = next(cell for cell in CELLS if cell not in owls)
    await world.fox.plays(board, miss)
    assert "🌊 🔴 Fox" in board.text
    assert f"🔴 fired: {miss}🔹" in board.text
    await world.owl.plays(board, *foxes[:-1])
    assert showing(board, "🚢") == []
    assert last_line(board).endswith("Owl to move")
    await world.owl.plays(board, foxes[-1])

    assert last_line(board) == "🏆 🟡 Owl wins!"
    both = "".join(grid(board))
    assert (both[:100].count("💀"), both[100:].count("🚢")) == (20, 20)
    assert world.fox.chat.messages == world.owl.chat.messages == []


@pytest.mark.parametrize("command", ["/battleship 1 blind", "/battleship 2"])
@pytest.mark.slow
async def test_a_whole_game_against_the_computer(world, command):
    board = await world.fox.types(command)
    assert len(showing(board, "🚢")) == 20
    await world.fox.taps(board, "Ready")
    while not has(board, "Rematch"):
        assert "🌊 🟡 🤖" in board.text
        assert "blind" not in command or "💀" not in board.text
        unknown = showing(board, "🟦🔵")
        await world.fox.plays(board, next((cell for cell in unknown if cell in cell_buttons(board)), unknown[0]))
    assert "wins!" in last_line(board)
    assert len(grid(board)) == 20


async def test_a_fleet_is_placed_by_tapping_ends_and_a_mistake_keeps_the_rest(world):
    async def taps(cells):
        return await world.fox.plays(own, *cells.split(), buttons=end_buttons)

    board = await world.game_of("/battleship")
    own = await editor(world, world.fox, board)
    await world.fox.taps(own, "⋯", "Clear")
    await taps("a1 d1")
    assert "may not touch" in await taps("e2")
    assert "is straight" in await taps("a3 b4")
    assert "Every ship of 4 cells is placed" in await taps("d3")
    assert showing(own, "🚢") == ["a1", "b1", "c1", "d1"]
    assert "still to place: 3 3 2 2 2 1 1 1 1" in await world.fox.taps(board, "Ready")
    await taps("c3 e3 e5 a5 b5 a7 b7 d7 e7 a9 c9 e9 j10")
    assert "All ten ships are placed" in await taps("j1")
    await taps("j10 h10")
    placed = showing(own, "🚢")
    assert "h10" in placed
    assert "j10" not in placed
    await world.fox.taps(own, "Ready")
    assert "Fox ✅" in board.text
    assert "🚢" not in board.text
    assert await told_fleet(world, world.fox, board) == placed
    assert "no longer be changed" in await world.fox.taps(board, "Shuffle")


async def test_an_onlooker_sees_no_fleet_and_a_resignation_shows_both(world):
    board = await world.game_of("/battleship")
    assert "someone else's game" in await world.elk.taps(board, "My fleet")
    await world.fox.taps(board, "⋯", "Resign", "Yes")
    assert "".join(grid(board)).count("🚢") == 40


async def test_in_private_my_fleet_turns_the_board_over_and_shots_are_never_taken_back(world):
    board = await world.fox.types("/battleship")
    ships = showing(board, "🚢")
    await world.fox.taps(board, "Ready", "My fleet")
    assert (showing(board, "🚢"), labels(board)) == (ships, ["◀️ Back"])
    await world.fox.taps(board, "Back")
    await world.fox.plays(board, "a1")
    assert "never taken back" in (await world.fox.types("/undo")).text


async def test_each_sea_keeps_its_own_window(world):
    board = await world.game_of("/battleship")
    foxes, owls = [await told_fleet(world, person, board) for person in (world.fox, world.owl)]
    for person in (world.fox, world.owl):
        await person.taps(board, "Ready")
    await world.fox.plays(board, next(cell for cell in ("j10", "i10", "j9", "i9") if cell not in owls))
    assert "a1" in cell_buttons(board)
    await world.owl.plays(board, next(cell for cell in CELLS if cell not in foxes))
    assert "j10" in cell_buttons(board)


@pytest.mark.only("discord")
async def test_an_editor_that_shows_an_older_fleet_is_redrawn_instead_of_obeyed(world):
    board = await world.game_of("/battleship")
    own = await editor(world, world.fox, board)
    shuffled = await told_fleet(world, world.fox, board, "Shuffle")
    assert "has changed" in await world.fox.taps(own, "Ready")
    assert showing(own, "🚢") == shuffled


@pytest.mark.only("telegram")
async def test_a_rematch_is_not_posted_where_the_opponent_cannot_see_it(world):
    own = await editor(world, world.fox, await world.game_of("/battleship"))
    await world.fox.taps(own, "⋯", "Resign", "Yes")
    assert "Press Rematch in the group" in await world.fox.taps(own, "Rematch")


async def test_the_sinking_of_my_own_ship_is_told_though_the_computer_fires_on(world, monkeypatch):
    board = await world.fox.types("/battleship")
    ships = showing(board, "🚢")
    await world.fox.taps(board, "Ready")
    smallest = next(cell for cell in ships if sum(touches(cell, other) for other in ships) == 1)
    shots = iter([smallest, next(cell for cell in CELLS if cell not in ships and not touches(cell, smallest))])
    monkeypatch.setattr("bot.games.battleship.engine.choose", lambda *_: next(shots))
    while "🟡 fired" not in board.text:
        await world.fox.plays(board, showing(board, "🟦🔵")[0])
    assert re.search(rf"🟡 fired: {smallest}💀 Sunk! \w+🔹", board.text)


def touches(cell, other):
    return abs(ord(cell[0]) - ord(other[0])) <= 1 and abs(int(cell[1:]) - int(other[1:])) <= 1
