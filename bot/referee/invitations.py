"""Invitations: challenges made in a private chat, and taken up in another by a code."""

import re
import unicodedata
from dataclasses import replace

from bot.errors import Refusal
from bot.i18n import _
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


def find(tx: Transaction, text: str) -> Match:
    """By its code in any letter case and spacing, or by a pasted link or command, which ends in the code."""
    signs = re.sub(r"[^0-9A-Z]", "", unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES))
    if len(signs) < LENGTH:
        raise Refusal(_("A code has {length} letters and digits. Example: /join 4F7K-9Q2M-XW3D", length=LENGTH))
    match = matches.with_code(tx, signs[-LENGTH:])
    if match is None:
        raise Refusal(_("That invitation is used, lapsed or mistyped. Ask your friend for a new one."))
    return match
