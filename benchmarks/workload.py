"""The work that `benchmarks.against` gives to two checkouts. It uses only what both of them have.

Prints each job's seconds and a digest of its answer, as JSON.
"""

import hashlib
import json
from itertools import product
from pathlib import Path
from random import Random
from time import process_time

import mines

START = (8, 15)
ROUNDS = 3
LEVELS = {"hex": ["total", "rows"], "torus": ["rows", "cols"], "knight": ["nothing"]}


def expert(seed):
    room = [(r, c) for r in range(16) for c in range(30) if abs(r - 8) > 1 or abs(c - 15) > 1]
    return mines.Layout(16, 30, Random(seed).sample(room, 99), start=START)


def generated(count, total, **options):
    return [sorted(mines.generate(16, 30, total, seed=n, **options).mines) for n in range(count)]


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
        for seed in range(count)
    ]


def jobs():
    boards = [expert(seed) for seed in range(400)]
    stuck = [position for board in boards if (position := mines.verify(board).stuck)]
    bare = [position.with_total(None) for position in stuck]
    huge = mines.Game.new(10**9, 10**9, 20_000, seed=1).layout
    clicks = [(n, n) for n in range(50_000)]
    levels = new_levels(4) * 10
    views = [level.position for level in levels]
    files = sorted([*Path("puzzles").glob("*.mines"), *Path("puzzles/levels").glob("*.mines")]) * 20
    grids = [str(position) for position in stuck[:60]]
    mines.SparseIndex(mines.Layout(1, 1, []))  # its imports are no part of the work
    return {
        "verify, with the stuck position": lambda: [mines.verify(b).stuck is None for b in boards],
        "deduce": lambda: [sorted(mines.deduce(p).mines) for p in stuck + bare],
        "explain": lambda: [decided(mines.explain(p)) for p in stuck[:100]],
        "probabilities": lambda: [sorted(mines.probabilities(p).items()) for p in stuck],
        "the bot": lambda: mines.winrate(16, 30, 99, games=40).results,
        "grade": lambda: [getattr(mines.grade(b), "steps", None) for b in boards[:40]],
        "certify and check": lambda: [mines.check(mines.certify(b)).solvable for b in boards[:40]],
        "generate": lambda: generated(100, 99),
        "generate by repair": lambda: generated(40, 170),
        "generate easy": lambda: generated(3, 99, grade="easy"),
        "play": lambda: list(map(played, boards[:100])),
        "verify levels": lambda: [mines.verify(level).solvable for level in levels],
        "deduce on levels": lambda: [sorted(mines.deduce(view).safe) for view in views],
        "grade levels": lambda: [mines.grade(level).steps for level in levels[::4]],
        "generate levels": lambda: [sorted(level.mines) for level in new_levels(1)],
        "read files": lambda: [mines.load(file).rows for file in files],
        "read typed grids": lambda: [str(mines.loads(grid)) for grid in grids],
        "reveal sizes": lambda: mines.SparseIndex(huge).reveal_counts(clicks),
    }


if __name__ == "__main__":
    results = {}
    for name, job in jobs().items():
        seconds = []
        for _ in range(ROUNDS if name != "generate easy" else 1):
            began = process_time()
            answer = job()
            seconds.append(process_time() - began)
        results[name] = min(seconds), hashlib.sha256(repr(answer).encode()).hexdigest()
    print(json.dumps(results))
