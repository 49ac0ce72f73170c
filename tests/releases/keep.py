"""Keeps a database of the current format, with the messages that show its games: `python -m tests.releases.keep`."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import aiohttp

from bot import banning
from bot.engines.tactics import MissedChances
from tests.conversations import tournaments
from tests.conversations.playing import alternate, daily, forget, legal, resign, solve
from tests.fake_clock import FakeClock
from tests.process import free_port
from tests.standins.telegram import TelegramStandIn
from tests.web.client import Web
from tests.world import World, last_line

MISSED_WIN = ["e8", "d8", "f8", "k5", "g8", "k6", "h9", "k7", "h10", "c12", "g9"]
"""A game of Gomoku in which black could have won by h8."""


async def play(world):
    fox, owl = world.fox, world.owl
    boards = {"solved": await fox.types("/bandera 3", world.group), "puzzle": await fox.types("/bandera 5")}
    await solve(fox, boards["solved"])
    await fox.plays(boards["puzzle"], "a1")
    boards["computer"] = await fox.types("/gomoku 1")
    await fox.plays(boards["computer"], "h8")
    for name, command in (("people", "/reversi slow"), ("resigned", "/reversi")):
        boards[name] = await world.game_of(command)
        await fox.plays(boards[name], "f5")
        await owl.plays(boards[name], "d6")
    await owl.taps(boards["resigned"], "⋯", "Resign", "Yes")
    boards["fleets"] = await world.game_of("/battleship")
    await owl.taps(boards["fleets"], "Ready")
    boards["challenge"] = await fox.types("/gomoku", world.group)
    boards["daily"] = await daily(fox, "/bandera daily 4")
    boards["invitation"] = await fox.types("/reversi invite")
    boards["tactic"] = await fox.types("/puzzle reversi")
    boards["lesson"] = await fox.types("/learn reversi")
    boards["tournament"] = await fox.types("/tournament gomoku swiss 3+2 3", world.group)
    await fox.taps(boards["tournament"], "Join")
    boards["clock"] = await world.game_of("/gomoku renju swap2 5+3")
    await fox.plays(boards["clock"], "h8")
    boards["page"] = await fox.types("/start")
    return boards


async def reviewed_game(black, white, group, moves):
    await white.taps(game := await black.types("/gomoku", group), "Join")
    await alternate(black, white, game, moves)
    await resign(black, game)
    await black.taps(game, "Review")


async def play_everything(world):
    """As `play`, and leave a row in every table. It needs a web board, and stops the bot."""
    fox, owl, elk = world.fox, world.owl, world.elk
    hare, lynx, tidy = world.person("Hare", "hare"), world.person("Lynx", "lynx"), world.platform.group()
    await fox.types("/admin tidy on", tidy)
    await reviewed_game(hare, lynx, tidy, MISSED_WIN)
    await owl.taps(await owl.types("/daily reminder"), "Remind")
    boards = {"failed tactic": (tactic := await elk.types("/puzzle reversi"))}
    await elk.plays(tactic, legal(tactic)[-1])
    with patch.object(MissedChances, "_wanted_for", lambda *_: []):
        await reviewed_game(hare, lynx, tidy, ["h8", "a1"])
        await forget(lynx)
        await elk.types("/block", tidy, reply_to=hare.user)
        banning.ban(world.database_url, "telegram", "4000000000", chat=False)
        await elk.types("/review h8 a1 h9 a2 h10")
        boards["arena"] = await tournaments.started(world, "reversi arena 10+5 1h", owl, hare)
        boards["arena game"] = tournaments.board_of(world, owl)
        for move in ("f5", "f4"):
            mover = owl if "Owl" in last_line(boards["arena game"]) else hare
            await mover.plays(tournaments.board_of(world, mover), move)
        boards |= await play(world)
        boards["queue"] = await elk.types("/play battleship")
        await elk.taps(await fox.types("/gomoku @elk", tidy), "Decline")
        async with aiohttp.ClientSession() as http:
            await Web(world, http).open(fox, boards["puzzle"])
        await world.stop()
    return boards


async def keep(file):
    clock = FakeClock()
    world = World(TelegramStandIn(clock.now), clock, f"sqlite:///{file}")
    world.settings |= {"web_url": "https://games.test/", "web_port": free_port()}
    await world.platform.start()
    await world.start()
    boards = await play_everything(world)
    await world.platform.stop()
    with closing(sqlite3.connect(file)) as database:
        (version,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
        kept = Path(__file__).with_name(version)
        kept.with_suffix(".sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
    messages = (
        {
            "name": name,
            "private": bool(board.chat.user) and board.chat.user.name,
            "id": board.id,
            "content": board.content,
        }
        for name, board in boards.items()
    )
    kept.with_suffix(".jsonl").write_text(
        "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in messages), "utf-8"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder, patch("bot.engines.reviews.LONGEST_SEARCH", 0.02):
        asyncio.run(keep(Path(folder, "tabletap.db")))
