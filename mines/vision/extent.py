"""Which cells of a lattice are the board, and which are the window's furniture."""

from typing import NamedTuple

import numpy as np

from mines.vision import glyphs, looks
from mines.vision.glyphs import TILE, Floats
from mines.vision.lattice import Axis, Lattice, side_strengths

SIDES = ("top", "bottom", "left", "right")

_SURELY_IN, _SURELY_OUT = 0.8, 0.5  # the share of a line's cells that are like the board's
_TOUCHING = 0.2  # of a cell; a board this near the picture's edge has no frame to show its end
_COMPARED = 4  # lines, with which an outer one is compared
_CLIPPED = 0.07  # of a cell; how much of one may be missing
_SLIVER = 0.4  # of a cell; how much of a part line is looked at
_BESIDE = 0.6  # of a cell; how far into the margins the edge of a covering window is followed
_SAME_COLOUR = 4  # of 255
_GLYPHS = [glyphs.CLASSES.index(name) for name in (*"12345678", "flag", "mine")]


class Extent(NamedTuple):
    """`doubt` says why the board may go on past it, or is empty."""

    rows: range
    cols: range
    doubt: str = ""

    def beyond(self, side: str) -> "Extent":
        """The next line of cells on that side."""
        own = self.rows if side in SIDES[:2] else self.cols
        line = (
            range(own.start - 1, own.start)
            if side in ("top", "left")
            else range(own.stop, own.stop + 1)
        )
        return Extent(line, self.cols) if side in SIDES[:2] else Extent(self.rows, line)

    def joined(self, other: "Extent") -> "Extent":
        rows, cols = (
            range(min(a.start, b.start), max(a.stop, b.stop))
            for a, b in zip(self[:2], other[:2], strict=True)
        )
        return Extent(rows, cols)


def extent_of(lattice: Lattice, seed: Extent) -> Extent:
    """Grow the seed by each line of cells that is like those inside, and then look at its ends."""
    extent, shares = _trimmed(lattice, seed), dict.fromkeys(SIDES, 1.0)
    known = _seen(lattice, extent)
    while growing := [side for side in SIDES if shares[side] >= _SURELY_IN]:
        for side in growing:
            line, shares[side] = extent.beyond(side), 0
            if _is_whole(lattice, line):
                shares[side] = _likeness(seen := _seen(lattice, line), side, known)
            if shares[side] >= _SURELY_IN:
                extent, known = (
                    extent.joined(line),
                    _Seen(*map(np.concatenate, zip(known, seen, strict=True))),
                )
                shares = dict.fromkeys(SIDES, 1.0)
    for side in SIDES:
        if shares[side] > _SURELY_OUT or not _has_an_end(lattice, extent, side):
            return extent._replace(doubt=f"it is not clear where the board ends at the {side}")
        if _is_cut_off(lattice, extent, side):
            return extent._replace(doubt=f"the board may be cut off at the {side} of the picture")
        if _is_covered(lattice, extent, side):
            return extent._replace(doubt=f"something may cover the board at the {side}")
    return extent


def _trimmed(lattice: Lattice, extent: Extent) -> Extent:
    """A frame, a counter or a menu can have edges in just the right places."""
    for side in SIDES:
        while min(len(extent.rows), len(extent.cols)) > 2:
            cut = slice(1, None) if side in ("top", "left") else slice(-1)
            rest = (
                Extent(extent.rows[cut], extent.cols)
                if side in SIDES[:2]
                else Extent(extent.rows, extent.cols[cut])
            )
            if (
                _likeness(
                    _seen(lattice, rest.beyond(side)),
                    side,
                    _seen(lattice, _strip(rest, side, _COMPARED)),
                )
                >= _SURELY_IN
            ):
                break
            extent = rest
    return extent


def _strip(extent: Extent, side: str, lines: int) -> Extent:
    """The lines along one side."""
    near = slice(lines) if side in ("top", "left") else slice(-lines, None)
    return (
        Extent(extent.rows[near], extent.cols)
        if side in SIDES[:2]
        else Extent(extent.rows, extent.cols[near])
    )


def _is_whole(lattice: Lattice, line: Extent) -> bool:
    rows, cols, _ = line
    return (
        min(rows.start, cols.start) >= 0
        and rows.stop <= lattice.down.cells
        and cols.stop <= lattice.across.cells
    )


class _Seen(NamedTuple):
    """For each cell: its ground, its glyph's chances, and if it has upright and level edges."""

    grounds: Floats
    chances: Floats
    edged: Floats


def _seen(lattice: Lattice, extent: Extent) -> _Seen:
    tiles = lattice.tiles(extent.rows, extent.cols).reshape(-1, TILE, TILE, 3)
    marks, edged = (
        glyphs.inked(tiles),
        np.column_stack(_sides(lattice, extent)) > lattice.least_edge,
    )
    return _Seen(
        looks.ground(looks.whole(tiles), marks.paper), np.exp(glyphs.log_chances(marks)), edged
    )


def _sides(lattice: Lattice, line: Extent) -> tuple[Floats, Floats]:
    """For each cell, the weaker of its upright edges, and of its level ones."""
    rows, cols = (slice(own.start, own.stop + 1) for own in (line.rows, line.cols))
    uprights, levels = (
        lattice.uprights[rows, cols][: len(line.rows)],
        lattice.levels[rows, cols][:, : len(line.cols)],
    )
    return np.minimum(uprights[:, :-1], uprights[:, 1:]).ravel(), np.minimum(
        levels[:-1], levels[1:]
    ).ravel()


def _likeness(line: _Seen, side: str, known: _Seen) -> float:
    """The share of a line's cells that could be the board's.

    A margin may have the colour of an open cell, but has nothing to divide one cell from the next.
    So a cell with no dividers passes only if it is just like one inside that has none.
    """
    axis, grain = int(side in SIDES[2:]), looks.grain(known.grounds)
    is_akin = looks.nearest(line.grounds, known.grounds) < 3 * grain + 12
    is_plain = (line.chances[:, _GLYPHS].max(1) > 0.9) | (line.chances[:, 0] > 0.9)
    has_a_twin = looks.nearest(line.grounds, known.grounds[~known.edged[:, axis]]) < 2 * grain + 2
    passes = has_a_twin | (line.edged[:, axis] & (is_akin | is_plain))
    return float((passes & (line.chances[:, -1] < 0.5)).mean())


def _has_an_end(lattice: Lattice, extent: Extent, side: str) -> bool:
    """A last line of cells that cannot be told from the margin may be the margin."""
    if _margin(lattice, extent, side) < _TOUCHING:
        return True
    rows, cols = (
        slice(extent.rows.start, extent.rows.stop),
        slice(extent.cols.start, extent.cols.stop),
    )
    ends = {
        "top": lattice.levels[rows.start, cols],
        "bottom": lattice.levels[rows.stop, cols],
        "left": lattice.uprights[rows, cols.start],
        "right": lattice.uprights[rows, cols.stop],
    }
    last = _strip(extent, side, 1)
    divided = _sides(lattice, last)[side in SIDES[2:]] > lattice.least_edge
    return bool(
        (ends[side] > lattice.least_edge).mean() > _SURELY_IN or divided.mean() > _SURELY_IN
    )


def _margin(lattice: Lattice, extent: Extent, side: str) -> float:
    """From the board to the picture's edge, in cells."""
    axis, own = (lattice.down, extent.rows) if side in SIDES[:2] else (lattice.across, extent.cols)
    return (
        axis.line(own.start) if side in ("top", "left") else axis.length - axis.line(own.stop)
    ) / axis.pitch


def _fills(lattice: Lattice, extent: Extent, side: str) -> bool:
    """Whether whole cells run from this side of the picture to the opposite one."""
    near, far = (_margin(lattice, extent, SIDES[SIDES.index(side) ^ n]) for n in (0, 1))
    return abs(near - far) < _TOUCHING and -_CLIPPED < near + far < 2 * _TOUCHING


def touches_the_edge(lattice: Lattice, extent: Extent) -> bool:
    return min(_margin(lattice, extent, side) for side in SIDES) < _TOUCHING


def _is_cut_off(lattice: Lattice, extent: Extent, side: str) -> bool:
    """A board with no frame fills the picture from one edge to the other. A crop seldom does."""
    margin, place = _margin(lattice, extent, side), SIDES.index(side)
    if margin < _TOUCHING:
        fills_it_across = _fills(lattice, extent, SIDES[place ^ 2]) and abs(margin) < _CLIPPED
        is_alone = _margin(lattice, extent, SIDES[place ^ 1]) >= _TOUCHING
        return not (
            _fills(lattice, extent, side) or (fills_it_across and is_alone and side == "bottom")
        )
    if _is_whole(lattice, extent.beyond(side)):
        return False
    return _runs_on(lattice, extent, side, margin)


def _turned(lattice: Lattice, side: str) -> tuple[Floats, Axis, Axis]:
    """The pixels and both axes, turned so that this side is level."""
    if side in SIDES[:2]:
        return lattice.pixels, lattice.down, lattice.across
    return lattice.pixels.transpose(1, 0, 2), lattice.across, lattice.down


def _is_covered(lattice: Lattice, extent: Extent, side: str) -> bool:
    """Another window shows as a straight edge that cuts the margins, and a line of cells too."""
    pixels, along, over = _turned(lattice, side)
    lines, own = (extent.rows, extent.cols) if side in SIDES[:2] else (extent.cols, extent.rows)
    outward = -1 if side in ("top", "left") else 1
    end = along.line(lines.start if outward < 0 else lines.stop)
    first, last = (round(over.line(n)) for n in (own.start - _BESIDE, own.stop + _BESIDE))
    if first < 0 or last > over.length:
        return False
    tip = round(over.pitch * _BESIDE / 2)
    for depth in range(-round(along.pitch * (1 - _TOUCHING)), round(along.pitch)):
        inner, outer = (round(end - 0.5) + outward * (depth + step) for step in (-1, 1))
        if not 0 <= min(inner, outer) < max(inner, outer) < along.length:
            continue
        before, after = (pixels[at, first:last].astype(float) for at in (inner, outer))
        change = np.abs(after - before).max(1)
        is_flat = np.ptp(after, axis=0).max() <= _SAME_COLOUR
        if is_flat and all(
            np.median(tips) > _SAME_COLOUR for tips in (change[:tip], change[-tip:])
        ):
            cells = depth / along.pitch
            return depth < -1 or (cells > _TOUCHING and _runs_on(lattice, extent, side, cells))
    return False


def _runs_on(lattice: Lattice, extent: Extent, side: str, margin: float) -> bool:
    """Whether the part of a line beyond this side is of cells, as their dividers run on into it."""
    is_level = side in SIDES[:2]
    pixels, along, over = _turned(lattice, side)
    width = min(margin, _SLIVER) * along.pitch
    lines = extent.rows if is_level else extent.cols
    start = along.line(lines.start) - width if side in ("top", "left") else along.line(lines.stop)
    sliver = Axis(start, width, 1, along.length)
    own = extent.cols if is_level else extent.rows
    return bool(
        (
            side_strengths(pixels, sliver, over)[0, own.start + 1 : own.stop] > lattice.least_edge
        ).mean()
        > _SURELY_IN - 0.1
    )
