"""The two failures that people are meant to read."""

from bot.i18n import SOURCE_LANGUAGE, Words, say


class Refusal(Exception):
    """A player asked for something that cannot be done. Nothing changes, and they are told why."""

    def __init__(self, reason: Words) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return say(self.reason, SOURCE_LANGUAGE)


class StartError(Exception):
    """The bot cannot run until its operator mends something. The message is one line that says what."""
