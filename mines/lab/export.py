"""A position as a model file for another tool. No title or other text of the user's goes in."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mines.backends.cnf import DEFAULT_ENCODING, ENCODINGS, dimacs, encode
from mines.backends.protocol import Cardinality
from mines.bits import indices
from mines.board.cells import Cell, as_cell
from mines.board.position import CLUES, MINE, Position, code_rows, grid_under, marked
from mines.constraints.entail import total_as_clue
from mines.constraints.system import NAMELESS
from mines.errors import Contradiction, InvalidInput
from mines.solve.seam import system_of

Target = Literal["cnf", "opb", "dzn", "cpsat"]

SUFFIXES: dict[str, Target] = {".cnf": "cnf", ".opb": "opb", ".dzn": "dzn", ".pbtxt": "cpsat"}

# Clauses for a total grow faster than the board: 10,000 cells take two million.
MOST_CELLS_UNDER_A_CNF_TOTAL = 20_000


class _Problem(NamedTuple):
    cells: list[Cell]  # variable v is true if cells[v - 1] is a mine
    constraints: list[Cardinality]

    def legend(self) -> list[str]:
        return [f"cell {v} {row} {col}" for v, (row, col) in enumerate(self.cells, 1)]


def export(
    position: Position,
    target: Target,
    cell: Sequence[int] | None = None,
    encoding: str = DEFAULT_ENCODING,
) -> str:
    """A model whose solutions are the layouts that fit or, with `cell`, those with a mine there."""
    query = None if cell is None else as_cell(cell, position.rows, position.cols, "the cell")
    if query and query not in position.hidden:
        raise InvalidInput(f"{query} is not a hidden cell")
    if encoding not in ENCODINGS:
        raise InvalidInput(f"unknown encoding {encoding!r}; choose from {', '.join(ENCODINGS)}")
    if target == "dzn":
        return _dzn(marked(position, [query] if query else [], MINE))
    problem = _problem(position, query)
    if target == "cnf":
        return _cnf(problem, encoding)
    return _opb(problem) if target == "opb" else _cpsat(problem)


def _problem(position: Position, query: Cell | None) -> _Problem:
    grid, system = grid_under(position), total_as_clue(system_of(position))
    if query:
        system = system.assuming(grid.index(query), True)
    variable = {at: v for v, at in enumerate(indices(system.hidden), 1)}
    constraints = []
    for at, cells, mines, _ in system.clues:
        if not 0 <= mines <= len(cells):
            raise Contradiction([] if at == NAMELESS else [grid.cell(at)], at == NAMELESS)
        if cells:
            constraints.append(Cardinality([variable[cell] for cell in cells], mines, mines))
    return _Problem(grid.cells(system.hidden), constraints)


def _cnf(problem: _Problem, encoding: str) -> str:
    """Helper variables multiply the model count, so `c p show` names the ones to count over."""
    if any(len(c.variables) > MOST_CELLS_UNDER_A_CNF_TOTAL for c in problem.constraints):
        raise InvalidInput(
            f"a total over more than {MOST_CELLS_UNDER_A_CNF_TOTAL:,} cells is too large as CNF; "
            "use --no-total or another format"
        )
    size = len(problem.cells)
    show = " ".join(map(str, ["p show", *range(1, size + 1), 0]))
    return dimacs(*encode(size, problem.constraints, encoding), [show, *problem.legend()])


def _opb(problem: _Problem) -> str:
    lines = [f"* #variable= {len(problem.cells)} #constraint= {len(problem.constraints)}"]
    lines += (f"* {line}" for line in problem.legend())
    for members, mines, _ in problem.constraints:
        lines.append(f"{' '.join(f'+1 x{v}' for v in members)} = {mines} ;")
    return "\n".join([*lines, ""])


def _cpsat(problem: _Problem) -> str:
    """CP-SAT's text proto, with variable v named xv."""
    from mines.backends.cpsat import CpSatSession

    model = CpSatSession(len(problem.cells), problem.constraints).model()
    return "".join(f"# {line}\n" for line in problem.legend()) + str(model.proto)


def _dzn(position: Position) -> str:
    """Data for models/minesweeper.mzn."""
    codes = (*CLUES, MINE, -1, -1, -2)
    rows = "\n  | ".join(", ".join(str(codes[code]) for code in row) for row in code_rows(position))
    total = -1 if position.total is None else position.total
    values = {
        "rows": position.rows,
        "cols": position.cols,
        "total": total,
        "field": f"[| {rows} |]",
    }
    return "".join(f"{name} = {value};\n" for name, value in values.items())
