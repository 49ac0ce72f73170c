"""The messages that lead from a chat to the web board."""

from bot.i18n import _, join, say
from bot.match.model import Match
from bot.screens import keyboard, names
from bot.screens.buttons import OPEN
from bot.screens.screen import Button, Screen
from bot.storage.models.messages import Board


def offer(language: str, match: Match, board: Board) -> Screen:
    text = join("\n", names.of_match(match), _("The whole board, one tap a move."))
    return Screen(say(text, language), ((Button(say(keyboard.OPEN_LABEL, language), f"{OPEN}{board.id}"),),))


def private_link(language: str, match: Match, address: str) -> Screen:
    text = join("\n", names.of_match(match), _("This link is yours alone. It works once, within ten minutes."))
    return Screen(say(text, language), link=Button(say(keyboard.OPEN_LABEL, language), address))
