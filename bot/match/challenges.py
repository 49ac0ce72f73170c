"""A match while it waits for a second person: issuing it, changing it, and seating or turning away whoever answers."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.contract import Seat
from bot.games.registry import GAMES
from bot.i18n import _
from bot.match import timing
from bot.match.model import Challenge, Ending, Match, Occupant, Player, Status


def issued(
    draft: Match, now: float, invitee: Player | None = None, username: str | None = None, *, unrated: bool = False
) -> Match:
    """A draft that seats only the challenger, as a challenge to anyone or to the person named."""
    challenger = draft.players[0]
    challenge = Challenge(draft.seats.index(Occupant(challenger)), invitee, username, unrated)
    if challenge.names(challenger):
        raise Refusal(_("You cannot challenge yourself. Name a friend, or leave the name out."))
    wait = timing.INVITATION if draft.invitation and not draft.between_strangers else timing.CHALLENGE
    lapses = now + (timing.ALONE_IN_THE_QUEUE if draft.queued else wait)
    return replace(draft, challenge=challenge, timing=replace(draft.timing, deadline=lapses))


def accepted(match: Match, player: Player, twin_id: int | None) -> Match:
    """With the player in the free seat, or for a duel linked to the player's own match."""
    if match.status is Status.LIVE and match.seat_of(player) is not None:
        raise Refusal(_("You are already in this game."))
    challenge = _waiting(match)
    if match.seat_of(player) is not None:
        raise Refusal(_("This is your own challenge. Wait for someone to take it up."))
    if not (challenge.open_to_all or challenge.names(player)):
        raise _for_someone_else(match)
    if match.duel:
        match = replace(match, mode=replace(match.duel, twin_id=twin_id))
    return _seated(match, Occupant(player))


def with_computer(match: Match, level: int) -> Match:
    return _seated(with_clock(match, None), Occupant(level=level))


def with_option(match: Match, word: str, on: bool) -> Match:
    challenge = _waiting(match)
    if word == "slow":
        return replace(match, timing=replace(match.timing, slow=on, clock=None if on else match.timing.clock))
    if word == "unrated":
        return replace(match, challenge=replace(challenge, unrated=on))
    return replace(match, options=GAMES[match.game].switched(match.options, word, on))


def with_clock(match: Match, control: timing.TimeControl | None) -> Match:
    _waiting(match)
    clock, slow = timing.GameClock(control) if control else None, match.timing.slow and control is None
    return replace(match, timing=replace(match.timing, slow=slow, clock=clock))


def with_challenger_in(match: Match, seat: Seat) -> Match:
    challenge = _waiting(match)
    seats = match.seats if seat == challenge.seat else match.seats[::-1]
    return replace(match, seats=seats, challenge=replace(challenge, seat=seat))


def withdrawn(match: Match, player: Player) -> tuple[Match, Ending]:
    """Closed by its challenger, who cancels it, or by the person named, who declines it."""
    challenge = _waiting(match)
    if match.seat_of(player) is not None:
        return closed(match), Ending.CANCELLED
    if not challenge.names(player):
        raise _for_someone_else(match)
    return closed(replace(match, challenge=replace(challenge, invitee=player))), Ending.DECLINED


def closed(match: Match) -> Match:
    """Without the username that it waited for, whose owner may never have met the bot, and without its code."""
    mode = match.mode
    if match.invitation:
        spent = replace(match.invitation, code=None)
        mode = replace(match.duel, invitation=spent) if match.duel else spent
    return replace(match, mode=mode, challenge=replace(_waiting(match), username=None))


def check_not_begun(match: Match) -> None:
    if match.status is Status.CLOSED:
        raise Refusal(_("This challenge is closed. Send /{game} to start your own.", game=match.game))
    if match.status is not Status.CHALLENGE:
        raise Refusal(_("This game has already begun. Send /{game} to start your own.", game=match.game))


def _seated(match: Match, newcomer: Occupant) -> Match:
    seats = tuple(held if held.player else newcomer for held in match.seats)
    return replace(match, seats=seats, challenge=replace(_waiting(match), invitee=None, username=None))


def _waiting(match: Match) -> Challenge:
    check_not_begun(match)
    assert match.challenge is not None
    return match.challenge


def _for_someone_else(match: Match) -> Refusal:
    return Refusal(_("This challenge is for someone else. Send /{game} to start your own.", game=match.game))
