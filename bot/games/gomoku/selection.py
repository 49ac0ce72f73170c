"""How deeply the search looks at each move, and what it leaves out. The constants were tuned together by self-play.

A move's *surprise* is minus the logarithm of its chance of being best, by the policy.
"""

import numpy as np

from bot.games.gomoku.patterns import MAKES_FOUR
from bot.games.gomoku.work import as_byte
from bot.games.native import Record, kernel

PLY = 32
"""Depth is counted in fractions of a move."""
_LOGS = np.log1p(np.arange(256))

_QUIET_COST = 21
_ANSWER_COST = 13
_FOUR_COST = 15
_COST_A_SURPRISE = 5
_CUT_A_SURPRISE = 15
_CUT_A_SURPRISE_DEEPER = 4
_CUT_BY_RANK = 6.5
_SHARE_ON_BEST_LINE = 0.8
_WIDEST = 2.3
_WIDER_A_PLY = 0.55
_SAFE = 75
_SAFE_A_PLY = 55
_SAFE_IF_PRESSED = 120
_HOPELESS = 280
_HOPELESS_A_PLY = 140
_GAIN = 210
_GAIN_A_PLY = 110
_LOSS_A_SURPRISE = 28


@kernel(inline=True)
def cost(work: Record, pressed: bool, spot: int, surprise: float) -> int:
    """The depth that a move uses up when it is searched in full."""
    four = work.threats[as_byte(work.stones), work.stones & 1, as_byte(spot)] >= MAKES_FOUR
    return int((_FOUR_COST if four else _ANSWER_COST if pressed else _QUIET_COST) + _COST_A_SURPRISE * min(surprise, 3))


@kernel(inline=True)
def cut(depth: int, rank: int, surprise: float, narrow: bool) -> int:
    """The further depth that a move loses at first, with so many tried before it. Less is lost on the best line."""
    rate = _CUT_A_SURPRISE + _CUT_A_SURPRISE_DEEPER * _LOGS[as_byte(depth // PLY)]
    return int((rate * surprise + _CUT_BY_RANK * _LOGS[as_byte(rank)]) * (1 if narrow else _SHARE_ON_BEST_LINE))


@kernel(inline=True)
def widest(depth: int) -> float:
    """The greatest surprise that is tried."""
    return _WIDEST + _WIDER_A_PLY * depth / PLY


@kernel(inline=True)
def lead_needed(depth: int, pressed: bool) -> float:
    """How far above the window a position must stand to be taken as it is."""
    return _SAFE + _SAFE_A_PLY * depth / PLY + _SAFE_IF_PRESSED * pressed


@kernel(inline=True)
def lag_allowed(depth: int) -> float:
    """How far below the window a position may stand and still be searched."""
    return _HOPELESS + _HOPELESS_A_PLY * depth / PLY


@kernel(inline=True)
def gain(depth: int, surprise: float) -> float:
    """The most that a later move is expected to add to the position's score."""
    return _GAIN + _GAIN_A_PLY * depth / PLY - _LOSS_A_SURPRISE * surprise
