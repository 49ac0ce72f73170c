"""Looking after a fleet that is being arranged."""

from bot.games.battleship.rules import CLEAR, SHUFFLE, Battle, Sea, with_sea
from bot.games.cells import read_cell
from bot.games.contract import Move, Seat


def in_progress(state: Battle) -> bool:
    return state.arranging


def is_shot(move: Move) -> bool:
    return read_cell(move) is not None


def replaces_all(move: Move) -> bool:
    return move in (SHUFFLE, CLEAR)


def has_handiwork(state: Battle, seat: Seat) -> bool:
    sea = state.seas[seat]
    return sea.by_hand and bool(sea.ships) and not sea.ready


def carry_over(old: Battle, old_seat: Seat, new: Battle, new_seat: Seat) -> Battle:
    sea = old.seas[old_seat]
    return with_sea(new, new_seat, Sea(sea.ships, by_hand=sea.by_hand))
