"""A new encoding, from its file to a cactus plot. Run: python models/ladder_encoding.py"""

import subprocess
import sys


def at_most(literals, bound, new_variable):
    """After each literal, rung j is true if more than j of the literals so far are."""
    rungs = []
    for literal in literals:
        below, rungs = rungs, [new_variable() for _ in range(min(len(rungs) + 1, bound))]
        yield [-literal, rungs[0]]
        for j, rung in enumerate(below):
            yield [-rung, rungs[j]]
            yield [-literal, -rung, *rungs[j + 1 : j + 2]]  # no rung above the bound


if __name__ == "__main__":
    ours = f"{__file__}:at_most"
    backends = ["--backend", f"pysat:glucose4:{ours}", "--backend", "pysat:glucose4:binomial"]
    for command in (
        ["backends", "--check-encoding", ours],
        ["bench", "ladder.jsonl", "--family", "lattice:21", *backends],
        ["report", "ladder.jsonl", "--cactus", "ladder.png"],
    ):
        subprocess.run([sys.executable, "-m", "mines", *command], check=True)
