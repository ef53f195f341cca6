"""The generator beside ms-toollib and `sgt-mines`. Run: python -m benchmarks.generate

Each side makes the same number of boards, and all of them are verified outside the timing.
sgt-mines picks its own first click; its start-up is measured and taken off.
"""

import json
import shutil
import subprocess
from itertools import chain, islice
from operator import sub
from statistics import mean

import ms_toollib

from benchmarks.common import CENTRE, EXPERT, begin, expert_boards, passes, race, report
from mines import Layout, certify, check, generate, grade, load, verify

SGT = shutil.which("sgt-mines") or "/usr/games/sgt-mines"


def tatham(rows, cols, mines, count):
    command = [SGT, "--generate", str(count), f"{cols}x{rows}n{mines}"]
    return subprocess.check_output(command, text=True).split()


def compare(size, method, count, sgt_target, peer=None, peer_target=None):
    rows, cols, _ = size
    start = rows // 2, cols // 2

    def fresh_work(number):
        seeds = range(number * count, (number + 1) * count)
        return (
            lambda: [generate(*size, seed=seed, method=method) for seed in seeds],
            lambda: tatham(*size, count),
            lambda: tatham(4, 4, 1, 1),
            lambda: [peer(*size, *start) for _ in seeds] if peer else [],
        )

    (ours, layouts), (sgt, ids), (start_up, _), (theirs, made) = passes(fresh_work, 5)
    assert all(len(some) == count for some in ids)
    assert all(map(verify, chain(*layouts, map(load, chain(*ids)))))
    work = f"{rows} x {cols} with {size[2]} mines by {method}"
    report(work, ours, list(map(sub, sgt, start_up)), "sgt-mines", sgt_target, count)
    if peer:
        made = list(chain(*made))
        cells = [(r, c) for r in range(rows) for c in range(cols)]
        laid = [[(r, c) for r, c in cells if board[r][c] < 0] for board, done in made if done]
        good = sum(verify(Layout(rows, cols, mines, start=start)).solvable for mines in laid)
        report(work, ours, theirs, peer.__name__, peer_target, count)
        print(f"  the peer calls {len(laid)} of its {len(made)} boards no-guess, and {good} are")


def bias(mines, method, count=1000):
    """Start at the left edge, so that packing would show on the right."""
    layouts = [generate(16, 30, mines, start=(8, 0), seed=n, method=method) for n in range(count)]
    thirds = [
        mean(sum(c // 10 == third for _, c in layout.mines) for layout in layouts) / 160
        for third in range(3)
    ]
    block = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
    touching = mean(
        sum((r + i, c + j) in layout.mines for r, c in layout.mines for i, j in block) / mines
        for layout in layouts
    )
    bbbv = mean(grade(layout).bbbv for layout in layouts[:300])
    densities = ", ".join(f"{third:.1%}" for third in thirds)
    print(f"{mines} mines by {method}: density near to far {densities}; ", end="")
    print(f"{touching:.2f} mines beside a mine; 3BV {bbbv:.0f}", flush=True)


def certificates(work, layouts):
    def prove_and_check(layout):
        checked = check(json.loads(json.dumps(certify(layout))))
        return checked.valid and checked.solvable

    (proving, proved), (plain, answers) = race(
        lambda: [prove_and_check(layout) for layout in layouts],
        lambda: [verify(layout).solvable for layout in layouts],
    )
    assert proved == answers
    each = proving / len(layouts) * 1e3
    print(f"certificates, {work}: {each:.1f} ms, {proving / plain:.0f} times verify (target 100)")


def main():
    begin()
    compare(EXPERT, "rejection", 500, 3, ms_toollib.laymine_solvable, 8)
    compare((16, 30, 170), "repair", 100, 1, ms_toollib.laymine_solvable_adjust, 1)
    compare((100, 100, 2000), "repair", 30, 2)
    certificates("random Expert", list(islice(expert_boards(), 200)))
    certificates("no-guess Expert", [generate(*EXPERT, start=CENTRE, seed=n) for n in range(200)])
    bias(99, "rejection")
    bias(99, "repair")
    bias(170, "repair")
    bias(240, "repair", 100)


if __name__ == "__main__":
    main()
