"""The fuzzed bot's people and chats. There is no server, since one would take longer than the bot."""

from dataclasses import replace

from bot.screens.screen import Select
from bot.storage.models.chats import Place, User

FOX, OWL, ELK = PEOPLE = User("11", "Fox", "fox"), User("12", "Owl", "owl", "ru"), User("13", "Elk", "elk", "zh")
"""Fox runs the group, and plays Owl there. Elk looks on."""


class Chats:
    """A `Platform` that keeps the bot's messages, and raises at one that the real platform would not take."""

    identity, start_link = "1", "https://games.test/?start="

    def __init__(self, name, limits, longest_text):
        self.name, self.limits = name, replace(limits, web_url="https://games.test/")
        self.messages = {}
        """By id, each one's place and screen."""
        self.writes = 0
        self._longest_text = longest_text

    def place(self, user=None):
        """A person's private chat, or with nobody the group."""
        server = "9" if self.name == "discord" and not user else None
        return Place(self.name, user.id if user else "-5", private=bool(user), server=server)

    def pace(self, target):
        return 0

    async def post(self, target, screen):
        await self.edit(replace(target, message=(message := str(len(self.messages) + 1))), screen)
        return message

    async def edit(self, target, screen):
        assert 0 < len(screen.text.encode("utf-16-le")) // 2 <= (1024 if screen.file else self._longest_text)
        assert all(each.label.encode() and len(each.data.encode()) <= 64 for each in buttons_of(screen))
        assert "\0" not in screen.text
        self.messages[target.message] = target.place, screen
        self.writes += 1

    async def delete(self, target):
        self.writes += 1


def buttons_of(screen):
    return [each for row in screen.rows for each in (row.options if isinstance(row, Select) else row)]
