"""Challenges: matches that wait for a second person. The one challenged holds no seat until they accept."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.registry import GAMES
from bot.i18n import _
from bot.referee import endings, log, moves, time_limits
from bot.storage import boards, matches, members
from bot.storage.database import Transaction
from bot.storage.models import Chat, Ending, Event, Kind, Match, Occupant, Player, Result, Status


def issue(tx: Transaction, draft: Match) -> Match:
    """Store a draft that seats only the challenger."""
    if is_invited(draft, draft.players[0]):
        raise Refusal(_("You cannot challenge yourself. Name a friend, or leave the name out."))
    lapses = tx.now + (time_limits.INVITATION if draft.invited else time_limits.CHALLENGE)
    return log.create(tx, replace(draft, challenger=draft.seat_of(draft.players[0]), wake_at=lapses))


def is_invited(match: Match, player: Player) -> bool:
    if match.invitee:
        return match.invitee.id == player.id
    return bool(player.username) and (player.username or "").casefold() == (match.invited_username or "").casefold()


def accept(tx: Transaction, match: Match, player: Player, chat: Chat) -> Match:
    """Begin the game, and return the match that `player` sits at: in a duel, a new one."""
    if match.status is Status.LIVE and match.seat_of(player) is not None:
        raise Refusal(_("You are already in this game."))
    _check_waiting(match)
    if match.seat_of(player) is not None:
        raise Refusal(_("This is your own challenge. Wait for someone to take it up."))
    if not (match.open_to_all or is_invited(match, player)):
        raise Refusal(_("This challenge is for someone else. Send /{game} to start your own.", game=match.game))
    for chat_id in {match.chat_id or chat.id, chat.id}:
        members.admit(tx, chat_id, [match.players[0].id, player.id])
    if not match.duel:
        return _fill(tx, match, Occupant(player))
    half = log.draft(match.game, match.options, (Occupant(player),), chat.id)
    twin = log.create(tx, replace(half, twin_id=match.id), log.state_of(tx, match))
    _fill(tx, replace(match, twin_id=twin.id), Occupant())
    return moves.begin(tx, twin)


def play_computer(tx: Transaction, match: Match, level: int) -> None:
    _check_waiting(match)
    _fill(tx, match, Occupant(level=level))


def toggle(tx: Transaction, match: Match, word: str, on: bool) -> None:
    """Change an option while nobody has accepted."""
    _check_waiting(match)
    game = GAMES[match.game]
    options = game.switched(match.options, word, on)
    changed = replace(match, options=options, head=match.head._replace(sequence=match.version + 1))
    log.record(tx, changed, Event(Kind.CHANGE, detail=word, position=game.dump(game.rules.start(options, tx.rng))))


def withdraw(tx: Transaction, match: Match, player: Player) -> None:
    """The challenger cancels, or the one challenged declines."""
    _check_waiting(match)
    if match.seat_of(player) is not None:
        _close(tx, match, Ending.CANCELLED)
    elif is_invited(match, player):
        _close(tx, replace(match, invitee=player), Ending.DECLINED)
    else:
        raise Refusal(_("This challenge is for someone else. Send /{game} to start your own.", game=match.game))


def lapse(tx: Transaction, match: Match) -> None:
    _close(tx, match, Ending.LAPSED)


def _close(tx: Transaction, match: Match, ending: Ending) -> None:
    endings.end(tx, replace(match, invited_username=None, code=None), Result(ending), Event(Kind.END))
    # An inline rematch took the place of the last game's final board, which now comes back.
    for board in boards.of_match(tx, match.id) if match.previous_id else ():
        if board.chat.inline:
            boards.change(tx, board, match_id=match.previous_id)


def _fill(tx: Transaction, match: Match, newcomer: Occupant) -> Match:
    seats = tuple(held if held.player else newcomer for held in match.seats)
    seated = replace(match, seats=seats, invitee=None, invited_username=None)
    matches.save_seats(tx, seated)
    return moves.begin(tx, seated)


def _check_waiting(match: Match) -> None:
    if match.status is Status.CLOSED:
        raise Refusal(_("This challenge is closed. Send /{game} to start your own.", game=match.game))
    if match.status is not Status.CHALLENGE:
        raise Refusal(_("This game has already begun. Send /{game} to start your own.", game=match.game))
