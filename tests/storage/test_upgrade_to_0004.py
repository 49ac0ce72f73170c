"""What the upgrade from format 0003 mends in the data, as players meet it afterwards."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.world import has

pytestmark = [pytest.mark.only("telegram"), pytest.mark.database("sqlite")]

KEPT = Path(__file__).parents[1] / "releases" / "0003.sql"
RESIGNED_REVERSI, FLEETS = 5, 6
"""Matches in that database."""


async def upgrade(world, folder, *changes):
    """Start the bot on the kept database, with these statements run on it first. Returns its messages by name."""
    await world.stop()
    with closing(sqlite3.connect(folder / "kept.db")) as connection:
        connection.executescript(";".join([KEPT.read_text("utf-8"), *changes]))
    world.database_url = f"sqlite:///{folder}/kept.db"
    messages = {}
    for each in map(json.loads, KEPT.with_suffix(".jsonl").read_text("utf-8").splitlines()):
        chat = world.fox.chat if each["private"] else world.group
        messages[each["name"]] = world.platform.restore(chat, each["id"], each["content"])
    world.clock.time += 3600
    await world.start()
    return messages


async def test_a_discord_name_that_may_be_a_nickname_gives_way_to_the_username(world, tmp_path):
    await upgrade(world, tmp_path, "INSERT INTO players VALUES (3, 'discord', '77', 'Zorro', 'lynx', 'en', NULL, '{}')")
    assert world.sql("SELECT name FROM players ORDER BY id") == [("Fox",), ("Owl",), ("lynx",)]


async def test_a_typed_commands_origin_no_longer_names_its_chat_and_other_origins_are_kept(world, tmp_path):
    await upgrade(world, tmp_path, "UPDATE events SET origin = 'telegram:42' WHERE match_id = 1 AND sequence = 1")
    origins = [origin for (origin,) in world.sql("SELECT origin FROM events WHERE origin IS NOT NULL")]
    assert "telegram:42" in origins
    assert [origin for origin in origins if f"{world.fox.id}:" in origin] == []


async def test_a_reminder_that_was_never_delivered_is_sent_and_the_win_can_be_claimed(world, tmp_path):
    stalled = """wake_at = NULL, details = replace(details, '"silent"', '"reminding"')"""
    board = (await upgrade(world, tmp_path, f"UPDATE matches SET {stalled} WHERE id = {FLEETS}"))["fleets"]
    await world.wait(70)
    assert [message.pinged for message in world.group.messages if "⏰" in message.text] == [{world.fox.id}]
    assert not has(board, "Claim")
    await world.wait(605)
    await world.owl.taps(board, "Claim")
    assert "Owl wins on time" in board.text


@pytest.mark.parametrize(("chances", "kept"), [("", False), ("0.5,0.25,0.125", True)])
async def test_a_review_is_worked_out_again_only_if_it_was_stored_empty(world, tmp_path, chances, kept):
    stored = f'{{"chances":[{chances}],"mistakes":[]}}'
    await upgrade(world, tmp_path, f"INSERT INTO reviews VALUES ({RESIGNED_REVERSI}, 0, '{stored}')")
    while (findings := world.sql("SELECT findings FROM reviews")[0][0]) is None:
        await world.wait(1)
    assert (findings == stored, len(json.loads(findings)["chances"])) == (kept, 3)
