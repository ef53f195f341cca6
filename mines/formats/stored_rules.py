"""The rules that the formats can store, which are Hexcells', and how they spell them."""

from mines.bits import Bits, first
from mines.board.rule import CLASSIC, Reading
from mines.board.shape import Shape, label
from mines.errors import InvalidInput
from mines.rules.numbered_mines import NUMBERED_MINE
from mines.rules.runs import RUN

STORED_RULES = {CLASSIC, RUN, NUMBERED_MINE}


def kinds_of(shape: Shape, mines: Bits, numbered: Bits, runs: Bits) -> dict[str, Bits]:
    """`numbered` has every cell that shows a number, and `runs` those with a run rule too."""
    if stray := runs & (mines | ~numbered):
        cell = label(shape.cell(first(stray)))
        raise InvalidInput(f"{cell} has a run rule, which only a numbered safe cell can have")
    return {CLASSIC: numbered & ~mines & ~runs, RUN: runs, NUMBERED_MINE: numbered & mines}


def reading_of(mines: int, together: bool | int | None, on_a_mine: bool = False) -> Reading:
    if together is not None:
        return Reading(mines, bool(together), RUN)
    return Reading(mines, kind=NUMBERED_MINE if on_a_mine else CLASSIC)
