"""The web board's row of controls fits a 360 px phone in every language."""

from pathlib import Path
from random import Random

import pytest

from bot.adapters import web
from bot.adapters.web import views
from bot.games.registry import GAMES
from bot.i18n import LANGUAGES
from bot.match.model import Ending, Result, Status
from bot.screens.screen import WEB
from bot.storage.models.chats import Style
from tests.adapters.browser import open_without_script, phone
from tests.games.random_play import all_options
from tests.screens.scenes import changed, scene_of

pytestmark = pytest.mark.slow

CUT = """async (rows) => {
    const {drawButtons} = await import("./buttons.js");
    const row = document.getElementById("controls");
    return rows.filter(([language, buttons]) => {
        document.documentElement.lang = language;
        drawButtons(row, buttons, () => {});
        return [...row.children].some(it => it.scrollWidth > it.clientWidth || it.getBoundingClientRect().right > 360);
    }).map(([language, buttons]) => `${language}: ${buttons.map(each => each.label)}`);
}"""


def scenes(language):
    """Each game against a person and the computer: under way, won and lost."""
    for game in GAMES.values():
        options = all_options(game)[0]
        state = game.rules.start(options, Random(0))
        for rival in ("Owl", None) if game.seats > 1 else ("Owl",):
            live = scene_of(
                game, options, state, WEB, names=("Fox", rival), seat=0, language=language, style=Style.WIDE
            )
            yield live
            for winner in range(game.seats):
                yield changed(live, {"status": Status.FINISHED, "result": Result(Ending.RESIGNED, winner)})


async def test_no_control_is_cut_or_pushed_off_the_screen():
    rows = [
        (language.replace("_", "-"), views.as_json(views.Snapshot(scene, None, False, False))["controls"])
        for language in LANGUAGES
        for scene in scenes(language)
    ]
    assert all(controls for _language, controls in rows)
    async with phone() as page:
        await open_without_script(page, Path(web.__file__).parent / "static", "main.js")
        cut = await page.evaluate(CUT, rows)
    assert not cut, "\n".join(dict.fromkeys(cut))
