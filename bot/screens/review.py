"""A review's message: a game's graph and costliest moves, or a puzzle's par solution one tap at a time."""

from dataclasses import replace

from bot.games.display import Figure, Grid, Shape, Tone
from bot.i18n import Words, _, join
from bot.match.model import Match
from bot.screens import graph, names, picture
from bot.screens.buttons import Verb
from bot.screens.scene import Scene
from bot.screens.screen import Row, Screen
from bot.storage.models.club import Mistake, Review, ReviewData

_PLAYED = ((Shape.SQUARE, "#d8382f"), (Shape.CROSS, "#ffffff"))
_BETTER = ((Shape.SQUARE, "#2f74d0"), (Shape.STAR, "#ffe600"))
_RETRY = _("🔁 Retry")


def draw(scene: Scene, data: ReviewData) -> Screen:
    match, review = scene.match, data.review
    title = join(" · ", _("🔎 Review"), names.of_match(match))
    if (review if scene.game.reviewed else match.help.par) is None:
        return Screen(scene.say(join("\n", title, _("⏳ Working it out…"))))
    if not (review or match.help.par):
        return Screen(scene.say(join("\n", title, _("This game cannot be reviewed."))))
    grid = scene.game.look.show(data.views[0], scene.names, None).grid
    if review is None:
        return _solution(scene, title, grid)
    chosen = next((mistake for mistake in review.mistakes if mistake.number == scene.board.step), None)
    return _one_mistake(scene, title, review, chosen, grid) if chosen else _overview(scene, title, review)


def _overview(scene: Scene, title: Words, review: Review) -> Screen:
    lines = [title]
    for seat in range(len(scene.names)):
        own = [_describe(scene, mistake) for mistake in _in_order(review, seat)]
        lines += [scene.player(seat), *(own or [_("No costly move.")])]
    rows = _mistake_buttons(scene, review)
    if rows:
        lines.append(_("The figures estimate the mover's chances."))
    if any(can_retry(scene.match, mistake) for mistake in review.mistakes):
        rows.append((scene.button(_RETRY, Verb.RETRY, tone=Tone.BLUE),))
    drawn = graph.draw(review, len(scene.match.opening) + 1, _sides(scene))
    return Screen(scene.say(join("\n", *lines)), tuple(rows), picture=drawn)


def _one_mistake(scene: Scene, title: Words, review: Review, mistake: Mistake, grid: Grid) -> Screen:
    tiles = list(grid.tiles)
    for move, marks in ((mistake.played, _PLAYED), (mistake.better, _BETTER)):
        if cell := scene.game.cell_of(move):
            tiles[cell.number(grid.size)] = replace(grid[cell], figure=Figure(grid[cell].figure.ground, marks))
    text = join("\n", title, scene.player(mistake.seat), _describe(scene, mistake))
    retry = [scene.button(_RETRY, Verb.RETRY, mistake.number, Tone.BLUE)] if can_retry(scene.match, mistake) else []
    controls = (*retry, scene.button(_("📈 Graph"), Verb.REVIEW, 0))
    drawn = picture.png(picture.render([replace(grid, tiles=tiles)]))
    return Screen(scene.say(text), (*_mistake_buttons(scene, review), controls), picture=drawn)


def can_retry(match: Match, mistake: Mistake) -> bool:
    """Someone who played the computer is not put in its seat."""
    return match.exhibition is not None or match.seats[mistake.seat].player is not None


def _in_order(review: Review, seat: int) -> list[Mistake]:
    return sorted([each for each in review.mistakes if each.seat == seat][:3], key=lambda each: each.number)


def _describe(scene: Scene, mistake: Mistake) -> Words:
    moves = f"{len(scene.match.opening) + mistake.number}: ❌ {mistake.played} ⭐ {mistake.better}"
    return join(" · ", _("Move {moves}", moves=moves), f"{mistake.before:.0%} → {mistake.after:.0%}")


def _sides(scene: Scene) -> list[int]:
    return [scene.game.side_of(scene.view.position, seat) for seat in range(len(scene.names))]


def _mistake_buttons(scene: Scene, review: Review) -> list[Row]:
    rows = (
        tuple(
            scene.button(
                f"{scene.game.look.SIDES[side]} {len(scene.match.opening) + mistake.number}",
                Verb.REVIEW,
                mistake.number,
                Tone.GREEN if mistake.number == scene.board.step else Tone.BLUE if side == 0 else Tone.PLAIN,
            )
            for mistake in _in_order(review, seat)
        )
        for seat, side in enumerate(_sides(scene))
    )
    return [row for row in rows if row]


def _solution(scene: Scene, title: Words, grid: Grid) -> Screen:
    par, step = scene.match.help.par or (), scene.board.step
    if step < len(par):
        status = _("Tap {number} of {taps}: ⭐ {cell}", number=step + 1, taps=len(par), cell=par[step])
    else:
        status = join(" · ", _("🎉 Solved"), _("par {taps}", taps=len(par)))
    # All four stay put under a quick finger. Two may lead to one step, and Discord wants their data to differ.
    targets = {"⏮️": 0, "◀️": max(step - 1, 0), "▶️": min(step + 1, len(par)), "⏭️": len(par)}
    buttons = tuple(
        scene.button(icon, Verb.REVIEW, f"{target} {place}") for place, (icon, target) in enumerate(targets.items())
    )
    drawn = picture.render([grid], hint=scene.game.cell_of(par[step]) if step < len(par) else None)
    return Screen(scene.say(join("\n", title, " ".join(par), status)), (buttons,), picture=picture.png(drawn))
