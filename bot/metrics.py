"""What the bot counts, for Prometheus. No label ever names a person or a chat."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Counter("tabletap_requests", "Commands and presses, by what came of them", ["platform", "kind", "outcome"])
REQUEST_SECONDS = Histogram(
    "tabletap_request_seconds",
    "From receiving a command or press to having its answer, with the commit",
    ["platform"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 3),
)
PLATFORM_ERRORS = Counter("tabletap_platform_errors", "Failed calls to a platform", ["platform", "kind"])
QUEUE_DEPTH = Gauge("tabletap_queue_depth", "Work that is waiting or under way", ["queue"])
WEB_SOCKETS = Gauge("tabletap_web_sockets", "Web boards that are connected")
PLAYERS = Gauge("tabletap_players", "People who are stored")
CHATS = Gauge("tabletap_chats", "Groups, channels, threads and private chats that are stored")
GAMES = Gauge("tabletap_games", "Games and challenges that are stored", ["status"])


@cache
def of_request(source: str, kind: str, verdict: str) -> tuple[Counter, Histogram]:
    """Where one request is counted and timed. Finding them costs more than that does."""
    return REQUESTS.labels(source, kind, verdict), REQUEST_SECONDS.labels(source)
