"""The worded buttons that stand in for a board's keyboard: the `⋯` menu, questions, and a finished game's row."""

from collections.abc import Iterator

from bot.games.display import Tone
from bot.i18n import Words, _, join
from bot.match.model import Proposal
from bot.screens import keyboard, lessons, names, pages, rulebook, tactics, tournament
from bot.screens.buttons import SURE, Menu, Verb, question_in
from bot.screens.scene import Scene
from bot.screens.screen import Button, Row, in_pairs, in_rows

_SAME_DEAL = _("🔁 Same deal (no record)")
_YES = {
    Verb.RESIGN: _("🏳️ Yes, resign"),
    Verb.HINT: _("💡 Hint anyway"),
    Verb.UNDO: _("↩️ Undo anyway"),
    Verb.LEVEL: _("🎚️ Yes, change it"),
    Verb.MOVE: _("🗑️ Yes, discard it"),
}


def rows(scene: Scene, menu: str) -> list[Row]:
    back = scene.button(pages.BACK, Verb.MENU)
    if question := question_in(menu):
        verb, argument = question
        tone = Tone.PLAIN if verb in (Verb.HINT, Verb.UNDO, Verb.LEVEL) else Tone.RED
        yes = scene.button(_YES.get(verb, _("🆕 Yes, start again")), verb, f"{argument} {SURE}".lstrip(), tone)
        return [(yes, back)]
    if menu == Menu.SIZE:
        return [*_sizes(scene), (back,)]
    if menu == Menu.LEVEL:
        return [_levels(scene), *filter(None, [_swap(scene)]), (back,)]
    if menu == Menu.SECRET:
        return [(back,)]
    return [*in_pairs(_more(scene)), (back,)]


def after_the_game(scene: Scene) -> list[Row]:
    match, twin = scene.match, scene.view.twin
    review = [scene.button(_("🔎 Review"), Verb.REVIEW)] if match.has_review else []
    looking_back = (*review, scene.button(_("🎞️ Replay"), Verb.REPLAY), *keyboard.opener(scene))
    if match.tactic:
        return tactics.afterwards(scene, keyboard.opener(scene))
    if match.lesson:
        return lessons.afterwards(scene)
    if match.imported:
        return [looking_back]
    if match.exhibition:
        return [(watch(scene, _("👀 Watch another")),), looking_back]
    if links := tournament.after_a_game(match):
        standings, *pausing = (Button(scene.say(label), data) for label, data in links)
        claim = [(scene.button(keyboard.CLAIM, Verb.CLAIM, tone=Tone.GREEN),)] if twin and twin.claimable else []
        return [*claim, (standings,), tuple(pausing), looking_back]
    if len(match.seats) > 1 or match.duel:
        claim = [(scene.button(keyboard.CLAIM, Verb.CLAIM, tone=Tone.GREEN),)] if twin and twin.claimable else []
        rematch = scene.button(keyboard.REMATCH, Verb.REMATCH, tone=Tone.BLUE)
        return [*claim, *_next_level(scene), *_led_by(rematch, looking_back)]
    again = scene.button(_("🎲 Again"), Verb.REMATCH, tone=Tone.BLUE)
    if match.daily:
        return [
            (scene.button(_("📤 Share"), Verb.SHARE), scene.button(_("🔔 Remind"), Verb.REMIND), again),
            looking_back,
        ]
    return [*_led_by(again, looking_back), (scene.button(_SAME_DEAL, Verb.SAME_DEAL),)]


def _next_level(scene: Scene) -> list[Row]:
    """Against the computer: the one above after a win, and the one below after a loss."""
    match = scene.match
    if not match.level or match.resumed or match.result is None or match.result.winner is None:
        return []
    arrow, level = ("⬆️", match.level + 1) if match.seats[match.result.winner].player else ("⬇️", match.level - 1)
    label = join(" ", arrow, _("Try level {level}", level=level))
    return [(scene.button(label, Verb.REMATCH, level),)] if level in scene.game.levels else []


def _led_by(first: Button, rest: tuple[Button, ...]) -> list[Row]:
    """A phone cuts the labels of more than three of these in a row."""
    return [(first, *rest)] if len(rest) < 3 else [(first,), rest]


def watch(scene: Scene, label: Words) -> Button:
    match = scene.match
    variants = match.options.words
    return Button(scene.say(label), " ".join([f"/{match.game} watch {match.level or ''}".rstrip(), *variants]))


def _sizes(scene: Scene) -> list[Row]:
    options = scene.match.options
    buttons = (
        scene.button(names.of_size(size), Verb.SIZE, size, Tone.BLUE if size == options.size else Tone.PLAIN)
        for size in scene.game.sizes_for(options.words)
    )
    return in_rows(buttons, 4)


def _swap(scene: Scene) -> tuple[Button, ...]:
    """It starts afresh, which would lose the position that a retry began in."""
    return () if scene.match.resumed else (scene.button(_("🔄 Swap sides"), Verb.SWAP),)


def switch(scene: Scene, word: str, label: Words) -> Button:
    on = word in scene.match.switches
    return scene.button(join(" ", "☑️" if on else "🔲", label), Verb.OFF if on else Verb.ON, word)


def _levels(scene: Scene) -> Row:
    return tuple(
        scene.button(f"🤖 {level}", Verb.LEVEL, level, Tone.BLUE if level == scene.match.level else Tone.PLAIN)
        for level in scene.game.levels
    )


def _more(scene: Scene) -> Iterator[Button]:
    match = scene.match
    own = match.offer.proposal if match.offer and match.offer.seat == scene.board.seat else None
    offered = {Proposal.DRAW: keyboard.Priority.DRAW, Proposal.TAKEBACK: keyboard.Priority.UNDO, None: None}[own]
    yield from (control.button for control in keyboard.main_controls(scene) if control.priority is not offered)
    if match.offer:
        label = _("✖️ Withdraw") if own else _("❌ Decline")
        yield scene.button(label, Verb.REFUSE, match.offer.proposal)
    if match.claimable:
        yield scene.button(keyboard.CLAIM, Verb.CLAIM, tone=Tone.GREEN)
    if not match.why_no_redo():
        yield scene.button(_("↪️ Redo"), Verb.REDO)
    if not match.why_no_restart():
        yield from _setups(scene)
    elif match.daily:
        yield scene.button(keyboard.SIZE, Verb.MENU, Menu.SIZE)
    yield Button(scene.say(_("📖 Rules")), rulebook.command_for(match))
    if not scene.board.chat.inline:
        yield Button(scene.say(_("⚙️ Settings")), "/settings")
    yield scene.button(tactics.NEXT, Verb.NEXT) if match.tactic else scene.button(_("🏳️ Resign"), Verb.RESIGN)


def _setups(scene: Scene) -> Iterator[Button]:
    match, game = scene.match, scene.game
    if game.seats == 1:
        yield scene.button(_SAME_DEAL, Verb.SAME_DEAL)
        yield scene.button(_("🎲 New deal"), Verb.RESTART)
    else:
        if not match.resumed:
            yield scene.button(_("🆕 Restart"), Verb.RESTART)
        yield scene.button(keyboard.LEVEL, Verb.MENU, Menu.LEVEL)
    if len(game.sizes_for(match.options.words)) > 1:
        yield scene.button(keyboard.SIZE, Verb.MENU, Menu.SIZE)
    if match.fresh:
        yield from (switch(scene, word, variant.label) for word, variant in game.words.items())
        if game.seats > 1:
            yield from _swap(scene)
        if not scene.board.chat.inline:
            yield from _other_ways_to_play(scene)


def _other_ways_to_play(scene: Scene) -> Iterator[Button]:
    match, game = scene.match, scene.game
    command = f"/{game.name} {match.options.size}" if game.seats == 1 else f"/{game.name}"
    yield watch(scene, _("👀 Watch")) if game.seats > 1 else Button(scene.say(pages.DAILY[0]), pages.DAILY[1])
    if scene.board.chat.private:
        yield Button(scene.say(pages.INVITE), " ".join([command, "invite", *sorted(match.options.words)]))
    elif game.seats == 1:
        yield scene.button(_("⚔️ Duel"), Verb.ON, "duel")
