"""Perfect play without guessing, on a known layout."""

from mines.bits import Bits, bits_of, indices
from mines.board.grid import Grid
from mines.board.position import Position, view
from mines.constraints.backbone import Part, independent
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells, total_is_idle
from mines.constraints.system import Clue, System
from mines.rectangle.clues import clues_in_play
from mines.rectangle.tiles import sweep_board


class Play:
    """Opens every cell that is forced safe, and no other.

    The total is called on only when the clues alone give nothing, so `used_total` says that it
    was needed.
    """

    def __init__(self, grid: Grid, mines: Bits, engine: Engine, use_total: bool = True) -> None:
        self.grid, self.mines, self.safe = grid, mines, grid.full ^ mines
        self.hidden, self.unproven = self.safe, mines
        self.used_total = False
        self._engine, self._use_total = engine, use_total
        self._barren: dict[tuple[Clue, ...], Part] = {}

    def open(self, cells: Bits) -> bool:
        """Open these safe cells and all that follows from them. Return whether the game is won."""
        while cells:
            self.hidden, self.unproven = sweep_board(
                self.grid,
                self.safe,
                self.hidden ^ cells,
                self.unproven,
                cells,
                self._engine.deadline,
            )
            cells = self.hidden and self.forced_safe()
        return not self.hidden

    def position(self, marked: bool = False) -> Position:
        """What the player sees, with the mines proved so far if `marked`."""
        total = self.mines.bit_count() if self._use_total else None
        known = self.mines ^ self.unproven if marked else 0
        return view(self.grid, self.mines, self.safe ^ self.hidden, total, known)

    def forced_safe(self) -> Bits:
        """Ask the backend, once the rules have stalled. The layout serves as its first model."""
        undecided = self.hidden | self.unproven
        clues = clues_in_play(self.grid, self.safe ^ self.hidden, undecided, self.unproven)
        mines = set(indices(self.unproven & self.grid.grow(self.safe ^ self.hidden)))
        safe: list[int] = []
        barren = {}
        for key in map(tuple, independent(clues, self._engine)):
            # On a large board most components are as they were at the last stall.
            part = self._barren.get(key)
            if part is None:
                part = Part(key, self._engine)
                if literals := part.forced_safe(mines):
                    safe += part.safe_in(literals)
                    continue
            barren[key] = part
        self._barren = barren
        if safe or not self._use_total:
            return bits_of(safe)

        system = System(clues, undecided, self.unproven.bit_count())
        if total_is_idle(system, barren.values(), safe_only=True):
            return 0
        cells = forced_cells(system, self._engine).safe
        self.used_total |= bool(cells)
        return cells
