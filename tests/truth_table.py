"""Brute force over any named conditions on a few cells. It imports nothing from `mines`."""

from functools import reduce
from itertools import combinations
from operator import and_

MOST_SEARCHED = 6
"""Up to this size, a reason is promised to be a smallest one."""


def subsets(cells):
    return [frozenset(some) for n in range(len(cells) + 1) for some in combinations(cells, n)]


class TruthTable:
    """`facts` maps each name to a function of the set of mines, which always has those `known`.

    A set of layouts is an int with a bit for each, so that trying many sets of facts is quick.
    Below, `names` chooses some facts, and `given` maps decided cells to whether they are mines.
    """

    def __init__(self, cells, facts, known=()):
        self.cells = list(cells)
        self.layouts = [mines.union(known) for mines in subsets(self.cells)]
        self._meeting = {name: self._where(fact) for name, fact in facts.items()}
        self._mined = {cell: self._where(lambda mines, c=cell: c in mines) for cell in self.cells}

    def fitting(self, names, given=None):
        fit = self._fit(names, given or {})
        return [mines for n, mines in enumerate(self.layouts) if fit >> n & 1]

    def forced(self, names, given=None):
        """Each undecided cell that has one value in all the layouts that fit, with that value."""
        given = given or {}
        fit = self._fit(names, given)
        assert fit, "no layout fits"
        return {
            cell: bool(fit & mined)
            for cell, mined in self._mined.items()
            if cell not in given and fit & mined in (0, fit)
        }

    def is_smallest(self, reason, names, targets, given=None):
        """Whether no fewer of `names` force any of `targets`, as far as that is promised."""
        rivals = combinations(names, min(len(reason) - 1, MOST_SEARCHED)) if reason else ()
        return not any(self.forced(fewer, given).keys() & targets for fewer in rivals)

    def _where(self, fact):
        return sum(1 << n for n, mines in enumerate(self.layouts) if fact(mines))

    def _fit(self, names, given):
        columns = [self._meeting[name] for name in names]
        columns += [
            self._mined[cell] if mine else ~self._mined[cell] for cell, mine in given.items()
        ]
        return reduce(and_, columns, (1 << len(self.layouts)) - 1)
