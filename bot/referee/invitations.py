"""Invitations: challenges made in a private chat, and taken up in another by a code."""

import re
import unicodedata
from dataclasses import replace

from bot.referee import challenges
from bot.storage import matches
from bot.storage.database import Transaction
from bot.storage.models import Match

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, in which no two signs look alike."""
LENGTH = 12
"""60 bits."""
_LOOK_ALIKES = str.maketrans("OILАВСЕНКМОРТХУ", "011ABCEHKM0PTXY")


def issue(tx: Transaction, draft: Match) -> Match:
    return challenges.issue(tx, replace(draft, code="".join(tx.rng.choice(ALPHABET) for _sign in range(LENGTH))))


def find(tx: Transaction, text: str) -> Match | None:
    """The invitation whose code is anywhere in the text, in any letter case and spacing."""
    signs = _signs(text)
    return matches.with_code(tx, {signs[first : first + LENGTH] for first in range(len(signs) - LENGTH + 1)})


def could_hold_a_code(text: str) -> bool:
    return len(_signs(text)) >= LENGTH


def looks_like_a_code(text: str) -> bool:
    """Whether it has a code's length, and is no ordinary word."""
    return len(_signs(text)) == LENGTH and bool(re.search(r"[\d-]", text))


def _signs(text: str) -> str:
    return re.sub(r"[^0-9A-Z]", "", unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES))
