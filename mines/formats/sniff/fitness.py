"""Whether a candidate fits the rules of the game."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from mines.bits import first
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, Position
from mines.constraints.engine import Engine
from mines.constraints.entail import is_possible
from mines.constraints.system import Impossible
from mines.errors import Timeout
from mines.formats.document import Document
from mines.formats.lines import Row
from mines.formats.sniff.legend import TATHAM, USUALLY_MINES, Legend
from mines.solve.seam import easy_moves

_SECONDS = 5  # a candidate that is not proved impossible in this time is kept


def check_zeros(rows: Sequence[Row], position: Position, legend: Legend) -> None:
    """Refuse a guessed zero beside a hidden cell, which a true zero would have opened.

    That blank may be hidden too, and taking it for a zero could call a mine safe. The symbols of
    minesweepr and of Simon Tatham's Mines leave no such doubt.
    """
    is_minesweeprs = legend.means(".", 0) and legend.means("x", HIDDEN)
    # - and ? are Tatham's, unless the ? are few enough to be a player's marks, or - is a divider.
    few_zeros = position.cells_with(0).bit_count() < position.cells_with(HIDDEN).bit_count()
    is_tathams = {"-", "?"} <= legend.codes.keys() <= TATHAM and few_zeros
    if is_minesweeprs or (is_tathams and not any(set(row.cells) == {"-"} for row in rows)):
        return
    grid = position.grid
    if touching := grid.grow(position.cells_with(HIDDEN, FLAG)) & position.cells_with(0):
        r, c = grid.cell(first(touching))
        cause = "a blank beside a hidden cell may be a zero or hidden; write 0 or #"
        raise rows[r].error(f"{cause}, or give --symbols", c)


def check_border(rows: Sequence[Row], legend: Legend) -> None:
    """Refuse what may be a frame: mines, or a second symbol for hidden, only round the edge."""
    cell, symbol = rows[0].cells[0], rows[0].cells[0].lower()
    is_odd = legend.means(symbol, MINE) or legend.has_a_twin(symbol, legend.codes.keys())
    is_a_border = rows[2:] and {*rows[0].cells, *rows[-1].cells} == {cell}
    if is_odd and is_a_border and not any(cell in row.cells[1:-1] for row in rows[1:-1]):
        raise rows[0].error("this may be a row or a frame; take it off, or give --symbols")


def is_a_game(document: Document, legend: Legend) -> bool:
    """A layout needs a safe cell. A position needs a hidden cell, and a clue unless it is new.

    If a usual symbol for a mine is taken as hidden, the test is stricter: some clue must be above
    0, and the tactics must leave some hidden cell that is not a proved mine.
    """
    if board := document.board:
        return len(board.mines) < board.rows * board.cols
    position = document.view()
    hidden, clues = position.cells_with(HIDDEN), position.cells_with(*CLUES)
    is_new = hidden == position.grid.full
    if any(legend.means(symbol, HIDDEN) for symbol in USUALLY_MINES):
        clues &= ~position.cells_with(0)
        is_new &= min(position.rows, position.cols) > 1
        with suppress(Impossible):
            hidden &= ~easy_moves(position)[0].mines
    return bool(hidden and (clues or is_new))


@lru_cache(maxsize=4)
def may_be_possible(document: Document) -> bool:
    """False only if it is proved that no layout fits."""
    view = document.position
    try:
        return view is None or is_possible(easy_moves(view)[1], Engine.of("pysat", _SECONDS))
    except Impossible:
        return False
    except Timeout:
        return True
