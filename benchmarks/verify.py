"""`verify` beside ms-toollib's `is_solvable`. Run: python -m benchmarks.verify

Our time includes building the Layout. The peer's matrix is built outside its time.
"""

from itertools import count, islice

import ms_toollib

from benchmarks.common import begin, peer_board, race, random_mines, report
from mines import Layout, verify


def compare(work, rows, cols, start, boards, target):
    matrices = [peer_board(rows, cols, mines) for mines in boards]
    (ours, our_answers), (theirs, their_answers) = race(
        lambda: [verify(Layout(rows, cols, mines, start=start)).solvable for mines in boards],
        lambda: [ms_toollib.is_solvable(matrix, *start) for matrix in matrices],
    )
    # The peer is incomplete, so it may miss a no-guess board, but it must find none that we miss.
    assert all(a or not b for a, b in zip(our_answers, their_answers, strict=True))
    size = len(boards)
    report(f"{size} {work}", ours / size, theirs / size, "ms-toollib", target)
    print(f"  no-guess: mines {sum(our_answers) / size:.1%}, peer {sum(their_answers) / size:.1%}")


def accepted_by_both(rows, cols, total, start):
    for seed in count():
        mines = random_mines(rows, cols, total, start, seed)
        if verify(Layout(rows, cols, mines, start=start)) and ms_toollib.is_solvable(
            peer_board(rows, cols, mines), *start
        ):
            yield mines


def main():
    begin()
    start = (8, 15)
    boards = [random_mines(16, 30, 99, start, seed) for seed in range(2000)]
    compare("random Expert boards", 16, 30, start, boards, 4)
    boards = list(islice(accepted_by_both(16, 30, 99, start), 300))
    compare("no-guess Expert boards", 16, 30, start, boards, 15)
    boards = list(islice(accepted_by_both(100, 100, 1500, (50, 50)), 20))
    compare("no-guess 100 x 100 boards", 100, 100, (50, 50), boards, 30)


if __name__ == "__main__":
    main()
