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
    if proposal is Proposal.DRAW and match.offer == Offer(proposal, 1 - seat):
        accept(tx, match, seat, proposal)
        return
    # Someone who makes an offer is not silent. Only their first in a position counts, or offers could stall for ever.
    earlier = events.after(tx, match, match.head.sequence)
    if seat in match.due and not any(event.kind is Kind.OFFER and event.seat == seat for event in earlier):
        match = waiting.restart(tx, match)
    log.record(tx, replace(match, offer=Offer(proposal, seat)), Event(Kind.OFFER, seat, proposal))


def accept(tx: Transaction, match: Match, seat: Seat, proposal: Proposal) -> None:
    offer = _standing(match, proposal)
    if offer.seat == seat:
        raise Refusal(_("It is for your opponent to answer."))
    if proposal is Proposal.DRAW:
        endings.end(tx, match, Result(Ending.AGREED), Event(Kind.END, seat))
    else:
        takebacks.undo(tx, match, offer.seat)


def decline(tx: Transaction, match: Match, seat: Seat, proposal: Proposal) -> None:
    """Turn an offer down, or withdraw one's own."""
    _standing(match, proposal)
    log.record(tx, replace(match, offer=None), Event(Kind.DECLINE, seat, proposal))


def _standing(match: Match, proposal: Proposal) -> Offer:
    if match.offer is None or match.offer.proposal is not proposal:
        raise Refusal(_("That offer no longer stands."))
    return match.offer
