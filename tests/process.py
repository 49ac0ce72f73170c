"""The bot as a process of its own, the way an operator runs it."""

import asyncio
import os
import socket
import sys
from contextlib import asynccontextmanager
from subprocess import PIPE


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@asynccontextmanager
async def tabletap(folder, *arguments, program=(sys.executable, "-m", "bot"), **settings):
    environment = {**os.environ, "PORT": "0", **settings}
    process = await asyncio.create_subprocess_exec(
        *program, *arguments, cwd=folder, env=environment, stdin=PIPE, stdout=PIPE, stderr=PIPE
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def playground_address(process):
    line = (await process.stdout.readline()).decode()
    assert line.startswith("The playground is at http://127.0.0.1:"), await process.stderr.read()
    return line.split()[-1]
