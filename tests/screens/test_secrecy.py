"""Nothing that the public or the enemy gets depends on where the unseen ships are."""

from dataclasses import replace
from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.games.battleship import GAME, engine, fleet, rules
from bot.screens.board import draw
from bot.screens.screen import DISCORD, TELEGRAM
from bot.storage.models.chats import Style
from tests.games.random_play import positions
from tests.screens.scenes import changed, scene_of


def another_fleet(sea, rng):
    """Move the ships that are afloat, one at a time, anywhere that leaves every shot with its result."""
    ships = list(sea.ships)
    for index in [*range(len(ships))] * 3:
        ship, others = ships[index], sum(ships) - ships[index]
        if ship & ~sea.shots:
            fits = [
                moved
                for moved in fleet.placements(ship.bit_count())
                if moved & sea.shots == ship & sea.shots and not fleet.berth(moved) & others
            ]
            ships[index] = rng.choice(fits)
    return replace(sea, ships=fleet.in_order(ships))


@settings(max_examples=60)
@given(
    positions(GAME),
    st.sampled_from([0, 1]),
    st.sampled_from(Style),
    st.sampled_from([TELEGRAM, DISCORD]),
    st.integers(),
)
def test_another_fleet_that_fits_the_evidence_changes_no_screen_button_or_shot(
    compiled, position, owner, style, limits, seed
):
    options, state = position
    assume(rules.outcome(state) is None)
    seas = list(state.seas)
    seas[owner] = another_fleet(seas[owner], Random(seed))
    other = replace(state, seas=tuple(seas))
    assume(other != state)

    def screens(battle, seat):
        scene = scene_of(GAME, options, battle, limits, seat=seat, style=style)
        return [draw(changed(scene, menu=menu)) for menu in (None, "secret")]

    def shots(battle):
        return [engine.choose(rules.view(battle, 1 - owner), level, 1, Random(seed)) for level in GAME.levels]

    assert screens(state, None) == screens(other, None)
    assert screens(state, 1 - owner) == screens(other, 1 - owner)
    assert screens(state, owner) != screens(other, owner)
    assert shots(state) == shots(other)
