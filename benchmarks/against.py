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

ROUNDS = 5
# Given with -c, so that `mines` is imported from the folder that it runs in.
WORK = Path(__file__).with_name("workload.py").read_text()


def measured(folder):
    results = json.loads(subprocess.check_output([sys.executable, "-c", WORK], cwd=folder))
    command, seconds = [sys.executable, "-m", "mines", "hint", "puzzles/midgame.mines"], []
    for _ in range(5):
        began = perf_counter()
        subprocess.check_output(command, cwd=folder)
        seconds.append(perf_counter() - began)
    answer = subprocess.check_output([*command, "--json"], cwd=folder)  # the wording may differ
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
