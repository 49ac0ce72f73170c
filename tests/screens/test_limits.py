"""Any position of any game fits both platforms, and any move is at most two presses away."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.cells import parse_cell
from bot.games.contract import Options
from bot.games.registry import GAMES
from bot.games.reversi import rules as reversi
from bot.i18n import LANGUAGES, say
from bot.match.model import Help, Offer, Proposal
from bot.match.timing import Timing, Wait
from bot.screens.board import draw
from bot.screens.buttons import Menu, Verb, decode
from bot.screens.screen import DISCORD, TELEGRAM
from bot.storage.models.chats import Style
from bot.storage.models.messages import MessageState
from tests.games.random_play import positions
from tests.screens.scenes import LONGEST_NAMES, USUAL_LANGUAGES, buttons, changed, check_fits, scene_of
from tests.standins.limits import utf16_length

OTHER_LANGUAGES = [each for each in LANGUAGES if each not in USUAL_LANGUAGES]
PLATFORMS = {"telegram": TELEGRAM, "discord": DISCORD}
PLATFORMS |= {f"{name} web": replace(limits, web_url="https://games.test/") for name, limits in PLATFORMS.items()}


def check(scene):
    screen = draw(scene)
    check_fits(screen, scene.limits)
    assert all(decode(button.data) or button.data.startswith("/") for button in buttons(screen))
    if scene.board.chat.style is Style.EMOJI:
        rows = re.findall(r"^([^\s\w]+) \d+$", screen.text.replace("\u200b", ""), re.MULTILINE)
        assert rows
        assert max(map(len, rows)) <= 11
    return screen


def offered(screen, verb):
    return {action.argument for button in buttons(screen) if (action := decode(button.data)) and action.verb is verb}


def within_two_presses(scene):
    first = check(scene)
    moves = offered(first, Verb.MOVE) | offered(check(changed(scene, menu=Menu.MORE)), Verb.MOVE)
    for corner in offered(first, Verb.WINDOW):
        window = scene.window_stored_at(parse_cell(corner, scene.match.options.size))
        moves |= offered(check(changed(scene, window=window)), Verb.MOVE)
    return moves


@pytest.mark.slow
@pytest.mark.parametrize("languages", [USUAL_LANGUAGES, OTHER_LANGUAGES], ids=["usual", "other"])
@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=6)
@given(data=st.data())
async def test_every_screen_fits_and_every_legal_move_is_within_two_presses(game, platform, style, languages, data):
    options, state = data.draw(positions(game))
    mover = (*game.rules.to_move(state), 0)[0]
    for language in languages:
        names = [data.draw(st.sampled_from(LONGEST_NAMES)), data.draw(st.sampled_from([None, *LONGEST_NAMES]))]
        traits = {"language": language, "style": style, "fresh": data.draw(st.booleans())}
        traits["names"] = names[::-1] if mover else names
        public, own = (
            scene_of(game, options, state, PLATFORMS[platform], seat=seat, **traits) for seat in (None, mover)
        )
        if not own.live:
            check(public)
            continue
        # A fleet is arranged on its owner's board; everything else can be played on the shared one.
        scene = own if not public.playable or data.draw(st.booleans()) else public
        assert within_two_presses(scene) >= set(game.rules.legal_moves(state, mover))
        aside = data.draw(
            st.sampled_from(
                [
                    changed(public, {"offer": Offer(Proposal.TAKEBACK, mover, 1)}),
                    changed(public, {"timing": Timing(wait=Wait.OVERDUE)}),
                    changed(public, {"help": Help(hint_wanted=True, advice=game.rules.legal_moves(state, mover)[:1])}),
                    changed(public, menu=f"{Verb.RESIGN} {mover}"),
                    changed(own, state=MessageState.EPHEMERAL),
                ]
            )
        )
        check(aside)
        check(public)
        if secret := own.display.secret:
            assert utf16_length(say(secret.summary, language)) <= 200


async def test_more_reversi_moves_than_discord_has_buttons_take_a_second_page():
    rows = ["--------", "-OOOOOO-", "-OXXXXO-", "-OX--XO-", "-OX--XO-", "-OXXXXO-", "-OOOOOO-", "--------"]
    discs = tuple(sum(1 << n for n, mark in enumerate("".join(rows)) if mark == side) for side in "XO")
    state = reversi.Position(discs, reversi.BLACK)
    legal = set(reversi.legal_moves(state, reversi.BLACK))
    assert len(legal) == 28
    assert within_two_presses(scene_of(GAMES["reversi"], Options(8), state, DISCORD)) == legal
