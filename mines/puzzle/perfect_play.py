"""Perfect play without guessing, when the mines are known: open what is forced safe, and no more.

The total is called on only when the clues alone give nothing, so `used_total` says that it was
needed. The real mines serve as the backend's first model, and never as a reason.
"""

from collections.abc import Container, Iterable

from mines.bits import Bits, bits_of, indices
from mines.board.grid import Grid
from mines.board.position import Position, view
from mines.board.truth import Truth
from mines.constraints.backbone import Part, independent
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells, total_is_idle
from mines.constraints.rules import Worksheet
from mines.constraints.system import Clue, Forced, System
from mines.deadline import paced
from mines.rectangle import frontier
from mines.rectangle.clues import clues_in_play
from mines.rectangle.tiles import sweep_board


class Stalls:
    """What the backend can add, each time that the rules stall."""

    def __init__(self, engine: Engine, safe_only: bool) -> None:
        self.used_total = False
        self._engine, self._safe_only = engine, safe_only
        self._barren: dict[tuple[Clue, ...], Part] = {}

    def some_forced(self, system: System, mines: Container[int]) -> Forced:
        """Some forced cells, and none only if there is none. `mines` are the real ones."""
        safe: list[int] = []
        proved: list[int] = []
        barren = {}
        for key in map(tuple, independent(system.clues, self._engine)):
            # On a large board most components are as they were at the last stall.
            part = self._barren.get(key)
            if part is None:
                part = Part(key, self._engine)
                if literals := part.some_forced(mines, self._safe_only):
                    safe += part.safe_in(literals)
                    proved += part.mines_in(literals)
                    continue
            barren[key] = part
        self._barren = barren
        if safe or proved or total_is_idle(system, barren.values(), self._safe_only):
            return Forced(bits_of(safe), bits_of(proved))
        forced = forced_cells(system, self._engine)
        self.used_total |= bool(forced.safe if self._safe_only else forced.safe | forced.mines)
        return forced


class LevelPlay:
    """On any shape, with any clues. Mines are proved too, since one may have a number."""

    def __init__(self, truth: Truth, engine: Engine) -> None:
        self.truth = truth
        self._engine, self._stalls = engine, Stalls(engine, safe_only=False)
        self._sheet = Worksheet()
        self._undecided = set(paced(indices(truth.shape.full)))
        self._safe_cells = truth.safe.bit_count()
        self._read(truth.told_clues(self._undecided))

    @property
    def used_total(self) -> bool:
        return self._stalls.used_total

    @property
    def won(self) -> bool:
        return len(self._sheet.safe) == self._safe_cells

    @property
    def decided(self) -> Bits:
        return bits_of(self._sheet.safe | self._sheet.mines)

    def show(self, cells: Bits) -> bool:
        """Open or mark these cells, and all that follows from them. Return whether that wins."""
        truth, sheet = self.truth, self._sheet
        while True:
            sheet.decide(self._undecided.intersection(indices(cells & truth.safe)), False)
            sheet.decide(self._undecided.intersection(indices(cells & truth.mines)), True)
            self._run_rules()
            if self.won:
                return True
            left = None if truth.total is None else truth.total - len(sheet.mines)
            system = System(sheet.open_clues(), bits_of(self._undecided), left)
            safe, mines = self._stalls.some_forced(system, truth.mine_set)
            if not (cells := safe | mines):
                return False

    @property
    def seen(self) -> Bits:
        """The open cells, the mines that were shown, and the proved mines that have a number."""
        return self.decided & (self.truth.safe | self.truth.numbered | self.truth.shown)

    def _run_rules(self) -> None:
        sheet, deadline = self._sheet, self._engine.deadline
        while True:
            sheet.run_singles(deadline)
            if fresh := sheet.take_news():
                self._undecided.difference_update(fresh)
                self._read(self.truth.clues(fresh, self._undecided))
            elif self.won or not sheet.take_a_pair(deadline):
                return

    def _read(self, clues: Iterable[Clue]) -> None:
        for clue in clues:
            self._sheet.add(clue)


class Play:
    """The same on a plain rectangle, with the rules run on bitboards."""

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
            self.hidden, self.unproven = sweep_board(
                self.grid, self.safe, self.hidden ^ cells, self.unproven, cells, self._deadline
            )
            cells = self.hidden and self.forced_safe()
        return not self.hidden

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
        """Some cells that are forced safe, once the rules have stalled. None only if none is."""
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


def reach(truth: Truth, shown: Bits, engine: Engine) -> Bits:
    """The cells that are decided once play from `shown` ends. Some forced mines may be missing."""
    with engine.deadline.watching():
        if isinstance(truth.shape, Grid) and truth.has_plain_numbers:
            plain = Play(truth.shape, truth.mines, engine, truth.tells_total)
            plain.show(shown)
            return truth.shape.full ^ plain.hidden ^ plain.unproven
        play = LevelPlay(truth, engine)
        play.show(shown)
        return play.decided
