"""Where adapters hand in commands and presses. Each is one transaction, and is answered only once that is on disk."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot import metrics
from bot.clock import Clock
from bot.commands import double_taps, inline, inviting, quotas, table, visit
from bot.commands.catalogue import BUTTONS, COMMANDS
from bot.commands.requests import Answer, Command, Press, Request
from bot.commands.visit import Page, Remark, Reply, Toast, Visit
from bot.delivery import ledger
from bot.delivery.courier import Courier
from bot.delivery.platform import Platform, Target
from bot.errors import Refusal
from bot.i18n import _, join, language_of, say
from bot.referee import forgetting
from bot.screens import actions, pages, spots
from bot.screens.actions import SURE, Action
from bot.screens.screen import Limits, Screen
from bot.storage import boards, events, players
from bot.storage.database import Database, NotScrubbedError, StorageError, Transaction, UnconfirmedError
from bot.storage.models import Place, Purpose, User

logger = logging.getLogger(__name__)

NOTICEABLE_DELAY = 1.0

_NOT_SAVED = _("I could not save that, and nothing has changed. Please try again.")
_STORAGE_FAULTS = {
    UnconfirmedError: _("I cannot tell whether that was saved. Send /board, and try again if it was not."),
    NotScrubbedError: _("Your data is deleted. Its last traces on disk will go as soon as the database is free."),
}


@dataclass
class _Outcome:
    """Filled in as the transaction goes, so that a refusal which undoes it is still put in the right language."""

    language: str
    reply: Reply = None
    in_place: bool = False
    mend: Callable[[Transaction], object] | None = None
    """Set if the pressed board was out of date. It is redrawn even when the press is refused."""


class Desk:
    def __init__(self, database: Database, courier: Courier, clock: Clock) -> None:
        self.closed = False
        """Set when the bot is stopping. An adapter that can leave requests for the next process should."""
        self.has_failed = True
        """Set whenever a request fails, and at first, since the last may have before a restart."""
        self._rates = quotas.Rates(clock)
        self._database = database
        self._courier = courier

    async def open(self, platform: Platform) -> None:
        """The platform is up, and can be written to."""
        # The sweep finds the boards that are behind, should the database be away just now.
        with suppress(StorageError):
            await self._courier.attach(platform)

    async def redraw(self, platform: Platform) -> None:
        """Draw all of its unfinished games again."""
        await self._database.run(boards.redraw_platform, platform.name)

    async def chat_moved(self, place: Place, address: str) -> None:
        await self._database.run(ledger.chat_moved, place, address)

    async def suggest(self, platform: Platform, user: User, text: str) -> list[inline.Suggestion]:
        """For someone who is typing the bot's name. Nothing about them is stored."""
        language = language_of(user.locale)
        with suppress(StorageError):
            if player := await self._database.run(players.find, platform.name, user):
                language = player.chosen_language or language
        return inline.suggestions(text, language)

    async def handle(self, platform: Platform, request: Command | Press) -> Answer:
        outcome = _Outcome(language_of(request.user.locale))
        if isinstance(request, Command) and request.friend and request.friend.id == platform.identity:
            request = replace(request, friend=None, names_the_bot=True)
        with metrics.REQUEST_SECONDS.labels(platform.name).time():
            verdict = await self._attempt(request, platform.limits, outcome)
        self.has_failed |= verdict == "failed"
        metrics.REQUESTS.labels(platform.name, type(request).__name__.lower(), verdict).inc()
        return self._answer(platform, request, outcome)

    async def _attempt(self, request: Command | Press, limits: Limits, outcome: _Outcome) -> str:
        """Fill in `outcome`, and return a word for how it went."""
        if self.closed:
            outcome.reply = Remark(_("I am restarting. Please try again in a moment."))
            return "closed"
        if not self._rates.allows(request):
            outcome.reply = Remark(quotas.TOO_FAST)
            return "limited"
        try:
            await self._database.run(_transact, request, limits, outcome)
        except Refusal as refusal:
            outcome.reply = Remark(refusal.reason)
            if outcome.mend:
                with suppress(Refusal, StorageError, table.GameLost):
                    await self._database.run(outcome.mend)
            return "refused"
        except StorageError as error:
            logger.warning("A request was turned away by the database: %s", error)
            outcome.reply = Remark(_STORAGE_FAULTS.get(type(error), _NOT_SAVED))
            return "failed"
        except Exception:
            logger.exception("A request failed")
            outcome.reply = Remark(_("Something went wrong, and nothing has changed. Please try again."))
            return "failed"
        return "done"

    def _answer(self, platform: Platform, request: Request, outcome: _Outcome) -> Answer:
        pressed = isinstance(request, Press)
        match outcome.reply:
            case Remark(words) if pressed:
                return Answer(say(words, outcome.language))
            case Remark(words):
                self._send(platform, request, Page(Screen(say(words, outcome.language))))
            case Page() as page:
                self._send(platform, request, page, in_place=outcome.in_place)
            case Toast(words, only_if_slow=True) if pressed:
                if self._will_be_late(platform, request):
                    return Answer(say(join(" · ", words, _("the board will catch up")), outcome.language))
            case Toast() as toast:
                return Answer(say(toast.words, outcome.language), toast.alert, toast.private_start)
        return Answer()

    def _will_be_late(self, platform: Platform, request: Request) -> bool:
        paced = platform.pace(Target(request.place, request.message)) > NOTICEABLE_DELAY
        return paced and self._courier.budgets.delay(request.place) > NOTICEABLE_DELAY

    def _send(self, platform: Platform, request: Request, page: Page, *, in_place: bool = False) -> None:
        target = Target(request.place, request.message, request.origin, request.user.id if page.personal else None)
        self._courier.pages.send(platform, target, page.screen, request.user.id, in_place=in_place)


def _transact(tx: Transaction, request: Command | Press, limits: Limits, outcome: _Outcome) -> None:
    platform = request.place.platform
    tx.origin = f"{platform}:{request.origin}"
    if forgetting.sent_before_forgetting(tx, platform, request.user, request.order):
        return
    if events.already_handled(tx, tx.origin):
        return
    arrived = visit.arrive(tx, request, limits)
    outcome.language = arrived.player.language
    if tx.boards_behind:
        outcome.mend = lambda again: visit.arrive(again, request, limits)
    if isinstance(request, Command):
        outcome.reply = _command(arrived, request)
        if request.anonymous and isinstance(page := outcome.reply, Page):
            outcome.reply = replace(page, screen=pages.with_anonymity_warning(arrived.chat.language, page.screen))
    else:
        _press(arrived, request, outcome)


def _press(arrived: Visit, press: Press, outcome: _Outcome) -> None:
    spot, data = spots.read(press.data)
    action = actions.decode(data)
    if double_taps.is_second_half(arrived, spot, action):
        return
    if action:
        _press_on_board(arrived, press, action, outcome)
    elif data.startswith("/") and press.message:
        name, _space, text = data[1:].partition(" ")
        command = Command(origin=press.origin, user=press.user, place=press.place, name=name, text=text)
        # A page is turned only by the person whom it was drawn for. Anyone else gets a page of their own.
        on_own_page = spot.belongs_to(press.user.id) and not boards.in_message(arrived.tx, arrived.chat, press.message)
        outcome.in_place = on_own_page
        outcome.reply = (inline.press if arrived.chat.inline else _command)(arrived, command)
    else:
        raise Refusal(table.UNKNOWN_BUTTON)


def _press_on_board(arrived: Visit, press: Press, action: Action, outcome: _Outcome) -> None:
    try:
        pressed = table.pressed(arrived, press, action)
    except table.GameLost:
        outcome.reply, outcome.in_place = Page(pages.lost_game(arrived.chat)), True
        return
    if arrived.tx.boards_behind:
        outcome.mend = lambda again: table.pressed(visit.arrive(again, press, arrived.limits), press, action)
    table.check_fits(pressed, action)
    if pressed.board.purpose is Purpose.MENU:
        pressed.close_menu()
    outcome.reply = BUTTONS[action.verb](pressed, action.argument.removesuffix(SURE).rstrip())


def _command(arrived: Visit, command: Command) -> Reply:
    if entry := COMMANDS.get(command.name.casefold()):
        return entry.handler(arrived, command)
    if not command.name and inviting.is_invitation(arrived, command.text):
        return inviting.join(arrived, command)
    raise Refusal(_("There is no such command. Send /help to see them all."))
