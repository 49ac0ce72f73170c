"""Games going out as files, and coming in by `/review`."""

from bot.commands import reviewing
from bot.commands.context import UNKNOWN_BUTTON, BoardContext, RequestContext
from bot.commands.requests import Command, Page, Remark, Reply
from bot.errors import Refusal
from bot.games import importing
from bot.i18n import _
from bot.match.model import require
from bot.match.timing import DAY
from bot.referee import records, referee
from bot.screens import export as screens
from bot.storage import matches
from bot.storage.models.messages import Purpose

IMPORTS_A_DAY, IMPORTS_KEPT = 50, 5000
"""For one person."""


def export(on: BoardContext, extension: str) -> Reply:
    """For anyone who can see the board."""
    tx, match, chat = on.tx, on.match, on.board.chat
    require(match.why_no_replay(referee.twin_of(tx, match), tx.now))
    chosen = next((each for each in on.game.formats if each.extension == extension), None)
    if chosen is None:
        raise Refusal(UNKNOWN_BUTTON)
    record = records.export(tx, match, screens.full_names(match, chat))
    text = chosen.write(record)
    if text is None:
        raise Refusal(_("This game began from a set position, which that format cannot hold."))
    return Page(screens.file(match, record, chat, extension, text))


def review(context: RequestContext, command: Command) -> Reply:
    """Store the game in the file or the text as the sender's own. Opening its review checks for fair play."""
    tx, player = context.tx, context.player
    if command.anonymous:
        raise Refusal(_("Send me /review in a private chat."))
    if matches.count_imported(tx, player, since=tx.now - DAY) >= IMPORTS_A_DAY:
        raise Refusal(_("The limit is {limit} imported games a day.", limit=IMPORTS_A_DAY))
    if matches.count_imported(tx, player) >= IMPORTS_KEPT:
        raise Refusal(_("The limit is {limit} imported games.", limit=IMPORTS_KEPT))
    text, remark = (importing.decode(command.file.content), command.text) if command.file else (command.text, "")
    played, count = importing.read(text, remark)
    reviewing.post(context, records.store(tx, played, player, context.chat.id), Purpose.REVIEW)
    return Remark(_("That holds {total} games. I took the first.", total=count)) if count > 1 else None
