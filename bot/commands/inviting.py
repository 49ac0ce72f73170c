"""`/invite` and `/join`: a game between two private chats, which may be on different platforms."""

from bot.commands import arranging
from bot.commands.requests import Command
from bot.commands.starting import INVITE_IN_PRIVATE
from bot.commands.visit import Page, Reply, Visit
from bot.errors import Refusal
from bot.i18n import _
from bot.referee import invitations, log
from bot.screens import pages
from bot.storage.models import Status

LONGEST_PASTE = 4096
"""A whole message, since people paste the invitation with all its words."""


def invite(visit: Visit, command: Command) -> Reply:
    if not visit.chat.private:
        raise Refusal(INVITE_IN_PRIVATE)
    return Page(pages.invite(visit.player.language))


def join(visit: Visit, command: Command) -> Reply:
    if not visit.chat.private:
        raise Refusal(_("Send me an invitation's code in a private chat. To join a game here, press its button."))
    if len(command.text) > LONGEST_PASTE:
        raise Refusal(_("That is too long: a command takes at most {limit} characters.", limit=LONGEST_PASTE))
    if not invitations.could_hold_a_code(command.text):
        raise Refusal(
            _("A code has {length} letters and digits. Example: /join 4F7K-9Q2M-XW3D", length=invitations.LENGTH)
        )
    match = invitations.find(visit.tx, command.text)
    if match and match.status is Status.CHALLENGE:
        arranging.take_up(visit, match)
        return None
    for half in filter(None, (match, match and log.twin_of(visit.tx, match))):
        if half.seat_of(visit.player) is not None:
            visit.post_again(half)
            return None
    raise Refusal(_("That invitation is used, lapsed or mistyped. Ask your friend for a new one."))


def is_invitation(visit: Visit, text: str) -> bool:
    """Whether text that is no command should be taken for `/join`."""
    return invitations.looks_like_a_code(text) or invitations.find(visit.tx, text[:LONGEST_PASTE]) is not None
