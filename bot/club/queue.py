"""The queue of people who want an opponent. Each has a challenge of their own, which only the bot takes up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.games.contract import Options
from bot.games.registry import AnyGame
from bot.match.actions import Lapse, TakeSeat, Withdraw
from bot.match.model import Match, Occupant, Player, draft
from bot.match.modes import Duel, Invited
from bot.match.timing import MINUTE, USUAL_CONTROL, GameClock, Timing
from bot.referee import referee, starting
from bot.storage import blocks, boards, matches, queue, ratings
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.messages import Board, MessageState, NoticeKind

PUZZLE_SIZE = 5
"""The largest that takes one tap a move on every platform."""
TIME_TO_READ = 3
"""Seconds in which to learn that one's name will be shown, and to cancel."""
GONE_AFTER = 2 * MINUTE
"""Someone who has pressed nothing in any game for so long has gone."""
NEAR, WIDER_A_SECOND = 150, 10
"""How far apart two ratings may be at first, and how quickly that grows."""
NEIGHBOURS = 8
"""How many of those next in rating are thought of as opponents."""


class _Seeker(NamedTuple):
    rating: int
    waited: float
    match: Match
    board: Board

    @property
    def player(self) -> Player:
        return self.match.players[0]


def enter(tx: Transaction, game: AnyGame, player: Player, chat: Chat) -> Match:
    """A person waits in one place, for one game, so this takes the place of any earlier wish."""
    tx.lock("queue")
    for entry in queue.entries(tx, player):
        referee.act(tx, matches.get(tx, entry.match_id), Withdraw(by=player))
    strangers = Invited(strangers=True)
    size, mode = (PUZZLE_SIZE, Duel(invitation=strangers)) if game.seats == 1 else (game.sizes[0], strangers)
    wish = draft(game.name, Options(size), (Occupant(player), Occupant())[: game.seats], chat.id, mode)
    return starting.challenge(tx, replace(wish, timing=Timing(clock=GameClock(USUAL_CONTROL))))


def pair_those_waiting(tx: Transaction) -> None:
    """Drop whoever has gone, and start a game for each two of near rating, the nearest first."""
    if not queue.entries(tx):
        return
    tx.lock("queue")
    seekers = sorted(_present(tx), key=lambda seeker: (seeker.match.game, seeker.rating))
    paired: set[int] = set()
    for one, other in sorted(_near_pairs(seekers), key=lambda pair: pair[1].rating - pair[0].rating):
        ids = {one.player.id, other.player.id}
        if paired.isdisjoint(ids) and other.player.id not in blocks.kept_from(tx, one.player.id):
            paired |= ids
            _start(tx, one, other)


def _present(tx: Transaction) -> Iterator[_Seeker]:
    for entry in queue.entries(tx):
        match = matches.get(tx, entry.match_id)
        if not match.queued:
            continue
        player, shown_on = match.players[0], boards.of_match(tx, match.id)
        reachable = [board for board in shown_on if board.state is MessageState.ACTIVE]
        if not (reachable and queue.is_free(tx, player, active_within=GONE_AFTER)):
            referee.act(tx, match, Lapse())
        elif reachable[0].shown and tx.now - entry.since >= TIME_TO_READ:
            yield _Seeker(ratings.get(tx, player, match.game).rating, tx.now - entry.since, match, reachable[0])


def _near_pairs(seekers: Sequence[_Seeker]) -> Iterator[tuple[_Seeker, _Seeker]]:
    """`seekers` are in order of game and rating."""
    for place, one in enumerate(seekers, start=1):
        for other in seekers[place : place + NEIGHBOURS]:
            reach = NEAR + WIDER_A_SECOND * max(one.waited, other.waited)
            if other.match.game == one.match.game and other.rating - one.rating <= reach:
                yield one, other


def _start(tx: Transaction, host: _Seeker, guest: _Seeker) -> None:
    """The guest takes up the host's challenge. Each gets a new board, below whatever they have played meanwhile."""
    referee.act(tx, guest.match, Withdraw(by=guest.player))
    offered = referee.act(tx, host.match, TakeSeat(tx.rng.randrange(len(host.match.seats))))
    joined = starting.accept(tx, offered, guest.player, guest.board.chat)
    for seeker in (host, guest):
        for board in boards.of_match(tx, seeker.match.id):
            boards.redraw(tx, board, state=MessageState.RETIRED, notice=None)
    boards.redraw_on_the_web(tx, guest.match.id, match_id=joined.id)
    for seeker, match in ((host, matches.get(tx, offered.id)), (guest, joined)):
        chat = seeker.board.chat
        matches.mark_last_used(tx, match, seeker.player, chat.id)
        if not boards.of_match(tx, match.id, chat):
            seat = match.seat_of(seeker.player) if chat.private else None
            boards.add(tx, Board(chat=chat, match_id=match.id, seat=seat, notice=NoticeKind.FOUND))
