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
_FEWEST_TILES = 2  # as a button can look like one
_PLAIN = glyphs.columns("blank", *"12345678", "flag", "mine")
_AKIN = looks.Tolerance(grains=3, levels=12)
_TWIN = looks.Tolerance(grains=2, levels=2)


class _Cells(NamedTuple):
    """For each cell: its looks, its glyph's chances, and if it has upright and level edges."""

    papers: Floats
    grounds: Floats
    chances: Floats
    edged: Floats


def grown(lattice: Lattice, seed: Block) -> Block:
    """The seed, less outer lines that are unlike it, and with each further line that is like it."""
    lattice.glimpse(seed)  # All at once is quicker than line by line.
    block = _trimmed(lattice, seed)
    known, before = _cells(lattice, block), None
    while block != before:
        before = block
        for side in SIDES:
            if _goes_on(lattice, block, side, known) or surely_goes_on(lattice, block, side):
                line, block = _cells(lattice, block.beyond(side)), block.moved(side, 1)
                known = _Cells(*map(np.concatenate, zip(known, line, strict=True)))
    return block


def _goes_on(lattice: Lattice, block: Block, side: Side, known: _Cells) -> bool:
    """A line that is in doubt is of the board if the one past it surely is."""

    def likeness(line: Block) -> float:
        return _likeness(_cells(lattice, line), side, known) if lattice.holds(line) else 0

    line = block.beyond(side)
    share = likeness(line)
    return share >= SURELY_IN or (share > SURELY_OUT and likeness(line.beyond(side)) >= SURELY_IN)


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


def surely_goes_on(lattice: Lattice, block: Block, side: Side) -> bool:
    """Whether the next line has numbers on the board's own paper, and no strange glyph."""
    if not lattice.holds(block.beyond(side)):
        return False
    line, known = _cells(lattice, block.beyond(side)), _cells(lattice, block)
    numbers = _has_a_number(line) & _has_known_paper(line, known)
    return bool(numbers.sum() > 1 and (line.chances[:, glyphs.OTHER] < glyphs.LIKELY).all())


def may_go_on(lattice: Lattice, block: Block, side: Side) -> bool:
    """Whether the next line could be of the board."""
    if not lattice.holds(block.beyond(side)):
        return False
    line, known = _cells(lattice, block.beyond(side)), _cells(lattice, block)
    is_a_menu = (line.chances[:, glyphs.OTHER] > glyphs.LIKELY).mean() >= SURELY_IN
    are_tiles = line.edged.all(1).mean() >= SURELY_IN and not is_a_menu
    if are_tiles or _likeness(line, side, known) > SURELY_OUT:
        return True
    if _has_tiles_further_on(lattice, block, side):
        return True
    # Some games draw no lines between open cells, so that zeros look just like a margin.
    is_plain = _has_known_paper(line, known) & (line.chances[:, _PLAIN].max(1) > glyphs.SURE)
    if is_plain.all() and (_has_a_number(line).any() or not _has_an_end(lattice, block, side)):
        return True
    return surely_goes_on(lattice, block, side)


def _has_tiles_further_on(lattice: Lattice, block: Block, side: Side) -> bool:
    """A dialog that stops the board's growth leaves some tiles beside it, or a line past it."""
    known, line = _cells(lattice, block), block.beyond(side)
    alike, counts = _AKIN.given(looks.grain(known.grounds)), []
    while lattice.holds(line):
        is_a_tile = lattice.edged(line).all(2).ravel()
        if is_a_tile.any():
            cells = _cells(lattice, line)
            is_a_tile = is_a_tile & (looks.nearest(cells.grounds, known.grounds) < alike)
            is_a_tile &= cells.chances[:, _PLAIN].max(1) > glyphs.SURE
        counts.append(np.count_nonzero(is_a_tile))
        line = line.beyond(side)
    are_beside = counts[0] > 0 and sum(counts[:2]) >= _FEWEST_TILES
    return bool(are_beside or max(counts) > SURELY_OUT * len(block.span(side)))


def may_end_sooner(lattice: Lattice, block: Block, side: Side) -> bool:
    """Whether the last line could be a margin."""
    is_blank = _cells(lattice, block.strip(side)).chances[:, glyphs.BLANK] > glyphs.LIKELY
    return bool(is_blank.all()) and not _has_an_end(lattice, block, side)


def _has_an_end(lattice: Lattice, block: Block, side: Side) -> bool:
    """Whether an edge runs along this side, or edges divide the cells of the last line."""
    edges = lattice.levels if side.is_level else lattice.uprights.T
    is_closed = edges[block.end(side), block.span(side)] > lattice.least_edge
    is_divided = _is_divided(_cells(lattice, block.strip(side)), side)
    return bool(max(is_closed.mean(), is_divided.mean()) > SURELY_IN)


def _has_known_paper(line: _Cells, known: _Cells) -> Floats:
    return looks.nearest(line.papers, known.papers) < looks.SAME_SHADE


def _cells(lattice: Lattice, block: Block) -> _Cells:
    return _Cells(*lattice.glimpse(block), lattice.edged(block).reshape(-1, 2))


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
