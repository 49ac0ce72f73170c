"""Databases that earlier releases really wrote, migrated on SQLite and on PostgreSQL.

`0003-stages.sql`, from commit 2d7f233, has a match of every mode, at each of its stages.
"""

import re

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.match.model import Challenge, Ending, Help, History, Offer, Proposal, Result
from bot.match.modes import Casual, Daily, Duel, Exhibition, Invited, Retry
from bot.match.timing import Wait
from bot.storage import boards, matches
from bot.storage.database import Transaction
from bot.storage.models.messages import MessageState, Notice
from bot.storage.schema import metadata
from tests.conversations.playing import code_in, solve
from tests.databases import database_at
from tests.releases import endings
from tests.releases.restore import start_on
from tests.world import button, has, last_line

pytestmark = [pytest.mark.only("telegram"), pytest.mark.usefixtures("each_database")]

SOLVED = Result(Ending.PLAYED, 0)
STAGES = {
    1: (Daily(20833), SOLVED),
    2: (Casual(), Result(Ending.LAPSED)),
    3: (Daily(20834), SOLVED),
    4: (Daily(20834), None),
    5: (Casual(), SOLVED),
    6: (Duel(7), SOLVED),
    7: (Duel(6, ended_second=True), Result(Ending.CLAIMED)),
    8: (Casual(), None),
    9: (Duel(10), None),
    10: (Duel(9), Result(Ending.RESIGNED)),
    11: (Duel(12, ended_second=True), SOLVED),
    12: (Duel(11), SOLVED),
    13: (Duel(14), SOLVED),
    14: (Duel(13), None),
    15: (Casual(), Result(Ending.PLAYED, 1)),
    16: (Retry(opening=("h8", "h9", "i8", "i9", "j8", "j9")), None),
    17: (Casual(), None),
    18: (Casual(), Result(Ending.AGREED)),
    19: (Casual(), Result(Ending.DECLINED)),
    20: (Casual(), None),
    21: (Exhibition(host_id=1, paused=True), None),
    **dict.fromkeys((22, 23, 24, 25), (Casual(), None)),
    26: (Invited("96Q14DR9GPQY"), None),
    27: (Duel(invitation=Invited("77ZXYYK596NG")), None),
    28: (Invited(), None),
    29: (Duel(), None),
    30: (Duel(31), None),
    31: (Duel(30), None),
    32: (Duel(33), SOLVED),
    33: (Duel(32), None),
    **dict.fromkeys((34, 35, 36), (Casual(), None)),
}
"""The mode and the result of each match, by its id."""


@pytest.fixture(params=[pytest.param(name, marks=pytest.mark.database(name)) for name in ("sqlite", "postgres")])
def each_database():
    pass


@pytest.fixture
async def old(world):
    """The messages that showed those matches, by name."""
    return await start_on(world, "0003-stages")


async def test_migrating_enters_old_games_just_as_playing_them_does(world):
    queries = [
        "SELECT match_id, player_id, game, opponent_id, level, fate, assisted FROM results ORDER BY 1, 2",
        "SELECT * FROM members ORDER BY 1, 2",
        "SELECT id, owner_id FROM chats ORDER BY 1",
    ]
    await endings.play(world)
    played = [world.sql(query) for query in queries]
    assert [len(rows) for rows in played] == [16, 4, 3]
    declined = (await start_on(world, "0002-endings", after=60))["declined"]
    assert [world.sql(query) for query in queries] == played
    await world.wait(5)  # A board that the start finds behind may be posted again.
    assert "Anonymous declined" in (await world.fox.types("/board", world.group, reply_to=declined)).text


async def test_every_match_keeps_its_mode_and_its_data_in_todays_schema(world, old):
    with database_at(world.database_url) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        tx = Transaction(connection, world.clock.time, world.rng)
        found = {number: matches.get(tx, number) for number in STAGES}
        notice, ephemeral = boards.get(tx, 12), boards.get(tx, 54)
    assert {number: (match.mode, match.result) for number, match in found.items()} == STAGES
    assert {number: set(match.switches) for number, match in found.items() if match.switches} == {
        25: {"rainbow"},
        28: {"slow"},
    }
    assert [number for number, match in found.items() if match.help.used] == [16, 22, 23]
    assert {number: match.timing.wait for number, match in found.items() if match.timing.wait} == {
        8: Wait.OVERDUE,
        **dict.fromkeys((28, 33, 34, 35, 36), Wait.SILENT),
    }
    assert (found[15].next_id, found[17].previous_id, found[17].challenge.seat) == (17, 15, 1)
    assert (found[17].challenge.invitee.name, found[20].challenge) == ("Owl", Challenge(0, username="elk"))
    assert found[22].history == History((2, (1,)), undone=((3, (2,)),))
    assert found[23].help == Help(True, True, ("a3", "a1", "a1"), ("a3", "a1", "a1"))
    assert [found[34].offer, found[35].offer] == [Offer(Proposal.DRAW, 0, 2), Offer(Proposal.TAKEBACK, 1, 4)]
    assert (type(notice), notice.match_id, notice.shown) == (Notice, 8, notice.revision)
    assert (ephemeral.state, ephemeral.seat) == (MessageState.EPHEMERAL, 1)


async def test_final_boards_show_what_they_showed(world, old):
    def outcome(board):
        """Without the grid and the names, whose layout is free to change, and with dates as English has them."""
        parts = re.split(" · |\n", re.sub(r"2027-01-(\d\d)", r"Jan \1, 2027", board.text))
        return [part for part in parts if re.match(r"[⚔📈📉🏅⌛🔥🎉🏆🤝📅]|\d+ (tap|draw)|score|par |Unrated", part)]

    final = {name: outcome(board) for name, board in old.items() if has(board, "Replay")}
    world.sql("UPDATE boards SET revision = revision + 1 WHERE purpose = 'play' AND match_id < 36")
    await world.restart()
    assert {name: outcome(old[name]) for name in final if old[name].edits} == final
    assert len(final) == 12


async def test_work_that_was_left_undone_is_done_and_no_old_notice_is_sent_again(world, old):
    await world.wait(1)
    new = [each for chat in (world.group, world.elk.chat) for each in chat.messages if each not in old.values()]
    assert [(message.chat, "your move" in message.text) for message in new] == [(world.elk.chat, True)]
    assert "Elk to move" in last_line(old["invited, friend"])
    await world.elk.plays(old["no par"], "a1")
    assert "1 tap · score 8 · par 3" in old["no par"].text
    assert world.sql("SELECT id FROM matches WHERE par_due") == []


async def test_waiting_challenges_and_offers_can_be_answered(world, old):
    fox, owl, elk = world.fox, world.owl, world.elk
    await owl.taps(old["draw offer"], "Accept")
    assert last_line(old["draw offer"]) == "🤝 A draw by agreement."
    await fox.taps(old["takeback"], "Accept")
    assert "Owl to move" in last_line(old["takeback"])
    await owl.taps(old["rematch"], "Accept")
    assert "⚫ Owl · ⚪ Fox" in old["rematch"].text
    assert "for someone else" in await fox.taps(old["named"], "Accept")
    await elk.taps(old["named"], "Accept")
    assert "⚫ Owl · ⚪ Elk" in old["named"].text
    await elk.taps(old["duel waiting"], "Accept")
    assert "Fox, in a duel with Elk" in old["duel waiting"].text
    assert "⚫ Elk · ⚪ Fox" in (await fox.types(f"/join {code_in(old['invitation'])}")).text
    assert "Fox, in a duel with Elk" in (await fox.types(f"/join {code_in(old['duel invitation'])}")).text
    claim = button(old["overdue"], "Claim")
    assert "Only the player who is waiting" in await owl.presses(old["overdue"], claim)
    moved_down = await fox.types("/board", world.group, reply_to=old["reminder"])
    await fox.taps(moved_down, "⌛")
    assert "Fox wins on time" in last_line(moved_down)


async def test_unfinished_games_are_played_to_their_results(world, old):
    fox, owl, elk = world.fox, world.owl, world.elk
    ((known,),) = world.sql("SELECT count(*) FROM results")
    await owl.plays(old["duel begun, rival"], "a1", "b1", "b1")
    await fox.plays(old["duel begun"], "b1", "b1")
    assert "Owl wins the duel" in last_line(old["duel begun"])
    await owl.plays(old["duel half over, rival"], "c1", "b1", "b1")
    assert "Fox wins the duel" in last_line(old["duel half over"])
    await solve(owl, old["duel overrun, rival"])
    assert "Fox 3–1 Owl" in old["duel overrun"].text
    await solve(owl, old["live daily"])
    assert "🔥 1 day" in old["live daily"].text
    await elk.taps(old["undone"], "⋯", "Redo")
    assert "2 taps" in old["undone"].text
    await elk.plays(old["hint"], "a3", "a1", "a1")
    assert last_line(old["hint"]) == "🎉 Elk solved it!"
    await fox.plays(old["retry"], "k8")
    await fox.plays(old["retry"], "g8" if "played l8" in old["retry"].text else "l8")
    for column in "defg":
        await elk.plays(old["invited, friend"], f"{column}5")
        await owl.plays(old["invited"], f"{column}8")
    await elk.taps(old["exhibition"], "Step")
    await world.wait(5)
    assert "⚫ played" in old["exhibition"].text

    results = "SELECT match_id, name, fate, assisted FROM results JOIN players ON players.id = player_id"
    assert world.sql(f"{results} WHERE match_id IN (4, 16, 23, 28, 30, 31, 32, 33) ORDER BY 1, 2") == [
        (4, "Owl", "won", False),
        (16, "Fox", "won", True),
        (23, "Elk", "won", True),
        (28, "Elk", "lost", False),
        (28, "Owl", "won", False),
        (30, "Fox", "lost", False),
        (31, "Owl", "won", False),
        (32, "Fox", "won", False),
        (33, "Owl", "lost", False),
    ]
    assert world.sql("SELECT count(*) FROM results") == [(known + 9,)]
