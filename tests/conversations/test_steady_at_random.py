"""Random games of every kind, with offers, menus and double taps. Each pair of drawings must keep the five rules."""

from copy import copy
from random import Random

import pytest

from bot.screens.buttons import Verb
from tests.conversations.playing import daily, invited_game
from tests.world import A_DOUBLE_TAP, action_of, grid, last_line

STEPS = 45
STATE = "SELECT id, status, version FROM matches ORDER BY id"
KINDS = {
    "alone": ["/bandera", "/bandera 10", "/bandera rainbow", "/reversi 1", "/gomoku 1", "/battleship 1", "/daily"],
    "in a group": ["/bandera 9", "/reversi", "/gomoku", "/battleship"],
    "invited": ["/reversi", "/battleship"],
}


def meaning(pressed):
    """What a place is for. Answering an offer is related to making it, and a blank is a list's place for a move."""
    action = action_of(pressed)
    if action.verb is Verb.AGREE:
        return Verb.DRAW if action.argument == "draw" else Verb.UNDO
    if action.verb in (Verb.MOVE, Verb.BLANK) and not action.argument.isalpha():
        return "cell"
    return action.verb if action.verb in (Verb.DRAW, Verb.UNDO, Verb.WINDOW) else (action.verb, action.argument)


def is_menu(message):
    return any("Back" in each.label for each in message.buttons)


def is_live(message):
    return any(each.label == "⋯" for each in message.buttons)


def phase(message):
    """Drawings must agree while this does: within one game, and on one side of the step from arranging to firing."""
    return action_of(message.buttons[0]).match_id, any("Ready" in each.label for each in message.buttons)


def layout(message):
    return len(message.text.splitlines()), [[meaning(each) for each in row] for row in message.rows]


def cells(message):
    return [action_of(each).argument for each in message.buttons if meaning(each) == "cell"]


def check_steady(before, after):
    """Rules 1 and 2. Cells change their places only with the window, or in a list of moves."""
    if is_live(before) and is_live(after) and phase(before) == phase(after):
        assert layout(before) == layout(after), (before.text, after.text)
        same_window = [part for part in last_line(before).split() if "–" in part] == [
            part for part in last_line(after).split() if "–" in part
        ]
        listed = any(action_of(each).verb is Verb.BLANK for each in before.buttons)
        assert cells(before) == cells(after) or listed or not same_window


def under_the_finger(before, after, pressed):
    """The chat is anchored at the bottom, and a row's buttons share its width."""
    row = next(row for row in before.rows if pressed in row)
    from_bottom = len(before.rows) - before.rows.index(row)
    if after.deleted or from_bottom > len(after.rows):
        return None
    new_row = after.rows[-from_bottom]
    return new_row[int((row.index(pressed) + 0.5) / len(row) * len(new_row))]


async def seated(world, kind, command):
    """Each player with their board."""
    fox, owl = world.fox, world.owl
    if kind == "alone":
        return {fox: await (daily(fox) if command == "/daily" else fox.types(command))}
    if kind == "invited":
        return dict(zip((fox, owl), await invited_game(fox, owl, command), strict=True))
    board = await world.game_of(command)
    return {fox: board, owl: [message for message in world.group.messages if grid(message)][-1]}


def pick(rng, message):
    """Mostly a cell that can be played. Never a button that leaves the game's own messages, and seldom a yes."""
    offered = [each for each in message.buttons if action_of(each) and action_of(each).verb is not Verb.PRIVATE]
    offered = [each for each in offered if "Yes" not in each.label or rng.random() < 0.2]
    playable = [each for each in offered if meaning(each) == "cell" and action_of(each).verb is Verb.MOVE]
    likely = [each for each in playable if each.label == "•"] or playable
    controls = [each for each in offered if meaning(each) != "cell" and action_of(each).argument != "draw"]
    return rng.choice(likely if likely and rng.random() < 0.55 else controls)


@pytest.mark.parametrize(("kind", "command"), [(kind, command) for kind in KINDS for command in KINDS[kind]])
@pytest.mark.slow
async def test_every_pair_of_drawings_keeps_the_five_rules(world, kind, command, monkeypatch):
    # No redraw waits for the flood budget, so that every double tap lands on a new drawing.
    monkeypatch.setattr("bot.adapters.telegram.adapter.TelegramAdapter.pace", lambda *_: 0)
    monkeypatch.setattr("bot.adapters.discord.adapter.DiscordAdapter.pace", lambda *_: 0)
    monkeypatch.setattr(world.platform, "_pace", lambda *_: None)
    monkeypatch.setattr("bot.adapters.discord.tokens.QUICK_SECONDS", 0)
    rng, boards = Random(f"{kind} {command}"), await seated(world, kind, command)
    last_live, compared, has_moved = {board: copy(board) for board in boards.values()}, [], False

    def drawn(message):
        if message in last_live and is_live(message):
            check_steady(last_live[message], message)
            last_live[message] = copy(message)
            compared.append(message)

    faults = []
    world.platform.on_draw = lambda message: catching(faults, drawn, message)
    for step in range(STEPS):
        person = rng.choice(list(boards))
        message = person.menu(boards[person].chat) or boards[person]
        if not (is_live(message) or is_menu(message)):
            break
        if step == STEPS // 2 and len(boards) > 1:
            await world.wait(185)
            await world.wait(605)
        others = {other: view_of(other, boards) for other in boards if other is not person}
        pressed, before, state = pick(rng, message), copy(message), world.sql(STATE)
        await person.presses(message, pressed)
        assert faults == []

        after = world.sql(STATE)
        if all(status == "live" for _, status, _ in after[-len(state) :]) or len(after) > len(state):
            # Rule 4: nobody's press opens, closes or replaces the menu of another.
            assert others == {other: view_of(other, boards) for other in others}
        if len(after) > len(state):
            # Rule 5: a game with moves in it is given up only by a yes.
            assert not has_moved or "Yes" in pressed.label
        has_moved = bool(world.sql(OWN_CELLS)) if kind == "alone" and command != "/daily" else False

        if rng.random() < 0.4 and (second := under_the_finger(before, message, pressed)) and not person.answer.text:
            # Rule 3.
            shown = [(each.text, each.rows) for each in message.chat.messages]
            await person.presses(message, second, after=A_DOUBLE_TAP)
            assert (world.sql(STATE), [(each.text, each.rows) for each in message.chat.messages]) == (after, shown)
    assert len(compared) >= 5


OWN_CELLS = """
    SELECT 1 FROM events JOIN seats USING (match_id, seat) WHERE player_id IS NOT NULL AND kind = 'move'
    AND length(detail) <= 3 AND match_id = (SELECT max(id) FROM matches)
"""


def view_of(person, boards):
    """The menu that the person has open, apart or in place, by its last button's meaning and its message."""
    message = person.menu(boards[person].chat) or boards[person]
    return message.id, is_menu(message)


def catching(faults, check, message):
    """A failure inside the stand-in would only reach the bot, as an error from the platform."""
    try:
        check(message)
    except AssertionError as fault:
        faults.append(fault)
