import io
import weakref
from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from bot.games.cells import read_cell
from bot.games.contract import Options
from bot.games.registry import GAMES
from bot.referee.history import MOST_FRAMES
from bot.screens import picture, replay
from bot.screens.screen import TELEGRAM
from bot.storage.models.club import ReviewData
from tests.screens.scenes import LONGEST_NAMES, check_fits, scene_of


def longest_replay(game):
    """Random play, which is as long and as restless as a game gets."""
    rng, options = Random(3), Options(game.sizes[-1])
    states = [game.rules.start(options, rng)]
    while len(states) < MOST_FRAMES and (seats := game.rules.to_move(states[-1])):
        moves = game.rules.legal_moves(states[-1], seats[0])
        move = "ready" if "ready" in moves else rng.choice(moves)
        states = [*(states if read_cell(move) else []), game.rules.apply(states[-1], seats[0], move, rng)]
    views = tuple(game.disclose(state) if game.disclose else state for state in states)
    scene = scene_of(game, options, states[-1], TELEGRAM, names=LONGEST_NAMES, language="ru")
    return scene, ReviewData(views, transcript="x" * replay.LONGEST_IN_A_CAPTION)


def frames(film):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(io.BytesIO(film)))]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_long_game_fits_and_its_last_frame_is_the_final_position(game):
    scene, data = longest_replay(game)
    screen = replay.draw(scene, data)
    check_fits(screen, TELEGRAM)
    shown = frames(screen.picture)
    assert (len(screen.picture) < 2_000_000, len(shown)) == (True, len(data.views))
    grids = game.look.show(data.views[-1], scene.names, None).grids
    final = picture.render(grids, replay.PIXELS[len(grids)])
    assert max(ImageStat.Stat(ImageChops.difference(shown[-1], final)).mean) < 3


def test_a_film_that_comes_out_too_large_loses_frames_but_not_its_end(monkeypatch):
    scene, data = longest_replay(GAMES["reversi"])
    data = replace(data, views=data.views[:20])
    whole = replay.draw(scene, data).picture
    monkeypatch.setattr(replay, "LARGEST_FILE", len(whole))
    shorter = replay.draw(scene, data).picture
    assert len(shorter) < len(whole)
    assert (len(frames(shorter)), frames(shorter)[-1]) == (10, frames(whole)[-1])


def test_a_film_is_made_with_few_frames_in_memory(monkeypatch):
    quantize, made, alive = Image.Image.quantize, [], []

    def watched(*arguments, **options):
        made.append(weakref.ref(image := quantize(*arguments, **options)))
        alive.append(sum(each() is not None for each in made))
        return image

    monkeypatch.setattr(Image.Image, "quantize", watched)
    scene, data = longest_replay(GAMES["reversi"])
    assert len(frames(replay.draw(scene, replace(data, views=data.views[:20])).picture)) == 20
    assert max(alive) <= 3
