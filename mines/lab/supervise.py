"""Running a trial in a worker process, whose time and memory are watched from outside."""

import json
import pickle
import re
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen
from tempfile import TemporaryFile
from threading import Thread
from time import monotonic
from typing import IO, Any

import psutil

from mines.board.rule import UsersRules
from mines.lab.worker import Measures, Trial

_START_SECONDS = 60  # for imports, which the trial's own limit leaves out
_POLL_SECONDS = 0.02
_LONGEST_ERROR = 300  # characters of a crash's last line that are kept


def supervised(trial: Trial) -> dict[str, Any]:
    """The row for one trial. A crash, a hang or a memory blow-up is a status like any other."""
    command = [sys.executable, "-m", "mines.lab.worker"]
    with (
        TemporaryFile() as errors,
        Popen(command, stdin=PIPE, stdout=PIPE, stderr=errors, bufsize=0) as process,
    ):
        assert process.stdin and process.stdout
        worker, stdin = psutil.Process(process.pid), process.stdin.fileno()
        try:
            with suppress(BrokenPipeError), open(stdin, "wb", closefd=False) as feed:
                pickle.dump((UsersRules(), trial), feed)
            result, peak = _watch(trial, worker, process.stdout)
        finally:
            for member in _with_children(worker):
                with suppress(psutil.Error):
                    member.kill()
        if result["status"] == "crashed":
            errors.seek(0)
            said = errors.read().decode(errors="replace").strip().splitlines()[-1:]
            result["error"] = "".join(said)[:_LONGEST_ERROR] or f"exit status {process.wait()}"
    instance, configuration = trial.instance, trial.configuration
    return {
        "instance": instance.hash,
        "family": instance.family,
        "name": instance.name,
        "configuration": configuration.label,
        **configuration._asdict(),
        "seed": trial.seed,
        "repeat": trial.repeat,
        "versions": trial.versions,
        **dict.fromkeys(vars(Measures())),  # null, unless the worker reported them
        **result,
        "memory_mb": round(peak / 1e6, 1),
    }


def _watch(trial: Trial, worker: psutil.Process, output: IO[bytes]) -> tuple[dict[str, Any], int]:
    """Wait for the worker's result, or for a limit. Return the result and the peak memory."""
    lines: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        with suppress(OSError, ValueError):
            for _ in range(2):  # the versions, and then the result
                lines.put(output.readline())

    Thread(target=listen, daemon=True).start()
    end, peak = monotonic() + _START_SECONDS, 0
    started: dict[str, Any] = {}
    while True:
        try:
            line = lines.get(timeout=_POLL_SECONDS)
        except Empty:
            line = None
        peak = max(peak, _memory(worker))
        if peak > trial.memory_mb * 1e6:
            return started | {"status": "memory"}, peak
        if line is None:
            if monotonic() > end:
                return started | {"status": "timeout"}, peak
        elif not line.endswith(b"\n"):
            return started | {"status": "crashed"}, peak
        elif not started:
            started, end = json.loads(line), monotonic() + trial.timeout
        else:
            result = json.loads(line)
            is_in_time = result["seconds"] <= trial.timeout
            return started | (result if is_in_time else {"status": "timeout"}), peak


def _with_children(worker: psutil.Process) -> list[psutil.Process]:
    """The worker and any solver programs that it has started."""
    with suppress(psutil.Error):
        return [worker, *worker.children(recursive=True)]
    return [worker]


def _memory(worker: psutil.Process) -> int:
    """Resident bytes. Linux keeps each process's peak, so a spike between polls is seen too."""
    total = 0
    for member in _with_children(worker):
        with suppress(psutil.Error, OSError):
            status = Path(f"/proc/{member.pid}/status")
            peak = status.exists() and re.search(r"VmHWM:\s*(\d+)", status.read_text())
            total += int(peak[1]) * 1024 if peak else member.memory_info().rss
    return total
