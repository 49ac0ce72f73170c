"""A game's own command: a puzzle, a game against the computer, or a challenge."""

from dataclasses import replace

from bot.commands import arguments, quotas
from bot.commands.arguments import Arguments
from bot.commands.requests import Command
from bot.commands.visit import Page, Reply, Visit
from bot.errors import Refusal
from bot.games.contract import Options
from bot.games.registry import GAMES, AnyGame
from bot.i18n import _
from bot.referee import challenges, log, moves, watching
from bot.referee.computer import DEFAULT_LEVEL
from bot.screens import pages
from bot.storage import players
from bot.storage.models import Occupant, User

NEEDS_A_GROUP = _("A friend cannot see this chat. Add me to a group and challenge them there.")


def start_game(visit: Visit, command: Command) -> Reply:
    game = GAMES[command.name.casefold()]
    given = arguments.parse(game, command.text)
    if command.anonymous:
        repeated = [f"/{game.name}", str(given.number or ""), *sorted(given.words), f"@{given.username or ''}"]
        data = " ".join(part for part in repeated if part.strip("@"))
        return Page(pages.take_seat(visit.chat.language, game, data))

    level = given.number if game.levels else None
    friend = command.friend or _replied_friend(visit, command, given, level)
    named = bool(friend or given.username)
    options = Options(_size(visit, game, given), given.words | ({"duel"} if named and game.seats == 1 else set()))
    me = Occupant(visit.player)
    if "watch" in options.words:
        if named:
            raise Refusal(_("The computer plays itself, so name no friend. Example: /{game} watch", game=game.name))
        match = watching.start(visit.tx, game.name, options, level or DEFAULT_LEVEL, visit.player, visit.chat)
    elif named or "duel" in options.words or (game.seats > 1 and level is None and not visit.chat.private):
        _check_challenge(visit, game, friend, given, level)
        draft = log.draft(game.name, options, (me, Occupant())[: game.seats], visit.chat.id)
        invitee = players.meet(visit.tx, visit.chat.platform, friend) if friend else None
        match = challenges.issue(visit.tx, replace(draft, invitee=invitee, invited_username=given.username))
    else:
        seats = (me, Occupant(level=level or DEFAULT_LEVEL))[: game.seats]
        match = moves.begin(visit.tx, log.create(visit.tx, log.draft(game.name, options, seats, visit.chat.id)))
    quotas.check_room(visit.tx, match, visit.player, visit.chat)
    visit.post_board(match)
    return None


def _replied_friend(visit: Visit, command: Command, given: Arguments, level: int | None) -> User | None:
    """A reply challenges its target, unless the command itself says whom to play."""
    return None if given.username or level or "watch" in given.words or visit.chat.private else command.replied_user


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
