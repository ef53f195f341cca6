"""What a rule that is not local is written with, gathered from the layers below."""

from mines.board.rule import BoardRule, Demand, NumberKind, Reading
from mines.constraints.parts import Connection, Patterns, Sum, Table
from mines.constraints.system import Clue

__all__ = [
    "BoardRule",
    "Clue",
    "Connection",
    "Demand",
    "NumberKind",
    "Patterns",
    "Reading",
    "Sum",
    "Table",
]
