"""No move may be lost or repeated, no game stuck, and every result must be counted once."""

from bisect import bisect
from collections import Counter, defaultdict
from functools import lru_cache
from operator import attrgetter
from random import Random

from bot.commands.dispatcher import DOUBLE_TAP_SECONDS
from bot.games.registry import GAMES
from bot.match.model import Ending, EventKind, Status, duel_winner
from bot.match.timing import Wait
from bot.screens.buttons import Verb
from tests.soak.presses import LATEST_REPLY
from tests.world import CELL

AFTERMATH = 30
"""Seconds, by the bot's clock, on each side of an outage in which a press may be turned away."""


def count(history, witness):
    """What has been played."""
    figures, inline = Counter(), {chat.id for chat in history.rows("chats") if chat.inline}
    for match in history.matches.values():
        if match.status is Status.FINISHED:
            kinds = {"with a clock": match.timing.clock, "in a tournament": match.tournament_id, "puzzle": match.tactic}
            kinds |= {"from the queue": match.between_strangers, "inline": match.chat_id in inline, match.game: True}
            figures.update(f"finished: {kind}" for kind, is_so in kinds.items() if is_so)
    forgotten = {player.id for player in history.rows("players") if not player.name}
    for row in history.rows("results"):
        if row.rated and (row.player_id < row.opponent_id or row.opponent_id in forgotten):
            match = history.matches[row.match_id]
            endings = {half.result.ending for half in _halves(history, match) if half.result}
            figures.update({"rated games": 1, "rated games: played out": endings == {Ending.PLAYED}})
    figures["people forgotten"] = sum(person.forgotten for person in witness.people.left)
    return figures


def _halves(history, match):
    return [match, history.matches[match.duel.twin_id]] if match.duel and match.duel.twin_id else [match]


def lost_moves(history, witness, presses, figures):
    for number, version in set(witness.newest.values()):
        if (match := history.matches.get(number)) is None:
            if not _may_be_deleted(number, witness):
                yield f"match {number} was shown and is lost"
        elif match.version < version:
            yield f"version {version} of match {number} was shown and is lost"
    by_user, by_match = defaultdict(list), defaultdict(list)
    for press in presses:
        by_user[press.user] += [press] * (press.platform != "web")
        if press.is_a_move_taken:
            by_match[press.action.match_id].append(press)
    for number in by_match.keys() & history.matches.keys():
        match, events = history.matches[number], history.log(number)
        stored = {(event.origin, event.detail) for event in events}
        figures["acknowledged moves"] += len({(press.user, press.action) for press in by_match[number]})
        for press in by_match[number]:
            if (press.origin, press.action.argument) not in stored and _lost(press, match, events, witness):
                own = by_user[press.user] if press.platform != "web" else []
                start = bisect(own, press.sent_at - LATEST_REPLY, key=_SENT)
                if not any(
                    _doubles(each, press) for each in own[start : bisect(own, press.acknowledged_at, key=_SENT)]
                ):
                    told = [each.told for each in own if each.action == press.action]
                    yield f"{press.origin} {press.action} at {press.sent_at} is lost from {match.game}; told {told}"


_SENT = attrgetter("sent_at")


def _may_be_deleted(match_id, witness):
    """`/forget` deletes the games that someone has played alone."""
    people, chat = witness.people, witness.chats.get(match_id)
    left = {person.name for person in (people.ever_in(chat) if chat else people.left) if person.left_at}
    return left and witness.movers[match_id] <= left


def _doubles(first, second):
    """Whether the bot may have taken two presses of one person for a double tap. A repeat excuses nothing."""
    handled_by = first.handled_by or first.sent_at + LATEST_REPLY
    if first.action == second.action or handled_by < second.sent_at - DOUBLE_TAP_SECONDS:
        return False
    if first.spot[0] is not second.spot[0]:
        return first.action is None or first.action.verb is not Verb.MOVE
    return first.spot[1] != second.spot[1] or first.spot[2] == second.spot[2]


def _lost(press, match, events, witness):
    """Whether a move that is not stored should have been."""
    move = press.action.argument
    since = [event for event in events[press.action.version + 1 :] if event.at <= press.acknowledged_at]
    if any(event.detail == move for event in since):
        return False  # A double tap.
    if any(event.kind == EventKind.ASK for event in since) and not GAMES[match.game].is_turn(move):
        return False  # It led to a question, such as whether to discard a fleet.
    if press.platform != "discord":
        return True
    # On Discord a refusal follows the acknowledgement, and can be lost. So only a move that was surely legal counts,
    # and none that may have been turned away.
    if any(down - AFTERMATH < press.sent_at < up + AFTERMATH for down, up in witness.turning_away + witness.outages):
        return False
    seat = next(
        (seat for seat, held in enumerate(match.seats) if held.player and held.player.user_id == press.user), None
    )
    if since or seat is None or not CELL.fullmatch(move):
        return False
    if match.daily and (press.action.board_id, match.id) in witness.replaced:
        return False  # A daily puzzle leaves its board with no event, when another size is picked.
    game = GAMES[match.game]
    last = next(
        event
        for event in events[press.action.version :: -1]
        if event.position or event.kind in (EventKind.UNDO, EventKind.REDO)
    )
    return move in game.rules.legal_moves(game.load(last.position or events[last.parent].position), seat)


def wrong_logs(history):
    for match in history.matches.values():
        yield from (f"match {match.id}: {fault}" for fault in _faults_of(match, history.log(match.id)))


def _faults_of(match, events):
    game, head = GAMES[match.game], 0
    load = lru_cache(2)(game.load)
    if [event.sequence for event in events] != list(range(match.version + 1)):
        yield "its log has a gap"
    for event in events:
        if event.kind == EventKind.MOVE:
            if event.parent != head:
                yield f"move {event.sequence} was played in a position that had gone"
            if match.seats[event.seat].player and event.origin is None and not match.tactic:
                yield f"move {event.sequence} answers no press of its own"
            if CELL.fullmatch(event.detail) and game.has_par(match.options.words) == (game.seats == 1):
                after = game.rules.apply(load(events[head].position), event.seat, event.detail, Random(0))
                if after != load(event.position):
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
    ends = ends or bool(match.duel and match.void)  # Against a rival who never began, a first move ends it.
    if ends != bool(match.result) and not (match.tactic or match.lesson):
        yield f"it ended {ends} times"
    waited_for = match.timing.deadline or match.timing.wait is Wait.OVERDUE
    if match.status is Status.LIVE and not match.due:
        yield "nobody is due"
    if not match.result and (match.status is Status.CHALLENGE or len(match.players) > 1) and not waited_for:
        yield "it has no deadline"


def wrong_results(history):
    if {tuple(row[:5]): row.score for row in history.rows("records")} != _best_scores(history):
        yield "the records are not the best scores of the finished games"
    results = history.rows("results")
    if odd := {(row.match_id, row.player_id) for row in results} ^ set(_results_due(history)):
        yield f"the results are not one for each person in each decided game: {sorted(odd)[:10]}"
    rated = {(row.player_id, row.game): row.games for row in history.rows("ratings") if row.game in GAMES}
    if rated != Counter((row.player_id, row.game) for row in results if row.rated):
        yield "the ratings have not counted each rated result once"


def _results_due(history):
    for match in history.matches.values():
        halves = _halves(history, match)
        finished = match.status is Status.FINISHED and match.result.ending not in (Ending.ABANDONED, Ending.VOID)
        if duel_winner(*halves) if len(halves) > 1 else finished and not (match.tactic or match.lesson):
            yield from ((match.id, player.id) for player in match.players if not player.forgotten)


def _best_scores(history):
    best = {}
    for match in history.matches.values():
        game, played = GAMES[match.game], match.result and match.result.ending is Ending.PLAYED
        if (
            game.seats == 1
            and played
            and match.chat_id
            and not (match.help.used or match.lesson or match.players[0].forgotten)
        ):
            score = game.rules.outcome(game.load(history.log(match.id)[match.head.sequence].position)).score
            variant = " ".join(match.options.words.intersection(game.variants))
            key = match.chat_id, match.players[0].id, match.game, match.options.size, variant
            best[key] = max(score, best.get(key, score))
    return best
