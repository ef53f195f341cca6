"""Whether a reading of a grid fits the rules of the game."""

from collections.abc import Sequence, Set

from mines.board.cells import neighbours
from mines.board.position import CLUES, HIDDEN, Position, cells_with, grid_under
from mines.constraints.engine import Engine
from mines.constraints.entail import is_possible
from mines.constraints.system import Impossible
from mines.errors import Timeout
from mines.formats.document import Document
from mines.formats.lines import Row
from mines.solve.seam import easy_moves

_SECONDS = 5  # to prove that a reading is impossible, after which it stays a candidate


def check_zeros(rows: Sequence[Row], codes: Sequence[bytes], blanks: Set[str]) -> None:
    """A zero opens its neighbours. So a blank that touches a hidden cell may be hidden too, and
    reading it as a zero could call a mine safe.
    """
    for r, row in enumerate(rows if blanks else ()):
        for c, cell in enumerate(row.cells):
            if cell in blanks:
                near = neighbours((r, c), len(codes), len(codes[0]))
                if any(codes[i][j] == HIDDEN for i, j in near):
                    cause = "a blank beside a hidden cell may be a zero or hidden; write 0 or #"
                    raise row.error(f"{cause}, or give --symbols", c)


def is_a_game(document: Document) -> bool:
    """A layout has a safe cell. A position has something to decide, and clues unless it is new."""
    if document.layout:
        return len(document.layout.mines) < document.layout.rows * document.layout.cols
    position = document.view()
    hidden = cells_with(position, HIDDEN)
    return bool(hidden and (cells_with(position, *CLUES) or hidden == grid_under(position).full))


def can_be(position: Position | None) -> bool:
    """False only if it is proved that no layout fits."""
    try:
        return position is None or is_possible(
            easy_moves(position)[1], Engine.of("pysat", _SECONDS)
        )
    except Impossible:
        return False
    except Timeout:
        return True
