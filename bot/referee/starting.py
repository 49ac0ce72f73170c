"""Starting a match: at once, by a challenge in a group, or by an invitation whose code is sent to a friend."""

import re
import unicodedata
from dataclasses import replace
from typing import Any

from bot.match import challenges
from bot.match.actions import Action, Begin, Join
from bot.match.model import Match, Occupant, Player, draft
from bot.match.modes import Duel, Invited
from bot.referee import referee
from bot.storage import matches, members
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat

CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, in which no two signs look alike."""
CODE_LENGTH = 12
"""60 bits."""
_LOOK_ALIKES = str.maketrans("OILАВСЕНКМОРТХУ", "011ABCEHKM0PTXY")


def begin(tx: Transaction, new: Match, state: Any = None) -> Match:
    """Store a draft whose seats are all taken, and start it from `state` or else from a new position."""
    return start_alone(tx, referee.create(tx, new, state), Begin())


def start_alone(tx: Transaction, match: Match, action: Action) -> Match:
    """Apply an action that starts a game with no second person. Its player may from then on be named in its chat."""
    begun = referee.act(tx, match, action)
    if begun.chat_id:
        members.admit(tx, begun.chat_id, [player.id for player in begun.players])
    return begun


def challenge(
    tx: Transaction,
    new: Match,
    invitee: Player | None = None,
    username: str | None = None,
    *,
    unrated: bool = False,
    state: Any = None,
) -> Match:
    """Store a draft that seats only the challenger, as a challenge to anyone or to the person named."""
    return referee.create(tx, challenges.issued(new, tx.now, invitee, username, unrated=unrated), state)


def accept(tx: Transaction, match: Match, player: Player, chat: Chat, seen: int | None = None) -> Match:
    """Take up a challenge, and return the match that `player` sits at: in a duel, a new one on the same deal."""
    if match.duel:
        mode = Duel(match.id, invitation=match.invitation and replace(match.invitation, code=None))
        half = replace(
            draft(match.game, match.options, (Occupant(player),), chat.id, mode), timing=match.timing.terms()
        )
        twin = referee.create(tx, half, referee.state_of(tx, match))
        referee.act(tx, match, Join(twin.id, by=player, seen=seen))
        joined = referee.act(tx, twin, Begin())
    else:
        joined = referee.act(tx, match, Join(by=player, seen=seen))
    both = [match.players[0].id, player.id]
    for chat_id, own in zip((match.chat_id or chat.id, chat.id), both, strict=True):
        members.admit(tx, chat_id, [own] if match.between_strangers else both)
    return joined


def new_invitation(tx: Transaction) -> Invited:
    return Invited("".join(tx.rng.choice(CODE_ALPHABET) for _sign in range(CODE_LENGTH)))


def find_invitation(tx: Transaction, text: str) -> Match | None:
    """The invitation whose code is anywhere in the text, in any letter case and spacing."""
    signs = code_signs(text)
    return matches.with_code(tx, {signs[first : first + CODE_LENGTH] for first in range(len(signs) - CODE_LENGTH + 1)})


def code_signs(text: str) -> str:
    """The letters and digits of a text, as a code would have them."""
    return re.sub(r"[^0-9A-Z]", "", unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES))
