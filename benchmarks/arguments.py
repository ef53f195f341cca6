"""How long the arguments of real steps are. Run: python -m benchmarks.arguments [BOARDS...]

With no files it solves some generated pencil puzzles.
"""

import sys
from statistics import median
from time import process_time

from benchmarks.common import begin
from mines import MinesError, generate_pencil, load_all, steps
from mines.solve.explain import argument_of
from mines.solve.wording import NOT_FOUND

SHORT = 8  # lines
TARGET = 0.9


def measure(boards):
    """For each step, its number of clues, its lines (None if it is not argued) and the seconds."""
    for board in boards:
        for step in steps(board):
            began, lines = process_time(), step.argument
            is_argued = NOT_FOUND not in lines[0].lower()
            yield argument_of(step).size, len(lines) if is_argued else None, process_time() - began


def report(what, rows):
    lengths = [lines for _, lines, _ in rows if lines]
    share = sum(lines <= SHORT for lines in lengths) / len(rows)
    print(
        f"{what}: {len(rows):,}, of which {share:.1%} take {SHORT} lines or fewer (target "
        f"{TARGET:.0%}: {'met' if share >= TARGET else 'MISSED'}); "
        f"median {median(lengths):g} lines, most {max(lengths)}, "
        f"{len(rows) - len(lengths)} not argued; "
        f"slowest {max(seconds for *_, seconds in rows):.2f} s"
    )


def read(paths):
    for path in paths:
        try:
            yield from load_all(path)
        except MinesError as error:
            print(f"left out: {error}")


def main(paths):
    begin()
    pencils = (generate_pencil(10, 10, 25, seed=seed, grade="fiendish") for seed in range(10))
    rows = list(measure(read(paths) if paths else pencils))
    report("All steps", rows)
    if hard := [row for row in rows if row[0] > 2]:
        report("Steps of three clues or more", hard)


if __name__ == "__main__":
    main(sys.argv[1:])
