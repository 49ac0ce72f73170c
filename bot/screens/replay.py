"""A replay's message: the game as an animated GIF, and its moves."""

from collections.abc import Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from bot.games.display import Figure, Grid
from bot.i18n import _, join
from bot.screens import export, names, picture
from bot.screens.scene import Scene
from bot.screens.screen import Screen
from bot.storage.models.club import ReviewData

LARGEST_FILE = 2_000_000
LONGEST_IN_A_CAPTION, LONGEST_IN_A_MESSAGE = 800, 3900
PIXELS = {1: 480, 2: 340}
"""The side of a board, by how many there are."""
_COLOURS = 96
_END_OF_FILE = b";"
# In milliseconds. A long game's frames are shorter, so that it takes about as long as `_WHOLE`.
_SHORTEST_FRAME, _LONGEST_FRAME, _LAST_FRAME, _WHOLE = 200, 800, 3000, 36_000


def draw(scene: Scene, data: ReviewData) -> Screen:
    match, look = scene.match, scene.game.look
    title = join(" · ", _("🎞️ Replay"), names.of_rules(match))
    players = picture.captions(scene) or [scene.say(join(" · ", *map(scene.player, range(len(match.seats)))))]
    moves = data.transcript if len(data.transcript) <= LONGEST_IN_A_CAPTION else ""
    frames = [look.show(view, scene.names, None).grids for view in data.views]
    rows = tuple(filter(None, [export.buttons(scene)]))
    return Screen(scene.say(join("\n", title, *players, moves)), rows, picture=_film(frames))


def long_transcript(data: ReviewData) -> Screen | None:
    """A message of its own, if the caption could not hold it."""
    moves = data.transcript
    if len(moves) <= LONGEST_IN_A_CAPTION:
        return None
    return Screen(
        moves if len(moves) <= LONGEST_IN_A_MESSAGE else f"{moves[:LONGEST_IN_A_MESSAGE].rpartition(' ')[0]} …"
    )


def _film(frames: Sequence[Sequence[Grid]]) -> bytes:
    """One that comes out too large loses every other frame, and never the last."""
    palette = _palette(frames)
    while len(film := b"".join(_encode(frames, palette))) >= LARGEST_FILE:
        frames = frames[::-2][::-1]
    return film


def _render(grids: Sequence[Grid]) -> Image.Image:
    return picture.render(grids, PIXELS[len(grids)])


def _palette(frames: Sequence[Sequence[Grid]]) -> Image.Image:
    """Made from the frames in which a figure first appears, so that no colour is missing or flickers."""
    seen: set[Figure] = set()
    samples = [frames[-1]]
    for grids in frames:
        if new := {tile.figure for grid in grids for tile in grid.tiles} - seen:
            seen |= new
            samples.append(grids)
    width, height = _render(frames[-1]).size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for number, grids in enumerate(samples):
        sheet.paste(_render(grids), (0, height * number))
    return sheet.quantize(_COLOURS, Image.Quantize.FASTOCTREE)


def _encode(frames: Sequence[Sequence[Grid]], palette: Image.Image) -> Iterator[bytes]:
    """A frame at a time, each cut down to what has changed. `Image.save` would hold every frame twice.

    One that changes nothing holds the one before for longer.
    """
    pace = max(_SHORTEST_FRAME, min(_WHOLE // len(frames), _LONGEST_FRAME))
    images = (_render(grids).quantize(palette=palette, dither=Image.Dither.NONE) for grids in frames)
    shown = next(images)
    box, held = (0, 0, *shown.size), 0
    yield from GifImagePlugin.getheader(shown, info={"loop": 0})[0]
    for image in images:
        held += pace
        if changed := ImageChops.difference(shown, image).getbbox():
            yield from GifImagePlugin.getdata(shown.crop(box), box[:2], duration=held)
            box, held = changed, 0
        shown = image
    yield from GifImagePlugin.getdata(shown.crop(box), box[:2], duration=held + _LAST_FRAME)
    yield _END_OF_FILE
