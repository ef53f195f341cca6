"""A board solved the way a person would: the easiest step first."""

from collections.abc import Collection, Iterator

from mines.bits import bits_of, indices
from mines.board.position import Position
from mines.board.truth import Truth
from mines.constraints.engine import Engine
from mines.constraints.steps import Reason, Stepper
from mines.constraints.system import System
from mines.solve.argument import Argument, argument_for
from mines.solve.explain import Step, step_of


class Walk:
    """Steps are found from the clues alone. The truth only supplies the numbers that are shown."""

    def __init__(self, truth: Truth, engine: Engine) -> None:
        """Begin with what is shown and told."""
        self.truth = truth
        self.opened: list[int] = []
        """The open cells, in the order in which they were opened."""
        self._marked: list[int] = []
        self._safe_cells = truth.safe.bit_count()
        self._mines_have_numbers = bool(truth.numbered & truth.mines)
        self._deadline = engine.deadline
        with self._deadline.watching():
            self._stepper = Stepper(System([], truth.shape.full, truth.total), engine)
            for clue in truth.told_clues(self._stepper.hidden):
                self._stepper.add(clue)
            self._mark(indices(truth.shown & truth.mines))
            self._open(indices(truth.shown & truth.safe))

    @property
    def won(self) -> bool:
        if self.truth.marks_mines:
            return not self._stepper.hidden
        return len(self.opened) == self._safe_cells

    def open(self, cells: Collection[int]) -> None:
        """Open safe cells. On a layout, zeros spread by themselves, as in the game."""
        with self._deadline.watching():
            self._open(cells)

    def next_reason(self) -> Reason | None:
        """None if the game is won or stuck. The total is kept for last, and used only if needed."""
        self._deadline.check()
        return None if self.won else self._stepper.easiest(spare_the_total=True)

    def take(self, reason: Reason) -> None:
        if reason.mines:
            self._mark(reason.mines)
        if reason.safe:
            self._open(reason.safe)

    def reasons(self) -> Iterator[Reason]:
        """Take steps until the game is won or stuck. Each has been taken when it is yielded."""
        return iter(self._take_the_next, None)

    def steps(self) -> Iterator[Step]:
        return (step_of(self.argument(reason)) for reason in self.reasons())

    def argument(self, reason: Reason) -> Argument:
        return argument_for(reason, self.truth.plan, self.truth.reading)

    def easy_cells(self) -> set[int]:
        return self._stepper.easy_cells()

    def position(self) -> Position:
        with self._deadline.watching():
            return self.truth.position(bits_of(self.opened + self._marked))

    def _take_the_next(self) -> Reason | None:
        with self._deadline.watching():
            if reason := self.next_reason():
                self.take(reason)
            return reason

    def _open(self, cells: Collection[int]) -> None:
        fresh = self.truth.opened_by(cells, self._stepper.hidden)
        self._stepper.learn(fresh, False)
        self._read(fresh)
        self.opened += fresh

    def _mark(self, mines: Collection[int]) -> None:
        self._stepper.learn(mines, True)
        if self._mines_have_numbers:
            self._read(mines)
        self._marked += mines

    def _read(self, names: Collection[int]) -> None:
        for clue in self.truth.clues(names, self._stepper.hidden):
            self._stepper.add(clue)
