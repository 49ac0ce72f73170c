"""`/tournament`, and the buttons of a tournament, which send `/tournament #ID WORDS`."""

import re
from dataclasses import dataclass, replace

from bot.club.tournaments import director, entering, games, telling
from bot.commands import opening, tournament_terms
from bot.commands.context import UNKNOWN_BUTTON, RequestContext
from bot.commands.requests import Command, Page, Press, Remark, Reply, Toast
from bot.errors import Refusal
from bot.i18n import Words, _, join
from bot.screens import pages
from bot.screens import tournament as screens
from bot.screens.tournament_pages import CORRECTIONS, Pages
from bot.storage import boards, group_rules, people, tournaments
from bot.storage.database import Transaction
from bot.storage.models.messages import MessageState, Purpose, StoredMessage
from bot.tournament.model import Presence, Stage, Tournament, TournamentView

A_CHAT, AN_ORGANISER = 3, 10
"""The most that may be unfinished at once."""

_BUTTON = re.compile(r"#(\d{1,18})((?: [a-z0-9]{1,18}){0,3})", re.ASCII)
_LINKED = re.compile(r"\d+-(join|table|games|csv|watch-\d+)", re.ASCII)
_STARTED = _("The tournament has started.")
_NOT_HERE = _("Use the buttons under this tournament's message in its group.")


def tournament(context: RequestContext, command: Command) -> Reply:
    if pressed := _BUTTON.fullmatch(command.text):
        return _Request(context, command, _find(context, int(pressed[1]))).handle(pressed[2].split())
    if context.chat.private or context.chat.inline:
        raise Refusal(_("A tournament needs a group. Add me to one, and send /tournament there."))
    if not context.request.bot_may_post:
        raise Refusal(_("A tournament needs a channel that I may post in. Ask an admin to add me, or to allow that."))
    wish, tx = tournament_terms.read(command.text), context.tx
    if command.anonymous and not wish.asking:
        wish = replace(tournament_terms.in_full(wish), asking=True)  # A press says who they are.
    if not wish.asking:
        return _open(context, wish)
    running = tournaments.unfinished_in(tx, context.chat.id)
    links = [(join(" ", "⬇️", screens.title(each.terms)), screens.command(each.id, "show")) for each in running]
    return Page(tournament_terms.ask(wish, context.player.language, tx.now, links))


def follow_link(context: RequestContext, command: Command) -> Reply:
    """A press in the group has led to the private chat. The link does nothing for someone who made no such press."""
    if not _LINKED.fullmatch(command.text) or not context.chat.private:
        raise Refusal(_NOT_HERE)
    text = command.text.replace("join", "table-join").replace("-", " ")
    return tournament(context, replace(command, text=f"#{text}"))


def _open(context: RequestContext, wish: tournament_terms.Wish) -> Reply:
    tx, request = context.tx, context.request
    terms, start = tournament_terms.terms_of(wish), tournament_terms.start_of(wish.start, tx.now)
    if tournaments.was_opened_by(tx, tx.origin):
        return None
    if group_rules.get(tx, context.chat).admins_open_tournaments:
        context.require_admin()
    if len(tournaments.unfinished_in(tx, context.chat.id)) >= A_CHAT:
        raise Refusal(_("A chat can have {limit} tournaments at once. Send /tournament to see them.", limit=A_CHAT))
    if len(tournaments.unfinished_of(tx, context.player)) >= AN_ORGANISER:
        raise Refusal(_("You can run {limit} tournaments at once. Finish or cancel one first.", limit=AN_ORGANISER))
    message, own_boards = _post(context), context.limits.private_links
    tournaments.add(tx, Tournament(0, message.id, context.player.id, terms, own_boards, tx.now, start, drawn_at=tx.now))
    if isinstance(request, Press):
        return Page(pages.message(context.player.language, [join(" ", screens.title(terms), "⬇️")]))
    return None


def _post(context: RequestContext) -> StoredMessage:
    thread, cause = context.request.place.thread, context.request.origin
    return boards.add(
        context.tx, StoredMessage(chat=context.chat, purpose=Purpose.TOURNAMENT, thread=thread, cause=cause)
    )


def _find(context: RequestContext, tournament_id: int) -> Tournament:
    """It is shown in its own group, and in private or on the web to those who have come from there."""
    tx, chat = context.tx, context.chat
    if found := tournaments.get(tx, tournament_id):
        if telling.message_of(tx, found).chat.id == chat.id:
            return found
        if chat.private and tournaments.entrant(tx, found, context.player.id):
            return found
    raise Refusal(_NOT_HERE)


@dataclass
class _Request:
    """One person's press on one tournament."""

    context: RequestContext
    command: Command
    tournament: Tournament

    def handle(self, words: list[str]) -> Reply:
        tx, player, number = self.tx, self.context.player, _number(words[1:])
        match words:
            case ["join"]:
                return self._join()
            case ["leave"]:
                entering.leave(tx, self.tournament, player)
                return self._confirm(screens.PAUSED if self.tournament.stage is not Stage.OPEN else entering.NOT_IN)
            case ["table", "join" | "leave" as action]:
                reply = self.handle([action])
                return reply if isinstance(reply, Toast) and reply.private_start else Page(self._pages().table())
            case ["me"]:
                games.show_again(tx, self.tournament, player)
                return Toast(join("\n", *screens.own_lines(self._view(), player.id, self.context.chat)), alert=True)
            case ["table" | "games" | "csv" | "watch" as page, *_number_given] if self._belongs_in_private:
                return self._to_private(f"watch-{number}" if page == "watch" else page)
            case ["table", *given]:
                return Page(self._pages().table(number if given else None))
            case ["games", *_page]:
                return Page(self._pages().games(number))
            case ["csv"]:
                return Page(self._pages().download())
            case ["watch", _pairing]:
                return self._watch(number)
            case ["show"] if not self.context.chat.private:
                old = telling.message_of(tx, self.tournament)
                tournaments.change(tx, self.tournament, message_id=_post(self.context).id)
                boards.redraw(tx, old, state=MessageState.RETIRED)
                return None
        if player.id != self.tournament.organiser_id and (self.context.chat.private or not self.context.is_admin()):
            raise Refusal(_("Only the organiser or an admin can do that."))
        return self._manage(words, number)

    @property
    def tx(self) -> Transaction:
        return self.context.tx

    def _view(self) -> TournamentView:
        current = tournaments.get(self.tx, self.tournament.id)
        return tournaments.view(self.tx, current or self.tournament)

    def _pages(self) -> Pages:
        return Pages(self._view(), self.context.player, self.context.chat, self.tx.now)

    def _confirm(self, words: Words) -> Reply:
        return Toast(words) if isinstance(self.context.request, Press) else Remark(words)

    # Players and onlookers

    @property
    def _belongs_in_private(self) -> bool:
        """Where a page cannot be hidden from the group, it would cost the group a message and its flood budget."""
        context = self.context
        return context.limits.private_links and not context.chat.private and isinstance(context.request, Press)

    def _to_private(self, words: str) -> Reply:
        tournaments.add_guest(self.tx, self.tournament, self.context.player)
        return Toast("", private_start=f"tour{self.tournament.id}-{words}")

    def _join(self) -> Reply:
        """Where games are played in private, someone whom the bot may not be able to write to joins from there."""
        tx, tournament, player = self.tx, self.tournament, self.context.player
        if self.command.anonymous:
            raise Refusal(_NOT_HERE)
        entering.check_may_join(tx, tournament, presence := entering.presence_of(tx, tournament, player))
        # Someone who has missed a game may have blocked the bot.
        unsure = presence is Presence.ABSENT and self._belongs_in_private
        if tournament.own_boards and (unsure or people.private_chat_of(tx, player) is None):
            if not self._belongs_in_private:
                raise Refusal(_NOT_HERE)
            return self._to_private("join")
        entering.join(tx, tournament, player)
        return self._confirm(screens.ENTERED)

    def _watch(self, pairing_id: int) -> Reply:
        tx, context = self.tx, self.context
        pairing = tournaments.pairing(tx, self.tournament, pairing_id)
        halves = games.halves_of(tx, pairing) if pairing else []
        if not halves:
            raise Refusal(UNKNOWN_BUTTON)
        own = [half for half in halves if half.seat_of(context.player) is not None]
        if context.chat.private:
            games.stop_watching(tx, context.chat.id)
            for half in own or halves:
                context.post_again(half)
            return None
        shown = boards.of_match(tx, (own or halves)[0].id, context.chat)
        if not (shown and context.limits.web_url):
            raise Refusal(_("The games are in the thread under the tournament's message."))
        return opening.open_on_the_web(context, replace(self.command, text=str(shown[0].id)))

    # The organiser

    def _manage(self, words: list[str], number: int) -> Reply:
        tx, tournament = self.tx, self.tournament
        pairing = tournaments.pairing(tx, tournament, number) if words[:1] == ["result"] else None
        entrant = tournaments.entrant(tx, tournament, number) if words[:1] == ["out"] else None
        match words:
            case ["manage"] | []:
                return Page(self._pages().manage())
            case ["start"]:
                self._start()
                return self._confirm(_STARTED)
            case ["when"]:
                return Page(self._pages().start_times(tournament_terms.start_times()))
            case ["when", said]:
                self._check_not_started()
                start = tournament_terms.start_of(tournament_terms.read(said).start, tx.now)
                entering.changed(tx, tournaments.change(tx, tournament, deadline=start))
            case ["remove", *_page]:
                return Page(self._pages().players(number))
            case ["out", _player] if entrant and entrant.presence is not Presence.GUEST:
                return Page(self._pages().confirm_removal(number))
            case ["out", _player, "yes"] if entrant:
                entering.remove(tx, tournament, entrant.player)
            case ["fix", *_page]:
                return Page(self._pages().results(number))
            case ["result", _pairing] if pairing and pairing.second:
                return Page(self._pages().corrections(pairing))
            case ["result", _pairing, choice] if pairing and pairing.second and _number([choice]) < len(CORRECTIONS):
                entering.correct(tx, tournament, pairing, CORRECTIONS[_number([choice])], by=self.context.player)
                return Page(self._pages().results(0))
            case ["cancel", *_sure] if tournament.over:
                raise Refusal(entering.OVER)
            case ["cancel"]:
                return Page(self._pages().confirm_cancelling())
            case ["cancel", "yes"]:
                director.finish(tx, tournament, Stage.CANCELLED)
            case _:
                raise Refusal(UNKNOWN_BUTTON)
        return Page(self._pages().manage())

    def _check_not_started(self) -> None:
        if self.tournament.stage is not Stage.OPEN:
            raise Refusal(entering.OVER if self.tournament.over else _STARTED)

    def _start(self) -> None:
        self._check_not_started()
        if len((view := self._view()).present) < 2:
            raise Refusal(_("It needs two players. Press Join to play yourself."))
        director.start(self.tx, view)


def _number(words: list[str]) -> int:
    """The first of the words as a number, or 0 if there are none."""
    return int(words[0]) if words and words[0].isdigit() else 0
