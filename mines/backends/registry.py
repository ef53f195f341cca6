"""From a name to a backend. A solver's library is imported only when its name is asked for."""

import os
import re
import shlex
import shutil
from functools import cache, partial
from importlib.util import find_spec
from typing import NamedTuple

from mines.backends.checked import CheckedSession
from mines.backends.encodings import REFUSED_ENCODINGS, SOLVING_ENCODING, encoding_software
from mines.backends.protocol import Backend
from mines.errors import InvalidInput
from mines.plugins import Software, import_object, installed, sources_of

ENTRY_POINT_GROUP = "mines.backends"

AUTO_WITHOUT_EXACT = "auto:no-exact"

DEFAULT_SOLVER = "minicard"
NATIVE_SOLVERS = ("minicard", "gluecard3", "gluecard4", "cadical195", "cadical300", "ergo")
SOLVERS = (
    *NATIVE_SOLVERS,
    *("cadical103", "cadical153", "glucose3", "glucose4", "glucose42"),
    *("maplechrono", "maplecm", "maplesat", "mergesat3", "minisat22", "minisat-gh", "minisatep"),
)

REFUSED_SOLVERS = {
    "kissat404": "it ignores assumptions, so its forced cells are wrong",
    "lingeling": "it takes no budget and no interrupt, so it cannot keep a time limit",
    "cms": "it takes no budget, and reports Ctrl-C as an ordinary result",
}
REFUSED_PAIRS = {("minisatep", "native"): "its at-most propagator crashes the interpreter"}

# An encoding is `file.py:function` or a name. A name of one letter would be a Windows drive.
_ENCODING = r"(?:(?:python:)?[^:+\s]+\.py:\w+|\w{2,})"
_ENCODING_FIRST = re.compile(rf"({_ENCODING}(?:\+{_ENCODING})?):")


class _Default(str):
    """The default of every `backend=`. It reads as "pysat", and gives way to "auto" on a level."""


DEFAULT_BACKEND: str = _Default("pysat")


def for_a_level(backend: str | Backend) -> str | Backend:
    return "auto" if isinstance(backend, _Default) else backend


def get_backend(backend: str | Backend) -> Backend:
    """Resolve a name. An object, like every backend that is not ours, gets its models checked."""
    if isinstance(backend, str):
        return _named(str(backend)).backend
    if not callable(backend):
        raise InvalidInput(f"a backend is a name or a Session class, not {backend!r}")
    return checked(backend)


def same_everywhere(backend: Backend) -> Backend:
    """The same backend, without any solver that it would use only if that is installed."""
    return get_backend(AUTO_WITHOUT_EXACT) if backend is get_backend("auto") else backend


def checked(backend: Backend) -> Backend:
    return partial(CheckedSession, backend)


def software_of(name: str) -> Software:
    return _named(name).software


class _Named(NamedTuple):
    backend: Backend
    software: Software


@cache
def _named(name: str) -> _Named:
    family, _, rest = name.partition(":")
    if family == "pysat":
        solver, _, encoding = rest.partition(":")
        return _pysat(solver, encoding)
    if name in ("cpsat", "cpsat:linear"):
        from mines.backends.cpsat import CpSatSession

        return _Named(partial(CpSatSession, linear=bool(rest)), Software(("ortools",)))
    if name in ("auto", AUTO_WITHOUT_EXACT):
        from mines.backends.auto import AutoSession

        libraries = ("python-sat", "ortools", *(() if rest else ("exact",)))
        backend = partial(AutoSession, exact=not rest and find_spec("exact") is not None)
        return _Named(backend, Software(libraries, (AutoSession.__module__,)))
    if name == "exact":
        _require("exact", "Exact, which is under the AGPL, is not installed", extra=name)
        from mines.backends.exact import ExactSession

        return _Named(ExactSession, Software(("exact",)))
    if name == "highs":
        _require("highspy", "HiGHS needs highspy", extra=name)
        from mines.backends.highs import HighsSession

        return _Named(checked(HighsSession), Software(("highspy",)))
    if family in ("dimacs", "opb"):
        return _program(family, rest)
    target = rest if family == "python" else installed(ENTRY_POINT_GROUP).get(name)
    if target is None:
        raise InvalidInput(f"unknown backend {name!r}; `mines backends` lists them")
    sources = sources_of([target], ENTRY_POINT_GROUP)
    return _Named(get_backend(import_object(target)), Software(sources=sources))


def _require(module: str, problem: str, extra: str) -> None:
    if find_spec(module) is None:
        raise InvalidInput(f"{problem}: install this package's `{extra}` extra")


def _pysat(solver: str, encoding: str) -> _Named:
    solver = solver or DEFAULT_SOLVER
    name = ":".join(filter(None, ["pysat", solver, encoding]))
    encoding = encoding or ("native" if solver in NATIVE_SOLVERS else SOLVING_ENCODING)
    either_refused = REFUSED_SOLVERS.get(solver) or REFUSED_ENCODINGS.get(encoding)
    if reason := either_refused or REFUSED_PAIRS.get((solver, encoding)):
        raise InvalidInput(f"{name} is refused: {reason}")
    if solver not in SOLVERS:
        raise InvalidInput(f"unknown PySAT solver {solver!r}; choose from {', '.join(SOLVERS)}")
    if encoding == "native" and solver not in NATIVE_SOLVERS:
        raise InvalidInput(f"pysat:{solver}:native is refused: it has no native at-most constraint")
    software = Software(("python-sat",)) if encoding == "native" else encoding_software(encoding)
    from mines.backends.pysat import PySatSession

    return _Named(partial(PySatSession, solver, encoding), software)


def _program(family: str, text: str) -> _Named:
    """Read `COMMAND` or, for DIMACS, `ENCODING:COMMAND`. No shell is involved."""
    from mines.backends.program import ProgramSession

    encoding, line = SOLVING_ENCODING if family == "dimacs" else None, text
    if encoding and (match := _ENCODING_FIRST.match(text)):
        encoding, line = match[1], text[match.end() :]
    software = encoding_software(encoding) if encoding else Software()
    try:
        # On Windows a backslash belongs to a path, and escapes nothing.
        command = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise InvalidInput(f"cannot read the command {line!r}: {error}") from None
    if not command or (program := shutil.which(command[0])) is None:
        raise InvalidInput(f"{family}:{text} names no program that can be run")
    # The program may be an interpreter, and the solver a script or an archive among its arguments.
    programs = (program, *filter(os.path.isfile, command[1:]))
    backend = checked(partial(ProgramSession, command, encoding))
    return _Named(backend, software._replace(programs=programs))
