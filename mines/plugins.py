"""Finding a user's own class or function from its name."""

import importlib
import importlib.util
import sys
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
    try:
        module = _run_file(source) if source.endswith(".py") else importlib.import_module(source)
        return getattr(module, attribute)
    except Exception as error:
        raise InvalidInput(f"cannot load {name}: {type(error).__name__}: {error}") from error


def _run_file(path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"_mines_user_{Path(path).stem}", path)
    assert spec is not None and spec.loader is not None  # a .py path always has both
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
