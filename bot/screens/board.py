"""A board's message, and the notices that go beside it."""

from bot.i18n import _, join, ngettext
from bot.referee import time_limits
from bot.screens import challenge, emoji, keyboard, menus, names, status
from bot.screens.scene import Scene
from bot.screens.screen import MENTION, Screen
from bot.storage.models import BoardState, Notice, Status, Wait


def draw(scene: Scene) -> Screen:
    match = scene.match
    if scene.board.state is BoardState.RETIRED:
        return Screen(scene.say(join(" · ", names.of_game(match.game, match.options), _("moved down ⬇️"))))
    if match.status in (Status.CHALLENGE, Status.CLOSED):
        return challenge.draw(scene)
    if not scene.live:
        rows = menus.after_the_game(scene)
    elif scene.board.menu:
        rows = menus.rows(scene, scene.board.menu)
    else:
        rows = keyboard.rows(scene)
    return Screen("\n".join([*emoji.lines(scene), *status.lines(scene)]), tuple(rows))


def notice(scene: Scene) -> Screen | None:
    """The board's notice, unless events have overtaken it."""
    match = scene.match
    game = names.of_game(match.game, match.options)
    if scene.board.notice is Notice.ACCEPTED and scene.live and match.challenger is not None:
        text = _("{name}, your challenge is accepted: {game}", name=MENTION, game=game)
        return Screen(scene.say(text), mentions=(match.players[match.challenger],))
    if scene.board.notice is Notice.REMINDER and match.wait is Wait.REMINDING:
        silent = tuple(match.players[seat] for seat in match.due)
        seconds = time_limits.until_claim(match)
        left = (
            ngettext("{count} day", "{count} days", seconds // time_limits.DAY)
            if seconds >= time_limits.DAY
            else ngettext("{count} minute", "{count} minutes", seconds // time_limits.MINUTE)
        )
        who = ", ".join(MENTION * len(silent))
        text = _("⏰ {name}, it is your move: {game}. You have {time} more.", name=who, game=game, time=left)
        return Screen(scene.say(text), mentions=silent)
    return None
