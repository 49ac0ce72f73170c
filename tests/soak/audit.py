"""What must hold in the database and in the chats, whatever has happened. Each check returns its faults."""

from collections import Counter, defaultdict
from contextlib import contextmanager
from random import Random

from sqlalchemy import select

from bot.commands.dispatcher import DOUBLE_TAP_SECONDS
from bot.games.registry import GAMES
from bot.match.model import Ending, EventKind, Status, duel_winner
from bot.match.timing import Wait
from bot.referee import referee
from bot.screens.board import draw
from bot.screens.buttons import Verb
from bot.screens.scene import Scene
from bot.screens.screen import DISCORD, TELEGRAM
from bot.storage import boards, matches, reviews, schema
from bot.storage.database import Transaction
from bot.storage.models.messages import MessageState, Purpose
from tests.databases import database_at
from tests.world import CELL, action_of, grid

LATEST_HANDLED = 30
"""Seconds, by the bot's clock, within which a press that was never acknowledged may still have been handled."""


@contextmanager
def reading(url):
    """On PostgreSQL it takes no locks, which would run out."""
    with database_at(url) as connection:
        tx = Transaction(connection, 0, Random(0))
        tx.lock = lambda *name: None
        yield tx


def _all(tx, table, get):
    return [get(tx, number) for number in tx.connection.scalars(select(table.c.id)).all()]


def _boards(tx):
    rows = select(schema.boards.c.id).where(schema.boards.c.purpose == Purpose.PLAY)
    return [boards.get_board(tx, number) for number in tx.connection.scalars(rows).all()]


def unfinished_work(url):
    with reading(url) as tx:
        return [
            *(f"board {number} is behind" for number, _ in boards.behind(tx)),
            *(f"the computer is due in match {number}" for number, _ in matches.awaiting_computer(tx)),
            *(f"match {number} waits for its review" for number in reviews.wanted(tx)),
        ]


def boards_shown(url, platforms):
    """How many boards could be compared with their messages, and those that differ."""
    messages = {
        (platform.name, str(chat_id), str(message_id)): message
        for platform in platforms
        for (chat_id, message_id), message in platform._messages.items()
    }
    checked, wrong = 0, []
    with reading(url) as tx:
        for board in _boards(tx):
            if board.state is not MessageState.ACTIVE:
                continue
            match = matches.get(tx, board.match_id)
            message = messages.get((board.chat.platform, board.chat.address, board.message))
            if message is None:
                # A group that becomes a supergroup leaves its finished games behind.
                wrong += [] if match.result and not board.message else [f"board {board.id} has no message"]
                continue
            limits = TELEGRAM if board.chat.platform == "telegram" else DISCORD
            screen = draw(Scene(referee.view(tx, match, board.seat), board, limits))
            shown = {(each.match_id, each.version) for button in message.buttons if (each := action_of(button))}
            checked += 1
            if not message.deleted and (grid(message) != grid(screen) or shown - {(match.id, match.version)}):
                wrong.append(f"board {board.id} shows {shown}, not {match.id, match.version}")
    return checked, wrong


def games(url, crowd):
    """Figures on what was played, and the faults in moves, results and turns."""
    with reading(url) as tx:
        stored = {match.id: match for match in _all(tx, schema.matches, matches.get)}
        logs = defaultdict(list)
        for event in tx.connection.execute(select(schema.events).order_by(*schema.events.primary_key)):
            logs[event.match_id].append(event)
        records = {tuple(row[:5]): row.score for row in tx.connection.execute(select(schema.records))}
        results = tx.connection.execute(select(schema.results)).all()
        rated = {(row.player_id, row.game): row.games for row in tx.connection.execute(select(schema.ratings))}
    faults = [
        f"version {version} of match {number} was shown and is lost"
        for number, version in crowd.versions_shown
        if stored[number].version < version
    ]
    moves = [press for press in crowd.presses if press.action.verb is Verb.MOVE and _accepted(press)]
    by_user = defaultdict(list)
    for press in crowd.presses:
        by_user[press.user].append(press)
    for press in moves:
        match = stored[press.action.match_id]
        if _lost(press, match, logs, crowd.replaced) and not any(_doubles(each, press) for each in by_user[press.user]):
            faults.append(f"{press} is lost from {match.game} {match.options}")
    for match in stored.values():
        faults += (f"match {match.id}: {fault}" for fault in _faults_of(match, logs[match.id]))
    if records != _best_scores(stored.values(), logs):
        faults.append("the records are not the best scores of the finished games")
    if sorted((row.match_id, row.player_id) for row in results) != sorted(_results_due(stored)):
        faults.append("the results are not one for each person in each decided game")
    if rated != Counter((row.player_id, row.game) for row in results if row.rated):
        faults.append("the ratings have not counted each rated result once")
    figures = Counter(f"{match.game} {match.status}" for match in stored.values())
    counts = {"acknowledged moves": len(moves), "records": len(records), "rated games": sum(rated.values()) // 2}
    return figures + Counter(counts), faults


def _accepted(press):
    return press.acknowledged_at and (not press.reply.text or press.reply.text.startswith("✓"))


def _doubles(first, second):
    """Whether the bot may have taken two presses of one person for a double tap."""
    handled_by = first.acknowledged_at or first.sent_at + LATEST_HANDLED
    if first is second or first.sent_at > second.acknowledged_at or handled_by < second.sent_at - DOUBLE_TAP_SECONDS:
        return False
    if first.spot[0] is not second.spot[0]:
        return first.action.verb is not Verb.MOVE
    return first.spot[1] != second.spot[1] or first.spot[2] == second.spot[2]


def _lost(press, match, logs, replaced):
    events, move = logs[match.id], press.action.argument
    if any(event.origin == f"{press.platform}:{press.origin}" and event.detail == move for event in events):
        return False
    since = [event for event in events[press.action.version + 1 :] if event.at <= press.acknowledged_at]
    if any(event.detail == move for event in since):
        return False  # A double tap.
    if press.platform == "telegram":
        return True
    # On Discord a refusal follows the acknowledgement, and can be lost. So only a move that was surely legal counts.
    seat = next(
        (seat for seat, held in enumerate(match.seats) if held.player and held.player.user_id == press.user), None
    )
    if since or seat is None or not CELL.fullmatch(move):
        return False
    if match.daily and (press.action.board_id, match.id) in replaced:
        return False  # A daily puzzle leaves its board with no event, when another size is picked.
    game = GAMES[match.game]
    last = next(
        event
        for event in events[press.action.version :: -1]
        if event.position or event.kind in (EventKind.UNDO, EventKind.REDO)
    )
    return move in game.rules.legal_moves(game.load(last.position or events[last.parent].position), seat)


def _faults_of(match, events):
    game, head = GAMES[match.game], 0
    if [event.sequence for event in events] != list(range(match.version + 1)):
        yield "its log has a gap"
    for event in events:
        if event.kind == EventKind.MOVE:
            if event.parent != head:
                yield f"move {event.sequence} was played in a position that had gone"
            if match.seats[event.seat].player and event.origin is None:
                yield f"move {event.sequence} answers no press of its own"
            if CELL.fullmatch(event.detail) and game.has_par(match.options.words) == (game.seats == 1):
                after = game.rules.apply(game.load(events[head].position), event.seat, event.detail, Random(0))
                if after != game.load(event.position):
                    yield f"move {event.sequence} did more or less than one move does"
        head = (
            event.sequence
            if event.position
            else event.parent
            if event.kind in (EventKind.UNDO, EventKind.REDO)
            else head
        )
    ends = sum(event.kind == EventKind.END for event in events) + bool(
        game.rules.outcome(game.load(events[head].position))
    )
    if ends != bool(match.result):
        yield f"it ended {ends} times"
    waited_for = match.timing.deadline or match.timing.wait is Wait.OVERDUE
    if match.status is Status.LIVE and not match.due:
        yield "nobody is due"
    if not match.result and (match.status is Status.CHALLENGE or len(match.players) > 1) and not waited_for:
        yield "it has no deadline"


def _results_due(stored):
    for match in stored.values():
        finished = match.status is Status.FINISHED and match.result.ending is not Ending.ABANDONED
        if duel_winner(match, stored[match.duel.twin_id]) if match.duel and match.duel.twin_id else finished:
            yield from ((match.id, player.id) for player in match.players)


def _best_scores(stored, logs):
    best = {}
    for match in stored:
        game = GAMES[match.game]
        if game.seats == 1 and match.result and match.result.ending is Ending.PLAYED and not match.help.used:
            score = game.rules.outcome(game.load(logs[match.id][match.head.sequence].position)).score
            variant = " ".join(match.options.words.intersection(game.variants))
            key = match.chat_id, match.players[0].id, match.game, match.options.size, variant
            best[key] = max(score, best.get(key, 0))
    return best
