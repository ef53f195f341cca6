"""Standard streams that are closed, and signals that end the command."""

import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mines.errors import InvalidInput
from mines.status import BY_SIGNAL


class _Closed(io.RawIOBase):
    """Stands in for a closed standard output, which matters only if something is written."""

    def writable(self) -> bool:
        return True

    def write(self, _: Any) -> int:
        raise InvalidInput("cannot write to standard output: it is closed")


def stand_in_for_closed_streams() -> None:
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(_Closed(), "utf-8", write_through=True)
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdin is None:
        sys.stdin = open(os.devnull)  # noqa: SIM115


def _outrun_any_search(status: object) -> None:
    """After a signal, an ordinary exit would wait for a solver that is slow to stop."""
    if isinstance(status, int) and status > BY_SIGNAL:
        from mines.backends.threaded import is_any_search_running

        if is_any_search_running():
            os._exit(status)


@contextmanager
def tidy_on_termination() -> Iterator[None]:
    """Make a kill unwind the stack, as Ctrl-C does, to clear away workers and temporary files."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    ours = [n for n in numbers if on_main_thread and signal.getsignal(n) == signal.SIG_DFL]
    for number in ours:
        signal.signal(number, lambda received, _: sys.exit(BY_SIGNAL + received))
    try:
        yield
    except SystemExit as stop:
        _outrun_any_search(stop.code)
        raise
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)
