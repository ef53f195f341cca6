"""The parts that a clue is made of, beyond its count.

Each kind of part can say whether a layout meets it (`holds`), what is left of it once some cells
are decided (`narrowed`), and how a backend is told of it (`encode`).
"""

from mines.constraints.parts.connection import Connection
from mines.constraints.parts.equal import Equal
from mines.constraints.parts.patterns import Patterns
from mines.constraints.parts.sums import Sum
from mines.constraints.parts.table import Table

__all__ = ["Connection", "Equal", "Part", "Patterns", "Sum", "Table", "WidePart"]

WidePart = Patterns | Equal | Connection
"""These may reach across the board, so each can also be weakened by `ignoring` some cells."""

Part = Sum | Table | WidePart
