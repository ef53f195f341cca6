"""Moving mines at random, for as long as a layout gets no further from a difficulty.

Some requests, such as three waves of overlaps on a small board, are met by too few layouts for any
to be dealt by chance. A drift keeps each such wave that it finds, while the rest changes.
"""

from collections.abc import Callable, Iterator
from math import inf
from random import Random

from mines.bits import Bits, indices
from mines.board.shape import Shape
from mines.deadline import look

_PATIENCE = 20_000  # moves that bring it no nearer, after which another layout is a better bet
_SHORT_MOVES = 0.5  # the share of moves that stay within two cells


def drift(
    shape: Shape, mines: Bits, room: Bits, gap: Callable[[Bits], float], rng: Random
) -> Iterator[Bits]:
    """The layouts with no gap that it passes through. Mines move only within `room`.

    The `gap` of a layout that needs a guess is infinite.
    """
    places, nearest, idle = indices(room), gap(mines), 0
    while mines & room and nearest < inf and idle < _PATIENCE:
        look()
        idle += 1
        source = rng.choice(indices(mines & room))
        near = shape.within_two(source) if rng.random() < _SHORT_MOVES else ()
        place = rng.choice(near or places)
        if (room & ~mines) >> place & 1:
            moved = mines ^ 1 << source ^ 1 << place
            if (found := gap(moved)) <= nearest:
                mines, nearest, idle = moved, found, 0 if found < nearest else idle
                if not found:
                    yield mines
