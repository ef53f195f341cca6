"""Solvers for cardinality constraints. Nothing here knows about boards.

The names below are what a plug-in needs; docs/backends.md shows how to write one.
"""

from mines.backends.protocol import UNKNOWN, UNSATISFIABLE, Backend, Cardinality, Session
from mines.backends.registry import get_backend

__all__ = ["UNKNOWN", "UNSATISFIABLE", "Backend", "Cardinality", "Session", "get_backend"]
