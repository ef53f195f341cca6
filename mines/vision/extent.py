"""Which cells of a lattice are the board, and which are the menus, counters and frame round it."""

from typing import NamedTuple

import numpy as np

from mines.vision import glyphs, looks
from mines.vision.block import SIDES, Block, Side
from mines.vision.glyphs import Floats
from mines.vision.lattice import Lattice

SURELY_IN, SURELY_OUT = 0.8, 0.5
"""Shares of a line's cells that are like the board's. Between the two, the line is in doubt."""

_COMPARED = 4  # lines, with which an outer one is compared
_PLAIN = glyphs.columns("blank", *"12345678", "flag", "mine")
_MANY_NUMBERS = 0.4  # of a line; a counter has fewer
_AKIN = looks.Tolerance(grains=3, levels=12)
_TWIN = looks.Tolerance(grains=2, levels=2)


class _Cells(NamedTuple):
    """For each cell: its ground, its glyph's chances, and if it has upright and level edges."""

    grounds: Floats
    chances: Floats
    edged: Floats


def grown(lattice: Lattice, seed: Block) -> Block:
    """The seed, less any outer lines that are unlike it, and with each further line that is like."""
    lattice.glimpse(seed)  # All at once is quicker than line by line.
    block = _trimmed(lattice, seed)
    known, before = _cells(lattice, block), None
    while block != before:
        before = block
        for side in SIDES:
            if not lattice.holds(block.beyond(side)):
                continue
            line = _cells(lattice, block.beyond(side))
            if _likeness(line, side, known) >= SURELY_IN:
                block = block.moved(side, 1)
                known = _Cells(*map(np.concatenate, zip(known, line, strict=True)))
    return block


def _trimmed(lattice: Lattice, block: Block) -> Block:
    """A frame, a counter or a menu can have edges in just the right places to join the seed."""
    for side in SIDES:
        while min(block.size) > 2:
            rest = block.moved(side, -1)
            inner = _cells(lattice, rest.strip(side, _COMPARED))
            if _likeness(_cells(lattice, block.strip(side)), side, inner) >= SURELY_IN:
                break
            block = rest
    return block


def may_go_on(lattice: Lattice, block: Block, side: Side) -> bool:
    """Whether the next line could be of the board, though some of its glyphs are unknown."""
    if not lattice.holds(block.beyond(side)):
        return False
    line, known = _cells(lattice, block.beyond(side)), _cells(lattice, block)
    is_akin = _AKIN.admits(line.grounds, known.grounds)
    are_tiles = (is_akin & line.edged.all(1)).mean() >= SURELY_IN
    has_numbers = (is_akin & _has_a_number(line)).mean() >= _MANY_NUMBERS
    return bool(are_tiles or has_numbers or _likeness(line, side, known) > SURELY_OUT)


def is_bare(lattice: Lattice, line: Block, side: Side) -> bool:
    """Whether a line could be a margin, as it has no glyphs and nothing divides its cells."""
    cells = _cells(lattice, line)
    is_blank = cells.chances[:, glyphs.BLANK] > glyphs.LIKELY
    return bool(is_blank.all() and _is_divided(cells, side).mean() <= SURELY_IN)


def _cells(lattice: Lattice, block: Block) -> _Cells:
    return _Cells(*lattice.glimpse(block), edged=lattice.edged(block).reshape(-1, 2))


def _is_divided(cells: _Cells, side: Side) -> Floats:
    """For each cell, whether edges divide it from its neighbours along this side."""
    return cells.edged[:, 0 if side.is_level else 1]


def _has_a_number(cells: _Cells) -> Floats:
    has_one: Floats = cells.chances[:, glyphs.columns(*"12345678")].max(1) > glyphs.SURE
    return has_one


def _likeness(line: _Cells, side: Side, known: _Cells) -> float:
    """The share of a line's cells that could be the board's.

    A margin may have the colour of an open cell, but has nothing to divide one cell from the next.
    So a cell with no dividers passes only if it has a number, or is just like one inside that has
    no dividers either.
    """
    grain = looks.grain(known.grounds)
    is_akin = looks.nearest(line.grounds, known.grounds) < _AKIN.given(grain)
    is_plain = line.chances[:, _PLAIN].max(1) > glyphs.SURE
    undivided = known.grounds[~_is_divided(known, side)]
    has_a_twin = looks.nearest(line.grounds, undivided) < _TWIN.given(grain)
    passes = has_a_twin | (_is_divided(line, side) & (is_akin | is_plain))
    passes |= is_akin & _has_a_number(line)
    return float((passes & (line.chances[:, glyphs.OTHER] < glyphs.LIKELY)).mean())
