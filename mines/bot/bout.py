"""One strategy's game on a plain rectangle, held as bitboards. It is lighter than a `Game`."""

from copy import copy

from mines.bits import Bits
from mines.board.cells import Cell, as_cell
from mines.board.grid import Grid
from mines.board.position import HIDDEN, Position, view
from mines.bot.player import Player
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.puzzle.perfect_play import Play
from mines.solve.probabilities import DEFAULT_TIMEOUT


class Bout:
    """Opening a mine loses, as does marking a safe cell.

    If it is `assisted`, each click is followed by every move that is forced.
    """

    def __init__(self, grid: Grid, mines: Bits, assisted: bool) -> None:
        self.grid, self.mines, self.assisted = grid, mines, assisted
        self.opened = self.marked = 0
        self.is_lost = False
        self._proved = 0  # the mines that the forced moves have found
        self._fresh_marks = 0  # those since the last click

    @property
    def is_won(self) -> bool:
        return self.opened == self.grid.full ^ self.mines

    @property
    def is_over(self) -> bool:
        return self.is_lost or self.is_won

    def with_mines(self, mines: Bits) -> "Bout":
        """The same game so far, on other mines that fit it."""
        other = copy(self)
        other.mines = mines
        return other

    def position(self) -> Position:
        """What the strategy is shown. When assisted, its marks last only until its next click."""
        return self._view(self._proved | self._fresh_marks if self.assisted else self.marked)

    def all_that_is_known(self) -> Position:
        return self._view(self._proved | self.marked)

    def ask(self, player: Player) -> tuple[bool, Cell]:
        """The player's move: whether it marks a mine, and where. It is not made yet."""
        position = self.position()
        is_mine, answer = False, player(position)
        if isinstance(answer, list | tuple) and len(answer) == 3:
            is_mine, *answer = answer
        cell = as_cell(answer, position.rows, position.cols, "the strategy's move")
        if position.codes[self.grid.index(cell)] != HIDDEN:
            raise InvalidInput(f"the strategy named {cell}, which is not hidden")
        return bool(is_mine), cell

    def make(self, is_mine: bool, cell: Cell) -> None:
        bit = 1 << self.grid.index(cell)
        if is_mine != bool(bit & self.mines):
            self.is_lost = True
        elif is_mine:
            self.marked |= bit
            self._fresh_marks |= bit
        elif self.assisted:
            self._play_on_from(bit)
        else:
            self._flood(bit)

    def _play_on_from(self, cell: Bits) -> None:
        # `Play` knows the mines only to be quick: it opens just what the position forces.
        play = Play(self.grid, self.mines, Engine.of("pysat", DEFAULT_TIMEOUT))
        play.hidden ^= self.opened
        play.unproven ^= self._proved
        play.open(cell)
        self.opened, self._proved = play.safe ^ play.hidden, self.mines ^ play.unproven
        self._fresh_marks = 0

    def _flood(self, cells: Bits) -> None:
        zeros = self.grid.full ^ self.grid.grow(self.mines)
        while cells:
            self.opened |= cells
            cells = self.grid.grow(cells & zeros) & ~self.opened

    def _view(self, known: Bits) -> Position:
        return view(self.grid, self.mines, self.opened, self.mines.bit_count(), known)
