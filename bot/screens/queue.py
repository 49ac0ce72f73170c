"""Looking for an opponent: the terms, and the message that stands for a place in the queue."""

from collections.abc import Mapping, Sequence

from bot.games.display import Tone
from bot.games.registry import AnyGame
from bot.i18n import Words, _, join
from bot.match.model import Ending
from bot.match.timing import USUAL_CONTROL
from bot.screens import names, pages
from bot.screens.buttons import Verb
from bot.screens.scene import Scene
from bot.screens.screen import Button, Row, Screen

FIND = _("🔎 Find an opponent")
_TERMS = _("A rated game, with a {clock} clock. Your display name will be shown to your opponent.", clock=USUAL_CONTROL)


def offer(language: str, games: Sequence[AnyGame], waiting: Mapping[str, int]) -> Screen:
    links = [
        (
            join(" · ", names.title(game), f"🙋 {waiting[game.name]}" if waiting.get(game.name) else ""),
            f"/play {game.name}",
        )
        for game in games
    ]
    return pages.page(language, [FIND, _TERMS], links)


def draw(scene: Scene) -> Screen:
    match, game = scene.match, scene.game
    title = join(" · ", names.of_match(match), scene.names[match.challenge.seat if match.challenge else 0])
    if match.result:
        why = (
            _("I stopped looking, as you were away or in another game.") if match.result.ending is Ending.LAPSED else ""
        )
        text = join("\n", title, why or _("No longer looking."))
        return Screen(scene.say(text), ((Button(scene.say(FIND), f"/play {game.name}"),),))
    lines: list[Words] = [title, _("🔎 Looking for an opponent…"), _TERMS]
    # Cancel is last, since a chat keeps the bottom of a message in place.
    rows: list[Row] = [(scene.button(_("✖️ Cancel"), Verb.WITHDRAW),)]
    if match.timing.wait:
        lines.append(_("Nobody yet. I keep looking while you play, or for two minutes after your last tap."))
        alone, command = _("🤖 Play the computer"), f"/{game.name} {match.players[0].level_in(game.name)}"
        if not game.levels:
            alone, command = _("▶️ Play"), f"/{game.name}"
        rows[:0] = [(Button(scene.say(alone), command, Tone.BLUE),), (scene.button(_("⏳ Keep looking"), Verb.WAIT),)]
    return Screen(scene.say(join("\n", *lines)), tuple(rows))
