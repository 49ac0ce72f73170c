"""A tournament's message in its group, and the lines that its pages share."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.games.display import Tone
from bot.games.registry import GAMES
from bot.i18n import Text, Words, _, date, decimal, join, ngettext, say
from bot.match.model import Match
from bot.match.timing import DAY, MINUTE
from bot.screens import names
from bot.screens.pages import Link, message
from bot.screens.screen import Button, Row, Screen, in_pairs
from bot.storage.models.chats import Chat
from bot.tournament.model import COUNTDOWN, HOUR, Presence, Stage, Terms, Tournament, TournamentView
from bot.tournament.pairings import Format
from bot.tournament.standings import Standing

TOP_ROWS = 10
FORMATS = {Format.ARENA: _("Arena"), Format.SWISS: _("Swiss"), Format.LEAGUE: _("League")}
SUMMARIES = {
    Format.ARENA: _("Paired again as soon as you finish."),
    Format.SWISS: _("A set number of rounds."),
    Format.LEAGUE: _("Slow games: everyone plays everyone."),
}
JOIN, PAUSE, GO_ON = _("🙋 Join"), _("⏸️ Pause"), _("▶️ Go on")
STANDINGS, GAMES_LABEL, RESULTS = _("📊 Standings"), _("👀 Games"), _("📄 Results")
START, MANAGE = _("▶️ Start"), _("⚙️ Manage")
ENTERED, PAUSED = _("You are in. I will ping you when you are paired."), _("You are paused.")

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MARKS = {Presence.PAUSED: "⏸️", Presence.ABSENT: "⏸️", Presence.REMOVED: "🚫"}
_LEGENDS = {
    Format.ARENA: _("Win 2, draw 1. 🔥 Double after two wins."),
    Format.SWISS: _("In brackets: {tie_break}", tie_break=_("Buchholz")),
    Format.LEAGUE: _("In brackets: {tie_break}", tie_break=_("Sonneborn–Berger")),
}


def command(tournament_id: int, *words: object) -> str:
    """What a button sends to do something in a tournament."""
    return " ".join([f"/tournament #{tournament_id}", *map(str, words)])


def duration(seconds: int) -> Text:
    if seconds % DAY == 0:
        return ngettext("{count} day", "{count} days", seconds // DAY)
    if seconds % HOUR == 0:
        return ngettext("{count} hour", "{count} hours", seconds // HOUR)
    return ngettext("{count} minute", "{count} minutes", seconds // MINUTE)


def length(format_: Format, amount: int) -> Text:
    if format_ is Format.SWISS:
        return ngettext("{count} round", "{count} rounds", amount)
    return duration(amount) if format_ is Format.ARENA else _("{time} a round", time=duration(amount))


def moment(at: float, now: float) -> Words:
    """Such as `19:30 UTC (12 minutes)`, or with the date if it is further off."""
    time = datetime.fromtimestamp(at, UTC)
    if at - now > COUNTDOWN:
        return join(" ", date(at), f"{time:%H:%M} UTC")
    minutes = max(1, math.ceil((at - now) / MINUTE))
    return join("", f"{time:%H:%M} UTC (", ngettext("{count} minute", "{count} minutes", minutes), ")")


def title(terms: Terms) -> Words:
    game = GAMES[terms.game]
    size = names.of_size(terms.options.size) if len(game.sizes) > 1 else ""
    return join(" · ", join(" ", "🏆", game.look.TITLE, size), FORMATS[terms.format])


def terms_lines(terms: Terms) -> list[Words]:
    labels = names.of_switches(GAMES[terms.game])
    words = [label for word, label in labels.items() if word in terms.options.words]
    pace = join(" · ", f"⏱️ {terms.clock}" if terms.clock else "", length(terms.format, terms.length))
    return [title(terms), join(" · ", pace, *words, "" if terms.rated else _("Unrated"))]


def progress(tournament: Tournament, now: float) -> Words:
    stage, deadline = tournament.stage, tournament.deadline
    if tournament.over:
        return _("🏁 Finished") if stage is Stage.FINISHED else _("✖️ Cancelled")
    if stage is Stage.OPEN:
        return _("Starts: {time}", time=moment(deadline, now)) if deadline else _("Waiting for the organiser to start.")
    ends = _("Ends: {time}", time=moment(deadline, now)) if deadline and deadline > now else ""
    if tournament.terms.format is Format.ARENA:
        return ends or _("Time is up. The last games count.")
    number = _("Round {number} of {rounds}", number=tournament.round + (stage is Stage.BREAK), rounds=tournament.rounds)
    return join(" · ", number, _("starting soon") if stage is Stage.BREAK else ends)


def name(view: TournamentView, player_id: int, chat: Chat) -> Words:
    return names.of_player(view.entrants[player_id].player, chat)


def row_line(view: TournamentView, row: Standing, chat: Chat) -> Words:
    """Such as `3) Fox · 2.5 (7)`."""
    tournament, presence = view.tournament, view.entrants[row.player].presence
    who = name(view, row.player, chat)
    if tournament.stage is Stage.OPEN:
        return join(" ", _MARKS.get(presence, "•"), who)
    medal = _MEDALS.get(row.place or 0) if tournament.stage is Stage.FINISHED and row.points else None
    mark = "" if tournament.over else _MARKS.get(presence, "🔥" if row.on_streak else "")
    tie_break = "" if tournament.terms.format is Format.ARENA else join("", "(", decimal(row.tie_break), ")")
    place, mark = (medal or f"{row.place})", mark) if row.place else (_MARKS[presence], "")
    return join(" ", place, who, "·", decimal(row.points), tie_break, mark)


def table_lines(view: TournamentView, rows: Sequence[Standing], chat: Chat) -> list[Words]:
    return [row_line(view, row, chat) for row in rows]


def own_lines(view: TournamentView, player_id: int, chat: Chat) -> list[Words]:
    """A player's row, and what they are doing or waiting for."""
    row = next((row for row in view.standings if row.player == player_id), None)
    if row is None:
        return [_("You are not in this tournament.")]
    record = f"✅ {row.wins}  🤝 {row.draws}  ❌ {row.losses}" if row.wins + row.draws + row.losses else ""
    return [line for line in (row_line(view, row, chat), record, _own_state(view, player_id, chat)) if line]


def _own_state(view: TournamentView, player_id: int, chat: Chat) -> Words:
    tournament, presence = view.tournament, view.entrants[player_id].presence
    if presence is Presence.REMOVED:
        return _("You were removed from this tournament.")
    if tournament.over:
        return ""
    if presence is Presence.ABSENT:
        return _("You missed a game, so you are paused.")
    if presence is Presence.PAUSED:
        return PAUSED
    if (game := view.game_of(player_id)) and game.second:
        return _("You are playing {name}.", name=name(view, game.first + game.second - player_id, chat))
    own = next((each for each in reversed(view.pairings) if player_id in each.players), None)
    if own and own.match_id is None and own.round == tournament.round:
        return _("You have no game in this round.")
    return ENTERED


def draw(view: TournamentView, chat: Chat, now: float) -> Screen:
    """The message in the group."""
    tournament = view.tournament
    ranked = [row for row in view.standings if row.place]
    count = ngettext("{count} player", "{count} players", len(ranked))
    playing = ngettext("{count} game on", "{count} games on", len(view.undecided)) if view.undecided else ""
    lines = [
        *terms_lines(tournament.terms),
        progress(tournament, now),
        "",
        join(" · ", join(" ", "👥", count), playing),
    ]
    lines += table_lines(view, ranked[:TOP_ROWS], chat)
    if len(ranked) > TOP_ROWS:
        lines.append(f"… +{len(ranked) - TOP_ROWS}")
    lines += ["", (SUMMARIES if tournament.stage is Stage.OPEN else _LEGENDS)[tournament.terms.format]]
    return Screen("\n".join(say(line, chat.language) for line in lines), tuple(_rows(tournament, chat.language)))


def _rows(tournament: Tournament, language: str) -> list[Row]:
    """Rows come and go at the top only, since a chat keeps a message's bottom in place."""

    def button(label: Words, word: str, tone: Tone = Tone.PLAIN) -> Button:
        return Button(say(label, language), command(tournament.id, word), tone)

    entering = [button(JOIN, "join", Tone.GREEN), button(_("🚪 Leave"), "leave")]
    return [
        *([(button(START, "start", Tone.BLUE),)] if tournament.stage is Stage.OPEN else []),
        *in_pairs([button(RESULTS, "csv")] if tournament.over else entering),
        *in_pairs([button(STANDINGS, "table"), button(GAMES_LABEL, "games")]),
        *in_pairs([button(_("👤 My place"), "me"), button(MANAGE, "manage")]),
    ]


def after_a_game(match: Match) -> list[Link]:
    """What its final board offers, if it is a tournament's."""
    words = {"table": STANDINGS, "leave": PAUSE, "join": GO_ON}.items()
    return [(label, command(match.tournament_id, word)) for word, label in words] if match.tournament_id else []


def own_links(view: TournamentView, player_id: int) -> list[Link]:
    """Join, Pause or Go on, whichever the player can do."""
    tournament, entrant = view.tournament, view.entrants.get(player_id)
    if tournament.over or (entrant and entrant.presence is Presence.REMOVED):
        return []
    if entrant and entrant.presence is Presence.PLAYING:
        return [(_("🚪 Leave") if tournament.stage is Stage.OPEN else PAUSE, command(tournament.id, "table leave"))]
    return [(GO_ON if entrant else JOIN, command(tournament.id, "table join"))]


def note(view: TournamentView, player_id: int, chat: Chat, now: float) -> Screen:
    """A message to one player, with the podium if there is one."""
    tournament = view.tournament
    podium = [row for row in view.standings if row.place in _MEDALS and row.points][:TOP_ROWS]
    lines = [title(tournament.terms), progress(tournament, now), ""]
    if tournament.stage is Stage.FINISHED and podium:
        lines += [*table_lines(view, podium, chat), ""]
    links = [(STANDINGS, command(tournament.id, "table")), *own_links(view, player_id)]
    return message(chat.language, [*lines, *own_lines(view, player_id, chat)], links)


def moved(chat: Chat) -> Screen:
    """What is left of a message that has been posted again."""
    return Screen(say(join(" ", "🏆", _("moved down ⬇️")), chat.language))
