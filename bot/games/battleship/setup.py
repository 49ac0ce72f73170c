"""Looking after a fleet that is being arranged."""

from bot.games.battleship.rules import CLEAR, SHUFFLE, Battle, Sea, with_sea
from bot.games.contract import Move, Seat


def in_progress(state: Battle) -> bool:
    return state.arranging


def discards_work(state: Battle, seat: Seat, move: Move) -> bool:
    sea = state.seas[seat]
    return move in (SHUFFLE, CLEAR) and not sea.ready and sea.by_hand and bool(sea.ships)


def carry_over(old: Battle, old_seat: Seat, new: Battle, new_seat: Seat) -> Battle:
    sea = old.seas[old_seat]
    return with_sea(new, new_seat, Sea(sea.ships, by_hand=sea.by_hand))
