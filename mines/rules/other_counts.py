"""Numbers that count mines as the classic one does, but among other cells."""

from collections.abc import Sequence
from typing import ClassVar

from mines.board.lattice import Knight
from mines.board.shape import Shape
from mines.rules.count import PlainCount
from mines.rules.squares import SIDES, Offsets, OnSquares, around


class _CountAmong(OnSquares, PlainCount):
    offsets: ClassVar[Offsets]
    extends_classic = False

    def cells(self, shape: Shape, at: int) -> Sequence[int]:
        return sorted(around(shape, at, self.offsets))


class Cross(_CountAmong):
    name = "cross"
    letter = "X"
    words = "A cross number counts the mines within two steps along its row and its column."
    offsets = (*SIDES, *((2 * down, 2 * right) for down, right in SIDES))


class SmallCross(_CountAmong):
    name = "small-cross"
    letter = "X'"
    words = "A small-cross number counts the mines that share a side with it."
    offsets = SIDES


class KnightCount(_CountAmong):
    name = "knight"
    letter = "K"
    words = "A knight number counts the mines that are a knight's move away."
    offsets = tuple(Knight.steps)
