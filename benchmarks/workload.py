"""The work that `benchmarks.against` gives to two checkouts. It uses only released names.

Its argument is the number of the pass. It prints each job's seconds and a digest of its answer,
as JSON.
"""

import gc
import hashlib
import json
import sys
from itertools import product
from pathlib import Path
from random import Random
from time import process_time

import mines

START = (8, 15)
PASS = int(sys.argv[1])
LEVELS = {"hex": ["total", "rows"], "torus": ["rows", "cols"], "knight": ["nothing"]}


def seeds(count):
    return range(PASS * count, (PASS + 1) * count)


def expert(seed):
    room = [(r, c) for r in range(16) for c in range(30) if abs(r - 8) > 1 or abs(c - 15) > 1]
    return mines.Layout(16, 30, Random(seed).sample(room, 99), start=START)


def generated(count, total, **options):
    return [sorted(mines.generate(16, 30, total, seed=n, **options).mines) for n in seeds(count)]


def decided(step):
    return step and (sorted(step.safe), sorted(step.mines))


def played(board):
    game = mines.Game(board)
    for cell in product(range(board.rows), range(board.cols)):
        if cell not in board.mines:
            game.click(*cell)
    return game.status


def new_levels(count):
    return [
        mines.generate_level(mines.Level(8, 8, [], shape=shape), 20, told=told, seed=seed)
        for shape, told in LEVELS.items()
        for seed in seeds(count)
    ]


def jobs_on_layouts():
    boards = [expert(seed) for seed in seeds(400)]
    stuck = [position for board in boards if (position := mines.verify(board).stuck)]
    no_guess = list(filter(mines.verify, boards))[:40]
    bare = [position.with_total(None) for position in stuck]
    huge = mines.Game.new(10**9, 10**9, 20_000, seed=PASS).layout
    clicks = [(n, n) for n in range(50_000)]
    files = [Path("puzzles/expert.mines")] * 200
    grids = [str(position) for position in stuck[:60]]
    # Imports are no part of the work.
    spare = mines.generate(16, 30, 99, seed="imports")
    for job in mines.SparseIndex, mines.certify, mines.grade:
        job(spare)
    return {
        "verify, with the stuck position": lambda: [mines.verify(b).stuck is None for b in boards],
        "deduce": lambda: [sorted(mines.deduce(p).mines) for p in stuck + bare],
        "explain": lambda: [decided(mines.explain(p)) for p in stuck[:100]],
        "probabilities": lambda: [sorted(mines.probabilities(p).items()) for p in stuck],
        "grade": lambda: [getattr(mines.grade(b), "steps", None) for b in boards[:100]],
        "grade no-guess boards": lambda: [mines.grade(b).steps for b in no_guess],
        "certify and check": lambda: [mines.check(mines.certify(b)).solvable for b in boards[:100]],
        "generate": lambda: generated(100, 99),
        "generate by repair": lambda: generated(40, 170),
        "generate easy": lambda: generated(3, 99, grade="easy"),
        "play": lambda: list(map(played, boards[:100])),
        "read files": lambda: [mines.load(file).rows for file in files],
        "read typed grids": lambda: [str(mines.loads(grid)) for grid in grids],
        "reveal sizes": lambda: mines.SparseIndex(huge).reveal_counts(clicks),
    }


def jobs_on_levels():
    levels = new_levels(4) * 10
    views = [level.position for level in levels]
    stuck = [board for seed in seeds(12) if not mines.verify(board := expert(seed))]
    return {
        "verify levels": lambda: [mines.verify(level).solvable for level in levels],
        "deduce on levels": lambda: [sorted(mines.deduce(view).safe) for view in views],
        "grade levels": lambda: [mines.grade(level).steps for level in levels[::4]],
        "generate levels": lambda: [sorted(level.mines) for level in new_levels(1)],
        "fix by move": lambda: [sorted(mines.fix(board, by="move").mines) for board in stuck],
    }


if __name__ == "__main__":
    results, jobs = {}, jobs_on_layouts() | (jobs_on_levels() if hasattr(mines, "Level") else {})
    for name, job in jobs.items():
        gc.collect()
        began = process_time()
        answer = job()
        results[name] = process_time() - began, hashlib.sha256(repr(answer).encode()).hexdigest()
    print(json.dumps(results))
