"""`deduce` beside the textbook PySAT model. Run: python -m benchmarks.deduce"""

from random import Random

from benchmarks.common import begin, guess_fields, race, report
from mines import Position, deduce
from mines.lab.families import play
from models.textbook_pysat import forced


def compare(work, fields, total, target):
    (ours, found), (theirs, expected) = race(
        lambda: [deduce(Position.from_field(field, total=total)) for field in fields],
        lambda: [forced(field, total) for field in fields],
        rounds=1 if total else 3,
    )
    assert [(one.safe, one.mines) for one in found] == expected
    report(work, ours / len(fields), theirs / len(fields), "textbook", target)


def main():
    begin()
    fields = guess_fields(15) + [play(Random(seed)).to_field() for seed in range(15)]
    compare("30 Expert positions", fields, 99, 20)
    compare("the same without the total", fields, None, None)


if __name__ == "__main__":
    main()
