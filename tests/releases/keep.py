"""Keeps a database of the current format, with the messages that show its games: `python -m tests.releases.keep`."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.conversations.playing import daily, solve
from tests.fake_clock import FakeClock
from tests.standins.telegram import TelegramStandIn
from tests.world import World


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


async def keep(file):
    clock = FakeClock()
    world = World(TelegramStandIn(clock.now), clock, f"sqlite:///{file}")
    await world.platform.start()
    await world.start()
    boards = await play(world)
    await world.stop()
    await world.platform.stop()
    with closing(sqlite3.connect(file)) as database:
        (version,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
        kept = Path(__file__).with_name(version)
        kept.with_suffix(".sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
    messages = (
        {"name": name, "private": bool(board.chat.user), "id": board.id, "content": board.content}
        for name, board in boards.items()
    )
    kept.with_suffix(".jsonl").write_text(
        "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in messages), "utf-8"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(keep(Path(folder, "tabletap.db")))
