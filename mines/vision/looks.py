"""How alike tiles look."""

from typing import NamedTuple

import numpy as np

from mines.vision.glyphs import TILE, Floats

SAME_SHADE = 20
"""The distance between two colours that noise, or one step of a gradient, may put there."""

_COARSE = 8  # patches a side
_MOST_EXEMPLARS = 600  # more are thinned out, to bound the size of the matrix of distances
_GRAIN_PERCENTILE = 80  # high, but below the few tiles that are like no other
_RIM = np.pad(np.zeros((_COARSE - 2, _COARSE - 2), bool), 1, constant_values=True)


class Tolerance(NamedTuple):
    """A distance between looks: `base`, plus `grains` times the picture's noise (see `grain`)."""

    grains: float
    base: float

    def given(self, grain: float) -> float:
        return self.grains * grain + self.base


IDENTICAL = Tolerance(grains=2, base=2)
"""Tiles that are closer than this were drawn the same."""


def patches_of(tiles: Floats) -> Floats:
    """Each tile as a few patches of colour, which a shift of one pixel hardly changes."""
    size = TILE // _COARSE
    squares = tiles.reshape(-1, _COARSE, size, _COARSE, size, 3)
    patches: Floats = squares.mean((2, 4), dtype=np.float32)
    return patches


def ground(patches: Floats, paper: Floats) -> Floats:
    """What each tile looks like apart from its glyph: its rim and its paper, equally weighted."""
    rim = patches[:, _RIM].reshape(len(patches), -1)
    weighted_paper = paper * np.float32((rim.shape[1] / 3) ** 0.5)
    both: Floats = np.hstack([rim, weighted_paper]) / np.float32((2 * rim.shape[1]) ** 0.5)
    return both


def middle(patches: Floats) -> Floats:
    """The colour of each tile's middle, which its border and its neighbours do not tint."""
    inner = slice(_COARSE // 4, -_COARSE // 4)
    colours: Floats = patches[:, inner, inner].mean((1, 2))
    return colours


def distance(colours: Floats, colour: Floats) -> Floats:
    distances: Floats = np.linalg.norm(colours - colour, axis=-1)
    return distances


def shades(tiles: list[int], colours: Floats) -> list[list[int]]:
    """Cluster the tiles by colour, largest cluster first. A smooth gradient is one cluster."""
    distinct, which = np.unique(colours.round(), axis=0, return_inverse=True)
    found, left = [], np.arange(len(distinct))
    while len(left):
        shade, left = [left[0]], left[1:]
        for member in shade:
            is_near = distance(distinct[left], distinct[member]) < SAME_SHADE
            shade += left[is_near].tolist()
            left = left[~is_near]
        found.append(np.array(tiles)[np.isin(which.ravel(), shade)].tolist())
    return sorted(found, key=len, reverse=True)


def nearest(looks: Floats, exemplars: Floats, rank: int = 0) -> Floats:
    """The distance from each look to its nearest exemplar or, at `rank` 1, its second nearest."""
    if len(exemplars) <= rank:
        return np.full(len(looks), np.inf)
    some = exemplars[:: len(exemplars) // _MOST_EXEMPLARS + 1].astype(float)
    # |a - b|^2 is |a|^2 + |b|^2 - 2ab, so one matrix product serves for every pair.
    squares = (looks.astype(float) ** 2).sum(1)[:, None] + (some**2).sum(1) - 2 * looks @ some.T
    distances: Floats = np.sqrt(np.maximum(np.partition(squares, rank, axis=1)[:, rank], 0))
    return distances


def grain(looks: Floats) -> float:
    """The picture's noise: how far apart tiles can be that were drawn the same."""
    if len(looks) <= 2:
        return 0.0
    return float(np.percentile(nearest(looks, looks, rank=1), _GRAIN_PERCENTILE))
