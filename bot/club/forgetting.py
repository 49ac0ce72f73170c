"""A person has their data deleted. Nobody is left waiting for them."""

from bot.club import daily
from bot.club.tournaments import entering
from bot.match import timing
from bot.match.actions import Resign, Withdraw
from bot.match.model import Player, Status
from bot.referee import referee
from bot.storage import erasing, matches, people, tombstones
from bot.storage.database import Transaction
from bot.storage.models.chats import User

REDELIVERY_SECONDS = timing.DAY
"""Telegram keeps an update that has not been confirmed for so long."""
_REQUESTS = "requests"


def sent_before_forgetting(tx: Transaction, platform: str, user: User, order: int) -> bool:
    """Whether a stranger's request is an old one, delivered again, of someone who has since had their data deleted."""
    last = tombstones.find(tx, platform, user.id, _REQUESTS)
    return last is not None and order < last


def forget(tx: Transaction, player: Player, platform: str, order: int) -> None:
    """Resign the player's games and delete their data. `order` is that of the request which asks for it."""
    people.hold(tx, player)
    tombstones.leave(tx, platform, player.user_id, _REQUESTS, until=tx.now + REDELIVERY_SECONDS, value=order)
    daily.mark_attempts_used(tx, player, platform)
    entering.forget(tx, player)
    for match_id in erasing.involving(tx, player, platform):
        match = matches.get(tx, match_id)
        if match.status is Status.CHALLENGE:
            referee.act(tx, match, Withdraw(by=player))
        elif match.status is Status.LIVE and match.seat_of(player) is not None:
            referee.act(tx, match, Resign(by=player, sure=True))
    tx.lock("rating", player.id)
    erasing.erase(tx, player, platform)
