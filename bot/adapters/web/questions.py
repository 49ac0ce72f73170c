"""Answering a page that is studying a finished game: the position that it has tried, then the best moves there."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.adapters.web import study, views
from bot.adapters.web.credentials import Session
from bot.adapters.web.grids import Json
from bot.clock import Clock
from bot.commands import quotas
from bot.commands.context import UNKNOWN_BUTTON
from bot.commands.dispatcher import Rates
from bot.commands.requests import Request
from bot.engines import fair_play
from bot.engines.analyst import Analyst
from bot.errors import Refusal
from bot.i18n import say
from bot.storage import matches
from bot.storage.database import Database


class Questions:
    def __init__(self, database: Database, analyst: Analyst, clock: Clock) -> None:
        self._database = database
        self._analyst = analyst
        self._rates = Rates(clock)

    async def answer(self, session: Session, question: study.Question, send: Callable[[Json], Awaitable[None]]) -> None:
        """The last frame is always a ranking, which has no moves if the question is refused or superseded."""
        ranking: Json = {"type": "ranking", "id": question.id, "moves": [], "text": ""}
        try:
            ranking["moves"] = await self._best_moves(session, question, send)
        except (Refusal, matches.Erased) as error:
            reason = error.reason if isinstance(error, Refusal) else UNKNOWN_BUTTON
            ranking["text"] = say(reason, session.user.locale or "")
        await send(ranking)

    async def _best_moves(
        self, session: Session, question: study.Question, send: Callable[[Json], Awaitable[None]]
    ) -> list[Json]:
        if not self._rates.allows(Request(origin="", user=session.user, place=session.place)):
            raise Refusal(quotas.TOO_FAST)
        player, scene, line = await self._database.run(views.read_study, session.board_id)
        states = await asyncio.to_thread(study.follow, line, question)
        game, state = line.game, states[-1]
        await self._database.run(fair_play.check, player, game, states)
        if question.tried:
            position = study.tried_position(scene, state, question.tried)
            await send({"type": "position", "id": question.id, "position": position})
        if not (due := game.rules.to_move(state)):
            return []
        best = await self._analyst.rank(player.id, game, game.rules.view(state, due[0]))
        return study.ranking(scene, state, best or ())
