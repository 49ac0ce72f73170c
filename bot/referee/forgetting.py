"""A person leaves for good. Nobody is left waiting for them."""

from bot.referee import challenges, daily, endings, time_limits
from bot.storage import erasing, matches, players, tombstones
from bot.storage.database import Transaction
from bot.storage.models import Player, Status, User

REDELIVERY_SECONDS = time_limits.DAY
"""Telegram keeps an update that has not been confirmed for so long."""
_REQUESTS = "requests"


def sent_before_forgetting(tx: Transaction, platform: str, user: User, order: int) -> bool:
    """Whether a request is an old one of someone who has since had their data deleted, delivered again."""
    tx.lock("player", platform, user.id)
    if players.find(tx, platform, user):
        return False
    last = tombstones.find(tx, platform, user.id, _REQUESTS)
    return last is not None and order < last


def forget(tx: Transaction, player: Player, platform: str, order: int) -> None:
    """Resign the player's games and delete their data. `order` is that of the request which asks for it."""
    tombstones.leave(tx, platform, player.user_id, _REQUESTS, until=tx.now + REDELIVERY_SECONDS, value=order)
    daily.mark_attempts_used(tx, player, platform)
    for match_id in erasing.involving(tx, player, platform):
        match = matches.get(tx, match_id)
        if match.status is Status.CHALLENGE:
            challenges.withdraw(tx, match, player)
        elif match.status is Status.LIVE and (seat := match.seat_of(player)) is not None:
            endings.resign(tx, match, seat)
    tx.lock("rating", player.id)
    erasing.erase(tx, player, platform)
