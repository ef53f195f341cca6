"""Why a cell is forced, or why it is not."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.board.drawable import Drawable
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.position import FLAG, HIDDEN, Position
from mines.board.shape import AnyCell, label
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.steps import Reason, Stepper, reason_for
from mines.constraints.system import Impossible
from mines.constraints.tactics import Worksheet
from mines.constraints.trim import trimmed
from mines.deadline import Deadline
from mines.errors import InvalidInput
from mines.solve.lines import Line, lines_for
from mines.solve.reasoning import Argument, argument_for
from mines.solve.seam import blaming, completed, engine_for, system_of, view_within
from mines.solve.sentences import sentence
from mines.solve.technique import Technique, technique_of


@dataclass(frozen=True)
class Step(Drawable):
    """`clues` and `counts`, with the total if `uses_total`, force `safe` and `mines`.

    `reason` says how in brief, `argument` says it in full, and `technique` is what players call it.
    For a cell that is not forced nothing is decided, and `layouts` holds two that fit: one in which
    the cell is safe, and one in which it is a mine.
    """

    safe: frozenset[AnyCell]
    mines: frozenset[AnyCell]
    clues: frozenset[AnyCell]
    uses_total: bool
    reason: str
    layouts: tuple[Layout | Level, ...] = ()
    _position: Position | None = field(default=None, repr=False, compare=False)
    _argument: Argument | None = field(default=None, repr=False, compare=False)

    @property
    def counts(self) -> tuple[str, ...]:
        """The told counts that it uses, such as "row 3", and the demands of board rules."""
        premises = self._argument.premises if self._argument else ()
        return tuple(premise.told.words for premise in premises if premise.told)

    @property
    def technique(self) -> Technique | None:
        return technique_of(self._argument) if self._argument else None

    @property
    def argument(self) -> tuple[str, ...]:
        """Sentences, each of which follows from those before. They are found when first read."""
        return tuple(line.text for line in self._lines) or (self.reason,)

    @cached_property
    def _lines(self) -> tuple[Line, ...]:
        return lines_for(self._argument) if self._argument else ()

    def __str__(self) -> str:
        return self.reason


def explain(
    position: Position | Level,
    *,
    cell: AnyCell | None = None,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> Step | None:
    """The easiest next step, or None if nothing is forced. With `cell`, the step for that cell.

    Easiest means fewest clues, with the total counting as one.
    """
    engine = engine_for(position, backend, timeout)
    view = view_within(position, engine)
    shape = view.plan.shape
    at = None if cell is None else shape.find(cell, "the cell")
    if at is not None and view.codes[at] not in (HIDDEN, FLAG):
        raise InvalidInput(f"{label(shape.cell(at))} is not a hidden cell")
    with blaming(view, engine):
        system = system_of(view)
        mines = find_mines(system, engine)
        if at is None:
            reason = Stepper(Worksheet(system), engine).easiest()
            return reason and step_in(view, reason, engine)
        is_mine = bool(mines >> at & 1)
        try:
            rival = find_mines(system.assuming(at, not is_mine), engine, prefer=mines)
        except Impossible:
            return step_in(view, reason_for(system, [at], engine), engine)
        if_safe, if_mine = (rival, mines) if is_mine else (mines, rival)
        layouts = completed(view, if_safe), completed(view, if_mine)
    name = label(shape.cell(at)).replace("tile", "Tile", 1)
    text = f"{name} is not forced: it is safe in one layout that fits and a mine in another."
    return Step(
        safe=frozenset(),
        mines=frozenset(),
        clues=frozenset(),
        uses_total=False,
        reason=text,
        layouts=layouts,
        _position=view,
    )


def step_in(position: Position, reason: Reason, engine: Engine) -> Step:
    with engine.deadline.watching():
        reason = trimmed(reason, position.cells_with(HIDDEN, FLAG), engine)
    return step_of(argument_for(reason, position.plan, position.reading), position)


def step_of(argument: Argument, position: Position | None = None) -> Step:
    return Step(
        safe=frozenset(argument.safe),
        mines=frozenset(argument.mines),
        clues=frozenset(premise.place for premise in argument.premises if not premise.told),
        uses_total=argument.mines_left is not None,
        reason=sentence(argument),
        _position=position,
        _argument=argument,
    )


def argument_of(step: Step) -> Argument | None:
    """None for a step that decides nothing."""
    return step._argument


def lines_of(step: Step) -> tuple[Line, ...]:
    """The sentences of `Step.argument`, with their cells. Empty for a step that decides nothing."""
    return step._lines


def argued(steps: Sequence[Step], deadline: Deadline) -> list[Step]:
    """The steps, with their arguments found in time, and not whenever they are first read."""
    with deadline.watching():
        for step in steps:
            if step._argument and not step._argument.is_simple:
                lines_of(step)
    return list(steps)


def in_full(step: Step) -> list[str]:
    """The argument, to print. What follows from a supposition is indented under it."""
    return ["  " * (line.depth - line.supposes) + line.text for line in lines_of(step)] or [
        step.reason
    ]
