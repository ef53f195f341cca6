"""Making up the mines for a view that came without any, so that it can be played."""

from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import bits_of, indices
from mines.board.boards import completing
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import rng_for
from mines.board.position import HIDDEN, UNNUMBERED, Position
from mines.constraints.entail import find_mines
from mines.errors import Timeout
from mines.puzzle.pencil import undecided_in
from mines.solve.probabilities import DEFAULT_DENSITY, DEFAULT_TIMEOUT
from mines.solve.seam import blaming, completed, engine_for, system_of

# What the player is told. Each fits on one line of the screen.
_MINES = "The file has no layout: its hidden mines are made up to fit."
_NUMBERS = "The file has no layout: its hidden mines and numbers are made up to fit."
_TOTAL = "The file has no layout: its total, hidden mines and numbers are made up to fit."
NOTICES = (_MINES, _NUMBERS, _TOTAL)


def fitting(position: Position, seed: int | None) -> tuple[Layout | Level, str]:
    """A board that fits the view, and a notice of what was made up for it, if anything was.

    Its mines lean towards a random scatter.
    """
    system, engine = system_of(position), engine_for(position, DEFAULT_BACKEND, DEFAULT_TIMEOUT)
    hidden, rng = indices(system.hidden), rng_for(seed)
    count = int(len(hidden) * DEFAULT_DENSITY) if system.mines is None else system.mines
    scatter = bits_of(rng.sample(hidden, min(max(count, 0), len(hidden))))
    with blaming(position, engine):
        mines = find_mines(system, engine, scatter, rng)
    is_no_game = _is_left_by_no_game(position)
    try:
        has_one_solution = not undecided_in(position, engine)
    except Timeout:
        if not is_no_game:
            raise
        has_one_solution = False  # only the notice depends on it, so give that in case
    if has_one_solution or is_no_game:
        # It is a pencil puzzle, on which opening a cell shows no number.
        return completing(position, mines, as_pencil=True), "" if has_one_solution else _MINES
    board = completed(position, mines)
    return board, _TOTAL if position.total is None and board.tells_total else _NUMBERS


def _is_left_by_no_game(position: Position) -> bool:
    """Whether it has a safe cell with no number, or a zero that has not opened its neighbours.

    Or else it is a Mosaic, whose only numbers are its blocks'.
    """
    if not position.is_plain:
        return bool(position.block_texts()) and not position.kinds_in_sight
    beside_zeros = position.grid.grow(position.cells_with(0))
    return bool(position.cells_with(UNNUMBERED) or beside_zeros & position.cells_with(HIDDEN))
