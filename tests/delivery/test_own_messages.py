"""A stored message that belongs to no match is kept up to date like any other."""

import pytest
from sqlalchemy import func, select

from bot import app
from bot.delivery.drawing import Drawing
from bot.screens.screen import Screen
from bot.storage import boards, people, schema
from bot.storage.models.messages import Purpose, StoredMessage


class Headcount:
    """The owner of a message that says how many people the bot knows."""

    def __init__(self):
        self.shown, self.errors = [], []

    def drawing(self, tx, stored, platforms):
        count = tx.connection.scalar(select(func.count()).select_from(schema.players))
        return Drawing(lambda: Screen(f"People: {count}"))

    def delivered(self, tx, stored):
        self.shown.append(stored.revision)

    def failed(self, tx, stored, error):
        self.errors.append(type(error).__name__)
        boards.remove(tx, stored)


@pytest.fixture
def owner(monkeypatch):
    """`Purpose` is a closed set, so it takes over one that these tests have no other use for."""
    monkeypatch.setitem(app.OWNERS, Purpose.NOTICE, owner := Headcount())
    return owner


@pytest.fixture
async def stored(world, owner):
    await world.fox.types("/help", world.group)
    ((address,),) = world.sql("SELECT address FROM chats")

    def add(tx):
        chat = people.find_chat(tx, world.platform.name, address)
        return boards.add(tx, StoredMessage(chat=chat, purpose=Purpose.NOTICE))

    stored = await world.app.database.run(add)
    await world.settle()
    return stored


async def redraw(world, stored):
    await world.app.database.run(boards.redraw, stored)
    await world.settle()


async def test_it_is_posted_once_and_then_edited_even_after_a_stop_left_it_behind(world, owner, stored):
    _help, message = world.group.messages
    assert (message.text, world.sql("SELECT id FROM matches")) == ("People: 1", [])
    await world.owl.types("/help")
    await redraw(world, stored)
    assert message.text == "People: 2"

    await world.elk.types("/help")
    world.platform.fail("flood")
    await world.app.database.run(boards.redraw, stored)
    await world.settle(skip_pauses=False)
    await world.stop()
    assert message.text == "People: 2"
    world.platform.recover()
    await world.start()
    assert (message.text, world.group.messages[1:], owner.shown) == ("People: 3", [message], [1, 2, 3])


async def test_it_is_posted_again_if_someone_deleted_it(world, stored):
    world.platform.delete(world.group.messages[-1])
    await redraw(world, stored)
    assert [message.text for message in world.group.messages[1:]] == ["People: 1"]


async def test_its_owner_decides_what_happens_when_the_chat_is_out_of_reach(world, owner, stored):
    await world.owl.types("/help")
    await world.wait(3600)  # Until then Discord can edit it through the interaction that posted it.
    world.platform.fail("blocked")
    await redraw(world, stored)
    assert (owner.errors, owner.shown) == (["Unreachable"], [1])


async def test_a_command_in_reply_to_it_goes_to_the_senders_own_game(world, stored):
    message = world.group.messages[-1]
    board = await world.fox.types("/bandera 5", world.group)
    await world.fox.types("/move a1", world.group, **({"reply_to": message} if world.on_telegram else {}))
    assert ("1 tap" in board.text, message.text) == (True, "People: 1")


@pytest.mark.only("telegram")
async def test_it_is_posted_again_when_its_group_becomes_a_supergroup(world, stored):
    before = list(world.group.messages)
    await world.platform.upgrade(world.group)
    await world.settle()
    assert [message.text for message in world.group.messages if message not in before] == ["People: 1"]
