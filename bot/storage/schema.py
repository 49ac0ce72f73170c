"""The tables. A change here needs a new migration."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite numbers rows by itself only in a column declared as plain INTEGER, which there has 64 bits.
Id = BigInteger().with_variant(Integer, "sqlite")


UNFINISHED = "status IN ('challenge', 'live')"
"""A query must repeat an index's condition word for word, or SQLite will not use the index."""
CLOCKED = "allowed IS NOT NULL"


def _partial(name: str, column: str, where: str) -> Index:
    """An index of the few rows that need work, so that finding them costs the same however many are stored."""
    return Index(name, column, sqlite_where=text(where), postgresql_where=text(where))


players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("user_id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("username", Text),
    Column("client_language", Text, nullable=False),
    Column("chosen_language", Text),
    Column("sizes", JSON, nullable=False),
    Column("nicknames", JSON, nullable=False, server_default="{}"),
    Column("levels", JSON, nullable=False, server_default="{}"),
    UniqueConstraint("platform", "user_id"),
)

chats = Table(
    "chats",
    metadata,
    Column("id", Id, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("language", Text, nullable=False),
    Column("style", Text, nullable=False, server_default="emoji"),
    Column("inline", Boolean, nullable=False, server_default=false()),
    Column("owner_id", Id, index=True),
    Column("server", Text, index=True),
    Column("inline_address", Text),
    _partial("ix_chats_with_inline_address", "inline_address", "inline_address IS NOT NULL"),
    UniqueConstraint("platform", "address"),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("chat_id", Id, ForeignKey("chats.id"), index=True),
    Column("status", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("invitee_id", Id, ForeignKey("players.id")),
    Column("host_id", Id, ForeignKey("players.id")),
    Column("wake_at", Double),
    Column("computer_due", Boolean, nullable=False),
    Column("par_due", Boolean, nullable=False),
    # The fields of `Match` that have no column, as JSON. No query looks inside it.
    Column("details", Text, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("mode", Text, nullable=False, server_default="casual"),
    Column("invited_username", Text),
    # With `host_id`, `computer_due` and `par_due`, these repeat what is in `details`, for queries to find.
    Column("code", Text),
    Column("twin_id", Id),
    # While a game with a clock is in play: the most time that there can be until `wake_at`.
    Column("allowed", Double),
    Column("queued", Boolean, nullable=False, server_default=false()),
    _partial("ix_matches_clocked", "wake_at", CLOCKED),
    _partial("ix_matches_queued", "id", "queued"),
    _partial("ix_matches_inviting", "code", "code IS NOT NULL"),
    _partial("ix_matches_waiting", "wake_at", "wake_at IS NOT NULL"),
    _partial("ix_matches_thinking", "id", "computer_due"),
    _partial("ix_matches_without_par", "id", "par_due"),
    _partial("ix_matches_unfinished", "chat_id", UNFINISHED),
    _partial("ix_matches_closed", "id", "status = 'closed'"),
    _partial("ix_matches_hosted", "host_id", "host_id IS NOT NULL"),
    _partial("ix_matches_challenged", "invitee_id", "invitee_id IS NOT NULL"),
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    Column("match_id", Id, ForeignKey("matches.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), index=True),
    Column("level", Integer),
    # When its player last did anything here. A typed command goes to the game with the latest.
    Column("touched_at", Double, nullable=False),
    # Where they did it, and so which board is theirs: the chat, and whether on a web board opened from there.
    Column("touched_in", Id),
    Column("on_web", Boolean, nullable=False, server_default=false()),
)

events = Table(
    "events",
    metadata,
    Column("match_id", Id, ForeignKey("matches.id"), primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("seat", Integer),
    Column("detail", Text),
    Column("position", Text),
    Column("parent", Integer),
    # The platform's id of the press or command, so that a redelivery does nothing.
    Column("origin", Text, unique=True),
    Column("at", Double, nullable=False),
)

# Every message that is kept up to date: boards, menus and notices.
boards = Table(
    "boards",
    metadata,
    Column("id", Id, primary_key=True),
    # Null for a message that is not about a match.
    Column("match_id", Id, ForeignKey("matches.id")),
    Column("chat_id", Id, ForeignKey("chats.id"), nullable=False),
    Column("thread", Text),
    Column("message", Text, index=True),
    Column("cause", Text),
    Column("seat", Integer),
    Column("window", JSON, nullable=False),
    Column("menu", Text),
    Column("notice", Text),
    Column("state", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("shown", Integer, nullable=False),
    Column("purpose", Text, nullable=False, server_default="play"),
    Column("step", Integer, nullable=False, server_default="0"),
    Column("follows_id", Id),
    Column("reader_id", Id),
    Index(None, "chat_id", "message"),
    # With `match_id` alone, SQLite might seek a match's board in a chat among all that the chat has had.
    Index(None, "match_id", "chat_id"),
    _partial("ix_boards_behind", "id", "revision > shown"),
    _partial("ix_boards_read", "reader_id", "reader_id IS NOT NULL"),
    # Buttons name boards and matches by id, so no id may ever be given out twice.
    sqlite_autoincrement=True,
)

# Whose web board a board is. Of a link's secret and a session's token, only the digests are stored.
web_sessions = Table(
    "web_sessions",
    metadata,
    Column("board_id", Id, ForeignKey("boards.id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("link", Text, unique=True),
    Column("token", Text, unique=True),
    Column("until", Double, nullable=False, index=True),
)

# A player's best in one chat. The best of a player, or of a chat, is the highest of their rows.
records = Table(
    "records",
    metadata,
    Column("chat_id", Id, ForeignKey("chats.id"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, index=True),
    Column("game", Text, primary_key=True),
    Column("size", Integer, primary_key=True),
    Column("variant", Text, primary_key=True),
    Column("score", Integer, nullable=False),
    Column("at", Double, nullable=False),
)

# Who has played in each chat, and so may be named there.
members = Table(
    "members",
    metadata,
    Column("chat_id", Id, ForeignKey("chats.id"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, index=True),
)

# How a game went for each person in it.
results = Table(
    "results",
    metadata,
    Column("match_id", Id, ForeignKey("matches.id"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, nullable=False),
    Column("opponent_id", Id, ForeignKey("players.id")),
    Column("level", Integer),
    # A `PlayerResult`.
    Column("fate", Text, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("at", Double, nullable=False),
    Index(None, "player_id", "opponent_id"),
    Index(None, "player_id", "at"),
)

# A row for each game that has begun and each person who sits at it or hosts it, with what `/games` filters by.
archive = Table(
    "archive",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("match_id", Id, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("game", Text, nullable=False),
    Column("chat_id", Id),
    # 0 if no other person plays.
    Column("opponent_id", Id, nullable=False),
    Column("live", Boolean, nullable=False),
    Index("ix_archive_by_game", "player_id", "game", "match_id"),
    Index("ix_archive_by_opponent", "player_id", "opponent_id", "match_id"),
    Index("ix_archive_by_opponent_and_game", "player_id", "opponent_id", "game", "match_id"),
    Index("ix_archive_by_chat", "chat_id", "player_id", "match_id"),
    Index("ix_archive_by_chat_and_game", "chat_id", "player_id", "game", "match_id"),
    _partial("ix_archive_live", "player_id", "live"),
)

summaries = Table(
    "summaries",
    metadata,
    Column("match_id", Id, ForeignKey("matches.id"), primary_key=True),
    # A `Summary` as JSON.
    Column("details", Text, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    Column("message_id", Id, ForeignKey("boards.id"), nullable=False, unique=True),
    Column("organiser_id", Id, ForeignKey("players.id"), nullable=False),
    # The platform's id of the request that opened it, so that a redelivery does nothing.
    Column("origin", Text, unique=True),
    # `Terms` as JSON.
    Column("terms", Text, nullable=False),
    Column("own_boards", Boolean, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("deadline", Double),
    Column("stage", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("stale", Boolean, nullable=False),
    Column("drawn_at", Double, nullable=False),
    # When it may next need a step. Null once it is over.
    Column("look_at", Double),
    _partial("ix_tournaments_unfinished", "look_at", "look_at IS NOT NULL"),
    sqlite_autoincrement=True,
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", Id, ForeignKey("tournaments.id"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, index=True),
    Column("presence", Text, nullable=False),
    Column("seed", Integer, nullable=False),
    Column("free_at", Double, nullable=False),
    # The stored message that last told them something in private.
    Column("note_id", Id, index=True),
)

pairings = Table(
    "pairings",
    metadata,
    Column("id", Id, primary_key=True),
    Column("tournament_id", Id, ForeignKey("tournaments.id"), nullable=False, index=True),
    Column("round", Integer, nullable=False),
    Column("first", Id, ForeignKey("players.id"), nullable=False),
    Column("second", Id, ForeignKey("players.id")),
    Column("match_id", Id, ForeignKey("matches.id"), unique=True),
    Column("verdict", Text),
    Column("corrected", Boolean, nullable=False),
    # Whether the verdict has been acted on.
    Column("settled", Boolean, nullable=False),
    # In a league: the seconds by which the first player has been the slower, up to when so many of the round were left.
    Column("lag", Double, nullable=False),
    Column("time_left", Double, nullable=False),
    _partial("ix_pairings_unsettled", "tournament_id", "NOT settled"),
    sqlite_autoincrement=True,
)

daily_deals = Table(
    "daily_deals",
    metadata,
    Column("game", Text, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("size", Integer, primary_key=True),
    Column("position", Text, nullable=False),
    Column("par", JSON, nullable=False),
)

daily_attempts = Table(
    "daily_attempts",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("size", Integer, primary_key=True),
    Column("match_id", Id, ForeignKey("matches.id"), nullable=False, unique=True),
    # Both are null until it is solved.
    Column("taps", Integer),
    Column("solved_at", Double),
    Index(None, "game", "day", "size", "taps"),
)

reviews = Table(
    "reviews",
    metadata,
    Column("match_id", Id, ForeignKey("matches.id"), primary_key=True),
    Column("asked_at", Double, nullable=False),
    # A `Review` as JSON, or null while it is wanted.
    Column("findings", Text),
    # Who is waiting for it. Null once it is done.
    Column("asker_id", Id),
    _partial("ix_reviews_wanted", "asked_at", "findings IS NULL"),
)

# A `GroupRules`, under the address of a chat or of a Discord server.
group_rules = Table(
    "group_rules",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("address", Text, primary_key=True),
    Column("home", Text),
    Column("home_link", Text),
    Column("admins_open_tournaments", Boolean, nullable=False),
    Column("tidy", Boolean, nullable=False),
)

# The messages that a tidy group wants deleted, once their match has had so many `turns` or is over.
removals = Table(
    "removals",
    metadata,
    Column("board_id", Id, ForeignKey("boards.id", ondelete="CASCADE"), primary_key=True),
    Column("turns", Integer, nullable=False),
    Column("at", Double, nullable=False, index=True),
)

blocks = Table(
    "blocks",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("blocked_id", Id, ForeignKey("players.id"), primary_key=True, index=True),
    # Set while the blocked person's data is deleted: a keyed digest, by which they are known if they come back.
    Column("digest", Text, index=True),
)

# The accounts and chats that the operator has shut out, by their ids on the platform.
bans = Table(
    "bans",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("platform", Text, primary_key=True),
    Column("address", Text, primary_key=True),
    Column("at", Double, nullable=False),
)

# Who has asked to be reminded of the daily puzzle, and when they are next.
daily_reminders = Table(
    "daily_reminders",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("at", Double, nullable=False, index=True),
)

# The ratings of the bundled tactics that someone has tried. `code` is the position.
tactic_ratings = Table(
    "tactic_ratings",
    metadata,
    Column("game", Text, primary_key=True),
    Column("code", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
)

tactics_seen = Table(
    "tactics_seen",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("code", Text, primary_key=True),
    Column("dealt_at", Double, nullable=False),
)

# Tactics from a player's own games, until they are dealt.
missed_chances = Table(
    "missed_chances",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("code", Text, primary_key=True),
    Column("problem", Text, nullable=False),
    Column("found_at", Double, nullable=False),
)

# Reviewed games that have yet to be searched for those.
unsearched_games = Table(
    "unsearched_games",
    metadata,
    Column("match_id", Id, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
)

# Each person's latest press, kept for some seconds so that a double tap can be told from two taps.
presses = Table(
    "presses",
    metadata,
    Column("player_id", Id, primary_key=True),
    Column("message", Text, nullable=False),
    Column("match_id", Id),
    Column("layout", Text, nullable=False),
    Column("place", Text, nullable=False),
    Column("on_cell", Boolean, nullable=False),
    Column("at", Double, nullable=False),
)

# What must outlast /forget for some hours. A digest is keyed by a secret that the database does not hold.
tombstones = Table(
    "tombstones",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("value", BigInteger, nullable=False),
    Column("until", Double, nullable=False),
)

# The bot's own id on each platform, and so whose messages the boards are.
bots = Table(
    "bots",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("identity", Text, nullable=False),
)

# When a worker last said that it receives each shard of a platform, out of `total`.
receivers = Table(
    "receivers",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("shard", Integer, primary_key=True),
    Column("total", Integer, nullable=False),
    Column("at", Double, nullable=False),
)

# One row: when the bot was last known to be running.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Double, nullable=False),
)

# Used on PostgreSQL only. A chat with no row is free.
budgets = Table(
    "budgets",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("address", Text, primary_key=True),
    Column("free_at", Double, nullable=False),
)
