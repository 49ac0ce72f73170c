"""What a fuzzer needs to know of a parser, and the damage that it does to valid inputs."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.errors import Refusal


@dataclass(frozen=True)
class Target:
    feed: Callable[[bytes], bool]
    """Whether the input was accepted, as against clearly refused. Whatever it raises is a fault."""
    seeds: list[bytes]
    """Well-formed inputs."""
    longest: int
    """In bytes: somewhat more than the product takes."""
    words: Sequence[str] = ()
    """What else it understands, which the seeds may lack."""


NUMBERS = [0, -1, 1, 8, 15, 16, 255, 2**15, 2**31 - 1, 2**31, 2**53, 10**18 - 1, 2**63 - 1, 2**63, 2**64, 10**400]
ODDITIES = [
    *map(str, NUMBERS),
    *("9" * 5000, "1e999", "0.5", "nan", "inf", "1_0", "²", "①", "½", "٣", "５", "〇", "𝟡"),
    *"\0\t\n\r\x1c\x85\xa0\u2028\u200b\u202e\ufeff\u0301\ud800\udfff\uffff\U0010ffff",
    *"İıſßKﬃ\ufdfa🦊",
    *("\\u0000", "\\ud800", "%00", "%ff", "{}", "{0}", "%s", "<b>", "@everyone", "null", "true"),
    *"[](){}\"'\\/:;,.+-*#@=_ ",
]
_PIECE = re.compile(rb"\d+|[A-Za-z]+|[\x80-\xff]+|.", re.DOTALL)


def encoded(text):
    return text.encode(errors="surrogatepass")


def text_of(data):
    """Any bytes as text. It may hold half of a surrogate pair, as a platform's JSON can."""
    try:
        return data.decode(errors="surrogatepass")
    except UnicodeDecodeError:
        return data.decode(errors="replace")


def damaged(data, target, rng):
    """`data` with a number, word or sign replaced, added, dropped, or repeated up to the longest input."""
    start = rng.randrange(len(data) + 1)
    pieces = _PIECE.findall(data[max(0, start - 30) : start + 200]) or [b""]
    place, span = rng.randrange(len(pieces)), rng.choice((1, 1, 1, 2, 3, 8))
    old = b"".join(pieces[place : place + span])
    match rng.randrange(10):
        case _ if old.isalpha() and target.words and rng.random() < 0.6:
            new = rng.choice(target.words).encode()
        case 0:
            new = b""
        case 1 | 2:
            others = _PIECE.findall(rng.choice(target.seeds)) or [b""]
            new = b"".join(others[rng.randrange(len(others)) :][:span]) + rng.choice((b"", old))
        case 3:
            run = rng.choice((old, old, encoded(rng.choice(ODDITIES)))) or b" "
            room = max(0, target.longest - len(data)) // len(run)
            new = run * int(room ** rng.random()) + old
        case 4 | 5 if old.isdigit():
            new = b"%d" % rng.choice((rng.choice(NUMBERS), rng.randrange(20), rng.randrange(300)))
        case 6 | 7 if target.words:
            new = old + rng.choice(target.words).encode()
        case _:
            new = encoded(rng.choice(ODDITIES)) + rng.choice((b"", old))
    begins = max(0, start - 30) + sum(map(len, pieces[:place]))
    return (data[:begins] + new + data[begins + len(old) :])[: target.longest]


def check_clear(refusal: Refusal):
    """A refusal says something, that can be sent and fits a message."""
    assert 0 < len(str(refusal).strip().encode()) <= 2000, ascii(str(refusal))[:200]
