"""Driving the playground in a real browser, at the size of a phone."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from bot.commands.dispatcher import DOUBLE_TAP_SECONDS

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
TALLEST = 590
"""In pixels. A phone's chat cuts off the top of a taller message."""


@asynccontextmanager
async def phone(locale="en-GB"):
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 360, "height": 740}, locale=locale)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        expect.set_options(timeout=30_000)
        yield page
        await browser.close()
    assert errors == []


async def open_without_script(page, folder, script):
    """Open the folder's `index.html` with no server and without its main script, for a test to draw on."""
    await page.route("**/*", lambda to: to.fulfill(path=folder / to.request.url.rpartition("/")[2]))
    await page.route(f"**/{script}", lambda to: to.fulfill(content_type="text/javascript", body=""))
    await page.goto("https://games.test/index.html")


async def send(page, text):
    await page.fill("#text", text)
    await page.press("#text", "Enter")


async def switch(page, *choices):
    for choice in choices:
        await page.click(f'header [value="{choice}"]')
        await expect(page.locator(f'header [value="{choice}"]')).to_have_attribute("aria-pressed", "true")


def cell(board, name):
    return board.locator(f'button[value$=".m.{name}"]')


async def tap(button):
    """Click as a person would: later than the second half of a double tap."""
    await button.click(delay=1000 * DOUBLE_TAP_SECONDS)
