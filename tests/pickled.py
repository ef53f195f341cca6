"""One of each public type. Run as a script under a release, it writes that release's fixture."""

import pickle
import sys
from pathlib import Path

import mines
from mines import Game, Layout, Position

SMALL = Layout(4, 5, [(0, 4), (2, 3), (3, 0)], start=(0, 1))
TWINS = Layout(2, 5, [(0, 4)], start=(0, 0))
HUGE = Layout(10**6, 10**6, [(0, 1), (1, 0), (1, 1), (5, 5)])

# A run rule round a cell and along a line, and a mine with a number.
WITH_RULES = """{"format": "mines", "version": 2, "shape": "hex", "rows": 3, "cols": 4,
    "counts": [{"kind": "line", "label": "top", "cells": [[0, 0], [0, 1], [0, 2], [0, 3]],
                "run": true}],
    "mines": [[0, 0], [0, 1], [0, 2], [2, 3]], "shown": [[1, 1], [2, 3]], "unnumbered": [[2, 0]],
    "numbered_mines": [[2, 3]], "runs": [[1, 1]]}"""
ON_A_GRAPH = """{"format": "mines", "version": 2, "mines": ["b"], "shown": ["a"], "told": [],
    "tiles": [{"name": "a", "neighbours": ["b", "c"]}, {"name": "b", "neighbours": []},
              {"name": "c", "neighbours": []}]}"""


def played(layout, *clicks):
    game = Game(layout)
    game.flag(3, 0)
    for cell in clicks:
        game.click(*cell)
    return game


def of_the_first_release():
    position = played(SMALL, (0, 1)).position
    return {
        "layout": SMALL,
        "position": position,
        "game": played(SMALL, (0, 1)),
        "lost game": played(SMALL, (0, 1), (2, 3)),
        "game with no mines yet": Game.new(5, 5, 3, seed=1, first_click="safe"),
        "huge game": played(HUGE, (9, 9)),
        "index": mines.SparseIndex(HUGE),
        "deduction": mines.deduce(position),
        "step": mines.explain(position),
        "chances": mines.probabilities(position, exact=True),
        "move": mines.best_move(Position.from_field([[1, -1], [-1, -1]])),
        "outcome": mines.referee(SMALL),
        "yes": mines.verify(SMALL),
        "no": mines.verify(TWINS),
        "no, in time": mines.verify(TWINS, timeout=60),
        "grade": mines.grade(SMALL),
        "checked": mines.check(mines.certify(SMALL)),
    }


def of_the_second_release():
    from mines.constraints import Problem

    level, graph = mines.loads(WITH_RULES), mines.loads(ON_A_GRAPH)
    return of_the_first_release() | {
        "level": level,
        "view of a level": level.position,
        "steps on a level": mines.steps(level),
        "chances on a level": mines.probabilities(level),
        "graph": graph,
        "no, on a graph": mines.verify(graph),
        "review": mines.review(played(SMALL, (0, 1), (2, 3))),
        "problem": Problem([("ab", 1), ("b", 1)]),
    }


if __name__ == "__main__":
    things = of_the_second_release() if hasattr(mines, "Level") else of_the_first_release()
    Path(sys.argv[1]).write_bytes(pickle.dumps({k: pickle.dumps(v) for k, v in things.items()}))
