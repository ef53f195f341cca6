"""`verify` beside ms-toollib's `is_solvable`. Run: python -m benchmarks.verify

Each pass has boards of its own, and each side goes over them once. Our time includes building the
Layout. The peer's matrix is built outside its time.
"""

from functools import partial
from itertools import chain, count, islice

import ms_toollib

from benchmarks.common import CENTRE, EXPERT, begin, passes, peer_board, random_mines, report
from mines import Layout, verify


def at_random(rows, cols, total, start):
    return (random_mines(rows, cols, total, start, seed) for seed in count())


def accepted_by_both(rows, cols, total, start):
    for mines in at_random(rows, cols, total, start):
        is_ours = verify(Layout(rows, cols, mines, start=start))
        if is_ours and ms_toollib.is_solvable(peer_board(rows, cols, mines), *start):
            yield mines


def compare(work, source, size, start, each, target):
    rows, cols, _ = size
    supply = source(*size, start)

    def ours(boards):
        return [verify(Layout(rows, cols, mines, start=start)).solvable for mines in boards]

    def theirs(matrices):
        return [ms_toollib.is_solvable(matrix, *start) for matrix in matrices]

    def fresh_work(_):
        boards = list(islice(supply, each))
        matrices = [peer_board(rows, cols, mines) for mines in boards]
        return partial(ours, boards), partial(theirs, matrices)

    (our_times, own), (their_times, other) = passes(fresh_work)
    own, other = list(chain(*own)), list(chain(*other))
    # The peer is incomplete, so it may miss a no-guess board, but it must find none that we miss.
    assert all(a or not b for a, b in zip(own, other, strict=True))
    report(f"{each:,} {work}", our_times, their_times, "ms-toollib", target, each)
    print(f"  no-guess: mines {sum(own) / len(own):.1%}, peer {sum(other) / len(own):.1%}")


def main():
    begin()
    compare("random Expert boards", at_random, EXPERT, CENTRE, each=2000, target=6)
    compare("no-guess Expert boards", accepted_by_both, EXPERT, CENTRE, each=300, target=15)
    large = 100, 100, 1500
    compare("no-guess 100 x 100 boards", accepted_by_both, large, (50, 50), each=20, target=35)


if __name__ == "__main__":
    main()
