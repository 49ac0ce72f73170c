"""One match after another: a rematch, a new deal, the same deal, or a fresh start with other options."""

from contextlib import suppress
from dataclasses import replace

from bot.errors import Refusal
from bot.games.contract import Options, Seat
from bot.games.registry import GAMES
from bot.i18n import _
from bot.referee import allowed, challenges, endings, history, log, moves
from bot.storage import boards, matches
from bot.storage.database import Transaction
from bot.storage.models import Chat, Event, Kind, Match, Occupant, Player, Status

RETRY_LEVEL = 4
"""After a game between people. It is strong enough to punish the same mistake again."""


def restart(tx: Transaction, match: Match, seat: Seat, options: Options, chat: Chat, *, swap: bool = False) -> Match:
    """Abandon a live game for a new one, which for a duel is an open challenge. An unused setup is kept."""
    endings.abandon(tx, match, seat)
    draft = log.draft(match.game, options, match.seats[::-1] if swap else match.seats, chat.id)
    if draft.duel:
        return challenges.issue(tx, draft)
    game = GAMES[match.game]
    state = game.rules.start(options, tx.rng)
    if game.setup and match.fresh:
        state = game.setup.carry_over(log.state_of(tx, match), seat, state, 1 - seat if swap else seat)
    return moves.begin(tx, log.create(tx, draft, state))


def same_deal(tx: Transaction, match: Match, seat: Seat, chat: Chat) -> Match:
    if len(match.seats) > 1 or match.duel:
        raise Refusal(_("Only a puzzle that you play alone can be dealt again."))
    if match.status is Status.LIVE:
        endings.abandon(tx, match, seat)
    else:
        allowed.insist(allowed.why_no_replay(match, None, tx.now))
        _check_none_pending(tx, match)
    draft = replace(log.draft(match.game, _ordinary(match), match.seats, chat.id), assisted=True, par=match.par)
    return _link(tx, match, moves.begin(tx, log.create(tx, draft, log.deal_of(tx, match))))


def rematch(tx: Transaction, match: Match, seat: Seat, chat: Chat) -> Match:
    """The same again with the sides swapped. Between people it is a challenge to the other."""
    if match.status is not Status.FINISHED:
        raise Refusal(_("Finish or resign this game first."))
    _check_none_pending(tx, match)
    if not match.between_people:
        draft = log.draft(match.game, _ordinary(match), match.seats[::-1], chat.id)
        return _link(tx, match, moves.begin(tx, log.create(tx, draft)))
    twin = log.twin_of(tx, match)
    seats = tuple(held if number == seat else Occupant() for number, held in enumerate(match.seats))
    draft = log.draft(match.game, match.options, seats[::-1], chat.id)
    opponent = twin.players[0] if twin else match.players[1 - seat]
    if opponent.forgotten:
        raise Refusal(_("Your opponent has left Tabletap. Send /{game} for a new game.", game=match.game))
    return _link(tx, match, challenges.issue(tx, replace(draft, invitee=opponent, previous_id=match.id)))


def retry(tx: Transaction, match: Match, number: int, player: Player, chat: Chat) -> Match:
    """Play on against the computer from just before the move of that number, on the side that made it.

    If the player's last game here is such a retry and they have not moved in it, it is that one.
    """
    line = history.line(tx, match)
    seats = (Occupant(player), Occupant(level=match.level or RETRY_LEVEL))
    side = line.moves[number - 1][0]
    draft = log.draft(match.game, Options(match.options.size), seats[::-1] if side else seats, chat.id)
    opening = (*match.opening, *(move for _seat, move in line.moves[: number - 1]))
    for last in matches.unfinished(tx, player, chat.id, 1):
        if last.status is Status.LIVE and last.fresh and (last.previous_id, last.opening) == (match.id, opening):
            return matches.get(tx, last.id)
    draft = replace(draft, assisted=True, opening=opening, previous_id=match.id)
    return moves.begin(tx, log.create(tx, draft, line.state(number - 1)))


def _ordinary(match: Match) -> Options:
    return replace(match.options, words=match.options.words - {"daily"})


def pending(tx: Transaction, match: Match) -> Match | None:
    """The match that follows this one, unless it is over too."""
    with suppress(matches.Erased):
        if match.next_id and (following := matches.get(tx, match.next_id)).result is None:
            return following
    return None


def _check_none_pending(tx: Transaction, match: Match) -> None:
    if pending(tx, match):
        raise Refusal(_("The next game is already below. Send /board if you cannot find it."))


def _link(tx: Transaction, match: Match, following: Match) -> Match:
    for match_id in filter(None, (match.id, match.twin_id)):
        matches.save(tx, replace(matches.get(tx, match_id), next_id=following.id))
    return following


def change_level(tx: Transaction, match: Match, seat: Seat, level: int) -> None:
    """Play on against another level. Doing so in mid-game counts as help."""
    if level == match.level:
        boards.close_menus(tx, match.id, seat)
        return
    seats = tuple(Occupant(level=level) if held.level else held for held in match.seats)
    changed = replace(match, seats=seats, assisted=match.assisted or not match.fresh)
    matches.save_seats(tx, changed)
    log.record(tx, changed, Event(Kind.CHANGE, seat, f"level {level}"))
