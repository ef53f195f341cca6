"""PySAT's solvers, behind guards for the ways in which they mislead."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from time import monotonic

from pysat.solvers import Solver

from mines.backends.cnf import encode
from mines.backends.protocol import (
    UNKNOWN,
    UNSATISFIABLE,
    Answer,
    AnyOf,
    Cardinality,
    Incremental,
)
from mines.deadline import paced

# A slice's budget of conflicts is doubled or halved so that it takes about `_SLICE_SECONDS`.
_FIRST_SLICE, _SMALLEST_SLICE, _LARGEST_SLICE = 1000, 100, 10**6
_SLICE_SECONDS = 0.05


class PySatSession(Incremental):
    """One incremental solver, run in short slices of conflicts.

    Between slices Python looks at the clock and at Ctrl-C. `interrupt()` is never used, because it
    stays set and makes a later call report a satisfiable formula as unsatisfiable.
    """

    _logs_a_proof = False

    def __init__(
        self, name: str, encoding: str, variables: int, constraints: Sequence[Cardinality]
    ) -> None:
        self._variables = self.top = variables
        # The other solvers get their native at-most constraints from a propagator.
        propagated = encoding == "native" and name not in ("minicard", "gluecard3", "gluecard4")
        self._thread = ThreadPoolExecutor(1) if propagated or name.startswith("cadical") else None
        self._takes_phases = name != "cadical103"
        # When the owner is collected, it deletes the solver.
        self._owner = Solver(name=name, with_proof=self._logs_a_proof)
        self._solver = solver = self._owner.solver
        self._encoding = encoding
        if propagated:
            solver.activate_atmost()
        self.extend(variables, constraints)
        # A model stops at the highest variable seen, and an empty formula crashes MapleSAT.
        solver.add_clause([variables, -variables])

    def extend(self, top: int, constraints: Sequence[Cardinality]) -> None:
        self.top = max(self.top, top)
        if self._encoding != "native":
            self.add_as_clauses(constraints, self._encoding)
            return
        add_clause, add_atmost = self._solver.add_clause, self._solver.add_atmost
        for constraint in paced(constraints):
            members, low, high = constraint
            if type(constraint) is AnyOf:
                add_clause(members)
                continue
            if high < len(members):
                add_atmost(members, high)
            if low:
                add_atmost([-v for v in members], len(members) - low)

    def add_as_clauses(self, constraints: Sequence[Cardinality], encoding: str) -> None:
        self.top, clauses = encode(self.top, constraints, encoding)
        for clause in paced(clauses):
            self._solver.add_clause(clause)

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        if self._solver is None:
            return UNKNOWN
        began = now = monotonic()
        budget = _FIRST_SLICE
        while seconds is None or now - began < seconds:
            if (answer := self.solve_within(assumptions, budget)) is not UNKNOWN:
                return answer
            before, now = now, monotonic()
            budget = budget * 2 if now - before < _SLICE_SECONDS else budget // 2
            budget = min(max(budget, _SMALLEST_SLICE), _LARGEST_SLICE)
        return UNKNOWN

    def solve_within(self, assumptions: Sequence[int], conflicts: int) -> Answer:
        status = self._slice(list(assumptions), conflicts)
        if status is True:
            model: list[int] = self._solver.get_model()
            return model[: self._variables]
        return UNSATISFIABLE if status is False else UNKNOWN

    def _slice(self, assumptions: list[int], budget: int) -> object:
        """On the main thread, PySAT meets Ctrl-C by jumping out of the solver, which breaks it and
        leaves the signal blocked. `expect_interrupt` stops that, and so does another thread.
        """
        self._solver.conf_budget(budget)
        if self._thread is None:
            return self._solver.solve_limited(assumptions, expect_interrupt=True)
        running = self._thread.submit(self._solver.solve_limited, assumptions)
        try:
            return running.result()
        finally:
            wait([running])

    def prefer(self, literals: Sequence[int]) -> None:
        if self._takes_phases and self._solver is not None:
            self._solver.set_phases(literals)

    def core(self) -> list[int]:
        return list(self._solver.get_core() or ())

    def conflicts(self) -> int | None:
        return None if self._solver is None else int(self._solver.accum_stats()["conflicts"])

    def close(self) -> None:
        if self._thread is not None:
            self._thread.shutdown()
        if self._solver is not None:
            self._solver.delete()
            self._solver = None


class ProvingSession(PySatSession):
    """Glucose, which logs each clause that it learns. Minicard logs nothing."""

    _logs_a_proof = True

    def __init__(self, variables: int) -> None:
        super().__init__("glucose4", "totalizer", variables, [])
        self._lines_read, self._conflicts_read = 0, self.conflicts()

    def lemmas(self) -> list[list[int]]:
        """Those learnt since the last call. Each follows from the rest by unit propagation."""
        if self.conflicts() == self._conflicts_read:  # reading the log means reading all of it
            return []
        lines = self._solver.get_proof()[self._lines_read :]
        self._lines_read, self._conflicts_read = self._lines_read + len(lines), self.conflicts()
        added = (line.split()[:-1] for line in lines if not line.startswith("d"))
        # After failed assumptions it logs the empty clause, which does not follow.
        return [list(map(int, clause)) for clause in added if clause]
