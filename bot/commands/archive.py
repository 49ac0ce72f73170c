"""`/games`: the asker's own games, in pages."""

import re
from dataclasses import replace
from typing import Any

from bot.commands import arguments
from bot.commands.context import RequestContext
from bot.commands.requests import Command, Page, Reply
from bot.errors import Refusal
from bot.i18n import _
from bot.screens import archive as screens
from bot.storage import archive, matches
from bot.storage.database import Transaction
from bot.storage.models.archive import ArchivePage, Listed, Selection

_FIELD = re.compile(rf"([{''.join(screens.FIELDS)}])(\d{{1,18}})", re.ASCII)
_MENU = re.compile(rf"{screens.PICK_GAME}|{screens.PICK_OPPONENT}(\d{{1,6}})", re.ASCII)


def games(context: RequestContext, command: Command) -> Reply:
    """A group is shown only the games that were played in it, and so only the people who have played there."""
    tx, player, chat = context.tx, context.player, context.chat
    wanted, menu = _read(context, command)
    if menu is None:
        return Page(screens.games(chat, player, wanted, read_page(tx, wanted)))
    if menu[1] is None:
        return Page(screens.pick_game(player, wanted))
    skipped = int(menu[1])
    met = archive.opponents(tx, wanted, skipped, screens.OPPONENTS_A_PAGE + 1)
    return Page(screens.pick_opponent(chat, player, wanted, met, skipped))


def read_page(tx: Transaction, wanted: Selection) -> ArchivePage:
    """A page that would run past the newest game is the first."""
    most = screens.GAMES_A_PAGE
    ids = archive.page(tx, wanted, most)
    if len(ids) < (1 if wanted.after is None else most):
        ids = archive.page(tx, replace(wanted, before=None, after=None), most)
    if not ids:
        return ArchivePage([], has_newer=False, has_older=False)
    beyond = (replace(wanted, before=None, after=ids[0]), replace(wanted, before=ids[-1], after=None))
    newer, older = (bool(archive.page(tx, each, 1)) for each in beyond)
    return ArchivePage([_listed(tx, match_id) for match_id in ids], newer, older)


def _listed(tx: Transaction, match_id: int) -> Listed:
    match = matches.get_unlocked(tx, match_id)
    twin = matches.get_unlocked(tx, match.duel.twin_id) if match.duel and match.duel.twin_id else None
    return Listed(match, twin, archive.begun_at(tx, match))


def _read(context: RequestContext, command: Command) -> tuple[Selection, re.Match[str] | None]:
    """People type a game and an opponent's name. The rest comes from buttons."""
    own = Selection(context.player.id, None if context.chat.private else context.chat.id)
    wanted, menu, username = own, None, None
    for word in arguments.tidy(command.text).replace(",", " ").split():
        if field := _FIELD.fullmatch(word):
            number: dict[str, Any] = {screens.FIELDS[field[1]]: int(field[2])}
            wanted = replace(wanted, **number)
        elif _MENU.fullmatch(word):
            menu = _MENU.fullmatch(word)
        elif word.startswith("@"):
            username = word[1:]
        else:
            wanted = replace(wanted, game=arguments.game_named(word, "games").name)
    if username or command.friend:
        user_id = command.friend.id if command.friend else None
        opponent_id = archive.opponent_called(context.tx, own, user_id=user_id, username=username)
        if opponent_id is None:
            raise Refusal(_("You have no game with them here. Send /games by itself for all of yours."))
        wanted = replace(wanted, opponent_id=opponent_id)
    return wanted, menu
