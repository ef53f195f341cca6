"""The zero cells of a board, compressed into bands of rows and strips within each band.

A strip is consecutive zeros in a row. A row that a mine touches is a band of its own, and each
stretch of untouched rows is one band holding one strip. So k mines give at most 6k + 1 bands and
9k + 1 strips, whatever the area.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mines.board.cells import Window

Ints = NDArray[np.int64]

# A cell's key is band * width + _PAD + col. A strip begins _PAD columns after a mine, so a made-up
# mine at the far end of each padding lets strips reach the board's edge and no further.
_PAD = 2
_BLOCKED = 3  # the columns round a mine that have no zero: its own, and one on each side
_CHUNK = 1 << 15  # strips measured at once, to bound memory and stay in the cache


class Strips:
    """Maximal strips, sorted. Strip i covers the keys from `starts[i]` up to `ends[i]`."""

    def __init__(self, rows: int, cols: int, mine_rows: Ints, mine_cols: Ints) -> None:
        self.cols, self.width = cols, cols + 2 * _PAD
        order = np.argsort(mine_rows)
        mine_rows, mine_cols = mine_rows[order], mine_cols[order]
        # A band begins at row 0, at each of the three rows that a mine touches, and just below.
        edges = [np.zeros(1, np.int64), *(mine_rows + step for step in (-1, 0, 1, 2))]
        tops = distinct(np.concatenate(edges))
        self.tops = tops[(tops >= 0) & (tops < rows)]
        self.heights = np.diff(self.tops, append=rows)

        # Each band is cut by its two made-up mines, and by the real ones in or beside its row.
        band_starts = np.arange(len(self.tops)) * self.width
        cuts = [band_starts, band_starts + (self.width - 1)]
        for step in -1, 0, 1:
            inside = (mine_rows + step >= 0) & (mine_rows + step < rows)
            cuts.append(self._keys(mine_rows[inside] + step, mine_cols[inside]))
        keys = np.sort(np.concatenate(cuts))
        gaps = np.flatnonzero(np.diff(keys) > _BLOCKED)
        self.starts, self.ends = keys[gaps] + _PAD, keys[gaps + 1] - 1

    def __len__(self) -> int:
        return len(self.starts)

    def at(self, rows: Ints, cols: Ints) -> Ints:
        """The strip that holds each cell, or -1 for a number or a mine."""
        if not len(self):
            return np.full(len(rows), -1)
        keys = self._keys(rows, cols)
        strips = np.searchsorted(self.starts, keys, "right") - 1
        return np.where(keys < self.ends[strips], strips, -1)

    def above(self) -> tuple[Ints, Ints]:
        """For each strip, the range of strips in the band above that touch it, corners included."""
        first = np.searchsorted(self.ends, self.starts - self.width, "left")
        return first, np.searchsorted(self.starts, self.ends - self.width, "right")

    def rectangles(self, strips: Ints) -> list[Window]:
        """The cells of each of these strips."""
        bands, lefts = np.divmod(self.starts[strips], self.width)
        widths = self.ends[strips] - self.starts[strips]
        boxes = np.column_stack([self.tops[bands], lefts - _PAD, self.heights[bands], widths])
        return list(map(Window._make, boxes.tolist()))

    def areas(self) -> Ints:
        """How many cells each strip has."""
        areas: Ints = self.heights[self.starts // self.width] * (self.ends - self.starts)
        return areas

    def revealed(self, labels: Ints, count: int) -> Ints:
        """For each label, how many cells are in or beside its strips. The label -1 is skipped.

        Each strip is grown by one cell all round, which takes in its bordering numbers. Growing by
        a whole band is no error, because a band of several rows is all zeros of the same region.
        """
        sizes = np.zeros(count, np.int64)
        cuts = distinct(np.append(self.starts[::_CHUNK] // self.width, [0, len(self.tops)]))
        for first, last in pairwise(cuts):
            bounds = np.array([first - 1, last + 1]) * self.width
            near = np.arange(*np.searchsorted(self.starts, bounds))
            near = near[labels[near] >= 0]
            bands, lefts = np.divmod(self.starts[near], self.width)
            rights = np.minimum(self.ends[near] - bands * self.width + 1, _PAD + self.cols)
            lefts = np.maximum(lefts - 1, _PAD)

            bands = np.concatenate([bands - 1, bands, bands + 1])
            kept = np.flatnonzero((bands >= first) & (bands < last))
            bands, source = bands[kept], kept % max(len(near), 1)
            self._add_union(sizes, labels[near[source]], bands, lefts[source], rights[source])
        return sizes

    def _add_union(self, sizes: Ints, labels: Ints, bands: Ints, lefts: Ints, rights: Ints) -> None:
        """Add to each label's size the area that its intervals cover between them."""
        order = np.lexsort((bands * self.width + lefts, labels))
        labels, bands = labels[order], bands[order]
        # Lay the (label, band) groups end to end, so that one running maximum serves them all.
        new_group = (np.diff(labels, prepend=-1) != 0) | (np.diff(bands, prepend=-1) != 0)
        shift = np.cumsum(new_group) * self.width
        lefts, rights = lefts[order] + shift, np.maximum.accumulate(rights[order] + shift)
        lefts[1:] = np.maximum(lefts[1:], rights[:-1])
        np.add.at(sizes, labels, (rights - lefts) * self.heights[bands])

    def _keys(self, rows: Ints, cols: Ints) -> Ints:
        return (np.searchsorted(self.tops, rows, "right") - 1) * self.width + (cols + _PAD)


def distinct(values: Ints) -> Ints:
    """np.unique by sorting, which on nearly sorted input beats its hash table many times over."""
    values = np.sort(values)
    return np.compress(np.diff(values, prepend=values[:1] - 1) != 0, values)
