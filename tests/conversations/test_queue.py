"""`/play`."""

import pytest

from tests.conversations.playing import resign
from tests.world import cell_buttons, has, last_line


def board_in(chat):
    return next((each for each in reversed(chat.messages) if cell_buttons(each)), None)


async def rated(world, name, rating):
    person = world.person(name)
    await person.types("/help")
    mu = 25 + (rating - 1500) / 30
    world.sql(f"INSERT INTO ratings SELECT id, 'reversi', {mu}, 2, 20 FROM players WHERE name = '{name}'")
    return person


async def test_two_strangers_on_different_platforms_get_a_rated_game_with_a_clock(world, abroad):
    for person in (world.fox, abroad):
        assert "display name will be shown" in (await person.types("/play reversi")).text
    await world.wait(10)
    boards = {person: board_in(person.chat) for person in (world.fox, abroad)}
    assert "Lynx" in world.fox.chat.messages[-1].text and "Start within" in last_line(boards[abroad])
    first, second = sorted(boards, key=lambda person: person.user.name not in last_line(boards[person]))
    await first.plays(boards[first], "f5")
    await second.plays(boards[second], "d6")
    assert last_line(boards[first]).endswith("⏳ 5:00 · ⚪ 5:00")
    await resign(first, boards[first])
    assert world.sql("SELECT games FROM ratings") == [(1,), (1,)]
    for period in ("", "week"):
        top = (await world.fox.types(f"/top reversi {period}".strip())).text
        assert "Fox" in top and "Lynx" not in top
    await second.taps(boards[second], "Rematch")
    await first.taps(first.chat.messages[-1], "Accept")
    assert "Start within" in last_line(board_in(second.chat))


async def test_without_a_game_it_gives_the_terms_and_says_who_is_waiting(world):
    await world.owl.types("/play bandera")
    page = await world.fox.types("/play")
    assert "display name will be shown" in page.text
    await world.fox.taps(page, "Bandera · 🙋 1")
    await world.wait(10)
    assert board_in(world.fox.chat).text.splitlines()[:6] == board_in(world.owl.chat).text.splitlines()[:6]


async def test_the_nearest_rating_is_chosen_and_a_far_one_only_after_a_wait(world):
    low, high, higher, top = [await rated(world, *each) for each in zip("ABCD", (1500, 1800, 1850, 1990), strict=True)]
    for person in (low, top, high, higher):
        await person.types("/play reversi")
    await world.wait(10)
    assert [board_in(each.chat) is not None for each in (low, high, higher, top)] == [False, True, True, False]
    await world.wait(30)
    assert board_in(low.chat) and board_in(top.chat)


async def test_after_half_a_minute_the_computer_is_offered_and_playing_it_keeps_ones_place(world):
    waiting = await world.fox.types("/play reversi")
    await world.wait(24)
    assert not has(waiting, "computer")
    await world.wait(7)
    await world.fox.taps(waiting, "Play the computer")
    practice = board_in(world.fox.chat)
    await world.wait(100)
    await world.fox.plays(practice, "f5")
    await world.wait(100)
    await world.owl.types("/play reversi")
    await world.wait(10)
    assert "Owl" in board_in(world.fox.chat).text


@pytest.mark.parametrize("how", ["silent", "restart", "cancel", "forget", "another game", "a clock", "block"])
async def test_a_player_who_has_gone_is_never_paired(world, how):
    if how == "block":
        await world.game_of("/gomoku")
        world.sql("INSERT INTO blocks (player_id, blocked_id) VALUES (1, 2)")
    waiting = await world.fox.types("/play reversi")
    if how in ("silent", "restart"):
        await (world.wait if how == "silent" else world.restart)(121)
    elif how == "cancel":
        await world.fox.taps(waiting, "Cancel")
    elif how == "forget":
        await world.fox.taps(await world.fox.types("/forget"), "Yes")
    elif how == "another game":
        await world.fox.types("/play gomoku")
    elif how == "a clock":
        await world.elk.taps(await world.fox.types("/gomoku 5+3", world.group), "Join")
    await world.owl.types("/play reversi")
    await world.wait(10)
    assert board_in(world.owl.chat) is None


async def test_asking_twice_does_not_pair_someone_with_themselves(world):
    for _ in range(2):
        await world.fox.types("/play reversi")
    await world.wait(10)
    assert (board_in(world.fox.chat), world.sql("SELECT count(*) FROM matches WHERE queued")) == (None, [(1,)])


@pytest.mark.only("telegram")
async def test_in_a_group_it_leads_to_the_private_chat_where_a_link_alone_enters_nobody(world):
    await world.fox.taps(await world.fox.types("/play reversi", world.group), "Reversi")
    page = await world.fox.types(f"/start {world.fox.answer.url.partition('=')[2]}")
    assert world.sql("SELECT * FROM matches") == []
    await world.fox.taps(page, "Reversi")
    assert "Looking for" in world.fox.chat.messages[-1].text


@pytest.mark.only("discord")
async def test_in_a_server_it_is_played_in_the_channel_and_pings_only_who_is_there(world, abroad):
    await world.fox.types("/play reversi", world.group)
    await abroad.types("/play reversi")
    await world.wait(10)
    assert world.group.messages[-1].pinged == {world.fox.id}
    boards = {world.fox: board_in(world.group), abroad: board_in(abroad.chat)}
    first, second = sorted(boards, key=lambda person: person.user.name not in last_line(boards[person]))
    await first.plays(boards[first], "f5")
    await second.plays(boards[second], "d6")
    await world.wait(301)
    assert f"{second.user.name} wins on time" in last_line(boards[world.fox])
    for period in ("", "week"):
        top = (await world.fox.types(f"/top reversi {period}".strip(), world.group)).text
        assert "Fox" in top and "Lynx" not in top
