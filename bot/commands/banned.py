"""What becomes of a request that the operator has banned."""

from bot.club.tournaments import director
from bot.commands.context import BANNED
from bot.commands.requests import Remark
from bot.i18n import _
from bot.match.actions import Adjudicate
from bot.match.model import Status
from bot.referee import referee
from bot.storage import matches, people, tournaments
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat, Place
from bot.tournament.model import Stage


def turn_away(tx: Transaction, place: Place, vetting: people.Vetting) -> Remark:
    """Nobody may lose for a ban on their chat. Until a request is turned away there, it has held nobody up."""
    if vetting.account_banned or place.private:
        return Remark(BANNED)
    if chat := people.find_chat(tx, place.platform, place.chat):
        _call_off_what_cannot_wait(tx, chat)
    return Remark(
        _("This chat is banned from the bot. To go on with a game that has no clock, send me /start in private.")
    )


def _call_off_what_cannot_wait(tx: Transaction, chat: Chat) -> None:
    for listed in tournaments.unfinished_in(tx, chat.id):
        if (tournament := tournaments.get(tx, listed.id)) and not tournament.over:
            director.finish(tx, tournament, Stage.CANCELLED)
    for match_id in matches.clocked_in(tx, chat.id):
        if (match := matches.get(tx, match_id)).status is Status.LIVE:
            referee.act(tx, match, Adjudicate(void=True))
