"""The buttons of a game that the computer plays against itself."""

from bot.commands import quotas
from bot.commands.table import Table
from bot.commands.visit import Reply
from bot.referee import watching


def pause(table: Table, argument: str) -> Reply:
    watching.pause(table.tx, table.match, table.visit.player, paused=argument != "off")
    if argument == "off":
        quotas.check_room(table.tx, table.match, table.visit.player, table.visit.chat)
    return None


def step(table: Table, argument: str) -> Reply:
    watching.pause(table.tx, table.match, table.visit.player, paused=True, step=True)
    return None


def stop(table: Table, argument: str) -> Reply:
    watching.stop(table.tx, table.match, table.visit.player)
    return None
