"""A layout solved the way a person would: the easiest step first."""

from collections.abc import Iterable, Iterator

from mines.bits import bits_of
from mines.board.grid import grid_of
from mines.board.layout import Layout
from mines.board.position import Position, view
from mines.constraints.engine import Engine
from mines.constraints.steps import Reason, Stepper
from mines.constraints.system import System
from mines.solve.explain import Step, step_of


class Walk:
    """Steps are found from the clues alone. The layout only supplies the numbers opened."""

    def __init__(self, layout: Layout, engine: Engine, use_total: bool = True) -> None:
        self.grid = grid = grid_of(layout.rows, layout.cols)
        self.mines = grid.bits(layout.mines)
        self.numbers = grid.numbers(self.mines)
        self.opened: list[int] = []
        """The open cells, in the order in which they were opened."""
        self._total = len(layout.mines) if use_total else None
        self._safe_cells = grid.rows * grid.cols - len(layout.mines)
        self._stepper = Stepper(System([], grid.full, self._total), engine)
        self._deadline = engine.deadline
        self._marked: set[int] = set()

    @property
    def won(self) -> bool:
        return len(self.opened) == self._safe_cells

    def open(self, cells: Iterable[int]) -> None:
        """Open safe cells. Zeros spread by themselves, as in the game."""
        stepper, hidden, around = self._stepper, self._stepper.hidden, self.grid.around
        fresh = list(cells)
        for at in fresh:
            stepper.learn(at, False)
        for at in fresh:
            if not self.numbers[at]:
                for near in [at + d for d in around if at + d in hidden]:
                    stepper.learn(near, False)
                    fresh.append(near)
        for at in fresh:
            block = [at + d for d in around]
            if near_cells := hidden.intersection(block):
                stepper.add(
                    at, near_cells, self.numbers[at] - len(self._marked.intersection(block))
                )
        self.opened += fresh

    def reasons(self) -> Iterator[Reason]:
        """Take steps until the game is won or stuck. Each has been taken when it is yielded.

        The total is kept for last, so it is used only if it is needed.
        """
        while not self.won and (reason := self._stepper.easiest(spare_the_total=True)):
            self._deadline.check()
            for at in reason.mines:
                self._stepper.learn(at, True)
            self._marked.update(reason.mines)
            if reason.safe:
                self.open(reason.safe)
            yield reason

    def steps(self) -> Iterator[Step]:
        return (step_of(reason, self.grid, self.numbers) for reason in self.reasons())

    def position(self) -> Position:
        return view(self.grid, self.mines, bits_of(self.opened), self._total, bits_of(self._marked))


def started(layout: Layout, engine: Engine, use_total: bool = True) -> Walk:
    """A walk with the layout's start open."""
    assert layout.start is not None
    walk = Walk(layout, engine, use_total)
    walk.open([walk.grid.index(layout.start)])
    return walk
