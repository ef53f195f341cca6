"""Solvers whose search cannot see Ctrl-C."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from threading import enumerate as every_thread
from typing import TypeVar

Result = TypeVar("Result")

_SEARCH = "mines search"  # the name of each thread that runs one
_BETWEEN_STOPS = 0.01  # seconds
_GRACE = 0.25  # seconds for which Ctrl-C waits for a search to stop


def interruptibly(search: Callable[[], Result], stop: Callable[[], object]) -> Result:
    """Search on a second thread, so that this one can take Ctrl-C and tell the search to stop.

    HiGHS may not notice for many seconds, while it solves a linear program. Such a search is left
    to end in the background, so it must share nothing with a later one. The interpreter waits for
    it before exiting, since shutting down under it would crash.
    """
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(search())
        except BaseException as error:
            outcome.set_exception(error)

    def stop_it() -> None:
        while not outcome.done():  # a search that has not yet begun would miss a single stop
            stop()
            wait([outcome], timeout=_BETWEEN_STOPS)

    try:
        Thread(target=run, name=_SEARCH).start()
        return outcome.result()
    finally:
        if not outcome.done():
            stopping = Thread(target=stop_it, daemon=True)
            stopping.start()
            stopping.join(_GRACE)


def is_any_search_running() -> bool:
    return any(thread.name == _SEARCH for thread in every_thread())
