"""A portfolio: PySAT for as long as a question stays easy, and then CP-SAT.

Counts along long lines can need a pigeonhole argument, which is exponentially hard for clause
learning and easy for a linear relaxation. Other questions cost CP-SAT a hundred times as much.
"""

from collections.abc import Sequence
from time import monotonic

from mines.backends.protocol import UNKNOWN, Answer, AnyOf, Cardinality, Extensible, Portfolio
from mines.backends.pysat import PySatSession

_EASY = 5000  # conflicts, which take about as long as one call to CP-SAT
# One call to MiniCard costs the square of its widest constraint, and cannot be stopped meanwhile.
_WIDEST = 30_000  # variables, which take about half a second
# A long sum that was added later may be spelled out as a totalizer, whose size is quadratic.
_WORTH_A_TOTALIZER = range(12, 400)  # variables


class AutoSession(Portfolio, Extensible):
    def __init__(self, variables: int, constraints: Sequence[Cardinality]) -> None:
        self._problem = variables, constraints
        self._is_wide = variables > _WIDEST and any(len(c.variables) > _WIDEST for c in constraints)
        self._quick = PySatSession("minicard", "native", variables, constraints)
        self._patient: Extensible | None = None  # CP-SAT, once a question has needed it
        self.top = variables
        self._added: list[Cardinality] = []
        self._spelled = self._passed_on = 0  # how many of those have a totalizer, and are CP-SAT's

    def extend(self, top: int, constraints: Sequence[Cardinality]) -> None:
        self._added += constraints
        self._quick.extend(top, constraints)
        self.top = self._quick.top

    def solve_briefly(self, assumptions: Sequence[int]) -> Answer:
        return UNKNOWN if self._is_wide else self._quick.solve_within(assumptions, _EASY)

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        began = monotonic()
        answer = self.solve_briefly(assumptions)
        if answer is UNKNOWN and self._spell_out_long_sums():
            answer = self.solve_briefly(assumptions)
        if answer is not UNKNOWN:
            return answer
        if self._patient is None:
            from mines.backends.cpsat import CpSatSession

            self._patient = CpSatSession(*self._problem, linear=True)
        self._patient.extend(self.top, self._added[self._passed_on :])
        self._passed_on = len(self._added)
        left = None if seconds is None else seconds - (monotonic() - began)
        return self._patient.solve(assumptions, left)

    def _spell_out_long_sums(self) -> bool:
        """A totalizer names its partial sums, so the solver can learn about them. Was there any?"""
        fresh = (c for c in self._added[self._spelled :] if not isinstance(c, AnyOf))
        sums = [c for c in fresh if len(c.variables) in _WORTH_A_TOTALIZER]
        self._quick.add_as_clauses(sums, "totalizer")
        self.top, self._spelled = self._quick.top, len(self._added)
        return bool(sums)

    def prefer(self, literals: Sequence[int]) -> None:
        self._quick.prefer(literals)

    def conflicts(self) -> int:
        return sum(session.conflicts() or 0 for session in (self._quick, self._patient) if session)

    def close(self) -> None:
        for session in filter(None, (self._quick, self._patient)):
            session.close()
