"""A person leaves for good. Nobody is left waiting for them."""

from bot.referee import challenges, endings
from bot.storage import erasing, matches
from bot.storage.database import Transaction
from bot.storage.models import Player, Status


def forget(tx: Transaction, player: Player, platform: str) -> None:
    for match_id in erasing.involving(tx, player, platform):
        match = matches.get(tx, match_id)
        if match.status is Status.CHALLENGE:
            challenges.withdraw(tx, match, player)
        elif match.status is Status.LIVE and (seat := match.seat_of(player)) is not None:
            endings.resign(tx, match, seat)
    tx.lock("rating", player.id)
    erasing.erase(tx, player, platform)
