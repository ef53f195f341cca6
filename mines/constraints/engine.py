"""How one call is to be solved."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field, replace

from mines.backends.protocol import (
    UNKNOWN,
    Answer,
    Backend,
    Cardinality,
    Extensible,
    Portfolio,
    Session,
)
from mines.backends.registry import get_backend, same_everywhere
from mines.constraints.algorithms import Algorithm
from mines.deadline import Deadline
from mines.errors import Timeout


@dataclass
class Engine:
    """A backend, a deadline, and three shortcuts that a comparison of backends may switch off.

    A comparison may also name another backbone `algorithm`.
    """

    backend: Backend = field(default_factory=lambda: get_backend("pysat"))
    deadline: Deadline = field(default_factory=Deadline)
    tactics: bool = True
    split: bool = True
    total_apart: bool = True
    algorithm: Algorithm | None = None

    @classmethod
    def of(cls, backend: str | Backend, timeout: float | None, tactics: bool = True) -> "Engine":
        # The clock starts after the backend's import, which can take a second.
        engine = cls(get_backend(backend), Deadline(timeout), tactics)
        engine.deadline.check()
        return engine

    @property
    def is_the_default(self) -> bool:
        """A backend that somebody chose is asked, even where a shortcut would be quicker."""
        return self.backend is get_backend("pysat")

    def repeatable(self) -> "Engine":
        """For work whose result shows which model was found, or which cell was proved first.

        Neither may depend on what is installed. Whether a model exists never does.
        """
        backend = same_everywhere(self.backend)
        return self if backend is self.backend else replace(self, backend=backend)

    def session(
        self, variables: int, constraints: Sequence[Cardinality]
    ) -> AbstractContextManager[Session]:
        return closing(self.backend(variables, constraints))

    def extend(self, session: Extensible, top: int, constraints: Sequence[Cardinality]) -> None:
        session.extend(top, constraints)

    def ask(self, session: Session, assumptions: Sequence[int], briefly: bool = False) -> Answer:
        """Every answer passes here. Unknown raises, unless a portfolio was asked `briefly`."""
        seconds = self.deadline.left()
        if briefly and isinstance(session, Portfolio):
            return session.solve_briefly(assumptions)
        answer = session.solve(assumptions, seconds)
        if answer is UNKNOWN:
            self.deadline.check()
            raise Timeout("gave up: the backend answered unknown")
        return answer
