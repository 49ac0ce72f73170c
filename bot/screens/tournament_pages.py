"""A tournament's pages: the whole table, the games, the organiser's controls, and the results as a file."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.i18n import Words, _, join, say
from bot.match.model import Player
from bot.screens import tournament as lines
from bot.screens.pages import BACK, Link, message
from bot.screens.screen import Button, File, Screen
from bot.storage.models.chats import Chat
from bot.tournament.model import Presence, Stage, TournamentView
from bot.tournament.pairings import Format, Pairing, Verdict

ROWS_A_PAGE, BUTTONS_A_PAGE = 16, 8
LONGEST_LABEL = 80
"""Discord takes no more. Two names of many joined emoji can come to that."""
CORRECTIONS = (Verdict.FIRST, Verdict.SECOND, Verdict.DRAW, Verdict.VOID)

_SCORES = {
    None: "–",
    Verdict.FIRST: "1–0",
    Verdict.SECOND: "0–1",
    Verdict.DRAW: "½–½",
    Verdict.FIRST_BY_FORFEIT: "+/−",
    Verdict.SECOND_BY_FORFEIT: "−/+",
    Verdict.BOTH_ABSENT: "−/−",
    Verdict.VOID: "0–0",
}
_TIE_BREAKS = {Format.ARENA: "tie_break", Format.SWISS: "buchholz", Format.LEAGUE: "sonneborn_berger"}

Item = TypeVar("Item")


@dataclass(frozen=True)
class Pages:
    """The pages of one tournament, for one reader."""

    view: TournamentView
    reader: Player
    chat: Chat
    now: float

    def table(self, number: int | None = None) -> Screen:
        """Unless a page is asked for, the one with the reader's own row."""
        view, reader = self.view, self.reader.id
        if number is None:
            number = next((place for place, row in enumerate(view.standings) if row.player == reader), 0) // ROWS_A_PAGE
        rows, pager = self._page(view.standings, number, ROWS_A_PAGE, "table")
        text: list[Words] = [
            join(" ", lines.row_line(view, row, self.chat), "👈" * (row.player == reader)) for row in rows
        ]
        own_row_shown = any(row.player == reader for row in rows)
        text += ["", *lines.own_lines(view, reader, self.chat)[own_row_shown:]]
        started = view.tournament.stage is not Stage.OPEN
        links = [self._link(lines.GAMES_LABEL, "games"), self._link(lines.RESULTS, "csv")] * started
        links += lines.own_links(view, reader)
        links += [self._link(lines.MANAGE, "manage")] * (view.tournament.organiser_id == reader)
        return self._screen(text, links, pager=pager)

    def games(self, number: int) -> Screen:
        """Those that are being played, the leaders' first."""
        places = {row.player: place for place, row in enumerate(self.view.standings)}
        live = [each for each in self.view.undecided if each.match_id]
        live.sort(key=lambda each: min(map(places.__getitem__, each.players)))
        shown, pager = self._page(live, number, BUTTONS_A_PAGE, "games")
        links = [[self._link(join(" ", "👀", self._game(each)), "watch", each.id)] for each in shown]
        text = _("Pick a game to watch.") if live else _("No game is being played just now.")
        return self._screen([text], *links, [self._link(lines.STANDINGS, "table")], pager=pager)

    def manage(self) -> Screen:
        tournament = self.view.tournament
        links = []
        if tournament.stage is Stage.OPEN:
            links += [self._link(lines.START, "start"), self._link(_("⏰ Start time"), "when")]
        else:
            links.append(self._link(_("✏️ Correct a result"), "fix"))
        links.append(self._link(_("🚫 Remove a player"), "remove"))
        if not tournament.over:
            links.append(self._link(_("✖️ Cancel the tournament"), "cancel"))
        return self._screen([], links, [self._link(lines.STANDINGS, "table")])

    def start_times(self, delays: Sequence[tuple[Words, str]]) -> Screen:
        """Each of `delays` is a label, and the word that it stands for."""
        return self._question(_("When does it start?"), [self._link(label, "when", word) for label, word in delays])

    def players(self, number: int) -> Screen:
        """To pick one to remove."""
        entered = [row.player for row in self.view.standings if row.place]
        entered.sort(key=lambda player: self.view.entrants[player].player.name.casefold())
        shown, pager = self._page(entered, number, 2 * BUTTONS_A_PAGE, "remove")
        links = [self._link(self._name(player), "out", player) for player in shown]
        return self._screen([_("🚫 Remove a player")], links, [self._link(BACK, "manage")], pager=pager)

    def confirm_removal(self, player_id: int) -> Screen:
        question = _("Remove {name}? They cannot join again.", name=self._name(player_id))
        return self._question(question, [self._link(_("🚫 Yes, remove"), "out", player_id, "yes")])

    def confirm_cancelling(self) -> Screen:
        return self._question(_("Cancel this tournament?"), [self._link(_("✖️ Yes, cancel it"), "cancel yes")])

    def results(self, number: int) -> Screen:
        """To pick one to correct, the latest first."""
        games = [each for each in reversed(self.view.pairings) if each.second]
        shown, pager = self._page(games, number, BUTTONS_A_PAGE, "fix")
        links = [[self._link(self._game(each), "result", each.id)] for each in shown]
        return self._screen([_("✏️ Correct a result")], *links, [self._link(BACK, "manage")], pager=pager)

    def corrections(self, pairing: Pairing) -> Screen:
        labels = [*(join(" ", "🏆", self._name(player)) for player in pairing.players), _("🤝 Draw"), _("✖️ No result")]
        links = [
            self._link(label, "result", pairing.id, number) for number, label in enumerate(labels[: len(CORRECTIONS)])
        ]
        return self._question(self._game(pairing), links)

    def download(self) -> Screen:
        file = File(f"tournament-{self.view.tournament.id}.csv", as_csv(self.view, self.chat))
        return replace(self._screen([]), file=file)

    def _game(self, pairing: Pairing) -> Words:
        first, second = map(self._name, pairing.players)
        number = f"{pairing.round})" if pairing.round else ""
        return join(" ", number, first, _SCORES[pairing.verdict], second, "✏️" * pairing.corrected)

    def _name(self, player_id: int) -> Words:
        return lines.name(self.view, player_id, self.chat)

    def _link(self, label: Words, *words: object) -> Link:
        return say(label, self.reader.language)[:LONGEST_LABEL], lines.command(self.view.tournament.id, *words)

    def _page(self, items: Sequence[Item], number: int, size: int, word: str) -> tuple[Sequence[Item], list[Link]]:
        """The items on a page, and the buttons that turn it, which go round from the last to the first."""
        count = max(1, math.ceil(len(items) / size))
        number = min(number, count - 1)
        labels = {-1: "◀️", 0: f"{number + 1}/{count}", 1: "▶️"}
        pager = [self._link(label, word, (number + step) % count) for step, label in labels.items() if count > 1]
        return items[number * size :][:size], pager

    def _question(self, question: Words, answers: list[Link]) -> Screen:
        return self._screen([question], answers, [self._link(BACK, "manage")])

    def _screen(self, text: Sequence[Words], *groups: Sequence[Link], pager: Sequence[Link] = ()) -> Screen:
        """The pager goes at the bottom, which stays under the finger however long a page is."""
        tournament, language = self.view.tournament, self.reader.language
        heading = [lines.title(tournament.terms), lines.progress(tournament, self.now), *[""] * bool(text)]
        screen = message(language, [*heading, *text], *groups)
        turning = tuple(Button(say(label, language), data) for label, data in pager)
        return replace(screen, rows=(*screen.rows, turning)) if pager else screen


def as_csv(view: TournamentView, chat: Chat) -> bytes:
    """A row for each player, whose games follow in order, each as the result, the side and the opponent's row."""
    numbers = {row.player: number for number, row in enumerate(view.standings, start=1)}
    games: dict[int, list[str]] = {player: [] for player in numbers}
    for pairing in view.pairings:
        for side, player in enumerate(pairing.players) if pairing.verdict else ():
            games[player].append(_game_in_words(pairing, side, numbers))
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    tie_break = _TIE_BREAKS[view.tournament.terms.format]
    writer.writerow(["row", "place", "name", "points", tie_break, "wins", "draws", "losses", "status", "games"])
    for row in view.standings:
        entrant = view.entrants[row.player]
        status = "" if entrant.presence is Presence.PLAYING else entrant.presence
        scores = (int(each) if each == int(each) else each for each in (row.points, row.tie_break))
        figures = [*scores, row.wins, row.draws, row.losses]
        name = _as_text(entrant.player, chat)
        writer.writerow([numbers[row.player], row.place or "", name, *figures, status, "; ".join(games[row.player])])
    # Excel takes a file for UTF-8 only if it begins with a byte order mark.
    return text.getvalue().encode("utf-8-sig", "replace")


def _game_in_words(pairing: Pairing, side: int, numbers: dict[int, int]) -> str:
    """Such as `won as first against 7`."""
    if pairing.second is None:
        return "bye"
    results = {
        Verdict.FIRST: ("won", "lost"),
        Verdict.SECOND: ("lost", "won"),
        Verdict.DRAW: ("drew", "drew"),
        Verdict.FIRST_BY_FORFEIT: ("won by forfeit", "forfeited"),
        Verdict.SECOND_BY_FORFEIT: ("forfeited", "won by forfeit"),
        Verdict.BOTH_ABSENT: ("forfeited", "forfeited"),
    }.get(pairing.verdict or Verdict.VOID, ("no result", "no result"))
    words = f"{results[side]} as {('first', 'second')[side]} against {numbers[pairing.players[1 - side]]}"
    return words + " (corrected)" * pairing.corrected


def _as_text(player: Player, chat: Chat) -> str:
    """Their whole name. A spreadsheet could read a formula, a number or a date into it, unless an apostrophe leads.

    One that splits lines at semicolons or tabs would begin a new cell inside the name, so those do not stay.
    """
    if player.forgotten:
        return say(_("Anonymous"), chat.language)
    name = " ".join(player.nicknames.get(chat.server or "", player.name).replace(";", ",").split())
    plain = name[:1].isalpha() and not any(map(str.isdigit, name)) and name.casefold() not in ("true", "false")
    return name if plain else f"'{name}"
