"""What a player knows of a board before any number is read: its shape, and what is counted.

Each clue has a name, which is an int. A cell's number is named by the cell's index. A count has no
cell, and the counts take the names that follow the last index.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import Literal, NamedTuple

from mines.board.cells import brief
from mines.board.grid import Grid
from mines.board.lattice import Lattice
from mines.board.runs import check_line_rules, is_one_run, line_bans, ring_bans
from mines.board.shape import AnyCell, Point, Shape
from mines.constraints.system import Clue
from mines.deadline import paced
from mines.errors import InvalidInput

CountKind = Literal["row", "col", "group", "line"]

_WORDS = {"row": "row {}", "col": "column {}", "group": "the {} tiles", "line": "the line {}"}


class Count(NamedTuple):
    """Cells whose number of mines is told from the start. A line's are in order along it."""

    kind: CountKind
    label: str  # "3", "red", "down from (0, 4)"
    cells: tuple[int, ...]
    run: bool = False  # whether it is also told if the mines are in one run
    colour: str = ""  # as the level's file names it
    anchor: Point | None = None  # where the number is drawn, if the file says

    @property
    def words(self) -> str:
        return _WORDS[self.kind].format(self.label)


class Reading(NamedTuple):
    """What a clue shows. `together` says whether its mines are in one run, if that is told."""

    mines: int
    together: bool | None = None
    on_mine: bool = False  # a mine's number counts further than a safe cell's

    def __str__(self) -> str:
        return {None: "{}", True: "{{{}}}", False: "-{}-"}[self.together].format(self.mines)


class Plan(NamedTuple):
    shape: Shape
    counts: tuple[Count, ...] = ()

    @property
    def is_plain(self) -> bool:
        return isinstance(self.shape, Grid) and not self.counts

    @property
    def count_names(self) -> range:
        return range(self.shape.size, self.shape.size + len(self.counts))

    def count_named(self, name: int) -> Count | None:
        """None if this is the name of a cell's number."""
        return self.counts[name - self.shape.size] if name >= self.shape.size else None

    def counted(self, name: int, on_mine: bool = False) -> Sequence[int]:
        """The cells that a clue speaks of."""
        if name >= self.shape.size:
            return self.counts[name - self.shape.size].cells
        return self.shape.within_two(name) if on_mine else self.shape.near(name)

    def anchor(self, count: Count) -> Point | None:
        """Where a count's number is drawn. A group's has no place on the board."""
        if count.anchor or not isinstance(self.shape, Lattice) or not count.cells:
            return count.anchor
        row, col = self.shape.cell(count.cells[0])
        places = {"row": (row, -1), "col": (-1, col)}
        if count.kind not in places:
            return None
        # A column of hexagons zigzags, so its number stands over its first cell.
        x, y = self.shape.point(*places[count.kind])
        return (self.shape.point(0, col)[0] if count.kind == "col" else x), y

    def read(self, name: int, mines: Set[int], run: bool = False) -> Reading:
        """What a clue shows when these are the mines."""
        on_mine = name in mines
        cells, together = self.counted(name, on_mine), None
        if run:
            round_a_cell = name < self.shape.size
            path = self.shape.ring(name) if round_a_cell else cells
            together = is_one_run(path, mines, round_a_cell)
        return Reading(sum(map(mines.__contains__, cells)), together, on_mine)

    def check_run_rules(self, read: Callable[[int], Reading]) -> None:
        """Refuse run rules that are too large to solve. `read` gives what a count shows."""
        told = zip(self.count_names, self.counts, strict=True)
        if ruled := [(len(count.cells), read(name)) for name, count in told if count.run]:
            check_line_rules([(size, seen.mines, bool(seen.together)) for size, seen in ruled])

    def clue(self, name: int, reading: Reading) -> Clue:
        """A reading as a constraint on all of its cells, decided or not."""
        mines, together, on_mine = reading
        cells = tuple(self.counted(name, on_mine))
        if together is None:
            return Clue(name, cells, mines)
        if name < self.shape.size:
            return Clue(name, cells, mines, ring_bans(self.shape.ring(name), mines, together))
        return Clue(name, cells, mines, line_bans(cells, mines, together))


def line_counts(shape: Shape, kind: Literal["row", "col"]) -> list[Count]:
    """A count for each row, or each column, that has a cell."""
    if not isinstance(shape, Lattice):
        raise InvalidInput("a graph has no rows or columns to count")
    size, along = (shape.rows, shape.in_row) if kind == "row" else (shape.cols, shape.in_col)
    return [Count(kind, str(n), cells) for n in paced(range(size)) if (cells := along(n))]


def group_count(shape: Shape, name: str, cells: Iterable[AnyCell]) -> Count:
    what = f"a cell of group {brief(name)}"
    members = [shape.find(cell, what) for cell in cells]
    if len(set(members)) < len(members):
        raise InvalidInput(f"{what} is listed twice")
    return Count("group", name, tuple(sorted(members)))
