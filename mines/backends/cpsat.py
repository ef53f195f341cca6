"""OR-Tools CP-SAT."""

from collections.abc import Sequence

from ortools.sat.python import cp_model

from mines.backends.protocol import UNKNOWN, UNSATISFIABLE, Answer, Cardinality
from mines.backends.threaded import ThreadedSession
from mines.deadline import paced


class CpSatSession(ThreadedSession):
    """CP-SAT is not incremental, so each call solves a copy of the model afresh.

    Forced cells come from these calls alone. The domains that presolve tightens miss some forced
    cells and, by default, fix others that are not forced.
    """

    def __init__(
        self, variables: int, constraints: Sequence[Cardinality], linear: bool = False
    ) -> None:
        """With `linear`, every constraint goes into the linear relaxation."""
        super().__init__()
        self._linear = linear
        self._model = cp_model.CpModel()
        self._variables = [self._model.new_bool_var(f"x{v + 1}") for v in paced(range(variables))]
        for members, low, high in paced(constraints):
            mines = cp_model.LinearExpr.sum([self._variables[v - 1] for v in paced(members)])
            self._model.add_linear_constraint(mines, low, high)
        self._preferred: Sequence[int] = ()
        self._conflicts = 0

    def model(self, assumptions: Sequence[int] = ()) -> cp_model.CpModel:
        """A copy of the model in which the assumptions hold."""
        model = self._model.clone()
        for literal in assumptions:
            model.add(self._variables[abs(literal) - 1] == int(literal > 0))
        return model

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        model = self.model(assumptions)
        for literal in paced(self._preferred):
            model.add_hint(self._variables[abs(literal) - 1], int(literal > 0))
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        if self._linear:
            solver.parameters.linearization_level = 2
        # By default CP-SAT swallows Ctrl-C, and a later one kills the process outright.
        solver.parameters.catch_sigint_signal = False
        if seconds is not None:
            solver.parameters.max_time_in_seconds = max(seconds, 0)

        status = self._search(lambda: solver.solve(model), stop=solver.stop_search)
        self._conflicts += solver.num_conflicts

        # Values are garbage after any other status, and reading them does not raise.
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return [v if solver.value(x) else -v for v, x in enumerate(self._variables, 1)]
        return UNSATISFIABLE if status == cp_model.INFEASIBLE else UNKNOWN

    def prefer(self, literals: Sequence[int]) -> None:
        self._preferred = literals

    def conflicts(self) -> int:
        return self._conflicts
