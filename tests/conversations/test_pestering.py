"""Blocks, and the waits that keep one person from ringing another again and again."""

import pytest

from bot.club.pestering import RINGS_AT_ONCE
from bot.match.timing import MINUTE
from tests.conversations.playing import alternate, code_in, forget, invited_game, resign, short_game
from tests.world import has, labels

APART = "cannot play with them"


async def challenge(world, **how):
    """Fox's, to Owl."""
    return await world.fox.types("/reversi", world.group, **(how or {"friend": world.owl}))


async def block(world, command="block"):
    """Owl's, of Fox."""
    how = {"reply_to": world.fox.user} if world.on_telegram else {}
    await world.platform.command(world.owl.user, world.group, command, "", how or {"player": world.fox.user}, **how)
    await world.settle()


async def test_a_declined_or_cancelled_challenge_must_wait_longer_each_time_until_one_is_accepted(world):
    await world.owl.taps(await challenge(world), "Decline")
    assert "Wait 1 minute" in (await challenge(world)).text
    assert has(await world.fox.types("/reversi", world.group, friend=world.elk), "Accept")
    await world.wait(MINUTE)
    await world.fox.taps(await challenge(world), "Cancel")
    await forget(world.fox)
    await world.restart()
    assert "Wait 5 minutes" in (await challenge(world)).text
    await world.wait(5 * MINUTE)
    await world.owl.taps(await challenge(world), "Accept")
    await world.owl.taps(await challenge(world), "Decline")
    assert "Wait 1 minute" in (await challenge(world)).text


@pytest.mark.only("telegram")
async def test_every_way_of_ringing_counts_towards_one_limit(world):
    finished = await short_game(world, world.owl)
    before = set(world.group.messages)
    for _round in range(3):
        await challenge(world, reply_to=world.owl.user)
        await world.fox.types("/board", world.group, reply_to=world.group.messages[-1])
        await challenge(world)
        await world.fox.taps(finished, "Rematch")
    new = set(world.group.messages) - before
    assert len([each for each in new if not each.text.startswith(("Wait", "This"))]) <= RINGS_AT_ONCE + 2
    assert len([each for each in new if world.owl.id in each.pinged]) == 2
    assert world.sql("SELECT count(*) FROM matches WHERE status = 'challenge'") == [(2,)]


@pytest.mark.only("telegram")
async def test_a_declined_offer_must_wait_for_more_moves(world):
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, ["f5", "d6"])
    await world.fox.taps(board, "Draw")
    await world.owl.taps(board, "⋯", "Decline")
    await world.wait(2)
    assert "after 2 more moves" in await world.fox.taps(board, "Draw")
    await world.fox.taps(board, "Undo")
    await alternate(world.fox, world.owl, board, ["c3", "d3"])
    assert "after 1 more move" in await world.fox.taps(board, "Undo")
    await alternate(world.fox, world.owl, board, ["c4", "f4"])
    await world.fox.taps(board, "Draw")
    await alternate(world.fox, world.owl, board, ["f6", "f3"])
    assert "after 3 more moves" in await world.fox.taps(board, "Draw")


async def test_a_block_stops_challenges_rematches_and_joining_and_outlasts_forget(world):
    finished, waiting = await short_game(world, world.owl), await challenge(world)
    await block(world)
    assert "declined" in waiting.text
    assert APART in await world.fox.taps(finished, "Rematch")
    assert APART in await world.fox.taps(await world.owl.types("/gomoku", world.group), "Join")
    assert APART in (await world.fox.types(f"/join {code_in(await world.owl.types('/gomoku invite'))}")).text
    await forget(world.fox)
    assert "↩️ Anonymous" in labels(await world.owl.types("/block"))
    await world.wait(MINUTE)
    assert APART in (await challenge(world)).text
    await block(world, "unblock")
    assert has(await challenge(world), "Accept")
    await block(world)
    await forget(world.owl)
    assert not world.sql("SELECT * FROM blocks")


async def test_the_list_blocks_someone_on_another_platform_and_names_no_stranger(world, abroad):
    await world.elk.types("/start")
    own, theirs = await invited_game(world.owl, abroad, "/reversi")
    await resign(world.owl, own)
    page = await world.owl.types("/settings")
    await world.owl.taps(page, "Blocked people")
    assert labels(page) == ["🚫 Lynx", "◀️ Back"]
    forged = type(lynx := page.buttons[0])("", f"{lynx.data.partition('id:')[0]}id:1")
    assert "do not know" in await world.owl.presses(page, forged)
    await world.owl.taps(page, "Lynx")
    assert APART in await abroad.taps(theirs, "Rematch")
    await world.owl.taps(page, "↩️ Lynx")
    await abroad.taps(theirs, "Rematch")
    assert has(world.owl.chat.messages[-1], "Accept")


@pytest.mark.only("telegram")
async def test_a_challenger_who_has_never_played_is_blocked_by_name_and_the_list_stays_private(world):
    await challenge(world)
    assert "Fox is blocked" in (await world.owl.types("/block @FOX", world.group)).text
    await world.owl.taps(page := await world.owl.types("/settings", world.group), "Blocked people")
    assert world.owl.answer.url.endswith("start=block") and not has(page, "Fox")
    assert has(await world.owl.types("/start block"), "↩️ Fox")
