"""Reasoning about "exactly k of these cells", where a cell is only an int.

The names below are public, and docs/constraints.md shows them at work.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

_HOMES = {
    "Because": "problem",
    "Oracle": "algorithms",
    "Problem": "problem",
    "check_algorithm": "contract",
}

if TYPE_CHECKING:
    from mines.constraints.algorithms import Oracle as Oracle
    from mines.constraints.contract import check_algorithm as check_algorithm
    from mines.constraints.problem import Because as Because
    from mines.constraints.problem import Problem as Problem
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
