"""A web board as the page takes it: the type `View` in `static/protocol.d.ts`."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.adapters.web import grids, study
from bot.adapters.web.grids import Json
from bot.commands import reviewing, web
from bot.commands.context import UNKNOWN_BUTTON
from bot.delivery.board_updates import scene_of
from bot.errors import Refusal
from bot.games.display import Tone
from bot.games.registry import GAMES
from bot.i18n import _
from bot.match.model import Match, Player, Status, duel_winner
from bot.referee import history, rematch
from bot.screens import board as board_screens
from bot.screens import challenge, clocks, daily, export, keyboard, menus, names, pages, review
from bot.screens.buttons import Verb, decode
from bot.screens.scene import Scene
from bot.screens.screen import WEB, Button, Row, Screen, Select
from bot.storage.database import Transaction
from bot.storage.models.chats import Style
from bot.storage.models.messages import Board, Purpose


class Snapshot(NamedTuple):
    scene: Scene
    following: Match | None
    """The rematch, if one is waiting or under way."""
    challenged: bool
    """Whether that waits for this person."""
    challenger: bool
    """Whether the match began as this person's challenge."""
    line: history.Line | None = None
    """The game's moves, while it is being studied."""


def read(tx: Transaction, board_id: int) -> Snapshot:
    player, board, match = web.load(tx, board_id)
    try:
        line = _line_studied(tx, player, board, match)
    except Refusal:
        line, board = None, replace(board, purpose=Purpose.PLAY)
    following = rematch.pending(tx, match)
    asking = following.challenge if following and following.status is Status.CHALLENGE else None
    challenged, challenger = (
        asking is not None and asking.names(player),
        player.id in [each.id for each in match.players[:1]],
    )
    return Snapshot(_scene(tx, player, board, match), following, challenged, challenger, line)


def read_study(tx: Transaction, board_id: int) -> tuple[Player, Scene, history.Line]:
    """Refuses unless the board shows the review of a finished game."""
    player, board, match = web.load(tx, board_id)
    if (line := _line_studied(tx, player, board, match)) is None:
        raise Refusal(UNKNOWN_BUTTON)
    return player, _scene(tx, player, board, match), line


def _line_studied(tx: Transaction, player: Player, board: Board, match: Match) -> history.Line | None:
    if board.purpose is not Purpose.REVIEW or not GAMES[match.game].reviewed:
        return None
    reviewing.check_reviewable(tx, match, player)
    return history.line(tx, match)


def _scene(tx: Transaction, player: Player, board: Board, match: Match) -> Scene:
    own = replace(board, chat=replace(board.chat, language=player.language, style=Style.WIDE))
    return scene_of(tx, own, match, WEB)


def as_json(snapshot: Snapshot) -> Json:
    scene = snapshot.scene
    match, seat = scene.match, scene.viewer
    view: Json = {
        "type": "view",
        "match": match.id,
        "version": match.version,
        "game": match.game,
        "title": scene.say(names.of_rules(match)),
        "seat": seat,
        "over": match.result is not None,
        "won": _won(scene),
    }
    if match.status in (Status.CHALLENGE, Status.CLOSED) or (match.daily and seat is None):
        screen = daily.hidden_attempt(scene) if match.daily else _challenge(snapshot)
        nothing: Json = {"players": [], "headline": "", "news": "", "status": [], "grids": [], "controls": []}
        return view | nothing | {"setup": False, "hint": None, "panel": _panel(scene, screen)}
    headline, news, *status = board_screens.status(replace(scene, board=replace(scene.board, menu=None)))
    if match.result:
        status.insert(0, status.pop())  # The page leads with the last line, which is to be the result, not a record.
    elif len(match.seats) == 1:
        # The page names the player above the board.
        status = [line.removesuffix(f"👤 {scene.say(scene.names[0])}").removesuffix(" · ") for line in status]
    if snapshot.challenged:
        status.insert(0, scene.say(_("🔄 Your opponent wants a rematch.")))
    can_move = seat is not None and scene.playable and match.why_no_move(seat) is None
    prefix, language = scene.data(Verb.MOVE), scene.board.chat.language
    return view | {
        "players": [_player(scene, each) for each in range(len(match.seats))],
        "headline": headline,
        "news": "" if seat is None and scene.display.setup else news,  # It tells the players what to do.
        "status": [line for line in status if line],
        "setup": scene.live and scene.display.setup,
        "hint": scene.hint and str(scene.hint),
        "grids": grids.as_json(scene.game, scene.display, prefix=prefix if can_move else None, language=language),
        "controls": _buttons(scene, _controls(snapshot)),
        "panel": None if snapshot.line else _open_panel(scene),
        **({"study": study.as_json(scene, snapshot.line)} if snapshot.line else {}),
    }


def _challenge(snapshot: Snapshot) -> Screen:
    """A chat's challenge has the buttons of both sides. A page has only those of its own."""
    screen = challenge.draw(snapshot.scene)
    answers = (snapshot.scene.data(Verb.JOIN), snapshot.scene.data(Verb.WITHDRAW) + "no")
    rows = [
        tuple(each for each in _flat([row]) if (each.data in answers) != snapshot.challenger) for row in screen.rows
    ]
    return replace(screen, rows=tuple(rows))


def _won(scene: Scene) -> bool | None:
    match, twin = scene.match, scene.view.twin
    if match.result is None or scene.viewer is None:
        return None
    if twin:
        return winner is match if (winner := duel_winner(match, twin)) else None
    return None if match.result.winner is None else match.result.winner == scene.viewer


def _player(scene: Scene, seat: int) -> Json:
    return {
        "side": scene.side(seat),
        "name": scene.say(scene.names[seat]),
        "due": seat in scene.match.due,
        "you": seat == scene.viewer,
        "clock": _clock(scene, seat),
    }


def _clock(scene: Scene, seat: int) -> Json | None:
    match = scene.match
    if match.timing.clock is None:
        return None
    running, grace = seat in match.timing.running_for(match.due), clocks.in_grace(scene, seat)
    return {"seconds": clocks.seconds_left(scene, seat), "running": running, "grace": grace}


def _controls(snapshot: Snapshot) -> list[Button]:
    scene = snapshot.scene
    files = export.buttons(scene) if scene.match.has_review and not scene.live else ()
    if scene.viewer is None and scene.match.host_id is None:
        following = [scene.button(_("▶️ Next game"), Verb.REMATCH, tone=Tone.BLUE)] if snapshot.following else []
        reviews = (
            [] if scene.live else [each for each in _flat(menus.after_the_game(scene)) if _verb(each) is Verb.REVIEW]
        )
        return [*following, *reviews, *files]
    if not scene.live:
        after = [*_flat(menus.after_the_game(scene)), *files]
        return [
            Button(each.label, each.data, Tone.GREEN) if snapshot.challenged and _verb(each) is Verb.REMATCH else each
            for each in after
        ]
    if scene.match.exhibition:
        return _flat(keyboard.for_watching(scene))
    # A fleet's actions fill a phone's row, and the menu has the draw.
    left_out = [keyboard.Priority.SECRET, *([keyboard.Priority.DRAW] if scene.display.setup else [])]
    main = [each.button for each in keyboard.main_controls(scene) if each.priority not in left_out]
    # A chat has no room for these two's words.
    more = keyboard.more(scene).relabelled(f"⋯ {scene.say(_('Menu'))}")
    last = [
        button.relabelled(scene.say(keyboard.CLAIM)) if priority is keyboard.Priority.CLAIM else button
        for priority, button in keyboard.last_control(scene)
    ]
    choices = keyboard.choices(scene) if scene.viewer in scene.match.due else ()
    return [*(choices or main), more, *last]  # The menu has the main ones too.


def _open_panel(scene: Scene) -> Json | None:
    if scene.review_data:
        screen = review.draw(scene, scene.review_data)
        return _panel(scene, replace(screen, rows=(*screen.rows, (scene.button(pages.BACK, Verb.MENU),))))
    if scene.board.menu is None or not scene.live:
        return None
    question = scene.say(board_screens.asked_by_menu(scene) or names.of_match(scene.match))
    return _panel(scene, Screen(question, tuple(menus.rows(scene, scene.board.menu))))


def _panel(scene: Scene, screen: Screen) -> Json:
    picture = screen.picture and f"data:image/png;base64,{b64encode(screen.picture).decode()}"
    rows = [_buttons(scene, _flat([row])) for row in screen.rows]
    return {"text": names.spelt_out(screen), "picture": picture, "rows": [row for row in rows if row]}


def _buttons(scene: Scene, buttons: Iterable[Button]) -> list[Json]:
    """Without those that only make sense in a chat."""
    chat_only = (None, *web.CHAT_ONLY, *([Verb.REPLAY] if scene.board.chat.inline else []))
    back = scene.data(Verb.MENU)
    return [
        {"label": each.label, "data": each.data, "tone": each.tone.name.lower(), "back": each.data == back}
        for each in buttons
        if each.data.startswith(("/rules ", "/tournament "))
        or (_verb(each) not in chat_only and each.data != f"{back}secret")
    ]


def _verb(button: Button) -> Verb | None:
    return data.verb if (data := decode(button.data)) else None


def _flat(rows: Iterable[Row]) -> list[Button]:
    return [button for row in rows for button in (row.options if isinstance(row, Select) else row)]
