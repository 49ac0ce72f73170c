"""What a tactic's board has that a game's has not: the task, the verdict, and the buttons after it."""

from collections.abc import Iterable

from bot.games.display import Tone
from bot.games.registry import AnyGame
from bot.games.tactics import Finding, Verdict
from bot.i18n import Words, _, join
from bot.match import tactics
from bot.match.model import Ending
from bot.screens import club, names, pages
from bot.screens.buttons import Verb
from bot.screens.scene import Scene
from bot.screens.screen import Button, Row, Screen

SOLUTION, NEXT = _("🔑 Solution"), _("🧩 Next")


def choice(language: str, games: Iterable[AnyGame]) -> Screen:
    buttons = [(names.title(game), f"/puzzle {game.name}") for game in games]
    return pages.page(language, [_("🧩 Puzzles from real play. Which game?")], buttons)


def task(scene: Scene) -> Words:
    """Such as `🧩 ⚫ win by force`."""
    if scene.match.computer_due:
        return "🧩 …"
    side = scene.game.look.SIDES[tactics.solver(scene.match)]
    return join(" ", "🧩", side, scene.game.tactics.GOALS[tactics.mode_of(scene.match).problem.goal])


def news(scene: Scene) -> Words:
    """The game's own, with the verdict on the last move while the tactic goes on."""
    mode = tactics.mode_of(scene.match)
    if not scene.live:
        return scene.display.news
    if mode.verdict is None:
        return _("🔎 From your own game") if mode.own and mode.tried is None else scene.display.news
    if mode.verdict.finding is Finding.UNCLEAR:
        return _("🤔 {move} is unclear. Find a surer one.", move=mode.tried or "")
    return join(" · ", "✅", scene.display.news)


def ending(scene: Scene) -> list[Words]:
    """How it ended, and then its rating and the player's."""
    match, mode = scene.match, tactics.mode_of(scene.match)
    change = scene.summary.rating
    counted = club.rating_line(scene.names[tactics.solver(match)], change) if change else _("Unrated")
    rating = join(" · ", _("🔎 From your own game") if mode.own else f"🧩 {mode.problem.rating}", counted)
    if mode.revealed:
        return [join(": ", SOLUTION, " ".join(mode.solution)), rating]
    if match.result is None or match.result.ending is not Ending.PLAYED or mode.verdict is None:
        return [_("Left unfinished.")]
    if mode.verdict.finding.is_wrong:
        return [_refutation(mode.tried or "", mode.verdict), rating]
    return [_("🎉 {name} solved it!", name=scene.names[tactics.solver(match)]), rating]


def _refutation(move: str, verdict: Verdict) -> Words:
    line = " ".join(verdict.line)
    if verdict.finding is Finding.LETS_GO:
        return _("❌ {move}: after {line} no forced win is left.", move=move, line=line)
    fails = (
        _("❌ {move} loses", move=move) if verdict.finding is Finding.LOSES else _("❌ {move} only draws", move=move)
    )
    return join(": ", join(" ", fails, verdict.score), line)


def afterwards(scene: Scene, opener: list[Button]) -> list[Row]:
    """The buttons keep their places while a line is stepped through."""
    mode, result = tactics.mode_of(scene.match), scene.match.result
    solved = result is not None and result.winner == tactics.solver(scene.match)
    again, following = scene.button(_("🔁 Try again"), Verb.AGAIN), scene.button(NEXT, Verb.NEXT, tone=Tone.BLUE)
    if solved:
        return [(following, again, *opener)]
    step = scene.button(_("⏭️ Step"), Verb.SHOW_MOVE, tone=Tone.GREEN if mode.ahead else Tone.PLAIN)
    return [(step, again), (*([] if mode.revealed else [scene.button(SOLUTION, Verb.SOLUTION)]), following, *opener)]
