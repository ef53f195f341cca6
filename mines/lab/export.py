"""A position as a model file for another tool. A user's text goes in only as a quoted name."""

import json
from typing import Literal

from mines.backends.cnf import dimacs, encode
from mines.backends.encodings import DEFAULT_ENCODING
from mines.backends.opb import opb
from mines.backends.protocol import fixing
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, Position
from mines.board.shape import AnyCell, label
from mines.errors import InvalidInput
from mines.solve.encode import Encoded
from mines.solve.encode import encode as constraints_of

Target = Literal["cnf", "opb", "pb24", "dzn", "cpsat"]

SUFFIXES: dict[str, Target] = {".cnf": "cnf", ".opb": "opb", ".dzn": "dzn", ".pbtxt": "cpsat"}
# Clauses for a total grow faster than the board: 10,000 cells take two million.
MOST_CELLS_UNDER_A_CNF_TOTAL = 20_000
_FIELD_MARKS = {HIDDEN: "-1", FLAG: "-1", UNNUMBERED: "-2"}  # as models/minesweeper.mzn reads them


def export(
    position: Position,
    target: Target,
    cell: AnyCell | None = None,
    encoding: str = DEFAULT_ENCODING,
    as_mine: bool = True,
) -> str:
    """A model whose solutions are the layouts that fit.

    With `cell`, they are those with a mine there or, unless `as_mine`, those without.
    """
    shape = position.plan.shape
    query = None if cell is None else shape.cell(shape.find(cell, "the cell"))
    if query is not None and query not in position.hidden:
        raise InvalidInput(f"{label(query)} is not a hidden cell")
    if target == "dzn" and position.is_plain and as_mine:
        return _field_as_dzn(position.marked([query] if query else [], MINE))
    problem = constraints_of(position)
    if query is not None:
        variable = problem.cells.index(query) + 1
        problem.constraints.append(fixing(variable if as_mine else -variable))
    if target == "cnf":
        return _cnf(problem, encoding)
    if target in ("opb", "pb24"):
        return opb(len(problem.cells), problem.constraints, _legend(problem), target == "pb24")
    return _constraints_as_dzn(problem) if target == "dzn" else _cpsat(problem)


def _legend(problem: Encoded) -> list[str]:
    """A comment for each variable, which says what cell it stands for."""
    names = (json.dumps(c) if isinstance(c, str) else "{} {}".format(*c) for c in problem.cells)
    return [f"cell {variable} {name}" for variable, name in enumerate(names, 1)]


def _cnf(problem: Encoded, encoding: str) -> str:
    """Helper variables multiply the model count, so `c p show` names the ones to count over."""
    if any(len(c.variables) > MOST_CELLS_UNDER_A_CNF_TOTAL for c in problem.constraints):
        raise InvalidInput(
            f"a total over more than {MOST_CELLS_UNDER_A_CNF_TOTAL:,} cells is too large as CNF; "
            "use --no-total or another format"
        )
    size = len(problem.cells)
    show = " ".join(map(str, ["p show", *range(1, size + 1), 0]))
    return dimacs(*encode(size, problem.constraints, encoding), ["t pmc", show, *_legend(problem)])


def _cpsat(problem: Encoded) -> str:
    """CP-SAT's text proto, with variable v named xv."""
    from mines.backends.cpsat import CpSatSession

    model = CpSatSession(len(problem.cells), problem.constraints).model()
    return "".join(f"# {line}\n" for line in _legend(problem)) + str(model.proto)


def _constraints_as_dzn(problem: Encoded) -> str:
    """Data for models/level.mzn."""
    sets = ", ".join(f"{{{', '.join(map(str, c.variables))}}}" for c in problem.constraints)
    low, high = [c.low for c in problem.constraints], [c.high for c in problem.constraints]
    data = _dzn(cells=len(problem.cells), counts=len(low), among=f"[{sets}]", low=low, high=high)
    return "".join(f"% {line}\n" for line in _legend(problem)) + data


def _field_as_dzn(position: Position) -> str:
    """Data for models/minesweeper.mzn."""
    spelt = {code: str(code) for code in (*CLUES, MINE)} | _FIELD_MARKS
    field = "\n  | ".join(", ".join(spelt[code] for code in row) for row in position.code_rows())
    total = -1 if position.total is None else position.total
    return _dzn(rows=position.rows, cols=position.cols, total=total, field=f"[| {field} |]")


def _dzn(**values: object) -> str:
    return "".join(f"{name} = {value};\n" for name, value in values.items())
