"""A fleet may be seen by its owner alone, until the game is over. Cells are the bits of a number."""

import re
from collections import defaultdict
from typing import NamedTuple

from bot.games.registry import GAMES

SIZE = 10
_ROW = re.compile(rf"^([^\sA-Za-z0-9\u200b]{{{SIZE}}}) (\d+)$", re.MULTILINE)
_SHIP = re.compile(r"([a-j])(\d+)(?:–([a-j])(\d+))?")


class Sighting(NamedTuple):
    match_id: int | None
    """None if the message does not say."""
    reader: object
    """None for a whole chat."""
    cells: int


def _bit(column, row):
    return 1 << (int(row) - 1) * SIZE + ord(column) - ord("a")


def in_message(message):
    """The ships in each of its grids, on its buttons, and in its words."""
    found = [in_summary(message.text), 0]
    for button in message.buttons:
        if button.label == "🚢" and ".m." in button.data:
            found[1] |= _bit(*_SHIP.findall(button.data.rpartition(".")[2])[0][:2])
    previous = SIZE
    for glyphs, row in _ROW.findall(message.text):
        found += [0] * (int(row) <= previous)
        previous = int(row)
        found[-1] |= sum(_bit(column, row) for column, glyph in zip("abcdefghij", glyphs, strict=True) if glyph == "🚢")
    return filter(None, found)


def in_summary(text):
    """A pop-up lists the ends of each ship."""
    lines = "\n".join(re.findall(r"^[1-4]: .*", text, re.MULTILINE)) if "🚢" in text else ""
    ends = (end for ship in _SHIP.findall(lines) for end in (ship[:2], ship[2:]) if end[0])
    return sum({_bit(*end) for end in ends})


def in_view(view):
    """The ships that are afloat in each grid of a web board."""
    for grid in view["grids"] if view["game"] == "battleship" else ():
        drawn = {cell for cell, tile in enumerate(grid["cells"]) if grid["tiles"][tile].get("art") == "ship"}
        listed = {cell for ship in grid["ships"] if not ship["sunk"] for cell in ship["cells"]}
        if drawn | listed:
            yield sum(1 << cell for cell in drawn | listed)


def is_in_play(message):
    return any(".m." in button.data for button in message.buttons)


def faults(history, witness, figures):
    """Each sighting must be of the reader's own ships, or of a game that had ended."""
    fleets, played_by = {}, defaultdict(list)
    for match in history.matches.values():
        if match.game == "battleship":
            fleets[match.id] = _fleets_of(history.log(match.id), match)
            for player in match.players:
                played_by[None if player.forgotten else player.user_id].append(match.id)

    def may_see(reader, cells, match_id, at):
        by_seat, ended_at = fleets[match_id]
        return any(
            (at >= ended_at or _is_theirs(held, reader)) and any(cells & ~fleet == 0 for fleet in arranged)
            for held, arranged in zip(history.matches[match_id].seats, by_seat, strict=True)
        )

    figures["sightings of a fleet judged"] = len(witness.fleets)
    for (match_id, reader, cells), at in witness.fleets.items():
        if match_id:
            candidates, deleted = [match_id] * (match_id in fleets), match_id not in history.matches
        else:
            candidates = played_by[str(reader.user.id)] if reader else fleets
            deleted = reader and reader.left_at
        if not deleted and not any(may_see(reader, cells, each, at) for each in candidates):
            yield f"{reader.name if reader else 'a whole chat'} saw a fleet that is not theirs, in match {match_id}"


def _is_theirs(held, reader):
    if not (held.player and reader):
        return False
    return reader.left_at is not None if held.player.forgotten else held.player.user_id == str(reader.user.id)


def _fleets_of(log, match):
    """Every fleet that each seat has had, and when the game ended."""
    arranged, last = (set(), set()), log[0]
    for event in log:
        last = event if event.position or event.kind == "end" else last
        if event.position and not (event.kind == "move" and _SHIP.fullmatch(event.detail)):
            for own, sea in zip(arranged, GAMES["battleship"].load(event.position).seas, strict=True):
                own.add(sum(sea.ships))
    return arranged, last.at if match.result else float("inf")
