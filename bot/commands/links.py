"""`/start`, and what a link to the private chat adds to it. Anyone can make one, so none moves or deletes."""

import re
from dataclasses import replace

from bot.commands import inviting, reading, studying
from bot.commands.requests import Command
from bot.commands.visit import Reply, Visit
from bot.storage.models import Purpose

_PAYLOAD = re.compile(r"(game|join|rules|review|replay)(.*)", re.DOTALL)
_COMMANDS = {"game": reading.board, "join": inviting.join, "rules": reading.rules}


def start(visit: Visit, command: Command) -> Reply:
    found = _PAYLOAD.fullmatch(command.text)
    if found is None:
        return reading.start(visit, command)
    if found[1] in _COMMANDS:
        return _COMMANDS[found[1]](visit, replace(command, text=found[2]))
    return studying.post(visit, reading.own_match(visit, found[2]), Purpose(found[1]))
