"""A list of the ways in which the mines of a few cells may lie."""

from collections.abc import Collection, Container, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from mines.bits import Bits, bits_of
from mines.constraints.encoder import Encoder
from mines.constraints.parts.sums import Sum
from mines.deadline import look, paced

_MOST_BANS = 100  # for a table beside a count

_Clause = tuple[int, ...]
"""Literals over a table's columns, which count from 1."""


class Table(NamedTuple):
    """The mines among `cells` are one of the `rows`. Bit n of a row is set if cell n is a mine."""

    cells: tuple[int, ...]
    rows: frozenset[Bits]

    @property
    def is_broken(self) -> bool:
        return not self.rows

    @property
    def counts(self) -> None:
        """A table asks for more than a number of mines."""

    def holds(self, mines: Container[int]) -> bool:
        return sum([1 << n for n, cell in enumerate(self.cells) if cell in mines]) in self.rows

    def narrowed(
        self, undecided: Container[int], mines: Container[int], count: int | None
    ) -> "Table | None":
        """None if it can no longer be broken. With a `count`, it has all of its clue's cells."""
        cells, rows = list(self.cells), self.rows
        for n in reversed(range(len(cells))):
            if cells[n] not in undecided:
                rows = _without_column(rows, n, cells.pop(n) in mines)
        possible = 1 << len(cells)
        if count is not None:
            rows = frozenset([row for row in rows if row.bit_count() == count])
            possible = comb(len(cells), count) if count >= 0 else 0
        return Table(tuple(cells), rows) if len(rows) < possible else None

    def as_equation(self) -> tuple[Sequence[int], Collection[int]]:
        """A row is the sum of a power of two for each of its mines."""
        return [1 << n for n in range(len(self.cells))], self.rows

    def encode(self, encoder: Encoder, count: int | None) -> None:
        variables, columns = encoder.variables_of(self.cells), range(len(self.cells))
        if count is not None and comb(len(variables), count) <= _MOST_BANS:
            # With the count fixed, a row is ruled out by saying that its cells are not all mines.
            for mined in combinations(columns, count):
                if bits_of(mined) not in self.rows:
                    encoder.require([variables[n] for n in mined], 0, count - 1)
            return
        for clause in paced(_clauses(self.rows, len(variables))):
            encoder.require_any([variables[n - 1] if n > 0 else -variables[-n - 1] for n in clause])


def tabulated(cells: tuple[int, ...], rows: frozenset[Bits]) -> Sum | Table:
    """A table or, if only the number of mines matters, the sum that says the same in less."""
    counts = _counts_if_symmetric(rows, len(cells))
    return Table(cells, rows) if counts is None else Sum(cells, counts)


@lru_cache(maxsize=1024)
def _counts_if_symmetric(rows: frozenset[Bits], columns: int) -> Bits | None:
    counts = {row.bit_count() for row in rows}
    return bits_of(counts) if sum(comb(columns, n) for n in counts) == len(rows) else None


@lru_cache(maxsize=4096)
def _without_column(rows: frozenset[Bits], column: int, is_mine: bool) -> frozenset[Bits]:
    """The rows that agree with a decided cell, with its column closed up."""
    below = (1 << column) - 1
    return frozenset([r >> 1 & ~below | r & below for r in rows if r >> column & 1 == is_mine])


@lru_cache(maxsize=1024)
def _clauses(rows: frozenset[Bits], columns: int) -> list[_Clause]:
    banned = (1 << (1 << columns)) - 1 ^ bits_of(rows)
    return _cover(banned, banned, columns)[0]


def _cover(must: Bits, may: Bits, columns: int) -> tuple[list[_Clause], Bits]:
    """Short clauses that ban every row in `must` and none outside `may`, and all that they ban.

    This is Minato and Morreale's irredundant cover. A set of rows has a bit for each row, so its
    lower half has the last column safe, and its upper half has a mine there.
    """
    if not must:
        return [], 0
    if may.bit_count() == 1 << columns:
        return [()], may
    look()
    half = 1 << columns - 1
    must_mine, must_safe = must >> half, must & (1 << half) - 1
    may_mine, may_safe = may >> half, may & (1 << half) - 1
    if_safe, safe_rows = _cover(must_safe & ~may_mine, may_safe, columns - 1)
    if_mine, mine_rows = _cover(must_mine & ~may_safe, may_mine, columns - 1)
    left = must_safe & ~safe_rows | must_mine & ~mine_rows
    clauses, either_rows = _cover(left, may_safe & may_mine, columns - 1)
    clauses += [(*clause, columns) for clause in if_safe]
    clauses += [(*clause, -columns) for clause in if_mine]
    return clauses, safe_rows | either_rows | (mine_rows | either_rows) << half
