import json
import os
import signal
import subprocess
import sys

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from tests.adapters.browser import CHROMIUM
from tests.web.browser import Browser
from tests.web.client import Web


@pytest.fixture
async def web(world):
    """Asking for this gives the world's bot a web board."""
    async with aiohttp.ClientSession() as http:
        yield Web(world, http)


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """The address of one browser for all the tests, each of which has an event loop of its own."""
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    # Each window would otherwise load pages of its own for its toolbar.
    no_toolbar = "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"
    options = tmp_path_factory.mktemp("chromium") / "options.json"
    options.write_text(json.dumps({"executablePath": CHROMIUM, "host": "127.0.0.1", "args": [no_toolbar]}))
    command = [sys.executable, "-m", "playwright", "launch-server", "--browser=chromium", f"--config={options}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as process:
        yield process.stdout.readline().strip()
        os.killpg(process.pid, signal.SIGINT)


@pytest.fixture
async def browser(chromium):
    expect.set_options(timeout=30_000)
    async with async_playwright() as playwright:
        connected = await playwright.chromium.connect(chromium)
        yield (browser := Browser(connected))
        await connected.close()
    assert browser.complaints == []
