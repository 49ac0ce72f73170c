"""Whole tournaments through the platforms' libraries. The `world` fixture fails any that breaks a flood limit."""

from collections import Counter

import pytest

from tests.night.night import Night

GAMES = {
    ("arena", "telegram"): "bandera",
    ("arena", "discord"): "reversi",
    ("swiss", "telegram"): "battleship",
    ("swiss", "discord"): "bandera",
    ("league", "telegram"): "gomoku plain",
    ("league", "discord"): "reversi",
}


async def check(night, terms, rounds, writes_between_kills):
    await night.run(terms, writes_between_kills)
    assert await night.published() == night.counted(rounds)

    stepper, played = night.stepper, {name: len(night.games_of(name)) for name in night.people}
    assert stepper.kills > stepper.kills_in_mid_write > 0
    assert {game.ending for game in night.games} >= {"resign", "flag", "no-show"}
    assert {played[name] for name in night.absent} == {1}
    assert played[night.pauser] > 1
    assert bool(played[night.late]) == (night.format != "league")
    if night.format != "arena":
        assert set(Counter(frozenset(game.seats) for game in night.games).values()) == {1}
    # Only a message whose answer a kill cut off may be posted twice.
    repeats = [night.pings[person.id] - played[name] for name, person in night.people.items()]
    assert min(repeats) >= 0
    assert max(*repeats, max(night.boards_posted.values()) - 1) <= stepper.kills
    print(f"{len(night.games)} games, {stepper.kills} kills, {sum(repeats)} pings repeated")


@pytest.mark.slow
async def test_a_small_swiss(world, monkeypatch):
    await check(Night(world, monkeypatch, "reversi", "swiss", 7), "1+0 4", 4, 80)


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize(
    ("format_", "terms", "rounds", "writes_between_kills"),
    [("arena", "1+0 5m", 0, 300), ("swiss", "1+0 5", 5, 300), ("league", "1h", 39, 800)],
    ids=["arena", "swiss", "league"],
)
async def test_forty_players(world, monkeypatch, format_, terms, rounds, writes_between_kills):
    night = Night(world, monkeypatch, GAMES[format_, world.platform.name], format_, 40)
    await check(night, terms, rounds, writes_between_kills)
    assert world.on_telegram or len(world.platform.threads) == 1
