"""The commands that show something and change no game."""

from dataclasses import replace

from bot.commands import arguments, table
from bot.commands.requests import Command
from bot.commands.visit import Page, Reply, Visit
from bot.errors import Refusal
from bot.i18n import LANGUAGES, _
from bot.screens import pages
from bot.storage import matches, players, records
from bot.storage.models import Match, Style

MOST_TO_CONTINUE = 5


def start(visit: Visit, command: Command) -> Reply:
    chat_id = None if visit.chat.private else visit.chat.id
    unfinished = matches.unfinished(visit.tx, visit.player, chat_id, MOST_TO_CONTINUE)
    halves = [(match, matches.glance(visit.tx, match.twin_id) if match.twin_id else None) for match in unfinished]
    return Page(pages.start(visit.chat, visit.player, halves))


def rules(visit: Visit, command: Command) -> Reply:
    return Page(pages.rules(visit.player.language, arguments.game_named(command.text) if command.text else None))


def show_records(visit: Visit, command: Command) -> Reply:
    own = records.table(visit.tx, player_id=visit.player.id)
    of_chat = None if visit.chat.private else records.table(visit.tx, chat_id=visit.chat.id)
    return Page(pages.records(visit.chat, visit.player, own, of_chat), personal=False)


def board(visit: Visit, command: Command) -> Reply:
    """Post a board again at the bottom. Continue buttons and links to the private chat give the match's id."""
    if command.text:
        visit.post_again(own_match(visit, command.text))
    else:
        found = table.addressed(visit, command, live_first=True)
        found.check_involved()
        visit.post_again(found.match)
    return None


def settings(visit: Visit, command: Command) -> Reply:
    match arguments.tidy(command.text).split():
        case []:
            pass
        case ["chat", code] if code in LANGUAGES and not visit.chat.private:
            visit.change_chat(replace(visit.chat, language=code))
        case ["style", name] | [name] if name in set(Style):
            visit.change_chat(replace(visit.chat, style=Style(name)))
        case ["language", code] | [code] if code in (*LANGUAGES, "auto"):
            visit.player = players.save(
                visit.tx, replace(visit.player, chosen_language=None if code == "auto" else code)
            )
            if visit.chat.private:
                visit.change_chat(replace(visit.chat, language=visit.player.language))
        case _:
            raise Refusal(_("There is no such setting. Send /settings by itself, and use its buttons."))
    return Page(pages.settings(visit.player, visit.chat))


def own_match(visit: Visit, number: str) -> Match:
    if (
        number.isascii()
        and number.isdigit()
        and len(number) < 19
        and matches.involves(visit.tx, int(number), visit.player)
    ):
        match = matches.get(visit.tx, int(number))
        if match.chat_id == visit.chat.id or visit.chat.private:
            return match
    raise Refusal(_("That is not one of your games here. Send /board by itself for your latest."))
