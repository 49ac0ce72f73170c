"""Three people who speak one language go through the bot's pages, boards, menus and endings, on a stand-in."""

import re

from bot.games.registry import GAMES
from tests.conversations.playing import WIPEOUT, solve
from tests.world import cell_buttons, end_buttons

NAMES = ("Александрина", "Константинос", "Maximilianus")
"""As long as a board shows them."""
DISCORD_LOCALES = {"en": "en-US", "es": "es-ES", "zh": "zh-CN", "zh_Hant": "zh-TW", "pt_BR": "pt-BR"}
SOLO_BOARDS = ("/bandera", "/bandera 10", "/bandera rainbow", "/reversi 1", "/gomoku 1", "/battleship 1")


def offers(message, data):
    """The buttons whose data holds `data`, with any that end in it first."""
    return sorted((each for each in message.buttons if data in each.data), key=lambda it: not it.data.endswith(data))


class Tour:
    """Buttons are found by their data, which is the same in every language."""

    def __init__(self, world, language):
        locale = language.replace("_", "-").lower() if world.on_telegram else DISCORD_LOCALES.get(language, language)
        self.world, self.group = world, world.platform.group()
        self.fox, self.owl, self.elk = (
            world.person(name, f"user{number}_{language.lower()}", language=locale) for number, name in enumerate(NAMES)
        )
        world.platform.admins.add(self.fox.user)

    async def go(self):
        for part in (self.pages, self.alone, self.learning, self.together, self.clocks, self.queue, self.tournament):
            await part()

    async def type(self, line, who=None, chat=None, **how):
        self.world.clock.advance_to(self.world.clock.time + 5)
        return await (who or self.fox).types(line, chat, **how)

    async def press(self, message, data, who=None):
        """Returns the newest message that it brought, or else the one pressed."""
        who = who or self.fox
        assert offers(message, data), f"no {data} among {message.buttons} under {message.text}"
        chats = [message.chat, who.chat]
        before = [each for chat in chats for each in chat.messages]
        await who.presses(message, offers(message, data)[0], after=3)
        if "start=" in (who.answer.url or ""):
            await who.types("/start " + who.answer.url.partition("start=")[2])
        return next((each for chat in chats for each in reversed(chat.messages) if each not in before), message)

    async def control(self, board, data, who=None):
        """Press a board's button, in its menu if it is there."""
        return await self.press(board if offers(board, data) else await self.press(board, ".menu.more", who), data, who)

    async def resign(self, board, who=None):
        await self.press(await self.control(board, ".resign.", who), "sure", who)

    async def move(self, board, who=None):
        cells = cell_buttons(board)
        free = [name for name, each in cells.items() if each.label not in ("⚫", "⚪")]
        await (who or self.fox).plays(board, next((name for name in free if cells[name].label == "•"), free[0]))

    async def pages(self):
        await self.type("/start")
        for topic in ("people", "alone", "options", "board"):
            await self.press(await self.type("/help"), f"/help {topic}")
        await self.press(await self.type("/settings"), "/settings language")
        for line in (*(f"/rules {game}" for game in GAMES), "/invite", "/reversi invite", "/forget", "/review"):
            await self.type(line)
        for line in ("/settings", "/admin"):
            await self.type(line, chat=self.group)

    async def alone(self):
        await solve(self.fox, await self.type("/bandera 3"))
        await self.press(await self.type("/daily"), "/daily ")
        for style, who in (("emoji", self.fox), ("picture", self.elk)):
            await self.press(await self.type("/settings", who), f" {style}", who)
            for line in SOLO_BOARDS:
                board = await self.type(line, who)
                if "battleship" in line:
                    await self.control(board, ".m.clear", who)
                    await who.presses(board, next(iter(end_buttons(board).values())))
                    await self.control(board, ".m.shuffle", who)
                    await self.control(board, ".m.ready", who)
                await self.move(board, who)
                if style == "emoji" and "reversi" in line:
                    await self.resign(board)
                elif style == "emoji":
                    await self.press(board, ".menu.more")

    async def learning(self):
        await self.type("/learn", self.owl)
        for game in GAMES.values():
            await self.owl.plays(await self.type(f"/learn {game.name}", self.owl), *game.lessons[0].solution)
        await self.type("/puzzle", self.owl)
        for game in ("reversi", "gomoku"):
            await self.control(await self.type(f"/puzzle {game}", self.owl), ".solution.", self.owl)

    async def game(self, line):
        board = await self.type(line, chat=self.group, friend=self.owl)
        await self.press(board, ".join.", self.owl)
        return board

    async def together(self):
        await self.type("/reversi", self.elk, self.group)
        board = await self.game("/reversi")
        for number, move in enumerate(WIPEOUT):
            await (self.owl if number % 2 else self.fox).plays(board, move)
            if number in (2, 4):
                await self.control(board, ".draw." if number == 2 else ".undo.")
        review = await self.press(board, ".review.")
        await self.world.wait(2)
        await self.press(review, ".review.1 first")
        for line in ("/gomoku swap2", "/battleship", "/bandera 4 duel"):
            await self.game(line)
        for line in ("/stats", "/records", "/games"):
            await self.type(line, chat=self.group)
        await self.press(await self.type("/top", chat=self.group), "/top week")

    async def clocks(self):
        for line in ("/reversi 5+3", "/gomoku 5+3"):
            board = await self.game(line)
            for who in (self.fox, self.owl, self.fox, self.owl):
                await self.move(board, who)
            assert len(re.findall(r"\d:\d\d", board.text)) == 2, f"both clocks must show in {board.text}"
            await self.control(board, ".draw.")
            await self.resign(board)

    async def queue(self):
        await self.type("/play", self.elk)
        waiting = await self.type("/play gomoku", self.elk)
        await self.world.wait(61)
        await self.press(waiting, ".withdraw.", self.elk)

    async def tournament(self):
        await self.type("/tournament", chat=self.group)
        message = await self.type("/tournament reversi swiss 5+3", chat=self.group)
        for who in (self.fox, self.owl, self.elk):
            await self.press(message, " join", who)
        await self.press(message, " start")
        await self.world.wait(1)
        for word in (" me", " table", " games", " manage"):
            await self.press(message, word)
