"""The messages that follow a board to call attention to it."""

from collections.abc import Collection
from dataclasses import replace

from bot.games.contract import Seat
from bot.i18n import Words, _, join, ngettext
from bot.match import timing
from bot.match.timing import Wait
from bot.screens import names, replay
from bot.screens.scene import Scene
from bot.screens.screen import MENTION, Button, Screen
from bot.storage.models.messages import NoticeKind


def draw(scene: Scene, kind: NoticeKind, readers: Collection[Seat]) -> Screen | None:
    """`scene` is of the board that the notice follows, and `readers` play there. None if events have overtaken it."""
    gone = {seat for seat, held in enumerate(scene.match.seats) if held.player and held.player.forgotten}
    if readers and gone.issuperset(readers):
        return None
    screen = _notice(scene, kind, [seat for seat in readers if seat not in gone])
    return screen and replace(screen, notice=not scene.review_data)


def _notice(scene: Scene, kind: NoticeKind, readers: Collection[Seat]) -> Screen | None:
    match = scene.match
    game = names.of_match(match)
    if kind is NoticeKind.ACCEPTED and scene.live and match.challenge and match.challenge.seat in readers:
        text = _("{name}, your challenge is accepted: {game}", name=MENTION, game=game)
        return Screen(scene.say(text), mentions=(match.players[match.challenge.seat],))
    if kind is NoticeKind.PAIRED and scene.live:
        return _paired(scene)
    if kind is NoticeKind.FOUND and scene.live:
        return _calling(scene, _("🔔 Your opponent is here: {game}", game=game), readers)
    if kind is NoticeKind.REMINDER and match.timing.wait in (Wait.REMINDING, Wait.REMINDED):
        # In a private chat the other player may be of another platform.
        silent = tuple(match.players[seat] for seat in match.due if scene.board.seat in (None, seat))
        seconds = match.timing.until_claim
        left = (
            ngettext("{count} day", "{count} days", seconds // timing.DAY)
            if seconds >= timing.DAY
            else ngettext("{count} minute", "{count} minutes", seconds // timing.MINUTE)
        )
        who = ", ".join(MENTION * len(silent))
        text = _("⏰ {name}, it is your move: {game}. You have {time} more.", name=who, game=game, time=left)
        return Screen(scene.say(text), mentions=silent)
    if kind is NoticeKind.TURN and (due := [seat for seat in match.due if seat in readers]):
        return _with_way_back(scene, _("🔔 It is your move: {game}", game=game), due)
    if kind is NoticeKind.ENDED:
        return _with_way_back(scene, _("🏁 The game is over: {game}", game=game), readers)
    if kind is NoticeKind.TRANSCRIPT and scene.review_data:
        return replay.long_transcript(scene.review_data)
    return None


def _paired(scene: Scene) -> Screen:
    """A private chat rings by itself. In a group both players are mentioned."""
    twin, private = scene.view.twin, scene.board.chat.private
    pair = join(" – ", *(scene.contestants if private else MENTION * 2))
    text = _("🔔 Your tournament game: {players} · {game}", players=pair, game=names.of_match(scene.match))
    return Screen(scene.say(text), mentions=() if private else (*scene.match.players, *(twin.players if twin else ())))


def _with_way_back(scene: Scene, words: Words, told: Collection[Seat]) -> Screen:
    """Days of notices push a board out of sight."""
    back = Button(scene.say(_("⬇️ Show the board")), f"/board {scene.match.id}")
    return replace(_calling(scene, words, told), rows=((back,),))


def _calling(scene: Scene, words: Words, told: Collection[Seat]) -> Screen:
    """The words, followed by the opponent's name. In a group only a mention rings."""
    pinged = () if scene.board.chat.private else tuple(scene.match.players[seat] for seat in told)
    others = (name for seat, name in enumerate(scene.contestants) if seat not in told)
    text = scene.say(join(" · ", " ".join(MENTION * len(pinged)), words, *others))
    return Screen(text, mentions=pinged)
