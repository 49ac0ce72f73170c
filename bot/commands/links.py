"""`/start`, and what a link to the private chat adds to it. Anyone can make one, so none moves or deletes."""

import re
from dataclasses import replace

from bot.commands import blocking, daily, inviting, opening, queue, reading, reminding, reviewing, rulebook, tournament
from bot.commands.context import RequestContext
from bot.commands.requests import Command, Reply
from bot.storage.models.messages import Purpose

_PAYLOAD = re.compile(r"(daily|reminder|block|game|open|play|join|rules|review|replay|tour)(.*)", re.DOTALL)
_COMMANDS = {
    "game": reading.board,
    "open": opening.open_on_the_web,
    "play": queue.offer,
    "join": inviting.join,
    "rules": rulebook.rules,
    "tour": tournament.follow_link,
}
_PAGES = {"daily": daily.today, "reminder": reminding.offer, "block": blocking.block}
"""These take nothing from the link."""


def start(context: RequestContext, command: Command) -> Reply:
    found = _PAYLOAD.fullmatch(command.text)
    if found is None:
        return reading.start(context, command)
    if found[1] in _PAGES:
        return _PAGES[found[1]](context, replace(command, text="", friend=None, replied_user=None))
    if found[1] in _COMMANDS:
        return _COMMANDS[found[1]](context, replace(command, text=found[2]))
    return reviewing.follow_link(context, found[2], Purpose(found[1]))
