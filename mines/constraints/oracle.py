"""Any backend as an oracle. What it cannot do by itself is done with what every backend can."""

from collections.abc import Callable, Sequence

from mines.backends.protocol import Cardinality, Incremental, Model, Session
from mines.constraints.engine import Engine
from mines.errors import InvalidInput


class SessionOracle:
    """The first `size` variables are the cells. `problem` is what the session was opened with.

    `seen` is told of every model, and gives it back without its helper variables.
    """

    def __init__(
        self,
        session: Session,
        size: int,
        problem: tuple[int, Sequence[Cardinality]],
        engine: Engine,
        seen: Callable[[Model], Model],
    ) -> None:
        self._session, self._size, self._problem = session, size, problem
        self._engine, self._seen = engine, seen
        self._assumed: list[int] = []

    def solve(self, assumptions: Sequence[int]) -> Model | None:
        self._assumed = self._checked(assumptions)
        model = self._engine.solve(self._session, self._assumed)
        return None if model is None else self._seen(model)

    def solve_any(self, literals: Sequence[int]) -> Model | None:
        literals = self._checked(literals)
        if not literals:
            return None
        if isinstance(self._session, Incremental):
            switch = self._session.add_switched_clause(literals)
            model = self._engine.solve(self._session, [switch])
            self._session.drop_clause(switch)
        else:
            model = self._afresh(literals)
        return None if model is None else self._seen(model)

    def core(self) -> list[int]:
        return self._session.core() if isinstance(self._session, Incremental) else self._assumed

    def prefer(self, literals: Sequence[int]) -> None:
        self._session.prefer(self._checked(literals))

    def _afresh(self, literals: Sequence[int]) -> Model | None:
        """A clause is "at least one", over a new complement for each variable that is negated."""
        negated = [-literal for literal in literals if literal < 0]
        top, constraints = self._problem
        complements = range(top + 1, top + len(negated) + 1)
        extra = [Cardinality(pair, 1, 1) for pair in zip(negated, complements, strict=True)]
        clause = Cardinality([*(n for n in literals if n > 0), *complements], 1, len(literals))
        with self._engine.session(top + len(negated), [*constraints, *extra, clause]) as session:
            return self._engine.solve(session)

    def _checked(self, literals: Sequence[int]) -> list[int]:
        listed = list(dict.fromkeys(literals))
        if not all(type(literal) is int and 0 < abs(literal) <= self._size for literal in listed):
            raise InvalidInput(f"an algorithm may ask only about the variables 1 to {self._size}")
        return listed
