"""Generated levels, beside CP-SAT asked about one cell at a time. Run: python -m benchmarks.levels

The baseline is the plain way to verify a level: one model a round, and one call a hidden cell. A
solution that it finds settles every cell that it flips, so that it is not asked in vain.
"""

from statistics import median
from time import perf_counter

from ortools.sat.python import cp_model

from benchmarks.common import begin, race, report
from mines import Level, encode, generate_level, verify
from mines.board.boards import as_level

KINDS = {
    "square, the total": ("square", ["total"]),
    "hexagons, rows and the total": ("hex", ["total", "rows"]),
    "torus, rows and columns": ("torus", ["rows", "cols"]),
    "knight, nothing": ("knight", ["nothing"]),
}
EACH = 6


def plain_verify(level):
    truth = as_level(level)
    shown = truth.shown_bits
    while truth.safe_bits & ~shown:
        cells, constraints = encode(truth.view(shown))
        model = cp_model.CpModel()
        mine = [model.new_bool_var("") for _ in cells]
        for among, low, high in constraints:
            model.add_linear_constraint(sum(mine[v - 1] for v in among), low, high)
        solver, safe, flipped = cp_model.CpSolver(), [], set(level.mines)
        solver.parameters.num_workers = 1
        for cell, variable in zip(cells, mine, strict=True):
            if cell not in flipped:
                model.clear_assumptions()
                model.add_assumption(variable)
                if solver.solve(model) == cp_model.INFEASIBLE:
                    safe.append(cell)
                else:
                    flipped.update(c for c, v in zip(cells, mine, strict=True) if solver.value(v))
        if not safe:
            return False
        shown |= truth.plan.shape.bits(safe)
    return True


def spoiled(level):
    """With one open cell fewer, a generated level needs a guess."""
    return level.changed(shown=level.shown_bits & level.shown_bits - 1)


def compare(name, shape, told):
    made, seconds = [], []
    for seed in range(EACH):
        began = perf_counter()
        made.append(generate_level(Level(8, 8, [], shape=shape), 20, told=told, seed=seed))
        seconds.append(perf_counter() - began)
    levels = made + list(map(spoiled, made))
    (ours, answers), (theirs, plain) = race(
        lambda: [verify(level).solvable for level in levels],
        lambda: list(map(plain_verify, levels)),
        rounds=2,
    )
    assert answers == plain
    report(f"verify 8 x 8, {name}", ours / len(levels), theirs / len(levels), "plain CP-SAT")
    print(
        f"  generating one: median {median(seconds) * 1e3:.0f} ms, at most "
        f"{max(seconds) * 1e3:.0f} ms"
    )


if __name__ == "__main__":
    begin()
    for kind, how in KINDS.items():
        compare(kind, *how)
