"""A guard round backends that are not ours."""

from collections.abc import Sequence

from mines.backends.protocol import Answer, Backend, Cardinality, NoModel, Session
from mines.errors import InvalidInput


class CheckedSession(Session):
    """Refuses an answer of the wrong shape, and a model that breaks a constraint or an assumption.

    A wrong UNSATISFIABLE cannot be seen from here. The contract suite looks for those.
    """

    def __init__(
        self, backend: Backend, variables: int, constraints: Sequence[Cardinality]
    ) -> None:
        self._inner = backend(variables, constraints)
        if not isinstance(self._inner, Session):
            raise InvalidInput(f"the backend made {self._inner!r}, not a mines.backends.Session")
        self._variables = list(range(1, variables + 1))
        self._constraints = constraints

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        answer = self._inner.solve(assumptions, seconds)
        if isinstance(answer, NoModel):
            return answer
        if not isinstance(answer, list) or [abs(lit) for lit in answer] != self._variables:
            raise InvalidInput(
                "a backend must answer UNSATISFIABLE, UNKNOWN or a list with one literal for each "
                f"variable, in order, not {answer!r:.60}"
            )
        true = set(answer)
        if not true.issuperset(assumptions):
            raise InvalidInput("the backend gave a model that ignores an assumption")
        for members, low, high in self._constraints:
            if not low <= len(true.intersection(members)) <= high:
                raise InvalidInput("the backend gave a model that breaks a constraint")
        return [int(literal) for literal in answer]

    def prefer(self, literals: Sequence[int]) -> None:
        self._inner.prefer(literals)

    def conflicts(self) -> int | None:
        return self._inner.conflicts()

    def close(self) -> None:
        self._inner.close()
