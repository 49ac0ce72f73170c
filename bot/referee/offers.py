"""Takebacks and draws between people, which need the other's consent."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.contract import Seat
from bot.i18n import _
from bot.referee import allowed, endings, log, takebacks, waiting
from bot.storage import events
from bot.storage.database import Transaction
from bot.storage.models import Ending, Event, Kind, Match, Offer, Proposal, Result


def propose(tx: Transaction, match: Match, seat: Seat, proposal: Proposal) -> None:
    if proposal is Proposal.TAKEBACK:
        takebacks.check(match, seat)
    else:
        allowed.insist(allowed.why_no_draw(match))
    if match.offer and match.offer.proposal is proposal:
        if match.offer.seat == seat:
            return
        if proposal is Proposal.DRAW:
            accept(tx, match, seat, proposal, seen=None)
            return
    # Someone who makes an offer is not silent. Only their first in a position counts, or offers could stall for ever.
    earlier = events.after(tx, match, match.head.sequence)
    if seat in match.due and not any(event.kind is Kind.OFFER and event.seat == seat for event in earlier):
        match = waiting.restart(tx, match)
    offered = replace(match, offer=Offer(proposal, seat, match.version + 1), declined=None)
    log.record(tx, offered, Event(Kind.OFFER, seat, proposal))


def accept(tx: Transaction, match: Match, seat: Seat, proposal: Proposal, seen: int | None) -> None:
    """`seen` is the version of the drawing that was pressed."""
    offer = _standing(match, proposal, seen)
    if offer.seat == seat:
        raise Refusal(_("It is for your opponent to answer."))
    if proposal is Proposal.DRAW:
        endings.end(tx, match, Result(Ending.AGREED), Event(Kind.END, seat))
    else:
        takebacks.undo(tx, match, offer.seat)


def decline(tx: Transaction, match: Match, seat: Seat, proposal: Proposal, seen: int | None) -> None:
    """Turn an offer down, or withdraw one's own."""
    declined = proposal if _standing(match, proposal, seen).seat != seat else None
    log.record(tx, replace(match, offer=None, declined=declined), Event(Kind.DECLINE, seat, proposal))


def _standing(match: Match, proposal: Proposal, seen: int | None) -> Offer:
    offer = match.offer
    if offer is None or offer.proposal is not proposal or (seen is not None and seen < offer.version):
        raise Refusal(_("That offer no longer stands."))
    return offer
