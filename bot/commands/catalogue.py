"""Every command and every button, and what handles it. The platforms' command menus are made from this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Flag, auto
from functools import cache

from bot.commands import (
    admin,
    archive,
    arguments,
    blocking,
    club,
    daily,
    inviting,
    learning,
    links,
    opening,
    playing,
    queue,
    reading,
    records,
    reminding,
    reviewing,
    rulebook,
    setup,
    starting,
    tactics,
    tournament,
)
from bot.commands.context import BoardContext, RequestContext, addressed_board
from bot.commands.requests import Command, Page, Reply
from bot.games.registry import GAMES, AnyGame
from bot.i18n import Words, _, join
from bot.screens import help as help_screen
from bot.screens import pages
from bot.screens.buttons import Verb
from bot.screens.screen import File
from bot.screens.tables import PERIODS
from bot.screens.tournament import FORMATS
from bot.storage.models.chats import User

Handler = Callable[[RequestContext, Command], Reply]
BoardHandler = Callable[[BoardContext, str], Reply]


@dataclass(frozen=True)
class Option:
    """For platforms whose commands have typed options. A `bool` that is set stands for its own name as a word."""

    name: str
    type: type[int | bool | str | User | File]
    description: Words
    required: bool = False
    numbers: range | None = None
    choices: tuple[tuple[str, Words], ...] = ()


class Listed(Flag):
    """Whose command menu holds a command, on a platform that has several. It can be typed anywhere."""

    PRIVATE = auto()
    GROUP = auto()
    ADMINS = auto()
    """A group's admins, who get its other commands too."""


@dataclass(frozen=True)
class Entry:
    description: Words
    handler: Handler
    options: tuple[Option, ...] = ()
    listed: Listed = Listed.PRIVATE | Listed.GROUP

    @property
    def takes_a_file(self) -> bool:
        return any(option.type is File for option in self.options)


def _game_entry(game: AnyGame) -> Entry:
    name, meaning = ("level", _("The computer's level")) if game.levels else ("size", _("The side of the board"))
    options = (
        Option(name, int, meaning, numbers=arguments.numbers_of(game)),
        Option("opponent", User, _("A friend to challenge")),
        Option("clock", str, _("Minutes each, plus seconds a move, such as 5+3")),
        *(Option(word, bool, meaning) for word, meaning in arguments.words_of(game).items()),
    )
    return Entry(join(": ", game.look.TITLE, game.look.SUMMARY), starting.start_game, options)


def _as_button(verb: Verb) -> Handler:
    """The handler of a command that does what a button does, on the board that the command is aimed at."""
    return lambda context, command: addressed_board(context, command).handle(BUTTONS[verb], verb)


def _move(context: RequestContext, command: Command) -> Reply:
    return addressed_board(context, command).handle(playing.typed_move, Verb.MOVE, arguments.tidy(command.text))


def _help(context: RequestContext, command: Command) -> Reply:
    language, topic = context.player.language, arguments.tidy(command.text)
    if topic not in help_screen.TOPICS:
        return Page(help_screen.index(language))
    if topic == "options":
        return Page(help_screen.of_options(language, {name: arguments.words_of(game) for name, game in GAMES.items()}))
    described = {name: entry.description for name, entry in commands(web=context.limits.web_url is not None).items()}
    return Page(help_screen.of_topic(language, topic, described, private=context.chat.private))


@cache
def commands(*, web: bool = False) -> Mapping[str, Entry]:
    """Every command by name, in the order of the menus. `/open` is among them only for a bot with a web board."""
    titles = tuple((name, game.look.TITLE) for name, game in GAMES.items())
    which_game = Option("game", str, _("Which game"), choices=titles)
    words = dict.fromkeys(word for game in GAMES.values() for word in arguments.spellings_of(game) if word.isascii())
    which_option = Option("option", str, _("Which option"), choices=tuple((word, word) for word in words))
    whom = Option("player", User, _("Someone who plays in this chat"))
    which_period = Option("period", str, _("Count only this chat's recent games"), choices=tuple(PERIODS.items()))
    with_tactics = replace(which_game, choices=tuple(each for each in titles if GAMES[each[0]].has_tactics))
    return {
        "start": Entry(_("Pick a game, or continue one"), links.start),
        **{name: _game_entry(game) for name, game in GAMES.items()},
        "play": Entry(_("Find an opponent, who will see your name"), queue.play, (which_game,), listed=Listed.PRIVATE),
        "daily": Entry(
            _("Today's deal, the same for all"),
            daily.today,
            (
                Option("size", int, _("The side of the board"), numbers=daily.GAME.sizes),
                Option(reminding.WORD, bool, pages.REMINDER[0]),
            ),
        ),
        "tournament": Entry(
            _("Open a tournament in this group"),
            tournament.tournament,
            (
                which_game,
                Option("format", str, _("Which format"), choices=tuple(FORMATS.items())),
                Option("clock", str, _("Such as {example}", example="5+3")),
                Option("length", str, _("Such as 30m, 5 rounds, or 3d for a league's round")),
                Option("start", str, _("Such as {example}", example="in 15m, 19:30 UTC")),
                Option("options", str, _("Such as {example}", example="unrated, renju, 8x8")),
            ),
            listed=Listed.GROUP,
        ),
        "puzzle": Entry(_("Solve a position from real play"), tactics.puzzle, (with_tactics,)),
        "move": Entry(_("Move by typing a cell, such as e5"), _move, (Option("cell", str, _("Such as e5"), True),)),
        "board": Entry(_("Post your board again"), reading.board),
        **({"open": Entry(_("Play on the web board"), opening.open_on_the_web)} if web else {}),
        "hint": Entry(_("Ask for a hint"), _as_button(Verb.HINT)),
        "undo": Entry(_("Take back your move"), _as_button(Verb.UNDO)),
        "resign": Entry(_("Give up the game"), _as_button(Verb.RESIGN)),
        "records": Entry(_("Best puzzle scores"), reading.show_records),
        "top": Entry(_("The best players"), club.top, (which_game, which_period)),
        "games": Entry(
            _("All your games"),
            archive.games,
            (which_game, Option("opponent", User, _("Against whom?"))),
        ),
        "stats": Entry(_("Your ratings and results"), club.stats, (whom,)),
        "invite": Entry(_("Invite a friend to play in private"), inviting.invite, listed=Listed.PRIVATE),
        "join": Entry(
            _("Take up an invitation"),
            inviting.join,
            (Option("code", str, _("The invitation's code"), True),),
            listed=Listed.PRIVATE,
        ),
        "review": Entry(
            _("Review a game played elsewhere"),
            records.review,
            (
                Option("moves", str, _("Such as {example}", example="f5 d6 c3")),
                Option("file", File, _("A game's file")),
            ),
        ),
        "learn": Entry(_("Learn a game by playing"), learning.learn, (which_game,)),
        "rules": Entry(_("How to play"), rulebook.rules, (which_game, which_option)),
        "settings": Entry(_("Language and style"), reading.settings, listed=Listed.PRIVATE | Listed.ADMINS),
        "admin": Entry(_("This group's rules"), admin.admin, listed=Listed.ADMINS),
        "block": Entry(_("Block someone"), blocking.block, (whom,)),
        "unblock": Entry(_("Unblock someone"), blocking.unblock, (whom,)),
        "forget": Entry(_("Delete your data"), club.forget, listed=Listed.PRIVATE),
        "help": Entry(_("All the commands"), _help),
    }


BUTTONS: dict[Verb, BoardHandler] = {
    Verb.MOVE: playing.move,
    Verb.WINDOW: playing.move_window,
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
    Verb.SECRET: playing.show_secret,
    Verb.PAUSE: playing.pause,
    Verb.STEP: playing.step,
    Verb.STOP: playing.stop,
    Verb.JOIN: setup.join,
    Verb.WITHDRAW: setup.withdraw,
    Verb.COMPUTER: setup.play_computer,
    Verb.ON: setup.switch_on,
    Verb.OFF: setup.switch_off,
    Verb.WAIT: queue.keep_waiting,
    Verb.CLOCK: setup.clock,
    Verb.SEAT: setup.take_seat,
    Verb.SIZE: setup.size,
    Verb.LEVEL: setup.level,
    Verb.SWAP: setup.swap,
    Verb.RESTART: setup.restart,
    Verb.SAME_DEAL: setup.same_deal,
    Verb.REMATCH: setup.rematch,
    Verb.REVIEW: reviewing.review,
    Verb.RETRY: reviewing.retry,
    Verb.REPLAY: reviewing.replay,
    Verb.REMIND: reminding.remind_me,
    Verb.NEXT: tactics.next_puzzle,
    Verb.AGAIN: tactics.try_again,
    Verb.SOLUTION: tactics.solution,
    Verb.SHOW_MOVE: tactics.show_move,
    Verb.EXPORT: records.export,
    Verb.LEARN: learning.go_on,
    Verb.SHARE: reviewing.share,
}
