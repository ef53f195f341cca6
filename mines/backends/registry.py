"""From a name to a backend. A solver's library is imported only when its name is asked for."""

import os
import re
import shlex
import shutil
from functools import cache, partial
from importlib.util import find_spec

from mines.backends.checked import CheckedSession
from mines.backends.encodings import ENCODINGS, REFUSED_ENCODINGS, SOLVING_ENCODING, get_encodings
from mines.backends.protocol import Backend
from mines.errors import InvalidInput
from mines.plugins import import_object, installed

ENTRY_POINT_GROUP = "mines.backends"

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
        return _named(str(backend))
    if not callable(backend):
        raise InvalidInput(f"a backend is a name or a Session class, not {backend!r}")
    return checked(backend)


def checked(backend: Backend) -> Backend:
    return partial(CheckedSession, backend)


@cache
def _named(name: str) -> Backend:
    family, _, rest = name.partition(":")
    if family == "pysat":
        solver, _, encoding = rest.partition(":")
        return _pysat(solver, encoding)
    if name == "cpsat":
        from mines.backends.cpsat import CpSatSession

        return CpSatSession
    if name == "auto":
        from mines.backends.auto import AutoSession

        return AutoSession
    if name == "highs":
        if find_spec("highspy") is None:
            raise InvalidInput("HiGHS needs highspy: install this package's `highs` extra")
        from mines.backends.highs import HighsSession

        return checked(HighsSession)
    if family in ("dimacs", "opb"):
        return checked(_program(family, rest))
    target = rest if family == "python" else installed(ENTRY_POINT_GROUP).get(name)
    if target is not None:
        return get_backend(import_object(target))
    raise InvalidInput(f"unknown backend {name!r}; `mines backends` lists them")


def _pysat(solver: str, encoding: str) -> Backend:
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
    if encoding != "native":
        get_encodings(encoding)
    from mines.backends.pysat import PySatSession

    backend = partial(PySatSession, solver, encoding)
    is_ours = encoding == "native" or set(encoding.split("+")) <= set(ENCODINGS)
    return backend if is_ours else checked(backend)


def _program(family: str, text: str) -> Backend:
    """Read `COMMAND` or, for DIMACS, `ENCODING:COMMAND`. No shell is involved."""
    from mines.backends.program import ProgramSession

    encoding, line = SOLVING_ENCODING if family == "dimacs" else None, text
    if encoding and (match := _ENCODING_FIRST.match(text)):
        encoding, line = match[1], text[match.end() :]
        get_encodings(encoding)
    try:
        # On Windows a backslash belongs to a path, and escapes nothing.
        command = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise InvalidInput(f"cannot read the command {line!r}: {error}") from None
    if not command or shutil.which(command[0]) is None:
        raise InvalidInput(f"{family}:{text} names no program that can be run")
    return partial(ProgramSession, command, encoding)
