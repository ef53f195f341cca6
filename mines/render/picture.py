"""What is to be drawn, whether as text or as SVG."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, get_args

from mines.bits import Bits
from mines.board.boards import as_level
from mines.board.drawable import backdrop
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.plan import Plan
from mines.board.position import MINE, Position
from mines.board.rule import MAX_WINDOW, Demand
from mines.board.shape import AnyCell
from mines.errors import InvalidInput
from mines.solve.deduce import Deduction
from mines.solve.explain import Step, argument_of
from mines.solve.probabilities import Chances
from mines.solve.reasoning import Argument

Mark = Literal["among", "safe", "mine", "clue", "wrong", "pick"]
"""A cell that a board rule speaks of in a step, one forced safe, a forced mine, a clue behind a
step, a wrong flag, and a cell being pointed at."""


@dataclass(frozen=True)
class Picture:
    position: Position
    marks: Mapping[AnyCell, Mark] = field(default_factory=dict)
    chances: Mapping[AnyCell, float | Fraction] = field(default_factory=dict)
    caption: str = ""
    counts: tuple[str, ...] = ()  # the told counts behind a step
    origin: tuple[int, int] = (0, 0)  # where the position's corner lies, if it is part of a board
    part: Bits | None = None  # the cells to draw, if not all

    @property
    def blocks_used(self) -> set[int]:
        """The indices of the cells that bear one of the `counts`, as Mosaic's cells do."""
        plan = self.position.plan
        bearers = (plan.bearer(count) for count in plan.counts if count.words in self.counts)
        return {at for at in bearers if at is not None}

    def cells_marked(self, mark: Mark) -> frozenset[AnyCell]:
        return frozenset(cell for cell in self.marks if self.marks[cell] == mark)


def marks(**cells: Iterable[AnyCell]) -> dict[AnyCell, Mark]:
    """`marks(safe=..., clue=...)`. Where two name one cell, the later kind in `Mark` wins."""
    return {cell: kind for kind in get_args(Mark) for cell in cells.get(kind, ())}


def demanded(argument: Argument | None, plan: Plan) -> set[AnyCell]:
    """The cells that an argument's board rules speak of.

    A small window is marked whole, since its decided cells are part of the reason. Of a demand
    on more, or on the whole board, only the cells that the argument needs are marked.
    """
    cells: set[AnyCell] = set()
    most = min(MAX_WINDOW, plan.shape.full.bit_count() - 1)
    for premise in argument.premises if argument else ():
        if isinstance(demand := premise.told, Demand):
            is_small = len(demand.cells) <= most
            cells.update(map(plan.shape.cell, demand.cells) if is_small else premise.cells)
    return cells


def reason_cells(step: Step | None) -> dict[str, Iterable[AnyCell]]:
    """The cells of a step's reason, as `marks` takes them."""
    if step is None:
        return {}
    return {"clue": step.clues, "among": demanded(argument_of(step), backdrop(step).plan)}


def picture_of(thing: object) -> Picture:
    if isinstance(thing, Layout | Level):
        level = as_level(thing)
        return Picture(level.view(level.plan.shape.full), marks(pick=level.shown))
    if isinstance(thing, Position):
        return Picture(thing)
    if isinstance(thing, Deduction):
        return Picture(backdrop(thing), marks(safe=thing.safe, mine=thing.mines))
    if isinstance(thing, Step) and backdrop(thing):
        shown = marks(safe=thing.safe, mine=thing.mines, **reason_cells(thing))
        return Picture(backdrop(thing), shown, caption=thing.reason, counts=thing.counts)
    if isinstance(thing, Chances):
        safe, mines = ([cell for cell in thing if thing[cell] == sure] for sure in (0, 1))
        return Picture(backdrop(thing), marks(safe=safe, mine=mines), thing)
    raise InvalidInput(f"a {type(thing).__name__} with no position cannot be drawn")


def rivals(position: Position, layouts: Iterable[Layout | Level]) -> list[Picture]:
    """Two layouts laid over the position that both fit, with their differences pointed at."""
    a, b = (layout.mines - position.known_mines for layout in layouts)
    return [
        Picture(position.marked(mines, MINE), marks(pick=a ^ b), caption=f"Layout {name}")
        for name, mines in (("A", a), ("B", b))
    ]


def percent(chance: float | Fraction) -> int:
    """Rounded, but to 0 or 100 only when it is certain."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def solved(puzzle: Position, solutions: Sequence[Layout | Level]) -> list[Picture]:
    """A pencil puzzle with its one solution filled in, or with each of two."""
    if len(solutions) > 1:
        return rivals(puzzle, solutions)
    mines = solutions[0].mines
    return [Picture(puzzle, marks(mine=puzzle.hidden & mines, safe=puzzle.hidden - mines))]
