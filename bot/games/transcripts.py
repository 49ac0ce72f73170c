"""Finding the moves of a game in what someone has typed or pasted, for games whose moves are cells."""

import re
from itertools import chain
from urllib.parse import unquote

from bot.errors import Refusal
from bot.games.cells import plain_letters
from bot.games.notation import PASS
from bot.i18n import _

_CELL = r"[a-z]\d{1,2}"
_MOVES = re.compile(rf"\d{{0,3}}(?:{_CELL}|pass|pa|ps)+", re.ASCII)
_MISTYPED_MOVES = re.compile(rf"(?:{_CELL}){{2}}|.{{0,5}}(?:{_CELL}){{4}}", re.ASCII)
_A_MOVE = re.compile(r"pass|pa(?!\d)|ps(?!\d)|[a-z]+\d*", re.ASCII)
_FILLER = re.compile(r"\d+|black|white|two|move|b|w|p")
_PASSES = re.compile(plain_letters("passe[sd]|пасс?|パス"))
_LINK = re.compile(r"\.[a-z]{2,10}/\S*")
_WORD = re.compile(r"[a-z0-9]+|[^\W_a-z0-9]+")
_SPLIT_CELL = re.compile(r"(?<=\d[a-z])[ \t]?[\r\n]{1,2}(?=\d)")


def moves_in(text: str) -> list[str]:
    """The longest run of moves, with any passes. A mistyped move stays in it, so that it can be named.

    Move numbers and punctuation do not end a run, and words do. A lone cell elsewhere is taken for a remark.
    """
    *others, longest = sorted(_runs(_tidied(text), strict=False), key=len)
    if others and len(others[-1]) > 1 and not _repeats(others, longest):
        raise Refusal(
            _(
                "The moves break off: one part begins {one} and another {other}. Send one game, with no words in it.",
                one=" ".join(longest[:2])[:12],
                other=" ".join(others[-1][:2])[:12],
            )
        )
    return longest


def other_readings(text: str) -> list[list[str]]:
    """What may be meant if `moves_in` gives no game.

    The lone cells may be moves too, as in `f5 and then d6 c3`. Or what came just before moves that are written as one
    word may be none, as in `round r3: f5d6c3`.
    """
    text = _tidied(text)
    joined_up = max((_A_MOVE.findall(word) for word in re.findall(f"(?:{_CELL})+", text)), key=len, default=[])
    every = list(chain.from_iterable(_runs(text, strict=False)))
    return [every, *([joined_up] if moves_in(text)[1:] == joined_up else [])]


def _tidied(text: str) -> str:
    text = _PASSES.sub(PASS, plain_letters(unquote(text)))
    return _SPLIT_CELL.sub("", _LINK.sub(_moves_of_link, text))


def is_a_transcript(text: str) -> bool:
    """Whether it holds two moves in a row, or several runs of them."""
    try:
        return len(moves_in(text)) > 1
    except Refusal:
        return True


def _moves_of_link(link: re.Match[str]) -> str:
    """Its other parts may look like moves too, so only the longest counts."""
    runs = (run for part in re.split("[/?&=#]", link[0]) for run in _runs(part, strict=True))
    longest = max(runs, key=len)
    return f" {' '.join(longest)} "


def _repeats(others: list[list[str]], longest: list[str]) -> bool:
    """Whether the other runs only quote a few of the game's moves, as a question about it would."""
    played = set(longest)
    return all(len(run) < 2 or (len(run) <= 4 and played.issuperset(run)) for run in others)


def _runs(text: str, *, strict: bool) -> list[list[str]]:
    """Unless `strict`, a word that is nearly moves counts as moves."""
    words = [word for word in _WORD.findall(text) if not _FILLER.fullmatch(word)]
    clean = [bool(_MOVES.fullmatch(word)) for word in words]
    runs: list[list[str]] = [[]]
    for number, word in enumerate(words):
        between_moves = 0 < number < len(words) - 1 and clean[number - 1] and clean[number + 1]
        after_moves = bool(runs[-1]) and len(word) <= 4 and word[0].isalpha() and not word.isalpha()
        slip = after_moves or (between_moves and len(word) == 1 and word.isascii()) or _MISTYPED_MOVES.match(word)
        if clean[number] or (slip and not strict):
            runs[-1] += [PASS if move in ("pa", "ps") else move for move in _A_MOVE.findall(word)]
        elif runs[-1]:
            runs.append([])
    return [run for run in runs if set(run) - {PASS}] or [[]]
