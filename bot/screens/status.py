"""The lines under the grid. During play there are always three, so the buttons stay put under a quick finger."""

from bot.i18n import Words, _, join, ngettext
from bot.referee import duels
from bot.referee.time_limits import DAY
from bot.screens import club, daily, emoji, menus, names
from bot.screens.emoji import HINT
from bot.screens.scene import Scene
from bot.storage.models import Ending, Match, Proposal, Result, Wait

_DECLINED: dict[Proposal | None, Words] = {Proposal.DRAW: _("draw declined"), Proposal.TAKEBACK: _("undo declined")}


def lines(scene: Scene) -> list[str]:
    match, hidden = scene.match, emoji.out_of_view(scene)
    note = ngettext("{count} out of view", "{count} out of view", hidden) if hidden else ""
    headline = join(" · ", scene.display.headline, note) if note else scene.display.headline
    remark = _("par {taps}", taps=len(match.par)) if match.par else _DECLINED.get(match.declined)
    news = join(" · ", scene.display.news, remark) if remark else scene.display.news
    if result := match.result:
        words = [headline, news, *_standing(scene), _result(scene, result), _record(scene, result)]
    else:
        words = [headline, question(scene) or news, _turn(scene)]
    return [scene.say(line) for line in words if line]


def _standing(scene: Scene) -> list[Words]:
    match = scene.match
    if scene.standing:
        return daily.result(match, scene.standing, scene.board.chat)
    return club.tally_lines(match.tally, scene.contestants) if match.tally else []


def question(scene: Scene) -> Words | None:
    """What the board is waiting to have answered, if anything."""
    match = scene.match
    if asked := menus.question(scene):
        return asked
    if match.claimable:
        return _("⌛ Time is up: claim the win.")
    if match.wait in (Wait.REMINDING, Wait.REMINDED) and scene.board.chat.inline and not match.offer:
        return _("⏰ Move soon, or lose on time.")
    if match.offer and match.offer.proposal is Proposal.DRAW:
        return _("🤝 {name} offers a draw.", name=scene.names[match.offer.seat])
    if match.offer:
        return _("↩️ {name} asks for a takeback.", name=scene.names[match.offer.seat])
    return None


def _turn(scene: Scene) -> Words:
    match = scene.match
    hint = f"{HINT} {match.hint or '…'}" if match.hint_wanted else ""
    who: Words
    if match.paused:
        who = _("⏸️ Paused")
    elif scene.sight.twin:
        who = _duel(scene, scene.sight.twin)
    elif len(match.seats) == 1:
        day = "" if match.day is None else f"📅 {names.of_date(match.day * DAY)}"
        who = join(" · ", day, _("no record") if match.assisted else "", join(" ", "👤", scene.names[0]))
    elif all(match.seats[seat].level for seat in match.due):
        who = _("{name} is thinking…", name=scene.player(match.due[0]))
    else:
        people = [scene.player(seat) for seat in match.due if match.seats[seat].player]
        who = _("{name} to move", name=join(", ", *people))
    return join(" · ", f"🔍 {scene.window}" if scene.windowed else "", hint, who)


def _duel(scene: Scene, twin: Match) -> Words:
    match, (name, rival) = scene.match, scene.contestants
    if winner := duels.winner(match, twin):
        (winners_name, losers_name), lost = ((name, rival), twin) if winner is match else ((rival, name), match)
        wins = _("🏆 {name} wins the duel", name=winners_name)
        if lost.result and lost.result.ending is Ending.RESIGNED:
            return join(" · ", _("{name} resigned", name=losers_name), wins)
        if lost.result and lost.result.ending is Ending.CLAIMED:
            return join(" · ", _("{name} timed out", name=losers_name), wins)
        return wins if winner is match else join(" · ", _("{name} lost", name=losers_name), wins)
    if match.result:
        return _("⚔️ {name} is done and waits for {rival}", name=name, rival=rival)
    if twin.result:
        taps = twin.head.moves[0]
        return ngettext("⚔️ {name} must beat {count} tap", "⚔️ {name} must beat {count} taps", taps, name=name)
    return _("⚔️ {name}, in a duel with {rival}", name=name, rival=rival)


def _result(scene: Scene, result: Result) -> Words:
    if scene.sight.twin:
        return _duel(scene, scene.sight.twin)
    if result.ending is Ending.ABANDONED:
        return _("Left unfinished.")
    if len(scene.match.seats) == 1:
        name = scene.names[0]
        return _("🎉 {name} solved it!", name=name) if result.winner == 0 else _("🏳️ {name} gave up.", name=name)
    if result.winner is None:
        return _("🤝 A draw by agreement.") if result.ending is Ending.AGREED else _("🤝 A draw.")
    winner = scene.player(result.winner)
    if result.ending is Ending.RESIGNED:
        return _("🏆 {name} wins by resignation.", name=winner)
    if result.ending is Ending.CLAIMED:
        return _("🏆 {name} wins on time.", name=winner)
    return _("🏆 {name} wins!", name=winner)


def _record(scene: Scene, result: Result) -> Words:
    if result.chat_record and not scene.board.chat.private and scene.board.chat.id == scene.match.chat_id:
        return _("🏅 A new record for this chat!")
    return _("🏅 A new personal record!") if result.player_record else ""
