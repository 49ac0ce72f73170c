import asyncio
import json
import re
import threading

import pytest

from bot.delivery.writer import BoardWriter
from bot.games.gomoku import engine
from bot.storage import reviews
from bot.storage.models.club import Mistake, Review
from tests.conversations.playing import WIPEOUT, alternate, daily, frames, resign, solve
from tests.standins.chat import Button
from tests.world import button, cell_buttons, grid, has, labels, last_line

# Fox could make an open four, but plays a1, and Owl makes one first.
THROWN_AWAY = ["h8", "h9", "i8", "i9", "j8", "j9", "a1", "k9", "g9", "l9"]


async def lost_game(world):
    board = await world.game_of("/gomoku")
    await alternate(world.fox, world.owl, board, THROWN_AWAY)
    return board


async def opened(person, board, label):
    await person.taps(board, label)
    return board.chat.messages[-1]


async def test_a_review_names_the_losing_move_and_retry_plays_on_from_it_unrated(world):
    fox = world.fox
    review = await opened(fox, await lost_game(world), "Review")
    assert review.picture.startswith(b"\x89PNG")
    assert re.search(r"\nMove 7: ❌ a1 ⭐ [gk]8 · 100% → 0%\n⚪ Owl · accuracy \d+%\n", review.text)
    graph = review.picture
    await fox.taps(review, "⚫ 7")
    assert review.picture != graph
    await fox.taps(review, "📈")
    assert review.picture == graph

    ratings = world.sql("SELECT * FROM ratings ORDER BY player_id")
    await fox.taps(review, "Retry")
    retry = await opened(fox, review, "Retry")
    assert world.sql("SELECT count(*) FROM matches") == [(2,)]
    assert "⚪ played j9" in retry.text
    assert "⚫ Fox to move" in last_line(retry)
    await fox.taps(retry, *["⋯"] * world.on_telegram, "🎚️")
    assert (has(retry, "🤖 5"), has(retry, "Swap sides")) == (True, False)
    await fox.taps(retry, "Back")
    await fox.plays(retry, "k8")
    await fox.plays(retry, "g8" if "played l8" in retry.text else "l8")
    assert "Fox wins" in last_line(retry)
    assert world.sql("SELECT * FROM ratings ORDER BY player_id") == ratings
    assert "Best level" not in (await fox.types("/stats")).text
    assert last_line(await opened(fox, retry, "Replay")).startswith("h8 h9 i8 i9 j8 j9 k8 ")


async def test_a_review_of_reversi_lets_white_retry(world):
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, WIPEOUT)
    review = await opened(world.owl, board, "Review")
    assert "Move 8: ❌ f5" in review.text
    await world.owl.taps(review, "⚪ 8")
    retry = await opened(world.owl, review, "Retry")
    assert "⚪ Owl to move" in last_line(retry)
    assert "played e7" in retry.text


async def test_steady_buttons_step_through_the_whole_game(world):
    fox = world.fox
    review = await opened(fox, await lost_game(world), "Review")
    steady, seen = labels(review), []
    for label in ("◀️", "▶️", "▶️", "◀️", "⏭️", "▶️", "⏮️", "⚫ 7"):
        await fox.taps(review, label)
        assert labels(review) == steady
        seen.append("".join(re.findall(r"Move (\d+)/10", review.text)))
    assert seen == ["", "1", "2", "1", "10", "10", "1", "7"]
    assert re.search(r"\nMove 7/10: a1 · ⚫ Fox\n❌ a1 ⭐ [gk]8 · 100% → 0%$", review.text)
    back = button(review, "◀️")
    for _ in range(3):
        await fox.presses(review, back, after=0.1)
    assert "Move 4/10: i9 · ⚪ Owl" in review.text
    ((findings,),) = world.sql("SELECT findings FROM reviews")
    mistakes = sorted(each["number"] for each in json.loads(findings)["mistakes"])
    await fox.taps(review, "📈")
    for number in (*mistakes, mistakes[0]):
        await fox.taps(review, "Next mistake")
        assert (f"Move {number}/10" in review.text, "❌" in review.text) == (True, True)


async def test_each_onlooker_steps_through_a_review_of_their_own(world):
    board = await lost_game(world)
    foxs = await opened(world.fox, board, "Review")
    await world.fox.taps(foxs, "⏮️")
    elks = await opened(world.elk, foxs, "▶️")
    await world.elk.taps(elks, "▶️")
    owls = await opened(world.owl, board, "Review")
    assert ("Move 1/" in foxs.text, "Move 3/" in elks.text, "accuracy" in owls.text) == (True, True, True)
    assert (has(elks, "Retry"), has(elks, "Back")) == (False, False)
    assert len(frames(await opened(world.elk, board, "Replay"))) == 11
    if world.on_telegram:
        assert "not one of your games" in (await world.elk.types("/start review1")).text


@pytest.mark.only("telegram")
async def test_a_review_stored_with_only_its_costliest_moves_still_steps(world):
    review = await opened(world.fox, await lost_game(world), "Review")
    mistake = {"number": 7, "seat": 0, "played": "a1", "better": "k8", "before": 1, "after": 0}
    stored = json.dumps({"chances": [0.5] * 6 + [1] + [0] * 4, "mistakes": [mistake]})
    world.sql(f"UPDATE reviews SET findings = '{stored}'")
    world.sql("UPDATE boards SET reader_id = NULL")
    await world.owl.taps(review, "⚫ 7")
    assert last_line(review) == "❌ a1 ⭐ k8 · 100% → 0%"
    await world.owl.taps(review, "▶️")
    assert last_line(review) == "100% → 100%"


@pytest.mark.only("discord")
async def test_no_review_or_retry_of_a_position_that_one_is_playing_against_a_person(world):
    fox, finished = world.fox, await lost_game(world)
    review = await opened(fox, finished, "Review")
    live = await fox.types("/gomoku", world.group, friend=world.elk)
    await world.elk.taps(live, "Accept")
    assert not await fox.taps(review, "⚫ 7")
    await alternate(fox, world.elk, live, ["h8", "g8", "h9", "g9"])  # The same, a quarter turned.
    for message, label in ((finished, "Review"), (review, "▶️"), (review, "Retry")):
        assert "You are playing this position" in await fox.taps(message, label)
    assert "accuracy" in (await opened(world.owl, finished, "Review")).text
    await fox.plays(live, "e5")
    await fox.taps(review, "▶️")
    assert "Move 8/10" in review.text


@pytest.mark.only("telegram")
async def test_a_retry_cannot_be_steered_into_a_live_game_nor_a_hint_be_had_in_its_position(world):
    fox, owl, live = world.fox, world.owl, await world.game_of("/gomoku")
    await alternate(fox, owl, live, THROWN_AWAY[:5])
    review = await owl.types("/review h8 h9 i8 i9 a1 b1")
    await owl.taps(review, "⏭️", "◀️")
    retry = await opened(owl, review, "Retry")
    before = retry.text
    assert "You are playing this position" in (await owl.types("/move j8")).text
    assert retry.text == before
    await fox.types("/undo", world.group)
    await owl.taps(live, "✅")
    assert "You are playing this position" in await owl.taps(retry, "💡")
    await resign(owl, live)
    await owl.taps(retry, "💡")
    assert "💡" in retry.text


async def test_an_onlookers_retry_or_a_made_up_button_gets_nothing(world):
    board = await lost_game(world)
    review = await opened(world.fox, board, "Review")
    assert "someone else's game" in await world.elk.taps(review, "Retry")
    prefix = button(review, "Retry").data.removesuffix("retry.")
    for ending in ("retry.0", "retry.99", "review.99", "review.-1", "review.x", "share."):
        assert "does not work" in await world.fox.presses(review, Button("", prefix + ending))
    assert [message for message in world.group.messages if not message.visible_to][-1] is review
    assert grid(await world.fox.types("/board", world.group))
    assert has(review, "Retry")


async def test_a_review_cut_short_by_a_restart_is_finished_with_no_tap(world, monkeypatch):
    board, judging, stopped = await lost_game(world), threading.Event(), threading.Event()
    with monkeypatch.context() as patch:
        patch.setattr(engine, "judge", lambda *_: (judging.set(), stopped.wait()))
        await world.platform.press(world.fox.user, board, button(board, "Review"))
        await asyncio.to_thread(judging.wait)
        await world.stop()
        stopped.set()
    await world.start()
    await world.wait(1)
    assert "Move 7: ❌ a1" in world.group.messages[-1].text


async def test_a_review_pauses_while_live_games_are_busy(world, monkeypatch):
    board = await lost_game(world)
    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.database.Database.busy", True)
        review = await opened(world.fox, board, "Review")
        assert "Working it out" in review.text
    await world.wait(1)
    assert "Move 7: ❌ a1" in review.text


@pytest.mark.only("telegram")
async def test_a_live_boards_edit_goes_ahead_of_the_reviews_that_wait_in_its_group(world, monkeypatch):
    finished = await lost_game(world)
    stepping = {person: await opened(person, finished, "Review") for person in (world.elk, world.owl, world.fox)}
    live = await world.game_of("/reversi")
    await world.wait(60)
    await world.elk.taps(stepping[world.elk], "▶️")  # Its edit begins the chat's pause.
    drawn, draw = [], BoardWriter._draw
    monkeypatch.setattr(BoardWriter, "_draw", lambda *given: drawn.append(given[2].stored.purpose) or draw(*given))
    presses = [(person, review, button(review, "⚫ 7")) for person, review in stepping.items()]
    for person, message, pressed in (*presses, (world.fox, live, cell_buttons(live)["d3"])):
        world.clock.advance_to(world.clock.time + 0.65)
        await world.platform.press(person.user, message, pressed)
        await world.app.database.run(lambda tx: None)
    await world.settle()
    assert drawn == ["play", "review", "review", "review"]


async def test_a_puzzles_review_steps_through_a_solution_of_par_taps(world):
    fox = world.fox
    board = await fox.types("/bandera 4")
    await resign(fox, board)
    review = await opened(fox, board, "Review")
    taps, pictures = review.text.splitlines()[1].split(), set()
    assert f"par {len(taps)}" in board.text
    for number, cell in enumerate(taps, start=1):
        assert last_line(review) == f"Tap {number} of {len(taps)}: ⭐ {cell}"
        pictures.add(review.picture)
        await fox.taps(review, "▶️")
    assert ("Solved" in last_line(review), len(pictures)) == (True, len(taps))
    await fox.taps(review, "▶️", "◀️")
    assert last_line(review).startswith(f"Tap {len(taps)} ")
    await fox.taps(review, "⏮️")
    assert last_line(review).startswith("Tap 1 ")
    again = await opened(fox, board, "Same deal")
    await fox.plays(again, *taps)
    assert "solved it" in last_line(again)


async def test_a_game_with_nothing_to_review_offers_only_its_replay(world):
    for command in ("/bandera rainbow", "/battleship", "/gomoku"):
        await resign(world.fox, board := await world.fox.types(command))
        assert not has(board, "Review")
        assert len(frames(await opened(world.fox, board, "Replay"))) == 1


async def test_a_replay_has_a_frame_for_each_move_that_stood_and_the_transcript(world):
    board = await world.game_of("/reversi")
    await world.fox.plays(board, "d3")
    await world.fox.taps(board, "Undo")
    await world.owl.taps(board, "✅ Undo")
    await alternate(world.fox, world.owl, board, WIPEOUT)
    replay = await opened(world.owl, board, "Replay")
    assert replay.text == "🎞️ Replay · ⚫ Reversi\n⚫ Fox · ⚪ Owl\ne6f4e3f6g5d6e7f5c5"
    assert (len(frames(replay)), labels(replay)) == (10, ["💾 GGF", "💾 TXT", "◀️ Back"])
    await world.owl.taps(board, "Replay")
    assert sum(bool(message.picture) for message in world.group.messages) == 1


@pytest.mark.parametrize(("longest", "messages"), [(800, 1), (10, 2)])
async def test_a_transcript_too_long_for_the_caption_follows_it(world, longest, messages, monkeypatch):
    monkeypatch.setattr("bot.screens.replay.LONGEST_IN_A_CAPTION", longest)
    board = await world.fox.types("/bandera 5")
    taps = await solve(world.fox, board)
    await world.fox.taps(board, "Replay")
    assert len(world.fox.chat.messages) == 1 + messages
    assert len(last_line(world.fox.chat.messages[-1]).split()) == taps


async def test_where_pictures_are_forbidden_the_moves_still_come(world):
    board = await lost_game(world)
    world.platform.fail("blocked")
    replay = await opened(world.fox, board, "Replay")
    assert (replay.picture, last_line(replay)) == (None, " ".join(THROWN_AWAY))


@pytest.mark.only("telegram")
async def test_one_persons_many_reviews_do_not_keep_a_stranger_waiting(world, monkeypatch):
    async def short(person):
        await person.plays(board := await person.types("/gomoku 1"), "h8")
        await resign(person, board)
        return board

    askers, done = [world.fox] * 4 + [world.owl], []
    boards = [await short(person) for person in askers]
    with monkeypatch.context() as patch:
        patch.setattr(reviews, "wanted", lambda tx: [])
        for person, board in zip(askers, boards, strict=True):
            await person.taps(board, "Review")
    save = reviews.save
    monkeypatch.setattr(reviews, "save", lambda *given: (done.append(given[1]), save(*given)))
    await world.restart()
    for _ in range(5):
        await world.wait(1)
    assert done == [5, 1, 2, 3, 4]


@pytest.mark.logs_errors
async def test_a_review_or_par_that_fails_is_not_stored_and_comes_once_the_engine_is_mended(world, monkeypatch):
    board = await lost_game(world)
    with monkeypatch.context() as patch:
        patch.setattr(engine, "judge", None)
        patch.setattr("bot.games.bandera.engine.par", None)
        review = await opened(world.fox, board, "Review")
        await solve(world.owl, puzzle := await daily(world.owl))
    assert ("Working it out" in review.text, "par" in puzzle.text) == (True, False)
    for seconds in (60, 1, 1):
        await world.wait(seconds)
    assert ("Move 7: ❌ a1" in review.text, "· par " in puzzle.text) == (True, True)


async def reviewed_against_the_computer(world, monkeypatch, *mistakes):
    async def review(line, judge):
        return Review((0.5,) * 3, tuple(Mistake(seat + 1, seat, "h8", "h9", 1, 0) for seat in mistakes))

    monkeypatch.setattr("bot.engines.analysis.review", review)
    await world.fox.plays(board := await world.fox.types("/gomoku 1"), "h8")
    await resign(world.fox, board)
    return await opened(world.fox, board, "Review")


async def test_a_retry_of_the_first_move_is_a_game_of_its_own(world, monkeypatch):
    review = await reviewed_against_the_computer(world, monkeypatch, 0)
    await world.fox.taps(await world.fox.types("/gomoku 3"), "💡")
    assert "⚫ Fox · ⚪ 🤖 Level 1" in (await opened(world.fox, review, "Retry")).text


async def test_after_a_faultless_game_nothing_offers_the_computers_seat(world, monkeypatch):
    review = await reviewed_against_the_computer(world, monkeypatch, 1)
    assert labels(review) == ["⚪ 2", "⏮️", "◀️", "📈", "▶️", "⏭️", "❌ Next mistake", "◀️ Back"]
    await world.fox.taps(review, "⚪ 2")
    assert not has(review, "Retry")
