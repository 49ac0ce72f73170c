"""Scenes made from a state alone, with no database."""

from dataclasses import replace

import pytest

from bot.adapters.discord import messages as discord_messages
from bot.adapters.telegram import messages as telegram_messages
from bot.i18n import LANGUAGES
from bot.match.model import Ending, History, Match, MatchView, Occupant, Player, PositionRef, Result, Status
from bot.match.modes import Casual
from bot.screens.scene import Scene
from bot.screens.screen import TELEGRAM
from bot.storage.models.chats import Chat, Style
from bot.storage.models.messages import Board
from tests.standins.limits import check_discord, check_telegram

USUAL_LANGUAGES = ("en", "ru", "zh")
EACH_LANGUAGE = [pytest.param(each, marks=() if each in USUAL_LANGUAGES else pytest.mark.slow) for each in LANGUAGES]
"""A plain run tries three, and CI the rest."""
HUGE_ID = 10**15
LONGEST_NAMES = ["👨‍👩‍👧‍👦" * 16, "🦊" * 64, "Ш" * 128, "*_" * 64]


def scene_of(game, options, state, limits, *, names=("Fox", "Owl"), seat=None, fresh=False, **chat_traits):
    """A name of None seats the computer."""
    players = [
        name and Player(HUGE_ID + n, str(HUGE_ID + n), name, None, "en", None, {}) for n, name in enumerate(names)
    ]
    seats = tuple(Occupant(player, None if player else game.levels[-1]) for player in players[: game.seats])
    head = PositionRef(HUGE_ID // 10**9, (0 if fresh else 3,) * game.seats)
    match = Match(
        HUGE_ID,
        game.name,
        options,
        Casual(),
        1,
        seats,
        Status.LIVE,
        History(head),
        head.sequence,
        game.rules.to_move(state),
    )
    if outcome := game.rules.outcome(state):
        match = replace(match, status=Status.FINISHED, result=Result(Ending.PLAYED, outcome.winner))
    chat = Chat(1, "test", "1", **{"private": seat is not None, "language": "en", "style": Style.EMOJI, **chat_traits})
    return Scene(
        MatchView(match, game.rules.view(state, seat)),
        Board(id=HUGE_ID, match_id=match.id, chat=chat, seat=seat),
        limits,
    )


def changed(scene, match=None, **board):
    view = replace(scene.view, match=replace(scene.match, **(match or {})))
    return replace(scene, view=view, board=replace(scene.board, **board))


def buttons(screen):
    return [button for row in screen.rows for button in getattr(row, "options", row)]


def check_fits(screen, limits):
    if limits.columns == TELEGRAM.columns:
        check_telegram(telegram_messages.posting(screen)[1])
    else:
        check_discord(discord_messages.editing(screen))
