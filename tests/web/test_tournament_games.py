from tests.conversations.tournaments import board_of, pings, rest, started


async def test_a_web_board_goes_on_to_the_next_pairing(world, web):
    fox, owl = world.fox, world.owl
    await started(world, "reversi", fox, owl)
    page = await web.open(owl, board_of(world, owl))
    first = page.view["match"]
    await page.taps("Menu", "Resign", "Yes")
    assert "1) Fox · 2" in await page.taps("Standings")
    await page.taps("Pause")
    await rest(world)
    assert len(pings(world, owl)) == 1
    await page.taps("Go on")
    await rest(world)
    await page.catch_up()
    assert page.view["match"] != first and page.view["seat"] == 0 and not page.view["over"]
