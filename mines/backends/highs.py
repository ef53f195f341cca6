"""HiGHS, a solver for mixed-integer programs. Its linear relaxation makes short work of a total."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from math import inf
from typing import Any

import highspy

from mines.backends.protocol import UNKNOWN, UNSATISFIABLE, Answer, Cardinality, Session


class HighsSession(Session):
    """An assumption is a pair of bounds on its variable, for one call."""

    def __init__(self, variables: int, constraints: Sequence[Cardinality]) -> None:
        self._variables, self._constraints = variables, constraints
        self._thread = ThreadPoolExecutor(1)

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        if (seconds is not None and seconds <= 0) or not set(assumptions).isdisjoint(
            -n for n in assumptions
        ):
            return UNKNOWN if seconds is not None and seconds <= 0 else UNSATISFIABLE
        solver = self._solver(assumptions, inf if seconds is None else seconds)
        # The solving thread is deaf to Ctrl-C, so this one waits for it.
        search = self._thread.submit(solver.run)
        try:
            search.result()
        finally:
            while not search.done():
                solver.cancelSolve()
                wait([search], timeout=0.01)
        status = solver.getModelStatus()
        if status == highspy.HighsModelStatus.kOptimal:
            return [
                v if value > 0.5 else -v
                for v, value in enumerate(solver.getSolution().col_value, 1)
            ]
        return UNSATISFIABLE if status == highspy.HighsModelStatus.kInfeasible else UNKNOWN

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
        solver.changeColsIntegrality(
            size, list(range(size)), [highspy.HighsVarType.kInteger] * size
        )
        for members, least, most in self._constraints:
            solver.addRow(least, most, len(members), [v - 1 for v in members], [1] * len(members))
        return solver

    def close(self) -> None:
        self._thread.shutdown()
