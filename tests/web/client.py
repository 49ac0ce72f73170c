"""The ways from a chat to the web board, and a page that speaks its protocol without a browser."""

import hmac
import json
from itertools import count
from urllib.parse import parse_qs, urlencode, urlsplit

from tests.world import button

_numbers = count()


def init_data(person, *, age=0, token=None, **fields):
    """What Telegram gives a Mini App that the person opens."""
    user = {"id": person.id, "first_name": person.user.name, "language_code": person.user.language}
    user |= {"username": person.user.username} if person.user.username else {}
    fields |= {"user": json.dumps(user), "auth_date": int(person.world.clock.now() - age), "query_id": next(_numbers)}
    key = hmac.digest(b"WebAppData", (token or person.platform.token).encode(), "sha256")
    text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    return urlencode(fields | {"hash": hmac.new(key, text.encode(), "sha256").hexdigest()})


async def hello_for(person, board):
    """Press Open under a board and follow it as the person's app would. Returns what the page then says first."""
    opener = button(board, "🌐")
    if not opener.data.startswith("https://"):
        await person.presses(board, opener)
        if person.platform.name == "telegram":
            payload = parse_qs(urlsplit(person.answer.url).query)["start"][0]
            opener = button(await person.types(f"/start {payload}"), "🌐")
        else:
            opener = button(board.chat.messages[-1], "🌐")
    return hello_from(opener.data, person)


def hello_from(link, person):
    """What the page at a button's link says first."""
    address = urlsplit(link)
    query = {name: values[0] for name, values in parse_qs(address.query).items()}
    if address.fragment:
        return {"link": address.fragment.removeprefix("link=")}
    if "startapp" in query:
        return {"telegram": init_data(person, start_param=query["startapp"])}
    return {"telegram": init_data(person), "open": query["open"]}


class Web:
    """Opens pages on a world's web board."""

    def __init__(self, world, http):
        self.world, self.http = world, http
        self.address = f"http://127.0.0.1:{world.settings['web_port']}/"

    async def connect(self, hello):
        """A page that has had its first view, or else its refusal."""
        page = Page(self.world, await self.http.ws_connect(f"{self.address}socket"))
        await page.socket.send_json({"type": "hello", **hello})
        await page.until(lambda: page.view or page.refusal)
        return page

    async def open(self, person, board):
        page = await self.connect(await hello_for(person, board))
        assert page.refusal is None
        return page


class Page:
    def __init__(self, world, socket):
        self.world, self.socket = world, socket
        self.view = self.refusal = self.session = None
        self.frames, self.answers = [], {}

    async def until(self, done):
        while not done():
            self.frames.append(await self.socket.receive_str())
            match json.loads(self.frames[-1]):
                case {"type": "view"} as view:
                    self.view = view
                case {"type": "welcome", "session": token}:
                    self.session = token
                case {"type": "refused", "text": text}:
                    self.refusal = text
                case {"type": "answer", "id": number, "text": text}:
                    self.answers[number] = text

    async def press(self, data, number=None):
        """Returns the answer, once the bot has nothing left to do and the page has caught up."""
        told = await self._exchange(data, number)
        await self.world.settle()
        await self.catch_up()
        return told

    async def catch_up(self):
        """Any answer comes after the newest view."""
        self.world.clock.advance_to(self.world.clock.time + 0.1)
        await self._exchange(f"/rules {self.view['game']}", None)
        self.frames.pop()

    async def _exchange(self, data, number):
        number = number or f"press-{next(_numbers):04}"
        await self.socket.send_json({"type": "press", "id": number, "data": data})
        await self.until(lambda: number in self.answers or self.refusal)
        return self.answers.pop(number, self.refusal)

    @property
    def buttons(self):
        panel, study = self.view["panel"], self.view.get("study")
        if study:
            return study["positions"][study["step"]]["controls"]
        return [each for row in panel["rows"] for each in row] if panel else self.view["controls"]

    @property
    def labels(self):
        return [each["label"] for each in self.buttons]

    @property
    def status(self):
        return self.view["status"][-1]

    def move(self, cell):
        """The data that a tap on the cell sends."""
        return next(grid["play"] for grid in self.view["grids"] if grid["play"])["move"].format(cell)

    async def plays(self, *cells):
        for cell in cells:
            told = await self.press(self.move(cell))
        return told

    async def taps(self, *labels):
        for label in labels:
            found = [each["data"] for each in self.buttons if label in each["label"]]
            assert found, f"no {label!r} among {self.labels}"
            told = await self.press(found[0])
        return told
