"""This checkout beside another, on the same work. Run: python -m benchmarks.against FOLDER

FOLDER holds the other, as `git archive REVISION | tar -x -C FOLDER` leaves it. Each round runs both
in turn, in fresh processes, and their answers must be the same.
"""

import compileall
import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.common import begin

ROUNDS = 3
WORK = """
import hashlib, json, random, time
from mines import *

def expert(seed):
    room = [(r, c) for r in range(16) for c in range(30) if abs(r - 8) > 1 or abs(c - 15) > 1]
    return Layout(16, 30, random.Random(seed).sample(room, 99), start=(8, 15))

boards = [expert(seed) for seed in range(400)]
stuck = [position for board in boards if (position := verify(board).stuck)]
bare = [position.with_total(None) for position in stuck]
huge = Game.new(10**9, 10**9, 20_000, seed=1).layout
jobs = {
    "verify, with the stuck position": lambda: [verify(b).stuck is None for b in boards],
    "deduce": lambda: [sorted(deduce(p).mines) for p in stuck + bare],
    "explain": lambda: [str(explain(p))[:12] for p in stuck[:100]],
    "probabilities": lambda: [sorted(probabilities(p).items()) for p in stuck],
    "the bot": lambda: winrate(16, 30, 99, games=40).results,
    "grade": lambda: [getattr(grade(b), "steps", None) for b in boards[:40]],
    "certify and check": lambda: [check(certify(b)).solvable for b in boards[:40]],
    "generate": lambda: [sorted(generate(16, 30, 99, seed=n).mines) for n in range(100)],
    "generate by repair": lambda: [sorted(generate(16, 30, 170, seed=n).mines) for n in range(40)],
    "generate easy": lambda: [sorted(generate(16, 30, 99, seed=n, grade="easy").mines) for n in (0,
    1, 2)], "reveal sizes": lambda: SparseIndex(huge).reveal_counts([(n, n) for n in
    range(50_000)]), } results = {} for name, job in jobs.items(): if name == "reveal sizes":
    SparseIndex(Layout(1, 1, []))  # its imports are no part of the work began = time.process_time()
    answer = job() results[name] = time.process_time() - began,
    hashlib.sha256(repr(answer).encode()).hexdigest() print(json.dumps(results))
"""


def measured(folder):
    results = json.loads(subprocess.check_output([sys.executable, "-c", WORK], cwd=folder))
    command, seconds = [sys.executable, "-m", "mines", "hint", "puzzles/midgame.mines"], []
    for _ in range(5):
        began = perf_counter()
        answer = subprocess.check_output(command, cwd=folder)
        seconds.append(perf_counter() - began)
    return results | {"start-up of mines hint": (min(seconds), answer)}


def main(other):
    begin()
    folders = Path(__file__).parent.parent, Path(other)
    for folder in folders:
        compileall.compile_dir(folder / "mines", quiet=1)
    rounds = [list(map(measured, folders)) for _ in range(ROUNDS)]
    for name in rounds[0][0]:
        assert len({side[name][1] for pair in rounds for side in pair}) == 1, name
        ratios = [theirs[name][0] / ours[name][0] for ours, theirs in rounds]
        ours = median(pair[0][name][0] for pair in rounds)
        print(
            f"{name}: {ours:.3f} s, {median(ratios):.2f} times as fast "
            f"({min(ratios):.2f} to {max(ratios):.2f})"
        )


if __name__ == "__main__":
    main(sys.argv[1])
