"""Whether a board ends where it seems to. One that is cut short gives wrong "safe"s at its edge."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from mines.board.placing import PRESETS
from mines.errors import InvalidInput
from mines.vision import extent
from mines.vision.block import SIDES, Block, Side
from mines.vision.glyphs import Floats
from mines.vision.ruling import MID_SIDE, Axis, Ruling, side_strengths

FEWEST_LINES = 3

# These four are in cells.
_TOUCHING = 0.2  # a margin that is thinner may be the start of another line of cells
_FLUSH = 0.07  # a board this near the picture's edge has no margin at all
_SLIVER = 0.4  # how much of a line that is partly hidden is looked at
_BESIDE = 0.6  # how far into the margins the edge of a covering window is followed

_MOST_DIVIDERS = 0.7  # the share of the dividers that may seem to continue into a margin
_SAME_COLOUR = 4  # a flat colour varies by no more than this in any channel
_OTHER_COLOUR = 12  # two slices of pixels that differ by this much show different things
_GOOGLE_SIZES = (8, 10), (14, 18), (20, 24)  # of Google's game
_USUAL_SIZES = {(rows, cols) for rows, cols, _ in PRESETS.values()} | {*_GOOGLE_SIZES}


def whole_board(ruling: Ruling, block: Block, size: tuple[int, int] | None) -> Block:
    """The board that `block` seems to be, if the picture or the caller's size vouches for it."""
    seen = "{} x {}".format(*block.size)
    faults = list(_faults(ruling, block))
    if size:
        fitting = [each for each in _of_size(ruling, block, size) if not any(_faults(ruling, each))]
        if len(fitting) == 1:
            return fitting[0]
        raise InvalidInput(
            f"no one board of {size[0]} x {size[1]}, the size given, was found in this picture. "
            + "; ".join([f"What can be made out is {seen}", *faults])
        )
    if reasons := faults or list(_doubts(ruling, block)):
        raise InvalidInput(
            f"this picture cannot be read for certain: {reasons[0]}. What can be made out is "
            f"{seen}. If the whole board is in the picture, give its size as --size ROWSxCOLS"
        )
    return block


def is_frameless(ruling: Ruling, block: Block) -> bool:
    """Whether a crop along the lines between cells would have looked the same."""
    return any(_is_open(ruling, block, side) for side in SIDES)


def _of_size(ruling: Ruling, block: Block, size: tuple[int, int]) -> list[Block]:
    """Each block of this size that differs from `block` only by lines that are in doubt."""
    tops, bottoms, lefts, rights = (_possible_ends(ruling, block, side) for side in SIDES)
    return [
        Block(range(top, top + size[0]), range(left, left + size[1]))
        for top, left in product(tops, lefts)
        if top + size[0] in bottoms and left + size[1] in rights
    ]


def _possible_ends(ruling: Ruling, block: Block, side: Side) -> list[int]:
    ends, larger, smaller = [block.end(side)], block, block
    while extent.may_go_on(ruling, larger, side):
        larger = larger.moved(side, 1)
        ends.append(larger.end(side))
    while len(smaller.lines(side)) > FEWEST_LINES and extent.may_end_sooner(ruling, smaller, side):
        smaller = smaller.moved(side, -1)
        ends.append(smaller.end(side))
    return ends


def _faults(ruling: Ruling, block: Block) -> Iterator[str]:
    """Each side at which the picture shows that the board goes on, whatever size is given."""
    for side in SIDES:
        margin = _margin(ruling, block, side)
        has_a_part_line = margin >= _TOUCHING and not ruling.holds(block.beyond(side))
        if has_a_part_line and _dividers_continue(ruling, block, side, margin):
            yield f"the board is cut off at the {side.name}"
        elif _is_covered(ruling, block, side):
            yield f"something covers the board at the {side.name}"
        elif extent.surely_goes_on(ruling, block, side):
            yield f"the board's numbers go on at the {side.name}"


def _doubts(ruling: Ruling, block: Block) -> Iterator[str]:
    """Each side at which the picture alone does not show where the board ends."""
    for side in SIDES:
        if _is_open(ruling, block, side) and not _is_drawn_to_the_edge(ruling, block, side):
            yield f"the board may be cut off at the {side.name} of the picture"
        elif extent.may_go_on(ruling, block, side) or extent.may_end_sooner(ruling, block, side):
            yield f"it is not clear where the board ends at the {side.name}"


def _turned(ruling: Ruling, side: Side) -> tuple[Floats, Axis, Axis]:
    """The pixels, turned so that this side is horizontal; the axis across it; the one along it."""
    if side.is_horizontal:
        return ruling.pixels, ruling.down, ruling.across
    return ruling.pixels.transpose(1, 0, 2), ruling.across, ruling.down


def _margin(ruling: Ruling, block: Block, side: Side) -> float:
    """The distance from the board to the picture's edge, in cells."""
    _, crossing, _ = _turned(ruling, side)
    end = crossing.line(block.end(side))
    return (end if side.outward < 0 else crossing.length - end) / crossing.pitch


def _is_open(ruling: Ruling, block: Block, side: Side) -> bool:
    """Whether the board meets the picture's edge with nothing to show that it ends there."""
    return _margin(ruling, block, side) < _TOUCHING and not _has_a_rim(ruling, block, side)


def _has_a_rim(ruling: Ruling, block: Block, side: Side) -> bool:
    """Whether the picture's outermost pixels are a thin frame.

    Had the board been cropped, they would be a slice through more cells, and would match the same
    slice through some cell inside.
    """
    pixels, crossing, along = _turned(ruling, side)
    outermost = 0 if side.outward < 0 else crossing.length - 1
    offset = outermost - crossing.line(block.end(side))

    def slice_at(row: int) -> Floats:
        """The mean colour of each cell in one row of pixels."""
        spans = ([round(along.line(n + part)) for part in MID_SIDE] for n in block.span(side))
        return np.array([pixels[row, start:stop].mean(0) for start, stop in spans])

    edge, is_matched = slice_at(outermost)[:, None], np.zeros(len(block.span(side)), bool)
    for boundary in block.lines(side)[1:]:
        # The slice is placed only to within a pixel, so it may be any blend of three rows.
        row = round(crossing.line(boundary) + offset)
        blends = np.array([slice_at(row + slip) for slip in (-1, 0, 1)])
        gaps = np.maximum(blends.min(0) - edge, edge - blends.max(0)).max(2)
        is_matched |= gaps.min(1) < _OTHER_COLOUR
    return bool(is_matched.mean() < 1 - extent.SURELY_IN)


def _is_drawn_to_the_edge(ruling: Ruling, block: Block, side: Side) -> bool:
    """Whether a board that meets the picture's edge is likelier to have no frame than be cropped.

    A crop seldom falls just on a line between cells. If it does, it seldom leaves a usual size, or
    a board that fills the picture from one edge to the other.
    """

    def fills(side: Side) -> bool:
        near, far = (_margin(ruling, block, end) for end in (side, side.opposite))
        return abs(near - far) < 2 * _FLUSH and -_FLUSH < near + far < 2 * _TOUCHING

    if fills(side) and _is_open(ruling, block, side.opposite):
        return True
    if not -_FLUSH < _margin(ruling, block, side) < _FLUSH:
        return False
    adjacent = (other for other in SIDES if other.is_horizontal != side.is_horizontal)
    return any(map(fills, adjacent)) or tuple(sorted(block.size)) in _USUAL_SIZES


def _is_covered(ruling: Ruling, block: Block, side: Side) -> bool:
    """Whether a window covers this side: its straight edge cuts the cells and both margins."""
    pixels, crossing, along = _turned(ruling, side)
    span = block.span(side)
    first, last = (round(along.line(n)) for n in (span.start - _BESIDE, span.stop + _BESIDE))
    if first < 0 or last > along.length:
        return False
    end, tip = round(crossing.line(block.end(side)) - 0.5), round(along.pitch * _BESIDE / 2)
    for depth in range(-round(crossing.pitch * (1 - _TOUCHING)), round(crossing.pitch)):
        inner, outer = (end + side.outward * (depth + step) for step in (-1, 1))
        if min(inner, outer) < 0 or max(inner, outer) >= crossing.length:
            continue
        before, after = (pixels[at, first:last].astype(float) for at in (inner, outer))
        change = np.abs(after - before).max(1)
        is_flat = np.ptp(after, axis=0).max() <= _SAME_COLOUR
        cuts_both_margins = min(np.median(change[:tip]), np.median(change[-tip:])) > _SAME_COLOUR
        if is_flat and cuts_both_margins:
            if depth < -1:  # it lies over the board's last line
                return True
            showing = depth / crossing.pitch
            return showing > _TOUCHING and _dividers_continue(ruling, block, side, showing)
    return False


def _dividers_continue(ruling: Ruling, block: Block, side: Side, showing: float) -> bool:
    """Whether the lines between cells continue into the `showing` of a cell beyond this side."""
    pixels, crossing, along = _turned(ruling, side)
    width, end = min(showing, _SLIVER) * crossing.pitch, crossing.line(block.end(side))
    start = end - width if side.outward < 0 else end
    sliver = Axis(start, pitch=width, cells=1, length=crossing.length)
    dividers = side_strengths(pixels, sliver, along)[0, block.span(side)[1:]]
    return bool((dividers > ruling.least_edge).mean() > _MOST_DIVIDERS)
