"""The commands that show something and change no game."""

from dataclasses import replace

from bot.commands import arguments
from bot.commands.context import RequestContext, addressed_board
from bot.commands.requests import Command, Page, Reply
from bot.errors import Refusal
from bot.i18n import LANGUAGES, _
from bot.i18n.languages import closest
from bot.match.model import Match
from bot.screens import pages
from bot.screens import settings as settings_screens
from bot.storage import matches, people, records
from bot.storage.models.chats import Style

MOST_TO_CONTINUE = 5


def start(context: RequestContext, command: Command) -> Reply:
    chat_id = None if context.chat.private else context.chat.id
    unfinished = matches.unfinished(context.tx, context.player, chat_id, MOST_TO_CONTINUE)
    twin_ids = (match.duel.twin_id if match.duel else None for match in unfinished)
    twins = [matches.get_unlocked(context.tx, twin_id) if twin_id else None for twin_id in twin_ids]
    return Page(pages.start(context.chat, context.player, list(zip(unfinished, twins, strict=True))))


def show_records(context: RequestContext, command: Command) -> Reply:
    own = records.table(context.tx, context.player, context.player)
    of_chat = None if context.chat.private else records.table(context.tx, context.chat, context.player)
    return Page(pages.records(context.chat, context.player, own, of_chat), personal=False)


def board(context: RequestContext, command: Command) -> Reply:
    """Post a board again at the bottom. Continue buttons and links to the private chat give the match's id."""
    if command.text:
        context.post_again(own_match(context, command.text))
    else:
        found = addressed_board(context, command, live_first=True)
        found.check_involved()
        context.post_again(found.match)
    return None


def settings(context: RequestContext, command: Command) -> Reply:
    match arguments.tidy(command.text).split():
        case []:
            pass
        case ["language"]:
            return Page(settings_screens.own_language(context.player, context.chat))
        case ["chat"] if not context.chat.private:
            return Page(settings_screens.chat_language(context.player, context.chat))
        case ["chat", code] if (language := closest(code, LANGUAGES)) and not context.chat.private:
            context.require_admin()
            context.change_chat(replace(context.chat, language=language))
        case ["style", name] | [name] if name in set(Style):
            context.require_admin()
            context.change_chat(replace(context.chat, style=Style(name)))
        case ["language", code] | [code] if (language := closest(code, LANGUAGES)) or code == "auto":
            context.player = people.save_player(context.tx, replace(context.player, chosen_language=language))
            if context.chat.private:
                context.change_chat(replace(context.chat, language=context.player.language))
        case _:
            raise Refusal(_("There is no such setting. Send /settings by itself, and use its buttons."))
    return Page(settings_screens.overview(context.player, context.chat))


def own_match(context: RequestContext, number: str) -> Match:
    if (match_id := arguments.id_in(number)) and matches.involves(context.tx, match_id, context.player):
        match = matches.get(context.tx, match_id)
        if match.chat_id == context.chat.id or context.chat.private:
            return match
    raise Refusal(_("That is not one of your games here. Send /board by itself for your latest."))
