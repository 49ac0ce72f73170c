"""Exporting a finished game, and importing one with `/review`."""

import pytest

from bot.commands import records
from bot.match.timing import DAY
from tests.conversations.playing import WIPEOUT, alternate, code_in, forget, resign, short_game
from tests.world import button, has, last_line

BLUNDER = "h8 a1 i8 a3 j8 a5 k8 a7 l8"


async def exported(person, board, name):
    await person.taps(board, "Replay")
    await person.taps(board.chat.messages[-1], name)
    return board.chat.messages[-1]


async def test_a_game_is_exported_from_its_replay_and_reviewed_from_that_file(world):
    board = await short_game(world, world.owl, "/reversi 5+3")
    sent = await exported(world.fox, board, "GGF")
    name, content = sent.file
    assert name.endswith(".ggf") and "⚫ Fox 1–0 ⚪ Owl" in sent.text and "5+3" in sent.text
    assert b"PB[Fox]PW[Owl]TI[05:00/00:03]TY[8]RE[+64.000:r]" in content and content.endswith(b"B[F5]W[D6];)\n")
    counted = [world.sql(f"SELECT * FROM {table}") for table in ("results", "ratings", "records")]

    review = await world.elk.types("/review", file=sent.file)
    assert "Review" in review.text and "⚫ Fox" in review.text and review.picture
    await world.elk.taps(review, "Back")
    own = world.elk.chat.messages[-1]
    assert "Fox wins by resignation" in last_line(own) and not has(own, "Rematch")
    assert (await exported(world.elk, own, "GGF")).file[1] == content
    assert [world.sql(f"SELECT * FROM {table}") for table in ("results", "ratings", "records")] == counted
    assert "📥 Reversi" in (await world.elk.types("/games")).text


@pytest.mark.only("telegram")
async def test_someone_who_has_been_forgotten_is_anonymous_in_the_file(world):
    board = await short_game(world, world.owl)
    await forget(world.owl)
    assert b"PB[Fox]PW[Anonymous]" in (await exported(world.fox, board, "GGF")).file[1]


async def test_a_pasted_game_can_be_retried_and_goes_with_its_importer(world):
    review = await world.fox.types(f"/review {BLUNDER}")
    assert "Gomoku" in review.text
    await world.fox.taps(review, "Retry")
    assert "Fox to move" in last_line(world.fox.chat.messages[-1])
    await forget(world.fox)
    assert world.sql("SELECT id FROM matches") == world.sql("SELECT match_id FROM events") == []


@pytest.mark.only("telegram")
async def test_text_by_itself_is_a_move_an_invitation_or_a_game(world):
    async def sends(person, text):
        await world.platform.push({"message": world.platform._said(person.user, person.chat) | {"text": text}})
        await world.settle()
        return person.chat.messages[-1]

    board = await world.fox.types("/reversi 1")
    await sends(world.fox, "F5")
    assert "⚫ 3" in board.text
    assert "Review" in (await sends(world.fox, "f5d6c3d3c4f4")).text
    assert "no such command" in (await sends(world.fox, "good game")).text
    assert "invitation is used" in (await sends(world.fox, "K7M2-9QXM-XW3D")).text
    invitation = await world.fox.types("/gomoku invite")
    await world.owl.types("/start")
    assert "to move" in last_line(await sends(world.owl, f"after f5 d6 come and play: {code_in(invitation)}"))


async def test_an_illegal_move_is_named_and_nothing_is_stored(world):
    assert "move 3, a1, is illegal" in (await world.fox.types("/review 1. F5 D6 2. A1")).text
    assert "Example: /review f5" in (await world.fox.types("/review")).text
    assert world.sql("SELECT id FROM matches") == []


@pytest.mark.only("telegram")
async def test_the_position_of_ones_own_live_game_is_refused(world):
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, WIPEOUT[:4])
    pasted = f"/review {' '.join(WIPEOUT[:5])}"
    assert "Finish that game first" in (await world.fox.types(pasted)).text
    assert len(world.sql("SELECT id FROM matches")) == 1
    await resign(world.fox, board)
    assert "Review" in (await world.fox.types(pasted)).text


@pytest.mark.only("telegram")
async def test_an_id_that_many_people_share_owns_no_game(world):
    assert "private chat" in (await world.fox.types("/review f5 d6", world.group, anonymous=True)).text
    assert "Which game" in (await world.fox.types("/learn gomoku", world.group, anonymous=True)).text
    assert world.sql("SELECT id FROM matches") == []


@pytest.mark.only("telegram")
async def test_imports_have_quotas(world, monkeypatch):
    monkeypatch.setattr(records, "IMPORTS_A_DAY", 1)
    monkeypatch.setattr(records, "IMPORTS_KEPT", 2)
    await world.fox.types("/review f5 d6")
    assert "1 imported games a day" in (await world.fox.types("/review f5 d6")).text
    await world.wait(DAY + 1)
    assert "Review" in (await world.fox.types("/review f5 d6")).text
    await world.wait(DAY + 1)
    assert "2 imported games." in (await world.fox.types("/review f5 d6")).text


@pytest.mark.only("telegram")
async def test_a_game_from_a_set_position_has_no_transcript(world):
    board = "8 *O------ -------- *O------" + " --------" * 5 + " *"
    await world.fox.types("/review", file=("two.ggf", f"(;GM[Othello]BO[{board}]B[c1];)\n".encode() * 2))
    assert any("holds 2 games" in each.text for each in world.fox.chat.messages)
    review = next(each for each in world.fox.chat.messages if each.picture)
    await world.fox.taps(review, "Back")
    assert board.encode() in (await exported(world.fox, world.fox.chat.messages[-1], "GGF")).file[1]
    replay = world.fox.chat.messages[-2]
    assert "set position" in await world.fox.presses(replay, button(replay, "TXT"))
