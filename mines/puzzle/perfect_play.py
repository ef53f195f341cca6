"""Perfect play without guessing, when the mines are known: open what is forced safe, and no more.

The total is called on only when the clues alone give nothing, so `used_total` says that it was
needed. The real mines serve as the backend's first model, and never as a reason.
"""

from collections.abc import Container

from mines.bits import Bits, bits_of, indices
from mines.board.grid import Grid, grid_of
from mines.board.level import Level
from mines.board.position import Position, view
from mines.board.rule import CLASSIC, variants_among
from mines.constraints.backbone import Component, independent
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells, total_is_idle
from mines.constraints.system import Clue, Forced, System
from mines.puzzle.ruled_play import RuledPlay
from mines.rectangle import frontier
from mines.rectangle.clues import clues_in_play
from mines.rectangle.tiles import sweep_board
from mines.solve.knowledge import Knowledge

_MOST_FOR_ONE_SOLVER = 100  # cells


class Stalls:
    """What the backend can add, each time that the tactics stall."""

    def __init__(self, engine: Engine, safe_only: bool) -> None:
        self.used_total = False
        self._engine, self._safe_only = engine, safe_only
        self._barren: dict[tuple[Clue, ...], Component] = {}

    def some_forced(self, system: System, mines: Container[int]) -> Forced:
        """Some forced cells: at least one, if any cell is forced. `mines` are the real ones."""
        safe: list[int] = []
        proved: list[int] = []
        barren = {}
        for key in map(tuple, independent(system.clues, self._engine)):
            # On a large board most components are as they were at the last stall.
            component = self._barren.get(key)
            if component is None:
                component = Component(key, self._engine)
                if literals := component.some_forced(mines, self._safe_only):
                    safe += component.safe_in(literals)
                    proved += component.mines_in(literals)
                    continue
            barren[key] = component
        self._barren = barren
        if safe or proved or total_is_idle(system, barren.values(), self._safe_only):
            return Forced(bits_of(safe), bits_of(proved))
        forced = forced_cells(system, self._engine)
        self.used_total |= bool(forced.safe if self._safe_only else forced.safe | forced.mines)
        return forced


class LevelPlay:
    """On any shape, under any rules. Mines are proved too, since one may show a clue."""

    def __init__(self, level: Level, engine: Engine) -> None:
        self._level, self._known = level, Knowledge(level)
        self._deadline, self._stalls = engine.deadline, Stalls(engine, safe_only=False)

    @property
    def used_total(self) -> bool:
        return self._stalls.used_total

    @property
    def decided(self) -> Bits:
        return self._level.plan.shape.full ^ self._known.sheet.hidden

    def show(self, cells: Bits) -> bool:
        """Open or mark these cells, and all that follows from them. Return whether that wins."""
        known, fresh, safe_cells = self._known, indices(cells), self._level.safe_bits.bit_count()
        while True:
            known.see(fresh)
            if len(known.sheet.safe) == safe_cells:
                return True
            if not (fresh := known.work_out(self._deadline)):
                safe, mines = self._stalls.some_forced(known.sheet.rest(), self._level.mine_set)
                if not (fresh := indices(safe | mines)):
                    return False


class Play:
    """The same on a plain rectangle, with the tactics run on bitboards."""

    def __init__(self, grid: Grid, mines: Bits, engine: Engine, use_total: bool = True) -> None:
        self.grid, self.mines, self.safe = grid, mines, grid.full ^ mines
        self.hidden, self.unproven = self.safe, mines
        self._deadline, self._use_total = engine.deadline, use_total
        self._engine, self._stalls = engine, Stalls(engine, safe_only=True)
        self.opened_without_total: Bits = 0
        """What was open when the total was first needed."""
        self.used_total = False

    def open(self, cells: Bits) -> bool:
        """Open these safe cells and all that follows from them. Return whether the game is won."""
        while cells:
            self.hidden ^= cells
            self.sweep(cells)
            cells = self.hidden and self.forced_safe()
        return not self.hidden

    def sweep(self, changed: Bits, pairs: bool = True) -> None:
        """Go on by the tactics alone, which had stalled everywhere except round these cells."""
        self.hidden, self.unproven = sweep_board(
            self.grid, self.safe, (self.hidden, self.unproven), changed, self._deadline, pairs=pairs
        )

    def show(self, cells: Bits) -> bool:
        """Begin a game with these cells open or marked, which may be none."""
        self.unproven &= ~cells
        return self.open(cells & self.safe or (self.hidden and self.forced_safe()))

    def position(self, marked: bool = False) -> Position:
        """What the player sees, with the mines proved so far if `marked`."""
        total = self.mines.bit_count() if self._use_total else None
        known = self.mines ^ self.unproven if marked else 0
        return view(self.grid, self.mines, self.safe ^ self.hidden, total, known)

    def forced_safe(self) -> Bits:
        """Some cells that are forced safe, once the tactics stall: at least one, if any is."""
        opened, found = self.safe ^ self.hidden, None
        if self._engine.is_the_default:
            found = frontier.forced_safe(
                self.grid, opened, self.hidden, self.unproven, self._use_total
            )
        safe, needs_total = found or self._ask_the_backend(opened)
        if needs_total and not self.used_total:
            self.used_total, self.opened_without_total = True, opened
        return safe

    def _ask_the_backend(self, opened: Bits) -> frontier.Safe:
        undecided = self.hidden | self.unproven
        clues = clues_in_play(self.grid, opened, undecided, self.unproven)
        left = self.unproven.bit_count() if self._use_total else None
        beside_clues = set(indices(self.unproven & self.grid.grow(opened)))
        safe = self._stalls.some_forced(System(clues, undecided, left), beside_clues).safe
        return frontier.Safe(safe, self._stalls.used_total)


def play_of(level: Level, engine: Engine, proves_mines: bool) -> LevelPlay | RuledPlay:
    """Unless it `proves_mines`, a forced mine that has no number may be left undecided."""
    is_small = level.plan.shape.full.bit_count() <= _MOST_FOR_ONE_SOLVER and not level.plan.counts
    # The tactics make little of a variant's numbers, so on a small level one solver is quicker.
    if level.rules or (is_small and variants_among(level.kinds.keys() - {CLASSIC})):
        return RuledPlay(level, engine, proves_mines)
    return LevelPlay(level, engine)


def reach(level: Level, shown: Bits, engine: Engine, proves_mines: bool = False) -> Bits:
    """The cells that are decided once play from `shown` ends. Some forced mines may be missing."""
    with engine.deadline.watching():
        if level.is_plain:
            grid = grid_of(level.rows, level.cols)
            plain = Play(grid, level.mine_bits, engine, level.tells_total)
            plain.show(shown)
            return grid.full ^ plain.hidden ^ plain.unproven
        play = play_of(level, engine, proves_mines)
        play.show(shown)
        return play.decided
