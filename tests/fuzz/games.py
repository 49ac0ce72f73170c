"""What the fuzzed bot's chats hold before each input."""

from sqlalchemy import select

from bot.storage import boards, people, schema, web_sessions
from bot.storage.models.chats import Place
from bot.storage.models.messages import Purpose
from tests.fuzz.platform import FOX, OWL, PEOPLE, buttons_of


async def play_everything(bot):
    """Returns a token and a link for a web session on each board that Fox has on Telegram."""
    for platform in bot.platforms:
        await _play(bot, platform)
    return await bot.database.run(_open_sessions)


async def _play(bot, platform):
    """Finished, running and waiting games of every kind, with tournaments, menus and pages."""
    group, private = platform.place(), platform.place(FOX)

    async def types(user, place, *lines):
        for line in lines:
            name, _space, text = line.partition(" ")
            assert await bot.handle(platform, bot.command(user, place, name, text)), line
        return list(platform.messages)[-1]

    async def taps(user, message, ending):
        place, screen = platform.messages[message]
        data = next(each.data for each in buttons_of(screen) if each.data.endswith(ending))
        assert await bot.handle(platform, bot.press(user, place, message, data)), data

    async def game(line):
        await taps(OWL, board := await types(FOX, group, line), ".join.")
        return board

    for user in PEOPLE:
        await types(user, platform.place(user), "start")
    finished = await game("reversi")
    for number, cell in enumerate(("e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5")):
        await types(PEOPLE[number % 2], group, f"move {cell}")
    await taps(FOX, finished, ".review.")
    for line in ("tournament gomoku swiss 3", "tournament reversi league 1d"):
        tournament = await types(FOX, group, line)
        number = buttons_of(platform.messages[tournament][1])[0].data.partition("#")[2].split()[0]
        for user in (FOX, OWL):
            await types(user, group, f"tournament #{number} join")
    await types(FOX, group, *(f"tournament #{number} {word}" for word in ("start", "manage", "fix", "remove")))
    await types(FOX, group, "admin", "admin end", "games", "top", "tournament ?0 bandera arena 5+3 10m later")
    await game("battleship")
    await game("bandera 3 duel")
    await types(FOX, group, "reversi 5+3", "reversi watch")
    await game("gomoku renju swap2")
    await types(FOX, private, "review h8 i9 h10 a1", "puzzle reversi", "learn reversi", "play gomoku", "daily 3 begin")
    await types(FOX, private, "settings", "block", "battleship", "gomoku 1", "reversi invite", "bandera 9", "move a1")
    inline = Place(platform.name, "inline 1", private=False, inline=True)
    assert await bot.handle(platform, bot.press(FOX, inline, "inline", "/reversi"))


def _open_sessions(tx):
    fox = people.find_player(tx, "telegram", FOX)
    shown = select(schema.boards.c.id).where(schema.boards.c.purpose.in_([Purpose.PLAY, Purpose.REVIEW]))
    ids = tx.connection.scalars(shown.order_by(schema.boards.c.id)).all()
    found = (boards.get_board(tx, each) for each in ids)
    own = [each for each in found if each.chat.platform == "telegram" and each.chat.owner_id in (None, fox.id)]
    opened = [web_sessions.add(tx, fox, board) for board in own[: web_sessions.SESSIONS_A_PERSON]]
    return [(web_sessions.make_token(tx, each), web_sessions.make_link(tx, each)) for each in opened]
