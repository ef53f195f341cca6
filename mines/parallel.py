"""Spreading a job over processes, or over a Dask cluster."""

import logging
import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

from mines.board.cells import as_count
from mines.board.rule import UsersRules
from mines.errors import InvalidInput, Timeout

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_JOBS = 1024
_MOST_ON_WINDOWS = 61  # its process pool refuses more

CLUSTER_PATIENCE = 30
"""The seconds that a cluster may have no worker, or its scheduler give no answer."""

_PATIENCE_SETTING = "distributed.scheduler.no-workers-timeout"  # Dask's own, which overrides that
_CONNECTING_SECONDS, _CLOSING_SECONDS = 10, 3
_BETWEEN_CHECKS = 1.0  # seconds
_QUEUED = 4  # batches for each worker, so that none is idle while a slow result is awaited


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
        opening = _processes(self.jobs) if self.scheduler is None else _cluster(self.scheduler)
        source, each = iter(items), partial(_each, UsersRules())
        with opening as pool:
            running: deque[Future[list[Result]]] = deque()
            for chunk in iter(lambda: list(islice(source, batch)), []):
                running.append(pool.submit(each, function, chunk))
                if len(running) > _QUEUED * pool.width:
                    yield from pool.take(running, ordered)
            while running:
                yield from pool.take(running, ordered)


class _Pool:
    """Somewhere to `submit` calls, which can run `width` of them at once."""

    def __init__(self, submit: Callable[..., Future[Any]], width: int) -> None:
        self.submit, self.width = submit, width

    def take(self, running: deque[Future[Result]], ordered: bool) -> Result:
        """Wait for the oldest call or, unless `ordered`, for any. Remove it from `running`."""
        awaited = [running[0]] if ordered else running
        while not (done := wait(awaited, _BETWEEN_CHECKS, FIRST_COMPLETED).done):
            self.check_alive()
        running.remove(future := done.pop())
        return future.result()

    def check_alive(self) -> None:
        """Raise Timeout if waiting is in vain. A pool of processes sees to that by itself."""


class _Cluster(_Pool):
    """Dask waits for ever for a worker, so the cluster is checked whenever results are slow."""

    def __init__(self, client: Any, address: str, patience: float) -> None:
        super().__init__(self._submit, width=1)
        self._client, self._patience = client, patience
        self._name = f"the Dask cluster at {address}"
        self._lost = f"gave up: the Dask scheduler at {address} has stopped, or does not answer"
        self._empty_since: float | None = None
        self.check_alive()

    def take(self, running: deque[Future[Result]], ordered: bool) -> Result:
        try:
            result = super().take(running, ordered)
        except CancelledError:
            raise Timeout(self._lost) from None
        except OSError:
            self._threads()  # it is the call's own error only if the scheduler still answers
            raise
        if self._empty_since is not None:
            self._empty_since = None
            self.width = max(self._threads(), 1)
        return result

    def check_alive(self) -> None:
        """An adaptive cluster starts workers only once it has tasks, so having none is no error
        until it has lasted a while.
        """
        if threads := self._threads():
            self.width, self._empty_since = threads, None
        elif self._empty_since is None:
            self._empty_since = monotonic()
            warning = "%s has no worker; waiting up to %g s for one"
            logging.getLogger(__name__).warning(warning, self._name, self._patience)
        elif monotonic() - self._empty_since > self._patience:
            raise Timeout(f"gave up: {self._name} has had no worker for {self._patience:g} s")

    def _submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        """Dask's own `get_executor` is not used, because it crashes if a worker is lost just after
        its result was fetched.
        """
        from asyncio import run_coroutine_threadsafe

        from distributed.protocol.pickle import dumps

        # Dask would unpickle the arguments first, and also on the scheduler. But a level can be
        # read only after the user's rules, and an error in reading it would kill the worker.
        call = dumps((function, arguments))  # type: ignore[no-untyped-call]
        try:
            # Left to itself, Dask runs identical calls once and shares the result.
            task = self._client.submit(_call_pickled, call, pure=False)
        except Exception:
            self._threads()  # raises Timeout instead, if a lost scheduler was the cause
            raise

        async def result() -> Any:
            return await task

        return run_coroutine_threadsafe(result(), self._client.loop.asyncio_loop)

    def _threads(self) -> int:
        """The workers' total number of threads. Raises Timeout if the scheduler is lost."""
        if self._client.status == "running":
            # Which error a lost scheduler gives depends on how far Dask has got with closing.
            with suppress(Exception):
                return sum(self._client.nthreads(callback_timeout=CLUSTER_PATIENCE).values())
        raise Timeout(self._lost) from None


def _each(_: UsersRules, function: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    return [function(item) for item in items]


def _call_pickled(call: bytes) -> Any:
    function, arguments = pickle.loads(call)
    return function(*arguments)


def begin_worker() -> None:
    """Leave Ctrl-C, which reaches every process, to the parent. Exit if the parent dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def _processes(jobs: int) -> Iterator[_Pool]:
    others = set(multiprocessing.active_children())
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, mp_context=context, initializer=begin_worker)
    try:
        yield _Pool(pool.submit, jobs)
    except BrokenProcessPool:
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
def _cluster(address: str) -> Iterator[_Pool]:
    try:
        from dask import config
        from dask.utils import parse_timedelta
        from distributed import Client, KilledWorker
        from distributed.utils import silence_logging_cmgr
    except ImportError:
        raise InvalidInput("a scheduler needs Dask: install this package's `dask` extra") from None
    patience = parse_timedelta(config.get(_PATIENCE_SETTING, None) or CLUSTER_PATIENCE)
    connect: Any = Client
    try:
        client = connect(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InvalidInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        yield _Cluster(client, address, patience)
    except KilledWorker:
        raise Timeout("gave up: one task kept killing its Dask workers") from None
    finally:
        # If the scheduler has gone, closing may time out, and Dask logs a traceback as it closes.
        with suppress(OSError), silence_logging_cmgr(logging.CRITICAL):
            client.close(_CLOSING_SECONDS)
