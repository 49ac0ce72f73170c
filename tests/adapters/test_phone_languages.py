"""Every screen of a tour, in every language, fits its platform and a 360×740 phone.

The stand-ins refuse what a platform would. The screens are then drawn all at once by the playground's own code.
"""

import re
from base64 import b64encode
from pathlib import Path

import pytest

from bot.adapters import playground
from bot.adapters.discord.adapter import DiscordAdapter
from bot.adapters.playground.adapter import Message
from bot.adapters.playground.server import _as_json
from bot.adapters.telegram.adapter import TelegramAdapter
from bot.i18n import LANGUAGES, _, say
from bot.screens.buttons import decode
from tests.adapters.browser import TALLEST, open_without_script, phone
from tests.screens.scenes import USUAL_LANGUAGES, buttons
from tests.screens.tour import Tour

pytestmark = pytest.mark.slow

MEASURE = """async ({language, mode, messages}) => {
    const {createMessage, updateMessage} = await import("/static/message.js");
    const phone = document.getElementById("phone"), list = document.getElementById("messages");
    document.documentElement.lang = language;
    const texts = (node, selector, test) => [...node.querySelectorAll(selector)].filter(test).map(it => it.textContent);
    const found = [];
    for (const chat of ["private", "group"]) {
        phone.className = `${mode} ${chat}`;
        const nodes = messages.filter(message => message.chat === chat).map(message => {
            const node = createMessage(message, {});
            updateMessage(node, message);
            return node;
        });
        list.replaceChildren(...nodes);
        await Promise.all([...list.querySelectorAll("img[src]")].map(image => image.decode()));
        for (const node of nodes) found[node.dataset.id] = {
            height: node.getBoundingClientRect().height,
            cut: texts(node, "button", button => button.scrollWidth > button.clientWidth),
            wrapped: texts(node, ".line", line => line.offsetHeight > 30),
        };
    }
    return found;
}"""


@pytest.fixture
def web():
    """Gives the `world` a web board, whose button crowds a board's controls."""


@pytest.fixture
def drawings(monkeypatch):
    """Each screen that either adapter is given, in order, as (place, screen)."""
    drawn = []

    def recording(write):
        async def record(adapter, target, screen):
            drawn.append((target.place, screen))
            return await write(adapter, target, screen)

        return record

    for adapter in (TelegramAdapter, DiscordAdapter):
        for name in ("post", "edit"):
            monkeypatch.setattr(adapter, name, recording(getattr(adapter, name)))
    return drawn


def as_message(number, place, screen):
    picture = screen.picture and f"data:image/png;base64,{b64encode(screen.picture).decode()}"
    return _as_json(Message(str(number), screen)) | {
        "picture": picture,
        "chat": "private" if place.private else "group",
    }


def stage_of(screen):
    """What a board's cells are for. Arranging a fleet and firing have a layout each. None if it shows no cells."""
    data = [each.data for each in buttons(screen)]
    if not any(re.search(r"[.]m[.](end )?[a-o]\d+$", each) for each in data):
        return None
    return "arranging" if any(".m.end " in each for each in data) else "playing"


def faults(drawings, measures):
    last = {}
    for (_place, screen), found in zip(drawings, measures, strict=True):
        yield from (f"cut: {label}" for label in found["cut"])
        if not (stage := stage_of(screen)):
            continue
        if found["height"] > TALLEST:
            yield f"{found['height']} px tall: {found['wrapped'] or screen.text}"
        if more := next((decode(each.data) for each in buttons(screen) if each.data.endswith(".menu.more")), None):
            game = more.board_id, more.match_id, stage
            before, text = last.get(game, (found, None))
            if before["height"] != found["height"]:
                yield f"height changes: {sorted({*before['wrapped']} ^ {*found['wrapped']}) or (text, screen.text)}"
            last[game] = found, screen.text


@pytest.mark.parametrize(
    "languages", [USUAL_LANGUAGES, [each for each in LANGUAGES if each not in USUAL_LANGUAGES]], ids=["usual", "other"]
)
async def test_no_label_is_cut_and_boards_fit_and_keep_their_height(web, world, drawings, languages):
    mode, found = world.platform.name, []
    async with phone() as page:
        await open_without_script(page, Path(playground.__file__).parent / "static", "chat.js")
        for language in languages:
            drawings.clear()
            await Tour(world, language).go()
            in_group = {each.label for place, screen in drawings if not place.private for each in buttons(screen)}
            assert say(_("✅ Accept"), language) in in_group
            assert sum(stage_of(screen) is not None for _place, screen in drawings) > 50
            messages = [as_message(number, place, screen) for number, (place, screen) in enumerate(drawings)]
            shown = {"language": language.replace("_", "-"), "mode": mode, "messages": messages}
            found += [f"{language} {each}" for each in faults(drawings, await page.evaluate(MEASURE, shown))]
    assert not found, "\n".join(dict.fromkeys(found))
