"""Solvers for cardinality constraints. Nothing here knows about boards.

The names below are what a plug-in needs; docs/backends.md shows how to write one.
"""

from mines.backends.contract import check_backend, check_encoding
from mines.backends.protocol import UNKNOWN, UNSATISFIABLE, Backend, Cardinality, Session

__all__ = [
    "UNKNOWN",
    "UNSATISFIABLE",
    "Backend",
    "Cardinality",
    "Session",
    "check_backend",
    "check_encoding",
]
