"""Writing anything as "from low to high of these variables", which every backend takes."""

from collections.abc import Iterable

from mines.backends.protocol import Cardinality
from mines.deadline import paced


class Encoder:
    """Cell n of `cells` is variable n + 1. Helper variables follow, each fixed by the cells."""

    def __init__(self, cells: list[int]) -> None:
        self._variables = {cell: number for number, cell in enumerate(paced(cells), 1)}
        self._negations: dict[int, int] = {}
        self.top = len(cells)
        self.constraints: list[Cardinality] = []

    def variables_of(self, cells: Iterable[int]) -> list[int]:
        return list(map(self._variables.__getitem__, cells))

    def add(self, variables: list[int], low: int, high: int) -> None:
        if variables:
            self.constraints.append(Cardinality(variables, low, high))

    def helper(self) -> int:
        self.top += 1
        return self.top

    def negation(self, variable: int) -> int:
        """A variable that is true just when this one is false."""
        if variable not in self._negations:
            self._negations[variable] = self.helper()
            self.add([variable, self._negations[variable]], 1, 1)
        return self._negations[variable]

    def copies(self, variable: int, weight: int) -> list[int]:
        """As many distinct variables as the size of the weight, all equal to this one."""
        others = [self.helper() for _ in range(abs(weight) - 1)]
        for other in paced(others):
            self.add([self.negation(variable), other], 1, 1)
        return [variable, *others]
