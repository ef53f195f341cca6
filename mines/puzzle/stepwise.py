"""A board solved the way a person would: the easiest step first."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from mines.bits import Bits, indices
from mines.board.boards import Board, as_board, as_level, completing
from mines.board.cells import as_flag, brief
from mines.board.grid import check_solvable_size
from mines.board.level import Level
from mines.board.position import Position
from mines.board.shape import AnyCell, flood
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.steps import Reason, Stepper
from mines.constraints.trim import is_wide, trimmed
from mines.errors import InvalidInput
from mines.puzzle.score import rating_of
from mines.puzzle.verify import ready_to_play, verify_with
from mines.solve.explain import Step, step_of
from mines.solve.knowledge import Knowledge
from mines.solve.reasoning import Argument, argument_for
from mines.solve.seam import blaming, system_of
from mines.solve.waves import Wave, easiest_wave


class Walk:
    """Steps are found from the clues alone. The level only supplies the numbers that are shown.

    With `floods`, as on a layout, the shown cell is a click and a zero opens its neighbours by
    itself. Otherwise that is a step. With `marks_mines`, as in a pencil puzzle, the mines must be
    proved too before it is won. `in_waves`, its steps are those that the score is made from.
    """

    def __init__(
        self,
        level: Level,
        engine: Engine,
        *,
        floods: bool = False,
        marks_mines: bool = False,
        in_waves: bool = False,
    ) -> None:
        self.in_waves = in_waves
        self.level, self.engine, self.floods, self.marks_mines = level, engine, floods, marks_mines
        self.opened: list[int] = []
        """The open cells, in the order in which they were opened."""
        self.wave_starts: dict[int, Wave] = {}
        """`in_waves`, each wave so far, by the number of steps that came before it."""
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

    def afresh(self) -> "Walk":
        """The same solve, back at its start."""
        return Walk(self.level, self.engine, floods=self.floods, marks_mines=self.marks_mines)

    def open(self, cells: Collection[int]) -> None:
        """Open safe cells that were not deduced."""
        with self._deadline.watching():
            self._open(cells)

    def next_reason(self) -> Reason | None:
        """None if the game is won or stuck. The total is kept for last, and used only if needed."""
        self._deadline.check()
        return None if self.won else self._stepper.easiest(spare_the_total=True)

    def take(self, move: Reason | Wave) -> None:
        if move.mines:
            self._known.see(move.mines)
        if move.safe:
            self._open(move.safe)

    def waves(self) -> Iterator[Wave]:
        """Take waves until the game is won or stuck. Each has been taken when it is yielded."""
        while True:
            with self._deadline.watching():
                if not (wave := self._next_wave()):
                    return
                self.take(wave)
            yield wave

    def reasons(self) -> Iterator[Reason]:
        """Take steps until the game is won or stuck. Each has been taken when it is yielded."""
        return iter(self._take_the_next, None)

    def steps(self) -> Iterator[Step]:
        if self.in_waves:
            return self._steps_of_waves()
        return (step_of(self.argument(reason)) for reason in self.reasons())

    def argument(self, reason: Reason) -> Argument:
        return argument_for(reason, self.level.plan, self.level.reading)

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

    def _next_wave(self) -> Wave | None:
        self._deadline.check()
        return None if self.won else easiest_wave(self._stepper, self.argument)

    def _steps_of_waves(self) -> Iterator[Step]:
        """A move is argued from where its wave began, and decides the cells that are still left."""
        undecided, cell = self._known.undecided, self.level.plan.shape.cell
        taken = 0
        while wave := self._next_wave():
            self.wave_starts[taken] = wave
            hidden = self._known.sheet.hidden if wave.technique != "one-clue" else 0
            for reason in wave.reasons:
                safe, mines = (undecided.intersection(some) for some in (reason.safe, reason.mines))
                if safe or mines:
                    whole = trimmed(reason, hidden, self.engine)
                    step = step_of(self.argument(whole))
                    self.take(reason._replace(safe=sorted(safe), mines=sorted(mines)))
                    taken += 1
                    yield replace(
                        step, safe=frozenset(map(cell, safe)), mines=frozenset(map(cell, mines))
                    )

    def _open(self, cells: Collection[int]) -> None:
        if self.floods and any(map(self.level.is_zero, cells)):
            is_hidden = self._known.undecided.__contains__
            cells = flood(self.level.plan.shape, cells, self.level.is_zero, is_hidden)
        self._known.see(cells)
        self.opened += cells


def walk_of(
    board: object,
    engine: Engine,
    start: AnyCell | None = None,
    use_total: bool = True,
    in_waves: bool = False,
) -> Walk:
    """The solve of a layout, of a level, or of a position as a pencil puzzle."""
    if not isinstance(board, Position):
        given = as_board(board, start)
        if in_waves and given.lacks_a_start:
            given = _with_the_scored_start(given, use_total, engine)
        level = ready_to_play(given, use_total, engine)
        return Walk(level, engine, floods=given.starts_with_a_click, in_waves=in_waves)
    if start is not None:
        raise InvalidInput(f"a pencil puzzle has no start, and {brief(start)} was given")
    puzzle = board if as_flag(use_total, "use_total") else board.with_total(None)
    with blaming(puzzle, engine):
        level = completing(puzzle, find_mines(system_of(puzzle), engine), as_pencil=True)
    return Walk(level, engine, marks_mines=True, in_waves=in_waves)


def _with_the_scored_start(board: Board, use_total: bool, engine: Engine) -> Board:
    """The largest opening that works, without the total if any does, and the easiest of equals.

    The start that `verify` picks is the first in reading order, which changes as a board is turned.
    """
    check_solvable_size(board.rows, board.cols)
    starts = (
        verify_with(board, False, engine).starts or verify_with(board, use_total, engine).starts
    )
    if not starts:
        return board
    level = as_level(board)

    def size(start: AnyCell) -> int:
        shape = level.plan.shape
        return len(flood(shape, [shape.index(start)], level.is_zero, lambda _: True))

    def rating(start: AnyCell) -> tuple[object, ...]:
        return rating_of(walk_of(board, engine, start, use_total).waves()).as_a_key()

    sizes = dict(zip(starts, map(size, starts), strict=True))
    most = max(sizes.values())
    largest = [start for start in starts if sizes[start] == most]
    return as_board(board, min(largest, key=rating) if len(largest) > 1 else largest[0])
