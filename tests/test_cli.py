import logging
import socket
import sqlite3
import time
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from bot import logs
from tests.conftest import STAND_INS
from tests.process import playground_address, tabletap
from tests.world import cell_buttons


async def failed_start(folder, **settings):
    async with tabletap(folder, LOG_LEVEL="debug", **settings) as process:
        output, errors = await process.communicate()
    assert (process.returncode, output) == (1, b"")
    [line] = errors.decode().splitlines()
    return line


@pytest.fixture(params=STAND_INS)
async def platform(request):
    platform = STAND_INS[request.param](time.time)
    await platform.start()
    yield platform
    await platform.stop()


async def test_with_no_token_it_serves_the_playground_and_says_how_to_go_live(tmp_path):
    async with tabletap(tmp_path) as process:
        await playground_address(process)
        process.terminate()
        output, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")
    assert len(output.splitlines()) == 2
    assert b"TELEGRAM_TOKEN" in output
    assert (tmp_path / "tabletap.db").exists()


@pytest.mark.slow
async def test_a_rejected_token_ends_in_one_line_without_the_token(platform, tmp_path):
    name = f"{platform.name.upper()}_TOKEN"
    line = await failed_start(tmp_path, **{**platform.settings, name: "123:wrong-secret"})
    assert f"rejected {name}" in line
    assert "wrong-secret" not in line


async def test_a_busy_port_ends_in_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: address already in use" in await failed_start(tmp_path, PORT=str(port))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite:///no/such/folder.db", "unable to open"),
        ("sqlite:///notes.txt", "not a database"),
        ("sqlite:///file:old.db?mode=ro&uri=true", "readonly"),
        ("tabletap.db", "Example: sqlite:///tabletap.db"),
    ],
)
@pytest.mark.slow
async def test_an_unusable_database_ends_in_one_line(url, cause, tmp_path):
    (tmp_path / "notes.txt").write_text("Nothing of a database in here. " * 10)
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.execute("CREATE TABLE other (id)")
    assert cause in await failed_start(tmp_path, DATABASE_URL=url)


def test_a_token_is_hidden_in_messages_addresses_and_tracebacks(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.configure("INFO", ["12:secret"])
    logging.getLogger("library").error("GET /bot12%3Asecret/", exc_info=ValueError("12:secret is wrong"))
    logged = capsys.readouterr().err
    assert logged.count("[token]") == 2
    assert "secret" not in logged


@pytest.mark.slow
async def test_killing_the_process_loses_no_acknowledged_move(platform, tmp_path):
    fox = platform.user("Fox", "fox")
    chat = platform.private(fox)
    async with tabletap(tmp_path, **platform.settings) as process:
        await platform.ready()
        await platform.command(fox, chat, "bandera", "8", {"size": 8})
        await platform.until(lambda: chat.messages)
        board = chat.messages[0]
        drawn = cell_buttons(board)
        platform.fail("timeout", times=50)
        for cell in ("a1", "d1", "a4"):
            await platform.press(fox, board, drawn[cell])
        process.kill()
    await platform.hung_up()
    platform.recover()
    assert "0 taps" in board.text

    async with tabletap(tmp_path, **platform.settings):
        await platform.until(lambda: "3 taps" in board.text)
        await platform.ready()
        await platform.press(fox, board, drawn["d4"])
        await platform.until(lambda: "4 taps" in board.text)


async def test_both_platforms_run_in_one_process(tmp_path):
    platforms = [stand_in(time.time) for stand_in in STAND_INS.values()]
    for platform in platforms:
        await platform.start()
    async with tabletap(tmp_path, **platforms[0].settings, **platforms[1].settings):
        for platform in platforms:
            await platform.ready()
            chat = platform.private(fox := platform.user("Fox", "fox"))
            await platform.command(fox, chat, "reversi")
            await platform.until(lambda chat=chat: chat.messages)
            assert "Fox to move" in chat.messages[0].text
    for platform in platforms:
        await platform.stop()


async def answers(folder, *arguments, given, **settings):
    async with tabletap(folder, *arguments, **settings) as process:
        output, errors = await process.communicate(given)
    return process.returncode, output.decode().splitlines(), errors.decode().splitlines()


@pytest.mark.usefixtures("compiled")
async def test_the_reversi_engine_speaks_gtp_from_the_cache_that_another_process_wrote(tmp_path):
    given = b"play black f5\r\ngenmove white\r\nquit\r\n"
    code, output, errors = await answers(
        tmp_path, "engine", "reversi", "--seconds", "0.05", given=given, NUMBA_DEBUG_CACHE="1"
    )
    assert (code, errors) == (0, [])
    assert any("data loaded" in line for line in output)
    assert not any("data saved" in line for line in output)
    assert [line for line in output if line.startswith("=")] in [["=", f"= {move}", "="] for move in ("D6", "F4", "F6")]


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_solve_answers_each_line_and_numbers_the_malformed_ones(tmp_path, encoding):
    given = "011/111/111\r\n\r\n013/111/111\r\n01/11\r\n 111 / 111 / 110 \r\n".encode(encoding)
    code, output, errors = await answers(tmp_path, "solve", "bandera", given=given)
    assert (code, output) == (1, ["a1", "c3"])
    assert errors[0].startswith("tabletap: line 3: '3' is not a colour")
    assert errors[1].startswith("tabletap: line 4: the board must be a square")


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    ("arguments", "following", "replies"),
    [
        (("solve", "bandera"), b"011/111/111", ["a1"]),
        (("engine", "reversi"), b"protocol_version #" + b"x" * 3000, ["? unknown command", "", "= 2", ""]),
    ],
    ids=["solve", "engine"],
)
async def test_a_long_line_is_refused_before_it_ends_and_the_next_is_answered(tmp_path, arguments, following, replies):
    async with tabletap(tmp_path, *arguments) as process:
        process.stdin.write(b"quit" + b" " * 20_000)
        assert await process.stderr.readline() == b"tabletap: line 1: it is longer than 2000 characters\n"
        output, errors = await process.communicate(b"1" * 100_000 + b"\r\n" + following)
    assert (output.decode().splitlines(), errors) == (replies, b"")


async def test_the_version_is_the_projects(tmp_path):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    assert await answers(tmp_path, "--version", given=b"") == (0, [f"tabletap {project['version']}"], [])
    assert list(tmp_path.iterdir()) == []
