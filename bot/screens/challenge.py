"""A challenge, waiting or closed."""

from bot.games.display import Tone
from bot.i18n import Text, Words, _, join
from bot.match.model import Challenge, Ending
from bot.match.timing import PRESETS
from bot.screens import menus, names, queue
from bot.screens.buttons import Verb
from bot.screens.scene import Scene
from bot.screens.screen import MENTION, Button, Row, Screen, in_pairs

_CODE_GROUP = 4


def draw(scene: Scene) -> Screen:
    match = scene.match
    if match.between_strangers and match.previous_id is None:
        return queue.draw(scene)
    labels = names.of_switches(scene.game)
    chosen = [label for word, label in labels.items() if word in match.switches]
    clock = f"⏱️ {match.timing.clock.control}" if match.timing.clock else ""
    title = join(" · ", names.of_match(match), _("⚔️ Duel") if match.duel else "", clock, *chosen)
    name = names.of_player(match.players[0], scene.board.chat)
    if match.result:
        again = [(Button(scene.say(_("▶️ Play")), f"/{match.game}"),)] if scene.board.chat.inline else []
        return Screen(scene.say(join("\n", title, _closed(scene, name, match.result.ending))), tuple(again))

    challenge, code = _challenge(scene), match.invitation and match.invitation.code
    part: Words = ""
    if scene.game.is_choosing_sides(scene.view.position):
        part = _("{name} picks a side.", name=name) if challenge.seat else _("{name} places the opening.", name=name)
    elif names.of_sides(scene.game):
        name = join(" ", scene.game.look.SIDES[challenge.seat], name)
    pinged = (challenge.invitee,) if challenge.invitee and not (scene.board.chat.private or match.invitation) else ()
    if code and scene.board.seat is not None:
        call = _invitation(code, scene.start_link)
    elif challenge.open_to_all:
        call = _("{name} is looking for an opponent.", name=name)
    else:
        call = _("{name} challenges {rival}.", name=name, rival=MENTION if pinged else _rival(scene))
    # An invited game is never rated.
    switches = [menus.switch(scene, *each) for each in labels.items() if not (code and each[0] == "unrated")]
    rows = [_clocks(scene), *in_pairs([*switches, *_other_side(scene)]), (scene.button(_("✖️ Cancel"), Verb.WITHDRAW),)]
    if not match.invitation:
        rows = [*_answers(scene), *rows]
    elif scene.board.seat is None:
        # An invited game has a board for each, and only the challenger's can have a seat yet.
        rows = _answers(scene)
    return Screen(scene.say(join("\n", title, call, part)), tuple(rows), pinged)


def _challenge(scene: Scene) -> Challenge:
    assert scene.match.challenge is not None
    return scene.match.challenge


def _clocks(scene: Scene) -> Row:
    clock = scene.match.timing.clock
    chosen = clock and clock.control
    return tuple(
        scene.button(
            str(control or "⏱️ ∞"),
            Verb.CLOCK,
            str(control or "").replace("+", "-"),
            Tone.BLUE if control == chosen else Tone.PLAIN,
        )
        for control in (None, *PRESETS)
    )


def _other_side(scene: Scene) -> list[Button]:
    other = 1 - _challenge(scene).seat
    return [scene.button(_("🔄 Swap sides"), Verb.SEAT, other)] if names.of_sides(scene.game) else []


def _invitation(code: str, start_link: str | None) -> Text:
    spaced = "-".join(code[first : first + _CODE_GROUP] for first in range(0, len(code), _CODE_GROUP))
    return join(
        "\n",
        _("💌 Your friend sends me this in private, on Telegram or on Discord:"),
        f"/join {spaced}",
        *((_("Or they open this link:"), f"{start_link}join{code}") if start_link else ()),
        _("It works once, within a day."),
    )


def _rival(scene: Scene) -> Words:
    challenge = _challenge(scene)
    if challenge.invitee:
        return names.of_player(challenge.invitee, scene.board.chat)
    return f"@\u200b{challenge.username}" if challenge.username else _("Anonymous")


def _answers(scene: Scene) -> list[Row]:
    if not _challenge(scene).open_to_all:
        accept = scene.button(_("✅ Accept"), Verb.JOIN, tone=Tone.GREEN)
        return [(accept, scene.button(_("❌ Decline"), Verb.WITHDRAW, "no"))]
    rows: list[Row] = [(scene.button(_("🙋 Join"), Verb.JOIN, tone=Tone.GREEN),)]
    if scene.game.levels:
        rows.append((scene.button(_("🤖 Play the computer"), Verb.COMPUTER),))
    return rows


def _closed(scene: Scene, name: Words, ending: Ending) -> Words:
    if ending is Ending.DECLINED:
        return _("{name} declined the challenge.", name=_rival(scene))
    if ending is Ending.CANCELLED:
        return _("{name} cancelled the challenge.", name=name)
    if scene.match.invitation:
        return _("The invitation has lapsed.")
    return _("Nobody took up the challenge from {name} within an hour.", name=name)
