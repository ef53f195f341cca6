"""Reason about Minesweeper: forced cells, exact chances and no-guess boards, with proof.

A cell is `(row, col)`, from 0. A `Layout` is the truth about a board, and a `Position` is what a
player sees of it. A cell is forced if it is the same in every layout that fits the position.
"""

import sys as _sys
from types import ModuleType as _Module

from lazy_loader import attach as _attach
from lazy_loader import attach_stub as _attach_stub

from mines.board.drawable import register_painter as _register_painter


def _paint(thing: object) -> str | None:
    from mines.render.svg import notebook_svg

    return notebook_svg(thing)


_register_painter(_paint)

# Each name in `__init__.pyi` is imported on first use, so that a program loads only what it calls.
__getattr__, __dir__, _names = _attach_stub(__name__, __file__)
# The subpackages are attributes, but `from mines import *` leaves them out.
__all__ = [name for name in _names if name not in ("backends", "constraints", "rules")]

# A pickle names each class's module. Where a released one is gone, `formats/pickles.py` answers.
_FORMER_CLASSES = {
    "board.level_position": ["LevelPosition"],
    "board.truth": ["Truth"],
    "logic": [],
    "logic.deduce": ["Deduction"],
    "logic.explain": ["Step"],
    "logic.odds": ["Odds"],
    "logic.probabilities": ["Chances"],
    "logic.tally": ["Tally"],
    "puzzle.checker": ["Checked"],
    "solve.argument": ["Argument", "Premise"],
    "sparse.runs": ["Runs"],
}
for _name, _classes in _FORMER_CLASSES.items():
    _module = _sys.modules[f"mines.{_name}"] = _Module(f"mines.{_name}")
    vars(_module)["__getattr__"] = _attach("mines.formats", submod_attrs={"pickles": _classes})[0]
