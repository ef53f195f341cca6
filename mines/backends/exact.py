"""Exact, a cutting-planes solver. It adds constraints up, so it needs no pigeonhole proof.

Its licence is the AGPL. It is an optional extra, and nothing here runs unless it is installed.
"""

import ctypes
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Any

import exact

from mines.backends.protocol import (
    UNKNOWN,
    UNSATISFIABLE,
    Answer,
    Cardinality,
    Incremental,
)
from mines.deadline import paced

# The last two simplifications discard models, which a later question may need.
_OPTIONS = [("verbosity", "0"), ("inp-purelits", "0"), ("inp-dombreaklim", "0")]
_SIGNALS_TAKEN = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGXCPU")]

_get_handler = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_int)(("PyOS_getsig", ctypes.pythonapi))
_set_handler = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(
    ("PyOS_setsig", ctypes.pythonapi)
)


@contextmanager
def _keeping_signal_handlers() -> Iterator[None]:
    """Each new solver takes over Ctrl-C, after which no solver in the process would run again.

    `signal.signal` would undo that on the main thread alone, so the C functions under it are used.
    """
    handlers = [(number, _get_handler(number)) for number in _SIGNALS_TAKEN]
    try:
        yield
    finally:
        for number, handler in handlers:
            _set_handler(number, handler)


class ExactSession(Incremental):
    """One incremental solver. It pauses now and then, and Python sees the clock and Ctrl-C."""

    def __init__(self, variables: int, constraints: Sequence[Cardinality]) -> None:
        with _keeping_signal_handlers():
            self._solver: Any = exact.Exact(_OPTIONS)
        self.top = 0
        self._shown = [str(variable) for variable in range(1, variables + 1)]
        self._assumed: Sequence[int] = ()
        self.extend(variables, constraints)

    def extend(self, top: int, constraints: Sequence[Cardinality]) -> None:
        for variable in paced(range(self.top + 1, top + 1)):
            self._solver.addVariable(str(variable))
        self.top = max(self.top, top)
        for literals, low, high in paced(constraints):
            # The negation of x counts as 1 - x, and the ones move into the bounds.
            terms = [(1, str(n)) if n > 0 else (-1, str(-n)) for n in literals]
            ones = sum([n < 0 for n in literals])
            self._solver.addConstraint(terms, low > 0, low - ones, high < len(terms), high - ones)

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        end = inf if seconds is None else monotonic() + seconds
        self._assumed = assumptions
        if not set(assumptions).isdisjoint([-literal for literal in assumptions]):
            return UNSATISFIABLE  # Exact would let the later of two opposite assumptions win
        self._solver.clearAssumptions()
        self._solver.setAssumptions(_values(assumptions))
        while monotonic() < end:
            state = self._solver.runOnce()
            if state == "SAT":
                values = self._solver.getLastSolutionFor(self._shown)
                return [v if value else -v for v, value in enumerate(values, 1)]
            if state in ("UNSAT", "INCONSISTENT"):  # the second is under the assumptions
                return UNSATISFIABLE
        return UNKNOWN

    def prefer(self, literals: Sequence[int]) -> None:
        self._solver.setSolutionHints(_values(literals))

    def core(self) -> list[int]:
        assumed = set(self._assumed)
        if opposed := [literal for literal in self._assumed if -literal in assumed]:
            return opposed
        blamed = set(map(int, self._solver.getLastCore()))
        return [literal for literal in self._assumed if abs(literal) in blamed]

    def conflicts(self) -> int:
        return int(dict(self._solver.getStats())["conflicts"])


def _values(literals: Sequence[int]) -> list[tuple[str, int]]:
    return [(str(literal), 1) if literal > 0 else (str(-literal), 0) for literal in literals]
