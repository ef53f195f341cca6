"""What a backend must do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum
from itertools import product
from typing import Final, NamedTuple, Protocol, runtime_checkable

from mines.deadline import paced


class Cardinality(NamedTuple):
    """At least `low` and at most `high` of these variables are true.

    Variables count from 1 and are distinct, there is at least one, and
    0 <= low <= high <= len(variables).
    """

    variables: Sequence[int]
    low: int
    high: int


def fixing(literal: int) -> Cardinality:
    """The constraint that a literal holds."""
    return Cardinality([abs(literal)], int(literal > 0), int(literal > 0))


def every_model(variables: int, constraints: Sequence[Cardinality]) -> list[set[int]]:
    """By brute force, for the contract suites. Each model is a set of literals."""
    models = list(map(set, product(*((v, -v) for v in range(1, variables + 1)))))
    for members, low, high in constraints:
        models = [model for model in models if low <= len(model.intersection(members)) <= high]
    return models


class Total(Cardinality):
    """A constraint that comes from the total and from no clue, which may be encoded differently."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(Cardinality(*self))


class AnyOf(Cardinality):
    """A clause: at least one of some literals holds. Only an `Extensible` session is given one."""

    __slots__ = ()


def any_of(literals: Sequence[int]) -> AnyOf:
    return AnyOf(literals, 1, len(literals))


def without_negations(
    variables: int, constraints: Sequence[Cardinality]
) -> tuple[int, list[Cardinality]]:
    """Constraints on literals, as any backend takes them, and the number of variables.

    A negated variable becomes a twin: a new variable, of which and the old one just one is true.
    """
    twins: dict[int, int] = {}
    plain: list[Cardinality] = []
    for constraint in paced(constraints):
        literals, low, high = constraint
        kind = Total if isinstance(constraint, Total) else Cardinality
        if max(literals) < 0:  # counting the false ones instead needs no twin
            plain.append(kind([-n for n in literals], len(literals) - high, len(literals) - low))
            continue
        members = [
            n if n > 0 else twins.setdefault(-n, variables + len(twins) + 1) for n in literals
        ]
        plain.append(kind(members, low, high))
    return variables + len(twins), plain + [Cardinality(list(pair), 1, 1) for pair in twins.items()]


class NoModel(Enum):
    UNSATISFIABLE = "unsatisfiable"
    UNKNOWN = "unknown"


UNSATISFIABLE: Final = NoModel.UNSATISFIABLE
UNKNOWN: Final = NoModel.UNKNOWN

Model = list[int]
"""One literal a variable, in order: [1, -2, 3] makes 1 and 3 true."""

Answer = Model | NoModel


class Session(ABC):
    """One set of constraints, asked about many times. Only `solve` is required."""

    @abstractmethod
    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        """Find a model in which the literals in `assumptions` hold, for this call alone.

        Answer UNSATISFIABLE only with proof, and UNKNOWN once `seconds` have passed.
        """

    def prefer(self, literals: Sequence[int]) -> None:  # noqa: B027
        """Take a hint: the next model is the more useful the more of these literals hold in it."""

    def conflicts(self) -> int | None:
        """The conflicts met so far, if the solver counts them."""
        return None

    def close(self) -> None:  # noqa: B027
        """Free the solver."""


class Extensible(Session):
    """One of our own sessions, which can be given more constraints between two calls.

    These may be on literals, and on new variables. A model is still of the first variables alone.
    """

    top: int
    """The highest variable in use, with any that the session has added for its own encoding."""

    @abstractmethod
    def extend(self, top: int, constraints: Sequence[Cardinality]) -> None:
        """Add constraints for good. Their new variables lie above `self.top`, up to `top`."""

    def add_switched_clause(self, literals: Sequence[int]) -> int:
        """Add a clause that counts only while the literal that is returned is assumed."""
        switch = self.top + 1
        self.extend(switch, [any_of([*literals, -switch])])
        return switch

    def drop_clause(self, switch: int) -> None:
        self.extend(self.top, [any_of([-switch])])


class Incremental(Extensible):
    """One solver for every call, which can say which assumptions were to blame."""

    @abstractmethod
    def core(self) -> list[int]:
        """Just after an UNSATISFIABLE: some of the assumptions that cannot all hold."""


class Portfolio(Extensible):
    """A session with quick solvers ahead of a patient one. Easy questions can all be put first."""

    expects_cuts = False
    """Whether the caller has a connection, and so will rule out model after model."""

    @abstractmethod
    def solve_briefly(self, assumptions: Sequence[int]) -> Answer:
        """As `solve`, but UNKNOWN as soon as the question proves hard."""


@runtime_checkable
class Backend(Protocol):
    """Anything that makes a session from a variable count and constraints, such as its class."""

    def __call__(self, variables: int, constraints: Sequence[Cardinality], /) -> Session: ...
