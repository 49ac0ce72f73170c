"""What people do during a game, by button or by typing. Each handler takes the board and the button's argument."""

from dataclasses import replace

from bot.commands import quotas, setup
from bot.commands.context import UNKNOWN_BUTTON, BoardContext
from bot.commands.requests import Reply, Toast
from bot.engines import fair_play
from bot.errors import Refusal
from bot.games.cells import parse_cell
from bot.games.display import Secret
from bot.i18n import _
from bot.match import actions
from bot.match.model import Match, Proposal, require
from bot.match.modes import Retry
from bot.referee import referee
from bot.screens.buttons import Menu, Verb
from bot.screens.scene import Scene
from bot.storage import boards
from bot.storage.models.messages import MessageState, Purpose

# Moves


def move(on: BoardContext, chosen: str) -> Reply:
    """A change to the player's secret that their board cannot show is told to them apart."""
    is_turn = on.game.is_turn(chosen)
    unseen = not is_turn and (on.board.seat is None or on.board.purpose is Purpose.MENU)
    before = _own_secret(on, on.match) if unseen else None
    moved = on.act(actions.Play(chosen, on_snapshot=on.board.state is MessageState.EPHEMERAL))
    if isinstance(moved.mode, Retry):
        _check_fair(on, moved)
    if before and (after := _own_secret(on, moved)) and after.summary != before.summary:
        return _tell(on, after)
    return None if moved is on.match else Toast(f"✓ {chosen}" if is_turn else "✓", only_if_slow=True)


def typed_move(on: BoardContext, text: str) -> Reply:
    on.seat()
    require(on.match.why_not_playing())
    return move(on, on.game.read_move(text, on.match.options.size))


def undo(on: BoardContext, argument: str) -> Reply:
    undone = on.act(actions.Undo())
    if undone.offer:
        return Toast(_("Your opponent has been asked."))
    return None if undone is on.match else Toast(_("↩️ Taken back."), only_if_slow=True)


def redo(on: BoardContext, argument: str) -> Reply:
    on.act(actions.Redo())
    return None


def hint(on: BoardContext, argument: str) -> Reply:
    _check_fair(on, on.act(actions.AskHint()))
    return Toast(_("💡 The hint will be on the board."), only_if_slow=True)


def _check_fair(on: BoardContext, match: Match) -> None:
    """Refuse to have the engine speak in the position of a game that the player has going against a person."""
    if on.game.reviewed:
        fair_play.check(on.tx, on.context.player, on.game, [referee.state_of(on.tx, match)])


# Offers and endings


def draw(on: BoardContext, argument: str) -> Reply:
    on.act(actions.OfferDraw())
    return None


def agree(on: BoardContext, proposal: str) -> Reply:
    on.act(actions.AnswerOffer(_proposal(proposal), accept=True))
    return None


def refuse(on: BoardContext, proposal: str) -> Reply:
    on.act(actions.AnswerOffer(_proposal(proposal), accept=False))
    return None


def _proposal(name: str) -> Proposal:
    if name not in set(Proposal):
        raise Refusal(UNKNOWN_BUTTON)
    return Proposal(name)


def resign(on: BoardContext, confirming_seat: str) -> Reply:
    """Only the button that answers the question names a seat."""
    if confirming_seat and confirming_seat != str(on.seat()):
        raise Refusal(_("It is for your opponent to answer."))
    replace(on, sure=on.sure or bool(confirming_seat)).act(actions.Resign())
    return Toast(_("⏹️ Stopped.") if on.match.exhibition else _("🏳️ You resigned."), only_if_slow=True)


def claim(on: BoardContext, argument: str) -> Reply:
    """A duellist may claim from their own finished board. Once the duel is decided, the same place asks for a rematch.

    That gives up the puzzle, which could still be solved for a record.
    """
    if argument == Verb.REMATCH and on.match.duel:
        leaving = replace(on, sure=on.sure or on.match.fresh)
        return setup.rematch(on if on.match.result else replace(on, match=leaving.act(actions.Resign())), "")
    on.act(actions.Claim(), referee.twin_of(on.tx, on.match) if on.match.result else None)
    return None


# Exhibitions


def pause(on: BoardContext, argument: str) -> Reply:
    changed = on.act(actions.Pause(paused=argument != "off"))
    if changed.plays_itself:
        quotas.check_room(on.context, changed)
    return None


def step(on: BoardContext, argument: str) -> Reply:
    on.act(actions.Pause(step=True))
    return None


def stop(on: BoardContext, argument: str) -> Reply:
    on.act(actions.Abandon())
    return None


# What a board shows


def move_window(on: BoardContext, corner: str) -> Reply:
    """On a board that others can see, only the player who is due may."""
    seat = on.seat()
    require(on.match.why_no_move(seat) if on.board.seat is None else on.match.why_not_playing())
    scene = Scene(referee.view(on.tx, on.match, on.board.seat), on.board, on.context.limits)
    boards.redraw(on.tx, on.board, window=scene.window_stored_at(parse_cell(corner, on.match.options.size)))
    return None


def menu(on: BoardContext, name: str) -> Reply:
    """With no name it closes."""
    on.seat()
    require(on.match.why_not_playing())
    if not name:
        on.close_menu()
        return None
    has: dict[str, object] = {
        Menu.MORE: True,
        Menu.SIZE: len(on.game.sizes_for(on.match.options.words)) > 1,
        Menu.LEVEL: on.match.level,
        Menu.SECRET: on.board.seat is not None and on.board.purpose is Purpose.PLAY,
    }
    if not has.get(name):
        raise Refusal(UNKNOWN_BUTTON)
    return on.open_menu(name)


def blank(on: BoardContext, argument: str) -> Reply:
    """A button that only keeps the others in their places."""
    return None


def go_private(on: BoardContext, argument: str) -> Reply:
    on.seat()
    return Toast("", private_start=f"game{on.match.id}")


def show_secret(on: BoardContext, argument: str) -> Reply:
    secret = _own_secret(on, on.match)
    require(on.match.why_not_playing())
    if secret is None:
        raise Refusal(UNKNOWN_BUTTON)
    return _tell(on, secret)


def _own_secret(on: BoardContext, match: Match) -> Secret | None:
    seat = on.seat()
    return Scene(referee.view(on.tx, match, seat), on.context.new_board(match, seat), on.context.limits).display.secret


def _tell(on: BoardContext, secret: Secret) -> Reply:
    """In a message that only the player can see, where the platform has those, and otherwise in a pop-up."""
    if not on.context.limits.ephemeral:
        return Toast(secret.summary, alert=True)
    boards.add(on.tx, replace(on.context.new_board(on.match, on.seat()), state=MessageState.EPHEMERAL))
    return None
