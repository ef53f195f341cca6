"""Solvers whose search cannot see Ctrl-C."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from mines.backends.protocol import Session

Result = TypeVar("Result")


class ThreadedSession(Session):
    """Searches on a second thread, so that the main one can take Ctrl-C and stop the search."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)

    def _search(self, start: Callable[[], Result], stop: Callable[[], object]) -> Result:
        search = self._thread.submit(start)
        try:
            return search.result()
        finally:
            while not search.done():  # a search that has not yet begun would miss a single stop
                stop()
                wait([search], timeout=0.01)

    def close(self) -> None:
        self._thread.shutdown()
