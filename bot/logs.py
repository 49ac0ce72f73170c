"""Logging that never shows a token."""

import json
import logging
from collections.abc import Collection
from datetime import UTC, datetime
from urllib.parse import quote


class _Redacting(logging.Formatter):
    """Works on finished text, since libraries put tokens in addresses, messages and tracebacks alike."""

    def __init__(self, secrets: Collection[str], as_json: bool) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._as_json = as_json
        self._secrets = {form for secret in secrets for form in (secret, quote(secret))}

    def format(self, record: logging.LogRecord) -> str:
        if not self._as_json:
            return self._redact(super().format(record))
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            fields["exception"] = self.formatException(record.exc_info)
        return json.dumps({name: self._redact(value) for name, value in fields.items()})

    def _redact(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[token]")
        return text


def configure(level: str, secrets: Collection[str], *, as_json: bool = False) -> None:
    """Log our own messages from `level` up, and only the libraries' warnings: their chatter quotes users."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets, as_json))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
