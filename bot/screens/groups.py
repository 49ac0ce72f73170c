"""The pages of `/admin` and `/block`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.games.display import Tone
from bot.i18n import Words, _, join, say
from bot.match.model import Match, Player
from bot.screens import names
from bot.screens.pages import BLOCKED, GROUP_RULES, Link, choice, page
from bot.screens.screen import Button, Screen
from bot.storage.models.chats import Chat, GroupRules, Section

ON_A_PAGE = 6
FROM, NUMBER = "from:", "id:"
"""In a button's command, these come before where in a list its page begins, and before a player's id."""
_END = _("⏹️ End a stuck game")


class Game(NamedTuple):
    match: Match
    players: Sequence[Player]
    """With the rival, in a duel."""


def rules(language: str, rules: GroupRules, here: Section | None) -> Screen:
    """Each rule has a line and a row, which share an icon."""
    at_home = here is not None and rules.home == here.id
    where = (_("Anywhere"), "games anywhere", rules.home is None), (_("Only here"), "games here", at_home)
    restricted = rules.admins_open_tournaments
    who = (_("Anyone"), "tournaments anyone", not restricted), (_("Admins"), "tournaments admins", restricted)
    tidy = (_("Keep"), "tidy off", not rules.tidy), (_("Delete"), "tidy on", rules.tidy)
    elsewhere = rules.home_link if rules.home_link and not at_home else ""
    topics = [
        *([("📍", join("\n", _("Where games are played"), elsewhere), where)] if here else []),
        ("🏟️", _("Who may open tournaments"), who),
        ("🧹", _("Old notices and closed challenges"), tidy),
    ]
    rows = tuple(
        tuple(choice(language, join(" ", icon, label), f"/admin {words}", current=on) for label, words, on in choices)
        for icon, _line, choices in topics
    )
    lines = [GROUP_RULES[0], *(join(" ", icon, line) for icon, line, _choices in topics)]
    rest = page(language, lines, [(_END, "/admin end")], back="/settings")
    return replace(rest, rows=(*rows, *rest.rows))


def running_games(language: str, chat: Chat, games: Sequence[Game], first: int) -> Screen:
    """`games` has one more than fits, if there is another page."""
    line = _("The longest idle come first.") if games else _("No game between people is running.")
    links = [[(_named(game, chat), f"/admin end {game.match.id}")] for game in games[:ON_A_PAGE]]
    return page(language, [_END, line], *links, _more("/admin end", games, first), back="/admin")


def confirm_ending(language: str, chat: Chat, game: Game) -> Screen:
    question = join("\n", _named(game, chat), _("End this game? It will have no result, and change no rating."))
    yes = Button(say(_("⏹️ Yes, end it"), language), f"/admin end {game.match.id} yes", Tone.RED)
    return Screen(say(question, language), ((yes, Button(say(_("✖️ Cancel"), language), "/admin")),))


def blocks(language: str, chat: Chat, blocked: Sequence[Player], met: Sequence[Player], first: int) -> Screen:
    """`met` are those who could be blocked."""

    def links(people: Sequence[Player], command: str, icon: str) -> list[Link]:
        shown = people[first : first + ON_A_PAGE]
        return [(join(" ", icon, names.of_player(each, chat)), f"/{command} {NUMBER}{each.id}") for each in shown]

    lines = [BLOCKED[0], _("Someone whom you block cannot challenge you, or be paired with you by /play.")]
    lines.append(_("Press 🚫 to block, or ↩️ to unblock.") if blocked or met else _("You have met nobody yet."))
    more = _more("/block", max(blocked, met, key=len)[first:], first)
    return page(language, lines, links(blocked, "unblock", "↩️"), links(met, "block", "🚫"), more, back="/settings")


def _more(command: str, rest: Sequence[object], first: int) -> list[Link]:
    return [(_("More ▶️"), f"{command} {FROM}{first + ON_A_PAGE}")] if len(rest) > ON_A_PAGE else []


def _named(game: Game, chat: Chat) -> Words:
    pair = join(" – ", *(names.of_player(player, chat) for player in game.players))
    return join(" · ", names.of_match(game.match), pair)
