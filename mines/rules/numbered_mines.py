"""Hexcells' mines with a number, which shows once the mine is marked."""

from collections.abc import Sequence

from mines.board.rule import Reading
from mines.board.shape import Shape
from mines.rules.count import PlainCount

NUMBERED_MINE = "numbered-mine"


class NumberedMine(PlainCount):
    name = NUMBERED_MINE
    words = "A number on a mine counts the other mines within two steps."
    is_on_mines = True

    def cells(self, shape: Shape, at: int) -> Sequence[int]:
        return shape.within_two(at)

    def called(self, reading: Reading, place: str) -> str:
        return f"the {reading} on the mine at {place}"
