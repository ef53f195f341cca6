"""One trial, in a process of its own: `python -m mines.lab.worker`.

It reads a pickled Trial, prints "ready" when its imports are done, and then a line of JSON.
"""

import json
import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from importlib import import_module
from random import Random
from threading import Timer
from time import perf_counter, process_time
from typing import Any, NamedTuple

from mines.backends.protocol import Answer, Cardinality, Session
from mines.backends.registry import get_backend
from mines.constraints.algorithms import DEFAULT_ALGORITHM, get_algorithm
from mines.constraints.engine import Engine
from mines.errors import Contradiction, Timeout
from mines.lab.counters import get_counter, layouts_in
from mines.lab.families import Instance
from mines.solve.deduce import deduce_with

ORPHAN_SECONDS = 30
"""How long past its limit a worker lives if whoever should have stopped it has been killed."""

_LONGEST_COUNT = 10**15  # a longer one is written as its size and a hash


class Configuration(NamedTuple):
    """With a `counter` the task is to count the layouts, and otherwise to find the forced cells."""

    backend: str
    rules: bool = True  # whether the tactics are used; the rows have it under this name
    split: bool = True
    total_apart: bool = True
    algorithm: str = DEFAULT_ALGORITHM
    counter: str | None = None

    @property
    def task(self) -> str:
        return "count" if self.counter else "forced"

    @property
    def label(self) -> str:
        switches = {
            "no-rules": self.rules,
            "no-split": self.split,
            "no-total-apart": self.total_apart,
        }
        words = [self.backend]
        if self.algorithm != DEFAULT_ALGORITHM:
            words.append(self.algorithm)
        words += (name for name, is_on in switches.items() if not is_on)
        return self.counter or " ".join(words)


class Trial(NamedTuple):
    instance: Instance
    configuration: Configuration
    timeout: float
    memory_mb: int
    seed: int = 0
    repeat: int = 0


@dataclass
class Meter(Engine):
    """An engine that times its backend. With an `rng`, it hands over constraints in a new order."""

    rng: Random | None = None
    encoding_seconds: float = 0
    solving_seconds: float = 0
    calls: int = 0
    conflicts: int | None = None

    @contextmanager
    def session(self, variables: int, constraints: Sequence[Cardinality]) -> Iterator[Session]:
        if self.rng:
            constraints = self.rng.sample(constraints, len(constraints))
        began = perf_counter()
        with super().session(variables, constraints) as session:
            self.encoding_seconds += perf_counter() - began
            try:
                yield session
            finally:
                if (conflicts := session.conflicts()) is not None:
                    self.conflicts = (self.conflicts or 0) + conflicts

    def ask(self, session: Session, assumptions: Sequence[int], briefly: bool = False) -> Answer:
        began = perf_counter()
        try:
            return super().ask(session, assumptions, briefly)
        finally:
            self.solving_seconds += perf_counter() - began
            self.calls += 1


def prepared(trial: Trial) -> tuple[Meter, Callable[[], str]]:
    """Load all that the trial needs, and return its meter and the work that is to be timed."""
    how, position = trial.configuration, trial.instance.position
    rng = Random(f"{trial.seed}/{trial.repeat}") if trial.repeat else None
    meter = Meter(
        get_backend(how.backend),
        tactics=how.rules,
        split=how.split,
        total_apart=how.total_apart,
        algorithm=get_algorithm(how.algorithm),
        rng=rng,
    )
    counter = get_counter(how.counter) if how.counter else None

    def count() -> str:
        layouts = layouts_in(position, counter, meter)
        size = layouts if layouts < _LONGEST_COUNT else f"{layouts.bit_length()} bits of"
        return f"{size} layouts, {_digest(hex(layouts))}"

    def forced() -> str:
        found = deduce_with(position, meter)
        digest = _digest(repr((sorted(found.safe), sorted(found.mines))))
        return f"{len(found.safe)} safe, {len(found.mines)} mines, {digest}"

    return meter, count if how.counter else forced


def measure(meter: Meter, work: Callable[[], str]) -> dict[str, Any]:
    status, answer, began, cpu = "solved", None, perf_counter(), _cpu_seconds()
    try:
        answer = work()
    except Contradiction:
        answer = "contradiction"
    except Timeout:
        status = "unknown"
    return {
        "status": status,
        "answer": answer,
        "seconds": round(perf_counter() - began, 6),
        "cpu_seconds": round(_cpu_seconds() - cpu, 6),
        "encoding_seconds": round(meter.encoding_seconds, 6),
        "solving_seconds": round(meter.solving_seconds, 6),
        "calls": meter.calls,
        "conflicts": meter.conflicts,
    }


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def _cpu_seconds() -> float:
    """The CPU time of this process, and of the solver programs that it has run."""
    times = os.times()
    return process_time() + times.children_user + times.children_system


def main() -> None:
    trial: Trial = pickle.load(sys.stdin.buffer)
    # Whatever a solver prints must not land among the results.
    results = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    meter, work = prepared(trial)
    # These would otherwise be loaded on first use, inside the timing.
    import_module("pysat.card")
    import_module("pysat.solvers")
    if trial.configuration.backend == "auto":
        import_module("mines.backends.cpsat")
    fuse = Timer(trial.timeout + ORPHAN_SECONDS, os._exit, [1])
    fuse.daemon = True
    fuse.start()
    print("ready", file=results)
    print(json.dumps(measure(meter, work)), file=results)
    sys.stdin.buffer.read()  # stay, so that the memory in use can be read from outside


if __name__ == "__main__":
    main()
