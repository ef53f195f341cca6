"""Where a board lies in the picture that it was read from."""

from typing import NamedTuple


class Shot(NamedTuple):
    """The picture's own bytes, and in pixels the board's corner and the size of a cell."""

    data: bytes
    left: float
    top: float
    width: float
    height: float
