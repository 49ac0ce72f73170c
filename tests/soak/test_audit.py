"""The audit passes a sound history, and notices each kind of damage that is planted in it, or in the bot."""

import math
from collections import Counter
from dataclasses import replace

import pytest

from bot.games.battleship import rules as battleship
from bot.match.timing import Timing
from bot.tournament import standings
from tests.conversations import tournaments
from tests.conversations.playing import alternate, forget, short_game, solve
from tests.soak import audit
from tests.soak.people import People, Person
from tests.soak.presses import Press
from tests.soak.report import FEWEST_PRESSES_TO_JUDGE, Report
from tests.soak.witness import Witness
from tests.web.conftest import web  # noqa: F401
from tests.world import action_of, button, cell_buttons

pytestmark = pytest.mark.slow


class Audited:
    """A world whose people are watched as the soak test's are."""

    def __init__(self, world):
        self.world, self.presses, self.figures = world, [], Counter()
        people = People([world.platform], 0)
        self.fox, _owl, _elk = [
            people.admit(Person(world.platform, each.user, each.chat, world.group))
            for each in (world.fox, world.owl, world.elk)
        ]
        self.witness = Witness(people, world.clock.now)
        world.platform.on_draw = self.witness.drawn

    def faults(self):
        url, platforms = self.world.database_url, [self.world.platform]
        found = audit.everything(url, self.witness, self.presses, platforms, self.figures)
        return [*found, *self.witness.faults, *audit.unfinished_work(url)]

    def finds(self, words):
        return any(words in fault for fault in self.faults())

    def finds_each(self, plants):
        """Each statement must bring a fault with its words, which those before it did not."""
        found = ""
        for words, statement in plants.items():
            assert words not in found
            self.world.sql(statement)
            assert words in (found := "\n".join(self.faults()))


@pytest.fixture
def audited(world):
    return Audited(world)


DAMAGE = {
    "more or less": "UPDATE events SET detail = 'd3' WHERE detail = 'f5' AND match_id = 1",
    "is lost": "UPDATE events SET detail = 'b2', origin = NULL WHERE match_id = 3 AND kind = 'move'",
    "records": "UPDATE records SET score = score + 1",
    "results": "DELETE FROM results WHERE match_id = 2",
    "ratings": "UPDATE ratings SET games = 2",
    "is behind": "UPDATE boards SET revision = revision + 1",
    "shows": "UPDATE boards SET match_id = 2 WHERE match_id = 3",
    "was shown": "UPDATE matches SET version = 1 WHERE id = 3",
    "is due": "UPDATE matches SET computer_due = true",
}


@pytest.mark.only("telegram")
async def test_damage_to_games_is_found(world, audited):
    await short_game(world, loser=world.owl)
    await solve(world.fox, await world.fox.types("/bandera 3"))
    board = await world.fox.types("/bandera 5")
    query = world.platform.tap(world.fox.user, board, pressed := cell_buttons(board)["a1"])
    await world.platform.until(lambda: board.edits or query.attempts)
    await world.settle()
    await world.stop()
    now = world.clock.time
    audited.presses.append(Press("telegram", f"telegram:{query.id}", str(world.fox.id), action_of(pressed), now, now))
    assert audited.faults() == []
    audited.finds_each(DAMAGE)


def start_clocks_at_once(monkeypatch):
    new_turn = Timing.new_turn

    def started(timing, due, seats, version, wait, now):
        return new_turn(timing, due, seats, version, wait, now).after_showing(due, due, wait, now)

    monkeypatch.setattr(Timing, "new_turn", started)
    monkeypatch.setattr("bot.storage.downtime.STALL_SECONDS", math.inf)


@pytest.mark.only("telegram")
@pytest.mark.parametrize("wrong", [None, "a short clock", "downtime counted", "an unshown turn counted"])
async def test_an_unjust_flag_is_found(world, audited, monkeypatch, wrong):
    board = await world.game_of("/reversi 1+2")
    await alternate(world.fox, world.owl, board, ["f5", "d6", "c3"])
    if wrong == "a short clock":
        monkeypatch.setattr(Timing, "remaining", lambda timing, now: timing.allowed - 10)
    await world.owl.plays(board, "d3")
    if wrong == "an unshown turn counted":
        start_clocks_at_once(monkeypatch)
    world.platform.fail("flood")
    await world.fox.plays(board, "c4")
    audited.witness.outages.append((world.clock.time, world.clock.time + 20))
    await (world.wait if wrong == "downtime counted" else world.suspend)(20)
    if wrong == "an unshown turn counted":
        audited.witness.outages.clear()
    while "on time" not in board.text:
        await world.wait(1)
    assert [fault.partition(": Owl")[0] for fault in audited.faults()] == ["match 1: an unjust flag"] * bool(wrong)
    assert audited.figures["flags judged"] == 1


@pytest.mark.only("telegram")
@pytest.mark.parametrize("wrong", [None, "points", "verdict"])
async def test_wrong_standings_are_found(world, audited, monkeypatch, wrong):
    message = await tournaments.started(world, "reversi swiss 1", world.fox, world.owl, world.elk)
    if wrong == "points":
        monkeypatch.setattr(standings, "WIN", 1)
    await tournaments.resigns(world, next(each for each in (world.fox, world.owl) if tournaments.pings(world, each)))
    if wrong == "verdict":
        world.sql("UPDATE pairings SET verdict = 'draw' WHERE second IS NOT NULL")
    await tournaments.rest(world)
    assert "Finished" in message.text
    assert ["wrong standings" in fault for fault in audited.faults()] == [True] * bool(wrong)
    assert audited.figures["standings compared: swiss"] == 1


def show_the_other_fleet(monkeypatch):
    view = battleship.view
    monkeypatch.setattr(battleship, "view", lambda state, seat: view(replace(state, seas=state.seas[::-1]), seat or 0))


@pytest.mark.parametrize("where", ["a group", "a private look"])
async def test_a_fleet_that_is_shown_in_a_chat_is_found(world, audited, monkeypatch, where):
    """The private look is a pop-up on Telegram, and an ephemeral message on Discord."""

    async def look():
        pressed = button(board, "My fleet")
        press = Press(world.platform.name, "", "", action_of(pressed), world.clock.time)
        press.told = await world.fox.presses(board, pressed)
        audited.witness.told(audited.fox, press)

    board = await world.game_of("/battleship")
    await look()
    assert audited.faults() == []
    assert audited.figures["sightings of a fleet judged"]
    show_the_other_fleet(monkeypatch)
    await (world.owl.taps(board, "Shuffle") if where == "a group" else look())
    assert audited.finds("a whole chat saw a fleet" if where == "a group" else "Fox saw a fleet")


@pytest.mark.only("telegram")
async def test_a_fleet_that_is_sent_to_a_web_page_is_found(world, audited, monkeypatch, web):  # noqa: F811
    board = await world.game_of("/battleship")
    audited.witness.framed(None, audited.fox, (await web.open(world.fox, board)).view)
    assert audited.faults() == []
    show_the_other_fleet(monkeypatch)
    audited.witness.framed(None, audited.fox, (await web.open(world.fox, board)).view)
    assert audited.finds("Fox saw a fleet")


async def test_a_trace_of_someone_forgotten_is_found(world, audited):
    await short_game(world, loser=world.owl)
    await solve(world.fox, await world.fox.types("/bandera 3"))
    audited.witness.people.replace(audited.fox)
    await forget(world.fox)
    audited.fox.forgotten = True
    await world.stop()
    assert audited.faults() == []
    plants = {
        "Fox in events": f"UPDATE events SET origin = '{world.fox.id}' WHERE match_id = 1 AND sequence = 1",
        "Fox in chats": f"UPDATE chats SET server = '{world.fox.chat.id}'",
        "Fox in matches": "UPDATE matches SET invited_username = 'fox'",
        "player 1 in members": "INSERT INTO members SELECT min(id), 1 FROM chats",
    }
    audited.finds_each(plants)


@pytest.mark.only("telegram")
@pytest.mark.database("sqlite")
@pytest.mark.parametrize("scrubbed", [True, False])
async def test_a_trace_in_the_files_alone_is_found(world, audited, monkeypatch, scrubbed):
    await world.fox.types("/bandera 3")
    if not scrubbed:
        monkeypatch.setattr("bot.storage.scrubbing.scrub", lambda engine: True)
    audited.witness.people.replace(audited.fox)
    await forget(world.fox)
    audited.fox.forgotten = True
    assert audited.faults() == ["a trace of Fox in the file tabletap.db-wal"] * (not scrubbed)


@pytest.mark.parametrize(("leak", "faults"), [(0, 0), (3, 1)])
def test_memory_that_goes_on_growing_is_a_fault(leak, faults):
    report = Report(megabytes=[[400, min(250 + 20 * step, 400) + leak * step] for step in range(20)])
    report.judge_memory(FEWEST_PRESSES_TO_JUDGE)
    assert len(report.faults) == faults
