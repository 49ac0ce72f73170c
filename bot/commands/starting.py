"""A game's own command: a puzzle, a game against the computer, or a challenge."""

from dataclasses import replace

from bot.commands import arguments, daily, quotas
from bot.commands.arguments import Arguments
from bot.commands.requests import Command
from bot.commands.visit import Page, Reply, Visit
from bot.errors import Refusal
from bot.games.contract import Options
from bot.games.registry import GAMES, AnyGame
from bot.i18n import _
from bot.referee import challenges, invitations, log, moves, watching
from bot.referee.computer import DEFAULT_LEVEL
from bot.screens import pages
from bot.storage import players
from bot.storage.models import Occupant, User

NEEDS_A_GROUP = _("A friend cannot see this chat. Add me to a group and challenge them there, or send /invite.")
INVITE_IN_PRIVATE = _("Invitations are made in a private chat with me. Here, just send the game's command.")


def start_game(visit: Visit, command: Command) -> Reply:
    game = GAMES[command.name.casefold()]
    given = arguments.parse(game, command.text)
    if command.anonymous:
        repeated = [f"/{game.name}", str(given.number or ""), *sorted(given.words), f"@{given.username or ''}"]
        data = " ".join(part for part in repeated if part.strip("@"))
        return Page(pages.take_seat(visit.chat.language, game, data))

    if "daily" in given.words:
        if command.friend:
            raise Refusal(arguments.daily_takes_only_a_size(game))
        return daily.offer(visit, game, given.number)

    level = (given.number or (DEFAULT_LEVEL if command.names_the_bot else None)) if game.levels else None
    friend = command.friend or _replied_friend(visit, command, given, level)
    named, inviting = bool(friend or given.username), "invite" in given.words
    duel = {"duel"} if (named or inviting) and game.seats == 1 else set()
    options = Options(_size(visit, game, given), given.words | duel)
    me = Occupant(visit.player)
    waiting = log.draft(game.name, options, (me, Occupant())[: game.seats], visit.chat.id)
    if inviting:
        if not visit.chat.private:
            raise Refusal(INVITE_IN_PRIVATE)
        if named or level or "watch" in options.words:
            raise Refusal(_("An invitation is for whoever gets its code. Example: /{game} invite", game=game.name))
        match = invitations.issue(visit.tx, waiting)
    elif "watch" in options.words:
        if named:
            raise Refusal(_("The computer plays itself, so name no friend. Example: /{game} watch", game=game.name))
        match = watching.start(visit.tx, game.name, options, level or DEFAULT_LEVEL, visit.player, visit.chat)
    elif named or "duel" in options.words or (game.seats > 1 and level is None and not visit.chat.private):
        _check_challenge(visit, game, friend, given, level)
        invitee = players.meet(visit.tx, visit.chat.platform, friend, visit.chat.server) if friend else None
        match = challenges.issue(visit.tx, replace(waiting, invitee=invitee, invited_username=given.username))
    else:
        seats = (me, Occupant(level=level or DEFAULT_LEVEL))[: game.seats]
        match = moves.begin(visit.tx, log.create(visit.tx, log.draft(game.name, options, seats, visit.chat.id)))
    quotas.check_room(visit.tx, match, visit.player, visit.chat)
    visit.post_board(match)
    return None


def _replied_friend(visit: Visit, command: Command, given: Arguments, level: int | None) -> User | None:
    """A reply challenges its target, unless the command itself says whom to play."""
    says_whom = given.username or level or command.names_the_bot or "watch" in given.words
    return None if says_whom or visit.chat.private else command.replied_user


def _size(visit: Visit, game: AnyGame, given: Arguments) -> int:
    if len(sizes := game.sizes_for(given.words)) == 1:
        return sizes[0]
    return given.number or visit.player.sizes.get(game.name, visit.limits.columns)


def _check_challenge(visit: Visit, game: AnyGame, friend: User | None, given: Arguments, level: int | None) -> None:
    if friend and friend.is_bot:
        if game.levels:
            raise Refusal(
                _("Bots cannot be challenged. To play the computer: {example}", example=arguments.example(game))
            )
        raise Refusal(_("Bots cannot be challenged. To play alone: {example}", example=arguments.example(game)))
    if friend and given.username:
        raise Refusal(_("Name one friend only."))
    if visit.chat.private:
        raise Refusal(NEEDS_A_GROUP)
    if level:
        raise Refusal(_("Give a level or a friend, not both. Example: {example}", example=arguments.example(game)))
