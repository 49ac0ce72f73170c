"""Measured in a browser at 360×740: Swap2's steps fit, and move no row of buttons."""

import pytest

from tests.adapters.browser import switch
from tests.adapters.test_phone_screen import longest_names, playground  # noqa: F401

STEPS = [
    ("fox", "f8 f5 g8"),
    ("owl", "two"),
    ("owl", "g5 h6"),
    ("fox", "white"),
    ("fox", "k5"),
    ("owl", "h7"),
    ("fox", "j10"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "language", "style"), [("telegram", "ru", "emoji"), ("discord", "en", "emoji")])
async def test_each_step_fits_and_keeps_the_rows_in_place(database_url, mode, language, style):
    async with playground(database_url, language, mode) as screen:
        await switch(screen.page, "group")
        await screen.send(f"/settings {style}")
        await screen.send("/gomoku renju swap2")
        await screen.measure(f"{mode} {style} swap2 challenge", screen.page.locator("article.bot").last)
        await switch(screen.page, "owl")
        await screen.press(".join.")
        await screen.send("/board")
        first = await screen.measure(f"{mode} {style} swap2 0")
        for number, (player, moves) in enumerate(STEPS, start=1):
            await switch(screen.page, player)
            for move in moves.split():
                await screen.send(f"/move {move}")
            if number not in (5, 6):
                await screen.send("/board")
                assert (await screen.measure(f"{mode} {style} swap2 {number}"))[2:] == first[2:], moves
