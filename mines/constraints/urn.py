"""Drawing one component's layouts, exactly uniformly, from the tables of its count.

A count builds each number of ways as a sum. A draw goes back through those sums, and takes each
term with a chance in proportion to it. All of that is in ints, so nothing is rounded.
"""

from abc import ABC, abstractmethod
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import Generic, TypeVar

from mines.bits import first
from mines.constraints.binomial import binomial
from mines.constraints.count import Factor, Joins, are_equations, joins_of
from mines.constraints.count_by_cell import Layers, layers_of
from mines.constraints.system import Clue, Impossible
from mines.deadline import Deadline, look, paced

Option = TypeVar("Option")


class Lottery(Generic[Option]):
    """Options with weights. `Random.choices` would turn the weights into floats."""

    __slots__ = ("_ends", "_options", "whole")

    def __init__(self, weighted: Iterable[tuple[Option, int]]) -> None:
        self._options: list[Option] = []
        self._ends: list[int] = []
        self.whole = 0
        for option, weight in weighted:
            if weight:
                self.whole += weight
                self._options.append(option)
                self._ends.append(self.whole)

    def draw(self, rng: Random) -> Option:
        if len(self._options) == 1:
            return self._options[0]
        return self._options[bisect(self._ends, rng.randrange(self.whole))]


class Urn(ABC):
    """The layouts of one component, of which `ways[i]` have `least + i` mines."""

    least: int
    ways: list[int]

    @abstractmethod
    def draw(self, mines: int, rng: Random) -> list[int]:
        """The mines of one of the layouts that have so many."""


def urn_of(clues: Sequence[Clue], deadline: Deadline) -> Urn:
    """Count a connected set of clues. Raises Impossible or Timeout."""
    name, cells, mines, parts = clues[0]
    if len(clues) == 1 and mines is not None and not parts:
        if clues[0].is_broken:
            raise Impossible(name)
        return _OneClue(cells, mines)
    if are_equations(clues):
        return _ByJoins(joins_of(clues, deadline))
    return _ByCell(layers_of(clues))


class _OneClue(Urn):
    def __init__(self, cells: Sequence[int], mines: int) -> None:
        self._cells, self.least, self.ways = cells, mines, [binomial(len(cells), mines)]

    def draw(self, mines: int, rng: Random) -> list[int]:
        return rng.sample(self._cells, mines)


_Entry = tuple[Factor, int, int]
"""A factor, one of its keys, and how many of its cells are mines."""


class _ByJoins(Urn):
    """Each join shares its entry out between its two halves, until every group has its mines."""

    def __init__(self, joins: Joins) -> None:
        root, self._groups, self._width = joins
        [(key, ways)] = root.entries.items()
        lowest, self.ways = _unpacked(ways, self._width)
        self.least, self._root, self._key = root.least + lowest, root, key
        # These two are filled as draws come to need them, and then serve later draws.
        self._pairs: dict[Factor, dict[int, list[tuple[int, int]]]] = {}
        self._splits: dict[_Entry, Lottery[list[_Entry]]] = {}

    def draw(self, mines: int, rng: Random) -> list[int]:
        found: list[int] = []
        entries = [(self._root, self._key, mines)] if mines else []
        for entry in entries:
            factor, _, mines = entry
            if factor.sources is None:
                cells = self._groups[factor]
                found += cells if mines == len(cells) else rng.sample(cells, mines)
            else:
                if entry not in self._splits:
                    self._splits[entry] = Lottery(self._halves(*entry))
                entries += self._splits[entry].draw(rng)
        return found

    def _halves(self, factor: Factor, key: int, mines: int) -> Iterable[tuple[list[_Entry], int]]:
        """Each way to share out an entry, with its weight. A half with no mine is left out."""
        look()
        assert factor.sources is not None
        (a, b), width = factor.sources, self._width
        for a_key, b_key in paced(self._pairs_in(factor)[key]):
            lowest, a_ways = _unpacked(a.entries[a_key], width)
            for in_a, ways in enumerate(a_ways, a.least + lowest):
                in_b = mines - in_a
                if both := ways * _coefficient(b.entries[b_key], in_b - b.least, width):
                    halves = (a, a_key, in_a), (b, b_key, in_b)
                    yield [half for half in halves if half[-1]], both

    def _pairs_in(self, factor: Factor) -> dict[int, list[tuple[int, int]]]:
        """For each of a factor's keys, the pairs of its sources' keys that make it."""
        if factor not in self._pairs:
            pairs = defaultdict(list)
            for a_key, b_key, key in paced(factor.joins):
                pairs[key].append((a_key, b_key))
            self._pairs[factor] = pairs
        return self._pairs[factor]


class _ByCell(Urn):
    """Each cell in turn is safe or a mine in proportion to the ways in which that can go on."""

    def __init__(self, layers: Layers) -> None:
        self._layers = layers
        self.least, self.ways = _unpacked(layers.futures[0][0], layers.width)

    def draw(self, mines: int, rng: Random) -> list[int]:
        order, layers, futures, width = self._layers
        found, state = [], 0
        for cell, layer, after in zip(paced(order), layers, futures[1:], strict=True):
            if_safe, if_mine = layer[state]
            as_safe = _coefficient(after[if_safe], mines, width)
            as_mine = _coefficient(after[if_mine], mines - 1, width)
            if rng.randrange(as_safe + as_mine) < as_mine:
                found.append(cell)
                state, mines = if_mine, mines - 1
            else:
                state = if_safe
        return found


def _coefficient(polynomial: int, power: int, width: int) -> int:
    return polynomial >> power * width & (1 << width) - 1 if power >= 0 else 0


def _unpacked(polynomial: int, width: int) -> tuple[int, list[int]]:
    """The lowest power whose coefficient is not 0, and the coefficients from there to the last."""
    powers = range(first(polynomial) // width, (polynomial.bit_length() - 1) // width + 1)
    return powers.start, [_coefficient(polynomial, power, width) for power in powers]
