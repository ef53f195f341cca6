"""One measured run, in a process of its own: `python -m mines.lab.worker`.

It reads a pickled Run, prints a line when its imports are done, and then one of JSON.
"""

import json
import os
import pickle
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from threading import Timer
from time import perf_counter
from typing import Any, NamedTuple

from mines.backends.protocol import Answer, Backend, Cardinality, Session
from mines.backends.registry import get_backend
from mines.constraints.engine import Engine
from mines.errors import Contradiction, Timeout
from mines.lab.families import Instance
from mines.solve.deduce import deduce_with

ORPHAN_SECONDS = 30
"""How long past its limit a worker lives if whoever should have stopped it has been killed."""


class Configuration(NamedTuple):
    backend: str
    rules: bool = True
    split: bool = True
    total_apart: bool = True

    @property
    def label(self) -> str:
        off = [
            name
            for name, on in zip(("rules", "split", "total-apart"), self[1:], strict=True)
            if not on
        ]
        return " ".join([self.backend, *(f"no-{name}" for name in off)])


class Run(NamedTuple):
    instance: Instance
    configuration: Configuration
    timeout: float
    memory_mb: int


@dataclass
class Meter:
    """A backend that times another."""

    backend: Backend
    encoding_seconds: float = 0
    solving_seconds: float = 0
    calls: int = 0
    conflicts: int | None = None

    def __call__(self, variables: int, constraints: Sequence[Cardinality], /) -> Session:
        began = perf_counter()
        session = self.backend(variables, constraints)
        self.encoding_seconds += perf_counter() - began
        return _Metered(session, self)


class _Metered(Session):
    def __init__(self, inner: Session, meter: Meter) -> None:
        self._inner, self._meter = inner, meter

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        began = perf_counter()
        answer = self._inner.solve(assumptions, seconds)
        self._meter.solving_seconds += perf_counter() - began
        self._meter.calls += 1
        return answer

    def prefer(self, literals: Sequence[int]) -> None:
        self._inner.prefer(literals)

    def close(self) -> None:
        if (conflicts := self._inner.conflicts()) is not None:
            self._meter.conflicts = (self._meter.conflicts or 0) + conflicts
        self._inner.close()


def measure(run: Run, backend: Backend) -> dict[str, Any]:
    meter = Meter(backend)
    _, rules, split, total_apart = run.configuration
    engine = Engine(meter, rules=rules, split=split, total_apart=total_apart)
    status, answer, began = "solved", None, perf_counter()
    try:
        forced = deduce_with(run.instance.position, engine)
        digest = sha256(repr((sorted(forced.safe), sorted(forced.mines))).encode()).hexdigest()
        answer = f"{len(forced.safe)} safe, {len(forced.mines)} mines, {digest[:12]}"
    except Contradiction:
        answer = "contradiction"
    except Timeout:
        status = "unknown"
    return {
        "status": status,
        "answer": answer,
        "seconds": round(perf_counter() - began, 6),
        "encoding_seconds": round(meter.encoding_seconds, 6),
        "solving_seconds": round(meter.solving_seconds, 6),
        "calls": meter.calls,
        "conflicts": meter.conflicts,
    }


def main() -> None:
    run: Run = pickle.load(sys.stdin.buffer)
    # Whatever a solver prints must not land among the results.
    results = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    backend = get_backend(run.configuration.backend)
    import pysat.card  # noqa: F401  (loaded on first use otherwise, inside the timing)

    fuse = Timer(run.timeout + ORPHAN_SECONDS, os._exit, [1])
    fuse.daemon = True
    fuse.start()
    print("ready", file=results)
    print(json.dumps(measure(run, backend)), file=results)
    sys.stdin.buffer.read()  # stay, so that the memory in use can be read from outside


if __name__ == "__main__":
    main()
