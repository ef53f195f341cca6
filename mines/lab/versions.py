"""What a trial ran on, so that results from different code are never mixed.

A row maps each library to its version, and each file of a plug-in or a program to its hash.
"""

import ast
import os
import platform
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

from mines.lab.rows import Results, Row
from mines.plugins import Software
from mines.words import listing, plural

Versions = dict[str, str]

_NOT_INSTALLED = "none"
_CODE_SUFFIXES = (".py", ".so", ".pyd")
_A_HASH, _HASH_DIGITS = "sha256:", 16


def versions_of(parts: Iterable[Software]) -> Versions:
    found = {"python": platform.python_version(), "mines": version("mines")}
    for libraries, sources, programs in parts:
        found |= {name: _version(name) for name in libraries}
        found |= {_name_of(program): _hash([program]) for program in map(Path, programs)}
        for source in sources:
            found |= _hashes_of(source)
    return found


def ran_on(row: Row, versions: Versions, results: Results) -> bool:
    """Whether a row is known to have been made with these versions."""
    return versions.items() <= _recorded(row, results).items()


def current(results: Results) -> tuple[Results, list[str]]:
    """The rows that were made with the latest version of everything, and a remark on the others.

    The latest is the one that was used last in the file.
    """
    latest: Versions = {}
    needs: dict[str, Versions] = {}
    for row in results.rows:
        latest |= row.get("versions", {})
        needs[row["configuration"]] = row.get("versions", {})
    kept, outdated = [], set[str]()
    for row in results.rows:
        recorded = _recorded(row, results)
        # A row from before format 3 has no hashes. Later rows show whether it should have had any.
        names = recorded if "versions" in row else recorded | needs[row["configuration"]]
        changed = {name for name in names if name in latest and latest[name] != recorded.get(name)}
        outdated |= changed
        if not changed:
            kept.append(row)
    if not outdated:
        return results, []
    count, names_in_words = len(results.rows) - len(kept), listing(sorted(outdated))
    remark = f"left out: {plural(count, 'trial')} from before a change to {names_in_words}"
    return results._replace(rows=kept), [remark]


def edited_since(results: Results) -> list[str]:
    """The files that are no longer as they were when these rows were made."""
    recorded = {item for row in results.rows for item in row.get("versions", {}).items()}
    hashed = [(name, then) for name, then in recorded if then.startswith(_A_HASH)]
    return sorted(n for n, then in hashed if os.path.isfile(n) and _hash([Path(n)]) != then)


def _recorded(row: Row, results: Results) -> Versions:
    """Before format 3, only the header had versions."""
    versions: Versions = row.get("versions", results.header.get("versions", {}))
    return versions


def _version(library: str) -> str:
    try:
        return version(library)
    except PackageNotFoundError:
        return _NOT_INSTALLED


def _hash(files: Iterable[Path]) -> str:
    digests = sorted(sha256(file.read_bytes()).digest() for file in files)
    return f"{_A_HASH}{sha256(b''.join(digests)).hexdigest()[:_HASH_DIGITS]}"


def _hashes_of(source: str) -> Versions:
    """Of the package that a plug-in is in, or else of its file and what that imports beside it."""
    if not source.endswith(".py"):
        spec = find_spec(package := source.partition(".")[0])
        assert spec is not None  # it has been imported
        if folders := spec.submodule_search_locations:
            code = (file for folder in folders for file in _code_under(Path(folder)))
            return {f"the code of {package}": _hash(code)}
        source = str(spec.origin)
    files, found = [Path(source)], {}
    for file in files:
        found[_name_of(file)] = _hash([file])
        for name in _imported_by(file):
            beside, folder = file.with_name(f"{name}.py"), file.with_name(name)
            if beside.is_file() and beside not in files:
                files.append(beside)
            elif folder.is_dir() and name != "mines":  # a plug-in may lie in a checkout of ours
                found[_name_of(folder)] = _hash(_code_under(folder))
    return found


def _name_of(path: Path) -> str:
    """One name for a file, however it was typed."""
    whole, here = Path(os.path.abspath(path)), Path.cwd()
    return (whole.relative_to(here) if whole.is_relative_to(here) else whole).as_posix()


def _code_under(folder: Path) -> Iterator[Path]:
    return (file for file in folder.rglob("*") if file.suffix in _CODE_SUFFIXES)


def _imported_by(file: Path) -> Iterator[str]:
    """The top-level names of all that a file imports, even inside a function."""
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):  # compiled code, or a fault that the trial will report
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]
