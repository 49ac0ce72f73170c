"""Keeping one person from ringing another again and again.

Every posting of a named challenge rings. The rings that have gone unanswered, and the wait that they have earned, are
kept as tombstones, so that `/forget` does not wipe the slate.
"""

from math import ceil

from bot.errors import Refusal
from bot.i18n import _, ngettext
from bot.match.model import Challenge, Change, Ending, Player
from bot.match.timing import DAY, MINUTE
from bot.storage import blocks, people, tombstones
from bot.storage.database import Transaction

WAIT_MINUTES = (1, 5, 15, 60, 240, 720)
"""After one unanswered ring, two, and so on. They are forgotten a day after the last."""
RINGS_AT_ONCE = 3
"""While none is declined or cancelled, so many need no wait between them."""
_KEPT_APART = _("You cannot play with them just now.")


def ring(tx: Transaction, caller: Player, challenge: Challenge) -> None:
    """Count a posting of a challenge to the person named, or refuse it."""
    apart, invitee = blocks.kept_from(tx, caller.id), challenge.invitee
    slate = _Slate(tx, caller, challenge)
    if invitee.id in apart if invitee else blocks.with_username(tx, apart, slate.platform, challenge.username or ""):
        raise Refusal(_KEPT_APART)
    if (left := slate.get("wait") - tx.now) > 0:
        minutes = ngettext("{count} minute", "{count} minutes", ceil(left / MINUTE))
        raise Refusal(_("Wait {time} before you challenge them again.", time=minutes))
    slate.set("rings", rings := slate.get("rings") + 1)
    if rings >= RINGS_AT_ONCE:
        slate.begin_wait()
    if invitee:
        _Slate(tx, invitee, Challenge(0, caller)).wipe()


def accept(tx: Transaction, challenger: Player, player: Player) -> None:
    """Refuse a game between two whom a block keeps apart. Otherwise the challenger's rings have been answered."""
    if challenger.id in blocks.kept_from(tx, player.id):
        raise Refusal(_KEPT_APART)
    _Slate(tx, challenger, Challenge(0, player)).wipe()


def on_result(tx: Transaction, change: Change) -> None:
    """Listens to the referee, for a named challenge that is declined or cancelled."""
    challenge, result = change.before.challenge, change.match.result
    if challenge and not challenge.open_to_all and result and result.ending in (Ending.DECLINED, Ending.CANCELLED):
        _Slate(tx, change.match.players[0], challenge).begin_wait()


class _Slate:
    """What stands against one caller, with the person whom a challenge names, whether by id or by username."""

    def __init__(self, tx: Transaction, caller: Player, challenge: Challenge) -> None:
        tx.lock("rings", caller.id)
        invitee = challenge.invitee
        self.platform = people.platform_of(tx, caller)
        self._whom = (invitee.username or f"#{invitee.user_id}").casefold() if invitee else challenge.username
        self._tx = tx
        self._user_id = caller.user_id

    def get(self, what: str) -> int:
        return tombstones.find(self._tx, self.platform, self._user_id, f"{what} {self._whom}") or 0

    def set(self, what: str, value: int) -> None:
        until = self._tx.now + (DAY if value else 0)
        tombstones.leave(self._tx, self.platform, self._user_id, f"{what} {self._whom}", until=until, value=value)

    def begin_wait(self) -> None:
        minutes = WAIT_MINUTES[: max(1, self.get("rings"))][-1]
        self.set("wait", int(self._tx.now) + minutes * MINUTE)

    def wipe(self) -> None:
        for what in filter(self.get, ("rings", "wait")):
            self.set(what, 0)
