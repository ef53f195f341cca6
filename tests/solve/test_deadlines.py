"""No call does much work between two looks at the clock, on any kind of level.

The clock here counts the lines of Python that have run. The levels are small, and the strides
between looks are shortened to match, so a pass with no look in it stands out as it would on a
level of four million cells.
"""

import json
import sys
from contextlib import suppress
from random import Random

import pytest

import mines
from mines import GenerationFailed, Level, Timeout

SIDE = 36
CELLS = [[r, c] for r in range(SIDE) for c in range(SIDE)]
MOST_LINES_UNWATCHED = 8 * len(CELLS)
LIMIT = 80 * len(CELLS)


class WorkClock:
    def __init__(self):
        self.lines = self.last_look = self.longest_gap = 0

    def __call__(self):
        self.longest_gap = max(self.longest_gap, self.lines - self.last_look)
        self.last_look = self.lines
        return self.lines

    def run(self, call):
        before = sys.gettrace()
        sys.settrace(self._enter)
        try:
            with suppress(Timeout, GenerationFailed):
                call()
        finally:
            sys.settrace(before)
        self()

    def _enter(self, frame, *_):
        """Importing a module is no work on the board."""
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        return self._count if package in ("mines", "random") else None

    def _count(self, *_):
        self.lines += 1
        return self._count


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr("mines.deadline.monotonic", made := WorkClock())
    monkeypatch.setattr("mines.deadline._BETWEEN_LOOKS", LIMIT * 10)  # at the memory
    monkeypatch.setattr("mines.deadline._STRIDE", 8)
    monkeypatch.setattr("mines.constraints.tactics._CLUES_BETWEEN_CHECKS", 8)
    monkeypatch.setattr("mines.board.placing._MOST_SHUFFLED_UNWATCHED", 0)
    return made


def level(cells, shown, with_runs=False, **keys):
    rng = Random(1)
    dealt = rng.sample(cells, len(cells))
    mined, safe = dealt[: len(cells) // 5], dealt[len(cells) // 5 :]
    opened = safe[: int(shown * len(safe))]
    keys |= {} if "tiles" in keys else {"rows": SIDE, "cols": SIDE}
    keys |= {"mines": mined, "shown": opened, "runs": opened if with_runs else []}
    return mines.loads(json.dumps({"format": "mines", "version": 2, **keys}))


def graph():
    names = [str(n) for n in range(len(CELLS))]
    tiles = [
        {"name": name, "neighbours": [names[n - step] for step in (1, 2, SIDE)]}
        for n, name in enumerate(names)
    ]
    return level(names, 0.3, tiles=tiles)


def blocks(size, **keys):
    starts = range(0, len(CELLS), size)
    return [{"label": str(at), "cells": CELLS[at : at + size], **keys} for at in starts]


def unbroken_runs():
    """Mines at random are never together, and that rule is the larger of the two."""
    lines = blocks(324, kind="line", run=True)
    mined = [cell for line in lines for cell in line["cells"][5:8]]
    keys = {"rows": SIDE, "cols": SIDE, "counts": lines, "mines": mined}
    return mines.loads(json.dumps({"format": "mines", "version": 2, **keys}))


LEVELS = {
    "hex, nearly shut": lambda: level(CELLS, 0.005, shape="hex"),
    "hex, half open": lambda: level(CELLS, 0.5, shape="hex"),
    "torus with lines": lambda: level(CELLS, 0.1, shape="torus", told=["total", "rows", "cols"]),
    "knight with groups": lambda: level(CELLS, 0.1, shape="knight", counts=blocks(324)),
    "runs on lines": lambda: level(CELLS, 0.1, counts=blocks(108, kind="line", run=True)),
    "unbroken runs": unbroken_runs,
    "runs on rings": lambda: level(CELLS, 0.2, with_runs=True, shape="hex"),
    "graph": graph,
}
CALLS = [
    *(mines.deduce, mines.explain, mines.probabilities, mines.best_move, mines.solutions),
    *(mines.verify, mines.grade, mines.steps, mines.fix),
]


@pytest.mark.parametrize("kind", LEVELS)
@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__name__)
def test_a_call_on_a_level_keeps_looking_at_the_clock(clock, call, kind):
    board = LEVELS[kind]()
    clock.run(lambda: call(board, timeout=LIMIT))
    assert clock.longest_gap < MOST_LINES_UNWATCHED


@pytest.mark.parametrize("kind", LEVELS)
def test_so_does_generating_a_level(clock, kind):
    board = LEVELS[kind]()
    clock.run(lambda: mines.generate_level(board, seed=1, timeout=LIMIT))
    assert clock.lines > LIMIT and clock.longest_gap < MOST_LINES_UNWATCHED


def test_a_watchful_generator_makes_the_same_level(monkeypatch):
    def made():
        return mines.generate_level(Level(6, 6, [], shape="hex"), 9, numberless=0.2, seed=4)

    plain = made()
    monkeypatch.setattr("mines.board.placing._MOST_SHUFFLED_UNWATCHED", 0)
    assert made() == plain
