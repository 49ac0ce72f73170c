"""Starting, killing and stopping the bot's processes.

One process lives the bot's first life, and is stopped gently. Every later worker is forked from it, with its modules,
engines and compiled statements, so that hundreds of restarts take little time.
"""

import asyncio
import gc
import multiprocessing
import os
import signal
import traceback
from contextlib import suppress
from pathlib import Path

from tests.process import free_port
from tests.soak import worker

SECONDS_TO_STOP = 30


class Workers:
    """One polls. Several share a webhook."""

    def __init__(self, count, settings, telegram, clock, log_file):
        self._log_file = log_file
        ports = [settings | {"port": free_port(), "web_port": free_port()} for _ in range(count)]
        self.web_addresses = [f"http://127.0.0.1:{each['web_port']}/socket" for each in ports]
        if count > 1:
            telegram.balancer = [f"http://127.0.0.1:{each['port']}/updates" for each in ports]
            for each in ports:
                each["telegram_webhook_url"] = telegram.balancer[0]
        context = multiprocessing.get_context("spawn")
        self._orders, theirs = context.Pipe()
        self._parent = context.Process(target=_live_then_fork, args=(ports, clock, log_file, theirs), daemon=True)
        self._parent.start()
        self.process_ids = {0: self._parent.pid}

    async def end_first_life(self):
        os.kill(self.process_ids.pop(0), signal.SIGTERM)
        await self._reply()

    async def start(self, number):
        self._orders.send(("start", number))
        self.process_ids[number] = await self._reply()

    async def end(self, number, how=signal.SIGKILL):
        """Returns the exit status."""
        self.check_alive()
        os.kill(process_id := self.process_ids.pop(number), how)
        self._orders.send(("wait", process_id))
        return await self._reply()

    async def _reply(self):
        assert await asyncio.to_thread(self._orders.poll, SECONDS_TO_STOP), "a worker did not stop"
        return self._orders.recv()

    def check_alive(self):
        for number, process_id in self.process_ids.items():
            state = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0]
            assert state != "Z", f"worker {number} died by itself: {self._log_file.read_text()[-3000:]}"

    def close(self):
        self._orders.close()
        self._parent.join(0 if self._parent.pid in self.process_ids.values() else SECONDS_TO_STOP)
        self._parent.kill()

    def megabytes(self):
        files = (Path(f"/proc/{process_id}/statm") for _number, process_id in sorted(self.process_ids.items()))
        return [int(file.read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20 for file in files]


def _live_then_fork(settings, clock, log_file, orders):
    """Its children die when the orders end."""
    worker.prepare(log_file)
    worker.serve(settings[0], clock)
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    children = set()
    with suppress(EOFError, OSError):
        orders.send(None)
        while True:
            order, number = orders.recv()
            if order == "start":
                children.add(child := os.fork() or _be_a_worker(settings[number], clock))
                orders.send(child)
            else:
                orders.send(os.waitstatus_to_exitcode(os.waitpid(number, 0)[1]))
                children.remove(number)
    for child in children:
        os.kill(child, signal.SIGKILL)


def _be_a_worker(settings, clock):
    try:
        worker.serve(settings, clock)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)
