"""What a game needs from a representation of its board."""

from collections.abc import Callable, Iterable
from typing import Protocol

from mines.board.cells import Cell, Window

Opened = tuple[int, Callable[[], Iterable[Cell]]]
"""How many cells were opened, and a way to list them for a caller who wants to."""


class Surface(Protocol):
    """Which safe cells are open. It knows nothing of flags, winning or losing."""

    def is_open(self, cell: Cell) -> bool: ...

    def open(self, cell: Cell) -> Opened:
        """Open a hidden safe cell and, if it is a zero, its region and the numbers round that."""

    def codes(self, window: Window) -> list[bytearray]:
        """A row of position codes for each row of the window: a clue, or HIDDEN."""
