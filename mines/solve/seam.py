"""Where geometry ends: a position becomes a system of clues, by a shortcut if one applies."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mines.backends.protocol import Backend
from mines.backends.registry import for_a_level
from mines.bits import Bits
from mines.board.layout import Layout
from mines.board.level import Level, as_view, level_of
from mines.board.level_position import LevelPosition, general_system, is_plain, plan_of
from mines.board.plan import Plan
from mines.board.position import MINE, Position, cells_with, shape_of
from mines.board.shape import AnyCell
from mines.board.truth import completing
from mines.constraints.conflict import culprits
from mines.constraints.engine import Engine
from mines.constraints.system import Clue, Forced, Impossible, System
from mines.errors import Contradiction
from mines.rectangle import clues as rectangle_clues
from mines.rectangle import rounds


def engine_for(
    board: object, backend: str | Backend, timeout: float | None, rules: bool = True
) -> Engine:
    """The default backend is PySAT on a plain board, and the portfolio on a level."""
    on_a_level = isinstance(board, Level | LevelPosition)
    return Engine.of(for_a_level(backend) if on_a_level else backend, timeout, rules)


def view_within(board: object, engine: Engine) -> Position:
    """A position, or what a level shows at the start, worked out within the time limit."""
    with engine.deadline.watching():
        return as_view(board)


def system_of(position: Position) -> System:
    return rectangle_clues.system_of(position) if is_plain(position) else general_system(position)


def easy_moves(position: Position) -> tuple[Forced, System]:
    """Some cells that are forced, as far as they come cheaply, and the system that is left."""
    if is_plain(position):
        return rounds.easy_moves(position)
    return Forced(0, 0), general_system(position)


def completed(position: Position, mines: Bits) -> Layout | Level:
    """The board with these hidden mines and the position's known ones."""
    mines |= cells_with(position, MINE)
    if is_plain(position):
        return Layout(position.rows, position.cols, shape_of(position).cells(mines))
    return level_of(completing(position, mines))


def named(plan: Plan, clues: Sequence[Clue]) -> tuple[list[AnyCell], list[str]]:
    """The cells of those clues that have one, and the words for those that are counts."""
    counts = [plan.count_named(clue.name) for clue in clues]
    cells = [plan.shape.cell(clue.name) for clue in clues if clue.name < plan.shape.size]
    return cells, [count.words for count in counts if count]


@contextmanager
def blaming(position: Position, engine: Engine) -> Iterator[None]:
    """Turn an Impossible from the block into a Contradiction that names the culprits.

    The block's long passes keep to the engine's deadline.
    """
    with engine.deadline.watching():
        try:
            yield
        except Impossible as failure:
            clues, uses_total = culprits(system_of(position), engine, failure.near)
            cells, counts = named(plan_of(position), clues)
            raise Contradiction(cells, uses_total, counts) from None
