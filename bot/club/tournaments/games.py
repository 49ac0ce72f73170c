"""A tournament's games: starting them, hearing how they end, and ending them from outside."""

from dataclasses import replace

from bot.club.tournaments import telling
from bot.games.registry import GAMES
from bot.i18n import say
from bot.match.actions import Adjudicate, Begin, Join
from bot.match.model import Challenge, Change, Match, Occupant, Player, Status, draft, duel_winner
from bot.match.modes import Duel, Paired
from bot.match.timing import GameClock, Timing
from bot.referee import referee
from bot.storage import boards, matches, people, tournaments
from bot.storage.database import Transaction
from bot.storage.models.messages import Board, MessageState, Notice, NoticeKind, Purpose, thread_under
from bot.tournament.model import Tournament
from bot.tournament.pairings import Format, Pairing, Verdict, forfeit

MOVES_BEFORE_AN_ARENA_DRAW = 5
"""Or two friends could collect points by agreeing one draw after another."""
EVEN_PACE = 0.1
"""At a league's deadline a game is drawn if the players' times differ by less than this part of the round."""

_WINS = (Verdict.FIRST, Verdict.SECOND)

# Starting


def start(tx: Transaction, tournament: Tournament, pairing: Pairing) -> None:
    """Begin a pairing's game, ping its players, and show it to them."""
    message, terms = telling.message_of(tx, tournament), tournament.terms
    players = [people.get_player(tx, player_id) for player_id in pairing.players]
    duel = GAMES[terms.game].seats == 1
    mode = Paired(tournament.id, MOVES_BEFORE_AN_ARENA_DRAW if terms.format is Format.ARENA else 0)
    new = replace(
        draft(terms.game, terms.options, tuple(map(Occupant, players)), message.chat.id, mode),
        timing=Timing(slow=terms.clock is None, clock=GameClock(terms.clock) if terms.clock else None),
        challenge=Challenge(0, unrated=not terms.rated),
    )
    halves = _begin_duel(tx, new) if duel else [referee.act(tx, referee.create(tx, new), Begin())]
    tournaments.set_pairing(tx, pairing, match_id=halves[0].id, time_left=(tournament.deadline or tx.now) - tx.now)
    if not tournament.own_boards:
        thread = thread_under(message, f"🏆 {say(GAMES[terms.game].look.TITLE, message.chat.language)}")
        for half in halves:
            _show(tx, Board(chat=message.chat, match_id=half.id, thread=thread), ping=half is halves[0])
    for player, half in zip(players, (halves[0], halves[-1]), strict=True):
        if tournament.own_boards and (chat := people.private_chat_of(tx, player)):
            stop_watching(tx, chat.id)
            _show(tx, Board(chat=chat, match_id=half.id, seat=half.seat_of(player)), ping=True)
        _turn_web_boards(tx, tournament, player, half)


def _begin_duel(tx: Transaction, both: Match) -> list[Match]:
    """A match for each of the draft's two seats, on the same deal."""
    mode = Duel(tournament_id=both.tournament_id)
    halves = [draft(both.game, both.options, (held,), both.chat_id, mode) for held in both.seats]
    first, second = (replace(half, timing=both.timing, challenge=both.challenge) for half in halves)
    first = referee.create(tx, first)
    second = referee.create(tx, replace(second, mode=replace(mode, twin_id=first.id)), referee.state_of(tx, first))
    return [referee.act(tx, first, Join(second.id, by=second.players[0])), referee.act(tx, second, Begin())]


def _show(tx: Transaction, board: Board, *, ping: bool) -> None:
    """The ping goes first: the grace for a first move runs from when the board appears, and nothing scrolls that."""
    board = boards.add(tx, replace(board, shown=board.revision))
    if ping:
        notice = Notice(chat=board.chat, match_id=board.match_id, notice=NoticeKind.PAIRED, follows_id=board.id)
        boards.add(tx, replace(notice, thread=board.thread))
    boards.redraw(tx, board)


def show_again(tx: Transaction, tournament: Tournament, player: Player) -> None:
    """Try again to draw the player's game, if it was out of reach. Their press may have opened a way."""
    for pairing in tournaments.unsettled(tx, tournament):
        for half in halves_of(tx, pairing) if player.id in pairing.players else ():
            boards.revive(tx, half.id)


def stop_watching(tx: Transaction, chat_id: int) -> None:
    """Leave the games that a private chat is watching as they are, so that its flood budget goes to the next board."""
    for board_id in tournaments.watched_in(tx, chat_id):
        if board := boards.get(tx, board_id):
            boards.update(tx, board, state=MessageState.UNREACHABLE, shown=board.revision)


def _turn_web_boards(tx: Transaction, tournament: Tournament, player: Player, match: Match) -> None:
    for board_id in tournaments.web_boards_left_behind(tx, tournament, player):
        if board := boards.get(tx, board_id):
            seat = match.seat_of(player)
            boards.redraw(tx, board, match_id=match.id, seat=seat, window={}, menu=None, purpose=Purpose.PLAY)


# Listening. These take no lock on the tournament, whose steps hold that while they wait for a match.


def on_result(tx: Transaction, change: Change) -> None:
    """Listens to the referee, in the transaction that ends a match or decides a duel."""
    if change.match.tournament_id:
        halves = _in_order(change.match, change.twin)
        if verdict := _verdict_of(halves):
            tournaments.decide(tx, halves[0].id, verdict)


def on_slow_turn(tx: Transaction, change: Change) -> None:
    """Counts the time that each player of a league game keeps the other waiting."""
    if change.match.tournament_id and not change.twin:
        tournaments.add_lag(tx, change.match.id, _waited_for(change.before))


def _waited_for(match: Match) -> int:
    """1 for the first player alone, -1 for the second, and 0 for both."""
    return (0 in match.due) - (1 in match.due)


def _in_order(match: Match, twin: Match | None) -> list[Match]:
    return sorted(filter(None, (match, twin)), key=lambda half: half.id)


def _verdict_of(halves: list[Match]) -> Verdict | None:
    if len(halves) > 1 and (winner := duel_winner(*halves)):
        return _WINS[halves.index(winner)]
    results = [half.result for half in halves if half.result]
    if len(results) < len(halves):
        return None
    if any(half.void for half in halves):
        absent = [seat in result.absent for half, result in zip(halves, results, strict=True) for seat in _seats(half)]
        return forfeit(*absent) if any(absent) else Verdict.VOID
    return Verdict.DRAW if results[0].winner is None else _WINS[results[0].winner]


def _seats(match: Match) -> range:
    return range(len(match.seats))


# Ending


def halves_of(tx: Transaction, pairing: Pairing) -> list[Match]:
    """Its match, or the two of a duel, locked."""
    match = matches.get(tx, pairing.match_id) if pairing.match_id else None
    return _in_order(match, referee.twin_of(tx, match)) if match else []


def decide(tx: Transaction, pairing: Pairing, verdict: Verdict) -> None:
    """Give a pairing its verdict, unless it has one. A game that is cut short for this counts for no rating."""
    if pairing.match_id is None:
        tournaments.set_pairing(tx, pairing, verdict=pairing.verdict or verdict)
        return
    matches.lock(tx, pairing.match_id)
    tournaments.decide(tx, pairing.match_id, verdict)
    stop(tx, pairing)


def stop(tx: Transaction, pairing: Pairing) -> None:
    """End what is still going of a game that has its verdict, such as half of a duel that is already won or lost."""
    halves = halves_of(tx, pairing)
    winner = duel_winner(*halves) if len(halves) > 1 else None
    if live := next((half for half in halves if half.status is Status.LIVE), None):
        referee.act(tx, live, Adjudicate(0 if winner is live else None, void=winner is None))


def adjudicate(tx: Transaction, tournament: Tournament, pairing: Pairing) -> None:
    """Decide a league game at its round's deadline. Whoever loses it without having moved has forfeited."""
    halves = halves_of(tx, pairing)
    if _verdict_of(halves):
        return
    idle = [not turns for half in halves for turns in half.head.turns]
    if len(halves) > 1:
        ahead = [(half.result is not None, not half.fresh) for half in halves]
        loser = None if ahead[0] == ahead[1] else ahead.index(min(ahead))
    else:
        lag = tournaments.add_lag(tx, halves[0].id, _waited_for(halves[0]))
        loser = None if abs(lag) < EVEN_PACE * tournament.terms.length else int(lag < 0)
    if all(idle) if loser is None else idle[loser]:
        decide(tx, pairing, forfeit(loser != 1, loser != 0))
    elif len(halves) == 1:
        referee.act(tx, halves[0], Adjudicate(None if loser is None else 1 - loser))
    elif loser is None:
        decide(tx, pairing, Verdict.DRAW)
    else:
        referee.act(tx, halves[loser], Adjudicate())
