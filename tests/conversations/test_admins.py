"""What only a group's admins may do. Fox is the one admin."""

import pytest

from bot.adapters.telegram.admins import FAILURE_SECONDS, TRUSTED_SECONDS
from bot.delivery.tidying import READING_SECONDS
from bot.match import timing
from tests.conversations.playing import alternate, daily, resign, solve
from tests.world import button, has, labels

NOT_ADMIN = "Only this group's admins"
ELSEWHERE = "plays its games here"


async def set_rule(world, label, chat=None):
    page = await world.fox.types("/admin", chat or world.group)
    await world.fox.taps(page, label)
    assert has(page, f"{label} ✓")
    return page


async def test_a_member_changes_nothing_of_the_group_s(world):
    board = await world.game_of("/reversi")
    settings, rules = await world.owl.types("/settings", world.group), await world.owl.types("/admin", world.group)
    await world.owl.taps(languages := await world.owl.types("/settings", world.group), "👥")
    for page, choices in (languages, ["中文"]), (settings, ["Wide"]), (rules, ["Admins", "Delete", "stuck"]):
        for label in choices:
            assert NOT_ADMIN in await world.owl.taps(page, label)
    assert world.sql("SELECT language, style FROM chats") == [("en", "emoji")]
    assert not world.sql("SELECT * FROM group_rules") and "to move" in board.text
    await world.owl.taps(settings, "👤", "Русский")
    await set_rule(world, "Admins")
    assert world.sql("SELECT count(*) FROM group_rules WHERE admins_open_tournaments") == [(1,)]


@pytest.mark.only("telegram")
async def test_telegram_is_asked_only_when_it_matters_and_a_failure_refuses(world):
    telegram, group = world.platform, world.group
    await alternate(world.fox, world.owl, await world.game_of("/reversi"), ["f5", "d6"])
    await world.owl.types("/settings", group)
    assert has(await world.elk.types("/settings wide", group, anonymous=True), "Wide ✓")
    assert telegram.calls["getChatAdministrators"] == 0

    telegram.refuse("getChatAdministrators", 502, "Bad Gateway")
    assert "could not check" in (await world.fox.types("/settings emoji", group)).text
    await world.wait(FAILURE_SECONDS)
    assert has(await world.fox.types("/settings emoji", group), "Emoji ✓")
    assert NOT_ADMIN in (await world.owl.types("/settings wide", group)).text
    assert telegram.calls["getChatAdministrators"] == 2

    telegram.admins.clear()
    await world.wait(TRUSTED_SECONDS)
    assert NOT_ADMIN in (await world.fox.types("/settings wide", group)).text


@pytest.mark.only("telegram")
async def test_writing_as_one_s_own_channel_makes_no_admin(world):
    said = world.platform._said(world.owl.user, world.group)
    channel = {"id": -1001234, "type": "channel", "title": "Mine"}
    await world.platform.push({"message": said | {"text": "/settings wide", "sender_chat": channel}})
    await world.settle()
    assert NOT_ADMIN in world.group.messages[-1].text


async def test_games_are_kept_to_one_topic_or_channel(world):
    platform = world.platform
    platform.topic(world.group)  # On Telegram, this makes it a forum.
    running = await world.game_of("/reversi")
    home = platform.topic(world.group) if world.on_telegram else platform.channel(world.group)
    await set_rule(world, "Only here", home)
    for command in ("/gomoku", "/daily", "/top", "/tournament"):
        told = (await world.elk.types(command, world.group)).text
        assert ELSEWHERE in told and told.endswith(f"/{home.thread or home.id}")
    await world.fox.plays(running, "f5")
    await world.owl.types("/move d6", world.group)
    assert "played d6" in running.text
    await resign(world.fox, running)
    assert ELSEWHERE in await world.owl.taps(running, "Rematch")
    assert has(await world.elk.types("/gomoku", home), "Join")
    if not world.on_telegram:
        assert has(await world.elk.types("/gomoku", platform.topic(home)), "Join")
        assert ELSEWHERE in (await world.elk.types("/gomoku", platform.topic(world.group))).text
    await set_rule(world, "Anywhere")
    assert has(await world.elk.types("/gomoku", world.group), "Join")


@pytest.mark.only("telegram")
async def test_rules_follow_a_group_that_becomes_a_supergroup(world):
    await set_rule(world, "Admins")
    await world.platform.upgrade(world.group)
    assert has(await world.owl.types("/admin", world.group), "Admins ✓")


async def test_an_admin_ends_a_stuck_game_with_no_result(world):
    board = await world.elk.types("/reversi", world.group, friend=world.owl)
    await world.owl.taps(board, "Accept")
    await alternate(world.elk, world.owl, board, ["f5", "d6"])
    await daily(world.elk, chat=world.group)
    page = await world.fox.types("/admin", world.group)
    await world.fox.taps(page, "stuck")
    assert labels(page) == ["⚫ Reversi · Elk – Owl", "◀️ Back"]
    await world.fox.taps(page, "Elk – Owl")
    yes = button(page, "Yes")
    abroad = await world.fox.types("/admin", world.platform.group())
    assert "not one of this group's" in await world.fox.presses(abroad, yes)
    if world.on_telegram:
        assert NOT_ADMIN in await world.owl.presses(page, yes)
    assert "to move" in board.text
    await world.fox.presses(page, yes)
    assert has(board, "Rematch") and "wins" not in board.text
    assert not world.sql("SELECT * FROM results") and not world.sql("SELECT * FROM ratings")
    assert "is over" in await world.fox.presses(page, yes)


@pytest.mark.only("telegram")
async def test_a_duel_that_one_has_finished_is_ended_by_a_reply_and_rates_nobody(world):
    own = await world.game_of("/bandera 4")
    rival = next(each for each in world.group.messages if each is not own and each.rows)
    await solve(world.fox, own)
    await world.owl.plays(rival, "a1")
    world.platform.admins.add(world.elk.user)
    assert "that you play in" in (await world.fox.types("/admin end", world.group, reply_to=rival)).text
    await world.elk.taps(await world.elk.types("/admin end", world.group, reply_to=own), "Yes")
    assert world.sql("SELECT status FROM matches") == [("finished",)] * 2
    assert not world.sql("SELECT * FROM results") and not world.sql("SELECT * FROM ratings")


@pytest.mark.only("discord")
async def test_an_admin_ends_neither_their_own_game_nor_one_with_a_stranger(world):
    await world.game_of("/gomoku")
    await world.elk.types("/play reversi", world.group)
    await world.owl.types("/play reversi")
    await world.wait(10)
    page = await world.fox.types("/admin", world.group)
    await world.fox.taps(page, "stuck")
    for game in ("Gomoku", "Reversi"):
        assert "You cannot end" in await world.fox.taps(page, game)


async def test_a_tidy_group_loses_spent_notices_and_closed_challenges_and_nothing_else(world):
    async def minutes_pass():
        for seconds in (READING_SECONDS, 5, 5, 5, 5):
            await world.wait(seconds)

    earlier = await world.elk.types("/gomoku", world.group)
    await world.elk.taps(earlier, "Cancel")
    await minutes_pass()
    assert not earlier.deleted
    page = await set_rule(world, "Delete")
    lapsing = await world.elk.types("/gomoku", world.group)
    board = await world.game_of("/reversi slow")
    accepted = next(each for each in world.group.messages if "is accepted" in each.text)
    await minutes_pass()
    assert earlier.deleted and not accepted.deleted
    await alternate(world.fox, world.owl, board, ["f5", "d6"])
    await resign(world.fox, board)
    await world.restart()
    await world.wait(timing.CHALLENGE)
    assert "Nobody took up" in lapsing.text and not lapsing.deleted
    await minutes_pass()
    assert lapsing.deleted and accepted.deleted
    assert not (page.deleted or board.deleted) and not world.sql("SELECT * FROM removals")


@pytest.mark.only("telegram")
async def test_who_may_open_a_tournament(world):
    await set_rule(world, "Admins")
    assert NOT_ADMIN in (await world.owl.types("/tournament reversi arena 5+3 30m", world.group)).text
    opened = await world.fox.types("/tournament reversi arena 5+3 30m", world.group)
    assert has(opened, "Join")
