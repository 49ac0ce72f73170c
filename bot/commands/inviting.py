"""`/invite` and `/join`: a game between two private chats, which may be on different platforms."""

from bot.commands import arguments, arranging
from bot.commands.requests import Command
from bot.commands.starting import INVITE_IN_PRIVATE
from bot.commands.visit import Page, Reply, Visit
from bot.errors import Refusal
from bot.i18n import _
from bot.referee import invitations
from bot.screens import pages


def invite(visit: Visit, command: Command) -> Reply:
    if not visit.chat.private:
        raise Refusal(INVITE_IN_PRIVATE)
    return Page(pages.invite(visit.player.language))


def join(visit: Visit, command: Command) -> Reply:
    if not visit.chat.private:
        raise Refusal(_("Send me an invitation's code in a private chat. To join a game here, press its button."))
    arranging.take_up(visit, invitations.find(visit.tx, arguments.tidy(command.text)))
    return None
