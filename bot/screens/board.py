"""A board's message, and the notices that go beside it."""

from dataclasses import replace

from bot.i18n import Words, _, join, ngettext
from bot.referee import time_limits
from bot.screens import challenge, daily, emoji, keyboard, menus, names, picture, replay, review, status
from bot.screens.scene import Scene
from bot.screens.screen import MENTION, Button, Row, Screen
from bot.storage.models import BoardState, Notice, Purpose, Status, Style, Wait


def draw(scene: Scene) -> Screen:
    match = scene.match
    if scene.board.state is BoardState.RETIRED:
        return Screen(scene.say(join(" · ", names.of_game(match.game, match.options), _("moved down ⬇️"))))
    if scene.board.purpose is Purpose.MENU:
        return _own_menu(scene)
    if scene.study:
        return (replay.draw if scene.board.purpose is Purpose.REPLAY else review.draw)(scene, scene.study)
    if match.status in (Status.CHALLENGE, Status.CLOSED):
        return challenge.draw(scene)
    if match.day is not None and scene.board.seat is None:
        return daily.hidden_attempt(scene)
    pictured = scene.board.chat.style is Style.PICTURE
    lines = [*(picture.captions(scene) if pictured else emoji.lines(scene)), *status.lines(scene)]
    text = "\n".join(lines)
    rows = _rows(scene, other_parts=len(scene.limits.parts(text)) + pictured)
    return Screen(text, tuple(rows), picture=picture.draw(scene, lines, len(rows)) if pictured else None)


def _own_menu(scene: Scene) -> Screen:
    """One player's menu for a board that they share, in a message of its own."""
    match, board = scene.match, scene.board
    assert board.seat is not None
    title = join(" · ", "⋯", names.of_game(match.game, match.options), scene.names[board.seat])
    return Screen(
        scene.say(join("\n", title, status.question(scene) or "")), tuple(menus.rows(scene, board.menu or ""))
    )


def _rows(scene: Scene, other_parts: int) -> list[Row]:
    if scene.aside and not scene.playable:
        return []
    if not scene.live:
        return menus.after_the_game(scene)
    if scene.match.watched:
        return keyboard.for_watching(scene)
    return menus.rows(scene, scene.board.menu) if scene.board.menu else keyboard.rows(scene, other_parts)


def notice(scene: Scene) -> Screen | None:
    """The board's notice, unless events have overtaken it."""
    screen = _notice(scene)
    return screen and replace(screen, notice=not scene.study)


def _notice(scene: Scene) -> Screen | None:
    match = scene.match
    game = names.of_game(match.game, match.options)
    if scene.board.notice is Notice.ACCEPTED and scene.live and match.challenger is not None:
        text = _("{name}, your challenge is accepted: {game}", name=MENTION, game=game)
        return Screen(scene.say(text), mentions=(match.players[match.challenger],))
    if scene.board.notice is Notice.REMINDER and match.wait in (Wait.REMINDING, Wait.REMINDED):
        # In a private chat the other player may be of another platform.
        silent = tuple(match.players[seat] for seat in match.due if scene.board.seat in (None, seat))
        seconds = time_limits.until_claim(match)
        left = (
            ngettext("{count} day", "{count} days", seconds // time_limits.DAY)
            if seconds >= time_limits.DAY
            else ngettext("{count} minute", "{count} minutes", seconds // time_limits.MINUTE)
        )
        who = ", ".join(MENTION * len(silent))
        text = _("⏰ {name}, it is your move: {game}. You have {time} more.", name=who, game=game, time=left)
        return Screen(scene.say(text), mentions=silent)
    if scene.board.notice is Notice.TURN and scene.board.seat in match.due:
        return _with_way_back(scene, _("🔔 It is your move: {game}", game=game))
    if scene.board.notice is Notice.ENDED:
        return _with_way_back(scene, _("🏁 The game is over: {game}", game=game))
    if scene.board.notice is Notice.TRANSCRIPT and scene.study:
        return replay.long_transcript(scene.study)
    return None


def _with_way_back(scene: Scene, words: Words) -> Screen:
    """Days of notices push a board out of sight."""
    words = join(" · ", words, *(name for seat, name in enumerate(scene.contestants) if seat != scene.board.seat))
    return Screen(scene.say(words), ((Button(scene.say(_("⬇️ Show the board")), f"/board {scene.match.id}"),),))
