"""Weighing the components' tallies against one another, and against the free cells."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb, lgamma, log, prod
from operator import mul

from mines.constraints.count import MEMORY_BUDGET, Tally, are_equations
from mines.constraints.count import tally as count
from mines.constraints.count_by_cell import tally_by_cell
from mines.constraints.system import Impossible, System, components_of, distinct
from mines.deadline import Allowance, Deadline, paced

_BETWEEN_CHECKS = 64  # weights, each of which may be a very long int


class Odds:
    """Exact chances, as ratios of ints.

    With `mines` known, every layout that has so many is equally likely. Without, each cell is a
    mine with chance `density`, before the clues are seen.
    """

    def __init__(
        self,
        tallies: Sequence[Tally],
        free: int,
        mines: int | None,
        density: Fraction,
        deadline: Deadline,
    ) -> None:
        self.tallies, self._free, self._mines = tallies, free, mines
        self._weights: list[list[int]] = []  # of one layout of each component, by its mines
        self.free_chance = density.numerator, density.denominator
        self.log_weight = 0.0
        """The log of how likely the clues are, up to a factor that the same position shares."""
        if mines is None:
            self._weigh_apart(density)
        else:
            self._weigh_together(mines - sum([tally.least for tally in tallies]), deadline)

    def chances(self) -> Iterator[tuple[list[int], int, int]]:
        """Each group's cells, and the numerator and denominator of each one's chance of a mine."""
        for tally, weights in zip(self.tallies, self._weights, strict=True):
            whole = sum(map(mul, tally.ways, weights))
            for cells, shares in tally.groups:
                yield cells, sum(map(mul, shares, weights)), whole

    def layouts(self) -> int:
        """How many layouts fit."""
        if self._mines is None:
            return prod(sum(tally.ways) for tally in self.tallies) << self._free
        return self._whole * comb(self._free, self._fewest_free) // self._scale

    def _weigh_apart(self, density: Fraction) -> None:
        mine, safe = density.numerator, density.denominator - density.numerator
        self.log_weight = self._free * (log(density.denominator) - log(safe))
        for tally in self.tallies:
            top, weights = len(tally.ways) - 1, weights_by_density(len(tally.ways), density)
            self._weights.append(weights)
            self.log_weight += log(sum(map(mul, tally.ways, weights))) - top * log(safe)
            self.log_weight += tally.least * (log(mine) - log(safe))

    def _weigh_together(self, spare: int, deadline: Deadline) -> None:
        """`spare` mines are left once each component has its least."""
        free, each = self._free, [tally.ways for tally in self.tallies]
        fixed = prod([ways[0] for ways in each if len(ways) == 1])
        prefixes = running_products([ways for ways in each if len(ways) > 1], deadline)
        ways = prefixes.pop()
        weights = weights_by_total(len(ways), spare, free, deadline)
        terms = list(map(mul, ways, weights))
        whole = sum(terms)
        if not whole:
            raise Impossible
        self._fewest_free = low = max(spare - len(ways) + 1, 0)
        self._scale = weights[spare - low]
        self._whole: int = whole * fixed
        self.free_chance = sum(map(mul, terms, range(spare, -1, -1))), whole * max(free, 1)
        log_binomial = lgamma(free + 1) - lgamma(low + 1) - lgamma(free - low + 1)
        self.log_weight = log(self._whole) - log(self._scale) + log_binomial

        # Walk back, folding each component into the weights of those before it.
        for tally in reversed(self.tallies):
            if len(tally.ways) == 1:
                self._weights.append([1])
                continue
            deadline.check()
            before, size = prefixes.pop(), len(tally.ways)
            self._weights.append([sum(map(mul, before, weights[n:])) for n in range(size)])
            weights = [sum(map(mul, tally.ways, weights[n : n + size])) for n in range(len(before))]
        self._weights.reverse()


def weights_by_density(size: int, density: Fraction) -> list[int]:
    """In proportion, the weight of a layout with 0, 1 and so on more mines than the least."""
    mine, safe = density.numerator, density.denominator - density.numerator
    return [mine**extra * safe ** (size - 1 - extra) for extra in range(size)]


def weights_by_total(size: int, spare: int, free: int, deadline: Deadline) -> list[int]:
    """The same, where the rest of the `spare` mines must go on the `free` cells.

    The binomials are needed only in proportion, which keeps the ints small.
    """
    low, high = max(spare - size + 1, 0), min(spare, free)
    weights, weight = [0] * size, prod(range(low + 1, high + 1))
    for in_free in range(low, high + 1):
        weights[spare - in_free] = weight
        if not in_free % _BETWEEN_CHECKS:
            deadline.check()
        weight = weight * (free - in_free) // (in_free + 1)
    return weights


def running_products(each: Sequence[list[int]], deadline: Deadline) -> list[list[int]]:
    """The ways of the first 0, 1 and so on components together, by their number of mines."""
    products = [[1]]
    for ways in each:
        products.append(_product(products[-1], ways, deadline))
    return products


def _product(a: list[int], b: list[int], deadline: Deadline) -> list[int]:
    result = [0] * (len(a) + len(b) - 1)
    for i, x in enumerate(b):
        deadline.check()
        for j, y in enumerate(a, i):
            result[j] += x * y
    return result


def odds_of(system: System, deadline: Deadline, density: Fraction = Fraction(1, 2)) -> Odds:
    """Count each component, and weigh them. Raises Impossible or Timeout."""
    deadline = Allowance(deadline, MEMORY_BUDGET)
    with deadline.watching():
        tallies = [
            count(clues, deadline) if are_equations(clues) else tally_by_cell(clues)
            for clues in paced(components_of(distinct(system.clues)))
        ]
        return Odds(tallies, system.free().bit_count(), system.mines, density, deadline)
