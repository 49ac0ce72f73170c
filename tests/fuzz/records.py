"""Targets for the games that people send to `/review`: transcripts and files."""

from contextlib import contextmanager
from dataclasses import replace
from zlib import crc32

from bot.errors import Refusal
from bot.games import importing
from bot.screens.buttons import ButtonData, Verb
from bot.screens.screen import File
from bot.storage import boards, people
from tests.fuzz.platform import ELK
from tests.fuzz.target import Target, check_clear, encoded, text_of

TRANSCRIPTS = [
    "f5d6c3d3c4",
    "1. F5 D6 2. C3 D3 3. C4 33-31",
    "d3c3b3b2f5a3a1c1 Black passes. e3",
    "e6f4e3f6g5d6e7f5c5",
    "f5d6c\r\n3d3c4",
    "ｆ５ d6 с3 → d3, c4",
    "Look at my 2nd game: f5d6c3d3c4! Was d3 or c3 a mistake?",
    "I opened f5 and it went d6 c3 d3 c4",
    "my game in r3: f5d6c3d3c4",
    "https://example.org/8x8/play?id=3fa9c1e&moves=F5%20D6%20C3&p1=a1b2#end",
    "reversi balanced f5d6c4d3c2b3b4b5",
    "h8 a1 i8 a2 j8 a3 k8 a4 l8",
    "renju g8 a1 i8 a3 h7 a5 h9 a7 o15",
    "Гомоку standard swap2 h8 a1 i8 two g5 g6 white a3",
]
_RENJU = ";B[gh];W[aa];B[ih];W[ac];B[hg];W[ae];B[hi];W[ag];B[hh]"
_WIPEOUT = "B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5]"
FILES = [
    f"(;GM[4]RU[Renju]RE[W+]{_RENJU})".encode(),
    b"(;FF[4]GM[1]SZ[15]PB[a\\]b]DT[20240425]TM[600]RE[W+Time]AB[hh][ii]AW[ah](;W[bc]C[f5];B[])(;W[oo]))(;B[aa])",
    b"(;GM[4]RU[Standard swap2 choosing two white]TM[300]OT[3 fischer]RE[0];B[hh];W[aa];B[ih];W[ge];B[gf];W[ac])",
    b"(;GM[4]RU[balanced preset 2]DT[2026-01-31]RE[B+R];B[hh];W[aa];B[ih])",
    "(;GM[4]PB[Александр Иванов]PW[Мария Петрова]C[Чёрные начинают и выигрывают];B[hh])".encode("cp1251"),
    "(;GM[4]PB[狐狸 🦊];B[hh];W[ii])".encode("utf-16"),
    b"+/v8-(;GM[4]PB[+2D7dig-];B[hh])",
    b"Piskvorky 15x15, 11:11, 1\n8,8,0\n9,7,120\n10;15;3\nRAPFI25.zip\npbrain-Wine.exe\n-1\n2,Standard1\n",
    b"Piskvorky 15x15\r\n8,8\r\n9,7\r\nhomo-Fox\r\nhomo-2\r\n-1\r\n1,Tabletap 2026-01-31 renju 300s+3s resigned\r\n",
    f"(;GM[Othello]PC[Tabletap balanced preset 8]DT[2026.01.31_00:00:00.UTC]PB[Fox]RE[+64.000]{_WIPEOUT};)".encode(),
    b"1 (;GM[Othello]TY[8]TI[1:05:00/00:03/02:00]RE[-3.5:r]BO[8 *O------ -------- *O------"
    + b" --------" * 5
    + b" O]W[pass]B[c1//1.2]W[PA]B[c3];)",
    b"(;GM[Reversi]TB[05:00]RE[0:s]B[F5]W[d6/-2.00/0.1];)\n(;GM[Othello]RE[1:t]B[d3];)",
    b"\xef\xbb\xbff5d6c3d3c4\r\n",
]
TAGS = ["AB", "AW", "AE", "B", "W", "BO", "PB", "RE", "RU", "SZ", "TM", "swap2", "renju", "preset", "choosing", "two"]
STORED = 4
"""One in so many of the files that are read is also sent to a bot, which takes ten times as long."""


@contextmanager
def transcripts(bot):
    yield Target(_read_transcript, list(map(encoded, TRANSCRIPTS)), importing.LONGEST_TRANSCRIPT + 500)


def _read_transcript(data):
    """The moves that are found, written plainly, must be the same game."""
    text = text_of(data)
    importing.is_a_game(text)
    try:
        played, _count = importing.read(text)
    except Refusal as refusal:
        check_clear(refusal)
        return False
    moves = [move for _seat, move in played.moves]
    again, _count = importing.read(" ".join([played.game.name, *played.options.words, *moves]))
    assert again.states[-1] == played.states[-1] or played.record.words or played.record.start
    return True


@contextmanager
def files(bot):
    def feed(data):
        played = _read_file(data)
        if played and crc32(data) % STORED == 0:
            bot.attempt(_review_and_export(bot, data, played))
        return bool(played)

    yield Target(feed, FILES, importing.LARGEST_TEXT + 500, TAGS)


def _read_file(data):
    try:
        played, _count = importing.read(importing.decode(data))
    except Refusal as refusal:
        check_clear(refusal)
        return None
    if played.record.start:
        played.game.engine.judge(played.record.start, 0.001)
    return played


async def _review_and_export(bot, data, played):
    """What is exported must be the same game again."""
    platform = bot.platforms[0]
    place = platform.place(ELK)
    assert await bot.handle(platform, replace(bot.command(ELK, place, "review"), file=File("game", data)))
    message = [each for each, (_place, screen) in platform.messages.items() if screen.rows][-1]
    board = await bot.database.run(lambda tx: boards.in_message(tx, people.find_chat(tx, "telegram", ELK.id), message))
    for each in filter(lambda each: each.read, played.game.formats):
        pressed = ButtonData(board.id, board.match_id, 0, Verb.EXPORT, each.extension).encode()
        assert await bot.handle(platform, bot.press(ELK, place, message, pressed))
        _place, sent = list(platform.messages.values())[-1]
        again = _read_file(sent.file.content)
        assert again and again.moves == played.moves, sent.file.content
