"""People, chats and messages as a test sees them, and the loopback server under both stand-ins."""

import asyncio
import itertools
from collections import defaultdict, deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from aiohttp import web

from tests.standins.limits import Rejected

CLOCK_ERROR = 1e-6  # Sums of floats on a fake clock fall just short of whole seconds.


@dataclass(frozen=True)
class User:
    id: int
    name: str
    username: str | None = None
    language: str = "en"
    bot: bool = False


@dataclass(frozen=True)
class Button:
    label: str
    data: str
    style: str | None = None
    select: str | None = None


@dataclass(eq=False)
class Chat:
    id: int
    user: User | None = None  # The person in a private chat.
    parent: "Chat | None" = None  # The group that holds a topic.
    thread: int | None = None  # A Telegram topic's first message.
    messages: list = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Message:
    id: int
    chat: Chat = field(repr=False)
    text: str = ""
    styled: bool = False
    rows: list = field(default_factory=list, repr=False)
    pinged: set = field(default_factory=set)
    visible_to: int | None = None
    picture: bytes | None = field(default=None, repr=False)
    file: tuple | None = field(default=None, repr=False)  # A document's name and bytes.
    edits: int = 0
    deleted: bool = False

    @property
    def buttons(self):
        return [button for row in self.rows for button in row]


@dataclass(eq=False)
class Upload:
    """A file that a person sends."""

    name: str
    content: bytes
    declared: bool = True  # Telegram may leave out the size.
    status: int = 200
    held: asyncio.Event | None = None  # Its download hangs until this is set.
    downloads: int = 0


@dataclass
class Answer:
    """What only the person who pressed gets to see."""

    text: str = ""
    alert: bool = False
    url: str | None = None


class Refused(Exception):
    """An error reply. It is a violation if a well-behaved bot would never have caused it."""

    def __init__(self, status, reason, *, violation=False, **details):
        super().__init__(reason)
        self.status, self.reason, self.violation, self.details = status, reason, violation, details


class StandIn:
    """A platform on loopback. Subclasses give `_serve`, `_error`, `_blocked` and the things a user can do."""

    first_id = 1

    def __init__(self, now):
        self.now = now
        self.patience = 60  # Real seconds until a wait fails, so that a silent bot cannot hang a test.
        self.violations = []
        self.writes = 0
        self.admins = set()  # The users who run every group.
        self.rng = Random(0)
        self.on_draw = lambda message: None
        self._ids = itertools.count(self.first_id)
        self._users = {}
        self._privates = {}
        self._chats = {}
        self._uploads = {}
        self._failures = deque()
        self._late_answers = 0
        self._calls = defaultdict(list)
        self._changed = asyncio.Event()
        self._registered = False
        self._link = None  # The connection on which the bot listens for updates.
        self.me = self.user("Tabletap", "tabletap_bot", bot=True)

    async def start(self):
        app = web.Application(client_max_size=20 << 20)
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self):
        if self._runner.server is None:
            return
        for connection in self._runner.server.connections:
            if connection.transport:
                connection.transport.abort()
        await self._runner.cleanup()

    async def ready(self):
        """Wait for a connected bot that has finished logging in."""
        await self.until(lambda: self._registered and self._listening())

    async def hung_up(self):
        """Wait until the bot that has stopped is no longer taken for connected."""
        self._registered = False
        await self.until(lambda: not self._listening())

    async def until(self, predicate):
        try:
            async with asyncio.timeout(self.patience):
                await self._wait(predicate)
        except TimeoutError:
            raise AssertionError(f"{self.name} waited in vain; violations: {self.violations}") from None

    def user(self, name, username=None, language="en", bot=False):
        user = User(next(self._ids), name, username, language, bot)
        self._users[user.id] = user
        return user

    def private(self, user):
        if user.id not in self._privates:
            self._privates[user.id] = self._open(Chat(self._private_id(user), user=user))
        return self._privates[user.id]

    def delete(self, message):
        message.deleted = True
        message.chat.messages.remove(message)
        self._notify()

    def fail(self, kind, times=1, applied=False):
        """Spoil the next sends or edits; or, if `kind` is "late", the next answers to presses."""
        if kind == "late":
            self._late_answers += times
            return
        error = {
            "timeout": ConnectionAbortedError(),
            "flood": Refused(429, "Too Many Requests: retry after 30", retry_after=30),
            "blocked": self._blocked(),
            "server": Refused(502, "Bad Gateway"),
        }[kind]
        self._failures.extend([(error, applied)] * times)

    def recover(self):
        """Call off the failures that are still planned."""
        self._failures.clear()

    def _keep(self, upload):
        """Give a file an id to be downloaded by."""
        self._uploads[file_id := str(next(self._ids))] = upload
        return file_id

    async def _download(self, file_id):
        upload = self._uploads[file_id]
        upload.downloads += 1
        self._notify()
        if upload.held:
            await upload.held.wait()
        return web.Response(body=upload.content, status=upload.status)

    def _open(self, chat):
        self._chats[chat.id] = chat
        return chat

    def _listening(self):
        return self._link is not None and not self._link.is_closing()

    def _notify(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def _wait(self, predicate):
        while not predicate():
            await self._changed.wait()

    async def _handle(self, request):
        try:
            return await self._serve(request)
        except ConnectionError:
            if request.transport:
                request.transport.abort()
            return web.Response()
        except Refused as error:
            refusal = error
        except Rejected as error:
            refusal = Refused(400, f"Bad Request: {error.reason}", violation=True, code=50035)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            refusal = Refused(400, f"Bad Request: malformed, {error!r}", violation=True, code=50035)
        finally:
            self._notify()
        if refusal.violation:
            self.violations.append(f"{request.method} {request.path}: {refusal.reason}")
        return self._error(refusal)

    @contextmanager
    def _writing(self):
        """Count a send or an edit, unless a planned failure comes first."""
        error, applied = self._next_failure()
        if error and not applied:
            raise error
        yield
        self.writes += 1
        if error:
            raise error

    def _next_failure(self):
        return self._failures.popleft() if self._failures else (None, False)

    def _is_late(self):
        """Use up one planned late answer, if there is any."""
        late = self._late_answers > 0
        self._late_answers -= late
        return late

    def _pace(self, budget, *rules):
        """Spend one call from `budget`, whose rules are pairs of (calls, seconds)."""
        times, now = self._calls[budget], self.now()
        for calls, seconds in rules:
            if len(times) >= calls and now - times[-calls] < seconds - CLOCK_ERROR:
                reason = f"Too Many Requests: over {calls} in {seconds} s"
                raise Refused(429, reason, violation=True, retry_after=seconds)
        times.append(now)
        del times[: -max(calls for calls, _ in rules)]


async def read_form(request):
    """The text fields of a form, and its uploads as {field: (file name, bytes)}."""
    fields, uploads = {}, {}
    for key, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file:
                uploads[key] = value.filename, value.file.read()
        else:
            fields[key] = value
    return fields, uploads
