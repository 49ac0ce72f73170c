"""Whole games in Chromium against a player in the chat: by touch in a Mini App, and by keyboard from a link."""

import pytest
from playwright.async_api import expect

from tests.conversations.playing import WIPEOUT, solution
from tests.world import grid, last_line


def mover(tab):
    return tab.touch if tab.world.on_telegram else tab.key


async def check_won(tab, vibration):
    await expect(tab.find("#game")).to_have_attribute("data-won", "true")
    await expect(tab.button("Rematch")).to_be_visible()
    assert await tab.out_of_sight() == []
    if tab.world.on_telegram:
        await tab.page.wait_for_function("events.at(-1).eventData.notification_type === 'success'")
        told = await tab.told_telegram()
        assert told[:2] == [["web_app_ready"], ["web_app_expand"]]
        assert ["web_app_trigger_haptic_feedback", "impact", vibration] in told


@pytest.mark.slow
async def test_reversi(world, web, browser):
    board = await world.game_of("/reversi")
    tab = await browser.open(web, world.fox, board)
    await expect(tab.cell("e6")).to_have_accessible_name("e6, empty, legal move")
    for own, reply in zip(WIPEOUT[::2], [*WIPEOUT[1::2], None], strict=True):
        await mover(tab)(own)
        if reply:
            await world.owl.plays(board, reply)
            await tab.shows("#news", reply)
    await check_won(tab, "light")
    await expect(tab.find(".score")).to_have_text(["13", "0"])
    await expect(tab.find(".piece[data-art=black]")).to_have_count(13)
    await expect(tab.find(".turned").first).to_have_css("animation-name", "none")
    await tab.page.emulate_media(reduced_motion="no-preference")
    await expect(tab.find(".turned").first).to_have_css("animation-name", "turn-over")
    assert "Fox wins" in last_line(board)


@pytest.mark.slow
async def test_gomoku(world, web, browser):
    board = await world.game_of("/gomoku")
    tab = await browser.open(web, world.fox, board)
    assert await tab.out_of_sight() == []
    for column in "efgh":
        await mover(tab)(f"{column}8")
        await world.owl.plays(board, f"{column}9")
        await tab.shows("#news", f"{column}9")
    await mover(tab)("i8")
    await check_won(tab, "light")
    line = await tab.find(".cell.line").evaluate_all("cells => cells.map(cell => cell.dataset.cell)")
    assert line == ["e8", "f8", "g8", "h8", "i8"]
    assert last_line(board) == "🏆 ⚫ Fox wins!"


@pytest.mark.slow
async def test_battleship(world, web, browser):
    board = await world.game_of("/battleship")
    tab, owl = await browser.open(web, world.fox, board), await web.open(world.owl, board)
    fleet = [cell for ship in owl.view["grids"][0]["ships"] for cell in ship["cells"]]
    names = [f"{column}{row}" for row in range(1, 11) for column in "abcdefghij"]
    assert await tab.out_of_sight() == []
    await (tab.tap if world.on_telegram else tab.press)("Ready")
    await world.owl.taps(board, "Ready")
    await expect(tab.find(".board")).to_have_count(2)
    assert await tab.out_of_sight() == []
    await mover(tab)(next(name for cell, name in enumerate(names) if cell not in fleet))
    water = await tab.find(".board:last-child .ship").evaluate_all("ships => ships.map(ship => ship.dataset.cells)")
    reply = next(name for cell, name in enumerate(names) if str(cell) not in ",".join(water).split(","))
    await world.owl.plays(board, reply)
    await expect(tab.find(f".board:last-child [data-cell={reply}] [data-art=miss]")).to_be_visible()
    for cell in fleet:
        await mover(tab)(names[cell])
    await check_won(tab, "heavy")
    await expect(tab.find(".ship.sunk")).to_have_count(10)
    assert last_line(board) == "🏆 🔴 Fox wins!"


@pytest.mark.slow
async def test_a_bandera_duel(world, web, browser):
    await world.game_of("/bandera 3")
    foxes, owls = (
        next(each for each in world.group.messages if grid(each) and f"{name}, in a duel" in each.text)
        for name in ("Fox", "Owl")
    )
    tab, taps = await browser.open(web, world.fox, foxes), solution(foxes)
    for cell in taps:
        await mover(tab)(cell)
    await world.owl.plays(owls, *taps)
    await check_won(tab, "light")
    await tab.shows("#status", "Fox wins the duel")
    assert "Fox wins the duel" in owls.text
