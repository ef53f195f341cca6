"""Exit statuses, and which of them an error calls for."""

import sys
from typing import NoReturn

from mines.errors import GenerationFailed, MinesError, Timeout

YES, NO, BAD_INPUT, GAVE_UP = range(4)

BY_SIGNAL = 128  # a shell reports a signal as this plus its number
INTERRUPTED, CLOSED_PIPE = BY_SIGNAL + 2, BY_SIGNAL + 13  # SIGINT and SIGPIPE


def finish(*statuses: int) -> NoReturn:
    """Exit with the gravest status: bad input, then giving up, then no."""
    sys.exit(max(statuses, key=(YES, NO, GAVE_UP, BAD_INPUT).index, default=YES))


def status_of(error: BaseException) -> int:
    """A crash counts as giving up, because Python's own status for it, 1, would read as "no"."""
    if isinstance(error, Timeout | GenerationFailed):
        return GAVE_UP
    return BAD_INPUT if isinstance(error, MinesError | OSError) else GAVE_UP


def message_of(error: BaseException) -> str | None:
    """What to tell the user of an error that we foresee, or None for any other."""
    if isinstance(error, MemoryError):
        return "gave up: out of memory"
    return str(error) if isinstance(error, MinesError) else None
