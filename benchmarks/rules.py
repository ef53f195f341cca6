"""Verifying, solving and generating under rules. Run: python -m benchmarks.rules

Seeds count up from 0, and each piece of work is timed once, in CPU seconds.
"""

import gc
from itertools import product
from random import Random
from statistics import median
from time import process_time

from benchmarks.common import begin, report
from benchmarks.levels import spoiled
from benchmarks.rules_baseline import LIMIT, plain_verify
from mines import (
    GenerationFailed,
    Level,
    deduce,
    generate_level,
    generate_pencil,
    loads,
    solutions,
    verify,
)
from mines.board.rule import BoardRule, every_rule

COMPARED = (
    *("count", "quad", "no-triplet", "dominoes", "triplets", "connected"),
    *("liar", "cross", "walls"),
)
CONNECTING = "connected", "outside", "snake"
# An 8 x 8 level has 26 mines, unless its rule needs a multiple of 8 or leaves little room.
USUAL_MINES = 26
MINES = {"balance": 24, "dominoes": 20, "ships": 20, "no-touch": 20, "anti-knight": 20}
EACH, EACH_PENCIL = 20, 5


def timed(work, *arguments):
    gc.collect()
    began = process_time()
    answer = work(*arguments)
    return process_time() - began, answer


def spread(seconds):
    return f"median {median(seconds) * 1e3:,.0f} ms, at most {max(seconds) * 1e3:,.0f} ms"


def level_under(name, seed):
    """None if the generator gives up, which is then timed like any other result."""
    rule = {"rules" if isinstance(every_rule()[name], BoardRule) else "numbers": name}
    try:
        return generate_level(Level(8, 8, []), MINES.get(name, USUAL_MINES), seed=seed, **rule)
    except GenerationFailed:
        return None


def generating(name, each):
    seconds, made = zip(*(timed(level_under, name, seed) for seed in range(each)), strict=True)
    target = 10 if name in CONNECTING else 2
    goal = f"target {target} s: {'met' if max(seconds) < target else 'MISSED'}"
    failures = f"; {made.count(None)} gave up" if None in made else ""
    print(f"generate 8 x 8, {name}: {spread(seconds)} ({goal}){failures}", flush=True)
    return [level for level in made if level is not None]


def verifying(name, made):
    levels = made + list(map(spoiled, made))
    ours, answers = timed(lambda: [verify(level).solvable for level in levels])
    theirs, plain = timed(lambda: list(map(plain_verify, levels)))
    assert all(other in (own, None) for own, other in zip(answers, plain, strict=True))
    work = f"verify 8 x 8, {name}, {sum(answers)} of {len(levels)} no-guess"
    report(work, ours / len(levels), theirs / len(levels), "plain CP-SAT")
    if None in plain:
        print(f"  CP-SAT gave up on {plain.count(None)} after {LIMIT} s, so the ratio is higher")


def cave(side, seed):
    """Two cells in five are outside the cave, and no clue can be spared."""
    count = side * side * 2 // 5
    return generate_pencil(side, side, count, rules="outside", numbers="sight", seed=seed)


def mosaic(side, seed):
    """A picture of random 3 x 3 blots. Clues are added at random round the cells in doubt."""
    rng, cells = Random(seed), list(product(range(side), repeat=2))

    def block(row, col):
        return set(product(range(row - 1, row + 2), range(col - 1, col + 2)))

    filled = set().union(*(block(*cell) for cell in rng.sample(cells, len(cells) // 13)))
    filled.intersection_update(cells)
    clues, doubted = {}, set(cells)
    while doubted:
        spare = [cell for cell in cells if cell not in clues and block(*cell) & doubted]
        for cell in rng.sample(spare, len(spare) // 3 + 1):
            clues[cell] = len(block(*cell) & filled)
        rows = (" ".join(str(clues.get((r, c), "-")) for c in range(side)) for r in range(side))
        puzzle = loads("\n".join(rows), format="mosaic")
        forced = deduce(puzzle)
        doubted = set(cells) - forced.safe - forced.mines
    return puzzle


def solving(make, side, each):
    """The time covers finding the solution, and proving that there is no other."""
    puzzles = [make(side, seed) for seed in range(each)]
    seconds, found = zip(*(timed(solutions, puzzle) for puzzle in puzzles), strict=True)
    assert all(len(layouts) == 1 for layouts in found)
    clues = median(len(puzzle.readings) for puzzle in puzzles)
    print(
        f"solve {side} x {side} {make.__name__}, {clues:,.0f} clues: {spread(seconds)}", flush=True
    )


def main():
    begin()
    variants = [rule.name for rule in every_rule().values() if rule.letter]
    made = {name: generating(name, EACH) for name in sorted(variants)}
    for name in COMPARED:
        verifying(name, made[name])
    solving(cave, 25, EACH_PENCIL)
    solving(mosaic, 100, EACH_PENCIL)


if __name__ == "__main__":
    main()
