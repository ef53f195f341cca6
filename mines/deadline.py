"""One clock shared by every stage of a call that has a time limit."""

import math
from numbers import Real
from time import monotonic

from mines.errors import InvalidInput, Timeout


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
        self.left()
