"""A board solved the way a person would: the easiest step first."""

from collections.abc import Collection, Iterator

from mines.bits import Bits, indices
from mines.board.boards import as_board, completing
from mines.board.cells import as_flag, brief
from mines.board.level import Level
from mines.board.position import Position
from mines.board.shape import AnyCell, flood
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.steps import Reason, Stepper
from mines.constraints.trim import is_wide, trimmed
from mines.errors import InvalidInput
from mines.puzzle.verify import ready_to_play
from mines.solve.explain import Step, step_of
from mines.solve.knowledge import Knowledge
from mines.solve.reasoning import Argument, argument_for
from mines.solve.seam import blaming, system_of


class Walk:
    """Steps are found from the clues alone. The level only supplies the numbers that are shown.

    With `floods`, as on a layout, the shown cell is a click and a zero opens its neighbours by
    itself. Otherwise that is a step. With `marks_mines`, as in a pencil puzzle, the mines must be
    proved too before it is won.
    """

    def __init__(
        self, level: Level, engine: Engine, *, floods: bool = False, marks_mines: bool = False
    ) -> None:
        self.level, self.engine, self.floods, self.marks_mines = level, engine, floods, marks_mines
        self.opened: list[int] = []
        """The open cells, in the order in which they were opened."""
        self._safe_cells, self._deadline = level.safe_bits.bit_count(), engine.deadline
        with self._deadline.watching():
            self._known = Knowledge(level)
            self._stepper = Stepper(self._known.sheet, engine)
            self._known.see(indices(level.shown_bits & level.mine_bits))
            self._open(indices(level.shown_bits & level.safe_bits))

    @property
    def won(self) -> bool:
        if self.marks_mines:
            return not self._known.undecided
        return len(self.opened) == self._safe_cells

    @property
    def decided(self) -> Bits:
        return self.level.plan.shape.full ^ self._known.sheet.hidden

    def open(self, cells: Collection[int]) -> None:
        """Open safe cells that were not deduced."""
        with self._deadline.watching():
            self._open(cells)

    def next_reason(self) -> Reason | None:
        """None if the game is won or stuck. The total is kept for last, and used only if needed."""
        self._deadline.check()
        return None if self.won else self._stepper.easiest(spare_the_total=True)

    def take(self, reason: Reason) -> None:
        if reason.mines:
            self._known.see(reason.mines)
        if reason.safe:
            self._open(reason.safe)

    def reasons(self) -> Iterator[Reason]:
        """Take steps until the game is won or stuck. Each has been taken when it is yielded."""
        return iter(self._take_the_next, None)

    def steps(self) -> Iterator[Step]:
        return (step_of(self.argument(reason)) for reason in self.reasons())

    def argument(self, reason: Reason) -> Argument:
        return argument_for(reason, self.level.plan, self.level.reading)

    def easy_cells(self) -> set[int]:
        return self._stepper.easy_cells()

    def position(self) -> Position:
        with self._deadline.watching():
            return self.level.view(self.decided)

    def _take_the_next(self) -> Reason | None:
        with self._deadline.watching():
            if reason := self.next_reason():
                if any(map(is_wide, reason.clues)):
                    reason = trimmed(reason, self._known.sheet.hidden, self.engine)
                self.take(reason)
            return reason

    def _open(self, cells: Collection[int]) -> None:
        if self.floods and any(map(self.level.is_zero, cells)):
            is_hidden = self._known.undecided.__contains__
            cells = flood(self.level.plan.shape, cells, self.level.is_zero, is_hidden)
        self._known.see(cells)
        self.opened += cells


def walk_of(
    board: object, engine: Engine, start: AnyCell | None = None, use_total: bool = True
) -> Walk:
    """The solve of a layout, of a level, or of a position as a pencil puzzle."""
    if not isinstance(board, Position):
        given = as_board(board, start)
        level = ready_to_play(given, use_total, engine)
        return Walk(level, engine, floods=given.starts_with_a_click)
    if start is not None:
        raise InvalidInput(f"a pencil puzzle has no start, and {brief(start)} was given")
    puzzle = board if as_flag(use_total, "use_total") else board.with_total(None)
    with blaming(puzzle, engine):
        level = completing(puzzle, find_mines(system_of(puzzle), engine), as_pencil=True)
    return Walk(level, engine, marks_mines=True)
