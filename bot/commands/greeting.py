"""The one message that the bot posts when it is added to a group."""

from bot.i18n import language_of
from bot.storage import people
from bot.storage.database import Transaction
from bot.storage.models.chats import Place, User


def language_if_due(tx: Transaction, place: Place, adder: User, *, even_if_known: bool) -> str | None:
    """None for a group that is banned, or that knows the bot already.

    A Telegram group is stored, in the language of whoever added the bot. A Discord server tells only a language that is
    English unless someone has set it, so its channels wait for their first player's.
    """
    chat = people.find_chat(tx, place.platform, place.chat)
    known = people.knows_server(tx, place.server) if place.server else chat is not None
    if (known and not even_if_known) or people.vet(tx, place, adder.id).banned:
        return None
    if chat:
        return chat.language
    player = people.find_player(tx, place.platform, adder)
    language = (player and player.chosen_language) or language_of(adder.locale)
    if place.server is None:
        people.add_chat(tx, place, language)
    return language
