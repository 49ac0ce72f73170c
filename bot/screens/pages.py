"""Messages that show no board. Their buttons carry commands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.games.display import Tone
from bot.games.registry import GAMES, AnyGame
from bot.i18n import LANGUAGES, Words, _, join, say
from bot.screens import names
from bot.screens.screen import Button, Screen, in_pairs
from bot.storage.models import Chat, Match, Player, Record, Style

Link = tuple[Words, str]
"""A button's label and its command."""

TOP, STATS = (_("🏆 Top"), "/top"), (_("📊 My statistics"), "/stats")
DAILY = _("📅 Daily puzzle"), "/daily"
INVITE = _("💌 Invite a friend")


def page(language: str, lines: Iterable[Words], *groups: Iterable[Link]) -> Screen:
    buttons = ([Button(say(label, language), command) for label, command in group] for group in groups)
    rows = tuple(row for group in buttons for row in in_pairs(group))
    return Screen("\n".join(say(line, language) for line in lines), rows)


def _for_each_game(prefix: str, suffix: str = "") -> list[Link]:
    return [(names.title(game), f"{prefix}{game.name}{suffix}") for game in GAMES.values()]


def start(language: str, unfinished: Sequence[Match], *, private: bool) -> Screen:
    games = [join(" — ", names.title(game), game.look.SUMMARY) for game in GAMES.values()]
    resume = [
        (_("▶️ Continue: {game}", game=names.of_game(match.game, match.options)), f"/board {match.id}")
        for match in unfinished
    ]
    rest = [DAILY, (INVITE, "/invite") if private else TOP, STATS, (_("🏅 Records"), "/records")]
    rest += [(_("📖 Rules"), "/rules"), (_("⚙️ Settings"), "/settings")]
    lines: list[Words] = [_("Welcome to Tabletap! Pick a game, then tap to move."), "", *games]
    return page(language, lines, _for_each_game("/"), *([link] for link in resume), [*rest, (_("❓ Help"), "/help")])


def help_page(language: str, commands: Iterable[tuple[str, Words]]) -> Screen:
    lines = [join(" — ", f"/{name}", description) for name, description in commands]
    tips = _(
        "Options go in any order: /bandera 5 white, /reversi 1, /gomoku watch.\n"
        "To play a friend, send the command in a group: by itself, with their name, or as a reply to them.\n"
        "With no group, send /invite in private.\n"
        "The ⋯ button under a board has everything else."
    )
    return page(language, [*lines, "", tips], _for_each_game("/"))


def rules(language: str, game: AnyGame | None) -> Screen:
    if game is None:
        return page(language, [_("The rules of which game?")], _for_each_game("/rules "))
    links = [(_("▶️ Play"), f"/{game.name}"), (_("📖 Other games"), "/rules")]
    return page(language, [names.title(game), "", game.look.RULES], links)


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
    return Screen(say(warning, language), ((confirm, Button(say(_("✖️ Cancel"), language), "/settings")),))


def take_seat(language: str, game: AnyGame, command: str) -> Screen:
    """For where only a press tells who someone is: an inline message, or a channel's or anonymous admin's command."""
    return page(language, [join(" · ", names.title(game), _("Press to take your seat."))], [(_("▶️ Play"), command)])


def with_anonymity_warning(language: str, screen: Screen) -> Screen:
    """For a page that answers an anonymous admin or a channel, whose presses come under their own name."""
    warning = _("⚠️ You are writing anonymously. Pressing a button shows your own name to this chat.")
    return replace(screen, text=f"{screen.text}\n\n{say(warning, language)}") if screen.rows else screen


def lost_game(chat: Chat) -> Screen:
    """Takes the place of a board whose game is not in the database."""
    line = _("This game is no longer stored: it was deleted, or I was restored from an earlier backup.")
    return page(chat.language, [line], [] if chat.inline else _for_each_game("/"))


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
        yield join(" — ", contest, join(" · ", str(record.score), holder))


def settings(language: str, player: Player, chat: Chat) -> Screen:
    """In a group the page is the chat's, and a second row sets the language of the presser's own pop-ups."""

    def choices(icon: str, setting: str, current: str | None) -> tuple[Button, ...]:
        return tuple(
            Button(f"{icon} {name}", f"/settings {setting} {code}", Tone.BLUE if code == current else Tone.PLAIN)
            for code, name in LANGUAGES.items()
        )

    follow = Button(
        say(_("📱 Same as my app"), language),
        "/settings language auto",
        Tone.BLUE if chat.private and player.chosen_language is None else Tone.PLAIN,
    )
    if chat.private:
        lines = [_("⚙️ Settings"), _("🌐 Language")]
        rows = [choices("🌐", "language", player.chosen_language), (follow,)]
    else:
        lines = [_("⚙️ Settings"), _("👥 Language of this chat's boards"), _("👤 Language of replies to you")]
        rows = [choices("👥", "chat", chat.language), choices("👤", "language", None), (follow,)]
    styles = {Style.EMOJI: _("Emoji"), Style.WIDE: _("Wide"), Style.PICTURE: _("Picture")}
    lines.append(_("🖼️ Style of the boards. Wide shows all of Gomoku, and Picture adds coordinates and shapes."))
    rows.append(
        tuple(
            Button(
                say(join(" ", "🖼️", label), language),
                f"/settings style {style}",
                Tone.BLUE if style is chat.style else Tone.PLAIN,
            )
            for style, label in styles.items()
        )
    )
    rows.append((Button(say(_("🗑️ Delete my data"), language), "/forget"),))
    return Screen("\n".join(say(line, language) for line in lines), tuple(rows))
