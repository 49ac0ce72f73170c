from unittest.mock import patch

import pytest

from bot.match.timing import UNREACHED_IN_A_TOURNAMENT
from bot.tournament.model import HOUR
from tests.conversations.playing import forget
from tests.conversations.tournaments import (
    board_of,
    opened,
    pings,
    press,
    resigns,
    rest,
    results,
    started,
    table,
    where,
)
from tests.world import button, grid, has, labels


async def test_an_arena_pairs_players_as_they_finish_and_ends_with_a_podium(world):
    fox, owl, elk = world.fox, world.owl, world.elk
    message = await started(world, "reversi arena 5+3 10m", fox, owl)
    await press(elk, message, "Join")
    await resigns(world, owl)
    assert labels(board_of(world, owl))[:3] == ["📊 Standings", "⏸️ Pause", "▶️ Go on"]
    assert "paused" in await owl.taps(board_of(world, owl), "Pause")
    await rest(world)
    assert [len(pings(world, each)) for each in (fox, owl, elk)] == [2, 1, 1]
    assert "You are playing Elk" in await fox.taps(message, "My place")
    await resigns(world, elk)
    await fox.taps(message, "Leave")
    await rest(world, 600)
    await rest(world)
    assert table(message) == ["🥇 Fox · 4", "2) Owl · 0", "2) Elk · 0"]
    assert not has(message, "Join")
    assert (await results(elk, message))[0]["games"] == "won as first against 2; won as second against 3"


@pytest.mark.slow
async def test_a_swiss_survives_a_restart_in_every_round_and_a_correction_reaches_the_podium(world):
    people = fox, owl, elk = world.fox, world.owl, world.elk
    message = await started(world, "reversi swiss 5+3 3", *people)
    assert "no game in this round" in await elk.taps(message, "My place")
    for loser in (owl, elk, elk):
        await world.restart(after=3600)
        await resigns(world, loser)
        await world.restart()
        await rest(world)
    await rest(world)
    assert [len(pings(world, each)) for each in people] == [2, 2, 2]
    assert table(message) == ["🥇 Fox · 3 (3)", "🥈 Owl · 2 (4)", "🥉 Elk · 1 (5)"]
    assert "Only the organiser" in await owl.taps(message, "Manage")
    await press(fox, message, "Manage", "Correct", "1) Fox 1–0 Owl", "Draw")
    assert table(message) == ["🥇 Fox · 2.5 (3.5)", "🥇 Owl · 2.5 (3.5)", "🥉 Elk · 1 (5)"]
    if world.on_telegram:
        assert sum("Finished" in each.text for each in elk.chat.messages) == 1


@pytest.mark.only("telegram")
@pytest.mark.parametrize("game", ["reversi", "bandera"])
async def test_a_player_who_does_not_turn_up_forfeits_and_is_not_paired_until_they_ask(world, game):
    fox, owl = world.fox, world.owl
    message = await started(world, game, fox, owl)
    await fox.plays(board_of(world, fox), "f5" if game == "reversi" else "a1")
    await world.wait(50)
    await rest(world, 60)
    assert table(message) == ["1) Fox · 2", "2) Owl · 0 ⏸️"]
    assert len(pings(world, owl)) == 1
    assert world.sql("SELECT * FROM ratings") == []
    await press(owl, message, "Join")
    await rest(world)
    assert len(pings(world, owl)) == 2


@pytest.mark.only("telegram")
async def test_a_duel_is_on_one_deal_and_ends_for_both_once_it_is_decided(world):
    fox, owl = world.fox, world.owl
    message = await started(world, "bandera swiss 1 4x4", fox, owl)
    assert grid(board_of(world, fox)) == grid(board_of(world, owl))
    await resigns(world, fox)
    await rest(world)
    assert "Owl wins the duel" in board_of(world, owl).text
    assert table(message) == ["🥇 Owl · 1 (0)", "2) Fox · 0 (1)"]
    assert world.sql("SELECT id FROM matches WHERE status = 'live'") == []


@pytest.mark.only("telegram")
async def test_at_a_league_deadline_the_slower_player_loses_and_downtime_counts_against_nobody(world):
    fox, owl = world.fox, world.owl
    message = await started(world, "reversi league 10h", fox, owl)
    await fox.plays(board_of(world, fox), "f5")
    await world.restart(after=100 * HOUR)
    await owl.plays(board_of(world, owl), "d6")
    await world.wait(9 * HOUR)
    await fox.plays(board_of(world, fox), "c3")
    assert "Round 1 of 1" in message.text
    assert "too late" in await world.elk.taps(message, "Join")
    await rest(world, HOUR)
    await rest(world)
    assert table(message) == ["🥇 Owl · 1 (0)", "2) Fox · 0 (0)"]


@pytest.mark.only("telegram")
async def test_in_a_league_a_no_show_forfeits_the_later_rounds_too(world):
    message = await started(world, "gomoku league 1d plain", world.fox, world.owl, world.elk)
    for _round in range(3):
        await world.wait(24 * HOUR)
        await rest(world)
        await rest(world)
    rows = await results(world.fox, message)
    assert sum(row["games"].count("forfeited") for row in rows) >= 3
    assert world.sql("SELECT count(*) FROM matches") == [(2,)]
    assert "Finished" in message.text


async def test_buttons_alone_open_a_tournament_that_starts_at_its_time(world):
    page = await world.fox.types("/tournament", world.group)
    await world.fox.taps(page, "Bandera", "Swiss", "3+2", "4 rounds", "15 minutes", "Unrated", "5×5", "Open it")
    message = next(each for each in world.group.messages if has(each, "Join"))
    assert message.text.splitlines()[:2] == ["🏆 Bandera 6×6 · Swiss", "⏱️ 3+2 · 4 rounds · Unrated"]
    for person in (world.owl, world.elk):
        await press(person, message, "Join")
    await world.wait(14 * 60)
    assert pings(world, world.owl) == [] and "(1 minute)" in message.text
    await world.wait(60)
    assert len(pings(world, world.owl)) == 1


@pytest.mark.only("discord")
async def test_the_organiser_removes_a_player_in_mid_game_and_then_cancels(world):
    fox, owl, elk = world.fox, world.owl, world.elk
    message = await started(world, "battleship", owl, elk)
    await press(fox, message, "Manage", "Remove", "Elk", "Yes")
    await rest(world)
    assert table(message) == ["1) Owl · 2"] and has(board_of(world, owl), "Standings")
    assert "were removed" in await elk.taps(message, "Join")
    await press(fox, message, "Join")
    await rest(world)
    await press(fox, message, "Manage", "Cancel", "Yes")
    await rest(world)
    assert "Cancelled" in message.text and len(pings(world, owl)) == 2
    assert world.sql("SELECT id FROM matches WHERE status = 'live'") == world.sql("SELECT * FROM results") == []


@pytest.mark.only("telegram")
async def test_someone_who_is_forgotten_in_mid_game_loses_it_and_leaves_no_name(world):
    fox, owl, elk = world.fox, world.owl, world.elk
    message = await started(world, "reversi", fox, owl)
    await press(elk, message, "Join")
    for person in (elk, owl):
        await forget(person)
    await rest(world, 60)
    assert table(message) == ["1) Fox · 2", "2) Anonymous · 0 ⏸️"]
    assert len(pings(world, fox)) == 1
    assert world.sql("SELECT count(*) FROM entrants") == [(2,)]


@pytest.mark.only("discord")
@pytest.mark.parametrize("leaver", [0, 1])
async def test_the_end_of_a_duel_pings_nobody_who_has_been_forgotten(world, leaver):
    people = world.fox, world.owl
    await started(world, "bandera league", *people)
    before = list(where(world, world.fox))
    await forget(people[leaver])
    (notice,) = [each for each in where(world, world.fox) if each not in before and "game is over" in each.text]
    assert notice.pinged == {people[1 - leaver].id}


@pytest.mark.only("telegram")
async def test_an_onlooker_watches_in_private_and_a_stranger_with_the_link_gets_nothing(world):
    fox, elk = world.fox, world.elk
    message = await started(world, "reversi", fox, world.owl)
    watched = await press(elk, message, "Games", "Fox – Owl")
    await fox.plays(board_of(world, fox), "f5")
    assert watched.chat is elk.chat and grid(watched)[4] == "🟩🟩🟩⚫⚫⬛🟩🟩"
    stranger, link = world.person("Bat"), "/start tour" + button(message, "Join").data.split("#")[1].replace(" ", "-")
    assert "Use the buttons" in (await stranger.types(link)).text
    assert not has(board_of(world, fox), "Undo")
    assert "never taken back" in (await fox.types("/undo")).text
    assert len(world.group.messages) == 1


async def test_a_deleted_message_comes_back_and_can_be_moved_down(world):
    message = await opened(world, "reversi in 1h", world.fox)
    world.platform.delete(message)
    await world.wait(61)
    message = next(each for each in world.group.messages if has(each, "Join"))
    await press(world.owl, await world.owl.types("/tournament", world.group), "⬇️")
    assert "moved down" in message.text
    assert [each.text.count("• Fox") for each in world.group.messages if has(each, "Join")] == [1]


@pytest.mark.only("telegram")
async def test_a_tournament_needs_a_group_two_players_and_room(world):
    fox = world.fox
    assert "needs a group" in (await fox.types("/tournament reversi")).text
    messages = [await opened(world, "reversi") for _each in range(4)]
    assert "can have 3 tournaments" in messages[-1].text
    assert "needs two players" in await fox.taps(messages[0], "Start")
    with patch("bot.club.tournaments.entering.MOST_PLAYERS", 1):
        await press(fox, messages[0], "Join")
        assert "is full" in await world.owl.taps(messages[0], "Join")
    await world.wait(14 * 24 * HOUR)
    assert "Cancelled" in messages[0].text


@pytest.mark.only("telegram")
async def test_a_player_who_has_blocked_the_bot_does_not_hold_up_the_round(world):
    message = await opened(world, "reversi swiss 1", world.fox, world.owl)
    world.platform.shut_out(world.fox.chat)
    await world.fox.taps(message, "Start")
    for seconds in (25, 50, 25):
        await rest(world, seconds)
    assert table(message) == ["🥇 Owl · 1 (0)", "2) Fox · 0 (1)"]


@pytest.mark.only("telegram")
async def test_a_group_can_keep_opening_to_its_admins_who_may_manage_any_tournament(world):
    message = await world.owl.types("/tournament reversi", world.group)
    await world.fox.taps(await world.fox.types("/admin", world.group), "Admins")
    assert "admins" in (await world.owl.types("/tournament reversi", world.group)).text
    await press(world.fox, message, "Manage", "Start time", "1 hour")
    assert "(60 minutes)" in message.text


@pytest.mark.only("telegram")
async def test_a_watched_game_is_drawn_no_more_once_the_onlooker_is_paired(world):
    message = await started(world, "reversi", world.fox, world.owl)
    watched = await press(world.elk, message, "Games", "Fox – Owl")
    for person in (world.elk, world.person("Bat")):
        await press(person, message, "Join")
    await rest(world)
    await world.fox.plays(board_of(world, world.fox), "f5")
    assert "played f5" in board_of(world, world.owl).text and "played f5" not in watched.text


@pytest.mark.only("discord")
async def test_none_is_opened_where_the_bot_could_not_post_its_games(world):
    world.platform.forbid_posts(world.group)
    for chat in (world.group, world.platform.group(with_bot=False), world.platform.group_dm()):
        assert "that I may post in" in (await world.fox.types("/tournament reversi", chat)).text


@pytest.mark.only("discord")
@pytest.mark.parametrize("asks", [False, True])
async def test_a_game_that_cannot_be_posted_comes_when_asked_for_or_else_soon_ends_with_no_result(world, asks):
    message = await opened(world, "reversi swiss 1 in 30m", world.fox)
    world.platform.forbid_posts(world.group)
    await press(world.owl, message, "Join")
    await rest(world, 1800)
    await rest(world)
    if asks:
        await world.fox.taps(message, "My place")
        assert any("Start within" in each.text for each in world.group.messages) and pings(world, world.owl)
    else:
        await rest(world, UNREACHED_IN_A_TOURNAMENT)
        await rest(world)
        assert "Finished" in message.text and table(message) == ["1) Fox · 0 (0)", "1) Owl · 0 (0)"]


@pytest.mark.only("discord")
async def test_an_organiser_cannot_correct_their_own_game_in_their_own_favour(world):
    fox, owl = world.fox, world.owl
    message = await started(world, "reversi swiss 5+3 1", fox, owl)
    await resigns(world, fox)
    await rest(world)
    standings = table(message)
    await press(fox, message, "Manage", "Correct", "Fox 0–1 Owl", "Draw")
    assert ("Only another admin" in fox.answer.text, table(message)) == (True, standings)
