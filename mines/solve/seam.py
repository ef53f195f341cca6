"""Where geometry ends: a position becomes a system of clues, by a shortcut if one applies."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

from mines.backends.protocol import Backend
from mines.backends.registry import for_a_level
from mines.bits import Bits, indices
from mines.board.boards import Board, as_view, completing
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.plan import Plan
from mines.board.position import FLAG, HIDDEN, MINE, Position
from mines.board.rule import Demand
from mines.constraints.conflict import culprits
from mines.constraints.engine import Engine
from mines.constraints.system import Clue, Forced, Impossible, System, narrowed
from mines.deadline import paced
from mines.errors import Contradiction
from mines.rectangle import clues as rectangle_clues
from mines.rectangle import rounds


def engine_for(
    board: object, backend: str | Backend, timeout: float | None, tactics: bool = True
) -> Engine:
    """The default backend is PySAT on a plain board, and the portfolio on a level."""
    on_a_level = not board.is_plain if isinstance(board, Position) else isinstance(board, Level)
    return Engine.of(for_a_level(backend) if on_a_level else backend, timeout, tactics)


def view_within(board: object, engine: Engine) -> Position:
    """A position, or what a level shows at the start, worked out within the time limit."""
    with engine.deadline.watching():
        return as_view(board)


def system_of(position: Position) -> System:
    return rectangle_clues.system_of(position) if position.is_plain else general_system(position)


def general_system(position: Position) -> System:
    """Each clue that touches a hidden cell, and each that touches none but is wrong."""
    plan, readings = position.plan, position.readings
    hidden, known = position.cells_with(HIDDEN, FLAG), position.cells_with(MINE)
    undecided, mines = (set(paced(indices(cells))) for cells in (hidden, known))
    told = plan.told_clues(readings.__getitem__)
    numbered = sorted(readings.keys() - plan.count_names)
    numbers = (plan.clue(at, readings[at]) for at in paced(numbered))
    clues = (narrowed(clue, undecided, mines) for clue in chain(numbers, paced(told)))
    left = None if position.total is None else position.total - len(mines)
    return System([clue for clue in clues if clue.cells or clue.is_broken], hidden, left)


def easy_moves(position: Position, tactics: bool = True) -> tuple[Forced, System]:
    """Some cells that are forced, as far as they come cheaply, and the system that is left."""
    if tactics and position.is_plain:
        return rounds.easy_moves(position)
    return Forced(0, 0), system_of(position)


def completed(position: Position, mines: Bits) -> Board:
    """The board with these hidden mines and the position's known ones."""
    if not position.is_plain:
        return completing(position, mines)
    every_mine = position.plan.shape.cells(mines | position.cells_with(MINE))
    return Layout(position.rows, position.cols, every_mine)


def contradiction(
    plan: Plan, clues: Sequence[Clue], uses_total: bool, supposing: str = ""
) -> Contradiction:
    """Clues are named by their cells, or else in words."""
    cells = [plan.shape.cell(clue.name) for clue in clues if clue.name < plan.shape.size]
    told = [one for clue in clues if (one := plan.told(clue.name))]
    rules = [one.rule if isinstance(one, Demand) else "" for one in told]
    return Contradiction(cells, uses_total, [one.words for one in told], rules, supposing)


@contextmanager
def blaming(position: Position, engine: Engine, supposing: str = "") -> Iterator[None]:
    """Turn an Impossible from the block into a Contradiction that names the culprits.

    The block's long passes keep to the engine's deadline. `supposing` is as in Contradiction.
    """
    with engine.deadline.watching():
        # A solver would be very slow to prove, say, that dominoes cannot have an odd total.
        if not position.is_plain and position.total is not None:
            for rule, cause in position.plan.obstacles(position.total):
                raise Contradiction((), True, [f"the whole board ({cause})"], [rule])
        try:
            yield
        except Impossible as failure:
            clues, uses_total = culprits(system_of(position), engine, failure.near)
            raise contradiction(position.plan, clues, uses_total, supposing) from None
