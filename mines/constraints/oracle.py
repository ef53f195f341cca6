"""Any backend as an oracle. What it cannot do by itself is done with what every backend can."""

from collections.abc import Callable, Sequence

from mines.backends.protocol import Extensible, Model, any_of
from mines.constraints.solver import Solver
from mines.errors import InvalidInput


class SolverOracle:
    """`seen` is told of every model, and gives it back."""

    def __init__(self, solver: Solver, seen: Callable[[Model], Model]) -> None:
        self._solver, self._seen, self._size = solver, seen, len(solver.encoder.cells)
        self._assumed: list[int] = []

    def solve(self, assumptions: Sequence[int]) -> Model | None:
        self._assumed = self._checked(assumptions)
        model = self._solver.solve(self._assumed)
        return None if model is None else self._seen(model)

    def solve_any(self, literals: Sequence[int]) -> Model | None:
        literals = self._checked(literals)
        if not literals:
            return None
        if isinstance(session := self._solver.session, Extensible):
            switch = session.add_switched_clause(literals)
            model = self._solver.solve([switch])
            session.drop_clause(switch)
        else:
            with self._solver.with_more([any_of(literals)]) as solver:
                model = solver.solve()
        return None if model is None else self._seen(model)

    def core(self) -> list[int]:
        return self._solver.core(self._assumed)

    def prefer(self, literals: Sequence[int]) -> None:
        self._solver.prefer(self._checked(literals))

    def _checked(self, literals: Sequence[int]) -> list[int]:
        listed = list(dict.fromkeys(literals))
        if not all(type(literal) is int and 0 < abs(literal) <= self._size for literal in listed):
            raise InvalidInput(f"an algorithm may ask only about the variables 1 to {self._size}")
        return listed
