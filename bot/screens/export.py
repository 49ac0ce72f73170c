"""A finished game as a file, and the buttons that ask for one."""

import regex

from bot.games.notation import GameRecord
from bot.games.registry import GAMES
from bot.i18n import join, say
from bot.match.model import Match
from bot.screens import names
from bot.screens.buttons import Verb
from bot.screens.scene import Scene
from bot.screens.screen import Button, File, Screen
from bot.storage.models.chats import Chat

_SCORES = {0: "1–0", 1: "0–1", None: "½–½"}
_CONTROLS = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}\s]+")


def buttons(scene: Scene) -> tuple[Button, ...]:
    """One for each of the game's formats."""
    extensions = [each.extension for each in scene.game.formats]
    return tuple(scene.button(f"💾 {extension.upper()}", Verb.EXPORT, extension) for extension in extensions)


def full_names(match: Match, chat: Chat) -> list[str]:
    """By seat: whole, and on one line."""

    def name(seat: int) -> str:
        held = match.seats[seat]
        if match.imported:
            return match.imported.names[seat]
        if held.player is None:
            return f"Tabletap {held.level}"
        if held.player.forgotten:
            return say(names.of_player(held.player, chat), chat.language)
        return held.player.nicknames.get(chat.server or "", held.player.name)

    return [_CONTROLS.sub(" ", name(seat)).strip() for seat in range(len(match.seats))]


def file(match: Match, record: GameRecord, chat: Chat, extension: str, text: str) -> Screen:
    """The caption has all that a plain transcript cannot hold."""
    game, clock = GAMES[match.game], record.clock
    black, white = (f"{side} {names.shown(name)}" for side, name in zip(game.look.SIDES, record.names, strict=True))
    players = join(" ", black, _SCORES[record.verdict.winner] if record.verdict else "·", white)
    terms = join(
        " · ",
        names.title(game),
        *sorted(record.words),
        f"{clock.start / 60:g}+{clock.increment}" if clock else "",
        str(record.date or ""),
    )
    name = "-".join(str(part) for part in (game.name, record.date, match.id) if part)
    return Screen(say(join("\n", terms, players), chat.language), file=File(f"{name}.{extension}", text.encode()))
