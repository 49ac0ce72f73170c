"""What people do to a tournament: join and leave it, and as its organiser remove a player or correct a result."""

from bot.club.tournaments import games, telling
from bot.errors import Refusal
from bot.i18n import _
from bot.match.model import Player
from bot.storage import members, tournaments
from bot.storage.database import Transaction
from bot.tournament.model import MOST_PLAYERS, Presence, Stage, Tournament
from bot.tournament.pairings import SCORES, Format, Pairing, Verdict, forfeit

OVER = _("This tournament is over.")
NOT_IN = _("You are not in this tournament.")
REMOVED = _("You were removed from this tournament.")


def presence_of(tx: Transaction, tournament: Tournament, player: Player) -> Presence:
    entrant = tournaments.entrant(tx, tournament, player.id)
    return entrant.presence if entrant else Presence.GUEST


def check_may_join(tx: Transaction, tournament: Tournament, presence: Presence) -> None:
    if tournament.over:
        raise Refusal(OVER)
    if presence is Presence.REMOVED:
        raise Refusal(REMOVED)
    if presence is not Presence.GUEST:
        return
    if tournament.stage is not Stage.OPEN and _has_no_round_left_to_join(tournament):
        raise Refusal(_("It is too late to join this tournament."))
    if tournaments.count_entered(tx, tournament)[0] >= MOST_PLAYERS:
        raise Refusal(_("This tournament is full: it has {limit} players.", limit=MOST_PLAYERS))


def _has_no_round_left_to_join(tournament: Tournament) -> bool:
    format_ = tournament.terms.format
    return format_ is Format.LEAGUE or (format_ is Format.SWISS and tournament.round >= tournament.rounds)


def join(tx: Transaction, tournament: Tournament, player: Player) -> None:
    """Enter, or come back after a pause."""
    check_may_join(tx, tournament, presence := presence_of(tx, tournament, player))
    if presence is Presence.PLAYING:
        return
    if presence is Presence.GUEST:
        tournaments.add_guest(tx, tournament, player)
        tournaments.set_entrants(tx, tournament, [player.id], seed=tournaments.count_entered(tx, tournament)[1])
        members.admit(tx, telling.message_of(tx, tournament).chat.id, [player.id])
    tournaments.set_entrants(tx, tournament, [player.id], presence=Presence.PLAYING, free_at=tx.now)
    changed(tx, tournament)


def leave(tx: Transaction, tournament: Tournament, player: Player) -> None:
    """Once it has started this is a pause: their points stay, and a game that they are in goes on."""
    if tournament.over:
        raise Refusal(OVER)
    if presence_of(tx, tournament, player) in (Presence.GUEST, Presence.REMOVED):
        raise Refusal(NOT_IN)
    presence = Presence.GUEST if tournament.stage is Stage.OPEN else Presence.PAUSED
    tournaments.set_entrants(tx, tournament, [player.id], presence=presence)
    changed(tx, tournament)


def remove(tx: Transaction, tournament: Tournament, player: Player) -> None:
    """They forfeit a game that they are in, lose their place, and cannot join again."""
    tournaments.set_entrants(tx, tournament, [player.id], presence=Presence.REMOVED)
    for pairing in tournaments.unsettled(tx, tournament):
        if player.id in pairing.players:
            games.decide(tx, pairing, forfeit(pairing.first == player.id, pairing.second == player.id))
    telling.tell(tx, tournament, player)
    changed(tx, tournament)


def correct(tx: Transaction, tournament: Tournament, pairing: Pairing, verdict: Verdict, *, by: Player) -> None:
    """The standings follow. Ratings, and pairings made since, stay as they are."""
    if by.id in pairing.players and _gains(pairing, verdict, pairing.players.index(by.id)):
        raise Refusal(_("Only another admin can change your own game in your favour."))
    games.decide(tx, pairing, verdict)
    tournaments.set_pairing(tx, pairing, verdict=verdict, corrected=True)
    changed(tx, tournament)


def _gains(pairing: Pairing, verdict: Verdict, side: int) -> bool:
    """Whether a side would score more, or its opponent less. In a game that goes on, only conceding is no gain."""
    if pairing.verdict is None:
        return verdict is not (Verdict.SECOND, Verdict.FIRST)[side]
    old, new = (SCORES.get(each, (0, 0)) for each in (pairing.verdict, verdict))
    return new[side] > old[side] or new[1 - side] < old[1 - side]


def forget(tx: Transaction, player: Player) -> None:
    """Before a player's data is deleted: pair them no more, and take their name off every tournament's message.

    A game that they are in is resigned with their others.
    """
    for tournament_id in tournaments.entered_by(tx, player):
        tournament = tournaments.get(tx, tournament_id)
        assert tournament is not None
        presence = presence_of(tx, tournament, player)
        if presence is Presence.PLAYING:
            tournaments.set_entrants(tx, tournament, [player.id], presence=Presence.PAUSED)
        for pairing in tournaments.unsettled(tx, tournament):
            if player.id in pairing.players and pairing.match_id is None:
                games.decide(tx, pairing, forfeit(pairing.first == player.id, pairing.second == player.id))
        if presence is not Presence.GUEST:
            changed(tx, tournament)


def changed(tx: Transaction, tournament: Tournament) -> None:
    """Have its message drawn again: at once, or while games are going on at the director's pace."""
    running = tournament.stage in (Stage.PLAYING, Stage.BREAK)
    tournaments.change(tx, tournament, stale=running)
    if not running:
        telling.redraw(tx, tournament)
