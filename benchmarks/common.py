"""What the benchmarks share: seeded boards, a fair clock and one way to report."""

import gc
import os
import platform
import random
from collections import defaultdict
from itertools import count as counting
from itertools import islice
from statistics import median
from time import perf_counter

from mines import Layout, verify
from mines.board import placing
from mines.lab.rows import processor
from mines.rectangle import frontier

EXPERT = 16, 30, 99
CENTRE = 8, 15
PASSES = 9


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


def passes(fresh_work, count=PASSES):
    """Time single passes. For each, `fresh_work(number)` gives one function for each side.

    Return each side's seconds and answers, as a pair of lists with an item for each pass.
    """
    sides = defaultdict(lambda: ([], []))
    for number in range(count):
        for side, run in enumerate(fresh_work(number)):
            # No pass may gain from an earlier one, or from the choosing of its boards.
            frontier._meet.cache_clear()
            gc.collect()
            began = perf_counter()
            answer = run()
            sides[side][0].append(perf_counter() - began)
            sides[side][1].append(answer)
    return list(sides.values())


def race(*runners, rounds=3):
    """Run each in turn, `rounds` times over. Return each one's (median seconds, answer)."""
    return [(median(times), answers[0]) for times, answers in passes(lambda _: runners, rounds)]


def ratios(above, below):
    """The median ratio of two lists of times, and in words with its range."""
    each = [one / other for one, other in zip(above, below, strict=True)]
    spread = f" ({min(each):.2f} to {max(each):.2f})" if len(each) > 1 else ""
    return median(each), f"{median(each):.2f}{spread}"


def report(work, ours, theirs, peer, target=None, each=1):
    """Print what each side takes for one piece of work, and their ratio.

    The times are for `each` pieces. They are seconds, or lists of them with one for each pass.
    """
    ours, theirs = ([t] if isinstance(t, float) else t for t in (ours, theirs))
    ratio, in_words = ratios(theirs, ours)
    goal = "" if target is None else f" (target {target}: {'met' if ratio >= target else 'MISSED'})"
    own, other = (f"{median(times) / each * 1e3:,.3f} ms" for times in (ours, theirs))
    print(f"{work}: mines {own}, {peer} {other}, {in_words} times as fast{goal}", flush=True)
