"""Model counters to compare: ours, Ganak, and a user's own."""

from collections.abc import Callable, Sequence
from typing import Any

from mines.backends.cnf import encode
from mines.backends.protocol import Cardinality
from mines.board.position import Position
from mines.constraints.engine import Engine
from mines.errors import Contradiction, InvalidInput
from mines.plugins import Software, plug_in, sources_of
from mines.solve.encode import encode as constraints_of
from mines.solve.probabilities import DEFAULT_DENSITY, chances_with

ENTRY_POINT_GROUP = "mines.counters"
OURS, GANAK = "mines", "ganak"
COUNTERS = (OURS, GANAK)
GANAK_CAVEAT = (
    "Ganak's counts are probabilistic: it recognises a component by a hash, so a count is right "
    "with high probability, and not surely"
)

Counter = Callable[[int, Sequence[Cardinality]], int]
"""From a number of variables, and constraints on them, to the number of models."""


def get_counter(name: str) -> Counter | None:
    """None for ours, which works from the position."""
    if name == OURS:
        return None
    if name != GANAK:
        found: Counter = plug_in(name, ENTRY_POINT_GROUP, "counter", COUNTERS)
        return found
    try:
        import pyganak
    except ImportError:
        raise InvalidInput("Ganak needs pyganak: install this package's `ganak` extra") from None

    def ganak(variables: int, constraints: Sequence[Cardinality]) -> int:
        top, clauses = encode(variables, constraints, "binomial")
        counter: Any = pyganak.Counter()
        counter.new_vars(top)
        counter.add_clauses(clauses)
        counter.set_sampling_set(list(range(1, variables + 1)))
        return int(counter.count())

    return ganak


def counter_software(name: str) -> Software:
    """What a counter is made of. Raises InvalidInput if it cannot be used."""
    get_counter(name)
    if name == OURS:
        return Software(sources=("mines.constraints.count",))
    if name == GANAK:
        return Software(("pyganak", "python-sat"))
    return Software(sources=sources_of([name], ENTRY_POINT_GROUP))


def layouts_in(position: Position, counter: Counter | None, engine: Engine) -> int:
    try:
        if counter is None:
            return chances_with(position, engine, DEFAULT_DENSITY).layouts
        problem = constraints_of(position)
    except Contradiction:
        return 0
    return counter(problem.variables, problem.constraints) if problem.cells else 1
