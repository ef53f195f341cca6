"""An error that stopped a game, in a form that can come back from another process."""

import pickle
import traceback
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Fault:
    """`summary` is one line that gives the error and where it was raised."""

    error: BaseException
    summary: str

    @classmethod
    def of(cls, error: BaseException) -> "Fault":
        [place] = traceback.extract_tb(error.__traceback__, -1)
        return cls(error, f"{error!r}, at {place.filename}:{place.lineno}")

    def __reduce__(self) -> tuple[Any, ...]:
        """A traceback does not survive pickling, and a user's own kind of error may not either."""
        try:
            error = pickle.loads(pickle.dumps(self.error))
        except Exception:
            error = RuntimeError(self.summary)
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(self.error.__traceback__)))
        return Fault, (error, self.summary)
