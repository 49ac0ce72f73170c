"""`/invite` and `/join`: a game between two private chats, which may be on different platforms."""

import re

from bot.commands import setup
from bot.commands.context import RequestContext
from bot.commands.requests import Command, Page, Reply
from bot.commands.starting import INVITE_IN_PRIVATE
from bot.errors import Refusal
from bot.games.cells import plain_letters
from bot.i18n import _
from bot.match.model import Status
from bot.referee import referee, starting
from bot.referee.starting import CODE_LENGTH
from bot.screens import pages

LONGEST_PASTE = 4096
"""A whole message, since people paste the invitation with all its words."""


def invite(context: RequestContext, command: Command) -> Reply:
    if not context.chat.private:
        raise Refusal(INVITE_IN_PRIVATE)
    return Page(pages.invite(context.player.language))


def join(context: RequestContext, command: Command) -> Reply:
    if not context.chat.private:
        raise Refusal(_("Send me an invitation's code in a private chat. To join a game here, press its button."))
    if len(command.text) > LONGEST_PASTE:
        raise Refusal(_("That is too long: a command takes at most {limit} characters.", limit=LONGEST_PASTE))
    if len(starting.code_signs(command.text)) < CODE_LENGTH:
        raise Refusal(_("A code has {length} letters and digits. Example: /join 4F7K-9Q2M-XW3D", length=CODE_LENGTH))
    match = starting.find_invitation(context.tx, command.text)
    if match and match.status is Status.CHALLENGE:
        setup.take_up(context, match)
        return None
    for half in filter(None, (match, match and referee.twin_of(context.tx, match))):
        if half.seat_of(context.player) is not None:
            context.post_again(half)
            return None
    raise Refusal(_("That invitation is used, lapsed or mistyped. Ask your friend for a new one."))


def is_invitation(context: RequestContext, text: str) -> bool:
    """Whether text that is no command should be taken for `/join`. Six moves are as long as a code."""
    bare = len(starting.code_signs(text)) == CODE_LENGTH and re.search(r"[\d-]", text)
    only_cells = re.fullmatch(r"[\W\d]*([a-o]\d[\W\d]*){3,}", plain_letters(text[:LONGEST_PASTE]))
    looks_like_a_code = bool((bare and not only_cells) or re.search(r"/join\b", text))
    return looks_like_a_code or starting.find_invitation(context.tx, text[:LONGEST_PASTE]) is not None
