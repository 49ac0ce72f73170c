"""`/block` and `/unblock`."""

from bot.commands import arguments
from bot.commands.context import RequestContext
from bot.commands.requests import Command, Page, Press, Remark, Reply, Toast
from bot.errors import Refusal
from bot.i18n import _
from bot.match.actions import Withdraw
from bot.match.model import Player, Status
from bot.referee import referee
from bot.screens import groups, names
from bot.storage import blocks, erasing, matches, members, people

MOST_BLOCKED = 500
_RECOGNISED = 100
"""Of the people whom someone has met, how many of the latest they can block by a button or a username."""


def block(context: RequestContext, command: Command) -> Reply:
    tx, player, text = context.tx, context.player, _text(command)
    met = blocks.met_lately(tx, player, context.chat.platform, _RECOGNISED)
    if not (text or command.friend or command.replied_user):
        return _list(context)
    if text.startswith(groups.FROM):
        return _list(context, arguments.id_in(text.removeprefix(groups.FROM)) or 0)
    other = _named(context, command, met)
    if other.id == player.id:
        raise Refusal(_("You cannot block yourself."))
    blocks.add(tx, player, other)
    if len(blocks.made_by(tx, player)) > MOST_BLOCKED:
        raise Refusal(_("You can block {limit} people at most.", limit=MOST_BLOCKED))
    _close_challenges(context, other)
    if isinstance(context.request, Press):
        return _list(context)
    return Remark(_("🚫 {name} is blocked. /unblock undoes it.", name=names.of_player(other, context.chat)))


def unblock(context: RequestContext, command: Command) -> Reply:
    if not (_text(command) or command.friend or command.replied_user):
        return _list(context)
    other = _named(context, command, blocks.made_by(context.tx, context.player))
    blocks.remove(context.tx, context.player, other.id)
    if isinstance(context.request, Press):
        return _list(context)
    return Remark(_("{name} is not blocked.", name=names.of_player(other, context.chat)))


def _text(command: Command) -> str:
    if command.anonymous:
        raise Refusal(_("Send me /block in a private chat."))
    return arguments.tidy(command.text)


def _list(context: RequestContext, first: int = 0) -> Reply:
    """Whom someone has blocked is shown to nobody else."""
    tx, player, chat = context.tx, context.player, context.chat
    if not (chat.private or context.limits.ephemeral):
        if isinstance(context.request, Press):
            return Toast("", private_start="block")
        raise Refusal(_("Reply to someone with /block or /unblock. For your list, send /block in a private chat."))
    blocked = blocks.made_by(tx, player)
    met = [other for other in blocks.met_lately(tx, player, chat.platform, _RECOGNISED) if other not in blocked]
    return Page(groups.blocks(player.language, chat, blocked, met, first))


def _named(context: RequestContext, command: Command, known: list[Player]) -> Player:
    """A username or a button's number finds only someone `known` or of this chat, so neither reveals a stranger."""
    tx, chat, text = context.tx, context.chat, arguments.tidy(command.text)
    if user := command.friend or (None if text else command.replied_user):
        if user.is_bot:
            raise Refusal(_("A bot cannot be blocked here."))
        return people.meet(tx, chat.platform, user, chat.server)
    if text.startswith(groups.NUMBER):
        found = next((other for other in known if text == f"{groups.NUMBER}{other.id}"), None)
    else:
        username = text.lstrip("@")
        found = blocks.with_username(tx, {context.player.id, *(other.id for other in known)}, chat.platform, username)
        found = found or members.find(tx, chat, user_id=None, username=username)
    if found is None:
        raise Refusal(_("I do not know who that is. Reply to a message of theirs with the command."))
    return found


def _close_challenges(context: RequestContext, other: Player) -> None:
    """Those that either has made to the other."""
    tx, player = context.tx, context.player
    for match_id in erasing.involving(tx, player, context.chat.platform):
        match = matches.get(tx, match_id)
        waiting = match.challenge if match.status is Status.CHALLENGE else None
        if waiting and (match.seat_of(other) is not None or waiting.names(other)):
            referee.act(tx, match, Withdraw(by=player))
