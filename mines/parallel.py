"""The one place where work is spread over processes, or over a Dask cluster."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from threading import Thread
from typing import Any, TypeVar

from mines.board.cells import as_count
from mines.errors import InvalidInput, Timeout

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_JOBS = 1024
_MOST_ON_WINDOWS = 61  # its process pool refuses more

_Submit = Callable[..., "Future[Any]"]


@dataclass(frozen=True)
class Workers:
    """`jobs` local processes, or the cluster whose scheduler is at `scheduler`."""

    jobs: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if as_count(self.jobs, "jobs", 1) > MAX_JOBS:
            raise InvalidInput(f"jobs is past the limit of {MAX_JOBS:,}")

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        batch: int = 1,
        ordered: bool = True,
    ) -> Iterator[Result]:
        """A lazy `map`, sending `batch` items at a time. Unless `ordered`, in any order."""
        if self.jobs == 1 and self.scheduler is None:
            yield from map(function, items)
            return
        pool = _processes(self.jobs) if self.scheduler is None else _cluster(self.scheduler)
        source = iter(items)
        with pool as (submit, width):
            running: deque[Future[list[Result]]] = deque()
            for chunk in iter(lambda: list(islice(source, batch)), []):
                running.append(submit(_each, function, chunk))
                if len(running) > 4 * width:
                    yield from _take(running, ordered)
            while running:
                yield from _take(running, ordered)


def _take(running: deque[Future[list[Result]]], ordered: bool) -> list[Result]:
    future = running[0] if ordered else next(as_completed(running))
    running.remove(future)
    return future.result()


def _each(function: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    return [function(item) for item in items]


def _begin_worker() -> None:
    """Ctrl-C reaches the whole group, and only the parent acts on it. If that dies, so do we."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def outlive_nobody() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=outlive_nobody, daemon=True).start()


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[_Submit, int]]:
    others = set(multiprocessing.active_children())
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    pool = ProcessPoolExecutor(
        jobs,
        mp_context=multiprocessing.get_context("spawn"),
        initializer=_begin_worker,
    )
    try:
        yield pool.submit, jobs
    except BrokenExecutor:
        raise Timeout(
            "gave up: a worker process died. It may have run out of memory, or a script may lack "
            "its `if __name__ == '__main__':` guard"
        ) from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[_Submit, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InvalidInput("a scheduler needs Dask: install this package's `dask` extra") from None
    connect: Any = Client
    try:
        client = connect(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InvalidInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            # Left to itself, Dask runs identical calls once and shares the result.
            yield client.get_executor(pure=False).submit, max(sum(client.nthreads().values()), 1)
        except KilledWorker:
            raise Timeout("gave up: one task kept killing its Dask workers") from None
