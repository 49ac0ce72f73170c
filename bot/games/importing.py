"""Reading a game from a text in any form: which game it is, and whether its moves are legal."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from operator import itemgetter
from random import Random
from typing import Any

from charset_normalizer import from_bytes

from bot.errors import Refusal
from bot.games import transcripts
from bot.games.cells import plain_letters
from bot.games.contract import IllegalMoveError, Move, Options, Seat
from bot.games.notation import PASS, Format, GameRecord
from bot.games.registry import GAMES, AnyGame
from bot.i18n import Words, _, in_every_language, join
from bot.texts import storable

LARGEST_TEXT = 256 * 1024
"""In bytes or characters. A game takes a few thousand at most, and the rest is room for comments and variations."""
MOST_PARTS = 5000
"""Of a file's tags, nodes, variations and lines together. Each costs time to read, while other requests wait."""
LONGEST_TRANSCRIPT = 8000
"""In characters."""
_CLEARLY_A_GAME = 10
"""So many moves that stay on a small board were played on it, even if the first is mistyped."""

NO_MOVES = _(
    "Send a game's moves, or its file ({formats}). Example: /review f5 d6 c3",
    formats=", ".join(each.extension.upper() for game in GAMES.values() for each in game.formats),
)


@dataclass(frozen=True)
class Replay:
    """A record, played through for as long as its moves are legal."""

    game: AnyGame
    options: Options
    record: GameRecord
    moves: list[tuple[Seat, Move]]
    states: list[Any]
    """Before the first move and after each."""
    illegal: str | None = None
    """The move at which it stopped."""
    why: Words = ""
    """What the rules have against that move, if it can be read as one."""


def decode(content: bytes) -> str:
    _check_length(len(content), LARGEST_TEXT)
    best = from_bytes(content).best()
    if best is None:
        raise Refusal(NO_MOVES)
    return storable(str(best))


def is_a_game(text: str) -> bool:
    """Whether the text is in one of the games' formats, however damaged, or holds more than one move."""
    return _format_of(text) is not None or transcripts.is_a_transcript(_plain_start(text))


def _format_of(text: str) -> tuple[int, AnyGame, Format] | None:
    """Where the first signature is, and whose. A later one may be a player's name."""
    found = (
        (signature.start(), game, each)
        for game in GAMES.values()
        for each in game.formats
        if each.signature and (signature := each.signature.search(text))
    )
    return min(found, key=itemgetter(0), default=None)


def read(text: str, remark: str = "") -> tuple[Replay, int]:
    """The first game in a text, and how many it holds. The text, or a remark sent with it, may name a game or rule."""
    _check_length(len(text), LARGEST_TEXT)
    games = [game for game in GAMES.values() if game.formats]
    if found := _format_of(text):
        begins, game, format_ = found
        assert format_.read is not None
        if sum(map(text.count, "[;(")) + len(text.splitlines()) > MOST_PARTS:
            raise Refusal(
                _("That holds too much. Send one game, with at most {limit} tags and lines.", limit=MOST_PARTS)
            )
        records = format_.read(text)
        return _checked(replay(game, records[0], _words_in(f"{remark} {text[:begins]}")), games), len(records)
    _check_length(len(text), LONGEST_TRANSCRIPT)
    _check_length(len(plain_letters(text)), LONGEST_TRANSCRIPT)
    words, record = _words_in(f"{remark} {text}"), GameRecord(tuple(transcripts.moves_in(text)))
    named = [game for game in games if words & _names_of(game)] or games
    *smaller, largest = sorted(named, key=lambda game: game.sizes[0])
    tried = (_best_reading(game, record, text, words) for game in smaller)
    likely = next((each for each in tried if _is_likely(each, words & largest.variants.keys())), None)
    return _checked(likely or replay(largest, record, words), games), 1


def replay(game: AnyGame, record: GameRecord, asked: Set[str] = frozenset()) -> Replay:
    """A rule that is `asked` for takes the place of the record's. A pass counts only where the rules make one.

    An opening that deals a position is left out of the options, since the record has its moves.
    """
    options, rules, rng = Options(game.sizes[0]), game.rules, Random()
    for word in (*sorted(record.words & game.variants.keys()), *sorted(asked & game.variants.keys())):
        options = game.switched(options, word, True)
    for word in sorted(record.words & game.openings.keys()):
        opened = game.switched(options, word, True)
        options = options if game.dealt(rules.start(opened, rng)) else opened
    moves: list[tuple[Seat, Move]] = []
    states = [record.start or rules.start(options, rng)]
    for text in record.moves:
        due = rules.to_move(states[-1])
        if text == PASS and (not due or (due == (moves[-1][0],) if moves else record.start)):
            continue
        if not due:
            return Replay(game, options, record, moves, states, text, _("This game is over."))
        try:
            move = game.read_move(text, options.size)
            states.append(rules.apply(states[-1], due[0], move, rng))
        except Refusal as refusal:
            why = refusal.reason if isinstance(refusal, IllegalMoveError) else ""
            return Replay(game, options, record, moves, states, text, why)
        moves.append((due[0], move))
    return Replay(game, options, record, moves, states)


def _best_reading(game: AnyGame, record: GameRecord, text: str, asked: Set[str]) -> Replay:
    """That of `record`, unless it is illegal and the text can be read as a few moves or more that are all legal."""
    played = replay(game, record, asked)
    others = (replay(game, GameRecord(tuple(moves)), asked) for moves in transcripts.other_readings(text))
    legal = (each for each in others if each.illegal is None and len(each.moves) > 2)
    return next(legal, played) if played.illegal else played


def _is_likely(tried: Replay, rules_of_another: Set[str]) -> bool:
    """Whether moves that a larger board would hold too were meant for this one, perhaps with a slip."""
    if tried.illegal is None:
        return True
    cells = [cell for move in tried.record.moves if (cell := tried.game.cell_of(move))]
    outside = sum(max(cell) >= tried.options.size for cell in cells)
    return not rules_of_another and outside <= 1 and (bool(tried.moves) or len(cells) >= _CLEARLY_A_GAME)


def _checked(played: Replay, games: Sequence[AnyGame]) -> Replay:
    game = played.game
    if played.illegal is not None:
        number = 1 + sum(game.cell_of(move) is not None for _seat, move in played.moves)
        shown = re.sub(r"[^a-z0-9,\[\]-]", "?", played.illegal[:8].casefold())
        words = [word for each in games for word in (each.name, *each.variants)]
        raise Refusal(
            join(
                "\n",
                _("{game}: move {number}, {move}, is illegal.", game=game.look.TITLE, number=number, move=shown),
                played.why,
                _("For another game or rule, add its word: {words}.", words=", ".join(words)),
            )
        )
    if not played.moves:
        raise Refusal(NO_MOVES)
    has_play = played.record.preset < len(played.moves)
    return played if has_play else replace(played, record=replace(played.record, preset=0))


def _plain_start(text: str) -> str:
    """As much as a transcript may hold. One sign can stand for many letters, so it is cut twice."""
    return plain_letters(text[:LONGEST_TRANSCRIPT])[:LONGEST_TRANSCRIPT]


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", plain_letters(text[: 2 * LONGEST_TRANSCRIPT])))


def _names_of(game: AnyGame) -> set[str]:
    return {game.name, *map(plain_letters, in_every_language(game.look.TITLE))}


def _check_length(length: int, limit: int) -> None:
    if length > limit:
        raise Refusal(_("That is too long: a command takes at most {limit} characters.", limit=limit))
