"""The worded buttons that stand in for a board's keyboard: the `⋯` menu, questions, and a finished game's row."""

from collections.abc import Iterator

from bot.games.display import Tone
from bot.i18n import Words, _, join
from bot.referee import allowed
from bot.screens import names, pages
from bot.screens.actions import SURE, Menu, Verb
from bot.screens.scene import Scene
from bot.screens.screen import Button, Row, Select, in_pairs

_SAME_DEAL = _("🔁 Same deal (no record)")
_RESIGN = _("🏳️ Resign")
_SIZE = _("📐 Size")
_CLAIM = _("⌛ Claim the win")


def rows(scene: Scene, menu: str) -> list[Row]:
    back = scene.button(_("◀️ Back"), Verb.MENU)
    name, _space, seat = menu.partition(" ")
    if name == Menu.RESIGN:
        return [(scene.button(_("🏳️ Yes, resign"), Verb.RESIGN, seat, Tone.RED), back)]
    if name == Menu.HINT:
        return [(scene.button(_("💡 Hint anyway"), Verb.HINT, SURE), back)]
    if name == Menu.UNDO:
        return [(scene.button(_("↩️ Undo anyway"), Verb.UNDO, SURE), back)]
    if name == Menu.SIZE:
        return [sizes(scene), (back,)]
    if name == Menu.LEVEL:
        return [_levels(scene), (back,)]
    if name == Menu.SECRET:
        return [(back,)]
    return [*in_pairs(_more(scene)), (back,)]


def after_the_game(scene: Scene) -> list[Row]:
    match, twin = scene.match, scene.sight.twin
    review = [scene.button(_("🔎 Review"), Verb.REVIEW)] if allowed.has_review(match) else []
    looking_back = (*review, scene.button(_("🎞️ Replay"), Verb.REPLAY))
    if match.watched:
        return [(watch(scene, _("👀 Watch another")),), looking_back]
    if len(match.seats) > 1 or match.duel:
        claim = [(scene.button(_CLAIM, Verb.CLAIM, tone=Tone.GREEN),)] if twin and twin.claimable else []
        return [*claim, (scene.button(_("🔄 Rematch"), Verb.REMATCH, tone=Tone.BLUE),), looking_back]
    again = scene.button(_("🎲 Again"), Verb.REMATCH, tone=Tone.BLUE)
    if match.day is not None:
        return [(scene.button(_("📤 Share"), Verb.SHARE), again), looking_back]
    return [(again,), looking_back, (scene.button(_SAME_DEAL, Verb.SAME_DEAL),)]


def common(scene: Scene) -> list[Button]:
    """The controls that are wanted most, in that order."""
    match = scene.match
    controls = [
        (allowed.why_no_undo, _("↩️ Undo"), Verb.UNDO),
        (allowed.why_no_hint, _("💡 Hint"), Verb.HINT),
        (allowed.why_no_redo, _("↪️ Redo"), Verb.REDO),
        (allowed.why_no_draw, _("🤝 Draw"), Verb.DRAW),
    ]
    return [scene.button(label, verb) for why_not, label, verb in controls if not why_not(match)]


def answers(scene: Scene) -> tuple[Button, ...]:
    """The buttons for whatever the board is asking."""
    if scene.match.claimable:
        return (scene.button(_CLAIM, Verb.CLAIM, tone=Tone.GREEN),)
    if offer := scene.match.offer:
        return (
            scene.button(_("✅ Accept"), Verb.AGREE, offer.proposal, Tone.GREEN),
            scene.button(_("❌ Decline"), Verb.REFUSE, offer.proposal),
        )
    return ()


def actions(scene: Scene) -> tuple[Button, ...]:
    """The game's own."""
    return tuple(scene.button(label, Verb.MOVE, move) for move, label in scene.display.actions.items())


def secrets(scene: Scene) -> tuple[Button, ...]:
    """The ways to a player's secret. Their own board shows it already while they can change it."""
    secret = scene.display.secret
    if secret is None:
        return ()
    if scene.board.seat is not None:
        return () if secret.editor else (scene.button(secret.label, Verb.MENU, Menu.SECRET),)
    show = scene.button(secret.label, Verb.SECRET)
    return (
        (show, scene.button(secret.editor, Verb.PRIVATE, "edit"))
        if secret.editor and scene.limits.private_links
        else (show,)
    )


def watch(scene: Scene, label: Words) -> Button:
    match = scene.match
    variants = match.options.words.intersection(scene.sight.game.variants)
    return Button(scene.say(label), " ".join([f"/{match.game} watch {match.level or ''}".rstrip(), *variants]))


def sizes(scene: Scene) -> Row:
    others = [
        size for size in scene.sight.game.sizes_for(scene.match.options.words) if size != scene.match.options.size
    ]
    if len(others) > scene.limits.columns:
        options = tuple(scene.button(names.of_size(size), Verb.SIZE, size) for size in others)
        return Select(scene.say(_SIZE), options)
    return tuple(scene.button(f"{size}²", Verb.SIZE, size) for size in others)


def swap(scene: Scene) -> tuple[Button, ...]:
    """It starts afresh, which would lose the position that a retry began in."""
    return () if scene.match.opening else (scene.button(_("🔄 Swap sides"), Verb.SWAP),)


def switch(scene: Scene, word: str, label: Words) -> Button:
    on = word in scene.match.options.words
    return scene.button(join(" ", "☑️" if on else "🔲", label), Verb.OFF if on else Verb.ON, word)


def _levels(scene: Scene) -> Row:
    return tuple(
        scene.button(f"🤖 {level}", Verb.LEVEL, level, Tone.BLUE if level == scene.match.level else Tone.PLAIN)
        for level in scene.sight.game.levels
    )


def _more(scene: Scene) -> Iterator[Button]:
    match, game = scene.match, scene.sight.game
    yield from answers(scene)
    yield from actions(scene)
    yield from common(scene)
    yield from secrets(scene)
    if not allowed.why_no_restart(match):
        yield from _setups(scene)
    elif match.day is not None:
        yield scene.button(_SIZE, Verb.MENU, Menu.SIZE)
    if scene.limits.private_links and not scene.board.chat.private and len(match.players) == 1:
        yield scene.button(_("💬 Go on in private"), Verb.PRIVATE)
    yield Button(scene.say(_("📖 Rules")), f"/rules {game.name}")
    if not scene.board.chat.inline:
        yield Button(scene.say(_("⚙️ Settings")), "/settings")
    yield scene.button(_RESIGN, Verb.RESIGN)


def _setups(scene: Scene) -> Iterator[Button]:
    match, game = scene.match, scene.sight.game
    if game.seats == 1:
        yield scene.button(_SAME_DEAL, Verb.SAME_DEAL)
        yield scene.button(_("🎲 New deal"), Verb.RESTART)
    else:
        if not match.opening:
            yield scene.button(_("🆕 Restart"), Verb.RESTART)
        yield scene.button(_("🎚️ Level"), Verb.MENU, Menu.LEVEL)
    if len(game.sizes_for(match.options.words)) > 1:
        yield scene.button(_SIZE, Verb.MENU, Menu.SIZE)
    if match.fresh:
        yield from (switch(scene, word, variant.label) for word, variant in game.variants.items())
        if game.seats > 1:
            yield from swap(scene)
        if not scene.board.chat.inline:
            yield from _other_ways_to_play(scene)


def _other_ways_to_play(scene: Scene) -> Iterator[Button]:
    match, game = scene.match, scene.sight.game
    command = f"/{game.name} {match.options.size}" if game.seats == 1 else f"/{game.name}"
    yield watch(scene, _("👀 Watch")) if game.seats > 1 else Button(scene.say(pages.DAILY[0]), pages.DAILY[1])
    if scene.board.chat.private:
        yield Button(scene.say(pages.INVITE), " ".join([command, "invite", *sorted(match.options.words)]))
    elif game.seats == 1:
        yield scene.button(_("⚔️ Duel"), Verb.ON, "duel")
