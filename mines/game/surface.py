"""What a game needs from a representation of its board."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence

from mines.board.cells import Cell, Window, neighbours
from mines.board.layout import Layout
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, Position, from_code_rows
from mines.board.shape import AnyCell

Opened = tuple[int, Callable[[], Iterable[AnyCell]]]
"""How many cells were opened, and a way to list them for a caller who wants to."""

HIT = "X"
_PRINTED = bytes.maketrans(bytes([*CLUES, MINE, HIDDEN, FLAG]), f"012345678{HIT}#F".encode())
_Texts = Sequence[Sequence[str]]


class Surface(ABC):
    """Which cells are still hidden. It knows nothing of winning or losing."""

    mines: frozenset[AnyCell]
    hidden_safe: int
    """How many safe cells are hidden at the start."""

    @abstractmethod
    def cell_at(self, place: Cell) -> AnyCell | None:
        """None for a hole, or a place off the board."""

    @abstractmethod
    def is_hidden(self, cell: AnyCell) -> bool: ...

    @abstractmethod
    def open(self, cell: AnyCell) -> Opened:
        """Open a hidden safe cell and, if it is a zero, its opening and the numbers round that."""

    @abstractmethod
    def counted_by(self, cell: AnyCell) -> list[AnyCell]:
        """The cells whose mines an open cell counts, which a chord on it opens."""

    def mark(self, cell: AnyCell) -> None:  # noqa: B027
        """Take note of a new flag. A cell that this makes known is no longer hidden."""

    @abstractmethod
    def position(self, flags: Collection[AnyCell], hit: AnyCell | None) -> Position: ...

    @abstractmethod
    def position_in(self, window: Window, flags: Collection[Cell], hit: Cell | None) -> Position:
        """The position of a part of the board, without what it says of the cells outside."""

    @abstractmethod
    def texts(self, window: Window, flags: Collection[Cell], hit: Cell | None) -> _Texts:
        """What each place in the window shows."""


class LayoutSurface(Surface):
    """A plain rectangle. A subclass keeps the open cells in the way that suits its size."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self.mines = layout, layout.mines
        self.hidden_safe = layout.rows * layout.cols - layout.total
        self._whole = Window(0, 0, layout.rows, layout.cols)

    @abstractmethod
    def codes(self, window: Window) -> list[bytearray]:
        """A row of position codes for each row of the window: a clue, or HIDDEN."""

    def cell_at(self, place: Cell) -> Cell | None:
        return place if self._whole.holds(place) else None

    def counted_by(self, cell: Cell) -> list[Cell]:
        return neighbours(cell, self._layout.rows, self._layout.cols)

    def position(self, flags: Collection[Cell], hit: Cell | None) -> Position:
        return from_code_rows(self._marked(self._whole, flags, hit))

    def texts(self, window: Window, flags: Collection[Cell], hit: Cell | None) -> _Texts:
        return list(map(printed, self._marked(window, flags, hit)))

    def position_in(self, window: Window, flags: Collection[Cell], hit: Cell | None) -> Position:
        rows = self._marked(window, flags, hit)
        outer = window.grown(1, self._layout.rows, self._layout.cols)
        for r, row in enumerate(self.codes(outer), outer.top):
            crosses = window.holds((r, window.left))
            for c in (0, outer.cols - 1) if crosses else range(outer.cols):
                if row[c] == HIDDEN and not window.holds((r, outer.left + c)):
                    beyond = r - window.top, outer.left + c - window.left
                    for near_r, near_c in neighbours(beyond, window.rows, window.cols):
                        if rows[near_r][near_c] in CLUES:
                            rows[near_r][near_c] = UNNUMBERED
        return from_code_rows(rows)

    def _marked(self, window: Window, flags: Collection[Cell], hit: Cell | None) -> list[bytearray]:
        rows = self.codes(window)
        for cells, code in (flags, FLAG), ([hit] if hit else [], MINE):
            for r, c in filter(window.holds, cells):
                if rows[r - window.top][c - window.left] == HIDDEN:
                    rows[r - window.top][c - window.left] = code
        return rows


def printed(codes: bytearray) -> str:
    """A character for each cell of a layout's row, in which the only known mine was hit."""
    return codes.translate(_PRINTED).decode()
