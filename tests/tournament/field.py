"""A tournament of any size on a bare database, whose games are decided by lot."""

from bot.club import scoring
from bot.club.tournaments import director, entering, games
from bot.games.contract import Options
from bot.match.actions import Adjudicate
from bot.match.timing import USUAL_CONTROL
from bot.referee import referee
from bot.storage import boards, downtime, matches, people, tournaments
from bot.storage.models.chats import Chat, Place, User
from bot.storage.models.messages import Purpose, StoredMessage
from bot.tournament.model import Terms, Tournament
from bot.tournament.pairings import Format


def listen(database):
    database.on_result += [scoring.on_result, games.on_result]
    return database


def start(tx, format_, length, size):
    """Returns the tournament's id."""
    group = people.add_chat(tx, Place("test", "group", False), "en")
    message = boards.add(tx, StoredMessage(chat=group, purpose=Purpose.TOURNAMENT))
    players = [people.meet(tx, "test", User(str(number), f"Player {number}")) for number in range(size)]
    terms = Terms("reversi", Options(8), format_, None if format_ is Format.LEAGUE else USUAL_CONTROL, length)
    tournament = tournaments.add(tx, Tournament(0, message.id, players[0].id, terms, True, tx.now))
    for player in players:
        chat = people.add_chat(tx, Place("test", player.user_id, True), "en")
        people.save_chat(tx, Chat(**vars(chat) | {"owner_id": player.id}))
        entering.join(tx, tournament, player)
    director.start(tx, tournaments.view(tx, tournament))
    return tournament.id


def view(tx, tournament_id):
    return tournaments.view(tx, tournaments.get_unlocked(tx, tournament_id))


def end_game(tx, match_id):
    """Returns the winner's seat, or None for a draw."""
    winner = tx.rng.choice([0, 0, 1, 1, None])
    referee.act(tx, matches.get(tx, match_id), Adjudicate(winner))
    return winner


async def pass_time(database, clock, seconds):
    """With heartbeats, so that it is not taken for downtime."""
    for _beat in range(0, seconds, 5):
        clock.time += 5
        await database.run(downtime.discount)
