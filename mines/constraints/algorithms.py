"""Backbone algorithms: finding the literals that hold in every model.

Each is handed an oracle, and the literals of one model as candidates. A model that flips a
candidate strikes it off. They differ in what they ask for next.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Protocol

from mines.backends.protocol import Model
from mines.plugins import Software, plug_in, sources_of

ENTRY_POINT_GROUP = "mines.algorithms"
DEFAULT_ALGORITHM = "default"

_CHUNK = 30


class Oracle(Protocol):
    """A backend, as an algorithm sees it. None means that there is provably no such model."""

    def solve(self, assumptions: Sequence[int]) -> Model | None:
        """A model in which all of these literals hold."""

    def solve_any(self, literals: Sequence[int]) -> Model | None:
        """A model in which at least one of these literals holds."""

    def core(self) -> list[int]:
        """After `solve` gave None: some of its assumptions that cannot all hold."""

    def prefer(self, literals: Sequence[int]) -> None:
        """Lean the next models towards these literals."""


Algorithm = Callable[[Oracle, set[int]], Iterable[int]]


def iterative(oracle: Oracle, candidates: set[int]) -> set[int]:
    """Try to flip one candidate at a time."""
    forced = set()
    while candidates:
        literal = candidates.pop()
        if (model := oracle.solve([-literal])) is None:
            forced.add(literal)
        else:
            candidates.intersection_update(model)
    return forced


def chunking(oracle: Oracle, candidates: set[int]) -> set[int]:
    """Ask for any one of a chunk to flip. One refutation then covers the whole chunk."""
    forced: set[int] = set()
    while chunk := list(islice(candidates, _CHUNK)):
        if (model := oracle.solve_any([-literal for literal in chunk])) is None:
            forced.update(chunk)
            candidates.difference_update(chunk)
        else:
            candidates.intersection_update(model)
    return forced


def core_based(oracle: Oracle, candidates: set[int]) -> set[int]:
    """Ask for a whole chunk to flip at once, and give way on each core until it can.

    A core of one literal is forced. Those of larger cores are left to be tried one at a time.
    """
    forced, doubtful = set[int](), set[int]()
    while chunk := set(islice(candidates, _CHUNK)):
        candidates -= chunk
        while chunk and (model := oracle.solve([-literal for literal in chunk])) is None:
            core = {-literal for literal in oracle.core()} or set(chunk)
            (forced if len(core) == 1 else doubtful).update(core)
            chunk -= core
        if chunk and model:
            candidates.intersection_update(model)
            doubtful.intersection_update(model)
    return forced | iterative(oracle, doubtful)


ALGORITHMS: dict[str, Algorithm | None] = {
    DEFAULT_ALGORITHM: None,  # `Component`'s own: iterative, with phases set against the candidates
    "iterative": iterative,
    "chunking": chunking,
    "core": core_based,
}


def get_algorithm(algorithm: str | Algorithm) -> Algorithm | None:
    if not isinstance(algorithm, str):
        return algorithm
    if algorithm in ALGORITHMS:
        return ALGORITHMS[algorithm]
    found: Algorithm = plug_in(algorithm, ENTRY_POINT_GROUP, "algorithm", ALGORITHMS)
    return found


def algorithm_software(name: str) -> Software:
    """What an algorithm is made of. Raises InvalidInput if it cannot be used."""
    get_algorithm(name)
    return Software(sources=sources_of([name], ENTRY_POINT_GROUP, ALGORITHMS))
