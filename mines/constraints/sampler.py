"""Drawing a whole system's layouts, with the weights that `weigh.py` gives them.

A draw first settles how many mines each component has, and then asks each urn for a layout with so
many. The count is made once, and serves every draw.
"""

from collections.abc import Iterator
from fractions import Fraction
from operator import mul
from random import Random

from mines.bits import indices
from mines.constraints.count import MEMORY_BUDGET
from mines.constraints.system import Impossible, System, components_of, distinct
from mines.constraints.urn import Lottery, Urn, urn_of
from mines.constraints.weigh import running_products, weights_by_density, weights_by_total
from mines.deadline import Allowance, Deadline, paced


class Sampler:
    """With the total known, every layout that fits is equally likely.

    Without it, each cell is a mine with chance `density` before the clues are seen. Making one
    raises Impossible or Timeout.
    """

    def __init__(self, system: System, density: Fraction, deadline: Deadline) -> None:
        self._free, self._density = indices(system.free()), density
        deadline = Allowance(deadline, MEMORY_BUDGET)
        with deadline.watching():
            components = components_of(distinct(system.clues))
            urns = [urn_of(clues, deadline) for clues in paced(components)]
        self._fixed = [urn for urn in urns if len(urn.ways) == 1]
        self._varying = [urn for urn in urns if len(urn.ways) > 1]
        self._mines = system.mines
        if self._mines is None:
            self._extras = [
                _lottery(urn.ways, weights_by_density(len(urn.ways), density))
                for urn in paced(self._varying)
            ]
            return
        spare = self._mines - sum([urn.least for urn in urns])
        self._prefixes = running_products([urn.ways for urn in self._varying], deadline)
        ways = self._prefixes.pop()
        self._extra = _lottery(ways, weights_by_total(len(ways), spare, len(self._free), deadline))
        self._shares: dict[tuple[int, int], Lottery[int]] = {}
        if not self._extra.whole:
            raise Impossible

    def draw(self, rng: Random) -> list[int]:
        """The mines of one layout. It keeps to the watched deadline."""
        mines: list[int] = []
        for urn in paced(self._fixed):
            mines += urn.draw(urn.least, rng)
        for urn, extra in self._apart(rng) if self._mines is None else self._together(rng):
            mines += urn.draw(urn.least + extra, rng)
        if self._mines is not None:
            return mines + rng.sample(self._free, self._mines - len(mines))
        mine, whole = self._density.as_integer_ratio()
        return mines + [cell for cell in paced(self._free) if rng.randrange(whole) < mine]

    def _apart(self, rng: Random) -> Iterator[tuple[Urn, int]]:
        """Each component that can vary, with the mines that it gets beyond its least."""
        for urn, extras in zip(paced(self._varying), self._extras, strict=True):
            yield urn, extras.draw(rng)

    def _together(self, rng: Random) -> Iterator[tuple[Urn, int]]:
        """The same under a total. Their sum is drawn first, and shared out from the last back."""
        left = self._extra.draw(rng)
        for place in paced(range(len(self._varying) - 1, -1, -1)):
            urn, before = self._varying[place], self._prefixes[place]
            if (place, left) not in self._shares:
                self._shares[place, left] = Lottery(
                    (extra, ways * before[left - extra])
                    for extra, ways in enumerate(urn.ways)
                    if 0 <= left - extra < len(before)
                )
            extra = self._shares[place, left].draw(rng)
            left -= extra
            yield urn, extra


def _lottery(ways: list[int], weights: list[int]) -> Lottery[int]:
    return Lottery(enumerate(map(mul, ways, weights)))
