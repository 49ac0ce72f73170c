"""Ways to enter a tournament and play its games, from nothing but what the messages show."""

import csv
import io

from tests.conversations.playing import follow_link
from tests.world import has


async def press(person, message, *labels):
    """Returns the page that the last press brought or turned, in the private chat if it led there."""
    for label in labels:
        before = list(message.chat.messages)
        await person.taps(message, label)
        if person.answer.url:
            message = await follow_link(person)
        else:
            message = next((each for each in reversed(message.chat.messages) if each not in before), message)
    return message


async def opened(world, terms, *people):
    """Fox opens a tournament, and these people join it. Returns its message."""
    message = await world.fox.types(f"/tournament {terms}", world.group)
    for person in people:
        await press(person, message, "Join")
    return message


async def started(world, terms, *people):
    message = await opened(world, terms, *people)
    await world.fox.taps(message, "Start")
    await world.wait(1)
    return message


def where(world, person):
    """The messages among which the person's games are drawn."""
    if world.on_telegram:
        return person.chat.messages
    return [each for thread in world.platform.threads.values() for each in thread.messages] or world.group.messages


def pings(world, person):
    found = [each for each in where(world, person) if "Your tournament game" in each.text]
    return [each for each in found if world.on_telegram or person.id in each.pinged]


def board_of(world, person):
    """That of their latest game, which follows their ping."""
    messages = where(world, person)
    after = messages[messages.index(pings(world, person)[-1]) + 1 :]
    boards = [each for each in after if has(each, "⋯") or has(each, "Replay")]
    own = [each for each in boards[:2] if f"⚔️ {person.user.name}," in each.text]
    return (own or boards)[0]


async def resigns(world, person):
    await person.taps(board_of(world, person), "⋯", "Resign", "Yes")


async def rest(world, seconds=25):
    """Long enough for the director to take in a result, and then to pair again and redraw."""
    await world.wait(1)
    await world.wait(seconds)


def table(message):
    return [
        line for line in message.text.splitlines() if line[:1] in "🥇🥈🥉🚫" or line.split(" ")[0][-1:] == ")" if line
    ]


async def results(person, message):
    _name, content = (await press(person, message, "Results")).file
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
