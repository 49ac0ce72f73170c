"""A board's message: the position as emoji, the status lines under it, and the keyboard that goes with them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bot.games.cells import Cell, all_cells
from bot.games.display import Grid
from bot.i18n import Words, _, day_and_month, join, ngettext
from bot.match.model import Ending, Match, Proposal, Result, Status, counts_for_nothing, duel_winner
from bot.match.timing import DAY, Wait
from bot.screens import (
    challenge,
    clocks,
    club,
    daily,
    keyboard,
    lessons,
    menus,
    names,
    pages,
    picture,
    replay,
    review,
    tactics,
)
from bot.screens.buttons import Verb, question_in
from bot.screens.scene import Scene, numbers_and_names
from bot.screens.screen import A_LINE, HINT, WEB, WIDEST_GRID, Button, Row, Screen, width
from bot.storage.models.chats import Style
from bot.storage.models.messages import MessageState, Purpose


def draw(scene: Scene) -> Screen:
    match = scene.match
    if scene.board.state is MessageState.RETIRED:
        return Screen(scene.say(join(" · ", names.of_match(match), _("moved down ⬇️"))))
    if scene.board.purpose is Purpose.MENU:
        return _own_menu(scene)
    if scene.review_data:
        drawn = (replay.draw if scene.board.purpose is Purpose.REPLAY else review.draw)(scene, scene.review_data)
        back = [Button(scene.say(pages.BACK), f"/board {match.id}")] if scene.review_data.involved else []
        last = (*keyboard.opener(scene), *back)
        return replace(drawn, rows=(*drawn.rows, last) if last else drawn.rows)
    if match.status in (Status.CHALLENGE, Status.CLOSED):
        return challenge.draw(scene)
    if match.daily and scene.board.seat is None:
        return daily.hidden_attempt(scene)
    pictured = scene.board.chat.style is Style.PICTURE
    lines = [*(picture.captions(scene) if pictured else _grid_lines(scene)), *filter(None, status(scene))]
    text = "\n".join(lines)
    rows = _rows(scene, text)
    return Screen(text, tuple(rows), picture=picture.draw(scene, lines, len(rows)) if pictured else None)


def _own_menu(scene: Scene) -> Screen:
    """One player's menu for a board that they share, in a message of its own."""
    match, board = scene.match, scene.board
    assert board.seat is not None
    title = join(" · ", "⋯", names.of_match(match), scene.names[board.seat])
    return Screen(scene.say(join("\n", title, _question(scene) or "")), tuple(menus.rows(scene, board.menu or "")))


def _rows(scene: Scene, text: str) -> list[Row]:
    if scene.aside and not scene.playable:
        return []
    if not scene.live:
        return menus.after_the_game(scene)
    if scene.match.exhibition:
        return keyboard.for_watching(scene)
    return menus.rows(scene, scene.board.menu) if scene.board.menu else keyboard.rows(scene, text)


# The grid. Plain text does not match emoji in width, so a row's number goes at its end.


@cache
def _letter(column: int) -> str:
    """A column's letter as an emoji. Two side by side would merge into a flag without the zero-width space."""
    return chr(ord("🇦") + column) + "\u200b"


def _grid_lines(scene: Scene) -> list[str]:
    """Two grids, which only a finished game shows, have room on a phone for just their names and one row of letters.

    Those go between them.
    """
    found = []
    for grid in scene.display.grids:
        rows, columns = _extent(scene, grid)
        if grid is scene.display.second_grid:
            found.append(scene.say(join(" ", "⬆️", scene.names[0], "·", "⬇️", scene.names[1])))
        elif grid.caption and scene.display.second_grid is None:
            found.append(scene.say(grid.caption))
        if grid is scene.display.grids[-1]:
            found.append("".join(map(_letter, columns)))
        glyphs = _glyphs(scene, grid)
        for row in rows:
            first = row * grid.size
            found.append(f"{''.join(glyphs[first + columns.start : first + columns.stop])} {row + 1}")
    return found


def _out_of_view(scene: Scene) -> list[Cell]:
    """The pieces that lie in the rows and columns that are left out."""
    grid = scene.display.grid
    rows, columns = _extent(scene, grid)
    if len(columns) == grid.size:
        return []
    return [cell for cell in _pieces(grid) if cell.row not in rows or cell.column not in columns]


def _pieces(grid: Grid) -> list[Cell]:
    return [cell for cell, tile in zip(all_cells(grid.size), grid.tiles, strict=True) if not tile.free]


def _extent(scene: Scene, grid: Grid) -> tuple[range, range]:
    """The rows and columns to show. A board too large for a phone is cut to a size that stays the same during play.

    The cut keeps, in this order: the cells that the status names, the window, and as many pieces as it can.
    """
    if grid.size <= WIDEST_GRID or scene.board.chat.style is not Style.EMOJI:
        return range(grid.size), range(grid.size)
    pieces = _pieces(grid)
    latest = grid.line or ([grid.last] if grid.last else [])
    window = [cell for row in scene.window.rows() for cell in row]
    hint = [scene.hint] if scene.hint else []
    # A hint that is on a button can be found there.
    named = [latest, hint] if scene.hint in window else [hint, latest]
    wanted = [*named, window if scene.windowed else [], pieces]
    height = scene.limits.rows_above_a_square_window if scene.playable else grid.size
    return _best_span(grid, height, 0, wanted, window), _best_span(grid, WIDEST_GRID, 1, wanted, window)


def _best_span(grid: Grid, length: int, axis: int, wanted: Sequence[Sequence[Cell]], window: Sequence[Cell]) -> range:
    """The rows (axis 0) or columns (axis 1) that hold most of each group of cells in turn, then centre the window."""

    counts = [Counter(cell[axis] for cell in cells) for cells in wanted]
    on_each_line = [[count[line] for line in range(grid.size)] for count in counts]

    def merit(span: range) -> list[int]:
        off_centre = abs(span[0] + span[-1] - window[0][axis] - window[-1][axis])
        return [*(sum(lines[span.start : span.stop]) for lines in on_each_line), -off_centre]

    return max((range(first, first + length) for first in range(grid.size - length + 1)), key=merit)


def _glyphs(scene: Scene, grid: Grid) -> list[str]:
    """In reading order: the tiles' own, but for those outside the window, the moves that are listed, and the hint."""
    windowed = scene.windowed
    glyphs = [tile.outside or tile.glyph if windowed else tile.glyph for tile in grid.tiles]
    for row in numbers_and_names(scene.window, grid.size) if windowed else ():
        for number, _name in row:
            glyphs[number] = grid.tiles[number].glyph
    listed = grid.choices if scene.lists_moves and grid.choices else ()
    for cell in listed:
        glyphs[cell.number(grid.size)] = _letter(cell.column)
    if scene.hint and (scene.hint in listed or grid[scene.hint].free):
        glyphs[scene.hint.number(grid.size)] = HINT
    return glyphs


# The status. During play it always has three lines, so the buttons stay put under a quick finger.


_ON_TIME = (Ending.CLAIMED, Ending.FLAGGED)
_DECLINED: dict[Proposal | None, Words] = {Proposal.DRAW: _("draw declined"), Proposal.TAKEBACK: _("undo declined")}


def status(scene: Scene) -> list[str]:
    """The headline, the news, and then how the game stands. Any may be empty."""
    match, headline = scene.match, _headline(scene)
    remark = _("par {taps}", taps=len(match.help.par)) if match.help.par else _DECLINED.get(match.declined)
    news = join(" · ", scene.display.news, remark) if remark else scene.display.news
    if match.lesson:
        words = lessons.status(scene, _question(scene))
    elif match.tactic:
        rest = tactics.ending(scene) if match.result else [_turn(scene)]
        words = [headline, _question(scene) or tactics.news(scene), *rest]
    elif result := match.result:
        if scene.game.is_choosing_sides(scene.view.position):
            news = ""  # It says what to do next.
        words = [headline, news, *_standing(scene), _result(scene, result), _record(scene)]
    else:
        words = [headline, _question(scene) or news, _turn(scene)]
    return [scene.say(line) for line in words]


def _headline(scene: Scene) -> Words:
    """What is added to it during play takes the place of some of it, rather than make the message taller."""
    headline, hidden = scene.display.headline, _out_of_view(scene)
    if scene.live and scene.summary.tally:
        kept = scene.say(headline).rpartition("\n")[0]
        return join("\n", kept, club.tally_lines(scene.summary.tally, scene.contestants)[0])
    if not hidden:
        return headline
    note = ngettext("{count} out of view", "{count} out of view", len(hidden))
    if not scene.live:
        return join("\n", headline, join(": ", note, _by_glyph(scene.display.grid, hidden)))
    both = join(" · ", headline, note)
    return both if width(scene.say(both)) <= A_LINE else note


def _by_glyph(grid: Grid, cells: Sequence[Cell]) -> str:
    """Such as `⚫ n2 o15 ⚪ m3`."""
    glyphs = dict.fromkeys(grid[cell].glyph for cell in cells)
    return " ".join(" ".join([glyph, *(str(cell) for cell in cells if grid[cell].glyph == glyph)]) for glyph in glyphs)


def _standing(scene: Scene) -> list[Words]:
    match = scene.match
    if scene.standing:
        return daily.result(match, scene.standing, scene.summary, scene.board.chat)
    return club.tally_lines(scene.summary.tally, scene.contestants) if scene.summary.tally else []


def _question(scene: Scene) -> Words | None:
    """What the board is waiting to have answered, if anything."""
    match = scene.match
    if asked := asked_by_menu(scene):
        return asked
    if match.claimable:
        return _("⌛ Time is up: claim the win.")
    if match.timing.wait in (Wait.REMINDING, Wait.REMINDED) and scene.board.chat.inline and not match.offer:
        return _("⏰ Move soon, or lose on time.")
    if match.offer and match.offer.proposal is Proposal.DRAW:
        return _("🤝 {name} offers a draw.", name=scene.names[match.offer.seat])
    if match.offer:
        return _("↩️ {name} asks for a takeback.", name=scene.names[match.offer.seat])
    return None


def _turn(scene: Scene) -> Words:
    match = scene.match
    hint = f"{HINT} {match.hint or '…'}" if match.help.hint_wanted else ""
    window = f"🔍 {scene.window}" if scene.windowed else ""
    who: Words
    if match.timing.clock and scene.limits is not WEB and not (scene.view.twin and scene.view.twin.result):
        return clocks.turn(scene, window)
    if match.exhibition and match.exhibition.paused:
        who = _("⏸️ Paused")
    elif match.tactic:
        who = tactics.task(scene)
    elif scene.view.twin:
        who = join(" ", clocks.own_time(scene), _duel(scene, scene.view.twin))
    elif len(match.seats) == 1:
        day = "" if match.daily is None else join(" ", "📅", day_and_month(match.daily.day * DAY))
        who = join(" · ", day, _("no record") if match.help.used else "", join(" ", "👤", scene.names[0]))
    elif all(match.seats[seat].level for seat in match.due):
        who = _("{name} is thinking…", name=scene.player(match.due[0]))
    else:
        people = [scene.player(seat) for seat in match.due if match.seats[seat].player]
        who = _("{name} to move", name=join(", ", *people))
    return join(" · ", window, hint, who)


def _duel(scene: Scene, twin: Match) -> Words:
    match, (name, rival) = scene.match, scene.contestants
    if winner := duel_winner(match, twin):
        (winners_name, losers_name), lost = ((name, rival), twin) if winner is match else ((rival, name), match)
        wins = _("🏆 {name} wins the duel", name=winners_name)
        if lost.result and lost.result.ending is Ending.RESIGNED:
            return join(" · ", _("{name} resigned", name=losers_name), wins)
        if lost.result and lost.result.ending in _ON_TIME:
            return join(" · ", _("{name} timed out", name=losers_name), wins)
        return wins if winner is match else join(" · ", _("{name} lost", name=losers_name), wins)
    if match.result:
        return _("⚔️ {name} is done and waits for {rival}", name=name, rival=rival)
    if twin.result:
        taps = twin.head.turns[0]
        return ngettext("⚔️ {name} must beat {count} tap", "⚔️ {name} must beat {count} taps", taps, name=name)
    return _("⚔️ {name}, in a duel with {rival}", name=name, rival=rival)


def _result(scene: Scene, result: Result) -> Words:
    twin = scene.view.twin
    if counts_for_nothing(scene.match, twin):
        absent = [scene.names[seat] for seat in result.absent]
        absent += scene.contestants[1:] if twin and twin.result and twin.result.absent else []
        if absent:
            return _("🚫 Void: {name} did not start.", name=join(", ", *absent))
        return _("🚫 Stopped: see the standings.") if scene.match.tournament_id else _("🚫 Called off.")
    if twin:
        return _duel(scene, twin)
    if result.ending is Ending.ABANDONED:
        return _("Left unfinished.")
    if len(scene.match.seats) == 1:
        name = scene.names[0]
        return _("🎉 {name} solved it!", name=name) if result.winner == 0 else _("🏳️ {name} gave up.", name=name)
    if result.winner is None:
        return _("🤝 A draw by agreement.") if result.ending is Ending.AGREED else _("🤝 A draw.")
    winner = scene.player(result.winner)
    if result.ending is Ending.RESIGNED:
        return _("🏆 {name} wins by resignation.", name=winner)
    if result.ending in _ON_TIME:
        return _("🏆 {name} wins on time.", name=winner)
    return _("🏆 {name} wins!", name=winner)


def _record(scene: Scene) -> Words:
    if scene.summary.chat_record and not scene.board.chat.private and scene.board.chat.id == scene.match.chat_id:
        return _("🏅 A new record for this chat!")
    return _("🏅 A new personal record!") if scene.summary.player_record else ""


def asked_by_menu(scene: Scene) -> Words | None:
    """What the open menu asks, if it is a question."""
    match question_in(scene.board.menu):
        case None:
            return None
        case Verb.RESIGN, seat:
            return _("🏳️ {name}, resign this game?", name=scene.names[int(seat)])
        case Verb.HINT | Verb.UNDO, _argument:
            return _("⚠️ After this, the game sets no record.")
        case Verb.LEVEL, _argument:
            return _("⚠️ Then a win counts as helped.")
        case Verb.MOVE, _argument:
            return _("⚠️ Discard what you placed by hand?")
    return _("⚠️ Give up this game for a new one?")
