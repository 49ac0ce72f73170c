"""`/help`: a short page that leads to every feature, and a page for each of a few topics."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.games.registry import GAMES
from bot.i18n import Words, _, join
from bot.screens import names, pages, queue
from bot.screens.screen import Screen


class Topic(NamedTuple):
    title: Words
    tip: Words
    commands: tuple[str, ...] = ()


TOPICS = {
    "people": Topic(
        _("👥 With people"),
        _("In a group, send a game's command, and name a friend if you like. A duel is a race on the same puzzle."),
        ("play", "invite", "join", "tournament", "block", "unblock", "admin"),
    ),
    "alone": Topic(
        _("🧩 On your own"),
        _("Par is the fewest taps in which the computer has solved that deal."),
        ("daily", "puzzle", "learn", "review"),
    ),
    "options": Topic(
        _("🎛️ Options"),
        _(
            "Add options to a game's command: /bandera 5 rainbow. The number is a size, or the computer's level. "
            "5+3 is a clock: 5 minutes each, plus 3 seconds a move. To ask about a word: /rules duel"
        ),
    ),
    "board": Topic(
        _("👆 During a game"),
        _("Tap to move. The rest is under the board's ⋯ button."),
        ("move", "board", "open", "hint", "undo", "resign"),
    ),
}


def index(language: str) -> Screen:
    lines: list[Words] = [_("Send a game's command to play, or pick a topic."), " ".join(f"/{name}" for name in GAMES)]
    topics = [(topic.title, f"/help {name}") for name, topic in TOPICS.items()]
    results = [pages.MY_GAMES, pages.STATS, pages.TOP, (_("🏅 Records"), "/records")]
    return pages.page(language, lines, topics, results, [pages.RULES, pages.SETTINGS])


def of_topic(language: str, name: str, descriptions: Mapping[str, Words], *, private: bool) -> Screen:
    """`descriptions` has those of the commands that this bot offers."""
    topic = TOPICS[name]
    lines = [join(" — ", f"/{each}", descriptions[each]) for each in topic.commands if each in descriptions]
    here = [(pages.INVITE, "/invite")] if private else [pages.TOURNAMENT, pages.GROUP_RULES]
    links: dict[str, list[pages.Link]] = {
        "people": [(queue.FIND, "/play"), *here, pages.BLOCKED],
        "alone": [pages.DAILY, pages.PUZZLES, pages.LEARN],
    }
    return pages.page(language, [topic.title, *lines, "", topic.tip], links.get(name, []), back="/help")


def of_options(language: str, words: Mapping[str, Iterable[str]]) -> Screen:
    """`words` are what each game's command takes."""
    topic = TOPICS["options"]
    lines = [f"/{game} {', '.join(each)}" for game, each in words.items()]
    rules = [(names.title(GAMES[game]), f"/rules {game}") for game in words]
    return pages.page(language, [topic.title, topic.tip, "", *lines], rules, back="/help")
