"""Limits that keep one person or one chat from using up the bot. All lie well above real use."""

from dataclasses import dataclass

from cachetools import LRUCache

from bot.clock import Clock
from bot.commands.requests import Press, Request
from bot.errors import Refusal
from bot.i18n import _
from bot.screens import spots
from bot.storage import matches
from bot.storage.database import Transaction
from bot.storage.models import Chat, Match, Player

GAMES_A_PERSON, GAMES_A_CHAT, WATCHED_A_CHAT = 100, 1000, 3
TOO_FAST = _("That was too fast. Wait a moment and try again.")
_PEOPLE_TRACKED = 20_000


@dataclass(frozen=True)
class Rate:
    a_second: float
    at_once: int


PRESSES, COMMANDS = Rate(30, 100), Rate(3, 60)


class Rates:
    """A token bucket for each person's presses, and one for their commands."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._full_at: LRUCache[tuple[str, str, Rate], float] = LRUCache(_PEOPLE_TRACKED)

    def allows(self, request: Request) -> bool:
        rate = PRESSES if isinstance(request, Press) and not spots.read(request.data)[1].startswith("/") else COMMANDS
        key, now = (request.place.platform, request.user.id, rate), self._clock.monotonic()
        full_at = max(self._full_at.get(key, now), now) + 1 / rate.a_second
        if round((full_at - now) * rate.a_second, 3) > rate.at_once:
            return False
        self._full_at[key] = full_at
        return True


def check_room(tx: Transaction, match: Match, player: Player, chat: Chat) -> None:
    """Called with `match` already stored and counted; a refusal undoes it."""
    if match.watched and matches.count_playing_itself(tx, chat.id) > WATCHED_A_CHAT:
        raise Refusal(_("A chat can watch {limit} games at once. Stop one first.", limit=WATCHED_A_CHAT))
    if matches.count_of_player(tx, player) > GAMES_A_PERSON:
        raise Refusal(
            _("The limit is {limit} unfinished games. Send /start, and finish or resign one.", limit=GAMES_A_PERSON)
        )
    if matches.count_in_chat(tx, chat.id) > GAMES_A_CHAT:
        raise Refusal(_("This chat has reached its limit of {limit} unfinished games.", limit=GAMES_A_CHAT))
