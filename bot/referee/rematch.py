"""One match after another: a rematch, a new deal, the same deal, a retry, or a fresh start with other options."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.errors import Refusal
from bot.games.contract import Options, Seat
from bot.games.registry import GAMES
from bot.i18n import _
from bot.match.actions import LinkRematch
from bot.match.model import FINISH_FIRST, Help, Match, Occupant, Player, Status, draft, require
from bot.match.modes import Casual, Duel, Mode, Retry
from bot.referee import history, referee, starting
from bot.storage import matches, people
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat

RETRY_LEVEL = 4
"""After a game between people. It is strong enough to punish the same mistake again."""


def start_afresh(tx: Transaction, old: Match, seat: Seat, options: Options, chat: Chat, *, swap: bool) -> Match:
    """A new game in place of one that was abandoned. If no turn was taken in that, the player's setup is kept.

    So is a balanced opening, if only the sides are swapped.
    """
    game = GAMES[old.game]
    state = (_opening_position(tx, old) if swap else None) or game.rules.start(options, tx.rng)
    if game.setup and old.fresh:
        state = game.setup.carry_over(referee.state_of(tx, old), seat, state, 1 - seat if swap else seat)
    return starting.begin(tx, draft(old.game, options, old.seats[::-1] if swap else old.seats, chat.id), state)


def same_deal(tx: Transaction, match: Match, chat: Chat) -> Match:
    """A puzzle that has ended, again from its first position. It counts as helped."""
    if len(match.seats) > 1 or match.duel:
        raise Refusal(_("Only a puzzle that you play alone can be dealt again."))
    require(match.why_no_replay(None, tx.now))
    _check_none_pending(tx, match)
    again = replace(draft(match.game, match.options, match.seats, chat.id), help=Help(True, par=match.help.par or ()))
    return _link(tx, match, starting.begin(tx, again, referee.state_of(tx, match, match.history.start)))


def rematch(tx: Transaction, match: Match, seat: Seat, chat: Chat, level: int | None = None) -> Match:
    """The same again with the sides swapped. Between people it is a challenge to the other.

    A balanced opening is played twice, so that each has had both sides of it. `level` changes the computer's.
    """
    if match.tournament_id:
        raise Refusal(_("A tournament game has no rematch."))
    if match.status is not Status.FINISHED:
        raise Refusal(FINISH_FIRST)
    _check_none_pending(tx, match)
    state = None if match.history.dealt_again else _opening_position(tx, match)
    swapped = tuple(Occupant(level=level) if level and held.level else held for held in match.seats[::-1])
    new = draft(match.game, match.options, swapped, chat.id)
    new = replace(new, history=replace(new.history, dealt_again=state is not None))
    if not match.between_people:
        return _link(tx, match, starting.begin(tx, new, state))
    twin = referee.twin_of(tx, match)
    opponent = people.hold(tx, twin.players[0] if twin else match.players[1 - seat])
    if opponent.forgotten:
        raise Refusal(_("Your opponent has left Tabletap. Send /{game} for a new game.", game=match.game))
    invitation = match.invitation and replace(match.invitation, code=None)
    mode: Mode = Duel(invitation=invitation) if match.duel else invitation or Casual()
    seats = tuple(held if number == seat else Occupant() for number, held in enumerate(match.seats))
    new = replace(new, seats=seats[::-1], mode=mode, timing=match.timing.terms(), previous_id=match.id)
    unrated = any(half.unrated for half in filter(None, (match, twin)))
    return _link(tx, match, starting.challenge(tx, new, opponent, unrated=unrated, state=state))


def retry(tx: Transaction, match: Match, number: int, player: Player, chat: Chat) -> Match:
    """Play on against the computer from just before the move of that number, on the side that made it.

    If the player's last game here is that very retry and they have not moved in it, it is that one.
    """
    line = history.line(tx, match)
    mode = Retry(match.id, (*match.opening, *(move for _seat, move in line.moves[: number - 1])))
    for last in matches.unfinished(tx, player, chat.id, 1):
        if last.mode == mode and last.fresh:
            return matches.get(tx, last.id)
    seats = (Occupant(player), Occupant(level=match.level or RETRY_LEVEL))
    new = draft(match.game, match.options, seats[::-1] if line.moves[number - 1][0] else seats, chat.id, mode)
    return starting.begin(tx, replace(new, help=Help(used=True)), line.state(number - 1))


def pending(tx: Transaction, match: Match) -> Match | None:
    """The match that follows this one, unless it is over too."""
    with suppress(matches.Erased):
        if match.next_id and (following := matches.get(tx, match.next_id)).result is None:
            return following
    return None


def _opening_position(tx: Transaction, match: Match) -> Any:
    """The balanced position that the match began in, or None."""
    return referee.state_of(tx, match, match.history.start) if match.history.dealt and not match.resumed else None


def _check_none_pending(tx: Transaction, match: Match) -> None:
    if pending(tx, match):
        raise Refusal(_("The next game is already below. Send /board if you cannot find it."))


def _link(tx: Transaction, match: Match, following: Match) -> Match:
    for half in filter(None, (match, referee.twin_of(tx, match))):
        referee.act(tx, half, LinkRematch(following.id))
    return following
