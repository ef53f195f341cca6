"""What one request may ask for. docs/serve.md states each of these."""

from mines.errors import InvalidInput

MAX_BODY_BYTES = 32_000_000
TOO_LARGE = f"the body is past the limit of {MAX_BODY_BYTES:,} bytes"

MAX_API_CELLS = 250_000
MAX_SITE_CELLS = 10_000

USUAL_SECONDS = 30
MAX_SECONDS = 300
MAX_MEMORY_BYTES = 4_000_000_000

MAX_WORKERS = 16
"""Requests that are worked on at once. A further one waits for its turn."""

_STAGES, _READING_SECONDS = 3, 10


def whole_time(timeout: float) -> float:
    """When a request's process is stopped, whatever it is doing.

    A command gives each of its stages the whole `timeout`, and does not count reading the board.
    """
    return _STAGES * timeout + _READING_SECONDS


def check_cells(rows: int, cols: int, most: int) -> None:
    if rows * cols > most:
        raise InvalidInput(
            f"a {rows:,} x {cols:,} board is past the limit of {most:,} cells here; "
            "the command line takes larger ones"
        )
