"""The results file: a header line, and then a line of JSON for each finished trial."""

import json
import os
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from mines.errors import InvalidInput
from mines.files import write_whole
from mines.formats.own.json_board import check_version

FORMAT = "mines-bench"
VERSION = 3

Row = dict[str, Any]


class _Header(msgspec.Struct):
    """The keys that are relied on. Like a row, a header may have any others."""

    timeout: float
    memory_mb: float
    versions: dict[str, str] = {}


class _Row(msgspec.Struct):
    instance: str
    family: str
    name: str
    configuration: str
    status: str
    repeat: int = 0
    versions: dict[str, str] = {}


class _Solution(msgspec.Struct):
    """What a row has besides, if its status is "solved"."""

    seconds: float
    answer: str
    cpu_seconds: float | None = None
    conflicts: int | None = None


class Results(NamedTuple):
    header: dict[str, Any]
    rows: list[Row]


def read(path: Path) -> Results:
    """Read a results file. A last line that was cut short, as by a kill, is ignored."""
    try:
        lines = path.read_bytes().split(b"\n")[:-1]
    except OSError as error:
        raise InvalidInput(f"{path}: cannot be read: {error.strerror}") from None
    records = []
    for number, line in enumerate(lines or [b""], 1):
        try:
            record = json.loads(line)
            if number == 1:
                check_version(record, FORMAT, VERSION)
                msgspec.convert(record, _Header)
            elif msgspec.convert(record, _Row).status == "solved":
                msgspec.convert(record, _Solution)
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            where = f"{path}: line {number}"
            raise InvalidInput(f"{where} is not from `mines bench`: {error}") from None
        records.append(record)
    # A trial that was run again is in the file twice. The later row stands, in the later place.
    rows: dict[tuple[str, str, int], Row] = {}
    for row in records[1:]:
        rows.pop(key_of(row), None)
        rows[key_of(row)] = row
    return Results(records[0], list(rows.values()))


def key_of(row: Row) -> tuple[str, str, int]:
    """The trial that a row records. In version 1 there are no repeats."""
    return row["instance"], row["configuration"], row.get("repeat", 0)


@contextmanager
def appending(
    path: Path, timeout: float, memory_mb: int, task: str
) -> Iterator[tuple[Results, Callable[[Row], None]]]:
    """Start or resume a file. Yields what it has, and a function that adds one."""
    if not path.exists() or not path.stat().st_size:
        write_whole(path, json.dumps(_header(timeout, memory_mb) | {"task": task}) + "\n")
    read(path)  # so that a file which is not ours is never opened for writing
    with path.open("r+b") as file:
        _lock(file.fileno(), path)
        header, rows = read(path)
        if (header["timeout"], header["memory_mb"]) != (timeout, memory_mb):
            raise InvalidInput(
                f"{path} was begun with --timeout {header['timeout']:g} and --memory "
                f"{header['memory_mb']}; use those, or another file"
            )
        if header.get("task", "forced") != task:
            raise InvalidInput(
                f"{path} was begun for another task, and times for counting and for "
                "forced cells do not compare"
            )
        file.truncate(file.read().rfind(b"\n") + 1)
        file.seek(0, os.SEEK_END)

        def append(row: Row) -> None:
            file.write(json.dumps(row).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

        yield Results(header, rows), append


def _lock(descriptor: int, path: Path) -> None:
    if hasattr(os, "lockf"):
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InvalidInput(f"another `mines bench` is writing to {path}") from None


def _header(timeout: float, memory_mb: int) -> dict[str, Any]:
    versions = {name: version(name) for name in ("mines", "python-sat", "ortools")}
    return {
        "format": FORMAT,
        "version": VERSION,
        "timeout": timeout,
        "memory_mb": memory_mb,
        "versions": {"python": platform.python_version(), **versions},
        "machine": {"system": platform.system(), "processor": processor(), "cores": os.cpu_count()},
    }


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())
