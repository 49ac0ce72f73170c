"""The pages of `/games`. Each button carries the whole selection that it leads to."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.registry import GAMES
from bot.i18n import Words, _, date, join, say
from bot.match.model import Ending, Player, counts_for_nothing, duel_winner
from bot.screens import names, pages
from bot.screens.screen import Button, Row, Screen
from bot.storage.models.archive import NOBODY, ArchivePage, Listed, Selection
from bot.storage.models.chats import Chat

GAMES_A_PAGE, OPPONENTS_A_PAGE = 6, 12
FIELDS = {"o": "opponent_id", "b": "before", "a": "after"}
"""The letter that stands before each number of a selection in a button's data."""
PICK_GAME, PICK_OPPONENT = "g", "p"

_ALL_GAMES, _ANYONE, _NO_PERSON = _("🎲 All games"), _("👥 Anyone"), _("🤖 No person")


def games(chat: Chat, player: Player, wanted: Selection, page: ArchivePage) -> Screen:
    language, name = player.language, names.of_player(player, chat)
    title = _("📚 Games of {name}", name=name) if chat.private else _("📚 Games of {name} here", name=name)
    numbered = list(enumerate(page.games, start=1))
    lines = [join(" ", f"{number})", _describe(chat, player, each)) for number, each in numbered]
    # An opponent is named from a game on the page, since anyone can write an id into a command.
    rival = _rival(chat, player, page.games[0]) if page.games else "…"
    against = {None: _ANYONE, NOBODY: _NO_PERSON}.get(wanted.opponent_id) or join(" ", "👤", rival)
    filters = [
        (join(" ", names.title(GAMES[wanted.game]) if wanted.game else _ALL_GAMES, "▾"), _command(wanted, PICK_GAME)),
        (join(" ", against, "▾"), _command(wanted, f"{PICK_OPPONENT}0")),
    ]
    rest = pages.page(language, [title, *(lines or [_("No games.")])], filters, back="/stats")
    openers = [_openers(language, number, each) for number, each in numbered]
    return replace(rest, rows=(*openers, *_turners(wanted, page), *rest.rows))


def pick_game(player: Player, wanted: Selection) -> Screen:
    choices = [(names.title(game), _command(replace(wanted, game=name))) for name, game in GAMES.items()]
    every = [(_ALL_GAMES, _command(replace(wanted, game=None)))]
    return pages.page(player.language, [_("Which game")], choices, every, back=_command(wanted))


def pick_opponent(chat: Chat, player: Player, wanted: Selection, met: Sequence[Player], skipped: int) -> Screen:
    """`met` has one more than a page holds, if another page follows."""

    def against(opponent_id: int | None) -> str:
        return _command(replace(wanted, opponent_id=opponent_id))

    choices = [(join(" ", "👤", names.of_player(each, chat)), against(each.id)) for each in met[:OPPONENTS_A_PAGE]]
    more = len(met) > OPPONENTS_A_PAGE
    steps = {"◀️": max(skipped - OPPONENTS_A_PAGE, 0), "▶️": skipped + OPPONENTS_A_PAGE * more}
    turners = [(icon, _command(wanted, f"{PICK_OPPONENT}{first}")) for icon, first in steps.items() if more or skipped]
    others = [(_ANYONE, against(None)), (_NO_PERSON, against(NOBODY))]
    return pages.page(player.language, [_("Against whom?")], choices, turners, others, back=_command(wanted))


def _command(wanted: Selection, *words: str, **edge: int) -> str:
    """It leads to the selection's first page, unless `before` or `after` is given."""
    values = {"opponent_id": wanted.opponent_id, **edge}
    numbers = [f"{letter}{values[name]}" for letter, name in FIELDS.items() if values.get(name) is not None]
    return " ".join(filter(None, ["/games", wanted.game, *numbers, *words]))


def _turners(wanted: Selection, page: ArchivePage) -> list[Row]:
    """All four stay in place from the first page to the last."""
    if not (page.has_newer or page.has_older):
        return []
    newest, oldest = page.games[0].match.id, page.games[-1].match.id
    targets = {
        "⏮️": _command(wanted),
        "◀️": _command(wanted, after=newest),
        "▶️": _command(wanted, before=oldest if page.has_older else newest + 1),
        "⏭️": _command(wanted, after=0),
    }
    return [tuple(Button(icon, command) for icon, command in targets.items())]


def _openers(language: str, number: int, listed: Listed) -> Row:
    match = listed.match
    links: list[pages.Link] = [(join(" ", f"{number})", _("Board")), f"/board {match.id}")]
    if match.result and match.has_review:
        links.append((_("🔎 Review"), f"/start review{match.id}"))
    if match.result:
        links.append((_("🎞️ Replay"), f"/start replay{match.id}"))
    return tuple(Button(say(label, language), command) for label, command in links)


def _describe(chat: Chat, player: Player, listed: Listed) -> Words:
    """Such as `✅ Reversi · Owl · 2026-12-30`."""
    title = join(" ", _outcome(player, listed), GAMES[listed.match.game].look.TITLE, "📅" if listed.match.daily else "")
    return join(" · ", title, _rival(chat, player, listed), date(listed.begun_at))


def _rival(chat: Chat, player: Player, listed: Listed) -> Words:
    """The other person, the computer's level, or the size of a puzzle."""
    match = listed.match
    others = [each for each in (listed.twin or match).players if each.id != player.id]
    if others:
        return names.of_player(others[0], chat)
    if match.level:
        return f"🤖 {match.level}"
    return names.of_size(match.options.size) if len(match.seats) == 1 else ""


def _outcome(player: Player, listed: Listed) -> str:
    match, seat = listed.match, listed.match.seat_of(player)
    if match.result is None:
        return "▶️"
    if seat is None:
        return "👀" if match.exhibition else "📥"
    if match.result.ending is Ending.ABANDONED or counts_for_nothing(match, listed.twin):
        return "➖"
    if listed.twin:
        winner = duel_winner(match, listed.twin)
        return "⏳" if winner is None else "✅" if winner is match else "❌"
    drawn = match.result.winner is None and len(match.seats) > 1
    return "🤝" if drawn else "✅" if match.result.winner == seat else "❌"
