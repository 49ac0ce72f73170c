"""A challenge, waiting or closed."""

from bot.games.display import Tone
from bot.i18n import Words, _, join
from bot.screens import menus, names
from bot.screens.actions import Verb
from bot.screens.scene import Scene
from bot.screens.screen import MENTION, Row, Screen, in_pairs
from bot.storage.models import Ending

_SLOW = _("Slow: days a move")


def draw(scene: Scene) -> Screen:
    match = scene.match
    labels = {word: variant.label for word, variant in scene.sight.game.variants.items()} | {"slow": _SLOW}
    chosen = [label for word, label in labels.items() if word in match.options.words]
    title = join(" · ", names.of_game(match.game, match.options), _("⚔️ Duel") if match.duel else "", *chosen)
    name = names.shown(match.players[0].name)
    if match.result:
        return Screen(scene.say(join("\n", title, _closed(scene, name, match.result.ending))))

    if match.open_to_all:
        call = _("{name} is looking for an opponent.", name=name)
    else:
        call = _("{name} challenges {rival}.", name=name, rival=MENTION if match.invitee else _rival(scene))
    switches = in_pairs(menus.switch(scene, word, label) for word, label in labels.items())
    cancel = (scene.button(_("✖️ Cancel"), Verb.WITHDRAW),)
    rows = (*_answers(scene), *switches, cancel)
    return Screen(scene.say(join("\n", title, call)), rows, (match.invitee,) if match.invitee else ())


def _rival(scene: Scene) -> str:
    match = scene.match
    return names.shown(match.invitee.name) if match.invitee else f"@\u200b{match.invited_username}"


def _answers(scene: Scene) -> list[Row]:
    if not scene.match.open_to_all:
        accept = scene.button(_("✅ Accept"), Verb.JOIN, tone=Tone.GREEN)
        return [(accept, scene.button(_("❌ Decline"), Verb.WITHDRAW, "no"))]
    rows: list[Row] = [(scene.button(_("🙋 Join"), Verb.JOIN, tone=Tone.GREEN),)]
    if scene.sight.game.levels:
        rows.append((scene.button(_("🤖 Play the computer"), Verb.COMPUTER),))
    return rows


def _closed(scene: Scene, name: str, ending: Ending) -> Words:
    if ending is Ending.DECLINED:
        return _("{name} declined the challenge.", name=_rival(scene))
    if ending is Ending.CANCELLED:
        return _("{name} cancelled the challenge.", name=name)
    return _("Nobody took up the challenge from {name} within an hour.", name=name)
