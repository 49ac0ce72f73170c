"""The pages of `/rules`."""

from collections.abc import Mapping, Sequence

from bot.games.registry import GAMES, AnyGame
from bot.i18n import Words, _, join, say
from bot.match.model import Match
from bot.screens import names, pages
from bot.screens.screen import Screen

Meanings = Mapping[str, Words]
"""Some of a game's option words, each with what it means."""


def command_for(match: Match) -> str:
    """The one that shows the rules that a match is played by."""
    return " ".join([f"/rules {match.game}", *sorted(match.options.words)])


def index(language: str) -> Screen:
    games = [(names.title(game), f"/rules {game.name}") for game in GAMES.values()]
    return pages.page(language, [_("The rules of which game?")], games)


def of_game(language: str, game: AnyGame, meanings: Meanings) -> Screen:
    """Options go first, since they overrule the rest."""
    lines = [
        names.title(game),
        *(line for each in meanings.items() for line in ("", join(": ", *each))),
        "",
        game.look.RULES,
    ]
    others = [
        (join(" ", "📖", each.label), f"/rules {word}") for word, each in game.words.items() if word not in meanings
    ]
    learn = [(pages.LEARN[0], f"/learn {game.name}")] if game.lessons else []
    return pages.page(language, lines, others, [*learn, (_("▶️ Play"), _to_play(game, meanings))], back="/rules")


def of_options(language: str, by_game: Sequence[tuple[AnyGame, Meanings]]) -> Screen:
    """A word that means the same in several games is explained once."""
    sharing: dict[str, list[Words]] = {}
    for game, meanings in by_game:
        for each in meanings.items():
            sharing.setdefault(say(join(": ", *each), language), []).append(names.title(game))
    paragraphs = [join("\n", join(" · ", *titles), meaning) for meaning, titles in sharing.items()]
    play = [(join(" ", "▶️", game.look.TITLE), _to_play(game, meanings)) for game, meanings in by_game if meanings]
    return pages.page(language, [join("\n\n", *paragraphs)], play, back="/rules")


def _to_play(game: AnyGame, meanings: Meanings) -> str:
    """With as many of the words as one match can have, or else with the first."""
    chosen = [next((word for word in meanings if word in group), "") for group in game.groups]
    return " ".join([f"/{game.name}", *(list(filter(None, chosen)) or list(meanings)[:1])])
