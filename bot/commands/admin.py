"""`/admin`: a group's rules, and ending a stuck game. Also holds requests to the rule on where games are played."""

import re
from dataclasses import replace

from bot.commands import arguments
from bot.commands.context import RequestContext
from bot.commands.requests import Command, Page, Reply
from bot.delivery import tidying
from bot.errors import Refusal
from bot.i18n import _, join
from bot.match.actions import Adjudicate
from bot.match.model import Match, Status
from bot.referee import referee
from bot.screens import groups, pages
from bot.storage import boards, group_rules, matches, members
from bot.storage.models.messages import Board, Notice

_WORK_ANYWHERE = {
    *("admin", "settings", "block", "unblock", "forget", "help", "rules"),
    *("move", "board", "open", "hint", "undo", "resign"),
}
"""Outside the topic or channel that games are kept to: settings, help, and the commands of a running game."""
_NO_SUCH_GAME = _("That game is over, or is not one of this group's.")


def check_command_is_at_home(context: RequestContext, command: Command) -> None:
    """A tournament that has been opened goes on where it is, like a game. Its buttons begin with its number."""
    name = command.name.casefold()
    if name not in _WORK_ANYWHERE and not (name == "tournament" and re.match(r"#\d", command.text)):
        check_at_home(context)


def check_at_home(context: RequestContext) -> None:
    """Refuse a request from outside the topic or channel that the group keeps its games to."""
    if here := context.request.section:
        rules = group_rules.get(context.tx, context.chat)
        if rules.home not in (None, here.id):
            raise Refusal(join("\n", _("This group plays its games here:"), rules.home_link or ""))


def admin(context: RequestContext, command: Command) -> Reply:
    """Anyone may read the rules."""
    tx, chat, here = context.tx, context.chat, context.request.section
    if chat.private:
        raise Refusal(_("Send /admin in the group that you run."))
    words = arguments.tidy(command.text).split()
    if words:
        context.require_admin()
        group_rules.lock(tx, chat)
    rules = before = group_rules.get(tx, chat)
    match words:
        case []:
            pass
        case ["end", *rest]:
            return _end(context, command, rest)
        case ["games", "here"]:
            if here is None:
                raise Refusal(_("This chat has no topics or channels."))
            rules = replace(rules, home=here.id, home_link=here.link)
        case ["games", "anywhere"]:
            rules = replace(rules, home=None, home_link=None)
        case ["tournaments", "anyone" | "admins" as who]:
            rules = replace(rules, admins_open_tournaments=who == "admins")
        case ["tidy", "on" | "off" as state]:
            rules = replace(rules, tidy=state == "on")
        case _:
            raise Refusal(_("There is no such rule. Send /admin by itself, and use its buttons."))
    if rules != before:
        group_rules.save(tx, chat, rules)
    if rules.tidy and not before.tidy:
        tidying.catch_up(tx, chat)
    return Page(groups.rules(context.player.language, rules, here))


def _end(context: RequestContext, command: Command, words: list[str]) -> Reply:
    """With no game named or replied to, it lists them."""
    tx, chat, language = context.tx, context.chat, context.player.language
    replied = boards.in_message(tx, chat, command.replied_message) if command.replied_message else None
    match words:
        case [] if isinstance(replied, Board | Notice):
            match = _running(context, replied.match_id)
        case [number] if not number.startswith(groups.FROM):
            match = _running(context, arguments.id_in(number))
        case [number, "yes"]:
            referee.act(tx, _running(context, arguments.id_in(number)), Adjudicate(void=True))
            return Page(pages.page(language, [_("The game has been ended, with no result.")], back="/admin"))
        case _:
            first = arguments.id_in("".join(words).removeprefix(groups.FROM)) or 0
            listed = matches.idlest(tx, members.chats_of(chat), first, groups.ON_A_PAGE + 1)
            return Page(groups.running_games(language, chat, [_with_rival(context, each) for each in listed], first))
    return Page(groups.confirm_ending(language, chat, _with_rival(context, match)))


def _running(context: RequestContext, match_id: int | None) -> Match:
    """Of a duel, a half that is still being played. A daily attempt is its player's own affair.

    No admin gets out of a loss this way, or takes a win from a stranger.
    """
    try:
        match = matches.get(context.tx, match_id or 0)
    except matches.Erased:
        raise Refusal(_NO_SUCH_GAME) from None
    if match.result:
        match = referee.twin_of(context.tx, match) or match
    ours = members.is_in_group(context.tx, match.chat_id, context.chat)
    if match.status is not Status.LIVE or not ours or match.daily:
        raise Refusal(_NO_SUCH_GAME)
    own = match.between_people and any(each.id == context.player.id for each in _with_rival(context, match).players)
    if own or match.between_strangers:
        raise Refusal(_("You cannot end a game that you play in, or one from /play."))
    return match


def _with_rival(context: RequestContext, match: Match) -> groups.Game:
    twin_id = match.duel and match.duel.twin_id
    return groups.Game(match, match.players + (matches.get_unlocked(context.tx, twin_id).players if twin_id else []))
