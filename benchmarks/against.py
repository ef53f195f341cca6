"""This checkout beside another, on the same work. Run: python -m benchmarks.against FOLDER

FOLDER holds the other, as `git archive REVISION | tar -x -C FOLDER` leaves it. Each pass runs both
once, in fresh processes and on boards of its own, and their answers must be the same.
"""

import compileall
import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.common import PASSES, begin, ratios

# Given with -c, so that `mines` is imported from the folder that it runs in.
WORK = Path(__file__).with_name("workload.py").read_text()


def measured(folder, number):
    work = [sys.executable, "-c", WORK, str(number)]
    results = json.loads(subprocess.check_output(work, cwd=folder))
    command, seconds = [sys.executable, "-m", "mines", "hint", "puzzles/midgame.mines"], []
    for _ in range(5):
        began = perf_counter()
        subprocess.check_output(command, cwd=folder)
        seconds.append(perf_counter() - began)
    answer = json.loads(subprocess.check_output([*command, "--json"], cwd=folder))["safe"]
    return results | {"start-up of mines hint": (median(seconds), answer)}


def main(other):
    begin()
    folders = Path(__file__).parent.parent, Path(other)
    for folder in folders:
        compileall.compile_dir(folder / "mines", quiet=1)
    pairs = [[measured(folder, number) for folder in folders] for number in range(PASSES)]
    for name in pairs[0][1]:  # an older checkout can do fewer of the jobs
        (ours, own), (theirs, other) = (
            zip(*(pair[side][name] for pair in pairs), strict=True) for side in (0, 1)
        )
        differ = "" if own == other else "; THE ANSWERS DIFFER"
        print(f"{name}: {median(ours):.3f} s, {ratios(theirs, ours)[1]} times as fast{differ}")


if __name__ == "__main__":
    main(sys.argv[1])
