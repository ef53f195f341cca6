"""The rules of the game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from random import Random
from typing import get_args

from mines.board.cells import Cell, Window, as_cell, as_count, as_int, as_list, as_size, neighbours
from mines.board.grid import MAX_CELLS
from mines.board.layout import Layout, as_layout
from mines.board.placing import FirstClick, Seed, as_mine_count, random_mines, rng_for, spared_cells
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, Position, from_code_rows
from mines.errors import InvalidInput
from mines.game.dense import DenseSurface
from mines.game.record import Act
from mines.game.surface import Opened, Surface

_PRINTED = bytes.maketrans(bytes([*CLUES, MINE, HIDDEN, FLAG]), b"012345678X#F")


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class Change:
    """What a move did: how many safe cells it opened, and the mine that it hit, if any.

    It is false if the move did nothing. Iterating lists the cells that were opened.
    """

    opened: int = 0
    hit: Cell | None = None
    _lists: Sequence[Callable[[], Iterable[Cell]]] = field(default=(), repr=False, compare=False)

    def __iter__(self) -> Iterator[Cell]:
        return chain.from_iterable(cells() for cells in self._lists)

    def __bool__(self) -> bool:
        return self.opened > 0 or self.hit is not None


class Game:
    """A game on a board of any size. A move that is not legal changes nothing."""

    def __init__(self, layout: Layout) -> None:
        self.rows, self.cols = as_layout(layout).rows, layout.cols
        self.total = len(layout.mines)
        self._lay(layout)
        self._pending: tuple[Random, FirstClick] | None = None
        self._flags: set[Cell] = set()
        self._opened = 0
        self._hit: Cell | None = None
        self._acts: list[Act] = []

    @classmethod
    def new(
        cls, rows: int, cols: int, count: int, *, seed: Seed = None, first_click: FirstClick = "any"
    ) -> "Game":
        """A game with `count` mines at random.

        With `first_click` "safe" or "opening", the mines are placed at the first click, away from
        that cell or from its neighbours too.
        """
        rows, cols = as_size(rows, cols)
        if first_click not in get_args(FirstClick):
            raise InvalidInput(
                f"first_click must be 'any', 'safe' or 'opening', not {first_click!r}"
            )
        if first_click == "any":
            return cls(Layout(rows, cols, random_mines(rows, cols, count, rng_for(seed))))
        most_spared = len(spared_cells(rows, cols, (rows // 2, cols // 2), first_click))
        game = cls(Layout(rows, cols, []))
        game.total = as_mine_count(count, rows, cols, most_spared)
        game._pending = rng_for(seed), first_click
        return game

    @property
    def layout(self) -> Layout | None:
        """Where the mines are, or None while they wait for the first click."""
        return None if self._pending else self._layout

    @property
    def status(self) -> Status:
        if self._hit is not None:
            return Status.LOST
        won = 0 < self._opened == self.rows * self.cols - self.total
        return Status.WON if won else Status.PLAYING

    @property
    def flags(self) -> frozenset[Cell]:
        """The flags that stand. A flood sweeps away those in its path."""
        return frozenset(cell for cell in self._flags if not self._surface.is_open(cell))

    def click(self, row: int, col: int) -> Change:
        """Open a hidden cell that has no flag."""
        cell = self._target(row, col)
        if cell is None or cell in self._flags:
            return Change()
        if self._pending:
            rng, rule = self._pending
            spared = spared_cells(self.rows, self.cols, cell, rule)
            mines = random_mines(self.rows, self.cols, self.total, rng, spared)
            self._lay(Layout(self.rows, self.cols, mines, start=cell))
            self._pending = None
        return self._open(Act("click", *cell), [cell])

    def flag(self, row: int, col: int) -> bool:
        """Put a flag on a hidden cell, or take it off. Return whether that was done."""
        cell = self._target(row, col)
        if cell is None or self._surface.is_open(cell):
            return False
        self._flags ^= {cell}
        self._acts.append(Act("flag", *cell))
        return True

    def chord(self, row: int, col: int) -> Change:
        """On a number with that many flags round it, open its other neighbours."""
        cell = self._target(row, col)
        if cell is None or not self._surface.is_open(cell):
            return Change()
        around = {c for c in neighbours(cell, self.rows, self.cols) if not self._surface.is_open(c)}
        if len(around & self._flags) != len(around & self._layout.mines):
            return Change()
        return self._open(Act("chord", *cell), sorted(around - self._flags))

    def print_board(self, *, window: Sequence[int] | None = None) -> str:
        """The board, or the window (top, left, rows, cols) of it, as text.

        `#` is hidden, `0` to `8` a number, `F` a flag and `X` the mine that was hit.
        """
        return "\n".join(map(printed_row, self._codes(self._window(window))))

    printBoard = print_board

    @property
    def position(self) -> Position:
        """What the player sees, with the total. A mine that was hit is a known mine."""
        return from_code_rows(self._codes(self._window(None)), self.total)

    def position_in(self, window: Sequence[int]) -> Position:
        """The position inside (top, left, rows, cols), with cells counted from its corner.

        What is deduced from it holds on the whole board, because it drops what speaks of cells
        outside: the total, and each number that touches an unopened cell out there.
        """
        inner = self._window(window)
        outer = inner.grown(1, self.rows, self.cols)
        if inner == outer:
            return self.position
        rows = self._codes(inner)
        for r, row in enumerate(self._surface.codes(outer), outer.top):
            crosses = inner.holds((r, inner.left))
            for c in (0, outer.cols - 1) if crosses else range(outer.cols):
                if row[c] == HIDDEN and not inner.holds((r, outer.left + c)):
                    beyond = r - inner.top, outer.left + c - inner.left
                    for near_r, near_c in neighbours(beyond, inner.rows, inner.cols):
                        if rows[near_r][near_c] in CLUES:
                            rows[near_r][near_c] = UNNUMBERED
        return from_code_rows(rows)

    def _lay(self, layout: Layout) -> None:
        self._layout = layout
        self._surface: Surface
        if self.rows * self.cols <= MAX_CELLS:
            self._surface = DenseSurface(layout)
        else:
            from mines.game.sparse import SparseSurface

            self._surface = SparseSurface(layout)

    def _target(self, row: int, col: int) -> Cell | None:
        cell = as_int(row, "the row"), as_int(col, "the column")
        on_board = 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols
        return cell if on_board and self.status is Status.PLAYING else None

    def _open(self, act: Act, cells: list[Cell]) -> Change:
        floods: list[Opened] = []
        for cell in cells:
            if cell in self._layout.mines:
                self._hit = self._hit or cell
            elif not self._surface.is_open(cell):
                floods.append(self._surface.open(cell))
        opened = sum(count for count, _ in floods)
        self._opened += opened
        if opened or self._hit:
            self._acts.append(act)
        return Change(opened, self._hit, [cells for _, cells in floods])

    def _window(self, given: Sequence[int] | None) -> Window:
        """Check a window, and cut it off at the board's far edges."""
        parts = [0, 0, self.rows, self.cols] if given is None else as_list(given, "a window")
        if len(parts) != 4:
            raise InvalidInput(f"a window is (top, left, rows, cols), not {given!r}")
        corner = as_cell(parts[:2], self.rows, self.cols, "the window's corner")
        size = as_count(parts[2], "the window's rows", 1), as_count(parts[3], "its columns", 1)
        window = Window(*corner, *size).grown(0, self.rows, self.cols)
        if window.rows * window.cols > MAX_CELLS:
            raise InvalidInput(
                f"{window.rows:,} x {window.cols:,} cells are too many to show (the limit is "
                f"{MAX_CELLS:,}); use print_board(window=...) or position_in(...) with a window "
                "(top, left, rows, cols)"
            )
        return window

    def _codes(self, window: Window) -> list[bytearray]:
        rows = self._surface.codes(window)
        for cells, code in (self._flags, FLAG), ([self._hit] if self._hit else [], MINE):
            for r, c in filter(window.holds, cells):
                if rows[r - window.top][c - window.left] == HIDDEN:
                    rows[r - window.top][c - window.left] = code
        return rows


def acts_of(game: Game) -> list[Act]:
    """The moves so far that changed something."""
    return list(game._acts)


def printed_row(codes: bytearray) -> str:
    return " ".join(codes.translate(_PRINTED).decode())
