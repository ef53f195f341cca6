"""A portfolio: a ladder of solvers, from the quickest on easy questions to the strongest.

Long sums, such as line counts or a total, can need a pigeonhole argument. That is exponentially
hard for MiniCard, easier once the sums are spelled out as clauses, and easy for a solver that can
add constraints up. But the stronger solvers cost more to start, and CP-SAT much more to call.

So each rung but the last has a credit of conflicts. It begins at about what the next rung costs to
start, and grows with each question by about what that costs to call. A question that the credit
does not cover goes up the ladder. No clock is read, so a system takes the same path on any machine.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from mines.backends.protocol import (
    UNKNOWN,
    UNSATISFIABLE,
    Answer,
    Cardinality,
    Extensible,
    Portfolio,
    any_of,
)
from mines.backends.pysat import PySatSession
from mines.backends.spelled_out import SpelledOutSession, is_long_sum

Kind = TypeVar("Kind", bound=Extensible, covariant=True)

# One call to MiniCard costs the square of its widest constraint, and cannot be stopped meanwhile.
_WIDEST = 30_000  # variables, which take about half a second
_LONGEST_SPELLED_OUT = 2000  # variables in a sum, which take about a fifth of a second to encode
_MANY_SUMS = 6  # long ones; so many are counts along lines, and not a total
_SLICE = 5000  # conflicts between two looks at the time limit, and the most for a brief question


class _Credit(NamedTuple):
    """In conflicts. Each constraint adds one more, which is about what it costs to pass it on."""

    at_first: int
    each_question: int


_BEFORE_EXACT = _Credit(200, 5)
_BEFORE_SPELLING_OUT = _Credit(2000, 10)
_BEFORE_CP_SAT = _Credit(30_000, 300)
_LINES_BEFORE_CP_SAT = _Credit(10_000, 100)  # its linear relaxation is at its best on those
_CUTS_BEFORE_CP_SAT = _Credit(100_000, 1000)  # it would begin again after each cut


class _Rung(Generic[Kind]):
    """A solver that is started, and told what is new, only when a question reaches it."""

    def __init__(self, start: Callable[[], Kind]) -> None:
        self._start = start
        self.session: Kind | None = None
        self.questions = self._sent = 0
        self._preferred: Sequence[int] = ()

    def ready(self, top: int, added: list[Cardinality], preferred: Sequence[int]) -> Kind:
        session = self.session = self.session or self._start()
        if self._sent < len(added) or session.top < top:
            session.extend(top, added[self._sent :])
        if self._preferred is not preferred:
            session.prefer(preferred)
        self._sent, self._preferred = len(added), preferred
        self.questions += 1
        return session


def _start_cp_sat(variables: int, constraints: Sequence[Cardinality]) -> Extensible:
    from mines.backends.cpsat import CpSatSession

    return CpSatSession(variables, constraints, linear=True)


def _start_exact(variables: int, constraints: Sequence[Cardinality]) -> Extensible:
    from mines.backends.exact import ExactSession

    return ExactSession(variables, constraints)


class AutoSession(Portfolio):
    def __init__(self, variables: int, constraints: Sequence[Cardinality], exact: bool) -> None:
        """The strongest solver is Exact if `exact` is true, and otherwise CP-SAT."""
        self.top, self._has_exact = variables, exact
        start_strongest = _start_exact if exact else _start_cp_sat
        self._native = _Rung(partial(PySatSession, "minicard", "native", variables, constraints))
        self._spelled_out = _Rung(partial(SpelledOutSession, variables, constraints))
        self._strongest = _Rung(partial(start_strongest, variables, constraints))
        self._added: list[Cardinality] = []
        self._preferred: Sequence[int] = ()
        self._size = self._long_sums = self._longest_sum = 0
        self._look_at(constraints)

    def extend(self, top: int, constraints: Sequence[Cardinality]) -> None:
        self.top = max(self.top, top)
        self._added += constraints
        self._look_at(constraints)

    def _look_at(self, constraints: Sequence[Cardinality]) -> None:
        self._size += len(constraints)
        for constraint in filter(is_long_sum, constraints):
            self._long_sums += 1
            self._longest_sum = max(self._longest_sum, len(constraint.variables))

    def _lower_rungs(self) -> list[tuple[_Rung[PySatSession], _Credit]]:
        """Those that suit the look of the system."""
        if self._longest_sum > _WIDEST:
            return []
        if self._has_exact:  # it is as good as any other on long sums, however they are encoded
            return [(self._native, _BEFORE_EXACT)]
        # Most of a connection's calls find a model for the next cut, and helpers only slow those.
        if self.expects_cuts:
            return [(self._native, _CUTS_BEFORE_CP_SAT)]
        if not 0 < self._longest_sum <= _LONGEST_SPELLED_OUT:
            return [(self._native, _BEFORE_CP_SAT)]
        credit = _LINES_BEFORE_CP_SAT if self._long_sums >= _MANY_SUMS else _BEFORE_CP_SAT
        return [(self._native, _BEFORE_SPELLING_OUT), (self._spelled_out, credit)]

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        end = inf if seconds is None else monotonic() + seconds
        if (answer := self._climb(assumptions, end)) is not UNKNOWN or monotonic() >= end:
            return answer
        session = self._strongest.ready(self.top, self._added, self._preferred)
        left = None if seconds is None else end - monotonic()
        return self._shared(assumptions, session.solve(assumptions, left))

    def solve_briefly(self, assumptions: Sequence[int]) -> Answer:
        return self._climb(assumptions, end=None)

    def _climb(self, assumptions: Sequence[int], end: float | None) -> Answer:
        """Ask each lower rung while its credit lasts: until `end` or, with none, for one slice."""
        for rung, credit in self._lower_rungs():
            session = rung.ready(self.top, self._added, self._preferred)
            earned = credit.at_first + self._size + rung.questions * credit.each_question
            while (left := earned - (session.conflicts() or 0)) > 0:
                if (answer := session.solve_within(assumptions, min(left, _SLICE))) is not UNKNOWN:
                    return self._shared(assumptions, answer)
                if end is None:
                    break
                if monotonic() >= end:
                    return UNKNOWN
        return UNKNOWN

    def _shared(self, assumptions: Sequence[int], answer: Answer) -> Answer:
        """Once two solvers are at work, a literal that one has refuted is news to the other."""
        has_climbed = self._spelled_out.session or self._strongest.session
        if has_climbed and answer is UNSATISFIABLE and len(assumptions) == 1:
            self._added.append(any_of([-assumptions[0]]))
        return answer

    def prefer(self, literals: Sequence[int]) -> None:
        self._preferred = list(literals)  # a new list, so that each rung sees that it is news

    def conflicts(self) -> int:
        return sum(session.conflicts() or 0 for session in self._started())

    def close(self) -> None:
        for session in self._started():
            session.close()

    def _started(self) -> list[Extensible]:
        rungs = self._native, self._spelled_out, self._strongest
        return [rung.session for rung in rungs if rung.session]
