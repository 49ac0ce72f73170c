"""A person at the web board in Chromium: on a page of its own, or in a stand-in for Telegram's Mini App frame."""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.async_api import expect

from tests.web.client import hello_for

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "reduced_motion": "reduce"}
TELEGRAM = "https://web.telegram.org/k/"
_TELEGRAM_PAGE = """<!doctype html><body style="margin: 0">
<script>events = []; onmessage = ({data}) => events.push(JSON.parse(data))</script>
<iframe src="%s" style="position: fixed; width: 100%%; height: 100%%; border: 0"></iframe>"""
_OUT_OF_SIGHT = """() => [...document.querySelectorAll(".frame, #game button, #status p")].filter((element) => {
    const box = element.getBoundingClientRect();
    const around = element.closest("#report, #stage, #panel, body").getBoundingClientRect();
    if (!element.checkVisibility({visibilityProperty: true})) return false;
    return box.left < around.left || box.top < around.top || box.right > around.right || box.bottom > around.bottom;
}).map((element) => element.textContent)"""


class Browser:
    """Opens tabs, and keeps whatever their consoles complain of. That includes what the page's policy blocks."""

    def __init__(self, chromium):
        self._chromium = chromium
        self.complaints = []

    async def new_page(self, **device):
        context = await self._chromium.new_context(**PHONE | device)
        context.on("weberror", lambda error: self.complaints.append(error.error))
        context.on("console", lambda said: said.type == "error" and self.complaints.append(said.text))
        return await context.new_page()

    async def open(self, web, person, board, page=None):
        """Follow a board's Open button: to a Mini App on Telegram, and to a link on Discord."""
        page, hello = page or await self.new_page(), await hello_for(person, board)
        if "link" in hello:
            await page.goto(f"{web.address}#{urlencode(hello)}")
            tab = Tab(page.main_frame, web.world)
        else:
            address = f"{web.address}?open={hello['open']}#{urlencode({'tgWebAppData': hello['telegram']})}"
            await page.context.grant_permissions(["local-network-access"])
            await page.route(TELEGRAM, lambda to: to.fulfill(content_type="text/html", body=_TELEGRAM_PAGE % address))
            await page.goto(TELEGRAM)
            tab = Tab(page.frames[1], web.world)
        await tab.frame.wait_for_selector("body[data-connection=live]")
        return tab


class Tab:
    def __init__(self, frame, world):
        self.frame, self.page, self.world = frame, frame.page, world
        self.find = frame.locator
        self._touched = None

    def cell(self, name):
        """On the first board, which is the one that is played on."""
        return self.find(f".board:first-child [data-cell={name}]")

    def button(self, label):
        return self.find(
            ":is(#game:has(#panel[hidden]) #controls, #panel, #study) button:visible", has_text=label
        ).first

    async def answered(self):
        """Wait until the page has the answer to its presses, and the bot has done all that follows from them."""
        await self.frame.wait_for_function("() => document.body.dataset.busy === 'false'")
        self.world.clock.advance_to(self.world.clock.time + 1)
        await self.world.settle()

    async def playable(self, name):
        await self.frame.wait_for_selector(f".board:first-child [data-cell={name}][aria-disabled=false]")

    async def middle(self, name):
        box = await self.cell(name).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    async def touch(self, name):
        await self.playable(name)
        middle = await self.middle(name)
        # The same spot again so soon would be the second half of a double tap.
        self._touched = middle | {"x": middle["x"] + 12} if middle == self._touched else middle
        await self.page.touchscreen.tap(**self._touched)
        await self.answered()

    async def key(self, name):
        await self.playable(name)
        await self.walk_to(name)
        await self.page.keyboard.press("Enter")
        await self.answered()

    async def walk_to(self, name):
        """With Tab and the arrow keys."""
        start = await self._tab_to(self.find(".board:first-child .cell[tabindex='0']"))
        right, down = ord(name[0]) - ord(start[0]), int(name[1:]) - int(start[1:])
        for key in ["ArrowRight"] * right + ["ArrowLeft"] * -right + ["ArrowDown"] * down + ["ArrowUp"] * -down:
            await self.page.keyboard.press(key)

    async def tap(self, label):
        await self.button(label).tap()
        await self.answered()

    async def press(self, *labels):
        """With Tab and Enter."""
        for label in labels:
            await self._tab_to(self.button(label))
            await self.page.keyboard.press("Enter")
            await self.answered()

    async def _tab_to(self, target):
        for _ in range(40):
            if name := await target.evaluate("(it) => it === document.activeElement && (it.dataset.cell ?? it.value)"):
                return name
            await self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    async def finger(self):
        """Returns a function that puts a finger on a cell, or slides it there. With None, it lifts it."""
        devtools, down = await self.page.context.new_cdp_session(self.page), False

        async def move(name):
            nonlocal down
            kind = "touchEnd" if name is None else "touchMove" if down else "touchStart"
            down = name is not None
            points = [await self.middle(name)] if down else []
            await devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        return move

    async def shows(self, selector, text):
        await expect(self.find(selector)).to_contain_text(text)

    async def out_of_sight(self):
        """The boards, buttons and status lines that are cut off, or would need scrolling to."""
        return await self.frame.evaluate(_OUT_OF_SIGHT)

    async def told_telegram(self):
        """Each event as its name and then its values."""
        events = await self.page.evaluate("events")
        return [[each["eventType"], *each["eventData"].values()] for each in events]

    async def barriers(self):
        """What axe finds, in the light and in the dark."""
        if not AXE.exists():
            pytest.skip("axe is not installed: run .ci/check-web")
        await self.frame.evaluate(f"window.axe || void (() => {{{AXE.read_text()}}})()")
        found = []
        for scheme in ("light", "dark"):
            await self.page.emulate_media(color_scheme=scheme)
            found += await self.frame.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], each["nodes"][0]["html"]) for each in serious]
