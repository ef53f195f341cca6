"""OR-Tools CP-SAT."""

from collections.abc import Sequence

from ortools.sat.python import cp_model

from mines.backends.protocol import UNKNOWN, UNSATISFIABLE, Answer, AnyOf, Cardinality, Extensible
from mines.backends.threaded import interruptibly
from mines.deadline import paced
from mines.errors import InvalidInput


class CpSatSession(Extensible):
    """CP-SAT is not incremental, so each call solves a copy of the model afresh.

    Forced cells come from these calls alone. The domains that presolve tightens miss some forced
    cells and, by default, fix others that are not forced.
    """

    def __init__(
        self, variables: int, constraints: Sequence[Cardinality], linear: bool = False
    ) -> None:
        """With `linear`, every constraint goes into the linear relaxation."""
        self._linear = linear
        self._model = cp_model.CpModel()
        self._variables: list[cp_model.IntVar] = []
        self._shown = self.top = variables  # how many of them a model has
        self.extend(variables, constraints)
        self._preferred: dict[int, bool] = {}
        self._conflicts = 0

    def extend(self, top: int, constraints: Sequence[Cardinality]) -> None:
        model, variables, self.top = self._model, self._variables, max(self.top, top)
        variables += [model.new_bool_var(f"x{v + 1}") for v in paced(range(len(variables), top))]
        for constraint in paced(constraints):
            members, low, high = constraint
            literals = [variables[v - 1] if v > 0 else ~variables[-v - 1] for v in paced(members)]
            if isinstance(constraint, AnyOf):
                model.add_bool_or(literals)
            else:
                model.add_linear_constraint(cp_model.LinearExpr.sum(literals), low, high)

    def model(self, assumptions: Sequence[int] = ()) -> cp_model.CpModel:
        """A copy of the model in which the assumptions hold."""
        model = self._model.clone()
        for literal in assumptions:
            model.add(self._variables[abs(literal) - 1] == int(literal > 0))
        return model

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        model = self.model(assumptions)
        for variable, value in paced(self._preferred.items()):
            model.add_hint(self._variables[variable - 1], value)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        if self._linear:
            solver.parameters.linearization_level = 2
        # By default CP-SAT swallows Ctrl-C, and a later one kills the process outright.
        solver.parameters.catch_sigint_signal = False
        if seconds is not None:
            solver.parameters.max_time_in_seconds = max(seconds, 0)

        status = interruptibly(lambda: solver.solve(model), stop=solver.stop_search)
        self._conflicts += solver.num_conflicts

        if status == cp_model.MODEL_INVALID:
            raise InvalidInput(f"CP-SAT refused the model: {solver.solution_info()}")
        # Values are garbage after any other status, and reading them does not raise.
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            shown = enumerate(self._variables[: self._shown], 1)
            return [v if solver.value(x) else -v for v, x in shown]
        return UNSATISFIABLE if status == cp_model.INFEASIBLE else UNKNOWN

    def prefer(self, literals: Sequence[int]) -> None:
        """CP-SAT refuses two hints for one variable, so the later stands."""
        self._preferred = {abs(literal): literal > 0 for literal in literals}

    def conflicts(self) -> int:
        return self._conflicts
