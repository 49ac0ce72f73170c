"""A crowd types and presses at random, on drawings old and new, while the platform fails and the bot restarts."""

from collections import Counter
from random import Random

import pytest

from tests.soak import audit

STEPS = 200
COMMANDS = [
    *("/bandera 3", "/bandera 9 white", "/bandera rainbow", "/bandera 3 duel", "/reversi", "/reversi 3", "/gomoku"),
    *("/gomoku 1", "/battleship", "/battleship 4 blind", "/move c4", "/board", "/hint", "/undo", "/resign", "/start"),
]


@pytest.mark.slow
async def test_nothing_breaks_and_every_board_ends_up_to_date(world, monkeypatch):
    monkeypatch.setattr("bot.games.contract.Game.has_par", lambda *_: False)
    rng, people, drawn = Random(2), [world.fox, world.owl, world.elk], []
    for person in people:
        await person.types("/start")
    for step in range(STEPS):
        person, roll = rng.choice(people), rng.random()
        chat = rng.choice([person.chat, world.group, world.group])
        visible = [message for message in chat.messages if message.buttons and message.visible_to in (None, person.id)]
        drawn += [(person, message, rng.choice(message.buttons)) for message in visible[-2:]]
        if roll < 0.12 or not visible:
            await person.types(rng.choice(COMMANDS), chat)
        elif roll < 0.15:
            world.platform.fail(rng.choice(["timeout", "late"]))
        elif roll < 0.17:
            await world.wait(rng.choice([200, 700, 4000]))
        elif step % 100 == 99:
            await world.restart()
        else:
            message = rng.choice(visible[-3:])
            row = rng.choice([*message.rows, message.rows[-1], message.rows[-1]])
            presser, message, pressed = rng.choice(drawn[-12:]) if roll < 0.3 else (person, message, rng.choice(row))
            # A watched game never settles, and finished boards keep the settings that they were drawn with.
            if "watch" not in pressed.data and "settings" not in pressed.data and not message.deleted:
                assert "went wrong" not in await presser.presses(message, pressed)

    assert audit.unfinished_work(world.database_url) == []
    figures = Counter()
    with audit.reading(world.database_url) as tx:
        assert list(audit.boards_shown(audit.History(tx), [world.platform], figures)) == []
    assert figures["boards compared"] > 10
