"""Every parser that is fuzzed. Each entry is a context manager that takes the `running` bot, and gives a `Target`."""

from tests.fuzz import chats, consoles, records, sockets

TARGETS = {
    "commands": chats.commands,
    "buttons": chats.buttons,
    "frames": sockets.frames,
    "transcripts": records.transcripts,
    "files": records.files,
    "protocols": consoles.protocols,
}
