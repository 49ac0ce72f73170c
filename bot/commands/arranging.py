"""The buttons that set games up: challenges, options, restarts and rematches."""

from dataclasses import replace

from bot.commands import arguments, daily, quotas
from bot.commands.starting import NEEDS_A_GROUP
from bot.commands.table import UNKNOWN_BUTTON, Table
from bot.commands.visit import Reply, Toast, Visit
from bot.errors import Refusal
from bot.games.contract import Options
from bot.i18n import _
from bot.referee import allowed, challenges, successors
from bot.referee.computer import DEFAULT_LEVEL
from bot.referee.moves import BOARD_CHANGED
from bot.screens.actions import Verb
from bot.storage import boards, players
from bot.storage.models import Board, Match, Notice, Status


def join(table: Table, argument: str) -> Reply:
    take_up(table.visit, table.match)
    return Toast(_("You are in. Good luck!"), only_if_slow=True)


def withdraw(table: Table, argument: str) -> Reply:
    challenges.withdraw(table.tx, table.match, table.visit.player)
    return None


def play_computer(table: Table, argument: str) -> Reply:
    table.seat()
    if not table.game.levels or table.match.invited:
        raise Refusal(UNKNOWN_BUTTON)
    challenges.play_computer(table.tx, table.match, DEFAULT_LEVEL)
    return None


def switch_on(table: Table, word: str) -> Reply:
    return _switch(table, word, on=True)


def switch_off(table: Table, word: str) -> Reply:
    return _switch(table, word, on=False)


def size(table: Table, number: str) -> Reply:
    chosen = _one_of(table.game.sizes_for(table.match.options.words), number)
    table.seat()
    allowed.insist(allowed.why_not_playing(table.match))
    if chosen == table.match.options.size:
        table.close_menu()
    elif table.match.day is not None:
        # This attempt has begun, and is kept to go on with.
        table.show(daily.attempt(table.visit, table.game, chosen))
    elif _must_ask(table):
        return table.ask(Verb.SIZE, chosen)
    else:
        _restart(table, replace(table.match.options, size=chosen))
        player = table.visit.player
        players.save(table.tx, replace(player, sizes={**player.sizes, table.game.name: chosen}))
    return None


def level(table: Table, number: str) -> Reply:
    seat, match, chosen = table.seat(), table.match, _one_of(table.game.levels, number)
    allowed.insist(allowed.why_no_restart(match))
    if chosen != match.level and not (match.fresh or match.assisted or table.sure):
        return table.ask(Verb.LEVEL, chosen)
    successors.change_level(table.tx, match, seat, chosen)
    return None


def swap(table: Table, argument: str) -> Reply:
    return table.ask(Verb.SWAP) if _must_ask(table) else _restart(table, table.match.options, swapped=True)


def restart(table: Table, argument: str) -> Reply:
    return table.ask(Verb.RESTART) if _must_ask(table) else _restart(table, table.match.options)


def same_deal(table: Table, argument: str) -> Reply:
    live = table.match.status is Status.LIVE
    if live and _must_ask(table):
        return table.ask(Verb.SAME_DEAL)
    show = table.show if live else table.visit.post_board
    show(_within_quota(table, successors.same_deal(table.tx, table.match, table.seat(), table.visit.chat)))
    return None


def rematch(table: Table, argument: str) -> Reply:
    seat = table.seat()
    if table.match.between_people and not table.match.invited and table.match.chat_id != table.visit.chat.id:
        raise Refusal(_("Your opponent cannot see this chat. Press Rematch in the group."))
    offered = successors.pending(table.tx, table.match)
    if offered and challenges.is_invited(offered, table.visit.player):
        take_up(table.visit, offered)
    else:
        following = _within_quota(table, successors.rematch(table.tx, table.match, seat, table.visit.chat))
        table.visit.post_board(following)
        if following.invited:
            _post_to_opponent(table, following)
    return None


def _within_quota(table: Table, match: Match) -> Match:
    quotas.check_room(table.tx, match, table.visit.player, table.visit.chat)
    return match


def take_up(visit: Visit, challenge: Match) -> None:
    joined = challenges.accept(visit.tx, challenge, visit.player, visit.chat)
    quotas.check_room(visit.tx, joined, visit.player, visit.chat)
    boards.notify(visit.tx, challenge.id, Notice.ACCEPTED, [challenge.challenger])
    if visit.chat.private and (asking := boards.of_match(visit.tx, challenge.id, visit.chat)):
        for board in asking:
            visit.show(board, joined)
    elif challenge.invited or joined.id != challenge.id:
        visit.post_board(joined)


def _post_to_opponent(table: Table, challenge: Match) -> None:
    """In the private chat where they played the last game."""
    played_on = boards.of_match(table.tx, table.match.twin_id or table.match.id)
    for chat in {board.chat for board in played_on if board.chat.id != table.visit.chat.id}:
        boards.add(table.tx, Board(0, challenge.id, chat))


def _switch(table: Table, word: str, *, on: bool) -> Reply:
    table.seat()
    match = table.match
    if word not in arguments.words_of(table.game) or word in ("watch", "daily", "invite"):
        raise Refusal(UNKNOWN_BUTTON)
    if match.status is Status.CHALLENGE and word != "duel":
        challenges.toggle(table.tx, match, word, on)
    elif word == "duel" and (table.visit.chat.private or table.visit.chat.inline):
        raise Refusal(NEEDS_A_GROUP)
    elif _must_ask(table):
        return table.ask(Verb.ON if on else Verb.OFF, word)
    else:
        _restart(table, table.game.switched(match.options, word, on))
    return None


def _must_ask(table: Table) -> bool:
    """Whether starting again needs a yes first. A yes from an older drawing does not cover the moves made since."""
    table.seat()
    allowed.insist(allowed.why_no_restart(table.match))
    if not allowed.has_work_to_lose(table.match):
        return False
    if table.sure and table.seen != table.match.version:
        raise Refusal(BOARD_CHANGED)
    return not table.sure


def _restart(table: Table, options: Options, *, swapped: bool = False) -> Reply:
    table.show(successors.restart(table.tx, table.match, table.seat(), options, table.visit.chat, swap=swapped))
    return None


def _one_of(choices: range, number: str) -> int:
    if number not in map(str, choices):
        raise Refusal(UNKNOWN_BUTTON)
    return int(number)
