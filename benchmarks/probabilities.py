"""`probabilities` and the bot beside ms-toollib. Run: python -m benchmarks.probabilities

Our time includes building the Position. The peer's matrix is built outside its time. Two files
of JSON lines with a "field" each may be given, to use in place of the two sets of positions.
"""

import json
import resource
import sys
from itertools import chain, islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import ms_toollib

from benchmarks.common import (
    CENTRE,
    EXPERT,
    begin,
    expert_boards,
    guess_fields,
    passes,
    peer_board,
    race,
    report,
)
from mines import Position, probabilities, winrate

_PASSES = 5


def scattered_fields():
    """Expert boards with 20%, 30% and 40% of the safe cells open at random, ten of each."""
    for number, layout in enumerate(islice(expert_boards(), 30)):
        truth = peer_board(16, 30, layout.mines)
        safe = [(r, c) for r in range(16) for c in range(30) if truth[r][c] >= 0]
        shown = set(Random(number).sample(safe, len(safe) * (2 + number // 10) // 10))
        yield [[truth[r][c] if (r, c) in shown else -1 for c in range(30)] for r in range(16)]


def fields_in(path):
    return [json.loads(line)["field"] for line in Path(path).read_text().splitlines()]


def main():
    begin()
    fields, scattered = (
        map(fields_in, sys.argv[1:]) if sys.argv[1:] else (guess_fields(1500), scattered_fields())
    )
    matrices = [[[{-1: 10, 9: 11}.get(v, v) for v in row] for row in field] for field in fields]
    each = len(fields) // _PASSES

    def fresh_work(number):
        own = slice(number * each, (number + 1) * each)
        return (
            lambda: [probabilities(Position.from_field(field, total=99)) for field in fields[own]],
            lambda: [ms_toollib.cal_probability_onboard(matrix, 99)[0] for matrix in matrices[own]],
        )

    (ours, chances), (theirs, tables) = passes(fresh_work, _PASSES)
    agree = sum(
        all(abs(chance - table[r][c]) < 1e-6 for (r, c), chance in own.items())
        for own, table in zip(chain(*chances), chain(*tables), strict=True)
    )
    peer_mean = median(theirs) / each
    report(f"{each} Expert positions", ours, theirs, "ms-toollib", 2, each)
    print(f"  the two agree on {agree} of {each * _PASSES}")

    slowest = 0
    for field in scattered:
        began = perf_counter()
        assert sum(probabilities(Position.from_field(field, total=99), exact=True).values()) == 99
        slowest = max(slowest, perf_counter() - began)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(
        f"scattered: slowest {slowest * 1e3:.0f} ms, {slowest / peer_mean:.0f} times the ", end=""
    )
    print(f"peer's Expert mean (target 3,000); process peak {peak:.0f} MB")

    boards = [peer_board(16, 30, layout.mines) for layout in islice(expert_boards(), 1000)]
    (ours, _), (theirs, _) = race(
        lambda: winrate(*EXPERT, games=1000, seed="timing"),
        lambda: [ms_toollib.is_solvable(board, *CENTRE) for board in boards],
        rounds=1,
    )
    print(f"an Expert game: {ours:.1f} ms, {ours / theirs:.0f} times is_solvable (target 100)")

    # A count that ran past its budget would raise Timeout here.
    began, large = perf_counter(), winrate(100, 100, 2000, games=20, rules="modern", seed="timing")
    print(f"100 x 100, 2,000 mines: {large}, {(perf_counter() - began) / 20:.2f} s a game")


if __name__ == "__main__":
    main()
