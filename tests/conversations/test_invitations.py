import re

import pytest

from bot.games.cells import cells_in
from bot.games.registry import GAMES
from tests.conversations.playing import code_in, frames, invited_game, resign, solve
from tests.world import grid, has, labels, last_line

DAY = 24 * 3600


def fleet_cells(world, seat):
    ((position,),) = world.sql("SELECT position FROM events WHERE position IS NOT NULL ORDER BY sequence DESC LIMIT 1")
    return [str(cell) for cell in cells_in(sum(GAMES["battleship"].load(position).seas[seat].ships), 10)]


async def test_a_whole_battle_between_telegram_and_discord_with_a_restart_in_the_middle(world, abroad):
    fox, lynx = world.fox, abroad
    await fox.taps(page := await fox.types("/start"), "More", "With people", "Invite a friend", "Battleship")
    own = fox.chat.messages[-1]
    assert own is not page
    assert f"https://t.me/tabletap_bot?start=join{code_in(own).replace('-', '')}\n" in own.text
    theirs = await lynx.types(f"/join {code_in(own)}")
    assert fox.chat.messages[-1].pinged == {fox.id}
    await lynx.taps(theirs, "Shuffle")
    assert grid(own) != grid(theirs)
    for person, board in ((fox, own), (lynx, theirs)):
        await person.taps(board, "Ready")

    fox_ships, lynx_ships = fleet_cells(world, 0), fleet_cells(world, 1)
    water = [f"{column}{row}" for column in "abcde" for row in range(1, 6)]
    await fox.plays(own, next(cell for cell in water if cell not in lynx_ships))
    await lynx.plays(theirs, *fox_ships[:7])
    await world.restart(after=3600)
    assert "not your turn" in (await fox.types("/move j10")).text
    assert "🚢" not in "".join(grid(own) + grid(theirs))
    await lynx.plays(theirs, *fox_ships[7:])
    for board in (own, theirs):
        assert "Lynx wins" in last_line(board)
        assert "Fox 0–1 Lynx\nUnrated: an invited game" in board.text
    assert grid(own) == grid(theirs)

    await lynx.taps(theirs, "Replay")
    assert len(frames(lynx.chat.messages[-1])) == 22
    assert last_line(lynx.chat.messages[-1]).endswith(f", {' '.join(fox_ships)}")
    await fox.taps(own, "Rematch")
    own, theirs = fox.chat.messages[-1], lynx.chat.messages[-1]
    assert (has(own, "Accept"), labels(theirs)) == (False, ["✅ Accept", "❌ Decline"])
    await lynx.taps(theirs, "Accept")
    assert all("🚢" in "".join(grid(board)) for board in (own, theirs))
    assert grid(own) != grid(theirs)


async def test_a_code_works_once_and_not_for_its_maker_or_in_a_group(world):
    code = code_in(await world.fox.types("/reversi invite"))
    assert "your own challenge" in (await world.fox.types(f"/join {code}")).text
    assert "private chat" in (await world.owl.types(f"/join {code}", world.group)).text
    assert grid(await world.owl.types(f"/join {code}"))
    assert "used, lapsed or mistyped" in (await world.elk.types(f"/join {code}")).text
    assert "12 letters and digits" in (await world.elk.types("/join 1")).text
    assert code != code_in(await world.fox.types("/reversi invite"))
    for command in ("/invite", "/reversi invite"):
        assert "private chat" in (await world.fox.types(command, world.group)).text


async def test_a_code_lapses_after_a_day_or_when_it_is_cancelled(world):
    boards = [await world.fox.types("/gomoku invite") for _ in range(2)]
    codes = [code_in(board) for board in boards]
    await world.fox.taps(boards[0], "Cancel")
    await world.wait(DAY - 60)
    assert code_in(boards[1])
    await world.wait(60)
    assert "has lapsed" in boards[1].text
    for code in codes:
        assert "used, lapsed or mistyped" in (await world.owl.types(f"/join {code}")).text


@pytest.mark.only("telegram")
@pytest.mark.parametrize(
    "typed",
    [
        lambda code: f"/start join{code.replace('-', '')}",
        lambda code: f"/join  {code.lower().replace('-', ' ')}.",
        lambda code: f"/join /join {code}",
        lambda code: f"/join https://t.me/tabletap_bot?start=join{code.replace('-', '')}",
        lambda code: f"/join {code.translate(str.maketrans('01ABCEHKMPTX', 'OlАВСЕНКМРТХ'))}",
        lambda code: f"/join {''.join(chr(ord(sign) + 0xFEE0) for sign in code)}",
        lambda code: f"/join {code} thanks",
        lambda code: f"/join {'Here you go, see you there! ' * 20}\n/join {code}\nIt works once, within a day.",
    ],
    ids=["link", "spaced", "pasted twice", "pasted link", "look-alikes", "full width", "thanks", "whole message"],
)
async def test_a_code_is_read_as_people_type_it(world, typed):
    assert grid(await world.owl.types(typed(code_in(await world.fox.types("/reversi invite")))))


async def test_in_a_slow_game_each_is_told_of_their_turn_in_their_own_language(world, abroad):
    russian = world.person("Лиса", language="ru")
    own = await russian.types("/reversi")
    await russian.taps(own, "⋯", "Позвать друга")
    await russian.taps(own := russian.chat.messages[-1], "Не спеша")
    theirs = await abroad.types(f"/join {code_in(own)}")
    await russian.plays(own, "f5")
    assert "It is your move" in abroad.chat.messages[-1].text
    await abroad.taps(abroad.chat.messages[-1], "Show the board")
    await abroad.plays(theirs := abroad.chat.messages[-1], "d6")
    assert "Ваш ход" in russian.chat.messages[-1].text
    await resign(abroad, theirs)
    assert "Игра окончена" in russian.chat.messages[-1].text
    assert abroad.chat.messages[-1] is theirs


async def test_in_a_quick_game_only_a_silent_player_is_called_and_can_lose_on_time(world, abroad):
    own, theirs = await invited_game(world.fox, abroad, "/reversi")
    await world.fox.plays(own, "f5")
    assert abroad.chat.messages == [theirs]
    before = list(world.fox.chat.messages)
    await world.wait(3 * 60 + 5)
    assert (abroad.chat.messages[-1].pinged, world.fox.chat.messages) == ({abroad.id}, before)
    await world.wait(10 * 60 + 5)
    await world.fox.taps(own, "Claim")
    assert "Fox wins on time" in last_line(theirs)


async def test_blocking_the_bot_does_not_put_off_a_loss_on_time(world, abroad):
    own, _ = await invited_game(world.fox, abroad, "/reversi")
    abroad.platform.fail("blocked", times=100)
    await world.fox.plays(own, "f5")
    await world.wait(3 * 60 + 5)
    await world.wait(10 * 60 + 5)
    assert has(own, "Claim")


async def test_an_invited_duel_is_claimed_from_ones_own_board(world, abroad):
    own, theirs = await invited_game(world.fox, abroad, "/bandera 4")
    assert grid(own) == grid(theirs)
    await solve(abroad, theirs)
    assert re.search(r"Fox must beat \d+ taps", last_line(own))
    await world.wait(3 * 60 + 5)
    await world.wait(10 * 60 + 5)
    await abroad.taps(theirs, "Claim")
    assert "Lynx wins the duel" in last_line(own)
    await abroad.taps(theirs, "Rematch")
    await world.fox.taps(own := world.fox.chat.messages[-1], "Accept")
    assert "Fox, in a duel with Lynx" in last_line(own)


async def test_in_a_slow_duel_each_hears_when_the_other_has_finished(world, abroad):
    own, theirs = await invited_game(world.fox, abroad, "/bandera 3 slow")
    await solve(world.fox, own)
    assert abroad.chat.messages[-1].text == "🔔 It is your move: 🎨 Bandera 3×3 · Fox"
    await solve(abroad, theirs)
    assert world.fox.chat.messages[-1].text == "🏁 The game is over: 🎨 Bandera 3×3 · Lynx"


@pytest.mark.only("telegram")
async def test_a_move_typed_in_reply_to_a_notice_goes_to_its_game(world):
    own, theirs = await invited_game(world.fox, world.owl, "/reversi slow")
    await world.fox.plays(own, "f5")
    notice, other = world.owl.chat.messages[-1], await world.owl.types("/gomoku")
    await world.owl.types("/move d6", reply_to=notice)
    assert ("played d6" in theirs.text, "played" in other.text) == (True, False)


@pytest.mark.only("telegram")
@pytest.mark.parametrize("forwarded", [False, True])
async def test_a_bare_code_or_a_forwarded_invitation_joins(world, forwarded):
    async def says(text, **more):
        message = world.platform._said(world.owl.user, world.owl.chat) | {"text": text, **more}
        await world.platform.push({"message": message})
        await world.settle()
        return world.owl.chat.messages[-1]

    await world.owl.types("/help")
    assert "used, lapsed or mistyped" in (await says("4F7K-9Q2M-XW3D")).text
    assert "no such command" in (await says("good afternoon to you")).text
    invitation = await world.fox.types("/reversi invite")
    assert grid(await (says(invitation.text, forward_origin={}) if forwarded else says(code_in(invitation))))


@pytest.mark.parametrize("command", ["/reversi", "/bandera 3"])
async def test_joining_again_shows_the_board_and_a_resignation_rings_the_other(world, command):
    own = await world.fox.types(f"{command} invite")
    code = code_in(own)
    first = grid(await world.owl.types(f"/join {code}"))
    theirs = await world.owl.types(f"/join {code}")
    assert grid(theirs) == first
    await resign(world.owl, theirs)
    assert world.fox.chat.messages[-1].text.startswith("🏁 The game is over")
