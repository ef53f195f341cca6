"""A position as a model file for another tool. A user's text goes in only as a quoted name."""

import json
from collections.abc import Iterable
from typing import Literal

from mines.backends.cnf import dimacs, encode
from mines.backends.encodings import DEFAULT_ENCODING
from mines.backends.opb import opb
from mines.backends.protocol import Cardinality, fixing, without_negations
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, Position
from mines.board.shape import AnyCell, label
from mines.constraints.encoder import Encoder
from mines.errors import InvalidInput
from mines.solve.encode import written_out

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
    encoder = written_out(position)
    if query is not None:
        encoder.constraints.append(fixing(encoder.literal(shape.index(query), as_mine)))
    legend = _legend(map(shape.cell, encoder.cells))
    if target == "cnf":
        return _cnf(encoder, legend, encoding)
    if target == "cpsat":
        return _cpsat(encoder, legend)
    variables, constraints = without_negations(encoder.top, encoder.constraints)
    if target == "dzn":
        return _constraints_as_dzn(variables, constraints, legend)
    return opb(variables, constraints, legend, target == "pb24")


def _legend(cells: Iterable[AnyCell]) -> list[str]:
    """A comment for the variable of each cell. Any others are helpers."""
    names = (json.dumps(c) if isinstance(c, str) else "{} {}".format(*c) for c in cells)
    return [f"cell {variable} {name}" for variable, name in enumerate(names, 1)]


def _cnf(problem: Encoder, legend: list[str], encoding: str) -> str:
    """Helper variables multiply the model count, so `c p show` names the ones to count over."""
    if any(len(c.variables) > MOST_CELLS_UNDER_A_CNF_TOTAL for c in problem.constraints):
        raise InvalidInput(
            f"a total over more than {MOST_CELLS_UNDER_A_CNF_TOTAL:,} cells is too large as CNF; "
            "use --no-total or another format"
        )
    size = len(problem.cells)
    show = " ".join(map(str, ["p show", *range(1, size + 1), 0]))
    return dimacs(*encode(problem.top, problem.constraints, encoding), ["t pmc", show, *legend])


def _cpsat(problem: Encoder, legend: list[str]) -> str:
    """CP-SAT's text proto, with variable v named xv."""
    from mines.backends.cpsat import CpSatSession

    model = CpSatSession(problem.top, problem.constraints).model()
    return "".join(f"# {line}\n" for line in legend) + str(model.proto)


def _constraints_as_dzn(variables: int, constraints: list[Cardinality], legend: list[str]) -> str:
    """Data for models/level.mzn."""
    sets = ", ".join(f"{{{', '.join(map(str, c.variables))}}}" for c in constraints)
    low, high = [c.low for c in constraints], [c.high for c in constraints]
    data = _dzn(cells=variables, counts=len(low), among=f"[{sets}]", low=low, high=high)
    return "".join(f"% {line}\n" for line in legend) + data


def _field_as_dzn(position: Position) -> str:
    """Data for models/minesweeper.mzn."""
    spelt = {code: str(code) for code in (*CLUES, MINE)} | _FIELD_MARKS
    field = "\n  | ".join(", ".join(spelt[code] for code in row) for row in position.code_rows())
    total = -1 if position.total is None else position.total
    return _dzn(rows=position.rows, cols=position.cols, total=total, field=f"[| {field} |]")


def _dzn(**values: object) -> str:
    return "".join(f"{name} = {value};\n" for name, value in values.items())
