"""Finding a user's own class or function from its name."""

import importlib
import importlib.util
import sys
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from mines.errors import InvalidInput

_FROM_A_FILE = "_mines_user_"  # how the name of a module that was run from a file begins


class Software(NamedTuple):
    """What a solver is made of. The laboratory records the version of each of these."""

    libraries: tuple[str, ...] = ()  # the names of distributions
    sources: tuple[str, ...] = ()  # Python files and modules, as `load_plugin` takes them
    programs: tuple[str, ...] = ()  # the paths of any other files


@cache
def import_object(name: str) -> Any:
    """Load `module:attribute` or `file.py:attribute`. This runs the code that the user named."""
    source, _, attribute = name.rpartition(":")
    if not source or not attribute:
        raise InvalidInput(f"{name!r} should be module:name or file.py:name")
    with _loading(name):
        return getattr(_module(source), attribute)


def load_plugin(source: str) -> None:
    """Run `file.py` or import `module`, for the rules that it defines."""
    try:
        with _loading(source):
            _module(source)
    except InvalidInput as error:
        if Path(f"{source}.py").is_file() and isinstance(error.__cause__, ModuleNotFoundError):
            raise InvalidInput(f"{error}; for the file, give {source}.py") from None
        raise


def source_of(module: str) -> str:
    """What `load_plugin` takes in order to load a module again, in another process."""
    return str(sys.modules[module].__file__) if module.startswith(_FROM_A_FILE) else module


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(f"cannot load {name}: {error}") from error
    except Exception as error:
        raise InvalidInput(f"cannot load {name}: {type(error).__name__}: {error}") from error


def _module(source: str) -> ModuleType:
    return _run_file(source) if source.endswith(".py") else importlib.import_module(source)


def installed(group: str) -> dict[str, str]:
    """The names under an entry-point group, each with its `module:attribute`."""
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=group)}


@cache
def load_installed(group: str) -> None:
    """Import every module that an entry point of this group names."""
    for target in installed(group).values():
        load_plugin(target.partition(":")[0])


def plug_in(name: str, group: str, what: str, built_in: Iterable[str]) -> Any:
    """A function from `file.py:name`, `module:name`, either after `python:`, or an entry point."""
    if (target := _target(name, group)) is None:
        choices = ", ".join([*built_in, *installed(group)])
        raise InvalidInput(
            f"unknown {what} {name!r}; choose from {choices}, or give file.py:function"
        )
    if not callable(found := import_object(target)):
        raise InvalidInput(f"the {what} {name} is not a function")
    return found


def sources_of(names: Iterable[str], group: str, built_in: Container[str] = ()) -> tuple[str, ...]:
    """The files and modules in which those of these names that are plug-ins are defined."""
    targets = (_target(name, group) for name in names if name not in built_in)
    return tuple(target.rpartition(":")[0] for target in targets if target)


def _target(name: str, group: str) -> str | None:
    return name.removeprefix("python:") if ":" in name else installed(group).get(name)


def _run_file(path: str) -> ModuleType:
    # It may import the files beside it. They go last, so that they hide no installed package.
    file = Path(path).resolve()
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    name = _FROM_A_FILE + file.stem
    while name in sys.modules and sys.modules[name].__file__ != str(file):
        name += "_"  # another folder's file has the same stem
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None and spec.loader is not None  # a .py path always has both
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
