"""Who is in the crowd, and which chats they share."""

import re
from dataclasses import dataclass, field
from itertools import count

NAME = re.compile(r"Pat\d+x")
PEOPLE_IN_A_GROUP = 6


@dataclass(eq=False)
class Person:
    platform: object = field(repr=False)
    user: object
    chat: object = field(repr=False)
    """Their private chat with the bot."""
    group: object = field(repr=False)
    left_at: float | None = None
    """When they stopped playing, in order to have their data deleted."""
    forgotten: bool = False
    """Whether the bot has told them that it is."""

    @property
    def name(self):
        return self.user.name


class People:
    def __init__(self, platforms, size):
        self.by_name, self.by_user_id = {}, {}
        self.present, self.left = [], []
        self._members = {}
        self._numbers = count()
        for platform in platforms:
            for number in range(size // len(platforms)):
                if number % PEOPLE_IN_A_GROUP == 0:
                    group = platform.group()
                self._add(platform, group)

    def _add(self, platform, group):
        name = f"Pat{next(self._numbers)}x"
        user = platform.user(name, name.lower())
        self.admit(Person(platform, user, platform.private(user), group))

    def admit(self, person):
        self.by_name[person.name] = self.by_user_id[person.user.id] = person
        self.present.append(person)
        self.gather(person.chat, [person])
        self.gather(person.group, [person])
        return person

    def gather(self, chat, people):
        self._members.setdefault(chat, []).extend(people)

    def ever_in(self, chat):
        return self._members[chat.parent or chat]

    def now_in(self, chat):
        return [person for person in self.ever_in(chat) if person.left_at is None]

    def named(self, text):
        return [self.by_name[name] for name in NAME.findall(text)]

    def reader_of(self, message):
        """The one person who can see a message, or None if others can too."""
        user_id = message.chat.user.id if message.chat.user else message.visible_to
        return self.by_user_id.get(user_id)

    def replace(self, person):
        """They leave, and a newcomer joins their group."""
        person.left_at = person.platform.now()
        self.present.remove(person)
        self.left.append(person)
        self._add(person.platform, person.group)
