"""A finished tournament's message must show what an independent count makes of its games."""

import re
from collections import Counter, defaultdict

from bot.match.model import duel_winner
from tests.night import count

_ROW = re.compile(r"^(🥇|🥈|🥉|\d+)\)? (\S+) · ([\d.]+)(?: \(([\d.]+)\))?$", re.MULTILINE)
_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}
_UNPLAYED = {"first_by_forfeit": (1, 0), "second_by_forfeit": (0, 1), "both_absent": (0, 0), "draw": (0.5, 0.5)}


def faults(history, witness, figures):
    pairings, entrants = defaultdict(list), defaultdict(list)
    for pairing in history.rows("pairings"):
        pairings[pairing.tournament_id].append(pairing)
    for entrant in history.rows("entrants"):
        entrants[entrant.tournament_id] += [entrant.player_id] * (entrant.presence != "guest")
    # A message that is out of the bot's reach keeps the name of someone forgotten.
    left = dict.fromkeys(["", *(person.name for person in witness.people.left)], "Anonymous")
    names = {player.id: left.get(player.name, player.name) for player in history.rows("players")}
    for tournament in history.rows("tournaments"):
        message = witness.tables.get(tournament.id)
        if not message or "🏁" not in message.text:
            continue
        format_ = message.text.partition("\n")[0].rpartition(" ")[2].lower()
        own = pairings[tournament.id]
        games = [
            dict(zip((each.first, each.second), scores, strict=True))
            for each in own
            if (scores := _scores(history, each))
        ]
        byes = Counter(each.first for each in own if each.second is None and format_ == "swiss")
        table = count.table(format_, games, {player: byes[player] for player in entrants[tournament.id]})
        counted = sorted(
            (place, names[player], points, 0 if format_ == "arena" else tie_break)
            for player, (place, points, tie_break) in table.items()
        )
        shown = sorted(
            (_MEDALS.get(place) or int(place), left.get(name, name), float(points), float(tie_break or 0))
            for place, name, points, tie_break in _ROW.findall(message.text)
        )
        figures[f"standings compared: {format_}"] += 1
        if shown != counted:
            yield f"tournament {tournament.id}: wrong standings: {shown}, not {counted}"


def _scores(history, pairing):
    """As the game itself ended. The pairing's own verdict is taken only if that decided nothing."""
    if pairing.second is None:
        return None
    if (match := history.matches.get(pairing.match_id)) is None:
        return _UNPLAYED.get(pairing.verdict)
    if match.duel:
        twin = history.matches[match.duel.twin_id]
        if winner := duel_winner(match, twin):
            return int(winner is match), int(winner is twin)
        absent = [bool(half.result.absent) for half in (match, twin)]
    elif not match.void:
        return (0.5, 0.5) if match.result.winner is None else (1 - match.result.winner, match.result.winner)
    else:
        absent = [seat in match.result.absent for seat in range(2)]
    return tuple(int(not each) for each in absent) if any(absent) else _UNPLAYED.get(pairing.verdict)
