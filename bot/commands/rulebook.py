"""`/rules`: how a game is played, and what each of its options means."""

import re

from bot.commands import arguments
from bot.commands.context import RequestContext
from bot.commands.requests import Command, Page, Reply
from bot.errors import Refusal
from bot.games.registry import GAMES, AnyGame
from bot.i18n import _
from bot.screens import names, pages, rulebook
from bot.screens.help import TOPICS

_TERMS = {"options": re.compile(r"\b(clock|level|size)\b|\d\s*\+\s*\d"), "alone": re.compile(r"\bpar\b")}
"""What is no option word but is explained in `/help`, by the topic whose tip does that."""
_EXPLAINED = {
    "slow": _("You get three days for each move, and a message when it is your turn."),
    "duel": _("Two people get the same deal. Fewer taps wins, and a tie goes to the quicker."),
    "unrated": _("The game changes nobody's rating."),
}
"""The words whose labels say too little."""


def rules(context: RequestContext, command: Command) -> Reply:
    language, text = context.player.language, arguments.tidy(command.text)
    if tips := [TOPICS[topic].tip for topic, term in _TERMS.items() if term.search(text)]:
        return Page(pages.page(language, tips, back="/rules"))
    game, words = asked(text)
    if game:
        return Page(rulebook.of_game(language, game, _meanings(game, words)))
    if words:
        return Page(rulebook.of_options(language, [(each, _meanings(each, words)) for each in GAMES.values()]))
    return Page(rulebook.index(language))


def asked(text: str) -> tuple[AnyGame | None, list[str]]:
    """The game that the text names, if any, and the option words."""
    text = arguments.tidy(text).replace("/", " ")
    titles = {name: game for game in GAMES.values() for name in arguments.names_of(game) if name in text}
    name = max(titles, key=len, default="")
    games = [titles[name]] if name else list(GAMES.values())
    known = {spelling: word for game in games for spelling, word in arguments.spellings_of(game).items()}
    tokens = [token for token, _place in arguments.tokens(text.replace(name, " ") if name else text)]
    if unknown := [token for token in tokens if token not in known]:
        if name:
            raise Refusal(arguments.not_an_option(titles[name], unknown[0]))
        reason = _(
            "“{word}” is no game or option. Example: /rules {game}", word=names.shown(unknown[0]), game=games[0].name
        )
        raise Refusal(reason)
    return titles.get(name), list(dict.fromkeys(known[token] for token in tokens))


def _meanings(game: AnyGame, words: list[str]) -> rulebook.Meanings:
    explained = {word: variant.explanation for word, variant in game.words.items() if variant.explanation}
    meanings = {word: _EXPLAINED.get(word, label) for word, label in arguments.words_of(game).items()} | explained
    return {word: meanings[word] for word in words if word in meanings}
