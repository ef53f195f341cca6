"""Sparse boards beside plain-Python baselines. Run: python -m benchmarks.sparse"""

import random
import resource
import subprocess
import sys
from bisect import bisect_right
from collections import deque
from time import perf_counter

from benchmarks.common import begin, race, report
from mines import Game, Layout, SparseIndex, reveal_counts
from mines.game.dense import DenseSurface
from mines.game.sparse import SparseSurface

SIDE = 10**9
AROUND = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def both_axes(m, n, bombs, clicks):
    """The usual answer: compress rows and columns, then flood-fill the blocks."""

    def cuts(size, values):
        return sorted({0, size} | {v + d for v in values for d in range(-1, 3) if 0 < v + d < size})

    rows, cols = cuts(m, [r for r, _ in bombs]), cuts(n, [c for _, c in bombs])
    height, width = len(rows) - 1, len(cols) - 1
    kind = [[0] * width for _ in range(height)]
    places = [(bisect_right(rows, r) - 1, bisect_right(cols, c) - 1) for r, c in bombs]
    for i, j in places:
        for di, dj in AROUND:
            if 0 <= i + di < height and 0 <= j + dj < width:
                kind[i + di][j + dj] = 1
    for i, j in places:
        kind[i][j] = -1
    region, sizes = [[None] * width for _ in range(height)], []
    for i in range(height):
        for j in range(width):
            if kind[i][j] == 0 and region[i][j] is None:
                region[i][j] = len(sizes)
                stack, border, size = [(i, j)], set(), 0
                while stack:
                    a, b = stack.pop()
                    size += (rows[a + 1] - rows[a]) * (cols[b + 1] - cols[b])
                    for da, db in AROUND:
                        x, y = a + da, b + db
                        if 0 <= x < height and 0 <= y < width:
                            if kind[x][y]:
                                border.add((x, y))
                            elif region[x][y] is None:
                                region[x][y] = len(sizes)
                                stack.append((x, y))
                sizes.append(size + len(border))
    blocks = ((bisect_right(rows, r) - 1, bisect_right(cols, c) - 1) for r, c in clicks)
    return [kind[i][j] or sizes[region[i][j]] for i, j in blocks]


def flood(rows, cols, bombs, start):
    """A cell-by-cell flood fill. Returns the number of cells that it opens."""
    numbered = {(r + dr, c + dc) for r, c in bombs for dr, dc in AROUND}
    seen = [[False] * cols for _ in range(rows)]
    seen[start[0]][start[1]] = True
    queue, opened = deque([start]), 0
    while queue:
        r, c = cell = queue.popleft()
        opened += 1
        if cell not in numbered:
            for dr, dc in AROUND:
                x, y = r + dr, c + dc
                if 0 <= x < rows and 0 <= y < cols and not seen[x][y]:
                    seen[x][y] = True
                    queue.append((x, y))
    return opened


def scattered(count, side=SIDE, seed=1):
    return [list(divmod(at, side)) for at in random.Random(seed).sample(range(side**2), count)]


def walls(count):
    """Closed square rings of 100 bombs, each of which walls in a region of its own."""
    ring = [(r, c) for r in range(26) for c in range(26) if {r, c} & {0, 25}]
    corners = scattered(count // len(ring), SIDE // 100)
    return [[100 * top + r, 100 * left + c] for top, left in corners for r, c in ring]


def peak_memory():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def build_once(shape, count):
    """In a process of its own: print the seconds, the bytes added and the peak bytes."""
    import tracemalloc

    reveal_counts(5, 5, [[2, 2]], [[0, 0]])
    bombs = {"scattered": scattered, "walls": walls}[shape](count)
    [(seconds, _)] = race(lambda: reveal_counts(SIDE, SIDE, bombs, [[0, 0]]))
    peak = peak_memory()
    tracemalloc.start()
    reveal_counts(SIDE, SIDE, bombs, [[0, 0]])
    print(seconds, tracemalloc.get_traced_memory()[1], peak)


def scaling(shape):
    before = None
    for count in 10**4, 10**5, 10**6:
        command = [sys.executable, "-m", "benchmarks.sparse", shape, str(count)]
        seconds, memory, peak = map(float, subprocess.check_output(command).split())
        line = f"{shape}, {count:,} bombs: {seconds:.3f} s, {memory / 1e6:.1f} MB allocated"
        line += f", process peak {peak / 1e6:.0f} MB"
        if before:
            line += f"; {seconds / before[0]:.1f} times the time (target 15), "
            line += f"{memory / before[1]:.1f} times the memory (target 12)"
        print(line, flush=True)
        before = seconds, memory


def crossovers():
    """Build a board and make one click, in each representation."""
    for side, count in [(n, 10) for n in (30, 100, 300, 1000)] + [
        (1000, k) for k in (1000, 3000, 10_000, 30_000, 100_000)
    ]:
        bombs = [cell for cell in scattered(count, side) if max(cell) > 1]
        layout = Layout(side, side, bombs)
        results = race(
            lambda layout=layout: DenseSurface(layout).open((0, 0))[0],
            lambda layout=layout: SparseSurface(layout).open((0, 0))[0],
            lambda side=side, bombs=bombs: flood(side, side, bombs, (0, 0)),
        )
        assert len({answer for _, answer in results}) == 1
        dense, sparse, on_demand = (f"{seconds * 1e3:.2f} ms" for seconds, _ in results)
        print(f"{side} x {side}, {count} mines: dense {dense}, sparse {sparse}, flood {on_demand}")
    index = SparseIndex(Layout(SIDE, SIDE, scattered(200)))
    began = perf_counter()
    for row, col in scattered(10_000, seed=2):
        index.reveal_count(row, col)
    print(f"one click on a cached index: {(perf_counter() - began) * 100:.0f} microseconds")


def main():
    begin()
    reveal_counts(5, 5, [[2, 2]], [[0, 0]])  # imports NumPy and networkx
    bombs = scattered(200)
    clicks = scattered(99_600, seed=2) + bombs + [[r, c ^ 1] for r, c in bombs]
    (ours, answers), (theirs, expected) = race(
        lambda: reveal_counts(SIDE, SIDE, bombs, clicks),
        lambda: both_axes(SIDE, SIDE, bombs, clicks),
    )
    assert answers == expected
    report("200 bombs, 100,000 clicks", ours, theirs, "both axes compressed", 25)

    bombs = scattered(100, 2000)
    (ours, answer), (theirs, expected) = race(
        lambda: Game(Layout(2000, 2000, bombs)).click(0, 0).opened,
        lambda: flood(2000, 2000, bombs, (0, 0)),
    )
    assert answer == expected
    report("a new 2,000 x 2,000 game and one click", ours, theirs, "flood fill", 20)
    scaling("scattered")
    scaling("walls")
    crossovers()


if __name__ == "__main__":
    build_once(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else main()
