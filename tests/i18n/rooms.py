"""How wide each translation may be. `pybabel extract` writes these limits into the catalogues, and a test checks them.

Widths are those of `bot.screens.screen.width`, and leave out the placeholders.
"""

import re
from typing import NamedTuple

from babel.messages.extract import extract_python

from bot.screens.keyboard import A_QUARTER
from bot.screens.screen import HALF_A_ROW, width

A_THIRD = 14
A_FULL_LINE = 44
"""The most that a phone shows of a line of ordinary letters."""
A_NAME = 14
"""With its side's emoji."""
A_WINDOW = len("## d4–k11 · ")


class Room(NamedTuple):
    letters: int
    where: str


def _each(letters, where, *messages):
    """English shows that its own text fits, so no room is smaller than that."""
    return {message: Room(max(letters, fixed_width(message)), where) for message in messages}


def fixed_width(text):
    return width(re.sub(r"{\w+}", "", text))


ROOMS = {
    **_each(9, "the last of five buttons in a row", "⌛ Claim"),
    **_each(A_QUARTER, "one of four buttons in a row", "⏸️ Pause", "▶️ Go on", "⏭️ Step", "⏹️ Stop", "🌐 Open"),
    **_each(12, "one of four buttons in a row", "✖️ Cancel"),
    **_each(13, "one of four buttons in a row", "✅ Ready", "🔀 Shuffle", "🧹 Clear"),
    **_each(
        A_THIRD,
        f"a board's control, which shows only its emoji if it is over {A_QUARTER}",
        *("↩️ Undo", "💡 Hint", "🤝 Draw", "🎚️ Level", "📐 Size", "🚢 My fleet", "✏️ Arrange"),
        *("🔑 Solution", "🧩 Next", "🎓 Next", "▶️ Play"),
    ),
    **_each(
        A_THIRD,
        "one of three buttons in a row",
        *("🔄 Rematch", "🔎 Review", "🎞️ Replay", "🎲 Again", "📤 Share", "🔔 Remind", "🔁 Try again"),
        *("⚫ Black", "⚪ White", "➕ Add two"),
    ),
    **_each(
        A_THIRD - 2,
        "one of three buttons in a row, with a tick or a number",
        *("Emoji", "Wide", "Picture", "Ratings", "This week", "This month", "Board"),
    ),
    **_each(
        HALF_A_ROW,
        "one of two buttons in a row",
        *("🏳️ Yes, resign", "💡 Hint anyway", "↩️ Undo anyway", "🎚️ Yes, change it", "🗑️ Yes, discard it"),
        *("🆕 Yes, start again", "🗑️ Yes, delete", "⏹️ Yes, end it", "◀️ Back", "✅ Accept", "❌ Decline"),
        *("❌ Next mistake", "🔁 Retry"),
    ),
    **_each(
        HALF_A_ROW - 5,
        "one of two buttons in a row, with an emoji and a tick",
        *("Anywhere", "Only here", "Anyone", "Admins", "Keep", "Delete"),
    ),
    **_each(
        A_FULL_LINE,
        "a board's status line",
        *("Enclose discs to turn them over", "Get five in a row", "A hit earns another shot."),
        *("⌛ Time is up: claim the win.", "⏰ Move soon, or lose on time.", "⚠️ After this, the game sets no record."),
        *("⚠️ Then a win counts as helped.", "⚠️ Discard what you placed by hand?"),
        *("⚠️ Give up this game for a new one?", "Your fleet is ready.", "Now tap its other end."),
        *("Press Ready, or tap a ship to move it.", "Pick a side. ➕ passes the choice.", "Pick a side."),
        *("⚫ has no allowed cell", "🔎 From your own game"),
    ),
    **_each(
        A_FULL_LINE - 6,
        "a board's status line",
        *("Place {stones}. Your rival picks a side.", "🤔 {move} is unclear. Find a surer one."),
    ),
    **_each(
        A_FULL_LINE - A_NAME + 2,
        "a board's status line",
        *("🤝 {name} offers a draw.", "↩️ {name} asks for a takeback.", "🏳️ {name}, resign this game?"),
        *("{name} took {side}", "⚔️ {name} must beat {count} tap", "Tap one cell for each: {lengths}"),
    ),
    **_each(
        A_FULL_LINE - len("4 3 3 2 2 2 1 1 1 1"),
        "a board's status line",
        *("Tap two ends: {lengths}", "⚔️ {name}, in a duel with {rival}"),
    ),
    **_each(
        A_FULL_LINE - A_WINDOW - A_NAME,
        "part of a board's status line",
        *("{name} to move", "{name} is thinking…"),
    ),
    **_each(
        A_FULL_LINE - A_WINDOW - 6,
        "part of a board's status line",
        *("win by force", "find the defence", "find the win", "save the draw", "⏳ Start within {time}"),
    ),
    **_each(
        18,
        "half of a board's status line",
        *("{side} played {cell}", "{side} had to pass", "{side} fired: {shots}", "draw declined", "undo declined"),
        *("{count} out of view", "{count} hit to go", "next stone {side}", "exactly five"),
    ),
    **_each(
        12,
        "a third of a board's status line",
        *("{count} tap", "score {score}", "par {taps}", "no record", "🤖 Level {level}", "Sunk!"),
    ),
}

NOTES = {
    "Bandera": "The puzzle's title. Present it as a colour puzzle alone: say 'one colour', and nothing of a flag.",
    "par {taps}": "As in golf: the fewest taps in which the computer has solved this deal.",
}


def extract(file, keywords, comment_tags, options):
    """An extraction method for Babel: its own for Python, with a comment on each message that has a room or a note."""
    for line, function, arguments, comments in extract_python(file, keywords, comment_tags, options):
        message = arguments[0] if isinstance(arguments, tuple) else arguments
        added = [NOTES[message]] if message in NOTES else []
        if room := ROOMS.get(message):
            besides = " besides placeholders" if "{" in message else ""
            added.append(f"At most {room.letters} wide{besides}: {room.where}.")
        yield line, function, arguments, [*comments, *(f"Translators: {each}" for each in added)]
