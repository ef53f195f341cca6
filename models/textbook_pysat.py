"""Forced cells with PySAT, the plain way: one formula, and two questions about each hidden cell.

A field is rows of -1 (hidden), 0 to 8 (a clue) and 9 (a known mine). Run it for an example.
"""

from itertools import product

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver


def forced(field, total=None):
    """Return the safe cells and the mines. Raises ValueError if no layout fits."""
    cells = {(r, c): value for r, row in enumerate(field) for c, value in enumerate(row)}
    pool = IDPool()  # one pool, so that no encoding's helper variables collide with a cell's
    mine = {cell: pool.id(cell) for cell, value in cells.items() if value == -1}

    with Solver() as solver:

        def exactly(count, among):
            hidden = [mine[cell] for cell in among if cell in mine]
            left = count - sum(cells.get(cell) == 9 for cell in among)
            # CardEnc raises ValueError if `left` is out of range.
            solver.append_formula(CardEnc.equals(hidden, left, vpool=pool).clauses)

        for (r, c), value in cells.items():
            if 0 <= value <= 8:
                exactly(value, list(product((r - 1, r, r + 1), (c - 1, c, c + 1))))
        if total is not None:
            exactly(total, cells)
        if not solver.solve():
            raise ValueError("no layout fits")

        # A cell is forced when assuming the opposite leaves no model.
        safe = {cell for cell, variable in mine.items() if not solver.solve([variable])}
        mines = {cell for cell, variable in mine.items() if not solver.solve([-variable])}
    return safe, mines


if __name__ == "__main__":
    print(forced([[-1, -1, -1], [1, 2, 1]]))
