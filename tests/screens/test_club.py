"""The fullest pages and final boards fit both platforms, in every language."""

from dataclasses import replace
from random import Random

import pytest

from bot.commands.club import OF_EACH_GAME, OF_ONE_GAME, RECENT_GAMES
from bot.games.contract import Options
from bot.games.registry import GAMES
from bot.match.model import Ending, Help, Player, Result, Status
from bot.match.modes import Daily
from bot.screens import club, tables
from bot.screens.board import draw
from bot.screens.screen import DISCORD, TELEGRAM
from bot.storage.models.chats import Chat, Style
from bot.storage.models.club import (
    Career,
    DailyStanding,
    Mistake,
    Played,
    PlayerResult,
    Ranked,
    RatingChange,
    Review,
    ReviewData,
    Skill,
    Solver,
    Summary,
    Tally,
    WorldPlace,
)
from bot.storage.models.messages import Purpose
from tests.screens.scenes import EACH_LANGUAGE, LONGEST_NAMES, changed, check_fits, scene_of

pytestmark = [
    pytest.mark.parametrize("language", EACH_LANGUAGE),
    pytest.mark.parametrize("name", LONGEST_NAMES, ids=lambda name: name[:2]),
]

OVER = {"status": Status.FINISHED, "result": Result(Ending.PLAYED, 0)}


def person(name, number=1):
    return Player(number, "1", name, None, "en", None, {})


def final_board(game, limits, language, name, **match):
    game = GAMES[game]
    state = game.rules.start(options := Options(game.sizes[-1]), Random(0))
    scene = scene_of(game, options, state, limits, names=(name, name), language=language)
    return changed(scene, OVER | match)


async def test_top_and_stats(language, name):
    def top(games, most):
        solvers = [Solver(person(name), size, 999) for size in GAMES["bandera"].sizes for _ in range(50)]
        solvers = [replace(each, player=person(name, 2)) if n % 50 == 49 else each for n, each in enumerate(solvers)]
        rankings = {game: [Ranked(9999, person(name), Skill())] * (most + 1) for game in games}
        return tables.ratings(chat, rankings, {"bandera": solvers}, most, 2)

    chat = Chat(1, "test", "1", False, language)
    results = dict.fromkeys(PlayerResult, 99_999)
    careers = dict.fromkeys(GAMES, Career(results, results, 5, Skill(games=1)))
    recent = [Played("battleship", PlayerResult.WON, 0, None, True, person(name))] * RECENT_GAMES
    solving = dict.fromkeys(("reversi", "gomoku"), Skill(games=1))
    stats = club.stats(language, chat, person(name), careers, {"bandera": 999}, recent, solving)
    week = tables.results(chat, "", "week", 0, [Ranked(9999, person(name), results)] * (OF_ONE_GAME + 1))
    for screen in (top(GAMES, OF_EACH_GAME), top(["bandera"], OF_ONE_GAME), week, stats):
        for limits in (TELEGRAM, DISCORD):
            check_fits(screen, limits)


async def test_final_boards_and_reviews(language, name):
    tally = Tally((9999, 9999), 9999, (RatingChange(1500, -100, True),) * 2)
    table = [Solver(person(name, number), 10, 999) for number in range(50)]
    review = Review((0.5,) * 226, tuple(Mistake(200 + n, n % 2, "m10", "o15", 1, 0) for n in range(6)))
    for limits in (TELEGRAM, DISCORD):
        daily = final_board("bandera", limits, language, name, mode=Daily(20_000), help=Help(par=("a1",)))
        daily = changed(daily, seat=0)
        gomoku = replace(final_board("gomoku", limits, language, name), summary=Summary(tally=tally))
        for scene in (replace(daily, standing=DailyStanding(999, table, WorldPlace(99_999, 99_999))), gomoku):
            for style in Style:
                chat = replace(scene.board.chat, style=style)
                check_fits(draw(replace(scene, board=replace(scene.board, chat=chat))), limits)
        data = ReviewData((gomoku.view.position,), review=review, moves=((0, "m10"), (1, "m10")) * 112)
        for step in (0, 201):
            check_fits(draw(replace(changed(gomoku, purpose=Purpose.REVIEW, step=step), review_data=data)), limits)
