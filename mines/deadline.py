"""One clock shared by every stage of a call that has a time limit."""

import math
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from contextvars import ContextVar
from itertools import chain, islice
from numbers import Real
from time import monotonic
from typing import TypeVar

from mines.errors import InvalidInput, Timeout

Item = TypeVar("Item")

_STRIDE = 200  # items, of which each may be a clue on a whole row
_BETWEEN_LOOKS = 0.02  # seconds
_HEADROOM = 0.8  # of an allowance; the rest is for what is allocated between two looks


class Deadline:
    """The moment to give up, `seconds` from now. None means never."""

    __slots__ = ("_end", "seconds")

    def __init__(self, seconds: float | None = None) -> None:
        self.restart(seconds)

    def restart(self, seconds: float | None) -> None:
        given: object = seconds
        if seconds is not None and not (isinstance(given, Real) and seconds >= 0):
            raise InvalidInput(f"timeout must be a number of seconds, 0 or more, not {given!r}")
        self.seconds = None if seconds == math.inf else seconds
        self._end = None if self.seconds is None else monotonic() + self.seconds

    def left(self) -> float | None:
        """Return the seconds that remain, or raise Timeout if there are none."""
        if self._end is None:
            return None
        left = self._end - monotonic()
        if left <= 0:
            raise Timeout(f"gave up after {self.seconds:g} s")
        return left

    def check(self) -> None:
        """Raise Timeout if the time is up."""
        if self._end is not None:
            self.left()

    def watching(self) -> AbstractContextManager[None]:
        """Make this the deadline that `paced` and `look` see. Do not yield inside the block."""
        return _Watching(None if self._end is None else self)


class _Watching:
    """A class, since it is entered for each step of a solve, and `contextmanager` is slower."""

    __slots__ = ("_deadline", "_token")

    def __init__(self, deadline: Deadline | None) -> None:
        self._deadline = deadline

    def __enter__(self) -> None:
        self._token = _watched.set(self._deadline)

    def __exit__(self, *_: object) -> None:
        _watched.reset(self._token)


class Allowance(Deadline):
    """The same deadline, which also ends once the process has grown by nearly `most_bytes`.

    Memory is measured and not estimated, since what an int or a dict takes is Python's affair.
    """

    __slots__ = ("_at_first", "_most_bytes", "_next_look")

    def __init__(self, deadline: Deadline, most_bytes: int) -> None:
        self.seconds, self._end = deadline.seconds, deadline._end
        self._most_bytes, self._at_first = most_bytes, 0
        self._next_look = monotonic() + _BETWEEN_LOOKS

    def watching(self) -> AbstractContextManager[None]:
        """Memory can run out even where there is no time limit."""
        return _Watching(self)

    def check(self) -> None:
        if self._end is not None:
            self.left()
        if monotonic() >= self._next_look:
            import psutil

            resident = psutil.Process().memory_info().rss
            self._at_first = self._at_first or resident
            self._next_look = monotonic() + _BETWEEN_LOOKS
            if resident - self._at_first > _HEADROOM * self._most_bytes:
                raise Timeout(
                    f"gave up: an exact count needs more than {self._most_bytes // 10**6} MB"
                )


_watched: ContextVar[Deadline | None] = ContextVar("deadline", default=None)


def watched() -> Deadline:
    """The deadline that is being watched, or else one that never passes."""
    return _watched.get() or Deadline()


def look() -> None:
    """Raise Timeout if a deadline is being watched, and has passed."""
    if deadline := _watched.get():
        deadline.check()


def paced(items: Collection[Item], size: int = 0) -> Iterable[Item]:
    """The items, with a look at the watched deadline every so often if they are many.

    It is for plain passes over a huge position, in code that has no other need of a clock. A
    list may grow as it is read, up to `size`.
    """
    deadline = _watched.get() if (size or len(items)) > _STRIDE else None
    return items if deadline is None else chain.from_iterable(_strides(iter(items), deadline))


def _strides(items: Iterator[Item], deadline: Deadline) -> Iterator[Iterable[Item]]:
    """No Python code runs between two items of a stride, so pacing costs next to nothing."""
    for first in items:
        deadline.check()
        yield (first,)
        yield islice(items, _STRIDE - 1)
