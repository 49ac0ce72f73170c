"""What a lesson's board has that a game's has not: the task, the moral, and the way on."""

from bot.games.display import Tone
from bot.games.registry import GAMES
from bot.i18n import Words, _, join
from bot.match.modes import Learning
from bot.screens import names, pages
from bot.screens.buttons import Verb
from bot.screens.scene import Scene
from bot.screens.screen import HINT, Button, Row, Screen

PLAY = "play"
"""The argument of the button that leaves the lessons for a real game."""


def choice(language: str) -> Screen:
    games = [(names.title(game), f"/learn {game.name}") for game in GAMES.values() if game.lessons]
    return pages.page(language, [_("🎓 Learn by playing, in a minute. Which game?")], games)


def status(scene: Scene, question: Words | None) -> list[Words]:
    """Counts and scores are left out until the lesson that is played freely, and par is shown only in a puzzle."""
    match, lesson = scene.match, scene.match.lesson
    assert lesson is not None
    par = _("par {taps}", taps=len(lesson.solution)) if scene.game.seats == 1 else ""
    news = "" if lesson.wrong else join(" · ", scene.display.news, par)
    place = f"🎓 {_number(scene)}/{len(scene.game.lessons)}"
    if match.result is None:
        hint = f"{HINT} {match.hint or '…'}" if match.help.hint_wanted else ""
        return ["", join(" · ", place, hint, news), question or lesson.task]
    ending = join(" ", "✅", lesson.moral) if match.result.winner == 0 else _("Left unfinished.")
    return ["", join(" · ", place, news), ending]


def onward(scene: Scene, tone: Tone = Tone.PLAIN) -> Button:
    """To the next lesson, or from the last to a game."""
    if _number(scene) < len(scene.game.lessons):
        return scene.button(_("🎓 Next"), Verb.LEARN, tone=tone)
    return scene.button(_("▶️ Play"), Verb.LEARN, PLAY, tone)


def afterwards(scene: Scene) -> list[Row]:
    skip = [scene.button(_("▶️ Play"), Verb.LEARN, PLAY)] if _number(scene) < len(scene.game.lessons) else []
    return [(onward(scene, Tone.BLUE), *skip)]


def _number(scene: Scene) -> int:
    """From 1."""
    assert isinstance(scene.match.mode, Learning)
    return scene.match.mode.number + 1
