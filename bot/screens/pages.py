"""Messages that show no board. Their buttons carry commands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.games.display import Tone
from bot.games.registry import GAMES, AnyGame
from bot.i18n import Words, _, join, say
from bot.match.model import Match, Player, Status
from bot.screens import names
from bot.screens.screen import Button, Screen, in_pairs
from bot.storage.models.chats import Chat
from bot.storage.models.club import Record

Link = tuple[Words, str]
"""A button's label and its command."""

TOP, STATS = (_("🏆 Top"), "/top"), (_("📊 My statistics"), "/stats")
MY_GAMES = _("📚 My games"), "/games"
PUZZLES = (_("🧩 Puzzles"), "/puzzle")
TOURNAMENT = _("🏆 Tournament"), "/tournament"
LEARN = _("🎓 Learn"), "/learn"
DAILY = _("📅 Daily puzzle"), "/daily"
GROUP_RULES, BLOCKED = (_("🛡️ Group rules"), "/admin"), (_("🚫 Blocked people"), "/block")
REMINDER = _("🔔 Daily reminder"), "/daily reminder"
RULES, SETTINGS = (_("📖 Rules"), "/rules"), (_("⚙️ Settings"), "/settings")
INVITE, BACK = _("💌 Invite a friend"), _("◀️ Back")


def message(language: str, lines: Iterable[Words], *groups: Iterable[Link]) -> Screen:
    """A message with just these buttons, two to a row within each group."""
    buttons = ([Button(say(label, language), command) for label, command in group] for group in groups)
    rows = tuple(row for group in buttons for row in in_pairs(group))
    return Screen("\n".join(say(line, language) for line in lines), rows)


def page(language: str, lines: Iterable[Words], *groups: Iterable[Link], back: str = "/start") -> Screen:
    """The same, with a last button that leads back."""
    return message(language, lines, *groups, [(BACK, back)])


def choice(language: str, label: Words, command: str, *, current: bool) -> Button:
    """One of several, of which the current one is ticked."""
    return Button(
        say(join(" ", label, "✓" if current else ""), language), command, Tone.BLUE if current else Tone.PLAIN
    )


def _for_each_game(prefix: str, suffix: str = "") -> list[Link]:
    return [(names.title(game), f"{prefix}{game.name}{suffix}") for game in GAMES.values()]


def start(chat: Chat, player: Player, unfinished: Sequence[tuple[Match, Match | None]]) -> Screen:
    """`unfinished` pairs each of the player's matches with its other half, if it is a duel."""
    games = [join(" — ", names.title(game), game.look.SUMMARY) for game in GAMES.values()]
    resume = [[(_continue(chat, player, match, twin), f"/board {match.id}")] for match, twin in unfinished]
    lines: list[Words] = [_("Welcome to Tabletap! Pick a game, then tap to move."), "", *games]
    return message(player.language, lines, _for_each_game("/"), *resume, [DAILY, LEARN], [(_("➕ More"), "/help")])


def greeting(language: str) -> Screen:
    """For a group that the bot has just joined."""
    lines: list[Words] = [_("👋 Hello! Pick a game to play with someone here, or with me."), ""]
    games = [join(" — ", names.title(game), game.look.SUMMARY) for game in GAMES.values()]
    return message(language, [*lines, *games], _for_each_game("/"), [TOURNAMENT, (_("❓ Help"), "/help")])


def _continue(chat: Chat, player: Player, match: Match, twin: Match | None) -> Words:
    """Such as `Continue: Reversi · Owl · your move`."""
    game, seat = GAMES[match.game], match.seat_of(player)
    size = names.of_size(match.options.size) if len(game.sizes) > 1 else ""
    title = join(" ", game.look.TITLE, size, "📅" if match.daily else "")
    others = [*(held for place, held in enumerate(match.seats) if place != seat), *(twin.seats if twin else ())]
    if match.status is Status.CHALLENGE:
        rival = match.players[0] if seat is None else match.challenge and match.challenge.invitee
        state = _("your answer") if seat is None else _("waiting")
        about = join(" · ", title, names.of_player(rival, chat) if rival else "", state)
        return _("🔄 Rematch: {game}", game=about) if match.previous_id else _("⚔️ Challenge: {game}", game=about)
    if match.exhibition:
        return _("▶️ Continue: {game}", game=join(" · ", title, "👀"))
    opponent = [names.of_player(held.player, chat) if held.player else f"🤖 {held.level}" for held in others]
    turn = _("your move") if seat in match.due else _("their move")
    return _("▶️ Continue: {game}", game=join(" · ", title, *opponent, turn if others else ""))


def invite(language: str) -> Screen:
    lines = [INVITE, _("Pick a game. You get a code to send to a friend, on Telegram or on Discord.")]
    return page(language, lines, _for_each_game("/", " invite"))


def forget(language: str, player: Player, chat: Chat) -> Screen:
    warning = _(
        "🗑️ {name}, delete all your data? Your name, ratings, records, streak and solo games will go, and your "
        "unfinished games will be resigned. Opponents keep their games with you, without your name. "
        "This cannot be undone.",
        name=names.of_player(player, chat),
    )
    confirm = Button(say(_("🗑️ Yes, delete"), language), f"/forget yes {player.id}", Tone.RED)
    return Screen(say(warning, language), ((confirm, Button(say(_("✖️ Cancel"), language), "/forget no")),))


def take_seat(language: str, game: AnyGame, command: str) -> Screen:
    """For where only a press tells who someone is: an inline message, or a channel's or anonymous admin's command."""
    line = join(" · ", names.title(game), _("Press to take your seat."))
    return message(language, [line], [(_("▶️ Play"), command)])


def with_anonymity_warning(language: str, screen: Screen) -> Screen:
    """For a page that answers an anonymous admin or a channel, whose presses come under their own name."""
    warning = _("⚠️ You are writing anonymously. Pressing a button shows your own name to this chat.")
    return replace(screen, text=f"{screen.text}\n\n{say(warning, language)}") if screen.rows else screen


def lost_game(chat: Chat) -> Screen:
    """Takes the place of a board whose game is not in the database."""
    line = _("This game is no longer stored: it was deleted, or I was restored from an earlier backup.")
    return message(chat.language, [line]) if chat.inline else page(chat.language, [line], _for_each_game("/"))


def records(chat: Chat, player: Player, own: Sequence[Record], of_chat: Sequence[Record] | None) -> Screen:
    lines = [_("🏅 Records of {name}", name=names.of_player(player, chat)), *_record_lines(own, chat, holders=False)]
    if of_chat is not None:
        lines += ["", _("🏆 Records of this chat"), *_record_lines(of_chat, chat, holders=True)]
    puzzles = [(names.title(game), f"/{game.name}") for game in GAMES.values() if game.seats == 1]
    return page(chat.language, lines, puzzles)


def _record_lines(table: Sequence[Record], chat: Chat, *, holders: bool) -> Iterator[Words]:
    """A line for each size. No emoji: a full table would pass the number that a Discord client shows."""
    if not table:
        yield _("None yet. Solve a puzzle with no hint or undo.")
    for record in table:
        game = GAMES[record.game]
        variants = [game.variants[word].label for word in sorted(record.options.words)]
        contest = join(" · ", join(" ", game.look.TITLE, names.of_size(record.options.size)), *variants)
        holder = names.of_player(record.holder, chat) if holders else ""
        own = record.own and _("you: {score}, place {rank}", score=record.own.score, rank=record.own.rank)
        yield join(" — ", contest, join(" · ", str(record.score), holder, own or ""))
