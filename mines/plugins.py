"""Finding a user's own class or function from its name."""

import importlib
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from mines.errors import InvalidInput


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
    with _loading(source):
        _module(source)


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
    target = name.removeprefix("python:") if ":" in name else installed(group).get(name)
    if target is None:
        choices = ", ".join([*built_in, *installed(group)])
        raise InvalidInput(
            f"unknown {what} {name!r}; choose from {choices}, or give file.py:function"
        )
    if not callable(found := import_object(target)):
        raise InvalidInput(f"the {what} {name} is not a function")
    return found


def _run_file(path: str) -> ModuleType:
    # It may import the files beside it. They go last, so that they hide no installed package.
    if (folder := str(Path(path).resolve().parent)) not in sys.path:
        sys.path.append(folder)
    spec = importlib.util.spec_from_file_location(f"_mines_user_{Path(path).stem}", path)
    assert spec is not None and spec.loader is not None  # a .py path always has both
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
