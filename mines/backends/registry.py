"""From a name to a backend. A solver's library is imported only when its name is asked for."""

import os
import shlex
import shutil
from functools import cache, partial

from mines.backends.checked import CheckedSession
from mines.backends.cnf import DEFAULT_ENCODING, ENCODINGS
from mines.backends.protocol import Backend
from mines.errors import InvalidInput
from mines.plugins import import_object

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
REFUSED_ENCODINGS = dict.fromkeys(
    ("pairwise", "bitwise", "ladder"), "it can say only 'at most one', and clues go up to 8"
)
REFUSED_PAIRS = {("minisatep", "native"): "its at-most propagator crashes the interpreter"}


class _Default(str):
    """The default of every `backend=`. It reads as "pysat", and gives way to "auto" on a level."""


DEFAULT_BACKEND: str = _Default("pysat")


def for_a_level(backend: str | Backend) -> str | Backend:
    return "auto" if isinstance(backend, _Default) else backend


def get_backend(backend: str | Backend) -> Backend:
    """Resolve a name. An object, like every backend that is not ours, gets its models checked."""
    if isinstance(backend, str):
        return _named(backend)
    if not callable(backend):
        raise InvalidInput(f"a backend is a name or a Session class, not {backend!r}")
    return checked(backend)


def checked(backend: Backend) -> Backend:
    return partial(CheckedSession, backend)


def _plugins() -> dict[str, str]:
    """The installed plug-ins' names, each with its `module:attribute`."""
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=ENTRY_POINT_GROUP)}


@cache
def _named(name: str) -> Backend:
    family, _, rest = name.partition(":")
    if family == "pysat":
        return _pysat(*rest.partition(":")[::2])
    if name == "cpsat":
        from mines.backends.cpsat import CpSatSession

        return CpSatSession
    if name == "auto":
        from mines.backends.auto import AutoSession

        return AutoSession
    if family == "dimacs":
        return get_backend(_program(rest))
    target = rest if family == "python" else _plugins().get(name)
    if target is not None:
        return get_backend(import_object(target))
    raise InvalidInput(f"unknown backend {name!r}; `mines backends` lists them")


def _pysat(solver: str, encoding: str) -> Backend:
    solver = solver or DEFAULT_SOLVER
    encoding = encoding or ("native" if solver in NATIVE_SOLVERS else DEFAULT_ENCODING)
    reason = (
        REFUSED_SOLVERS.get(solver)
        or REFUSED_ENCODINGS.get(encoding)
        or REFUSED_PAIRS.get((solver, encoding))
    )
    if reason:
        raise InvalidInput(f"pysat:{solver}:{encoding} is refused: {reason}")
    if solver not in SOLVERS:
        raise InvalidInput(f"unknown PySAT solver {solver!r}; choose from {', '.join(SOLVERS)}")
    if encoding == "native" and solver not in NATIVE_SOLVERS:
        raise InvalidInput(f"pysat:{solver}:native is refused: it has no native at-most constraint")
    if encoding not in ("native", *ENCODINGS):
        raise InvalidInput(f"unknown encoding {encoding!r}; choose from {', '.join(ENCODINGS)}")
    from mines.backends.pysat import PySatSession

    return partial(PySatSession, solver, encoding)


def _words_of(line: str) -> list[str]:
    """On Windows a backslash belongs to a path, and escapes nothing."""
    return shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)


def _program(text: str) -> Backend:
    """Read `COMMAND` or `ENCODING:COMMAND`. No shell is involved."""
    from mines.backends.program import ProgramSession

    encoding, _, line = text.partition(":")
    if encoding not in ENCODINGS:
        encoding, line = DEFAULT_ENCODING, text
    try:
        command = _words_of(line)
    except ValueError as error:
        raise InvalidInput(f"cannot read the command {line!r}: {error}") from None
    if not command or shutil.which(command[0]) is None:
        raise InvalidInput(f"dimacs:{text} names no program that can be run")
    return partial(ProgramSession, command, encoding)
