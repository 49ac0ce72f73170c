"""Targets for what people type, choose and press in a chat.

An input's first byte picks the platform, the person and more. For a button, the second picks the message.
"""

import re
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace as Fields

from bot.adapters.discord import interactions, slash
from bot.adapters.discord.access import Access
from bot.adapters.telegram import updates
from bot.commands.catalogue import commands as catalogue
from bot.delivery.platform import Target as Destination
from bot.screens import buttons as button_data
from bot.screens.buttons import Verb
from tests.fuzz.platform import ELK, FOX, OWL, PEOPLE, buttons_of
from tests.fuzz.target import Target, encoded, text_of

ON_DISCORD, IN_PRIVATE, ANONYMOUS, REPLYING, BY_OWL, BY_ELK, INLINE = (1 << bit for bit in range(7))
IDS = re.compile(r"\d+\.\d+\.\d+\.")
OWN_IDS = "="
"""Stands for the board, match and version of what is pressed, so that more of the damage falls on the rest."""
LONGEST_TEXT, LONGEST_DATA = 6500, 110
_COMMANDS = catalogue(web=True)
_ME = Fields(id="1", username="tabletap_bot")

IN_THE_GROUP = """
    /reversi 5+3 @owl unrated white | /gomoku renju swap 2 level 3 | /bandera5 | /bandera 4x4 duel | /battleship watch
    /move e5 | /move@tabletap_bot 5 e | /board | /open | /hint | /resign | /records | /top reversi week | /stats @owl
    /games reversi @owl | /block @owl | /unblock @owl | /admin | /admin end | /admin games here | /admin tidy on
    /settings chat pt-BR | /settings style picture | /rules gomoku renju | /help options | /daily 4 | /puzzle gomoku
    /tournament | /tournament reversi arena 5+3 1h30m in 15m unrated | /tournament gomoku 7 rounds at 19:30 UTC plain
    /tournament bandera 6x6 league 3d later | /tournament ?5 gomoku swiss 5+3 5 in5m | /tournament #1 table 0
    /tournament реверси 1 час 30 минут | /tournament arena 180+180 8x8 2h 59m in 13 days 23 hours
    /tournament #1 when in5m | /tournament #2 result 1 0 | /tournament #2 out 2 yes | /tournament #2 watch 1
"""
IN_PRIVATE_CHAT = """
    /start | /start game1 | /start review1 | /start rulesgomoku-renju | /start tour1-table | /start open1 | /board 1
    /play reversi | /invite | /gomoku invite slow | /learn battleship | /daily reminder on
    /daily 5 begin | /settings language zh-Hans | /forget | /forget yes 1 | /review f5 d6 c3 | h8 i9 h10 | a1
"""
SLASH_COMMANDS = [
    "reversi|clock=5+3|unrated=1|opponent=12",
    "tournament|game=gomoku|format=swiss|length=5 rounds|start=in 15m|options=renju",
    "bandera|size=4",
    "move|cell=e5",
]
WORDS = [*Verb, *_COMMANDS, "sure", "more", "mistake", "duel", "renju", "end a1", "5-3", "ggf", "sgf", "psq"]


def _sender(bot, flags):
    return bot.platforms[flags & ON_DISCORD], ELK if flags & BY_ELK else OWL if flags & BY_OWL else FOX


def _lines(text):
    return [each.strip() for line in text.strip().splitlines() for each in line.split(" | ")]


@contextmanager
def commands(bot):
    texts = "\n".join(screen.text for _place, screen in bot.platforms[0].messages.values())
    code = texts.partition("/join ")[2][:14]
    lines = {
        0: _lines(IN_THE_GROUP),
        IN_PRIVATE: _lines(IN_PRIVATE_CHAT),
        IN_PRIVATE | BY_OWL: [f"/join {code}", code],
        INLINE: ["gom renju 5+3"],
        ANONYMOUS: ["/tournament reversi 1h in 2d"],
        ON_DISCORD: SLASH_COMMANDS,
    }
    seeds = [bytes([flags]) + encoded(line) for flags, group in lines.items() for line in group]
    yield Target(lambda data: bot.attempt(_type(bot, sum(data[:1]), text_of(data[1:]))), seeds, LONGEST_TEXT, WORDS)


async def _type(bot, flags, text):
    platform, user = _sender(bot, flags)
    place = platform.place(user if flags & IN_PRIVATE else None)
    if flags & INLINE:
        for each in (found := await bot.dispatcher.suggest(platform, user, text)):
            await platform.post(Destination(place), each.screen)
        return bool(found)
    command = (_as_slash_command if flags & ON_DISCORD else _as_message)(user, place, text, flags)
    return command is None or await bot.handle(platform, replace(command, admin=user == FOX))


def _as_message(user, place, text, flags):
    chat = {"id": int(place.chat), "type": "private" if place.private else "supergroup", "is_forum": not place.private}
    message = {"message_id": 900, "date": 0, "chat": chat, "from": _described(user), "text": text}
    if flags & ANONYMOUS:
        message["sender_chat"] = chat
    if flags & REPLYING:
        message["reply_to_message"] = {"message_id": 4, "from": _described(OWL)}
    return updates.command({"update_id": 1, "message": message}, _ME, None)


def _described(user):
    described = {"id": int(user.id), "first_name": user.name, "username": user.username, "is_bot": False}
    return described | {"language_code": user.locale}


def _as_slash_command(user, place, text, flags):
    """From `name|option=value|...`. Discord sees to the options' types, and is not trusted with more."""
    name, *given = text.split("|")
    entry = _COMMANDS.get(name)
    types = {each.name: slash._TYPES[each.type] for each in entry.options} if entry else {}
    options = []
    for option, _sign, value in (each.partition("=") for each in given):
        match kind := types.get(option, 3):
            case 4:
                value = int(value[:16]) if value.isdecimal() else 0
            case 5:
                value = value == "1"
            case 6:
                value = value if value in ("1", *(each.id for each in PEOPLE)) else "14"
            case 11:
                continue
        options.append({"name": option, "type": kind, "value": value})
    users = {each["value"]: {"username": "someone"} for each in options if each["type"] == 6}
    event = {
        "id": "1",
        "type": interactions.COMMAND,
        "application_id": "1",
        "token": "",
        "data": {"name": name, "options": options, "resolved": {"users": users}},
        "user": {"id": user.id, "global_name": user.name, "username": user.username},
        "locale": user.locale or "en-US",
        "context": int(place.private),
        "guild_id": place.server,
        "channel": {"id": place.chat, "type": 0},
    }
    return slash.read(interactions.parse(event, "1"), Access())


@contextmanager
def buttons(bot):
    seeds = []
    for flags, platform in enumerate(bot.platforms):
        for number, (_place, screen) in enumerate(platform.messages.values()):
            drawn = {_kind(each.data): each.data for each in buttons_of(screen)}
            seeds += [bytes([flags, number]) + data.encode() for data in drawn.values()]
            seeds += [
                bytes([flags, number]) + without_ids(data).encode() for data in drawn.values() if IDS.search(data)
            ]

    def feed(data):
        return bot.attempt(_press(bot, *data[:2].ljust(2, b"\0"), text_of(data[2:])))

    yield Target(feed, seeds, LONGEST_DATA, WORDS)


def without_ids(data):
    return OWN_IDS + IDS.split(data)[1] if IDS.search(data) else data


def with_ids(data, drawn):
    """`drawn` is a text with some of the board's buttons in it."""
    ids = IDS.search(drawn)
    return ids[0] + data.removeprefix(OWN_IDS) if ids and data.startswith(OWN_IDS) else data


def _kind(data):
    """One button of each kind is enough for a seed."""
    data = button_data.read_spot(data)[1]
    return button.verb if (button := button_data.decode(data)) else data


async def _press(bot, flags, number, data):
    platform, user = _sender(bot, flags)
    message = list(platform.messages)[number % len(platform.messages)]
    place, screen = platform.messages[message]
    data = with_ids(data, str(screen.rows))
    if place.private:
        user = next(each for each in PEOPLE if each.id == place.chat)
    return await bot.handle(platform, bot.press(user, place, "900" if flags & REPLYING else message, data))
