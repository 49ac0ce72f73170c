"""What players do during a game, by button or by typing. Each takes the table and the button's argument."""

from bot.commands import secrets
from bot.commands.table import UNKNOWN_BUTTON, Table
from bot.commands.visit import Reply, Toast
from bot.errors import Refusal
from bot.games.cells import parse_cell, read_cell
from bot.i18n import _
from bot.referee import allowed, computer, endings, log, moves, offers, takebacks, watching
from bot.screens.actions import Menu, Verb
from bot.screens.scene import Scene
from bot.storage import boards, events
from bot.storage.models import BoardState, Event, Kind, Proposal


def move(table: Table, chosen: str) -> Reply:
    # A fleeting board is not kept up to date, so it may still show what an action elsewhere has replaced.
    if table.board.state is BoardState.FLEETING and any(
        (event.detail or "").isalpha() for event in _done_since(table, Kind.MOVE)
    ):
        raise Refusal(moves.BOARD_CHANGED)
    setup = table.game.setup
    if setup and not table.sure and setup.discards_work(log.state_of(table.tx, table.match), table.seat(), chosen):
        allowed.insist(allowed.why_not_playing(table.match))
        return table.ask(Verb.MOVE, chosen)
    unseen = table.board.viewer is None and read_cell(chosen) is None
    before = secrets.of_visitor(table, table.match) if unseen else None
    moved = moves.play(table.tx, table.match, table.seat(), chosen, table.seen)
    if before and (after := secrets.of_visitor(table, moved)) and after.summary != before.summary:
        return secrets.tell(table, after)
    return None if moved is table.match else Toast(f"✓ {read_cell(chosen) or ''}".rstrip(), only_if_slow=True)


def typed_move(table: Table, text: str) -> Reply:
    table.seat()
    return move(table, str(parse_cell(text, table.match.options.size)))


def shift(table: Table, corner: str) -> Reply:
    seat, shared = table.seat(), table.board.seat is None
    allowed.insist(allowed.why_no_move(table.match, seat) if shared else allowed.why_not_playing(table.match))
    cell = parse_cell(corner, table.match.options.size)
    scene = Scene(log.sight(table.tx, table.match, table.board.seat), table.board, table.visit.limits)
    boards.change(table.tx, table.board, window=scene.window_stored_at(cell))
    return None


def menu(table: Table, name: str) -> Reply:
    table.seat()
    allowed.insist(allowed.why_not_playing(table.match))
    if not name:
        table.close_menu()
        return None
    has: dict[str, object] = {
        Menu.MORE: True,
        Menu.SIZE: len(table.game.sizes_for(table.match.options.words)) > 1,
        Menu.LEVEL: table.match.level,
        Menu.SECRET: table.board.viewer is not None,
    }
    if not has.get(name):
        raise Refusal(UNKNOWN_BUTTON)
    return table.open_menu(name)


def blank(table: Table, argument: str) -> Reply:
    """A button that only keeps the others in their places."""
    return None


def hint(table: Table, argument: str) -> Reply:
    seat = table.seat()
    allowed.insist(allowed.why_no_hint(table.match))
    if allowed.record_at_stake(table.match) and not table.confirms(Verb.HINT):
        return table.ask(Verb.HINT)
    computer.ask_hint(table.tx, table.match, seat)
    return Toast(_("💡 The hint will be on the board."), only_if_slow=True)


def undo(table: Table, argument: str) -> Reply:
    seat = table.seat()
    if _done_since(table, Kind.UNDO):
        return None
    takebacks.check(table.match, seat)
    if table.match.between_people:
        offers.propose(table.tx, table.match, seat, Proposal.TAKEBACK)
        return Toast(_("Your opponent has been asked."))
    if allowed.record_at_stake(table.match) and not table.confirms(Verb.UNDO):
        return table.ask(Verb.UNDO)
    takebacks.undo(table.tx, table.match, seat)
    return Toast(_("↩️ Taken back."), only_if_slow=True)


def redo(table: Table, argument: str) -> Reply:
    if not _done_since(table, Kind.REDO):
        takebacks.redo(table.tx, table.match, table.seat())
    return None


def resign(table: Table, confirming_seat: str) -> Reply:
    if table.match.watched:
        watching.stop(table.tx, table.match, table.visit.player)
        return Toast(_("⏹️ Stopped."), only_if_slow=True)
    seat = table.seat()
    allowed.insist(allowed.why_not_playing(table.match))
    if confirming_seat not in ("", str(seat)):
        raise Refusal(_("It is for your opponent to answer."))
    if not (confirming_seat or table.confirms(Verb.RESIGN, seat)):
        return table.ask(Verb.RESIGN, seat)
    endings.resign(table.tx, table.match, seat)
    return Toast(_("🏳️ You resigned."), only_if_slow=True)


def draw(table: Table, argument: str) -> Reply:
    offers.propose(table.tx, table.match, table.seat(), Proposal.DRAW)
    return None


def agree(table: Table, proposal: str) -> Reply:
    offers.accept(table.tx, table.match, table.seat(), _proposal(proposal), table.seen)
    return None


def refuse(table: Table, proposal: str) -> Reply:
    offers.decline(table.tx, table.match, table.seat(), _proposal(proposal), table.seen)
    return None


def claim(table: Table, argument: str) -> Reply:
    endings.claim(table.tx, table.match, table.visit.player)
    return None


def go_private(table: Table, argument: str) -> Reply:
    table.seat()
    return Toast("", private_start=f"game{table.match.id}")


def _done_since(table: Table, kind: Kind) -> list[Event]:
    """The visitor's own events of this kind that came after the drawing they pressed."""
    since = [] if table.seen is None else events.after(table.tx, table.match, table.seen)
    return [event for event in since if event.kind is kind and event.seat == table.seat()]


def _proposal(name: str) -> Proposal:
    if name not in set(Proposal):
        raise Refusal(UNKNOWN_BUTTON)
    return Proposal(name)
