"""How costs grow, and whether limits hold. Run: python -m benchmarks.scale [PART]..."""

import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from itertools import count, filterfalse, islice
from pathlib import Path
from statistics import median
from time import perf_counter

import mines
from benchmarks.common import begin, passes, race, random_mines, ratios
from mines import Game, Layout, Position, Timeout


def played_out(layout):
    return mines.verify(layout).stuck


def no_start():
    """Every opening tried, over the cost of one start. The answers are held to playing each."""
    side, start = 250, (125, 125)
    boards = {
        f"no-guess, {percent}% mines": mines.generate(
            side, side, side * side * percent // 100, seed=1
        )
        for percent in (12, 16, 20)
    }
    boards["random, 16% mines"] = Layout(
        side, side, random_mines(side, side, 10_000, start, 1), start=start
    )
    for name, started in boards.items():
        bare = Layout(side, side, started.mines)
        (every, verdict), (one, _) = race(partial(mines.verify, bare), partial(played_out, started))
        assert all(mines.verify(bare, start=cell) for cell in verdict.starts[::20])
        print(
            f"{name}: {len(verdict.starts)} starts work; {every * 1e3:.0f} ms, "
            f"{every / one:.1f} times one start (target: at most 20)"
        )


def huge():
    side = 10**9
    ring = [
        (r, c)
        for n in range(25_001)
        for r, c in ((9, 9 + n), (25_009, 9 + n), (9 + n, 9), (9 + n, 25_009))
    ]
    boards = {
        "100,000 scattered mines": Game.new(side, side, 100_000, seed=1).layout.mines,
        "a ring of 100,000": set(ring),
        "the same, with a mine inside": {*ring, (5000, 5000)},
    }
    layouts = {name: Layout(side, side, cells, start=(0, 0)) for name, cells in boards.items()}
    layouts["100,000 on 2,100 x 2,100"] = Layout(
        2100, 2100, random_mines(2100, 2100, 100_000, (9, 9), 1), start=(9, 9)
    )
    for name, layout in layouts.items():
        [(seconds, verdict)] = race(lambda: mines.verify(layout), rounds=2)  # noqa: B023
        print(f"{name}: {'no guess' if verdict else 'needs a guess'}, {seconds:.2f} s")


def chain(links):
    """Each link holds a pair of cells that only the total settles."""
    cells = [(7, 0), (7, 1), (8, 1)]
    for col in range(3, 6 * links, 6):
        cells += [(0, col), (2, col - 1), (2, col), (2, col + 1)]
    return Layout(9, 6 * links + 1, cells, start=(5, 3))


def growth():
    """Each job at its usual size, and with ten times the cells."""
    from mines.audit.stages import Audit
    from mines.formats.document import Document
    from mines.formats.source import Entry

    def size(scale):
        return (16, 30, 99) if scale == 1 else (60, 80, 990)

    def board(scale, seed):
        return mines.generate(*size(scale), seed=seed, method="repair")

    def played(scale, seed):
        game = Game(layout := board(scale, seed))
        game.click(*layout.start)
        for step in mines.steps(layout):
            for cell in sorted(step.safe):
                game.click(*cell)
        return game

    def stuck(scale, seed):
        """Ten, since one board may take a hundred times as long to mend as the next."""
        drawn = (random_mines(*size(scale), (8, 8), f"{seed}/{n}") for n in count())
        layouts = (Layout(*size(scale)[:2], cells, start=(8, 8)) for cells in drawn)
        return list(islice(filterfalse(mines.verify, layouts), 10))

    def page(layout):
        with tempfile.TemporaryDirectory() as folder:
            assert not Audit(html=Path(folder, "page.html"))(Entry("", Document(layout))).error

    def views(scale, seed):
        return [mines.verify(layout).stuck for layout in stuck(scale, seed)]

    def on_each(job, **options):
        return lambda boards: [job(one, **options) for one in boards]

    def side(scale, seed):
        return round(10 * scale**0.5), seed

    def pencil(n, seed):
        return mines.generate_pencil(2 * n, 2 * n, 4 * n * n // 5, seed=seed)

    def level(n, seed):
        return mines.generate_level(mines.Level(n, n, [], shape="hex"), n * n // 4, seed=seed)

    jobs = {
        "verify": (board, mines.verify),
        "grade": (board, mines.grade),
        "certify": (board, mines.certify),
        "certify a chain": (lambda scale, _: chain(30 * scale), mines.certify),
        "check": (lambda *which: mines.certify(board(*which)), mines.check),
        "walkthrough": (board, page),
        "deduce": (views, on_each(mines.deduce)),
        "probabilities": (views, on_each(mines.probabilities)),
        "best_move": (views, on_each(mines.best_move)),
        "review": (played, mines.review),
        "fix by reveal": (stuck, on_each(mines.fix)),
        "fix by move": (stuck, on_each(mines.fix, by="move")),
        "generate": (lambda *which: which, lambda which: board(*which)),
        "generate a pencil puzzle": (side, lambda which: pencil(*which)),
        "generate a level": (side, lambda which: level(*which)),
    }
    for name, (make, job) in jobs.items():
        job(make(1, "imports"))
        (usual, _), (tenfold, _) = passes(
            lambda seed: [partial(job, make(scale, seed)) for scale in (1, 10)],  # noqa: B023
            count=5,
        )
        times = f"{median(usual) * 1e3:,.1f} ms, then {median(tenfold) * 1e3:,.1f} ms"
        print(f"{name}: {times}: {ratios(tenfold, usual)[1]} times", flush=True)


def scattered(side, share=0.3, density=0.2, seed=1):
    """A position with this share of its safe cells open at random."""
    import numpy as np

    rng = np.random.default_rng(seed)
    is_mine = rng.random((side, side)) < density
    padded = np.pad(is_mine, 1).astype(int)
    numbers = sum(padded[r : r + side, c : c + side] for r in range(3) for c in range(3))
    field = np.where(~is_mine & (rng.random((side, side)) < share), numbers, -1)
    return Position.from_field(field, total=int(is_mine.sum()))


def limits():
    for side in 1000, 2000:
        position = scattered(side)
        for call in mines.deduce, mines.explain, mines.probabilities, mines.best_move:
            began = perf_counter()
            with suppress(Timeout):
                call(position, timeout=1)
            print(
                f"{call.__name__} at {side} x {side}, with timeout=1: "
                f"{perf_counter() - began:.2f} s (target 1.5)",
                flush=True,
            )


def count_to_the_limit(side, density):
    try:
        mines.probabilities(scattered(int(side), 0.3, float(density)), timeout=60)
        outcome = "counted"
    except Timeout as error:
        outcome = str(error)
    print(
        f"{side} x {side} at {density}: {outcome}; peak "
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB"
    )


def memory():
    """Each in a process of its own, whose peak is the figure."""
    for side, density in ("40", "0.4"), ("60", "0.35"), ("150", "0.25"), ("400", "0.1"):
        code = f"from benchmarks.scale import count_to_the_limit as run; run({side}, {density})"
        subprocess.run([sys.executable, "-c", code], check=True)


if __name__ == "__main__":
    begin()
    for part in sys.argv[1:] or ["memory", "no_start", "huge", "growth", "limits"]:
        globals()[part]()
