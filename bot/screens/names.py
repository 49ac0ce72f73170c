"""People's names, made fit to show, and the names of games."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from bot.games import stones
from bot.games.registry import GAMES, AnyGame
from bot.i18n import Text, Words, _, join
from bot.match.model import Match, Occupant, Player
from bot.screens.screen import MENTION, Screen
from bot.storage.models.chats import Chat

LONGEST_NAME = 12
"""In characters as a reader counts them."""
_MOST_CODE_POINTS = 48

# Controls, direction marks and blanks. Joiners and tag characters stay, since emoji and some scripts need them.
_UNSEEN = regex.compile(r"(?V1)[[\p{C}\ufffc\u2800\u3164\uffa0]--[\p{Cn}\u200c\u200d\U000e0020-\U000e007f]]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
# Clients find mentions, commands, tags and links in plain text by these signs.
_LINK_SIGN = regex.compile(r"[@/#$:.](?=\S)")


@lru_cache(maxsize=4096)
def shown(name: str) -> str:
    """`name` on one line, short, and unable to ping, link, or turn the text around it."""
    tidy = " ".join(_UNSEEN.sub("", " ".join(name.split())).split())
    characters = regex.findall(r"\X", tidy)
    short = "".join(characters[:LONGEST_NAME])[:_MOST_CODE_POINTS]
    inert = _LINK_SIGN.sub("\\g<0>\u200b", short if short == tidy else f"{short.rstrip()}…") or "?"
    return f"\u2068{inert}\u2069" if _RIGHT_TO_LEFT.search(inert) else inert


def of_player(player: Player, chat: Chat) -> Words:
    """Their name as it is shown in `chat`."""
    return _("Anonymous") if player.forgotten else shown(player.nicknames.get(chat.server or "", player.name))


def of_occupant(held: Occupant, chat: Chat) -> Words:
    return of_player(held.player, chat) if held.player else _("🤖 Level {level}", level=held.level)


def ranks(scores: Sequence[int]) -> list[int]:
    """The place of each score in a table that is in order. Equal scores share one: 1, 2, 2, 4."""
    first: dict[int, int] = {}
    return [first.setdefault(score, place) for place, score in enumerate(scores, start=1)]


def in_table(rank: int, player: Player, chat: Chat, score: Words) -> Words:
    return join(" · ", join(" ", f"{rank})", of_player(player, chat)), score)


def of_size(size: int) -> str:
    return f"{size}×{size}"


def title(game: AnyGame) -> Words:
    return join(" ", game.look.ICON, game.look.TITLE)


def of_match(match: Match) -> Words:
    """Such as `🎨 Bandera 8×8`."""
    game = GAMES[match.game]
    size = of_size(match.options.size) if len(game.sizes) > 1 else ""
    return join(" ", title(game), size, "📅" if match.daily else "")


def of_rules(match: Match) -> Words:
    """Such as `⭐ Gomoku · Renju · Swap2`."""
    words = GAMES[match.game].words
    return join(" · ", of_match(match), *(words[word].label for word in words if word in match.options.words))


def of_switches(game: AnyGame) -> dict[str, Text]:
    """The words that can be changed while a challenge waits."""
    terms = {"slow": _("Slow: days a move"), "unrated": _("Unrated")}
    return {word: variant.label for word, variant in game.words.items()} | terms


def of_sides(game: AnyGame) -> dict[str, Text]:
    """The words that choose a seat, in the order of the seats. Only a game of black and white has them."""
    return {"black": _("Play Black"), "white": _("Play White")} if game.look.SIDES == stones.SIDES else {}


def spelt_out(screen: Screen) -> str:
    """Its text with each mention as a plain name, for a place where nobody can be pinged."""
    text = screen.text
    for player in screen.mentions:
        text = text.replace(MENTION, f"@{shown(player.name)}", 1)
    return text
