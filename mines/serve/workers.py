"""Each request is worked on in a process of its own, which can be stopped at any moment.

A thread could not be: a solver may be deep in native code, and would hold up the others besides.
"""

import multiprocessing
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Event, Lock
from time import monotonic
from typing import Any, TypeVar, cast

import psutil

from mines.board.rule import UsersRules
from mines.errors import Timeout
from mines.parallel import begin_worker
from mines.serve.limits import MAX_MEMORY_BYTES, MAX_WORKERS

Result = TypeVar("Result")

_KEPT_READY = 4  # idle workers
_BETWEEN_CHECKS = 0.05  # seconds
# Most unwanted work ends by itself this soon, and a worker that is kept has its caches filled.
_GRACE_SECONDS = 0.15


class Workers:
    """Where the system can fork, new workers are copies of one that has the `preloaded` modules."""

    def __init__(self, preloaded: Iterable[str] = ()) -> None:
        can_fork = "forkserver" in multiprocessing.get_all_start_methods()
        self._context: Any = multiprocessing.get_context("forkserver" if can_fork else "spawn")
        if can_fork:
            self._context.set_forkserver_preload(list(preloaded))
        self._threads = ThreadPoolExecutor(MAX_WORKERS)
        self._lock = Lock()
        self._idle = [_Worker(self._context) for _ in range(_KEPT_READY)]
        self.stopping = Event()

    def submit(self, call: Callable[[], Result], seconds: float, unwanted: Event) -> Future[Result]:
        """It raises Timeout if the call was stopped: for its time or memory, or as `unwanted`."""
        return self._threads.submit(self._run, call, seconds, unwanted)

    def close(self) -> None:
        self.stopping.set()
        self._threads.shutdown()
        for worker in self._idle:
            worker.kill()

    def _run(self, call: Callable[[], Result], seconds: float, unwanted: Event) -> Result:
        began = monotonic()

        def check() -> None:
            spent = monotonic() - began
            if self.stopping.is_set():
                raise Timeout("gave up: the server is stopping")
            if unwanted.is_set() and spent > _GRACE_SECONDS:
                raise Timeout("gave up: the answer is no longer wanted")
            if spent > seconds:
                raise Timeout(f"gave up: time ran out, after {seconds:g} s for the whole request")

        worker = self._taken()
        try:
            result = worker.run(call, check)
        except BaseException:
            worker.kill()
            raise
        with self._lock:
            self._idle.append(worker)
            surplus = self._idle.pop(0) if len(self._idle) > _KEPT_READY else None
        if surplus:
            surplus.kill()
        return result

    def _taken(self) -> "_Worker":
        """The one that was used last, since its caches are the likeliest to help."""
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).is_alive():
                    return worker
        return _Worker(self._context)


class _Worker:
    def __init__(self, context: Any) -> None:
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(UsersRules(), theirs), daemon=True)
        self._process.start()
        theirs.close()

    def is_alive(self) -> bool:
        return bool(self._process.is_alive())

    def run(self, call: Callable[[], Result], check: Callable[[], None]) -> Result:
        """`check` is called every so often, and raises an error to end the wait."""
        try:
            self._pipe.send(call)
            while not self._pipe.poll(_BETWEEN_CHECKS):
                check()
                if psutil.Process(self._process.pid).memory_info().rss > MAX_MEMORY_BYTES:
                    raise Timeout(f"gave up: it needs more than {MAX_MEMORY_BYTES // 10**9} GB")
            return cast(Result, self._pipe.recv())
        except (EOFError, OSError, psutil.Error):
            raise Timeout("gave up: the process that was working on it died") from None

    def kill(self) -> None:
        """With any process that it has started, as reading a replay does."""
        with suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True):
                child.kill()
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _work(_: UsersRules, pipe: Connection) -> None:
    begin_worker()
    with suppress(EOFError, BrokenPipeError):  # the server has gone
        while True:
            pipe.send(pipe.recv()())
