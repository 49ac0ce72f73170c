"""Plays two engines against each other, each opening once with either colour. The project's rules are the referee."""

import math
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

import typer

from benchmarks import reference
from benchmarks.players import GomocupPlayer, GtpPlayer
from bot.games.cells import Cell, all_cells
from bot.games.contract import Move, Options, Seat
from bot.games.gomoku.rules import SIZE, Position, Rule
from bot.games.registry import GAMES, AnyGame

Z_95 = 1.96


@dataclass
class Side:
    player: GtpPlayer | GomocupPlayer
    seconds: list[float] = field(default_factory=list)
    processor_seconds: float = 0.0


def reversi_openings() -> list[list[Move]]:
    transcripts = reference.lines("reversi/xot-openings.txt")
    Random(0).shuffle(transcripts)
    return [[line[start : start + 2] for start in range(0, len(line), 2)] for line in transcripts]


def gomocup_openings() -> list[list[Move]]:
    """A line holds each stone's column and row, counted from the centre."""
    lines = ([int(number) + 7 for number in line.split(",")] for line in reference.lines("gomoku/gomocup-openings.txt"))
    return [[str(Cell(row, column)) for column, row in zip(line[::2], line[1::2], strict=True)] for line in lines]


def level_openings(rule: Rule, count: int, seed: int) -> list[list[Move]]:
    """Three to six random stones in a patch of 7×7, which a fixed search of ours gives each side 44 to 56%."""
    from bot.games.gomoku import player

    rng, openings = Random(seed), list[list[Move]]()
    while len(openings) < count:
        top, left = rng.randrange(SIZE - 6), rng.randrange(SIZE - 6)
        stones = rng.sample([Cell(top + row, left + column) for row, column in all_cells(7)], rng.randint(3, 6))
        if abs(player.judge(Position(tuple(stones), rule), 0)[1] - 0.5) <= 0.06:
            openings.append([str(cell) for cell in stones])
    return openings


def gomoku_openings(rule: Rule, count: int, seed: int) -> list[list[Move]]:
    """Gomocup's are balanced only for freestyle, and are too few for a long match."""
    known = gomocup_openings()[:count] if rule is Rule.FREESTYLE and not seed else []
    return known + level_openings(rule, count - len(known), seed)


def play(game: AnyGame, options: Options, opening: list[Move], sides: list[Side]) -> Seat | None:
    rng = Random(0)
    state = game.rules.start(options, rng)
    history: list[tuple[Seat, Move]] = []
    for side in sides:
        side.player.new_game()
    while (outcome := game.rules.outcome(state)) is None:
        [seat] = game.rules.to_move(state)
        if len(history) < len(opening):
            move = opening[len(history)]
        else:
            sides[seat].player.rest(sides[seat].player.REST)
            used, began = sides[seat].player.processor_seconds(), time.monotonic()
            move = sides[seat].player.move(history, seat)
            sides[seat].seconds.append(time.monotonic() - began)
            sides[seat].processor_seconds += sides[seat].player.processor_seconds() - used
        state = game.rules.apply(state, seat, move, rng)
        history.append((seat, move))
    return outcome.winner


def wilson(score: float, games: int) -> tuple[float, float]:
    """The 95% interval of a share of wins."""
    centre = (score + Z_95**2 / (2 * games)) / (1 + Z_95**2 / games)
    reach = Z_95 * math.sqrt(score * (1 - score) / games + Z_95**2 / (4 * games**2)) / (1 + Z_95**2 / games)
    return centre - reach, centre + reach


def main(
    game: str,
    first: str,
    second: str,
    games: int = 100,
    seconds: float = 0.2,
    rule: Rule = Rule.FREESTYLE,
    seed: int = 0,
) -> None:
    """FIRST and SECOND are command lines. The score is the first's, with a draw as half a win.

    For gomoku, --seconds is sent to both as the time for a move. A GTP engine takes its time on its command line.
    A --seed other than 0 gives other gomoku openings, for trying changes on.
    """
    if game not in ("reversi", "gomoku"):
        raise typer.BadParameter("choose reversi or gomoku", param_hint="GAME")
    openings = reversi_openings() if game == "reversi" else gomoku_openings(rule, (games + 1) // 2, seed)
    options = Options(GAMES[game].sizes[0], frozenset([] if rule is Rule.FREESTYLE else [rule]))
    players = [GtpPlayer(line) if game == "reversi" else GomocupPlayer(line, seconds, rule) for line in (first, second)]
    results: Counter[str] = Counter()
    with closing(players[0]), closing(players[1]):
        sides = [Side(player) for player in players]
        for number in range(games):
            seat = number % 2
            winner = play(GAMES[game], options, openings[number // 2 % len(openings)], sides[::-1] if seat else sides)
            results["drawn" if winner is None else "won" if winner == seat else "lost"] += 1
            typer.echo("=" if winner is None else "+" if winner == seat else "-", nl=False, err=True)
    score = (results["won"] + results["drawn"] / 2) / games
    low, high = wilson(score, games)
    print(f"\n{score:.1%} (95%: {low:.0%} to {high:.0%}):", ", ".join(f"{n} {how}" for how, n in results.most_common()))
    for command, side in zip((first, second), sides, strict=True):
        mean, used = (total / len(side.seconds) for total in (sum(side.seconds), side.processor_seconds))
        print(f"{command}: {mean:.3f} s a move ({used:.3f} s of processor time), at most {max(side.seconds):.3f} s")


if __name__ == "__main__":
    typer.run(main)
