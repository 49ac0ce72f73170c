"""How Battleship looks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from bot.games.battleship import fleet, rules
from bot.games.battleship.fleet import SIZE, Fleet, bit
from bot.games.battleship.rules import Chart, Waters
from bot.games.cells import Cell, all_cells, cells_in
from bot.games.display import Art, Display, Figure, Grid, Secret, Shape, Ship, Surface, Tile, Tone
from bot.i18n import Words, _, join, ngettext

ICON = "🚢"
TITLE = _("Battleship")
SUMMARY = _("Find and sink the hidden fleet")
RULES = _(
    "Sink all ten enemy ships: one of four cells, two of three, three of two and four of one. Ships are straight and "
    "never touch, even at a corner.\n\n"
    "You start with a random fleet. Press Ready, shuffle it, or arrange it: tap a ship to lift it, then tap the two "
    "ends of its new place. The smallest ships go last, with one tap each.\n\n"
    "A hit earns another shot, and a miss passes the turn. 🟦 unknown, 🔹 water, 🔥 hit, 💀 sunk. In a blind game you "
    "are told only hit or miss.\n\n"
    "Under the grid, 🌊 says whose sea it is, and 🚢 gives the lengths of the ships still afloat."
)
SIDES: tuple[str, ...] = ("🔴", "🟡")

_MY_FLEET = _("🚢 My fleet")
_ACTIONS = {
    rules.READY: _("✅ Ready"),
    rules.SHUFFLE: _("🔀 Shuffle"),
    rules.CLEAR: _("🧹 Clear"),
    rules.CANCEL: _("✖️ Cancel"),
}
_SHOTS_LISTED = 4

_DEEP, _SHALLOW = "#2f74d0", "#c4e0f5"
_UNKNOWN = {
    cell: Tile("🟦", str(cell), Figure(_DEEP), outside="🔵", art=Art.EMPTY, spoken=_("sea")) for cell in all_cells(SIZE)
}
_WATER = Tile("🔹", "🔹", Figure(_SHALLOW, ((Shape.DOT, _DEEP),)), art=Art.MISS, spoken=_("no ship"))
_HIT = Tile("🔥", "🔥", Figure("#ffd45e", ((Shape.TRIANGLE, "#d8382f"),)), art=Art.HIT, spoken=_("hit"))
_SUNK = Tile("💀", "💀", Figure("#23262b", ((Shape.CROSS, "#f4f4f0"),)), art=Art.SUNK, spoken=_("sunk"))
_SHIP = Tile("🚢", "🚢", Figure(_DEEP, ((Shape.SQUARE, "#e4e7ea"),)), Tone.BLUE, art=Art.SHIP, spoken=_("ship"))
_FIRST_END = Tile("📍", "📍", Figure(_DEEP, ((Shape.RING, "#ffffff"),)), Tone.GREEN, art=Art.PIN, spoken=_("first end"))


def show(view: Chart, names: Sequence[Words], reader: int | None) -> Display:
    players = [join(" ", side, name) for side, name in zip(SIDES, names, strict=True)]

    def in_full() -> list[Grid]:
        return _in_full(view, players, reader)

    if view.over:
        first, second = (
            _grid(sea, move=None, caption=_sea_of(name)) for sea, name in zip(view.seas, players, strict=True)
        )
        return Display(first, headline="", news="", second_grid=second, in_full=in_full)
    own = None if view.seat is None else view.seas[view.seat]
    secret = Secret(_MY_FLEET, _summary(own), _grid(own, move=None)) if own else Secret(_MY_FLEET)
    if view.arranging:
        return replace(_arranging(view, players, own, replace(secret, editor=_("✏️ Arrange"))), in_full=in_full)
    target = 1 - (view.turn if reader is None else reader)
    sea = view.seas[target]
    return Display(
        _grid(sea, name=f"sea{target}"),
        headline=join(" · ", _sea_of(players[target]), _afloat(sea, view.blind)),
        news=_last_shots(view),
        secret=secret,
        in_full=in_full,
    )


def _in_full(view: Chart, players: Sequence[Words], reader: int | None) -> list[Grid]:
    """Both seas, the reader's own second; or only their own while they arrange it."""

    def sea_of(seat: int) -> Grid:
        sea = view.seas[seat]
        caption = players[seat] if view.arranging else join(" · ", players[seat], _afloat(sea, view.blind))
        ships = [Ship(_numbers(ship), sunk=ship in sea.sunk) for ship in sea.ships or sea.sunk]
        return replace(_grid(sea, name=f"sea{seat}", move=None, caption=caption), surface=Surface.SEA, ships=ships)

    if reader is None:
        return [sea_of(0), sea_of(1)]
    if view.arranging:
        return [_editable(sea_of(reader), view.seas[reader])]
    target = replace(sea_of(1 - reader), move="{}", legal=view.seas[1 - reader].unknown)
    return [target, replace(sea_of(reader), minor=True)]


def _editable(grid: Grid, sea: Waters) -> Grid:
    ships: Fleet = sea.ships or ()
    grid = replace(grid, move=rules.END + "{}", legal=None if fleet.missing(ships) else ())
    if sea.first_end:
        return grid
    return replace(grid, ships=[_movable(ships, ship) for ship in ships], ship_move=rules.SHIP + "{} {} {}")


def _movable(ships: Fleet, ship: int) -> Ship:
    ways = [_numbers(way) for way in fleet.shifts(ships, ship)]
    across = [way[0] for way in ways if way[-1] - way[0] < SIZE]
    return Ship(_numbers(ship), across=across, down=[way[0] for way in ways if way[-1] - way[0] >= SIZE])


@cache
def _numbers(ship: int) -> tuple[int, ...]:
    return tuple(cell.number(SIZE) for cell in cells_in(ship, SIZE))


def _arranging(view: Chart, players: Sequence[Words], own: Waters | None, secret: Secret) -> Display:
    headline = join(
        " · ", *(join(" ", name, "✅" if sea.ready else "⏳") for name, sea in zip(players, view.seas, strict=True))
    )
    if own is None or own.ships is None:
        actions = {move: _ACTIONS[move] for move in (rules.READY, rules.SHUFFLE)}
        news = _("You each have a random fleet. Look, change it if you like, and press Ready.")
        return Display(_grid(view.seas[0], move=None), headline, news, actions=actions, secret=secret, setup=True)
    grid = _grid(own, name="draft", move=rules.END + "{}")
    return Display(grid, headline, _next_step(own, own.ships), actions=_ACTIONS, secret=secret, setup=True)


def _next_step(own: Waters, ships: Fleet) -> Words:
    if own.ready:
        return _("Your fleet is ready.")
    if own.first_end:
        return _("Now tap its other end.")
    lengths = " ".join(map(str, fleet.missing(ships)))
    if fleet.only_smallest_missing(ships):
        return _("Tap one cell for each: {lengths}", lengths=lengths)
    return _("Tap two ends: {lengths}", lengths=lengths) if lengths else _("Press Ready, or tap a ship to move it.")


def _sea_of(name: Words) -> Words:
    return join(" ", "🌊", name)


def _grid(sea: Waters, *, name: str = "grid", move: str | None = "{}", caption: Words = "") -> Grid:
    known = _known(sea)
    if sea.volley:
        known[sea.volley[-1]] = replace(known[sea.volley[-1]], tone=Tone.GREEN)
    return Grid(
        SIZE, list((_UNKNOWN | known).values()), name, caption, move, last=sea.volley[-1] if sea.volley else None
    )


def _known(sea: Waters) -> dict[Cell, Tile]:
    layers = ((sum(sea.ships or ()), _SHIP), (sea.water, _WATER), (sea.hits, _HIT), (sum(sea.sunk), _SUNK))
    tiles = {cell: tile for cells, tile in layers for cell in cells_in(cells, SIZE)}
    return tiles | {sea.first_end: _FIRST_END} if sea.first_end else tiles


def _afloat(sea: Waters, blind: bool) -> Words:
    if blind:
        left = sum(fleet.LENGTHS) - sea.hits.bit_count()
        return ngettext("{count} hit to go", "{count} hits to go", left)
    return " ".join([ICON, *("".join(map(str, alike)) for _length, alike in groupby(fleet.missing(sea.sunk)))])


def _last_shots(view: Chart) -> Words:
    """The turn in progress, or else the one before it."""
    under_fire = view.seas[1 - view.turn]
    going_on = bool(under_fire.volley and under_fire.hits & bit(under_fire.volley[-1]))
    shooter = view.turn if going_on else 1 - view.turn
    sea = view.seas[1 - shooter]
    if not sea.volley:
        return _("A hit earns another shot.")
    known = _known(sea)
    shots = [f"{cell}{known[cell].glyph}" for cell in sea.volley]
    listed: list[Words] = ["…", *shots[-_SHOTS_LISTED:]] if len(shots) > _SHOTS_LISTED else [*shots]
    if sinking := [number for number, cell in enumerate(sea.volley) if sum(sea.sunk) & bit(cell)]:
        shots_since = len(shots) - 1 - sinking[-1]
        listed.insert(max(1, len(listed) - shots_since), _("Sunk!"))
    return _("{side} fired: {shots}", side=SIDES[shooter], shots=join(" ", *listed))


def _summary(sea: Waters) -> Words:
    """A line for each length of ship, since a pop-up has no room for a grid."""
    ships: Fleet = sea.ships or ()
    lines = [
        f"{length}: {', '.join(_describe(sea, ship) for ship in alike)}"
        for length in sorted(set(fleet.LENGTHS), reverse=True)
        if (alike := [ship for ship in ships if ship.bit_count() == length])
    ]
    return join("\n", _MY_FLEET, *lines)


def _describe(sea: Waters, ship: int) -> str:
    cells = cells_in(ship, SIZE)
    ends = f"{cells[0]}–{cells[-1]}" if len(cells) > 1 else str(cells[0])
    hits = (ship & sea.hits).bit_count()
    return ends + (_SUNK.glyph if hits == len(cells) else _HIT.glyph * hits)
