"""Reason about Minesweeper: forced cells, exact chances and no-guess boards, with proof.

A cell is `(row, col)`, from 0. A `Layout` is the truth about a board, and a `Position` is what a
player sees of it. A cell is forced if it is the same in every layout that fits the position.
"""

from lazy_loader import attach_stub as _attach_stub

from mines.board.drawable import register_painter as _register_painter


def _paint(thing: object) -> str | None:
    from mines.render.svg import notebook_svg

    return notebook_svg(thing)


_register_painter(_paint)

# Each name in `__init__.pyi` is imported on first use, so that a program loads only what it calls.
__getattr__, __dir__, _names = _attach_stub(__name__, __file__)
# The subpackages are attributes, but `from mines import *` leaves them out.
__all__ = [name for name in _names if name not in ("backends", "constraints")]
