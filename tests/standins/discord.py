"""A stand-in for Discord's REST API and gateway, with the people who use them."""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass, field

import regex
from aiohttp import WSMsgType, web

from tests.standins import limits, markdown
from tests.standins.chat import Button, Chat, Message, Refused, StandIn, Upload, User, read_form
from tests.standins.limits import require

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 10, 11
COMMAND, PRESS = 2, 3
SLASH, ENTRY_POINT = 1, 4
USER_INSTALL_FOLLOW_UPS = 5
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE = 4, 5, 6, 7
EPHEMERAL = 1 << 6
SERVER, BOT_DM, OTHER_DM = 0, 1, 2
SERVER_INSTALL, USER_INSTALL = 0, 1
VIEW, SEND, ATTACH, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 15, 1 << 38
MANAGE_SERVER = 1 << 5
MAKE_THREADS = 1 << 35
RESPONSE_SECONDS, TOKEN_SECONDS = 3, 15 * 60
NONCE_SECONDS = 120
EPOCH = 1420070400
LONG_AGO = "2024-01-01T00:00:00+00:00"
MEMBER = {"roles": [], "flags": 0, "joined_at": LONG_AGO}
COLOURS = {1: "blue", 3: "green", 4: "red"}
LOCALES = {"en": "en-US", "zh": "zh-CN"}
OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, Upload: 11}


@dataclass(eq=False)
class DiscordMessage(Message):
    payload: dict = field(default_factory=dict, repr=False)
    files: dict = field(default_factory=dict, repr=False)
    pushed: str = ""  # What a phone's notification showed when it was posted. Components V2 show nothing there.


@dataclass(eq=False)
class Interaction:
    """A command or a press. It doubles as its own `Answer`, which fills in as follow-ups arrive."""

    event: dict = field(repr=False)
    user: User
    chat: Chat
    began: float
    pressed: Message | None
    original: Message | None = None  # Set by the first response.
    attempts: int = 0
    follow_ups: int = 0
    sent: list = field(default_factory=list)

    alert = False
    url = None

    @property
    def text(self):
        told = [message for message in self.sent if message.visible_to and not message.deleted]
        return "\n".join(message.text for message in told if not message.rows)


class DiscordStandIn(StandIn):
    name = "discord"
    response_seconds = RESPONSE_SECONDS
    first_id = int(time.time() - EPOCH) * 1000 << 22  # An id tells its age.

    def __init__(self, now):
        super().__init__(now)
        self.token = "stand-in.discord.token"
        self.commands = []
        self.installs = [SERVER_INSTALL, USER_INSTALL]  # The kinds that are switched on in the Developer Portal.
        self.portal = {}  # Other settings made there, as the application object has them.
        self.command_list_faults = []  # For each of the next lists: a `Refused`, or an event to hang until.
        self.refusals = []  # The code of each error reply.
        self.greeting = asyncio.Event()  # While it is clear, a shard that logs in or resumes is left waiting.
        self.greeting.set()
        self.greetings_due = 0
        self._global_floods = []
        self._sequence = itertools.count(1)
        self._sessions = []  # Each is a socket, its connection, and its shard's number and count.
        self.last_interaction = None
        self._interactions = {}  # By token.
        self._messages = {}
        self._servers = {}  # For each channel or thread, the first channel of its server.
        self._without_bot = set()  # Chats where the app is there only because people have installed it.
        self._denied = {}  # The permissions that the bot lacks, by chat.
        self._archived = set()
        self.threads = {}  # Those that were made from messages, by their id, which is the message's.
        self.most_threads = 1000
        self._thread_owners = {}
        self._nonces = {}
        self._nicknames = {}  # By user id and server.

    @property
    def settings(self):
        return {
            "DISCORD_TOKEN": self.token,
            "DISCORD_API_URL": f"http://{self.address}/api/v10",
            "DISCORD_GATEWAY_URL": self._gateway_url,
        }

    @property
    def _gateway_url(self):
        return f"ws://{self.address}/gateway"

    # What people do

    def group(self, with_bot=True):
        """The first channel of a new server."""
        chat = self._open(Chat(next(self._ids)))
        self._servers[chat] = chat
        if not with_bot:
            self._without_bot.add(chat)
        return chat

    def channel(self, group):
        """Another channel of the same server."""
        return self._beside(group, Chat(next(self._ids)))

    def topic(self, group):
        return self._beside(group, Chat(next(self._ids), parent=group))

    def start_thread(self, user, message):
        thread = self.threads[message.id] = self._beside(message.chat, Chat(message.id, parent=message.chat))
        self._thread_owners[thread] = user.id
        return thread

    def delete_thread(self, thread):
        del self._chats[thread.id]

    def forbid_threads(self, chat):
        self._denied[chat] = MAKE_THREADS

    def _beside(self, group, chat):
        self._servers[chat] = self._servers[group]
        if group in self._without_bot:
            self._without_bot.add(chat)
        return self._open(chat)

    def group_dm(self):
        """A chat between two or more people, outside any server. The bot is not in it."""
        chat = self._open(Chat(next(self._ids)))
        self._without_bot.add(chat)
        return chat

    def nickname(self, user, group, name):
        self._nicknames[user.id, self._servers[group]] = name

    def archive(self, thread):
        """It refuses edits until a new message reopens it."""
        self._archived.add(thread)

    def shut_out(self, chat):
        """Hide the channel from the bot. Interaction tokens still work there."""
        self._denied[chat] = VIEW | SEND | SEND_IN_THREADS

    def forbid_pictures(self, chat):
        self._denied[chat] = ATTACH

    forbid_files = forbid_pictures

    def forbid_posts(self, chat):
        self._denied[chat] = SEND | SEND_IN_THREADS

    def let_in(self, chat):
        """Give the bot back every permission."""
        del self._denied[chat]

    async def add_bot(self, group, just_joined=True):
        """Describe a server to the bot. One that it was in already is described too, after each login and outage."""
        server = self._server_id(group)
        channels = [chat for chat, first in self._servers.items() if first is group and chat.parent is None]
        everyone = {"id": server, "name": "@everyone", "permissions": str(VIEW | SEND), "position": 0}

        def channel_json(chat):
            barred = {"id": server, "type": 0, "allow": "0", "deny": str(self._denied.get(chat, 0))}
            return self._channel_json(chat) | {"permission_overwrites": [barred]}

        guild = {
            "id": server,
            "name": "Club",
            "owner_id": "1",
            "preferred_locale": "en-US",
            "system_channel_id": str(group.id),
            "roles": [everyone],
            "members": [MEMBER | {"user": _user_json(self.me)}],
            "channels": list(map(channel_json, channels)),
        }
        await self._dispatch(
            self._sessions[0][0], "GUILD_CREATE", guild | ({} if just_joined else {"unavailable": False})
        )

    def add_activity(self):
        """Switch Activities on in the portal, which makes an Entry Point command."""
        about = {"id": str(next(self._ids)), "type": ENTRY_POINT, "handler": 2}
        self.commands.append(about | {"name": "launch", "description": "Launch an activity"})

    def flood_globally(self, seconds):
        """Answer the next channel call with a 429 for the whole bot."""
        details = {"retry_after": seconds, "global": True}
        self._global_floods.append(Refused(429, "You are being rate limited.", **details))

    async def command(self, user, chat, name, text="", options=None, reply_to=None, anonymous=False, edited=False):
        options = options or {}
        command = next((command for command in self.commands if command["name"] == name), None)
        if command is None or not self._offers(command, chat):
            raise ValueError(f"the client offers no /{name} here")
        data = {"id": str(self.me.id), "type": 1, "name": name, "options": _options_json(command, options)}
        if named := [value for value in options.values() if isinstance(value, User)]:
            data["resolved"] = {"users": {str(each.id): _user_json(each) for each in named}}
            if chat in self._servers:
                data["resolved"]["members"] = {str(each.id): self._member_json(each, chat) for each in named}
        for option in data["options"]:
            if isinstance(upload := option["value"], Upload):
                option["value"] = file_id = self._keep(upload)
                about = {"id": file_id, "filename": upload.name, "size": len(upload.content)}
                links = dict.fromkeys(("url", "proxy_url"), f"http://{self.address}/attachments/{file_id}?ex=1")
                data.setdefault("resolved", {})["attachments"] = {file_id: about | links}
        return await self._interact(user, chat, data)

    def _offers(self, command, chat):
        install = USER_INSTALL if chat in self._without_bot else SERVER_INSTALL
        installed = chat.user or install in command.get("integration_types", self.installs)
        return installed and self._context(chat) in command.get("contexts", [SERVER, BOT_DM, OTHER_DM])

    async def press(self, user, message, button):
        if message.visible_to not in (None, user.id):
            raise ValueError(f"{user.name} cannot see this message")
        if button.select:
            data = {"component_type": limits.SELECT, "custom_id": button.select, "values": [button.data]}
        else:
            data = {"component_type": limits.BUTTON, "custom_id": button.data}
        return await self._interact(user, message.chat, data, message)

    async def redeliver(self):
        await self.until(self._listening)
        await self._deliver(self.last_interaction)

    async def _interact(self, user, chat, data, pressed=None):
        await self.until(self._listening)
        event = self._event_json(user, chat, data, pressed)
        interaction = Interaction(event, user, chat, self.now(), pressed)
        self.last_interaction = self._interactions[event["token"]] = interaction
        await self._deliver(interaction)
        return interaction

    async def _deliver(self, interaction):
        attempts = interaction.attempts
        await self.push(interaction.event)
        await self.until(lambda: interaction.attempts > attempts)

    # The gateway

    @property
    def shards(self):
        self._sessions = [session for session in self._sessions if not session[1].is_closing()]
        return [shard for _, _, shard in self._sessions]

    async def push(self, event):
        """Send any interaction to one of the connections for its server's shard. Private chats are on shard 0."""
        guild = int(event.get("guild_id", 0)) >> 22
        wanted = [number for number, (shard, count) in enumerate(self.shards) if guild % count == shard]
        assert wanted, "no shard is connected for it"
        await self._dispatch(self._sessions[self.rng.choice(wanted)][0], "INTERACTION_CREATE", event)

    async def ask_to_reconnect(self):
        sessions, self._sessions = self._sessions, []
        for socket, _, _ in sessions:
            await socket.send_json({"op": RECONNECT})

    def _listening(self):
        return bool(self.shards)

    async def _dispatch(self, socket, name, data):
        await socket.send_json({"op": DISPATCH, "t": name, "s": next(self._sequence), "d": data})

    async def _converse(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        greeted = None
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
                if greeted:
                    self._sessions.append((socket, request.transport, greeted))
                    greeted = None
                    self._notify()
            elif packet["op"] in (IDENTIFY, RESUME):
                if packet["d"]["token"] != self.token:
                    await socket.close(code=4004)
                    break
                shard = packet["d"].get("shard", [0, 1])
                ready = self._ready_json() | {"shard": shard}
                self.greetings_due += 1
                self._notify()
                await self.greeting.wait()
                self.greetings_due -= 1
                await self._dispatch(socket, "READY" if packet["op"] == IDENTIFY else "RESUMED", ready)
                # The heartbeat that answers this shows that the bot has read the greeting.
                await socket.send_json({"op": HEARTBEAT, "d": None})
                greeted = tuple(shard)
        return socket

    # What the bot calls

    async def _serve(self, request):
        if request.path.rstrip("/") == "/gateway":
            return await self._converse(request)
        if request.path.startswith("/attachments/"):
            require("Authorization" not in request.headers, "the token was sent to the file server")
            return await self._download(request.path.rpartition("/")[2])
        route = request.path.removeprefix("/api/v10/").split("/")
        if route[0] not in ("interactions", "webhooks") and request.headers.get("Authorization") != f"Bot {self.token}":
            raise Refused(401, "401: Unauthorized")
        if route[0] == "channels" and self._global_floods:
            raise self._global_floods.pop(0)
        if request.method == "PUT" and self.command_list_faults:
            fault = self.command_list_faults.pop(0)
            if isinstance(fault, Refused):
                raise fault
            self._notify()
            await fault.wait()
        result = self._route(request.method, route, *await _read(request))
        unwanted = route[0] == "interactions" and request.query.get("with_response", "").lower() not in ("1", "true")
        return web.Response(status=204) if result is None or unwanted else _response(result)

    def _route(self, method, route, body, files):
        match method, *route:
            case "GET", "users", "@me":
                self._registered = False
                return _user_json(self.me)
            case "GET", "oauth2", "applications", "@me":
                return self._application_json()
            case "GET", "gateway", "bot":
                logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {"url": self._gateway_url, "shards": 1, "session_start_limit": logins}
            case "PUT", "applications", application, "commands" if application == str(self.me.id):
                return self._register(body)
            case "GET", "applications", application, "commands" if application == str(self.me.id):
                return self.commands
            case "POST", "interactions", _, token, "callback":
                return self._respond(token, body["type"], body.get("data") or {}, files)
            case "POST", "webhooks", _, token:
                return self._message_json(self._follow_up(self._redeem(token), body, files))
            case (("GET" | "PATCH" | "DELETE"), "webhooks", _, token, "messages", which):
                return self._through_token(method, self._redeem(token), which, body, files)
            case "POST", "channels", channel, "messages":
                message = DiscordMessage(next(self._ids), self._channel(channel))
                if self._denied.get(message.chat, 0) & SEND:
                    raise Refused(403, "Missing Permissions", code=50013)
                if earlier := self._posted_already(message, body):
                    return self._message_json(earlier)
                self._write(message, body, files, paced=True, pings=["users", "everyone"])
                return self._message_json(message)
            case "POST", "channels", channel, "messages", which, "threads":
                return self._channel_json(self._make_thread(self._channel(channel), int(which), body))
            case "GET", "channels", channel:
                return self._channel_json(self._channel(channel))
            case (("GET" | "PATCH" | "DELETE"), "channels", channel, "messages", which):
                return self._through_channel(method, self._channel(channel), which, body, files)
        raise Refused(404, "404: Not Found", violation=True)

    def _posted_already(self, message, body):
        """The message that had the same nonce in the last few minutes, if the bot asks for that check."""
        if not body.get("enforce_nonce"):
            return None
        require(len(str(body["nonce"])) <= 25, "a nonce holds 25 characters")
        earlier, at = self._nonces.get(body["nonce"], (None, 0))
        if earlier and earlier.payload and self.now() - at < NONCE_SECONDS:
            return earlier
        self._nonces[body["nonce"]] = message, self.now()
        return None

    def _make_thread(self, chat, message_id, body):
        require(1 <= len(body["name"]) <= 100, "a thread's name has 1-100 characters")
        require(body.get("auto_archive_duration") in (None, 60, 1440, 4320, 10080), "no such archive duration")
        message = self._messages.get((chat.id, message_id))
        if chat.parent or chat not in self._servers:
            raise Refused(400, "Cannot execute action on this channel type", code=50024)
        if not self._permissions(chat) & MAKE_THREADS:
            raise Refused(403, "Missing Permissions", code=50013)
        if message is None or message.deleted or message.visible_to:
            raise Refused(404, "Unknown Message", code=10008)
        if message_id in self.threads:
            raise Refused(400, "A thread has already been created for this message", code=160004)
        if len(set(self.threads.values()) - self._archived) >= self.most_threads:
            raise Refused(400, "Maximum number of active threads reached", code=160006)
        with self._writing():
            return self.start_thread(self.me, message)

    def _register(self, commands):
        limits.check_discord_menu(commands)
        for command in commands:
            require(set(command.get("integration_types", ())) <= set(self.installs), "an install type is switched off")
        about = {"application_id": str(self.me.id), "type": SLASH}
        commands = [{"id": str(next(self._ids))} | about | command for command in commands]
        had, has = (any(each["type"] == ENTRY_POINT for each in listed) for listed in (self.commands, commands))
        if had and not has:
            raise Refused(400, "You cannot remove this app's Entry Point command in a bulk update.", code=50240)
        self.commands, self._registered = commands, True
        return commands

    def _respond(self, token, kind, body, files):
        interaction = self._interactions[token]
        interaction.attempts += 1
        if interaction.original:
            raise Refused(400, "Interaction has already been acknowledged.", code=40060)
        planned = interaction.pressed and self._is_late()
        if planned or self.now() - interaction.began > self.response_seconds:
            raise Refused(404, "Unknown interaction", violation=not planned and interaction.attempts == 1, code=10062)
        updating = kind in (DEFER_UPDATE, UPDATE)
        require(interaction.pressed if updating else kind in (REPLY, DEFER_REPLY), f"response {kind} does not fit")
        message = interaction.pressed if updating else self._reply(interaction, body)
        if kind in (REPLY, UPDATE):
            self._write(message, body, files, pings=["users"], sender=interaction)
        interaction.original = message
        return self._callback_json(interaction, kind)

    def _redeem(self, token):
        interaction = self._interactions.get(token)
        if interaction is None or interaction.original is None:
            raise Refused(404, "Unknown Webhook", violation=not (interaction and interaction.attempts), code=10015)
        if self.now() - interaction.began > TOKEN_SECONDS:
            raise Refused(401, "Invalid Webhook Token", violation=True, code=50027)
        self._pace(token, (5, 2))
        return interaction

    def _reply(self, interaction, body):
        secret = (body.get("flags") or 0) & EPHEMERAL
        return DiscordMessage(next(self._ids), interaction.chat, visible_to=interaction.user.id if secret else None)

    def _follow_up(self, interaction, body, files):
        # A placeholder keeps the visibility that it was deferred with, whatever the follow-up asks for.
        message = self._reply(interaction, body) if interaction.original.payload else interaction.original
        if interaction.chat in self._without_bot and interaction.follow_ups >= USER_INSTALL_FOLLOW_UPS:
            raise Refused(400, "This interaction has hit the maximum number of follow up messages", code=40094)
        self._write(message, body, files, pings=["users"], sender=interaction)
        interaction.follow_ups += 1
        return message

    def _through_token(self, method, interaction, which, body, files):
        reachable = {str(message.id): message for message in [interaction.original, *interaction.sent]}
        message = interaction.original if which == "@original" else reachable.get(which)
        return self._touch(method, message, body, files, sender=interaction)

    def _through_channel(self, method, chat, which, body, files):
        message = self._messages.get((chat.id, int(which)))
        if message and message.visible_to:
            raise Refused(404, "Unknown Message: an ephemeral is in no channel", violation=True, code=10008)
        return self._touch(method, message, body, files, paced=True)

    def _touch(self, method, message, body, files, **how):
        if message is None or message.deleted:
            raise Refused(404, "Unknown Message", code=10008)
        if method == "DELETE":
            return self.delete(message)
        if method == "PATCH":
            self._write(message, body, files, **how)
        return self._message_json(message)

    def _channel(self, channel_id):
        if int(channel_id) not in self._chats:
            raise Refused(404, "Unknown Channel", code=10003)
        chat = self._chats[int(channel_id)]
        if chat in self._without_bot or self._denied.get(chat, 0) & VIEW:
            raise self._blocked()
        return chat

    def _write(self, message, body, files, *, paced=False, pings=None, sender=None):
        """Post `message` if it is still blank, else edit it. `pings` is what this route pings by default."""
        if message.deleted:
            raise Refused(404, "Unknown Message", code=10008)
        flags = (body.get("flags") or 0) | message.payload.get("flags", 0) & limits.COMPONENTS_V2
        payload = message.payload | body | {"flags": flags}
        was_posted = bool(message.payload)
        limits.check_discord(payload)
        files = files if "attachments" in body else message.files | files
        picture = _picture(payload, files)
        if was_posted and message.chat in self._archived:
            raise Refused(400, "Thread is archived", code=50083)
        if files and self._denied.get(message.chat, 0) & ATTACH:
            raise Refused(403, "Missing Permissions", code=50013)
        with self._writing():
            if paced:
                self._pace(message.chat.id, (1, 1))
            if was_posted:
                message.edits += 1
            else:
                message.pinged = _pinged(payload, pings) if pings else set()
                self._messages[message.chat.id, message.id] = message
                message.chat.messages.append(message)
                if not message.visible_to:
                    self._archived.discard(message.chat)
                if sender:
                    sender.sent.append(message)
            if sender and sender.original is None:
                sender.original = message  # This is the first response, even if the bot never hears that it worked.
            message.payload, message.files, message.picture = payload, files, picture
            message.file = _file(payload, files)
            self._draw(message)
            if not was_posted and payload.get("content"):
                message.pushed = message.text
            self.on_draw(message)

    def _draw(self, message):
        texts = limits.discord_texts(message.payload)
        names = {user.id: user.name for user in self._users.values()}
        message.text = "\n".join(markdown.shown(text, names) for text in texts)
        message.styled = any(map(markdown.count_spans, texts))
        message.rows = [_buttons(row["components"]) for row in limits.discord_components(message.payload, limits.ROW)]

    # How things look on the wire

    def _error(self, refusal):
        self.refusals.append(refusal.details.get("code", refusal.status))
        return _response({"message": refusal.reason, "code": 0, **refusal.details}, refusal.status)

    def _blocked(self):
        return Refused(403, "Missing Access", code=50001)

    def _private_id(self, user):
        return next(self._ids)

    def _application_json(self):
        about = {"id": str(self.me.id), "name": self.me.name, "description": "", "icon": None, "flags": 0}
        access = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        installs = {"integration_types_config": {str(kind): {} for kind in self.installs}}
        return about | access | installs | {"owner": _user_json(self.me)} | self.portal

    def _ready_json(self):
        session = {"session_id": "stand-in", "resume_gateway_url": self._gateway_url}
        return session | {"user": _user_json(self.me), "application": self._application_json(), "guilds": []}

    def _event_json(self, user, chat, data, pressed):
        interaction_id = str(next(self._ids))
        event = {
            "id": interaction_id,
            "token": f"token-{interaction_id}",
            "type": PRESS if pressed else COMMAND,
            "version": 1,
            "application_id": str(self.me.id),
            "attachment_size_limit": 10 << 20,
            "locale": LOCALES.get(user.language, user.language),
            "channel_id": str(chat.id),
            "channel": self._channel_json(chat),
            "context": self._context(chat),
            "app_permissions": str(self._permissions(chat)),
            "authorizing_integration_owners": self._installs_json(user, chat),
            "data": data,
        }
        if pressed:
            event["message"] = self._message_json(pressed)
        if chat not in self._servers:
            return event | {"user": _user_json(user)}
        guild = {"guild_id": self._server_id(chat), "guild_locale": "en-US"}
        return event | guild | {"member": self._member_json(user, chat) | {"user": _user_json(user)}}

    def _server_id(self, chat):
        """One that no channel has."""
        return str(self._servers[chat].id - (1 << 32))

    def _context(self, chat):
        return BOT_DM if chat.user else SERVER if chat in self._servers else OTHER_DM

    def _permissions(self, chat):
        """A server that lacks the bot gives those of its members, though the bot can use none by the channel."""
        granted = VIEW | SEND | SEND_IN_THREADS | MAKE_THREADS | ATTACH if chat in self._servers else ATTACH
        return granted & ~self._denied.get(chat, 0)

    def _installs_json(self, user, chat):
        if chat in self._without_bot:
            return {str(USER_INSTALL): str(user.id)}
        return {str(SERVER_INSTALL): self._server_id(chat) if chat in self._servers else "0"}

    def _member_json(self, user, chat):
        allowed = VIEW | SEND | (MANAGE_SERVER if user in self.admins else 0)
        return MEMBER | {"nick": self._nicknames.get((user.id, self._servers[chat])), "permissions": str(allowed)}

    def _channel_json(self, chat):
        if chat.user:
            return {"id": str(chat.id), "type": 1, "recipients": [_user_json(chat.user)]}
        if chat not in self._servers:
            return {"id": str(chat.id), "type": 3, "name": None, "icon": None, "owner_id": "1"}
        if chat.parent is None:
            return {"id": str(chat.id), "type": 0, "name": "games", "position": 0}
        state = {"archived": chat in self._archived, "auto_archive_duration": 1440, "archive_timestamp": LONG_AGO}
        thread = {"parent_id": str(chat.parent.id), "message_count": 0, "member_count": 0}
        thread["owner_id"] = str(self._thread_owners.get(chat, 1))
        return thread | {"id": str(chat.id), "type": 11, "name": "boards", "thread_metadata": state}

    def _callback_json(self, interaction, kind):
        message = interaction.original
        about, resource = {"id": interaction.event["id"], "type": interaction.event["type"]}, {"type": kind}
        if kind != DEFER_UPDATE:
            about["response_message_id"] = str(message.id)
            about["response_message_loading"] = kind == DEFER_REPLY
            about["response_message_ephemeral"] = bool(message.visible_to)
        if kind in (REPLY, UPDATE):
            resource["message"] = self._message_json(message)
        return {"interaction": about, "resource": resource}

    def _message_json(self, message):
        return {
            "id": str(message.id),
            "channel_id": str(message.chat.id),
            "type": 0,
            "author": _user_json(self.me),
            "content": message.payload.get("content") or "",
            "components": message.payload.get("components") or [],
            "flags": message.payload.get("flags", 0) & ~EPHEMERAL | (EPHEMERAL if message.visible_to else 0),
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            **{key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")},
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
        }


async def _read(request):
    """The JSON body of a request, and its files by name."""
    if request.content_type == "multipart/form-data":
        fields, uploads = await read_form(request)
        return json.loads(fields["payload_json"]), dict(uploads.values())
    return json.loads(await request.read() or "{}"), {}


def _response(body, status=200):
    # discord.py wants the content type bare, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _picture(payload, files):
    galleries = limits.discord_components(payload, limits.GALLERY)
    names = [item["media"]["url"].removeprefix("attachment://") for each in galleries for item in each["items"]]
    require(set(names) <= set(files), "a gallery shows a file that is not attached")
    return files[names[0]] if names else None


def _file(payload, files):
    """Components V2 show only the files that a component names."""
    if not payload["flags"] & limits.COMPONENTS_V2:
        return next(iter(files.items()), None)
    for component in limits.discord_components(payload, limits.FILE):
        name = component["file"]["url"].removeprefix("attachment://")
        require(name in files and regex.fullmatch(r"[A-Za-z0-9_.-]+", name), "a component's file is not attached")
        return name, files[name]
    return None


def _pinged(payload, by_default):
    text, allowed = "\n".join(limits.discord_texts(payload)), payload.get("allowed_mentions")
    if allowed is None:
        allowed = {"parse": by_default}
    kinds = allowed.get("parse") or []
    pinged = set(map(int, regex.findall(markdown.MENTION, text)))
    if "users" not in kinds:
        pinged &= set(map(int, allowed.get("users") or []))
    if "everyone" in kinds and regex.search("@everyone|@here", text):
        pinged.add("everyone")
    return pinged


def _buttons(row):
    def label(item):
        return " ".join(filter(None, [(item.get("emoji") or {}).get("name"), item.get("label")]))

    if row[0]["type"] == limits.SELECT:
        return [Button(label(option), option["value"], select=row[0]["custom_id"]) for option in row[0]["options"]]
    return [Button(label(item), item.get("custom_id", item.get("url")), COLOURS.get(item["style"])) for item in row]


def _user_json(user):
    names = {"username": user.username or f"user{user.id}", "global_name": user.name, "discriminator": "0"}
    return names | {"id": str(user.id), "avatar": None, "bot": user.bot}


def _options_json(command, values):
    """The options as a client sends them; ValueError for any that it would not let a person send."""
    offered = {option["name"]: option for option in command.get("options") or []}
    if missing := [name for name, option in offered.items() if option.get("required") and name not in values]:
        raise ValueError(f"/{command['name']} needs {missing}")
    for name, value in values.items():
        if name not in offered or not _accepts(offered[name], value):
            raise ValueError(f"/{command['name']} does not take {name}={value!r}")
    return [
        {"name": name, "type": offered[name]["type"], "value": str(value.id) if isinstance(value, User) else value}
        for name, value in values.items()
    ]


def _accepts(option, value):
    if OPTION_TYPES.get(type(value)) != option["type"]:
        return False
    if option.get("choices"):
        return value in [choice["value"] for choice in option["choices"]]
    size, measure = (len(value), "length") if isinstance(value, str) else (value, "value")
    least, most = option.get(f"min_{measure}"), option.get(f"max_{measure}")
    return (least is None or least <= size) and (most is None or size <= most)
