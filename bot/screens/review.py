"""A review's message: a game's graph or any of its moves, or a puzzle's par solution one tap at a time."""

from dataclasses import replace
from enum import StrEnum

from bot import i18n
from bot.club import accuracy
from bot.games.contract import Seat
from bot.games.display import Figure, Grid, Shape, Tone
from bot.i18n import Words, _, join
from bot.match.model import Match
from bot.screens import graph, names, picture
from bot.screens.buttons import Verb
from bot.screens.scene import Scene
from bot.screens.screen import Row, Screen
from bot.storage.models.club import Mistake, Review, ReviewData

RETRY, NEXT_MISTAKE, WORKING = _("🔁 Retry"), _("❌ Next mistake"), _("⏳ Working it out…")
_RED = "#f0382c"
_BETTER = ((Shape.SQUARE, "#2f74d0"), (Shape.STAR, "#ffe600"))


class Step(StrEnum):
    """A button's argument that leads on from wherever the review stands, so that quick taps add up."""

    BACK = "back"
    NEXT = "next"
    MISTAKE = "mistake"


def draw(scene: Scene, data: ReviewData) -> Screen:
    match, review = scene.match, data.review
    title = join(" · ", _("🔎 Review"), names.of_rules(match))
    if (review if scene.game.reviewed else match.help.par) is None:
        return Screen(scene.say(join("\n", title, WORKING)))
    if not (review or match.help.par):
        return Screen(scene.say(join("\n", title, _("This game cannot be reviewed."))))
    grid = scene.game.look.show(data.views[0], scene.names, None).grid
    if review is None:
        return _solution(scene, title, grid)
    if number := scene.board.step:
        lines = describe_move(scene, data, number, data.views[0])
        drawn = _position(scene, grid, review.mistake_at(number))
    else:
        lines, drawn = _overview(scene, data, review), graph.draw(review, len(match.opening) + 1, _sides(scene))
    rows = (*_mistake_buttons(scene, review), *_controls(scene, data, review))
    return Screen(scene.say(join("\n", title, *lines)), rows, picture=drawn)


def can_retry(match: Match, seat: Seat) -> bool:
    """Someone who played the computer is not put in its seat."""
    return match.exhibition is not None or match.seats[seat].level is None


def describe_move(scene: Scene, data: ReviewData, number: int, after_it: object) -> list[Words]:
    """Two lines: who played what, and what the engine makes of it. `after_it` is the view that the move led to."""
    (seat, move), review, opened = data.moves[number - 1], data.review, len(scene.match.opening)
    which = f"{opened + number}/{opened + len(data.moves)}"
    played = join(": ", _("Move {number}", number=which), move)
    # Before the sides are chosen, a player places pieces of both colours.
    mover = scene.names[seat] if scene.game.is_choosing_sides(after_it) else scene.player(seat)
    if review is None:
        return [join(" · ", played, mover), WORKING]
    before, after = (1 - chance if seat else chance for chance in review.chances[number - 1 : number + 1])
    verdict = f"⭐ {move}" if move in review.best[number - 1 : number] else ""
    if mistake := review.mistake_at(number):
        verdict = f"❌ {move} ⭐ {mistake.better}"
    return [join(" · ", played, mover), join(" · ", verdict, _swing(before, after))]


def describe_accuracy(data: ReviewData, seat: Seat) -> Words:
    found = accuracy.of_seat(data.review, data.moves, seat) if data.review else None
    return "" if found is None else _("accuracy {percent}", percent=percent(found))


def percent(chance: float) -> Words:
    """Only what is certain is shown as 0% or 100%."""
    return i18n.percent(chance if chance in (0, 1) else min(max(chance, 0.01), 0.99))


def _swing(before: float, after: float) -> Words:
    return join(" → ", percent(before), percent(after))


def _overview(scene: Scene, data: ReviewData, review: Review) -> list[Words]:
    lines: list[Words] = []
    for seat in range(len(scene.names)):
        own = [_describe(scene, mistake) for mistake in review.worst_of(seat)]
        lines += [join(" · ", scene.player(seat), describe_accuracy(data, seat)), *(own or [_("No costly move.")])]
    return [*lines, _("The figures estimate the mover's chances.")] if review.mistakes else lines


def _position(scene: Scene, grid: Grid, mistake: Mistake | None) -> bytes:
    tiles = list(grid.tiles)
    if mistake and (cell := scene.game.cell_of(mistake.played)):
        crossed = Figure(_RED, (*grid[cell].figure.marks, (Shape.CROSS, _RED)))
        tiles[cell.number(grid.size)] = replace(grid[cell], figure=crossed)
    if mistake and (cell := scene.game.cell_of(mistake.better)):
        tiles[cell.number(grid.size)] = replace(grid[cell], figure=Figure(grid[cell].figure.ground, _BETTER))
    return picture.png(picture.render([replace(grid, tiles=tiles, last=None if mistake else grid.last)]))


def _describe(scene: Scene, mistake: Mistake) -> Words:
    which = _("Move {number}", number=len(scene.match.opening) + mistake.number)
    moves = join(": ", which, f"❌ {mistake.played} ⭐ {mistake.better}")
    return join(" · ", moves, _swing(mistake.before, mistake.after))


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
            for mistake in review.worst_of(seat)
        )
        for seat, side in enumerate(_sides(scene))
    )
    return [row for row in rows if row]


def _controls(scene: Scene, data: ReviewData, review: Review) -> list[Row]:
    """The same at every step, so that none moves under a quick finger."""
    match, step = scene.match, scene.board.step
    targets = {"⏮️": "1 first", "◀️": Step.BACK, "📈": 0, "▶️": Step.NEXT, "⏭️": f"{len(data.moves)} last"}
    rows: list[Row] = [tuple(scene.button(icon, Verb.REVIEW, target) for icon, target in targets.items())]
    more = [scene.button(NEXT_MISTAKE, Verb.REVIEW, Step.MISTAKE)] if review.mistakes else []
    if data.involved and any(can_retry(match, mistake.seat) for mistake in review.mistakes):
        here = step and can_retry(match, data.moves[step - 1][0])
        more.append(scene.button(RETRY, Verb.RETRY, step if here else "", Tone.BLUE))
    return [*rows, tuple(more)] if more else rows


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
