"""Finding a picture's ruling, the lines between its cells, from how its straight edges repeat."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np
from PIL import Image

from mines.vision import glyphs, looks
from mines.vision.block import Block
from mines.vision.glyphs import TILE, Floats

SMALLEST_CELL = 10  # pixels
MID_SIDE = 0.25, 0.75  # the part of a cell's side that its corners do not disturb

# An edge's strength is the step in colour across it. Where a board's lines are strong, a weak edge
# is JPEG's ringing, so the threshold is a third of a typical line's strength, within these bounds.
_LEAST_EDGE, _MOST_NOISE = 4.0, 12.0
_TYPICAL_LINE = 40  # a percentile of the strengths
_FULL_EDGE = 8  # a stronger edge counts no more, so that faint lines weigh as much as bold ones
_BAND = 7  # pixels along which an edge is averaged, which wears down glyphs and noise
_SLACK = 0.15  # of a cell; how far from its line a boundary's edges may lie
_EDGE_WIDTHS = 12  # to a cell; an edge is blurred over more pixels where cells are larger

# Choosing the pitch, which is the distance from one line to the next.
_SMOOTHING = 0.3, 0.4, 0.3  # a fractional pitch splits its peak between two whole shifts
_MOST_STRETCH = 0.14  # how far from square a cell may be
_WEAKEST_PEAK = 0.15  # of the strongest peak; a weaker one is noise
_WEAKEST_DIVISOR = 0.6  # of a peak; a weaker one at a divisor of its pitch does not explain it
_MOST_PITCHES = 4  # that are tried, since each costs a pass of the network

# Fitting the pitch to a fraction of a pixel.
_CORRECTIONS = np.linspace(-1.2, 1.2, 241)  # pixels, in steps of a hundredth
_PHASES = np.linspace(0, 1, 200, endpoint=False)  # where in a cell's width the line may fall
_HARMONICS = np.arange(1, 7)  # a thin line puts much of its energy in the higher ones
_BLUR = np.exp(-((_HARMONICS / 2.4) ** 2))  # Gaussian, so that a bevel's edges make one peak
_SHORTEST_SIDE = 0.75  # of the pitch; a cell's side is this long, and a glyph's stroke is not


class Axis(NamedTuple):
    """Line n is at `start + n * pitch` pixels. `cells` whole cells fit in `length` pixels."""

    start: float
    pitch: float
    cells: int
    length: int

    def line(self, number: float) -> float:
        return self.start + number * self.pitch

    def ends(self, cells: range) -> tuple[float, float]:
        """Where these cells begin and end, within the picture."""
        first, last = (min(max(self.line(n), 0), self.length) for n in (cells.start, cells.stop))
        return first, last


class Cells(NamedTuple):
    """For each cell: how it looks, its glyph's chances, and its row of `Ruling.edged`."""

    papers: Floats
    grounds: Floats
    chances: Floats
    edged: Floats


class Ruling:
    """A ruling over a whole picture, with the strength of the edge on each side of each cell."""

    def __init__(self, image: Image.Image, pixels: Floats, down: Axis, across: Axis) -> None:
        self.image, self.pixels, self.down, self.across = image, pixels, down, across
        self.verticals = side_strengths(pixels, down, across)
        """rows x (columns + 1)"""
        self.horizontals = side_strengths(pixels.transpose(1, 0, 2), across, down).T
        """(rows + 1) x columns"""
        self._seen: dict[tuple[int, int], tuple[Floats, Floats, Floats]] = {}
        self.least_edge = _LEAST_EDGE
        rows, cols = self.boxed()
        if rows:
            inside = self.verticals[rows.start : rows.stop, cols.start : cols.stop]
            typical = float(np.percentile(inside, _TYPICAL_LINE))
            self.least_edge = max(_LEAST_EDGE, min(typical / 3, _MOST_NOISE))

    def holds(self, block: Block) -> bool:
        """Whether all of its cells are in the picture."""
        rows, cols = block
        is_begun = rows.start >= 0 and cols.start >= 0
        return is_begun and rows.stop <= self.down.cells and cols.stop <= self.across.cells

    def edged(self, block: Block) -> Floats:
        """rows x columns x 2: whether a cell has both vertical edges, and both horizontal ones."""
        verticals = self.verticals > self.least_edge
        horizontals = self.horizontals > self.least_edge
        both = np.dstack([verticals[:, :-1] & verticals[:, 1:], horizontals[:-1] & horizontals[1:]])
        return both[block.rows.start : block.rows.stop, block.cols.start : block.cols.stop]

    def boxed(self) -> Block:
        """The largest rectangle of cells with an edge on every side."""
        edged = self.edged(Block(range(self.down.cells), range(self.across.cells)))
        boxed = edged[..., 0] & edged[..., 1]
        # Row by row, this is the search for the largest rectangle under a histogram.
        most, best, heights = 0, Block(range(0), range(0)), np.zeros(boxed.shape[1], int)
        for row, line in enumerate(boxed):
            heights = (heights + 1) * line
            rising: list[tuple[int, int]] = []  # where each height so far began
            for col, height in enumerate([*heights.tolist(), 0]):
                start = col
                while rising and rising[-1][1] >= height:
                    start, tall = rising.pop()
                    if min(tall, col - start) > 1 and tall * (col - start) > most:
                        most = tall * (col - start)
                        best = Block(range(row + 1 - tall, row + 1), range(start, col))
                rising.append((start, height))
        return best

    def cells(self, block: Block) -> Cells:
        """The block's cells, row by row. Each is looked at once, because the network is slow."""
        cells = list(product(block.rows, block.cols))
        if any(cell not in self._seen for cell in cells):
            tiles = self.tiles(block).reshape(-1, TILE, TILE, 3)
            marks = glyphs.inked(tiles)
            grounds = looks.ground(looks.patches_of(tiles), marks.paper)
            found = zip(marks.paper, grounds, np.exp(glyphs.log_chances(marks)), strict=True)
            self._seen.update(zip(cells, found, strict=True))
        by_part = zip(*(self._seen[cell] for cell in cells), strict=True)
        papers, grounds, chances = map(np.array, by_part)
        return Cells(papers, grounds, chances, self.edged(block).reshape(-1, 2))

    def tiles(self, block: Block) -> Floats:
        """rows x columns x TILE x TILE x 3"""
        rows, cols = block
        left, right = self.across.ends(cols)
        top, bottom = self.down.ends(rows)
        size = len(cols) * TILE, len(rows) * TILE
        sheet = self.image.resize(size, Image.Resampling.BICUBIC, (left, top, right, bottom))
        tiles = np.asarray(sheet).reshape(len(rows), TILE, len(cols), TILE, 3)
        return tiles.transpose(0, 2, 1, 3, 4)


def rulings(image: Image.Image) -> Iterator[Ruling]:
    """The rulings that the picture may have, likeliest first."""
    pixels = np.asarray(image)
    verticals, horizontals = _edges(pixels), _edges(pixels.transpose(1, 0, 2))
    across, down = _periodicity(verticals), _periodicity(horizontals)

    def fitted(width: int, height: int) -> Ruling:
        ruling = Ruling(image, pixels, _fitted(horizontals, height), _fitted(verticals, width))
        rows, cols = ruling.boxed()
        if min(len(rows), len(cols)) <= 2:
            return ruling
        # The edges of menus and counters bias the first fit, so fit again to the board alone.
        ys, xs = _pixels_round(ruling.down, rows), _pixels_round(ruling.across, cols)
        row_edges, col_edges = _only(horizontals, xs, ys), _only(verticals, ys, xs)
        return Ruling(image, pixels, _fitted(row_edges, height), _fitted(col_edges, width))

    for width in _pitches(across, down):
        shortest, tallest = int(width * (1 - _MOST_STRETCH)), int(width * (1 + _MOST_STRETCH)) + 1
        height = shortest + int(down[shortest : tallest + 1].argmax())
        # Lines of text can repeat more strongly than faint rows do, so square cells are tried too.
        heights = [height] if abs(height - width) <= 1 else [height, width]
        yield max((fitted(width, each) for each in heights), key=lambda it: prod(it.boxed().size))


def _pixels_round(axis: Axis, cells: range) -> tuple[int, int]:
    """Where these cells begin and end, with room for the edges at their ends."""
    return round(axis.line(cells.start - 2 * _SLACK)), round(axis.line(cells.stop + 2 * _SLACK))


def _only(edges: Floats, along: tuple[int, int], over: tuple[int, int]) -> Floats:
    """The edges inside a box of pixels, given by its ends `along` the edges and `over` them."""
    (top, bottom), (left, right) = along, over
    part: Floats = edges[max(top, 0) // _BAND : bottom // _BAND + 1].copy()
    part[:, : max(left, 0)] = part[:, right:] = 0
    return part


def _edges(pixels: Floats) -> Floats:
    """How strongly each place is on a vertical edge, for every `_BAND` rows of the picture."""
    height = len(pixels) // _BAND * _BAND
    bands = pixels[:height].reshape(-1, _BAND, *pixels.shape[1:]).mean(1, dtype=np.float32)
    steps = np.abs(np.diff(bands, axis=1, prepend=bands[:, :1]))
    strongest: Floats = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
    edges: Floats = np.clip((strongest - 1) / _FULL_EDGE, 0, 1)
    return edges


def _periodicity(edges: Floats) -> Floats:
    """For each shift, how much better the edges match themselves than at the shifts round it."""
    width = edges.shape[1]
    spectrum = (np.abs(np.fft.rfft(edges, 2 * width, axis=1)) ** 2).sum(0)
    match = np.convolve(np.fft.irfft(spectrum)[:width], _SMOOTHING, "same")
    found = np.zeros(width // 3 + 2)  # a board is at least three cells wide
    for shift in range(SMALLEST_CELL - 2, len(found)):
        reach = max(shift // 4, 2)
        found[shift] = match[shift] - np.median(match[shift - reach : shift + reach + 1])
    return found


def _pitches(across: Floats, down: Floats) -> list[int]:
    """The shifts at which the edges repeat both ways, best first, and multiples of others last."""
    size = min(len(across), len(down)) - 1
    strength = np.zeros(size + 1)
    for pitch in range(SMALLEST_CELL, size):
        if across[pitch] >= max(across[pitch - 1], across[pitch + 1], 1e-6):
            stretch = max(round(pitch * _MOST_STRETCH), 1)
            best_down = max(down[pitch - stretch : pitch + stretch + 1].max(), 0)
            strength[pitch] = (across[pitch] * best_down) ** 0.5
    peaks = [int(pitch) for pitch in np.flatnonzero(strength > _WEAKEST_PEAK * strength.max())]

    def is_a_multiple(pitch: int) -> bool:
        return any(
            pitch > 1.5 * less  # so that the ratio rounds to 2 or more
            and abs(pitch / round(pitch / less) - less) <= 1
            and strength[less] > _WEAKEST_DIVISOR * strength[pitch]
            for less in peaks
        )

    best = sorted(peaks, key=lambda pitch: (is_a_multiple(pitch), -strength[pitch]))[:_MOST_PITCHES]
    # Wide bevels can hide the true pitch's peak, and leave only those of its multiples.
    parts = [round(pitch / n) for pitch in best[:1] for n in (2, 3)]
    return list(dict.fromkeys(best + [part for part in parts if part >= SMALLEST_CELL]))


def _fitted(edges: Floats, rough: int) -> Axis:
    """The pitch to a fraction of a pixel, and where the lines fall."""
    length = edges.shape[1]
    blurred = np.maximum(edges, np.maximum(np.roll(edges, 1, 1), np.roll(edges, -1, 1)))
    repeated = np.maximum(np.roll(blurred, rough, 1), np.roll(blurred, -rough, 1))
    bands = min(max(round(_SHORTEST_SIDE * rough / _BAND), 1), len(edges))
    lasting = np.minimum.reduce([blurred[n : len(edges) - bands + 1 + n] for n in range(bands)])
    # For each column of pixels, the edges that are long and that repeat a pitch away.
    profile = ((edges * repeated)[: len(lasting)] * lasting).sum(0)
    profile -= np.convolve(profile, np.ones(rough) / rough, "same")
    # The best pitch is the one whose harmonics hold the most of the profile's energy.
    pitches, places = rough + _CORRECTIONS, np.arange(length)
    harmonics = (np.exp(-2j * np.pi * n * places / pitches[:, None]) for n in _HARMONICS)
    waves = np.column_stack([harmonic @ profile for harmonic in harmonics])
    best = int((np.abs(waves) ** 2).sum(1).argmax())
    pitch = float(pitches[best])
    # The lines fall where the profile peaks when it is folded onto one cell.
    folded = (np.exp(2j * np.pi * _PHASES[:, None] * _HARMONICS) @ (waves[best] * _BLUR)).real
    start = float(_PHASES[folded.argmax()]) * pitch
    if start > pitch * (1 - _SLACK):
        start -= pitch  # the first cell is only a little clipped, so it counts
    return Axis(start, pitch, max(int((length - start) / pitch + _SLACK), 0), length)


def side_strengths(pixels: Floats, along: Axis, over: Axis) -> Floats:
    """For each cell `along`, the strongest edge near each line `over`, midway along its side."""
    found = np.zeros((along.cells, over.cells + 1))
    span, slack = max(round(over.pitch / _EDGE_WIDTHS), 1), round(over.pitch * _SLACK)
    lines = np.round(over.line(0) + over.pitch * np.arange(over.cells + 1))
    places = np.clip(lines[:, None] + np.arange(-slack, slack + 1), 0, over.length - 1).astype(int)
    before = np.maximum(places - (span + 1) // 2, 0)
    after = np.minimum(places + span // 2, over.length - 1)
    for number in range(along.cells):
        first, last = (round(along.line(number + part)) for part in MID_SIDE)
        band = pixels[max(first, 0) : last].mean(0)
        found[number] = np.abs(band[after] - band[before]).max((1, 2))
    return found
