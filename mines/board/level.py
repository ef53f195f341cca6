"""A board as its author designed it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from mines.bits import Bits, bits_of, first
from mines.board.cells import Cell, as_cell, as_list, as_size, brief
from mines.board.drawable import Drawable
from mines.board.grid import grid_of, lattice_of
from mines.board.lattice import Lattice
from mines.board.layout import Layout, mine_bits, with_start
from mines.board.plan import Count, Plan, group_count, line_counts
from mines.board.position import Position, as_position
from mines.board.shape import AnyCell, Shape, label
from mines.board.truth import Truth
from mines.errors import InvalidInput

TOLD = ("total", "rows", "cols")

_Cells = Iterable[Sequence[int]]


@dataclass(frozen=True, init=False, repr=False)
class Level(Drawable):
    """The mines on any shape, with what is shown and told from the start.

    `shown` names the safe cells that start open and the mines that start marked, and `unnumbered`
    the safe cells that never show a number. `told` has any of "total", "rows" and "cols". Each of
    `groups` is a name with its cells, whose number of mines is told.

    Levels on graphs, and those with run rules or numbered mines, come from `load` and `loads`.
    """

    _truth: Truth

    def __init__(
        self,
        rows: int,
        cols: int,
        mines: _Cells,
        *,
        shape: str = "square",
        holes: _Cells = (),
        shown: _Cells = (),
        unnumbered: _Cells = (),
        told: Iterable[str] = ("total",),
        groups: Mapping[str, _Cells] | None = None,
    ) -> None:
        rows, cols = as_size(rows, cols)
        gaps = [as_cell(cell, rows, cols, "a hole") for cell in as_list(holes, "holes")]
        lattice, words = lattice_of(shape, rows, cols, gaps), as_told(told)
        if not lattice.full:
            raise InvalidInput("the level has no cells")
        mined = _as_cells(lattice, mines, "mine")
        silent = _as_cells(lattice, unnumbered, "unnumbered cell")
        truth = Truth(
            Plan(lattice, (*told_lines(lattice, words), *_groups(lattice, groups))),
            mined,
            _as_cells(lattice, shown, "shown cell"),
            lattice.full & ~mined & ~silent,
            tells_total="total" in words,
        )
        vars(self).update(_truth=truth)

    @property
    def shape(self) -> str:
        return self._truth.shape.name

    @property
    def rows(self) -> int:
        return self._truth.shape.rows

    @property
    def cols(self) -> int:
        return self._truth.shape.cols

    @property
    def cells(self) -> frozenset[AnyCell]:
        return self._named(self._truth.shape.full)

    @property
    def mines(self) -> frozenset[AnyCell]:
        return self._named(self._truth.mines)

    @property
    def shown(self) -> frozenset[AnyCell]:
        return self._named(self._truth.shown)

    @property
    def position(self) -> Position:
        """What the player sees at the start."""
        return self._truth.position(self._truth.shown)

    def __repr__(self) -> str:
        truth = self._truth
        sizes = (bits.bit_count() for bits in (truth.shape.full, truth.mines, truth.shown))
        return "<Level on a {}: {} cells, {} mines, {} shown>".format(self.shape, *sizes)

    def _named(self, bits: Bits) -> frozenset[AnyCell]:
        return frozenset(self._truth.shape.cells(bits))


def level_of(truth: Truth) -> Level:
    level = Level.__new__(Level)
    vars(level).update(_truth=replace(truth, floods=False) if truth.floods else truth)
    return level


def truth_of(board: Layout | Level) -> Truth:
    if isinstance(board, Level):
        return board._truth
    grid = grid_of(board.rows, board.cols)
    mines, start = (
        mine_bits(board),
        0 if board.start is None else 1 << grid.index(board.start),
    )
    return Truth(Plan(grid), mines, start, grid.full ^ mines, floods=True)


def plainest(truth: Truth) -> Layout | Level:
    """A Layout if one can hold all of it: plain rules, the total, and one cell open."""
    shape = truth.shape
    if truth.has_plain_rules and truth.tells_total:
        start = shape.cell(first(truth.shown))
        return Layout(shape.rows, shape.cols, shape.cells(truth.mines), start=start)
    return level_of(truth)


def as_board(value: object, start: AnyCell | None = None) -> Layout | Level:
    """A `start` takes the place of a layout's own, and is one more open cell on a level."""
    if isinstance(value, Layout):
        return with_start(value, start)
    if not isinstance(value, Level):
        raise InvalidInput(f"expected a Layout or a Level, not {brief(value)}")
    if start is None:
        return value
    truth = value._truth
    at = truth.shape.find(start, "the start")
    if at in truth.mine_set:
        raise InvalidInput(f"the start, {label(truth.shape.cell(at))}, is a mine")
    return level_of(replace(truth, shown=truth.shown | 1 << at))


def as_view(value: object) -> Position:
    """A position, or what a level shows at the start."""
    return value.position if isinstance(value, Level) else as_position(value)


def as_told(told: Iterable[str]) -> tuple[str, ...]:
    words = tuple(as_list(told, "told"))
    for word in () if words == ("nothing",) else words:
        if word not in TOLD:
            raise InvalidInput(
                f"what is told is any of {', '.join(TOLD)}, or nothing, not {brief(word)}"
            )
    return words


def told_lines(shape: Shape, told: Sequence[str]) -> list[Count]:
    rows = line_counts(shape, "row") if "rows" in told else []
    return rows + (line_counts(shape, "col") if "cols" in told else [])


def told_words(plan: Plan) -> tuple[list[str], tuple[Count, ...]]:
    """Which of "rows" and "cols" the plan's counts begin with, and the counts that follow."""
    words: list[str] = []
    rest = plan.counts
    for word in ("rows", "cols") if isinstance(plan.shape, Lattice) else ():
        lines = tuple(told_lines(plan.shape, [word])) if rest else ()
        if lines and rest[: len(lines)] == lines:
            words, rest = [*words, word], rest[len(lines) :]
    return words, rest


def _groups(shape: Shape, groups: Mapping[str, _Cells] | None) -> list[Count]:
    if not isinstance(groups, Mapping | None):
        raise InvalidInput(f"groups must map names to cells, not {brief(groups)}")
    return [
        group_count(shape, str(name), as_list(cells, f"group {brief(name)}"))
        for name, cells in (groups or {}).items()
    ]


def _as_cells(shape: Lattice, cells: Iterable[Cell] | _Cells, what: str) -> Bits:
    found: set[int] = set()
    for number, cell in enumerate(as_list(cells, f"the {what}s")):
        at = shape.find(cell, f"{what} {number}")
        if at in found:
            raise InvalidInput(f"{what} {number}, {shape.cell(at)}, is listed twice")
        found.add(at)
    return bits_of(found)
