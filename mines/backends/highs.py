"""HiGHS, a solver for mixed-integer programs. Its linear relaxation makes short work of a total."""

from collections.abc import Sequence
from math import inf
from typing import Any

import highspy

from mines.backends.protocol import UNKNOWN, UNSATISFIABLE, Answer, Cardinality, Session
from mines.backends.threaded import interruptibly
from mines.errors import InvalidInput

_GAVE_UP = highspy.HighsModelStatus.kTimeLimit, highspy.HighsModelStatus.kUnknown


class HighsSession(Session):
    """An assumption is a pair of bounds on its variable, for one call."""

    def __init__(self, variables: int, constraints: Sequence[Cardinality]) -> None:
        self._variables, self._constraints = variables, constraints

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        if seconds is not None and seconds <= 0:
            return UNKNOWN
        if not set(assumptions).isdisjoint(-literal for literal in assumptions):
            return UNSATISFIABLE  # as bounds, the later of two opposite assumptions would win
        solver = self._solver(assumptions, inf if seconds is None else seconds)
        interruptibly(solver.run, stop=solver.cancelSolve)
        status = solver.getModelStatus()
        if status == highspy.HighsModelStatus.kOptimal:
            values = solver.getSolution().col_value
            return [v if value > 0.5 else -v for v, value in enumerate(values, 1)]
        if status == highspy.HighsModelStatus.kInfeasible:
            return UNSATISFIABLE
        if status in _GAVE_UP:
            return UNKNOWN
        raise InvalidInput(f"HiGHS failed: {solver.modelStatusToString(status)}")

    def _solver(self, assumptions: Sequence[int], seconds: float) -> Any:
        make: Any = highspy.Highs
        solver, size = make(), self._variables
        for option, value in ("output_flag", False), ("threads", 1), ("time_limit", float(seconds)):
            solver.setOptionValue(option, value)
        solver.HandleUserInterrupt = True
        low, high = [0] * size, [1] * size
        for literal in assumptions:
            low[abs(literal) - 1] = high[abs(literal) - 1] = int(literal > 0)
        solver.addVars(size, low, high)
        integers = [highspy.HighsVarType.kInteger] * size
        solver.changeColsIntegrality(size, list(range(size)), integers)
        for members, least, most in self._constraints:
            solver.addRow(least, most, len(members), [v - 1 for v in members], [1] * len(members))
        return solver
