import pytest

from bot.commands.catalogue import commands
from bot.games.registry import GAMES
from tests.games.pie import GAME


@pytest.fixture(autouse=True)
def game(monkeypatch):
    """Pie is on offer for the length of each test in this folder."""
    monkeypatch.setitem(GAMES, GAME.name, GAME)
    commands.cache_clear()
    yield GAME
    commands.cache_clear()
