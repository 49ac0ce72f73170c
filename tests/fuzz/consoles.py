"""The target for `tabletap engine` and `tabletap solve`. An input's first byte picks one, and the rest is piped in."""

import io
import re
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from unittest.mock import patch

import typer

from bot import cli
from bot.games.gomoku import engine as gomoku
from tests.fuzz.target import Target

MOST_EMPTY = 10
"""A Reversi position with more empty cells is read, but not solved: that may rightly take for ever."""
THINKING_SECONDS = 0.001
"""However long Gomocup's commands allow."""

_GTP = r"(?:[=?][0-9]*(?: .+(?:\n.+)*)?\n\n)*"
_GOMOCUP = r"(?:(?:OK|SWAP|\d+,\d+(?: \d+,\d+)*|FORBID \d*\.|name=.+|(?:ERROR|UNKNOWN) .+)\n)*"
CONSOLES = [
    (partial(cli.engine, "reversi", 1, THINKING_SECONDS, 0), _GTP),
    (partial(cli.engine, "gomoku", 1, THINKING_SECONDS, 0), _GOMOCUP),
    (partial(cli.solve, "reversi", 0), r"(?:(?:[a-h][1-8]|pass|end) [-+]\d+ \d+\n)*"),
    (partial(cli.solve, "bandera", 0), r"(?:(?:[a-j]\d+ ?)*\n)*"),
    (partial(cli.solve, "battleship", 0), r"(?:(?:[a-j]\d+ ?){20,100}\n)*"),
    (partial(cli.engine, "gomoku", 5, THINKING_SECONDS, 0), _GOMOCUP),
]
"""Each with the form of all that it may print."""

_WIPEOUT = "".join(f"play {'bw'[n % 2]} {cell}\n" for n, cell in enumerate(re.findall("..", "e6f4e3f6g5d6e7f5c5")))
_FLEET = "####.###../........../###.##.##./........../##.#.#.#.#" + "/.........." * 5
SEEDS = [
    b"\0protocol_version\n1 name\nversion\nknown_command play\nlist_commands\nlist_games\nset_game Othello\nquit\n",
    b"\0boardsize 8\nclear_board\nkomi 0\n7 play black f5 # ok\r\ngenmove w\nreg_genmove b\nundo\nshowboard\n",
    b"\0time_settings 1 2 3\ntime_left b 1 2\n" + _WIPEOUT.encode() + b"play w pass\ngenmove b\nfinal_score\n",
    b"\0" + "play b d3\n".encode("utf-16"),
    b"\1START 15\nINFO timeout_turn 30\nINFO timeout_match 0\ninfo time_left 900\nBEGIN\nTURN 0,0\nTAKEBACK 0,0\nEND\n",
    b"\1RECTSTART 15,15\nINFO rule 1\nINFO max_node 9\nBOARD\n7,7,2\n8,8,1\n7,8,2\nDONE\nRESTART\nABOUT\n",
    b"\1yxshowinfo\ninfo rule 2\nyxboard\n6,7,1\n0,0,2\n8,7,1\n0,2,2\n7,6,1\n0,4,2\n7,8,1\n0,6,2\ndone\nyxshowforbid\n",
    b"\1BOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n0,9,1\n1,9,1\n2,9,1\n3,9,1\nDONE\n",
    b"\1SWAP2BOARD\nDONE\n",
    b"\1SWAP2BOARD\n7,7\n8,7\n9,9\nDONE\n",
    b"\1INFO rule 4\nSWAP2BOARD\n7,7\n8,7\n9,9\n1,1\n2,5\nDONE\n",
    b"\2% endgames\n--XXXXX--OOOXX-O" + b"XOOOXXOX" * 6 + b" X; a1:+2\n",
    b"\2" + b"X" * 62 + b"O- O\n" + b"*" * 64 + b" b\n",
    b"\003012/120/201\n",
    b"\3" + "０１２０/ 1201/2012/0000/\r\n".encode(),
    b"\4" + _FLEET.encode(),
]
SEEDS += [b"\5" + each[1:] for each in SEEDS if each[0] == 1]


@contextmanager
def protocols(bot):
    from bot.games.reversi import player

    solve, choose = player.solve, gomoku.choose

    def solve_if_short(position):
        if 64 - sum(position.counts) > MOST_EMPTY:
            raise typer.Exit
        return solve(position)

    def choose_quickly(position, level, seconds, rng):
        return choose(position, level, min(seconds, THINKING_SECONDS), rng)

    with (
        patch.object(player, "solve", solve_if_short),
        patch.object(gomoku, "choose", choose_quickly),
        patch("bot.games.bandera.engine.PAR_EFFORT", 0.0005),
    ):
        yield Target(_pipe, SEEDS, cli.LONGEST_LINE + 500)


def _pipe(data):
    """The output is in the code page that Windows gives a pipe."""
    run, form = CONSOLES[sum(data[:1]) % len(CONSOLES)]
    given = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data[1:])))
    out, errors, failed = io.TextIOWrapper(io.BytesIO(), "cp1252", newline=""), io.StringIO(), False
    with patch("sys.stdin", given), redirect_stdout(out), redirect_stderr(errors):
        try:
            run()
        except typer.Exit as ending:
            failed = bool(ending.exit_code)
    out.seek(0)
    printed, complaints = out.read(), errors.getvalue()
    assert re.fullmatch(form, printed), printed[-200:]
    assert re.fullmatch(r"(?:tabletap: line \d+: .+\n)*", complaints) and (complaints or not failed), complaints
    return not (complaints or re.search(r"^(\?|ERROR|UNKNOWN)", printed, re.MULTILINE))
