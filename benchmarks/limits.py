"""How soon each call ends on a huge level. Run: python -m benchmarks.limits [BOARD or CALL]...

Each call has a limit of 2 s, and a process of its own. The limit is counted in CPU time here, so
that a busy machine gives the same figures. A command's figure includes reading the file, and a
function's does not. It needs a system with `fork`.
"""

import json
import os
import resource
import signal
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from random import Random
from time import process_time

import mines
from mines import cli, deadline

LIMIT = 2  # seconds
PATIENCE = 12  # seconds, after which a call is stopped
SIDE = 2000


def as_text(shape, shown, header=""):
    """A level with a mine on a fifth of its cells, and this share of the others open."""
    rng, weights = Random(1), (0.2, 0.8 * shown, 0.8 * (1 - shown))
    rows = ("".join(rng.choices("*o.", weights, k=SIDE)) for _ in range(SIDE))
    return "\n".join(["mines format 2", f"shape: {shape}", header, "level:", *rows, ""])


def as_json(cells, shown, **keys):
    rng = Random(1)
    mined = [rng.random() < 0.2 for _ in cells]
    safe = [cell for cell, is_mine in zip(cells, mined, strict=True) if not is_mine]
    level = {
        "mines": [cell for cell, is_mine in zip(cells, mined, strict=True) if is_mine],
        "shown": rng.sample(safe, int(shown * len(safe))),
    }
    return {"format": "mines", "version": 2, **level, **keys}


def groups():
    blocks = [[f"{r} {c}" for r in range(n, n + 50) for c in range(50)] for n in range(0, SIDE, 50)]
    return "\n".join(f"group g{n}: {', '.join(block)}" for n, block in enumerate(blocks))


def graph(size=200_000):
    names = [str(n) for n in range(size)]
    tiles = [
        {"name": name, "neighbours": [names[n - step] for step in (1, 2, 400, size - 1)]}
        for n, name in enumerate(names)
    ]
    return json.dumps(as_json(names, 0.3, tiles=tiles))


def run_lines(rows, cols):
    """Each row has one run of mines, and is told so."""
    lines = [[[r, c] for c in range(cols)] for r in range(rows)]
    counts = [{"kind": "line", "label": "along", "cells": line, "run": True} for line in lines]
    level = as_json([], 0, rows=rows, cols=cols, counts=counts)
    return json.dumps(level | {"mines": [cell for line in lines for cell in line[7:10]]})


def rings(side=500):
    cells = [[r, c] for r in range(side) for c in range(side)]
    level = as_json(cells, 0.3, rows=side, cols=side)
    return json.dumps(level | {"runs": level["shown"]})


BOARDS = {
    "hex": lambda: as_text("hex", 0.00001),
    "hex-open": lambda: as_text("hex", 0.5),
    "torus-lines": lambda: as_text("torus", 0.01, "told: total rows cols"),
    "knight-groups": lambda: as_text("knight", 0.1, groups()),
    "square": lambda: as_text("square", 0.3),
    "graph": graph,
    "rings": rings,
    "run-1900": partial(run_lines, 1, 1900),
    "run-6000": partial(run_lines, 1, 6000),
    "runs-150": partial(run_lines, 150, 150),
}
FUNCTIONS = (
    *("deduce", "explain", "probabilities", "best_move", "solutions"),
    *("verify", "grade", "steps", "certify", "fix", "generate_level"),
)
COMMANDS = {
    "mines-hint": ["hint"],
    "mines-verify": ["verify"],
    "mines-solve": ["solve"],
    "mines-fix": ["fix", "--by", "move"],
    "mines-generate": ["generate", "--seed", "1", "--template"],
}
FROM_NOTHING = {
    "new-hex-1000": "1000x1000 --mines 200000 --level --shape hex",
    "new-hexcells": "2000x2000 --mines 400000 --level --shape hexcells",
    "new-torus-lines": "2000x2000 --mines 800000 --level --shape torus --told rows,cols",
    "new-layout": "2000x2000 --mines 800000",
    "new-pencil": "2000x2000 --mines 800000 --pencil",
}


def function(name, level):
    try:
        getattr(mines, name)(level, timeout=LIMIT)
    except mines.MinesError as error:
        return type(error).__name__
    return "answered"


def command(*words):
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        try:
            cli.main([*map(str, words), "--timeout", str(LIMIT)])
        except SystemExit as stop:
            return f"exit {stop.code}"
    return "exit 0"


def apart(work):
    """Do the work in a child process. Return how that ended, and what it used."""
    if not (child := os.fork()):
        try:
            work()
        finally:
            sys.stdout.flush()
            os._exit(0)
    return os.wait4(child, 0)[1:]


def measure(title, call):
    def timed():
        resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))
        outcome = call()
        print(f"{title}: {outcome}, {process_time():.1f} s", end="")

    status, used = apart(timed)
    if os.WIFSIGNALED(status) and os.WTERMSIG(status) in (signal.SIGKILL, signal.SIGXCPU):
        print(f"{title}: stopped, over {PATIENCE} s", end="")
    print(f", {used.ru_maxrss / 1000:,.0f} MB", flush=True)


def survey(board, calls, path):
    def functions():
        level = mines.load(path)
        for name in names:
            measure(f"{board}, {name}", partial(function, name, level))

    if not path.exists():
        apart(lambda: path.write_text(BOARDS[board]()))
    if names := [name for name in calls if name in FUNCTIONS]:
        apart(functions)
    for name in calls:
        if name in COMMANDS:
            measure(f"{board}, {name}", partial(command, *COMMANDS[name], path))


def main(words, folder):
    deadline.monotonic = process_time
    boards = [word for word in words if word in BOARDS or word in FROM_NOTHING]
    calls = [word for word in words if word not in boards] or [*FUNCTIONS, *COMMANDS]
    for board in boards or [*BOARDS, *FROM_NOTHING]:
        if board in BOARDS:
            survey(board, calls, Path(folder, board))
        else:
            measure(board, partial(command, "generate", *FROM_NOTHING[board].split(), "--seed", 1))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1:], scratch)
