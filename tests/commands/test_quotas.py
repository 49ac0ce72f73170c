from bot.commands.dispatcher import Rates
from bot.commands.requests import Command, Press
from bot.storage.models.chats import Place, User
from tests.fake_clock import FakeClock

FROM_FOX = {"origin": "1", "user": User("1", "Fox"), "place": Place("test", "1", private=True)}


def test_a_quick_player_is_never_slowed_and_a_script_is():
    clock = FakeClock()
    rates = Rates(clock)
    for _ in range(1000):
        clock.time += 0.1
        assert rates.allows(Press(**FROM_FOX, data="1.1.1.m.a1"))
    assert sum(rates.allows(Command(**FROM_FOX, name="help")) for _ in range(1000)) == 60
    assert not rates.allows(Press(**FROM_FOX, data="/help"))
