"""A game's own command: a puzzle, a game against the computer, or a challenge."""

from dataclasses import replace

from bot.commands import arguments, daily, quotas
from bot.commands.arguments import Arguments
from bot.commands.context import RequestContext
from bot.commands.requests import Command, Page, Reply
from bot.errors import Refusal
from bot.games.contract import Options
from bot.games.registry import GAMES, AnyGame
from bot.i18n import _
from bot.match.model import Match, Occupant, draft
from bot.match.modes import Duel, Exhibition
from bot.match.timing import GameClock, Timing
from bot.referee import starting
from bot.screens import pages
from bot.storage import people
from bot.storage.models.chats import User

WATCHED_LEVEL = 2
NEEDS_A_GROUP = _("A friend cannot see this chat. Add me to a group and challenge them there, or send /invite.")
INVITE_IN_PRIVATE = _("Invitations are made in a private chat with me. Here, just send the game's command.")


def start_game(context: RequestContext, command: Command) -> Reply:
    game = GAMES[command.name.casefold()]
    given = arguments.parse(game, command.text)
    if command.anonymous:
        return Page(pages.take_seat(context.chat.language, game, f"/{game.name} {given}".rstrip()))

    if "daily" in given.words:
        if command.friend:
            raise Refusal(arguments.daily_takes_only_a_size(game))
        return daily.offer(context, game, given.number)

    usual = WATCHED_LEVEL if "watch" in given.words else context.player.level_in(game.name)
    level = (given.number or (usual if command.names_the_bot else None)) if game.levels else None
    friend = command.friend or _replied_friend(context, command, given, level)
    named, inviting = bool(friend or given.username), "invite" in given.words
    options = Options(_size(context, game, given), given.words.intersection(game.words))
    me, tx = Occupant(context.player), context.tx
    duel = game.seats == 1 and bool(named or inviting or given.clock or "duel" in given.words)
    order = -1 if game.seats > 1 and "white" in given.words else 1
    seats = (me, Occupant())[: game.seats][::order]
    timing = Timing("slow" in given.words, clock=GameClock(given.clock) if given.clock else None)
    waiting = replace(draft(game.name, options, seats, context.chat.id, Duel() if duel else None), timing=timing)
    if given.clock and (level or "watch" in given.words or (context.chat.private and not (inviting or named))):
        example = f"/{game.name} {given.clock}{' invite' * context.chat.private}"
        raise Refusal(_("A clock is for a game between people. Send /play, or: {example}", example=example))
    if inviting:
        if not context.chat.private:
            raise Refusal(INVITE_IN_PRIVATE)
        if named or level or "watch" in given.words:
            raise Refusal(_("An invitation is for whoever gets its code. Example: /{game} invite", game=game.name))
        invitation = starting.new_invitation(tx)
        match = starting.challenge(tx, replace(waiting, mode=Duel(invitation=invitation) if duel else invitation))
    elif "watch" in given.words:
        if named:
            raise Refusal(_("The computer plays itself, so name no friend. Example: /{game} watch", game=game.name))
        computers = (Occupant(level=level or usual),) * 2
        match = starting.begin(tx, draft(game.name, options, computers, context.chat.id, Exhibition(context.player.id)))
    elif named or duel or (game.seats > 1 and level is None and not context.chat.private):
        _check_challenge(context, game, friend, given, level)
        invitee = people.meet(tx, context.chat.platform, friend, context.chat.server) if friend else None
        match = starting.challenge(tx, waiting, invitee, given.username, unrated="unrated" in given.words)
    else:
        seats = (me, Occupant(level=level or usual))[: game.seats][::order]
        match = starting.begin(tx, draft(game.name, options, seats, context.chat.id))
        remember_level(context, match)
    quotas.check_room(context, match)
    context.post_board(match)
    return None


def remember_level(context: RequestContext, match: Match) -> None:
    """The player has begun this game or changed its level. If it is against the computer, their next is as hard."""
    player = context.player
    if match.level and not match.resumed and match.level != player.level_in(match.game):
        context.player = people.save_player(
            context.tx, replace(player, levels={**player.levels, match.game: match.level})
        )


def _replied_friend(context: RequestContext, command: Command, given: Arguments, level: int | None) -> User | None:
    """A reply challenges its target, unless the command itself says whom to play."""
    says_whom = given.username or level or command.names_the_bot or "watch" in given.words
    return None if says_whom or context.chat.private else command.replied_user


def _size(context: RequestContext, game: AnyGame, given: Arguments) -> int:
    if len(sizes := game.sizes_for(given.words)) == 1:
        return sizes[0]
    return given.number or context.player.sizes.get(game.name, context.limits.columns)


def _check_challenge(
    context: RequestContext, game: AnyGame, friend: User | None, given: Arguments, level: int | None
) -> None:
    if friend and friend.is_bot:
        if game.levels:
            raise Refusal(
                _("Bots cannot be challenged. To play the computer: {example}", example=arguments.example(game))
            )
        raise Refusal(_("Bots cannot be challenged. To play alone: {example}", example=arguments.example(game)))
    if friend and given.username:
        raise Refusal(_("Name one friend only."))
    if context.chat.private:
        raise Refusal(NEEDS_A_GROUP)
    if level:
        raise Refusal(_("Give a level or a friend, not both. Example: {example}", example=arguments.example(game)))
