"""Where adapters hand in commands and presses. Each is one transaction, and is answered only once that is on disk."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from cachetools import LRUCache

from bot import metrics
from bot.clock import Clock
from bot.club import forgetting
from bot.commands import admin, banned, catalogue, files, greeting, inline, inviting, quotas, records, web
from bot.commands.context import (
    UNKNOWN_BUTTON,
    AdminUnknown,
    BoardContext,
    GameLost,
    RequestContext,
    check_button_fits,
    open_request,
    pressed_board,
    read_ahead,
)
from bot.commands.requests import Answer, Command, Page, Press, Remark, Reply, Request, Toast, WebPress
from bot.delivery.pages import NOBODY
from bot.delivery.platform import Platform, Target
from bot.delivery.writer import BoardWriter
from bot.errors import Refusal
from bot.games import importing
from bot.i18n import _, join, language_of, say
from bot.screens import buttons, pages
from bot.screens.buttons import ButtonData, Spot, Verb
from bot.screens.screen import WEB, File, Limits, Screen
from bot.storage import boards, matches, moving, people
from bot.storage.database import Database, NotScrubbedError, StorageError, Transaction, UnconfirmedError
from bot.storage.models.chats import Place, User
from bot.storage.models.messages import Purpose
from bot.storage.people import StoredPress

logger = logging.getLogger(__name__)

NOTICEABLE_DELAY = 1.0
LONG_QUEUE = 3
"""So many of a group's messages waiting to be drawn make its games drag."""
DOUBLE_TAP_SECONDS = 0.6
"""Where the place under the finger may have changed its meaning."""
QUICK_DOUBLE_TAP_SECONDS = 0.3
"""Where the place has kept its meaning, or the second press is clearly elsewhere."""
SCROLL_SECONDS = 1.0
"""How long after the chat has scrolled a press may still have been aimed at what was there before."""
_REPEATABLE = {Verb.MOVE, Verb.UNDO, Verb.REDO, Verb.HINT, Verb.STEP, Verb.WINDOW}
_BINDING = {Verb.MOVE, Verb.DRAW, Verb.AGREE, Verb.RESIGN}
_STARTING = {Verb.NEXT, Verb.REMATCH, Verb.SAME_DEAL, Verb.RETRY}
_PEOPLE_TRACKED = 20_000

_BUSY_GROUP = _("This group is busy. Press 💬 for a quick board of your own.")
_SLIPPED = _("The chat moved just as you tapped, so nothing was played. Tap again.")
_NOT_SAVED = _("I could not save that, and nothing has changed. Please try again.")
_STORAGE_FAULTS = {
    UnconfirmedError: _("I cannot tell whether that was saved. Send /board, and try again if it was not."),
    NotScrubbedError: _("Your data is deleted. Its last traces on disk will go as soon as the database is free."),
}


AdminLookup = Callable[[Request], Awaitable[bool | None]]
"""Asks a platform whether a request's sender runs its group. None if it does not say."""


@dataclass
class _Outcome:
    """Filled in as the transaction goes, so that a refusal which undoes it is still put in the right language."""

    language: str
    reply: Reply = None
    in_place: bool = False
    moved_on: int | None = None
    """The id of the pressed board, if a move has been made that it must show."""
    place: Place | None = None
    """Where the request came from, with whatever the database adds to that."""
    mend: Callable[[Transaction], object] | None = None
    """Set if the pressed board was out of date. It is redrawn even when the press is refused."""
    find_admin: AdminLookup | None = None
    start_link: str | None = None


class Dispatcher:
    def __init__(self, database: Database, writer: BoardWriter, clock: Clock) -> None:
        self.closed = False
        """Set when the bot is stopping. An adapter that can leave requests for the next process should."""
        self.has_failed = True
        """Set whenever a request fails, and at first, since the last may have before a restart."""
        self._rates = Rates(clock)
        self._database = database
        self._writer = writer

    async def open(self, platform: Platform) -> None:
        """The platform is up, and can be written to."""
        # The sweep finds the boards that are behind, should the database be away just now.
        with suppress(StorageError):
            await self._writer.attach(platform)

    async def redraw(self, platform: Platform) -> None:
        """Draw all of its unfinished games again."""
        await self._database.run(boards.redraw_platform, platform.name)

    async def chat_moved(self, place: Place, address: str) -> None:
        """It waits out an outage, since nobody can be asked to try again."""
        await self._database.insist(lambda tx: moving.move_chat(tx, place, address))

    async def greet(self, platform: Platform, place: Place, adder: User, *, even_if_known: bool = False) -> None:
        """The bot has been added to a group. The page is nobody's, so no press turns it into another."""
        with suppress(StorageError):
            if language := await self._database.run(
                greeting.language_if_due, place, adder, even_if_known=even_if_known
            ):
                self._writer.pages.send(platform, Target(place), pages.greeting(language), NOBODY, language)

    async def suggest(self, platform: Platform, user: User, text: str) -> list[inline.Suggestion]:
        """For someone who is typing the bot's name. Nothing about them is stored."""
        language = language_of(user.locale)
        with suppress(StorageError):
            if player := await self._database.run(people.find_player, platform.name, user):
                language = player.chosen_language or language
        return inline.suggestions(text, language)

    async def handle(
        self, platform: Platform, request: Command | Press, find_admin: AdminLookup | None = None
    ) -> Answer:
        outcome = _Outcome(language_of(request.user.locale), find_admin=find_admin, start_link=platform.start_link)
        if isinstance(request, Command) and request.friend and request.friend.id == platform.identity:
            request = replace(request, friend=None, names_the_bot=True)
        await self._count(platform.name, request, platform.limits, outcome)
        return self._answer(platform, request, outcome)

    async def handle_from_web(self, press: WebPress) -> Answer:
        """What would be a message of its own in a chat is an alert here."""
        outcome = _Outcome(language_of(press.user.locale))
        await self._count("web", press, WEB, outcome)
        match outcome.reply:
            case Page(Screen(file=File() as file)) as page:
                platform = self._writer.platforms.get(press.place.platform)
                if platform is None or not platform.limits.mini_apps or press.place.inline:
                    return Answer(file=file)
                # A Mini App cannot save a file that its page has made.
                self._writer.pages.send(platform, Target(press.place), page.screen, press.user.id, outcome.language)
                return Answer(say(_("💾 It is on its way to the chat."), outcome.language))
            case Page(screen):
                return Answer(screen.text, alert=True)
            case Remark(words) | Toast(words, only_if_slow=False):
                return Answer(say(words, outcome.language))
        return Answer()

    async def _count(self, source: str, request: Command | Press, limits: Limits, outcome: _Outcome) -> None:
        """Attempt a request, and enter it in the metrics."""
        began = time.perf_counter()
        verdict = await self._attempt(request, limits, outcome)
        self.has_failed |= verdict == "failed"
        count, seconds = metrics.of_request(source, "press" if isinstance(request, Press) else "command", verdict)
        count.inc()
        seconds.observe(time.perf_counter() - began)

    async def _attempt(self, request: Command | Press, limits: Limits, outcome: _Outcome) -> str:
        """Fill in `outcome`, and return a word for how it went."""
        if self.closed:
            outcome.reply = Remark(_("I am restarting. Please try again in a moment."))
            return "closed"
        if not self._rates.allows(request):
            outcome.reply = Remark(quotas.TOO_FAST)
            return "limited"
        try:
            await self._run(request, limits, outcome)
        except Refusal as refusal:
            outcome.reply = Remark(refusal.reason)
            if outcome.mend:
                with suppress(Refusal, StorageError, GameLost):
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

    async def _run(self, request: Command | Press, limits: Limits, outcome: _Outcome) -> None:
        """No transaction is open while the platform is asked for a group's admins."""
        subjects = [("user", request.user.id), ("chat", request.place.chat)]
        try:
            if isinstance(request, Command) and request.attachment:
                request = await self._with_file(request, request.attachment, outcome)
            await self._database.run_for(subjects, self._transact, request, limits, outcome)
        except AdminUnknown:
            admin = await outcome.find_admin(request) if outcome.find_admin else None
            if admin is None:
                raise Refusal(_("I could not check who this group's admins are. Please try again.")) from None
            await self._database.run_for(subjects, self._transact, replace(request, admin=admin), limits, outcome)

    def _transact(self, tx: Transaction, request: Command | Press, limits: Limits, outcome: _Outcome) -> None:
        outcome.moved_on = None
        _handle(tx, request, limits, outcome)
        outcome.place = people.with_budget(tx, request.place)
        if outcome.moved_on:
            self._writer.look_ahead(tx, outcome.moved_on)

    async def _with_file(self, command: Command, attachment: files.Attachment, outcome: _Outcome) -> Command:
        """Nothing is fetched for a command that has no use for it."""
        entry = catalogue.commands(web=True).get(command.name.casefold())
        if entry is None or not entry.takes_a_file:
            return command
        if player := await self._database.run(people.find_player, command.place.platform, command.user):
            outcome.language = player.chosen_language or outcome.language
        return replace(command, file=await files.fetch(attachment))

    def _answer(self, platform: Platform, request: Request, outcome: _Outcome) -> Answer:
        pressed = isinstance(request, Press)
        if request.place.inline and outcome.place:
            request = replace(request, place=outcome.place)
        match outcome.reply:
            case Remark(words) | Toast(words, only_if_slow=True) if self._is_behind_in_a_group(platform, request):
                return Answer(say(join("\n", words, _BUSY_GROUP), outcome.language))
            case Remark(words) if pressed:
                return Answer(say(words, outcome.language))
            case Remark(words):
                self._send(platform, request, Page(Screen(say(words, outcome.language))), outcome.language)
            case Page() as page:
                self._send(platform, request, page, outcome.language, in_place=outcome.in_place)
            case Toast(words, only_if_slow=True) if pressed:
                if self._will_be_late(platform, request):
                    return Answer(say(join(" · ", words, _("the board will catch up")), outcome.language))
            case Toast() as toast:
                return Answer(say(toast.words, outcome.language), toast.alert, toast.private_start)
        return Answer(redraws=outcome.moved_on is not None)

    def _is_behind_in_a_group(self, platform: Platform, request: Request) -> bool:
        """Whether a move was pressed in a group whose redraws are queueing, and could be played in private."""
        if not isinstance(request, Press) or request.place.private or not platform.limits.private_links:
            return False
        if self._writer.budgets.waiting(request.place) < LONG_QUEUE:
            return False
        button = buttons.decode(buttons.read_spot(request.data)[1])
        return button is not None and button.verb is Verb.MOVE

    def _will_be_late(self, platform: Platform, request: Request) -> bool:
        paced = platform.pace(Target(request.place, request.message)) > NOTICEABLE_DELAY
        return paced and self._writer.budgets.delay(request.place) > NOTICEABLE_DELAY

    def _send(self, platform: Platform, request: Request, page: Page, language: str, *, in_place: bool = False) -> None:
        target = Target(request.place, request.message, request.origin, request.user.id if page.personal else None)
        self._writer.pages.send(platform, target, page.screen, request.user.id, language, in_place=in_place)


class Bucket:
    """A token bucket. Not the `limits` package: it counts in windows, by the system's clock, which can be set."""

    def __init__(self, rate: quotas.Rate, clock: Clock) -> None:
        self._rate = rate
        self._clock = clock
        self._full_at = clock.monotonic()

    def take(self) -> bool:
        """Take a token, if there is one."""
        now = self._clock.monotonic()
        full_at = max(self._full_at, now) + 1 / self._rate.a_second
        if round((full_at - now) * self._rate.a_second, 3) > self._rate.at_once:
            return False
        self._full_at = full_at
        return True


class Rates:
    """A bucket for each person's presses, and one for their commands."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._buckets: LRUCache[tuple[str, str, bool], Bucket] = LRUCache(_PEOPLE_TRACKED)

    def allows(self, request: Request) -> bool:
        is_press = isinstance(request, Press) and not buttons.read_spot(request.data)[1].startswith("/")
        key = request.place.platform, request.user.id, is_press
        if key not in self._buckets:
            self._buckets[key] = Bucket(quotas.PRESSES if is_press else quotas.COMMANDS, self._clock)
        return self._buckets[key].take()


def _handle(tx: Transaction, request: Command | Press, limits: Limits, outcome: _Outcome) -> None:
    platform = request.place.platform
    tx.origin = f"{platform}:{request.origin}"
    if isinstance(request, WebPress):
        outcome.reply = web.press(tx, request)
        return
    if tx.shared and isinstance(request, Press):
        read_ahead(tx, request)
    known = people.find_player(tx, platform, request.user)
    if known is None and forgetting.sent_before_forgetting(tx, platform, request.user, request.order):
        return
    vetting = people.vet(tx, request.place, request.user.id, request.section)
    if vetting.handled:
        return
    if vetting.banned and not _is_forgetting_unseen(request, limits):
        remark = banned.turn_away(tx, request.place, vetting)
        # An answer that the whole group sees would let them fill it with the bot's messages.
        if isinstance(request, Press) or request.place.private or limits.ephemeral:
            outcome.language, outcome.reply = known.language if known else outcome.language, remark
        return
    context = open_request(tx, request, limits, known)
    outcome.language, context.start_link = context.player.language, outcome.start_link
    if boards.BEHIND in tx.woken:
        outcome.mend = lambda again: _reopen(again, context)
    if isinstance(request, Command):
        outcome.reply = _command(context, request)
        if request.anonymous and isinstance(page := outcome.reply, Page):
            outcome.reply = replace(page, screen=pages.with_anonymity_warning(context.chat.language, page.screen))
    else:
        _press(context, request, outcome)


def _is_forgetting_unseen(request: Command | Press, limits: Limits) -> bool:
    """Even someone who is banned may have their data deleted, where it troubles nobody."""
    line = f"/{request.name}" if isinstance(request, Command) else buttons.read_spot(request.data)[1]
    return line.casefold().partition(" ")[0] == "/forget" and (request.place.private or limits.ephemeral)


def _reopen(tx: Transaction, context: RequestContext) -> RequestContext:
    """The same request, in a new transaction."""
    request = context.request
    return open_request(tx, request, context.limits, people.find_player(tx, request.place.platform, request.user))


def _command(context: RequestContext, command: Command) -> Reply:
    if entry := catalogue.commands(web=True).get(command.name.casefold()):
        admin.check_command_is_at_home(context, command)
        return entry.handler(context, command)
    if not command.name and inviting.is_invitation(context, command.text):
        return inviting.join(context, command)
    if not command.name and importing.is_a_game(command.text):
        return records.review(context, command)
    raise Refusal(_("There is no such command. Send /help to see them all."))


def _press(context: RequestContext, press: Press, outcome: _Outcome) -> None:
    spot, data = buttons.read_spot(press.data)
    button = buttons.decode(data)
    if first := _first_of_double_tap(context, spot, button):
        outcome.reply = Remark(_SLIPPED) if button and _follows_a_slip(context, button, first) else None
    elif button:
        _press_on_board(context, press, button, outcome)
    elif data.startswith("/") and press.message:
        name, _space, text = data[1:].partition(" ")
        command = Command(origin=press.origin, user=press.user, place=press.place, name=name, text=text)
        # A page is turned only by the person whom it was drawn for. Anyone else gets a page of their own.
        on_a_page = boards.in_message(context.tx, context.chat, press.message) is None
        outcome.in_place = on_a_page and spot.belongs_to(press.user.id)
        outcome.reply = (inline.press if context.chat.inline else _command)(context, command)
    else:
        raise Refusal(UNKNOWN_BUTTON)


def _press_on_board(context: RequestContext, press: Press, button: ButtonData, outcome: _Outcome) -> None:
    try:
        on = pressed_board(context, press, button)
    except GameLost:
        outcome.reply, outcome.in_place = Page(pages.lost_game(context.chat)), True
        return
    if boards.BEHIND in context.tx.woken:
        outcome.mend = lambda again: pressed_board(_reopen(again, context), press, button)
    if _may_have_slipped(on, button):
        outcome.reply = Remark(_SLIPPED)
        return
    check_button_fits(on, button)
    if button.verb in _STARTING:
        admin.check_at_home(context)
    if on.board.purpose is Purpose.MENU:
        on.close_menu()
    outcome.reply = on.handle(catalogue.BUTTONS[button.verb], button.verb, button.argument)
    if button.verb is Verb.MOVE and on.board.id in context.tx.woken.get(boards.BEHIND, ()):
        outcome.moved_on = on.board.id


def _first_of_double_tap(context: RequestContext, spot: Spot, button: ButtonData | None) -> StoredPress | None:
    """The person's last press, if this one repeats it with nobody else's between. If not, it is stored as their last.

    A chat redraws under the finger, so the second half of a double tap can land on a button that was never seen.
    """
    tx, message = context.tx, f"{context.chat.id} {context.request.message}"
    match_id, verb = (button.match_id, button.verb) if button else (None, None)
    place = f"{spot.place} {verb}.{button.argument}" if button else spot.place
    press = StoredPress(context.player.id, message, match_id, spot.layout, place, verb is Verb.MOVE, tx.now)
    last = people.latest_press(tx, context.chat.platform, context.request.user)
    if last and 0 <= tx.now - last.at < _least_gap(last, press, button) and not people.followed_by_another(tx, last):
        return last
    people.save_press(tx, press)
    return None


def _least_gap(last: StoredPress, press: StoredPress, button: ButtonData | None) -> float:
    """The seconds that must lie between two presses of one person for the second to count."""
    if last.message != press.message:
        # A message that has come or gone has scrolled the chat, so any button may be under the finger.
        return 0 if last.on_cell else DOUBLE_TAP_SECONDS
    before, now = (Spot(each.layout, each.place.partition(" ")[0]) for each in (last, press))
    if before.layout != now.layout:
        risky = before.may_be_level_with(now) or (last.on_cell and press.on_cell)
        return DOUBLE_TAP_SECONDS if risky else QUICK_DOUBLE_TAP_SECONDS
    if before.place != now.place or (button and button.verb is Verb.REVIEW and button.argument):
        return 0
    # An argument of several words is a yes, or the end of a ship, which a second press would lift.
    repeatable = button and button.verb in _REPEATABLE and " " not in button.argument
    kept_meaning = (last.match_id, last.place) == (press.match_id, press.place)
    return QUICK_DOUBLE_TAP_SECONDS if repeatable and kept_meaning else DOUBLE_TAP_SECONDS


def _may_have_slipped(on: BoardContext, button: ButtonData) -> bool:
    """Whether a player's press that is hard to take back came just after another's menu had scrolled the chat."""
    seat = on.match.seat_of(on.context.player)
    if seat is None or on.board.seat not in (None, seat):
        return False  # It is refused anyway, with a better reason.
    return _scrolled_under(on.context, button, SCROLL_SECONDS)


def _follows_a_slip(context: RequestContext, button: ButtonData, first: StoredPress) -> bool:
    """Whether the first half of a double tap played nothing after a scroll. Silence would pass for a move made."""
    return (
        first.match_id is not None
        and _scrolled_under(context, button, SCROLL_SECONDS + DOUBLE_TAP_SECONDS)
        and not matches.has_event_since(context.tx, first.match_id, first.at)
    )


def _scrolled_under(context: RequestContext, button: ButtonData, seconds: float) -> bool:
    """Whether the button is hard to take back, and another's menu has scrolled the chat within so many seconds."""
    if button.verb not in _BINDING or context.chat.private or context.limits.ephemeral:
        return False
    return people.scrolled_by_another(context.tx, context.chat.id, context.player.id, within=seconds)
