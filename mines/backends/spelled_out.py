"""Long sums as clauses. Those name their partial sums, so a solver can learn about them."""

from collections.abc import Sequence

from mines.backends.protocol import Answer, AnyOf, Cardinality
from mines.backends.pysat import PySatSession

_LONG_SUM = 9  # variables, which is more than a classic number has round it
# The sequential counter is the best to reason with, but its size is quadratic.
_LONGEST_COUNTER = 50  # variables


def is_long_sum(constraint: Cardinality) -> bool:
    return len(constraint.variables) >= _LONG_SUM and type(constraint) is not AnyOf


class SpelledOutSession(PySatSession):
    """Gluecard, with short constraints native and each long sum in the encoding that suits it.

    The encodings take thousands of variables, which the portfolio's other solvers should not have
    to skip. So the caller's later variables are renumbered, and its own count goes on undisturbed.
    """

    def __init__(self, variables: int, constraints: Sequence[Cardinality]) -> None:
        self._renumbered: dict[int, int] = {}
        super().__init__("gluecard4", "native", variables, constraints)

    def extend(self, top: int, constraints: Sequence[Cardinality]) -> None:
        own = [c._replace(variables=self._own(c.variables)) for c in constraints]
        super().extend(self.top, [c for c in own if not is_long_sum(c)])
        for constraint in filter(is_long_sum, own):
            is_short = len(constraint.variables) <= _LONGEST_COUNTER
            self.add_as_clauses([constraint], "seqcounter" if is_short else "kmtotalizer")

    def solve_within(self, assumptions: Sequence[int], conflicts: int) -> Answer:
        return super().solve_within(self._own(assumptions), conflicts)

    def _own(self, literals: Sequence[int]) -> list[int]:
        for variable in map(abs, literals):
            if variable > self._variables and variable not in self._renumbered:
                self.top += 1
                self._renumbered |= {variable: self.top, -variable: -self.top}
        return [self._renumbered.get(literal, literal) for literal in literals]
