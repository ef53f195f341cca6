"""The four things that a rule can say. Each tests a layout, and writes itself as clauses."""

from collections.abc import Callable, Collection, Iterable, Sequence, Set
from functools import cache
from itertools import product
from typing import NamedTuple

from mines.certificate.ruled.formula import Formula, Pattern


def each(cells: Iterable[int], is_mine: bool = True) -> list[Pattern]:
    """The patterns that count these cells one by one."""
    return [{cell: is_mine} for cell in cells]


def occurring(patterns: Iterable[Pattern], mines: Set[int]) -> int:
    return sum(all((cell in mines) == so for cell, so in one.items()) for one in patterns)


def row_of(cells: Iterable[int], mines: Set[int]) -> int:
    """A layout's place in a table over these cells: bit n is set if the nth is a mine."""
    return sum(1 << n for n, cell in enumerate(cells) if cell in mines)


class OneOf(NamedTuple):
    """At least one of the patterns occurs."""

    patterns: Sequence[Pattern]

    def holds(self, mines: Set[int]) -> bool:
        return occurring(self.patterns, mines) > 0

    def write(self, formula: Formula) -> None:
        formula.require(*map(formula.occurs, self.patterns))


class Counted(NamedTuple):
    """How many of the `plus` patterns occur, less how many of the `minus` ones, is `allowed`."""

    plus: Sequence[Pattern]
    allowed: Collection[int]
    minus: Sequence[Pattern] = ()

    def holds(self, mines: Set[int]) -> bool:
        return occurring(self.plus, mines) - occurring(self.minus, mines) in self.allowed

    def write(self, formula: Formula) -> None:
        too_many = max(self.allowed) + len(self.minus) + 1
        plus = formula.at_least(map(formula.occurs, self.plus), too_many)
        minus = formula.at_least(map(formula.occurs, self.minus), len(self.minus))
        for i, j in product(range(len(plus) - 1), range(len(minus) - 1)):
            if i - j not in self.allowed:
                formula.require(-plus[i], plus[i + 1], -minus[j], minus[j + 1])


class Table(NamedTuple):
    """`allowed` has an item for each arrangement of the cells, in the order of `row_of`."""

    cells: Sequence[int]
    allowed: tuple[bool, ...]

    def holds(self, mines: Set[int]) -> bool:
        return self.allowed[row_of(self.cells, mines)]

    def write(self, formula: Formula) -> None:
        """As a decision diagram: the last cell chooses a half of the table, and so on down."""

        @cache
        def allows(rows: tuple[bool, ...]) -> int:
            if all(rows) or not any(rows):
                return formula.true if rows[0] else -formula.true
            half = len(rows) // 2
            is_mine = formula.is_so(self.cells[half.bit_length() - 1], True)
            if abs(is_mine) == formula.true:
                return allows(rows[half:] if is_mine == formula.true else rows[:half])
            return formula.choice(is_mine, allows(rows[half:]), allows(rows[:half]))

        formula.require(allows(self.allowed))


class Connected(NamedTuple):
    """The members, which are the mines if `of_mines` and else the safe cells, are in one piece.

    With `roots`, each piece has one of those cells instead. `links` gives each cell's neighbours.
    """

    links: Sequence[Sequence[int]]
    of_mines: bool
    roots: Sequence[int] | None = None

    def holds(self, mines: Set[int]) -> bool:
        cut_off = self.out_of_reach(lambda cell, is_mine: (cell in mines) == is_mine)
        return not any((cell in mines) == self.of_mines for cell in cut_off)

    def write(self, formula: Formula) -> None:
        """It has no clauses. A line of a proof that needs it is checked by `out_of_reach`."""

    def out_of_reach(self, is_known: Callable[[int, bool], bool]) -> list[int]:
        """The cells that cannot be members, given which are known to be mines or to be safe."""
        ground = {cell for cell in range(len(self.links)) if not is_known(cell, not self.of_mines)}
        starts = self.roots
        if starts is None:
            starts = [cell for cell in sorted(ground) if is_known(cell, self.of_mines)][:1]
            if not starts:
                return []
        reached = list(ground.intersection(starts))
        ground.difference_update(reached)
        for cell in reached:
            reached += ground.intersection(self.links[cell])
            ground.difference_update(self.links[cell])
        return sorted(ground)


Statement = OneOf | Counted | Table | Connected
