"""A full tournament fits both platforms, and its file keeps names as text."""

import csv
import io
from dataclasses import replace
from itertools import cycle

import pytest

from bot.games.contract import Options
from bot.i18n import LANGUAGES, join, say
from bot.match.model import Player
from bot.match.timing import USUAL_CONTROL
from bot.screens import tournament
from bot.screens.buttons import mark
from bot.screens.screen import DISCORD, TELEGRAM
from bot.screens.tournament_pages import Pages, as_csv
from bot.storage.models.chats import Chat
from bot.tournament import matching
from bot.tournament.model import Entrant, Presence, Stage, Terms, Tournament, TournamentView
from bot.tournament.pairings import Format, Verdict
from tests.screens.scenes import HUGE_ID, LONGEST_NAMES, USUAL_LANGUAGES, buttons, check_fits
from tests.standins.limits import utf16_length

CHAT = Chat(1, "test", "1", False, "en")


def view_of(names, stage=Stage.PLAYING):
    """A Swiss in its second round."""
    players = [Player(HUGE_ID + n, str(n), name, None, "en", None, {}) for n, name in enumerate(names)]
    seeds = {number: player.id for number, player in enumerate(players)}
    first, second = (matching.league(seeds, seeds.values(), n, matching.league_rounds(len(names))) for n in (1, 2))
    pairings = [*(each._replace(verdict=Verdict.FIRST) for each in first), *second]
    terms = Terms("reversi", Options(8), Format.SWISS, USUAL_CONTROL, 5)
    return TournamentView(
        Tournament(HUGE_ID, 1, HUGE_ID, terms, False, 0, None, stage, 2, 5),
        {player.id: Entrant(player, Presence.PLAYING, 0) for player in players},
        [each._replace(id=HUGE_ID + number, match_id=1) for number, each in enumerate(pairings)],
    )


@pytest.mark.parametrize("name", [*LONGEST_NAMES, "漢" * 30, "@a" * 30])
@pytest.mark.parametrize(
    "languages", [USUAL_LANGUAGES, pytest.param(LANGUAGES, marks=pytest.mark.slow)], ids=["usual", "all"]
)
def test_every_screen_of_256_players_fits(name, languages):
    playing = view_of([name] * 256)
    finished = replace(playing, tournament=replace(playing.tournament, stage=Stage.FINISHED))
    for language, view in zip(languages, cycle((playing, finished, playing))):
        chat = replace(CHAT, language=language)
        pages = Pages(view, replace(view.entrants[HUGE_ID].player, chosen_language=language), chat, 0)
        screens = [tournament.draw(view, chat, 0), tournament.note(view, HUGE_ID, chat, 0), pages.manage()]
        screens += [pages.table(), pages.games(99), pages.players(3), pages.results(1)]
        for screen in [*screens, pages.corrections(view.pairings[0]), pages.confirm_removal(HUGE_ID)]:
            for limits in (TELEGRAM, DISCORD):
                check_fits(mark(screen, "owner"), limits)
        assert utf16_length(say(join("\n", *tournament.own_lines(view, HUGE_ID, chat)), language)) <= 200


def test_the_table_opens_at_the_readers_row_and_its_pages_hold_everyone_once():
    view = view_of([f"P{number}" for number in range(256)])
    pages = Pages(view, view.entrants[view.standings[100].player].player, CHAT, 0)
    assert [each.label for each in buttons(pages.table())][-2] == "7/16"
    rows = [line for number in range(16) for line in pages.table(number).text.split("\n\n")[1].splitlines()]
    assert sorted(row.split()[1] for row in rows) == sorted(f"P{number}" for number in range(256))


def test_names_in_the_file_stay_text():
    written = {
        "=1+1": "'=1+1",
        "+cmd": "'+cmd",
        "\t@SUM(A1)": "'@SUM(A1)",
        "-2": "'-2",
        "＝A1": "'＝A1",
        "007": "'007",
        "May 5": "'May 5",
        "TRUE": "'TRUE",
        'Ёж, "the"\nbest': 'Ёж, "the" best',
        "a;=B": "a,=B",
    }
    rows = csv.DictReader(io.StringIO(as_csv(view_of(list(written)), CHAT).decode("utf-8-sig")))
    assert {row["name"] for row in rows} == set(written.values())
