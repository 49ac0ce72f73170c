"""Logging that never shows a token."""

import logging
from collections.abc import Collection
from urllib.parse import quote


class _Redacting(logging.Formatter):
    """Works on the finished line, since libraries put tokens in addresses, messages and tracebacks alike."""

    def __init__(self, secrets: Collection[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = {form for secret in secrets for form in (secret, quote(secret))}

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "[token]")
        return line


def configure(level: str, secrets: Collection[str]) -> None:
    """Log our own messages from `level` up, and only the libraries' warnings: their chatter quotes users."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
