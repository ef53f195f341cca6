"""The suite that every backend must pass."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import combinations_with_replacement
from random import Random
from time import monotonic

from mines.backends import protocol
from mines.backends.encodings import (
    MOST_LITERALS_TRIED,
    Encoding,
    find_encoding,
    first_fault,
    guarded,
)
from mines.backends.protocol import UNKNOWN, UNSATISFIABLE, Backend, Cardinality, Session
from mines.backends.registry import checked, get_backend

_LIMIT = 0.05  # seconds given to a hard formula
_GRACE = 15.0  # and how late an answer may come: Glucose checks its budget only when it restarts


class _Broken(Exception):
    """The backend has broken the contract."""


def check_backend(backend: str | Backend, *, seed: int = 0) -> list[str]:
    """Run the contract suite. Return what failed, which for a sound backend is nothing."""
    make = checked(get_backend(backend))
    checks: dict[str, Callable[[Random], None]] = {
        "variables in no constraint": partial(_agrees, make, 4, [Cardinality([2], 1, 1)]),
        "no constraints": partial(_agrees, make, 2, []),
        "every bound": partial(_every_bound, make),
        "random formulas": partial(_random_formulas, make),
        "time limit": partial(_keeps_time, make),
    }
    failures = []
    for name, check in checks.items():
        try:
            check(Random(seed))
        except Exception as error:
            failures.append(f"{name}: {error if isinstance(error, _Broken) else repr(error)}")
    return failures


def check_encoding(encoding: str | Encoding) -> list[str]:
    """Try every bound and every assignment of a few literals. Return what failed."""
    write = find_encoding(encoding) if isinstance(encoding, str) else partial(guarded, encoding)
    fault = first_fault(write)
    return [fault] if fault else []


def _agrees(make: Backend, size: int, constraints: Sequence[Cardinality], rng: Random) -> None:
    """Ask one session a series of questions, and compare each answer with brute force."""
    models = protocol.every_model(size, constraints)
    with closing(make(size, constraints)) as session:
        for count in 0, 1, 2, size, 1, 0:  # fewer at the end, to show if an assumption lingers
            chosen = rng.sample(range(1, size + 1), min(count, size))
            assumptions = [v * rng.choice((1, -1)) for v in chosen]
            session.prefer([v * rng.choice((1, -1)) for v in range(1, size + 1)])
            possible = any(model.issuperset(assumptions) for model in models)
            if possible and session.solve(assumptions, 0) is UNSATISFIABLE:
                raise _Broken("given no time, it called a satisfiable formula unsatisfiable")
            answer = session.solve(assumptions, None)
            if answer is UNKNOWN or (answer is UNSATISFIABLE and possible):
                raise _Broken(f"answered {answer.value} to {constraints} under {assumptions}")


def _every_bound(make: Backend, rng: Random) -> None:
    for low, high in combinations_with_replacement(range(5), 2):
        _agrees(make, 4, [Cardinality([1, 2, 3, 4], low, high)], rng)


def _random_formulas(make: Backend, rng: Random) -> None:
    for _ in range(25):
        size = rng.randint(1, MOST_LITERALS_TRIED)
        constraints = []
        for _ in range(rng.randint(1, 4)):
            members = rng.sample(range(1, size + 1), rng.randint(1, size))
            low = rng.randint(0, len(members))
            constraints.append(Cardinality(members, low, rng.choice((low, low, len(members)))))
        _agrees(make, size, constraints, rng)


def _keeps_time(make: Backend, rng: Random) -> None:
    """Pigeonholes of growing size, until one runs out of time. The session must still work then."""
    for holes in range(4, 15):
        size = (holes + 1) * holes
        # Each pigeon takes a hole. The last may stay out instead, by the last variable.
        pigeons = [list(range(p * holes + 1, (p + 1) * holes + 1)) for p in range(holes + 1)]
        constraints = [Cardinality(list(hole), 0, 1) for hole in zip(*pigeons, strict=True)]
        pigeons[-1].append(size + 1)
        constraints += [Cardinality(pigeon, 1, 1) for pigeon in pigeons]
        rng.shuffle(constraints)
        with closing(make(size + 1, constraints)) as session:
            if _runs_out(session, size + 1):
                return


def _runs_out(session: Session, way_out: int) -> bool:
    began = monotonic()
    answer = session.solve([-way_out], _LIMIT)
    if monotonic() - began > _LIMIT + _GRACE:
        raise _Broken(f"took {monotonic() - began:.1f} s when given {_LIMIT} s")
    if answer is UNKNOWN and session.solve([way_out], 10) is UNSATISFIABLE:
        raise _Broken("after running out of time, it called a satisfiable formula unsatisfiable")
    return answer is UNKNOWN
