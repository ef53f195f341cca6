"""What a player knows of a board before any number is read: its shape, its counts and its rules.

Each clue has a name, which is an int. A cell's number is named by the cell's index. The told counts
take the names that follow the last index, and the demands of the board rules those after that.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from mines.board.cells import as_list, brief
from mines.board.grid import Grid
from mines.board.lattice import Lattice
from mines.board.rule import (
    CLASSIC,
    BoardRule,
    Demand,
    Reading,
    Site,
    board_rule_named,
    number_kind,
)
from mines.board.shape import AnyCell, Point, Shape
from mines.constraints.system import Clue
from mines.deadline import paced
from mines.errors import InvalidInput

CountKind = Literal["row", "col", "group", "line", "block"]

TOLD = ("total", "rows", "cols")

_WORDS = {
    "row": "row {}",
    "col": "column {}",
    "group": "the {} tiles",
    "line": "the line {}",
    "block": "the block round {}",
}


class Count(NamedTuple):
    """Cells whose number of mines is told from the start. A line's are in order along it."""

    kind: CountKind
    label: str  # "3", "red", "down from (0, 4)"
    cells: tuple[int, ...]
    numbers: str = CLASSIC  # the kind of number that tells it
    colour: str = ""  # as the level's file names it
    anchor: Point | None = None  # where the number is drawn, if the file says

    @property
    def words(self) -> str:
        return _WORDS[self.kind].format(self.label)


class Plan(NamedTuple):
    shape: Shape
    counts: tuple[Count, ...] = ()
    rules: tuple[str, ...] = ()  # the board rules
    numbers: str = CLASSIC  # the kind that a player expects of a hidden cell

    @property
    def is_plain(self) -> bool:
        """Whether it is exactly the classic game's: a rectangle, and nothing else."""
        return isinstance(self.shape, Grid) and self == Plan(self.shape)

    @property
    def rule_names(self) -> set[str]:
        return {*self.rules, self.numbers, *(count.numbers for count in self.counts)}

    @property
    def count_names(self) -> range:
        return range(self.shape.size, self.shape.size + len(self.counts))

    def counts_called(self, words: Container[str]) -> list[int]:
        """The names of the counts that a hint or an error speaks of in these words."""
        told = zip(self.count_names, self.counts, strict=True)
        return [name for name, count in told if count.words in words]

    @property
    def demands(self) -> Sequence[Demand]:
        rules = tuple(map(board_rule_named, self.rules))
        return demands_of(self.shape, rules) if rules else ()

    def obstacles(self, total: int) -> Iterator[tuple[str, str]]:
        """Each rule that can tell at a glance that no layout has this total, with its cause."""
        for name in self.rules:
            if cause := board_rule_named(name).obstacle(self.shape, total):
                yield name, cause

    def told(self, name: int) -> Count | Demand | None:
        """The count or the demand with this name. None if it is the name of a cell's number."""
        place = name - self.shape.size
        if place < len(self.counts):
            return self.counts[place] if place >= 0 else None
        return self.demands[place - len(self.counts)]

    def site(self, name: int, kind: str) -> Site:
        """Where the number of a cell or of a count stands, if it is of this kind."""
        if name >= self.shape.size:
            return Site(self.shape, name, self.counts[name - self.shape.size].cells)
        return Site(self.shape, name, tuple(number_kind(kind).cells(self.shape, name)))

    def clue(self, name: int, reading: Reading) -> Clue:
        """A reading as a constraint on all of its cells, decided or not."""
        return number_kind(reading.kind).clue(self.site(name, reading.kind), reading)

    def text(self, reading: Reading) -> str:
        """How a cell's number is written. One of another kind than the usual one has a tag."""
        kind = number_kind(reading.kind)
        return kind.text(reading) + ("" if reading.kind == self.numbers else kind.tag)

    def told_clues(self, read: Callable[[int], Reading]) -> list[Clue]:
        """The clues that need no open cell. `read` gives what a count shows."""
        readings = {name: read(name) for name in paced(self.count_names)}
        for kind in {count.numbers for count in self.counts}:
            own = [(self.site(name, kind), r) for name, r in readings.items() if r.kind == kind]
            number_kind(kind).check_counts(own)
        clues = [self.clue(name, reading) for name, reading in paced(readings.items())]
        demands = enumerate(paced(self.demands), self.count_names.stop)
        return clues + [Clue(name, demand.cells, None, demand.parts) for name, demand in demands]

    def anchor(self, count: Count) -> Point | None:
        """Where a count's number is drawn. A group's has no place on the board."""
        if count.anchor or not isinstance(self.shape, Lattice) or not count.cells:
            return count.anchor
        row, col = self.shape.cell(count.cells[0])
        if count.kind == "row":
            return self.shape.point(row, -1)
        if count.kind == "col":
            # A column of hexagons zigzags, so its number stands over its first cell.
            return self.shape.point(0, col)[0], self.shape.point(-1, col)[1]
        return None

    def bearer(self, count: Count) -> int | None:
        """The cell that a block's count is drawn on. No other count has one."""
        cells = count.cells if count.kind == "block" else ()
        return next((at for at in cells if self.shape.centre(at) == count.anchor), None)


@lru_cache(maxsize=8)
def demands_of(shape: Shape, rules: tuple[BoardRule, ...]) -> list[Demand]:
    return [demand for rule in rules for demand in rule.demands(shape)]


def block_count(shape: Lattice, at: int) -> Count:
    """Mosaic's clue. It counts a cell and its neighbours, and is drawn on that cell."""
    cells = tuple(sorted((at, *shape.near(at))))
    return Count("block", str(shape.cell(at)), cells, anchor=shape.centre(at))


def as_told(told: Iterable[str]) -> tuple[str, ...]:
    words = tuple(as_list(told, "told"))
    for word in () if words == ("nothing",) else words:
        if word not in TOLD:
            raise InvalidInput(
                f"what is told is any of {', '.join(TOLD)}, or nothing, not {brief(word)}"
            )
    return words


def told_lines(shape: Shape, told: Sequence[str]) -> list[Count]:
    """A count for each row that has a cell, if "rows" is told, and so too for "cols"."""
    if "rows" not in told and "cols" not in told:
        return []
    if not isinstance(shape, Lattice):
        raise InvalidInput("a graph has no rows or columns to count")
    rows, cols = (shape.rows if "rows" in told else 0), (shape.cols if "cols" in told else 0)
    counts = [Count("row", str(row), shape.in_row(row)) for row in paced(range(rows))]
    counts += [Count("col", str(col), shape.in_col(col)) for col in paced(range(cols))]
    return [count for count in counts if count.cells]


def told_words(plan: Plan, tells_total: bool = False) -> tuple[list[str], tuple[Count, ...]]:
    """What is told, in the words of TOLD, and the counts that those words do not cover."""
    words, rest = ["total"] if tells_total else [], plan.counts
    for word in ("rows", "cols") if isinstance(plan.shape, Lattice) else ():
        lines = tuple(told_lines(plan.shape, [word])) if rest else ()
        if lines and rest[: len(lines)] == lines:
            words, rest = [*words, word], rest[len(lines) :]
    return words, rest


def group_count(shape: Shape, name: str, cells: Iterable[AnyCell]) -> Count:
    members = shape.find_all(cells, f"group {brief(name)}")
    return Count("group", name, tuple(sorted(members)))
