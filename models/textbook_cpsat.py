"""Forced cells with CP-SAT, the plain way: find a layout, then try to flip each hidden cell.

A field is rows of -1 (hidden), 0 to 8 (a clue) and 9 (a known mine). Run it for an example.
"""

from itertools import product

from ortools.sat.python import cp_model


def forced(field, total=None):
    """Return the safe cells and the mines. Raises ValueError if no layout fits."""
    cells = {(r, c): value for r, row in enumerate(field) for c, value in enumerate(row)}
    model = cp_model.CpModel()
    mine = {cell: model.new_bool_var(str(cell)) for cell in cells}
    for (r, c), value in cells.items():
        if value != -1:
            model.add(mine[r, c] == int(value == 9))
        if 0 <= value <= 8:
            block = product((r - 1, r, r + 1), (c - 1, c, c + 1))
            model.add(sum(mine[cell] for cell in block if cell in mine) == value)
    if total is not None:
        model.add(sum(mine.values()) == total)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    if solver.solve(model) != cp_model.OPTIMAL:
        raise ValueError("no layout fits")
    layout = {cell: solver.value(mine[cell]) for cell, value in cells.items() if value == -1}

    safe, mines = set(), set()
    for cell, is_mine in layout.items():
        model.clear_assumptions()
        model.add_assumption(~mine[cell] if is_mine else mine[cell])
        # Only INFEASIBLE is a proof. Any other status, UNKNOWN included, forces nothing.
        if solver.solve(model) == cp_model.INFEASIBLE:
            (mines if is_mine else safe).add(cell)
    return safe, mines


if __name__ == "__main__":
    print(forced([[-1, -1, -1], [1, 2, 1]]))
