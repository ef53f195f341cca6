"""Finding the lattice that a board's cells lie on, from the periodicity of straight edges."""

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

_LEAST_EDGE, _MOST_NOISE = 4.0, 12.0  # of 255

_FULL_EDGE = 8  # of 255; a stronger edge counts no more, so that faint lines weigh as much
_RUN = 7  # pixels along which an edge is averaged, which wears down glyphs and noise
_MOST_PITCHES = 4
_MOST_STRETCH = 0.14  # how far from square a cell may be
_SLACK = 0.15  # of a cell; how far from its line a boundary's edges may lie


class Axis(NamedTuple):
    """Line n is at `start + n * pitch` pixels. There are so many whole `cells` in `length`."""

    start: float
    pitch: float
    cells: int
    length: int

    def line(self, number: float) -> float:
        return self.start + number * self.pitch


class Lattice:
    """A lattice over a whole picture, with the strength of the edge on each side of each cell."""

    def __init__(self, image: Image.Image, pixels: Floats, down: Axis, across: Axis) -> None:
        self.image, self.pixels, self.down, self.across = image, pixels, down, across
        self.uprights = side_strengths(pixels, down, across)
        """rows x (columns + 1)"""
        self.levels = side_strengths(pixels.transpose(1, 0, 2), across, down).T
        """(rows + 1) x columns"""
        self._glimpsed: dict[tuple[int, int], tuple[Floats, Floats, Floats]] = {}
        self.least_edge = _LEAST_EDGE
        rows, cols = self.boxed()
        if rows:
            # Where a board's lines are strong, a weak one is JPEG's ringing.
            inside = self.uprights[rows.start : rows.stop, cols.start : cols.stop]
            self.least_edge = max(
                _LEAST_EDGE, min(float(np.percentile(inside, 40)) / 3, _MOST_NOISE)
            )

    def holds(self, block: Block) -> bool:
        """Whether all of its cells are in the picture."""
        rows, cols = block
        is_begun = rows.start >= 0 and cols.start >= 0
        return is_begun and rows.stop <= self.down.cells and cols.stop <= self.across.cells

    def edged(self, block: Block) -> Floats:
        """rows x columns x 2: whether each cell has both upright edges, and both level ones."""
        uprights, levels = self.uprights > self.least_edge, self.levels > self.least_edge
        both = np.stack([uprights[:, :-1] & uprights[:, 1:], levels[:-1] & levels[1:]], axis=2)
        return both[block.rows.start : block.rows.stop, block.cols.start : block.cols.stop]

    def boxed(self) -> Block:
        """The largest rectangle of cells with an edge on every side."""
        edged = self.edged(Block(range(self.down.cells), range(self.across.cells)))
        boxed = edged[..., 0] & edged[..., 1]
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

    def glimpse(self, block: Block) -> tuple[Floats, Floats, Floats]:
        """Each cell's paper, ground and glyph's chances. They are kept, as the network is slow."""
        cells = list(product(block.rows, block.cols))
        if any(cell not in self._glimpsed for cell in cells):
            tiles = self.tiles(block).reshape(-1, TILE, TILE, 3)
            marks = glyphs.inked(tiles)
            grounds = looks.ground(looks.whole(tiles), marks.paper)
            found = zip(marks.paper, grounds, np.exp(glyphs.log_chances(marks)), strict=True)
            self._glimpsed.update(zip(cells, found, strict=True))
        by_part = zip(*(self._glimpsed[cell] for cell in cells), strict=True)
        papers, grounds, chances = map(np.array, by_part)
        return papers, grounds, chances

    def tiles(self, block: Block) -> Floats:
        """rows x columns x TILE x TILE x 3"""
        rows, cols = block
        box = (
            self.across.line(cols.start),
            self.down.line(rows.start),
            self.across.line(cols.stop),
            self.down.line(rows.stop),
        )
        left, top, right, bottom = (
            min(max(at, 0), most) for at, most in zip(box, self.image.size * 2, strict=True)
        )
        sheet = self.image.resize(
            (len(cols) * TILE, len(rows) * TILE),
            Image.Resampling.BICUBIC,
            (left, top, right, bottom),
        )
        return (
            np.asarray(sheet).reshape(len(rows), TILE, len(cols), TILE, 3).transpose(0, 2, 1, 3, 4)
        )


def lattices(image: Image.Image) -> Iterator[Lattice]:
    """The likeliest first."""
    pixels = np.asarray(image)
    uprights, levels = _edges(pixels), _edges(pixels.transpose(1, 0, 2))
    across, down = _periodicity(uprights), _periodicity(levels)

    def fitted(width: int, height: int) -> Lattice:
        lattice = Lattice(image, pixels, _fitted(levels, height), _fitted(uprights, width))
        rows, cols = lattice.boxed()
        if min(len(rows), len(cols)) <= 2:
            return lattice
        # The edges of menus and counters bias the first fit, so fit again to the board alone.
        top, bottom = _pixels_round(lattice.down, rows)
        left, right = _pixels_round(lattice.across, cols)
        return Lattice(
            image,
            pixels,
            _fitted(_only(levels, left, right, top, bottom), height),
            _fitted(_only(uprights, top, bottom, left, right), width),
        )

    for width in _pitches(across, down):
        shortest, tallest = int(width * (1 - _MOST_STRETCH)), int(width * (1 + _MOST_STRETCH)) + 1
        height = shortest + int(down[shortest : tallest + 1].argmax())
        # Lines of text can repeat more strongly than faint rows do, so square cells are tried too.
        heights = [height] if abs(height - width) <= 1 else [height, width]
        yield max((fitted(width, each) for each in heights), key=lambda it: prod(it.boxed().size))


def _pixels_round(axis: Axis, cells: range) -> tuple[int, int]:
    """Where these cells begin and end, with room for the edges at their ends."""
    return round(axis.line(cells.start - 2 * _SLACK)), round(axis.line(cells.stop + 2 * _SLACK))


def _only(edges: Floats, top: int, bottom: int, left: int, right: int) -> Floats:
    part: Floats = edges[max(top, 0) // _RUN : bottom // _RUN + 1].copy()
    part[:, : max(left, 0)] = part[:, right:] = 0
    return part


def _edges(pixels: Floats) -> Floats:
    """How strongly each place is on an upright edge, for every `_RUN` rows of the picture."""
    height = len(pixels) // _RUN * _RUN
    bands = pixels[:height].reshape(-1, _RUN, *pixels.shape[1:]).mean(1, dtype=np.float32)
    steps = np.abs(np.diff(bands, axis=1, prepend=bands[:, :1]))
    strongest: Floats = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
    edges: Floats = np.clip((strongest - 1) / _FULL_EDGE, 0, 1)
    return edges


def _periodicity(edges: Floats) -> Floats:
    """For each shift, how much better the edges match themselves than at the shifts round it."""
    width = edges.shape[1]
    spectrum = (np.abs(np.fft.rfft(edges, 2 * width, axis=1)) ** 2).sum(0)
    match = np.convolve(np.fft.irfft(spectrum)[:width], [0.3, 0.4, 0.3], "same")
    found = np.zeros(width // 3 + 2)
    for shift in range(SMALLEST_CELL - 2, len(found)):
        reach = max(shift // 4, 2)
        found[shift] = match[shift] - np.median(match[shift - reach : shift + reach + 1])
    return found


def _pitches(across: Floats, down: Floats) -> list[int]:
    """Shifts at which both ways repeat. A pitch's multiples do too, so they go after it."""
    size = min(len(across), len(down)) - 1
    strength = np.zeros(size + 1)
    for pitch in range(SMALLEST_CELL, size):
        if across[pitch] >= max(across[pitch - 1], across[pitch + 1], 1e-6):
            stretch = max(round(pitch * _MOST_STRETCH), 1)
            strength[pitch] = (
                across[pitch] * max(down[pitch - stretch : pitch + stretch + 1].max(), 0)
            ) ** 0.5
    peaks = [int(pitch) for pitch in np.flatnonzero(strength > 0.15 * strength.max())]

    def is_a_multiple(pitch: int) -> bool:
        return any(
            pitch > 1.5 * less
            and abs(pitch / round(pitch / less) - less) <= 1
            and strength[less] > 0.6 * strength[pitch]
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
    # A cell's side runs on for most of a pitch, and a glyph's stroke does not.
    run = min(max(round(0.75 * rough / _RUN), 1), len(edges))
    lasting = np.minimum.reduce([blurred[n : len(edges) - run + 1 + n] for n in range(run)])
    profile = ((edges * repeated)[: len(lasting)] * lasting).sum(0)
    profile -= np.convolve(profile, np.ones(rough) / rough, "same")
    pitches = rough + np.linspace(-1.2, 1.2, 241)
    harmonics = np.arange(1, 7)
    waves = np.stack(
        [
            np.exp(-2j * np.pi * n * np.arange(length) / pitches[:, None]) @ profile
            for n in harmonics
        ],
        axis=1,
    )
    best = int((np.abs(waves) ** 2).sum(1).argmax())
    pitch, phases = float(pitches[best]), np.linspace(0, 1, 200, endpoint=False)
    # The profile, folded onto one cell and blurred, so that a bevel's several edges make one peak.
    folded = (
        np.exp(2j * np.pi * phases[:, None] * harmonics)
        @ (waves[best] * np.exp(-((harmonics / 2.4) ** 2)))
    ).real
    start = float(phases[folded.argmax()]) * pitch
    start -= pitch * (start > pitch * (1 - _SLACK))  # a first cell may be a little clipped
    return Axis(start, pitch, max(int((length - start) / pitch + _SLACK), 0), length)


def side_strengths(pixels: Floats, along: Axis, over: Axis) -> Floats:
    """For each cell `along`, the strongest edge near each line `over`, midway along its side."""
    found = np.zeros((along.cells, over.cells + 1))
    span, slack = max(round(over.pitch / 12), 1), round(over.pitch * _SLACK)
    places = np.clip(
        np.round(over.line(0) + over.pitch * np.arange(over.cells + 1))[:, None]
        + np.arange(-slack, slack + 1),
        0,
        over.length - 1,
    ).astype(int)
    for number in range(along.cells):
        band = pixels[
            max(round(along.line(number + 0.25)), 0) : round(along.line(number + 0.75))
        ].mean(0)
        steps = np.abs(
            band[np.minimum(places + span // 2, over.length - 1)]
            - band[np.maximum(places - (span + 1) // 2, 0)]
        )
        found[number] = steps.max((1, 2))
    return found
