"""A board's formula and its proof, as the texts of two files."""

from mines.backends.cnf import dimacs
from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.board.boards import as_board
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.certificate.drat.formula import StepFormula
from mines.certificate.drat.legend import legend
from mines.certificate.drat.steps import steps_of
from mines.constraints.parts import Connection
from mines.deadline import paced
from mines.errors import InvalidInput
from mines.puzzle.stepwise import walk_of
from mines.solve.seam import engine_for

MOST_CELLS = 100_000
MOST_CONNECTED_CELLS = 350
"""Of those that are hidden. A rule that connects them takes clauses by the square of this."""


def certify_drat(
    board: Layout | Level | Position,
    *,
    start: AnyCell | None = None,
    use_total: bool = True,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> tuple[str, str] | None:
    """A DIMACS formula that says "some step of the solve is wrong", and a DRAT proof that none is.

    A position is taken as a pencil puzzle. None if the board needs a guess, or the puzzle has a
    second solution. The `backend` finds the steps, and Glucose proves them.
    """
    is_pencil = isinstance(board, Position)
    check_provable_size(board if isinstance(board, Position) else as_board(board, start))
    engine = engine_for(board, backend, timeout)
    with engine.deadline.watching():
        level = walk_of(board, engine, start, use_total).level
        if (steps := steps_of(level, engine, marks_mines=is_pencil)) is None:
            return None
        from mines.certificate.drat.proof import refutation  # it needs PySAT, whatever the backend

        formula = StepFormula(level, steps, is_pencil)
        proof = refutation(formula, engine.deadline)
        cnf = dimacs(formula.top, formula.clauses, legend(formula))
        return cnf, "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in paced(proof))


def check_provable_size(board: Layout | Level | Position) -> None:
    """Refuse, before any solving, a board whose formula would be too large."""
    if isinstance(board, Layout):  # it may be far too large to be given a shape
        cells = board.rows * board.cols
    else:
        cells = board.plan.shape.full.bit_count()
    if cells > MOST_CELLS:
        raise InvalidInput(f"{cells:,} cells is past the limit of {MOST_CELLS:,} for a DRAT proof")
    if isinstance(board, Layout):
        return
    shown = board.shown_bits if isinstance(board, Level) else board.decided_bits
    hidden = cells - shown.bit_count()
    parts = (part for demand in board.plan.demands for part in demand.parts)
    if hidden > MOST_CONNECTED_CELLS and any(isinstance(part, Connection) for part in parts):
        raise InvalidInput(
            f"{hidden:,} hidden cells is past the limit of {MOST_CONNECTED_CELLS:,} for a DRAT "
            "proof under a rule that connects"
        )
