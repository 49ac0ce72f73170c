"""The buttons that set games up: challenges, options, restarts and rematches."""

from dataclasses import replace

from bot.club import pestering
from bot.commands import arguments, daily, quotas
from bot.commands.context import UNKNOWN_BUTTON, BoardContext, RequestContext
from bot.commands.requests import Reply, Toast
from bot.commands.starting import NEEDS_A_GROUP, remember_level
from bot.errors import Refusal
from bot.games.contract import Options
from bot.i18n import _
from bot.match import actions
from bot.match.model import Match, Status, draft, require
from bot.match.modes import Duel
from bot.referee import referee, starting
from bot.referee import rematch as rematches
from bot.screens import names
from bot.storage import boards, people
from bot.storage.models.messages import Board

# Challenges


def join(on: BoardContext, argument: str) -> Reply:
    take_up(on.context, on.match, on.seen)
    return Toast(_("You are in. Good luck!"), only_if_slow=True)


def take_up(context: RequestContext, challenge: Match, seen: int | None = None) -> None:
    """Accept a challenge, and show the game here unless the challenge's own board will."""
    joined = starting.accept(context.tx, challenge, context.player, context.chat, seen)
    pestering.accept(context.tx, challenge.players[0], context.player)
    quotas.check_room(context, joined)
    if context.chat.private and (asking := boards.of_match(context.tx, challenge.id, context.chat)):
        for board in asking:
            context.show(board, joined)
    elif challenge.invitation or joined.id != challenge.id:
        context.post_board(joined)


def withdraw(on: BoardContext, argument: str) -> Reply:
    on.act(actions.Withdraw())
    return None


def play_computer(on: BoardContext, argument: str) -> Reply:
    if not on.game.levels or on.match.invitation:
        raise Refusal(UNKNOWN_BUTTON)
    player = on.context.player
    starting.start_alone(on.tx, on.match, actions.SeatComputer(player.level_in(on.game.name), by=player))
    return None


# Options


def switch_on(on: BoardContext, word: str) -> Reply:
    return _challenge_to_a_duel(on) if word == "duel" and on.game.seats == 1 else _switch(on, word, to=True)


def switch_off(on: BoardContext, word: str) -> Reply:
    return _switch(on, word, to=False)


def _switch(on: BoardContext, word: str, *, to: bool) -> Reply:
    if on.match.status is Status.CHALLENGE and word in names.of_switches(on.game):
        on.act(actions.SetOption(word, to))
        return None
    if word not in names.of_switches(on.game):
        raise Refusal(UNKNOWN_BUTTON)
    return _restart(on, on.game.switched(on.match.options, word, to) if word in on.game.words else on.match.options)


def clock(on: BoardContext, control: str) -> Reply:
    """Such as `5-3`. With none, there is to be no clock."""
    on.act(actions.SetClock(arguments.take_clock(control.replace("-", "+"))[0]))
    return None


def take_seat(on: BoardContext, seat: str) -> Reply:
    on.act(actions.TakeSeat(_one_of(range(on.game.seats), seat)))
    return None


def _challenge_to_a_duel(on: BoardContext) -> Reply:
    on.seat()
    chat = on.context.chat
    if chat.private or chat.inline:
        raise Refusal(NEEDS_A_GROUP)
    old = on.act(actions.Abandon())
    on.show(starting.challenge(on.tx, draft(old.game, old.options, old.seats, chat.id, Duel())))
    return None


def size(on: BoardContext, number: str) -> Reply:
    chosen, player = _one_of(on.game.sizes_for(on.match.options.words), number), on.context.player
    on.seat()
    require(on.match.why_not_playing())
    if chosen == on.match.options.size:
        on.close_menu()
    elif on.match.daily:
        # This attempt has begun, and is kept to go on with.
        on.show(daily.attempt(on.context, on.game, chosen))
    else:
        _restart(on, replace(on.match.options, size=chosen))
        people.save_player(on.tx, replace(player, sizes={**player.sizes, on.game.name: chosen}))
    return None


def level(on: BoardContext, number: str) -> Reply:
    changed = on.act(actions.ChangeLevel(_one_of(on.game.levels, number)))
    remember_level(on.context, changed)
    if changed is on.match:
        on.close_menu()
    return None


def _one_of(choices: range, number: str) -> int:
    if number not in map(str, choices):
        raise Refusal(UNKNOWN_BUTTON)
    return int(number)


# Another game


def swap(on: BoardContext, argument: str) -> Reply:
    return _restart(on, on.match.options, swapped=True)


def restart(on: BoardContext, argument: str) -> Reply:
    return _restart(on, on.match.options)


def _restart(on: BoardContext, options: Options, *, swapped: bool = False) -> Reply:
    seat = on.seat()
    on.show(rematches.start_afresh(on.tx, on.act(actions.Abandon()), seat, options, on.context.chat, swap=swapped))
    return None


def same_deal(on: BoardContext, argument: str) -> Reply:
    on.seat()
    live = on.match.status is Status.LIVE
    again = rematches.same_deal(on.tx, on.act(actions.Abandon()) if live else on.match, on.context.chat)
    quotas.check_room(on.context, again)
    (on.show if live else on.context.post_board)(again)
    return None


def rematch(on: BoardContext, argument: str) -> Reply:
    """Against the computer, the argument may be another level."""
    seat, match, context = on.seat(), on.match, on.context
    other_level = _one_of(on.game.levels, argument) if argument and match.level else None
    if match.between_people and not match.invitation and match.chat_id != context.chat.id:
        raise Refusal(_("Your opponent cannot see this chat. Press Rematch in the group."))
    offered = rematches.pending(on.tx, match)
    if offered and offered.challenge and offered.challenge.names(context.player):
        take_up(context, offered)
        return None
    following = rematches.rematch(on.tx, match, seat, context.chat, other_level)
    quotas.check_room(context, following)
    remember_level(context, following)
    context.post_board(following)
    if following.invitation:
        # The opponent is asked in the private chat where they played the last game.
        played_on = boards.of_match(on.tx, (referee.twin_of(on.tx, match) or match).id)
        for chat in {board.chat for board in played_on if board.chat.id != context.chat.id}:
            boards.add(on.tx, Board(chat=chat, match_id=following.id))
    return None
