"""Every command and every button, and what handles it. The platforms' command menus are made from this."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.commands import (
    arguments,
    arranging,
    club,
    daily,
    inviting,
    links,
    playing,
    reading,
    secrets,
    starting,
    studying,
    table,
    watching,
)
from bot.commands.requests import Command
from bot.commands.table import Table
from bot.commands.visit import Page, Reply, Visit
from bot.games.registry import GAMES, AnyGame
from bot.i18n import Words, _, join
from bot.screens import pages
from bot.screens.actions import Verb
from bot.storage.models import User

Handler = Callable[[Visit, Command], Reply]
TableHandler = Callable[[Table, str], Reply]


@dataclass(frozen=True)
class Option:
    """For platforms whose commands have typed options. A `bool` that is set stands for its own name as a word."""

    name: str
    type: type[int | bool | str | User]
    description: Words
    required: bool = False
    numbers: range | None = None
    choices: tuple[tuple[str, Words], ...] = ()


@dataclass(frozen=True)
class Entry:
    description: Words
    handler: Handler
    options: tuple[Option, ...] = ()


def _game_entry(game: AnyGame) -> Entry:
    name, meaning = ("level", _("The computer's level")) if game.levels else ("size", _("The side of the board"))
    options = (
        Option(name, int, meaning, numbers=arguments.numbers_of(game)),
        Option("opponent", User, _("A friend to challenge")),
        *(Option(word, bool, meaning) for word, meaning in arguments.words_of(game).items()),
    )
    return Entry(join(": ", game.look.TITLE, game.look.SUMMARY), starting.start_game, options)


def _at_table(handler: TableHandler) -> Handler:
    return lambda visit, command: handler(table.addressed(visit, command), "")


def _move(visit: Visit, command: Command) -> Reply:
    return playing.typed_move(table.addressed(visit, command), arguments.tidy(command.text))


def _help(visit: Visit, command: Command) -> Reply:
    return Page(pages.help_page(visit.player.language, [(name, entry.description) for name, entry in COMMANDS.items()]))


_TITLES = tuple((name, game.look.TITLE) for name, game in GAMES.items())
_WHICH_GAME = Option("game", str, _("Which game"), choices=_TITLES)

COMMANDS = {
    "start": Entry(_("Pick a game, or continue one"), links.start),
    **{name: _game_entry(game) for name, game in GAMES.items()},
    "daily": Entry(
        _("Today's deal, the same for all"),
        daily.today,
        (Option("size", int, _("The side of the board"), numbers=daily.GAME.sizes),),
    ),
    "move": Entry(_("Move by typing a cell, such as e5"), _move, (Option("cell", str, _("Such as e5"), True),)),
    "board": Entry(_("Post your board again"), reading.board),
    "hint": Entry(_("Ask for a hint"), _at_table(playing.hint)),
    "undo": Entry(_("Take back your move"), _at_table(playing.undo)),
    "resign": Entry(_("Give up the game"), _at_table(playing.resign)),
    "records": Entry(_("Best puzzle scores"), reading.show_records),
    "top": Entry(_("The best players of this chat"), club.top, (_WHICH_GAME,)),
    "stats": Entry(
        _("Your ratings and results"), club.stats, (Option("player", User, _("Someone who plays in this chat")),)
    ),
    "invite": Entry(_("Invite a friend to play in private"), inviting.invite),
    "join": Entry(_("Take up an invitation"), inviting.join, (Option("code", str, _("The invitation's code"), True),)),
    "rules": Entry(_("How to play"), reading.rules, (_WHICH_GAME,)),
    "settings": Entry(_("Language and style"), reading.settings),
    "forget": Entry(_("Delete your data"), club.forget),
    "help": Entry(_("All the commands"), _help),
}

BUTTONS: dict[Verb, TableHandler] = {
    Verb.MOVE: playing.move,
    Verb.WINDOW: playing.shift,
    Verb.MENU: playing.menu,
    Verb.BLANK: playing.blank,
    Verb.HINT: playing.hint,
    Verb.UNDO: playing.undo,
    Verb.REDO: playing.redo,
    Verb.RESIGN: playing.resign,
    Verb.DRAW: playing.draw,
    Verb.AGREE: playing.agree,
    Verb.REFUSE: playing.refuse,
    Verb.CLAIM: playing.claim,
    Verb.PRIVATE: playing.go_private,
    Verb.SECRET: secrets.show,
    Verb.PAUSE: watching.pause,
    Verb.STEP: watching.step,
    Verb.STOP: watching.stop,
    Verb.JOIN: arranging.join,
    Verb.WITHDRAW: arranging.withdraw,
    Verb.COMPUTER: arranging.play_computer,
    Verb.ON: arranging.switch_on,
    Verb.OFF: arranging.switch_off,
    Verb.SIZE: arranging.size,
    Verb.LEVEL: arranging.level,
    Verb.SWAP: arranging.swap,
    Verb.RESTART: arranging.restart,
    Verb.SAME_DEAL: arranging.same_deal,
    Verb.REMATCH: arranging.rematch,
    Verb.REVIEW: studying.review,
    Verb.RETRY: studying.retry,
    Verb.REPLAY: studying.replay,
    Verb.SHARE: studying.share,
}
