"""What the benchmarks share: seeded boards, a fair clock and one way to report."""

import gc
import os
import platform
import random
from itertools import count as counting
from itertools import islice
from time import perf_counter

from mines import Layout, verify
from mines.board import placing
from mines.lab.rows import processor

EXPERT = 16, 30, 99
CENTRE = 8, 15


def begin():
    """Keep to one core, and say what the figures were measured on."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"{processor()}, one core, Python {platform.python_version()}")


def random_mines(rows, cols, count, start, seed):
    """Uniform mines that leave an opening at `start`."""
    spared = placing.spared_cells(rows, cols, start, "opening")
    return placing.random_mines(rows, cols, count, random.Random(seed), spared)


def expert_boards():
    return (
        Layout(16, 30, random_mines(*EXPERT, CENTRE, seed), start=CENTRE) for seed in counting()
    )


def guess_fields(count):
    """Expert games played from an opening to where a guess is due, as CheckiO fields."""
    stuck = filter(None, (verify(layout).stuck for layout in expert_boards()))
    return [position.to_field() for position in islice(stuck, count)]


def peer_board(rows, cols, mines):
    """ms-toollib's matrix: -1 for a mine, and otherwise the number."""
    board = [[0] * cols for _ in range(rows)]
    for row, col in mines:
        for r in range(max(row - 1, 0), min(row + 2, rows)):
            for c in range(max(col - 1, 0), min(col + 2, cols)):
                board[r][c] += 1
    for row, col in mines:
        board[row][col] = -1
    return board


def race(*runners, rounds=3):
    """Run each in turn, `rounds` times over. Return each one's (best seconds, answer)."""
    results = [(float("inf"), None)] * len(runners)
    for _ in range(rounds):
        for number, run in enumerate(runners):
            gc.collect()
            began = perf_counter()
            answer = run()
            results[number] = min(perf_counter() - began, results[number][0]), answer
    return results


def report(work, ours, theirs, peer, target=None):
    """Print the seconds that each side takes for one piece of work, and their ratio."""
    ratio = theirs / ours
    goal = "" if target is None else f" (target {target}: {'met' if ratio >= target else 'MISSED'})"
    print(
        f"{work}: mines {ours * 1e3:,.2f} ms, {peer} {theirs * 1e3:,.2f} ms, "
        f"{ratio:.1f} times as fast{goal}",
        flush=True,
    )
