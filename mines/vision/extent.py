"""Which cells of a ruling are the board, and which are the menus, counters and frame round it."""

import numpy as np

from mines.vision import glyphs, looks
from mines.vision.block import SIDES, Block, Side
from mines.vision.glyphs import NONZERO_DIGITS, Floats
from mines.vision.ruling import Cells, Ruling

SURELY_IN, SURELY_OUT = 0.8, 0.5
"""Shares of a line's cells that are like the board's. Between the two, the line is in doubt."""

_COMPARED = 4  # inner lines with which an outer one is compared
_FEWEST_TILES = 2  # that show that the board goes on, since a button can look like one tile
_NUMBERS = glyphs.columns(*NONZERO_DIGITS)
_BOARD_GLYPHS = glyphs.columns("blank", *NONZERO_DIGITS, "flag", "mine")
_AKIN = looks.Tolerance(grains=3, base=12)  # the same kind of tile, perhaps shaded differently


def grown(ruling: Ruling, seed: Block) -> Block:
    """Trim the seed of outer lines that are unlike it, then add each next line that is like it."""
    ruling.cells(seed)  # This fills the cache at once, which is quicker than line by line.
    block = _trimmed(ruling, seed)
    known, before = ruling.cells(block), None
    while block != before:
        before = block
        for side in SIDES:
            if _goes_on(ruling, block, side, known) or surely_goes_on(ruling, block, side):
                line, block = ruling.cells(block.beyond(side)), block.moved(side, 1)
                known = Cells(*map(np.concatenate, zip(known, line, strict=True)))
    return block


def _goes_on(ruling: Ruling, block: Block, side: Side, known: Cells) -> bool:
    """Whether the next line is the board's. One that is in doubt is, if the one past it is."""

    def likeness(line: Block) -> float:
        return _likeness(ruling.cells(line), side, known) if ruling.holds(line) else 0

    line = block.beyond(side)
    share = likeness(line)
    return share >= SURELY_IN or (share > SURELY_OUT and likeness(line.beyond(side)) >= SURELY_IN)


def _trimmed(ruling: Ruling, block: Block) -> Block:
    """A frame, a counter or a menu can have edges in just the right places to join the seed."""
    for side in SIDES:
        while min(block.size) > 2:
            rest = block.moved(side, -1)
            inner = ruling.cells(rest.last_lines(side, _COMPARED))
            if _likeness(ruling.cells(block.last_lines(side)), side, inner) >= SURELY_IN:
                break
            block = rest
    return block


def surely_goes_on(ruling: Ruling, block: Block, side: Side) -> bool:
    """Whether the next line has numbers on the board's own paper, and no strange glyph."""
    if not ruling.holds(block.beyond(side)):
        return False
    line, known = ruling.cells(block.beyond(side)), ruling.cells(block)
    numbers = _shows(line, _NUMBERS) & _has_known_paper(line, known)
    return bool(numbers.sum() > 1 and (line.chances[:, glyphs.OTHER] < glyphs.LIKELY).all())


def may_go_on(ruling: Ruling, block: Block, side: Side) -> bool:
    """Whether the next line could belong to the board."""
    if not ruling.holds(block.beyond(side)):
        return False
    line, known = ruling.cells(block.beyond(side)), ruling.cells(block)
    is_a_menu = (line.chances[:, glyphs.OTHER] > glyphs.LIKELY).mean() >= SURELY_IN
    are_tiles = line.edged.all(1).mean() >= SURELY_IN and not is_a_menu
    if are_tiles or _likeness(line, side, known) > SURELY_OUT:
        return True
    if _has_tiles_further_on(ruling, block, side):
        return True
    # Some games draw no lines between open cells, so that zeros look just like a margin.
    is_plain = _has_known_paper(line, known) & _shows(line, _BOARD_GLYPHS)
    if is_plain.all() and (_shows(line, _NUMBERS).any() or not _has_an_end(ruling, block, side)):
        return True
    return surely_goes_on(ruling, block, side)


def _has_tiles_further_on(ruling: Ruling, block: Block, side: Side) -> bool:
    """Whether tiles show beside or past the next line, as when a dialog covers part of a board."""
    known, line = ruling.cells(block), block.beyond(side)
    alike, counts = _AKIN.given(looks.grain(known.grounds)), []
    while ruling.holds(line):
        is_a_tile = ruling.edged(line).all(2).ravel()
        if is_a_tile.any():
            cells = ruling.cells(line)
            is_a_tile = is_a_tile & (looks.nearest(cells.grounds, known.grounds) < alike)
            is_a_tile &= _shows(cells, _BOARD_GLYPHS)
        counts.append(np.count_nonzero(is_a_tile))
        line = line.beyond(side)
    are_beside = counts[0] > 0 and sum(counts[:2]) >= _FEWEST_TILES
    return bool(are_beside or max(counts) > SURELY_OUT * len(block.span(side)))


def may_end_sooner(ruling: Ruling, block: Block, side: Side) -> bool:
    """Whether the last line could be a margin."""
    is_blank = ruling.cells(block.last_lines(side)).chances[:, glyphs.BLANK] > glyphs.LIKELY
    return bool(is_blank.all()) and not _has_an_end(ruling, block, side)


def _has_an_end(ruling: Ruling, block: Block, side: Side) -> bool:
    """Whether an edge lies along this side, or edges divide the cells of the last line."""
    edges = ruling.horizontals if side.is_horizontal else ruling.verticals.T
    is_closed = edges[block.end(side), block.span(side)] > ruling.least_edge
    is_divided = _is_divided(ruling.cells(block.last_lines(side)), side)
    return bool(max(is_closed.mean(), is_divided.mean()) > SURELY_IN)


def _has_known_paper(line: Cells, known: Cells) -> Floats:
    return looks.nearest(line.papers, known.papers) < looks.SAME_SHADE


def _shows(cells: Cells, columns: list[int]) -> Floats:
    """For each cell, whether it surely has one of the glyphs in these columns of its chances."""
    has_one: Floats = cells.chances[:, columns].max(1) > glyphs.SURE
    return has_one


def _is_divided(cells: Cells, side: Side) -> Floats:
    """For each cell, whether edges divide it from its neighbours along this side."""
    return cells.edged[:, 0 if side.is_horizontal else 1]


def _likeness(line: Cells, side: Side, known: Cells) -> float:
    """The share of a line's cells that could be the board's.

    A margin may have the colour of an open cell, but has nothing to divide one cell from the next.
    So a cell with no dividers passes only if it has a number, or is just like one inside that has
    no dividers either.
    """
    grain = looks.grain(known.grounds)
    is_akin = looks.nearest(line.grounds, known.grounds) < _AKIN.given(grain)
    undivided = known.grounds[~_is_divided(known, side)]
    has_a_twin = looks.nearest(line.grounds, undivided) < looks.IDENTICAL.given(grain)
    passes = has_a_twin | (_is_divided(line, side) & (is_akin | _shows(line, _BOARD_GLYPHS)))
    passes |= is_akin & _shows(line, _NUMBERS)
    return float((passes & (line.chances[:, glyphs.OTHER] < glyphs.LIKELY)).mean())
