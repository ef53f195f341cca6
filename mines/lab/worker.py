"""One trial, in a process of its own: `python -m mines.lab.worker`.

It reads a pickled Trial, and prints two lines of JSON: the versions that it has loaded, and then
the result.
"""

import json
import os
import pickle
import sys
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from importlib import import_module
from importlib.util import find_spec
from random import Random
from threading import Timer
from time import perf_counter, process_time
from typing import Any, NamedTuple

from mines.backends.protocol import Answer, Cardinality, Extensible, Session
from mines.backends.registry import get_backend, software_of
from mines.board.rule import users_sources
from mines.constraints.algorithms import DEFAULT_ALGORITHM, algorithm_software, get_algorithm
from mines.constraints.engine import Engine
from mines.errors import Contradiction, Timeout
from mines.lab.counters import Counter, counter_software, get_counter, layouts_in
from mines.lab.families import Instance
from mines.lab.versions import Versions, versions_of
from mines.plugins import Software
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
        switches = {"rules": self.rules, "split": self.split, "total-apart": self.total_apart}
        words = [self.backend]
        if self.algorithm != DEFAULT_ALGORITHM:
            words.append(self.algorithm)
        words += (f"no-{name}" for name, is_on in switches.items() if not is_on)
        return self.counter or " ".join(words)

    def versions(self, rules: Container[str]) -> Versions:
        """All that a trial under these rules runs on. Raises InvalidInput if a part is unusable."""
        own_rules = Software(sources=users_sources(rules))
        if self.counter:
            return versions_of([own_rules, counter_software(self.counter)])
        solver = software_of(self.backend), algorithm_software(self.algorithm)
        return versions_of([own_rules, *solver])


class Trial(NamedTuple):
    instance: Instance
    configuration: Configuration
    versions: Versions  # as the command found them; a worker that starts reports its own
    timeout: float
    memory_mb: int
    seed: int = 0
    repeat: int = 0


@dataclass
class Measures:
    """What a row records of a trial that has finished."""

    answer: str | None = None
    seconds: float = 0
    cpu_seconds: float = 0
    encoding_seconds: float = 0
    solving_seconds: float = 0
    calls: int = 0
    conflicts: int | None = None


@dataclass
class Meter(Engine):
    """An engine that times its backend. With an `rng`, it hands over constraints in a new order."""

    rng: Random | None = None
    measures: Measures = field(default_factory=Measures)

    @contextmanager
    def session(self, variables: int, constraints: Sequence[Cardinality]) -> Iterator[Session]:
        if self.rng:
            constraints = self.rng.sample(constraints, len(constraints))
        began = perf_counter()
        with super().session(variables, constraints) as session:
            self.measures.encoding_seconds += perf_counter() - began
            try:
                yield session
            finally:
                if (conflicts := session.conflicts()) is not None:
                    self.measures.conflicts = (self.measures.conflicts or 0) + conflicts

    def extend(self, session: Extensible, top: int, constraints: Sequence[Cardinality]) -> None:
        shuffled = self.rng.sample(constraints, len(constraints)) if self.rng else constraints
        began = perf_counter()
        super().extend(session, top, shuffled)
        self.measures.encoding_seconds += perf_counter() - began

    def ask(self, session: Session, assumptions: Sequence[int], briefly: bool = False) -> Answer:
        began = perf_counter()
        try:
            return super().ask(session, assumptions, briefly)
        finally:
            self.measures.solving_seconds += perf_counter() - began
            self.measures.calls += 1


def _answer(trial: Trial, meter: Meter, counter: Counter | None) -> str:
    """Do the trial's task. The answer has a hash, so that configurations can be compared."""
    if trial.configuration.counter:
        layouts = layouts_in(trial.instance.position, counter, meter)
        size = layouts if layouts < _LONGEST_COUNT else f"{layouts.bit_length()} bits of"
        return f"{size} layouts, {_digest(hex(layouts))}"
    found = deduce_with(trial.instance.position, meter)
    digest = _digest(repr((sorted(found.safe), sorted(found.mines))))
    return f"{len(found.safe)} safe, {len(found.mines)} mines, {digest}"


def _measure(trial: Trial, meter: Meter, counter: Counter | None) -> dict[str, Any]:
    status, measures, began, cpu = "solved", meter.measures, perf_counter(), _cpu_seconds()
    try:
        measures.answer = _answer(trial, meter, counter)
    except Contradiction:
        measures.answer = "contradiction"
    except Timeout:
        status = "unknown"
    measures.seconds, measures.cpu_seconds = perf_counter() - began, _cpu_seconds() - cpu
    rounded = {name: round(value, 6) for name, value in vars(measures).items() if "seconds" in name}
    return {"status": status} | vars(measures) | rounded


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def _cpu_seconds() -> float:
    """The CPU time of this process, and of the solver programs that it has run."""
    times = os.times()
    return process_time() + times.children_user + times.children_system


def main() -> None:
    # Whatever a solver prints must not land among the results.
    results = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    trial: Trial = pickle.load(sys.stdin.buffer)[1]  # after the user's rules
    how = trial.configuration
    meter = Meter(
        get_backend(how.backend),
        tactics=how.rules,
        split=how.split,
        total_apart=how.total_apart,
        algorithm=get_algorithm(how.algorithm),
        rng=Random(f"{trial.seed}/{trial.repeat}") if trial.repeat else None,
    )
    counter = get_counter(how.counter) if how.counter else None
    versions = how.versions(trial.instance.position.rule_names)
    # These would otherwise be loaded on first use, inside the timing.
    import_module("pysat.card")
    import_module("pysat.solvers")
    if how.backend.startswith("auto"):
        import_module("mines.backends.cpsat")
    if how.backend == "auto" and find_spec("exact"):
        import_module("mines.backends.exact")
    fuse = Timer(trial.timeout + ORPHAN_SECONDS, os._exit, [1])
    fuse.daemon = True
    fuse.start()
    print(json.dumps({"versions": versions}), file=results)
    print(json.dumps(_measure(trial, meter, counter)), file=results)
    sys.stdin.buffer.read()  # stay alive, so that the supervisor can read the memory in use


if __name__ == "__main__":
    main()
