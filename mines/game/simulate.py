"""A script of clicks and prints."""

import re
from collections.abc import Iterable, Sequence

from mines.board.cells import Cell, Window, as_list, brief
from mines.board.grid import grid_of
from mines.board.layout import Layout
from mines.board.position import MINE
from mines.errors import InvalidInput
from mines.game.dense import DenseSurface
from mines.game.surface import printed

MAX_PRINTED_CELLS = 2 * 10**9

_OPERATION = re.compile(r"\s*(?:print|click\s+([-+]?\d{1,30})\s+([-+]?\d{1,30}))\s*", re.I | re.A)


def simulate(
    m: int, n: int, bombs: Iterable[Sequence[int]], operations: Iterable[str]
) -> list[str]:
    """Run "click r c" and "print" on an m x n board, and return the printed boards.

    There is no winning here: play goes on until a bomb is hit, and later clicks change nothing.
    """
    layout = Layout(m, n, bombs)
    script = [_parse(text, i) for i, text in enumerate(as_list(operations, "operations"))]
    grid = grid_of(layout.rows, layout.cols)
    if script.count(None) * grid.rows * grid.cols > MAX_PRINTED_CELLS:
        raise InvalidInput(f"the prints come to more than the limit of {MAX_PRINTED_CELLS:,} cells")

    surface, whole = DenseSurface(layout), Window(0, 0, grid.rows, grid.cols)
    lines, stale = [""] * grid.rows, set(range(grid.rows))
    hit: Cell | None = None
    boards: list[str] = []
    for cell in script:
        if cell is None:
            for row in stale:
                [codes] = surface.codes(Window(row, 0, 1, grid.cols))
                if hit and hit[0] == row:
                    codes[hit[1]] = MINE
                lines[row] = " ".join(printed(codes))
            boards.append("\n".join(lines) if stale else boards[-1])
            stale.clear()
        elif hit is None and cell in layout.mines:
            hit = cell
            stale.add(cell[0])
        elif hit is None and whole.holds(cell):
            stale.update(start // grid.stride for start, _ in surface.open_strips(cell))
    return boards


def _parse(text: object, number: int) -> Cell | None:
    """The cell of a click, or None for a print."""
    match = _OPERATION.fullmatch(text) if isinstance(text, str) else None
    if match is None:
        raise InvalidInput(
            f"operation {number} must be 'click ROW COL' or 'print', not {brief(text)}"
        )
    return None if match[1] is None else (int(match[1]), int(match[2]))


def is_operation(text: str) -> bool:
    return _OPERATION.fullmatch(text) is not None
