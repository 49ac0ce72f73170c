"""A finished game to step through and to try moves in: the types `Study`, `Position` and `Ranking` of the page."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from bot.adapters.web import grids
from bot.adapters.web.grids import Json
from bot.errors import Refusal
from bot.games.contract import Judgement, Move
from bot.games.display import Tone
from bot.i18n import Words, _, join
from bot.referee.history import Line
from bot.screens import pages, review
from bot.screens.buttons import Verb
from bot.screens.scene import Scene

TRY = "try "
"""Begins the data of a move that the page is to try, and not to send as a press."""
LONGEST_LINE = 300
"""In moves. No game lasts that long."""
_MOVES_SHOWN = 5


class Question(BaseModel):
    """It asks about the position after `step` moves of the game, and then the `tried` ones."""

    type: Literal["study"]
    id: int = Field(ge=0, lt=2**31)
    step: int = Field(ge=0)
    tried: list[Annotated[str, Field(pattern=r"^[a-z0-9 ]{1,19}$")]] = Field(max_length=LONGEST_LINE)


def as_json(scene: Scene, line: Line) -> Json:
    """It has every position of the game, so that a step needs no word with the server."""
    data, match = scene.review_data, scene.match
    assert data is not None
    found, seats = data.review, range(len(match.seats))
    retries = data.involved and found and any(review.can_retry(match, each.seat) for each in found.mistakes)
    positions = []
    for number, state in enumerate(line):
        lines: list[Words] = [_("Step through the game, or try a move.")]
        if number:
            lines = review.describe_move(scene, data, number, scene.game.rules.view(state, None))
        here = number and review.can_retry(match, line.moves[number - 1][0])
        retry = scene.button(review.RETRY, Verb.RETRY, number if here else "", Tone.BLUE)
        buttons = [*([retry] if retries else []), scene.button(pages.BACK, Verb.MENU)]
        controls = [{"label": each.label, "data": each.data, "tone": each.tone.value} for each in buttons]
        positions.append(_position(scene, state, lines) | {"controls": controls})
    return {
        "step": scene.board.step,
        "moves": [move for _seat, move in line.moves],
        "positions": positions,
        "chances": found and found.chances,
        "mistakes": [
            {"number": each.number, "played": each.played, "better": each.better}
            for each in sorted(found.mistakes if found else (), key=lambda each: each.number)
        ],
        "sides": [scene.game.side_of(scene.view.position, seat) for seat in seats],
        "accuracy": [scene.say(join(" ", scene.side(seat), review.describe_accuracy(data, seat))) for seat in seats],
    }


def follow(line: Line, question: Question) -> list[Any]:
    """The states from the game's start to the one that is asked about. The game's own rules judge each tried move."""
    if question.step > len(line.moves):
        raise Refusal(_("This game cannot be reviewed."))
    rules, states = line.game.rules, [line.state(made) for made in range(question.step + 1)]
    for move in question.tried:
        if not (due := rules.to_move(states[-1])):
            raise Refusal(_("This game is over."))
        states.append(rules.apply(states[-1], due[0], move, Random()))
    return states


def tried_position(scene: Scene, state: Any, tried: Sequence[Move]) -> Json:
    there, outcome = _at(scene, state), scene.game.rules.outcome(state)
    moves = " ".join(["…"] * (len(tried) > _MOVES_SHOWN) + list(tried[-_MOVES_SHOWN:]))
    if outcome is None:
        standing = _("{name} to move", name=there.player(scene.game.rules.to_move(state)[0]))
    elif outcome.winner is None:
        standing = _("🤝 A draw.")
    else:
        standing = _("🏆 {name} wins!", name=there.player(outcome.winner))
    return _position(scene, state, [_("🧪 Trying {moves}", moves=moves), standing])


def ranking(scene: Scene, state: Any, best: Sequence[Judgement]) -> list[Json]:
    there = _at(scene, state)
    side, choices = there.side(scene.game.rules.to_move(state)[0]), there.display.choices
    return [
        {
            "move": move,
            "label": scene.say(choices.get(move) or join(" ", side, move)),
            "chance": scene.say(review.percent(chance)),
        }
        for move, chance in best
    ]


def _at(scene: Scene, state: Any) -> Scene:
    return replace(scene, view=replace(scene.view, position=scene.game.rules.view(state, None)))


def _position(scene: Scene, state: Any, lines: Sequence[Words]) -> Json:
    there, due = _at(scene, state), scene.game.rules.to_move(state)
    language = scene.board.chat.language
    return {
        "lines": [scene.say(line) for line in lines],
        "grids": grids.as_json(scene.game, there.display, prefix=TRY if due else None, language=language),
        "seats": [{"side": there.side(seat), "due": seat in due} for seat in range(len(scene.names))],
        "choices": [{"move": move, "label": scene.say(label)} for move, label in there.display.choices.items()],
    }
