"""What is drawn on a tile, by a small network that `training/glyphs.py` taught on made-up tiles."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]

TILE = 32
"""Every tile is resampled to this many pixels a side."""
NONZERO_DIGITS = tuple("12345678")
DIGITS = ("0", *NONZERO_DIGITS)
CLASSES = ("blank", *NONZERO_DIGITS, "0", "flag", "mine", "query", "other")
BLANK, OTHER = CLASSES.index("blank"), CLASSES.index("other")
BEYOND_DOUBT, SURE, LIKELY, POSSIBLE = 0.995, 0.9, 0.5, 0.03
"""Thresholds for the chance that the network gives to a glyph's name."""
WEIGHTS = "glyphs.npz"
_TINY = 1e-6  # keeps a tile with no ink from dividing by zero

# The network was trained with these values, so it must be trained again if one of them changes.
_GLYPH = 20  # pixels a side, once a glyph is cut out and scaled
_DIRECTIONS = 8  # into which a glyph's edges are sorted
_INSET = 3  # pixels at each edge, which belong to the tile's border
_PAPER_FROM = 0.72  # of the way from a tile's centre to its border, which few glyphs reach
_SAME_PAPER = 75  # a difference of colour, summed over red, green and blue
_BEVEL_RANK = 3  # a line of pixels has a bevel's ink in all but this many of them
_FADED_AT, _FADE_SLOPE = 1.12, 5  # ink fades to nothing towards the corners, which may be rounded
_CONTRAST_RANK = 8  # contrast is that of the eighth strongest pixel, so that specks do not count
_FAINT = 20  # ink that is weaker than this is not scaled up to full strength
_WEAK_INK = 0.3  # of full strength; weaker ink does not count towards a glyph's box
_STRAY_INK = 0.015  # the share of the ink that is left outside each side of that box
_ENLARGED = 1.2  # the cut-out is this much larger than the box, to give the glyph a margin
_NARROWEST = 0.7  # a cut-out's short side over its long one, so that a 1 stays a thin stroke


class Inked(NamedTuple):
    """For each tile: how far each pixel is from its paper, from 0 to 1, and its main colours."""

    ink: Floats
    contrast: Floats
    colour: Floats
    paper: Floats


def columns(*names: str) -> list[int]:
    """Where the chances of these names are among the network's outputs."""
    return [CLASSES.index(name) for name in names]


def inked(tiles: Floats) -> Inked:
    """`tiles` is n x TILE x TILE x 3, from 0 to 255."""
    inner = tiles[:, _INSET:-_INSET, _INSET:-_INSET].astype(np.float32)
    along = np.abs(np.linspace(-1, 1, inner.shape[1], dtype=np.float32))
    # The distance from the centre, in a norm whose circles are squares with rounded corners.
    distance = (along[:, None] ** 4 + along[None, :] ** 4) ** 0.25
    paper = _commonest(inner[:, (distance > _PAPER_FROM) & (distance < 1)][:, ::3])
    ink = np.linalg.norm(inner - paper[:, None, None], axis=3) / np.float32(3**0.5)
    # A bevel or a shading goes right across the tile, and a glyph never does.
    for axis in 1, 2:
        ink -= np.take(np.sort(ink, axis), [_BEVEL_RANK], axis)
        np.maximum(ink, 0, out=ink)
    ink *= np.clip((_FADED_AT - distance) * _FADE_SLOPE, 0, 1)
    contrast = np.sort(ink.reshape(len(ink), -1), axis=1)[:, -_CONTRAST_RANK]
    ink = np.minimum(ink / np.maximum(contrast, _FAINT)[:, None, None], 1)
    weights = ink[..., None] ** 4  # so that a glyph's blurred edge hardly tints its colour
    colour = (inner * weights).sum((1, 2)) / (weights.sum((1, 2)) + _TINY)
    return Inked(ink, contrast, colour, paper)


def _commonest(colours: Floats) -> Floats:
    """For each tile, the mean of its largest cluster. A median would mix a bold glyph in."""
    gaps = np.abs(colours[:, ::2, None] - colours[:, None]).sum(3)
    nearness = np.maximum(1 - gaps / _SAME_PAPER, 0)
    weights = nearness[np.arange(len(colours)), nearness.sum(2).argmax(1)][..., None]
    mean: Floats = (colours * weights).sum(1) / weights.sum(1)
    return mean


def cut_out(ink: Floats) -> tuple[Floats, Floats]:
    """Each glyph scaled to fill a square, and its height, width and place on its tile."""
    strong, side = np.maximum(ink - _WEAK_INK, 0) + _TINY, ink.shape[1]
    spans = []
    for axis in 2, 1:
        share = np.cumsum(strong.sum(axis), axis=1) / strong.sum((1, 2))[:, None]
        low, high = (share < _STRAY_INK).sum(1), (share < 1 - _STRAY_INK).sum(1)
        spans.append(((low + high) / 2, high - low + 1.0))
    (middle, height), (centre, width) = spans
    steps = np.linspace(-_ENLARGED / 2, _ENLARGED / 2, _GLYPH)

    def sampler(at: Floats, size: Floats) -> Floats:
        """For each tile, the matrix that resamples one axis to `_GLYPH` pixels."""
        places = at[:, None] + steps * size[:, None]
        reach = np.maximum(size / _GLYPH * _ENLARGED, 1)[:, None, None]
        return np.maximum(1 - np.abs(places[..., None] - np.arange(side)) / reach, 0) / reach

    rows = sampler(middle, np.maximum(height, width * _NARROWEST))
    cols = sampler(centre, np.maximum(width, height * _NARROWEST))
    glyphs = (rows @ ink @ cols.transpose(0, 2, 1)).astype(np.float32)
    return glyphs, np.column_stack([height, width, middle, centre]) / side


def unlikeness(shapes: Floats, model: Floats) -> Floats:
    """How far each of some flattened, cut-out glyphs is from a model, as a share of their ink."""
    shares: Floats = np.abs(shapes - model).sum(1) / (shapes + model).sum(1).clip(_TINY)
    return shares


def features(marks: Inked) -> Floats:
    """The network's inputs: a glyph's shading and edge directions, its contrast, colour and box."""
    glyphs, box = cut_out(marks.ink)
    down, across = np.gradient(glyphs, axis=(1, 2))
    strength, angle = np.hypot(down, across), np.arctan2(down, across) * (_DIRECTIONS / (2 * np.pi))
    half_turn = _DIRECTIONS / 2  # angles are measured in directions, and wrap round
    gaps = (np.abs((angle - n + half_turn) % _DIRECTIONS - half_turn) for n in range(_DIRECTIONS))
    edges = [np.sqrt(_pooled(strength * np.maximum(1 - gap, 0), size=4)) * 2 for gap in gaps]
    redness = (marks.colour[:, 0] - marks.colour[:, 1:].mean(1)) / 255
    # The factors here and in `edges` only bring each input to about the same range.
    whole = np.column_stack([np.log1p(marks.contrast) / 3, redness, box])
    shading, in_place = _pooled(glyphs, size=2), _pooled(marks.ink[:, 1:-1, 1:-1], size=4)
    return np.hstack([shading, *edges, in_place, whole]).astype(np.float32)


def _pooled(images: Floats, size: int) -> Floats:
    """Each image as a flat row of the means of its squares of `size` pixels a side."""
    count, side = len(images), images.shape[1] // size
    pooled: Floats = images.reshape(count, side, size, side, size).mean((2, 4)).reshape(count, -1)
    return pooled


def scores(layers: list[Floats], inputs: Floats) -> list[Floats]:
    """What each layer puts out. A layer's last row is its bias, and the last gives log chances."""
    outputs = [inputs]
    for number, layer in enumerate(layers, 1):
        total = outputs[-1] @ layer[:-1] + layer[-1]
        outputs.append(np.maximum(total, 0) if number < len(layers) else total)
    last = outputs[-1] - outputs[-1].max(1, keepdims=True)
    return [*outputs[:-1], last - np.log(np.exp(last).sum(1, keepdims=True))]


def log_chances(marks: Inked) -> Floats:
    """For each tile, the log of the chance of each of CLASSES."""
    return scores(_layers(), features(marks))[-1]


@cache
def _layers() -> list[Floats]:
    with np.load(BytesIO(files(__package__).joinpath(WEIGHTS).read_bytes())) as saved:
        return [saved[name].astype(np.float32) for name in sorted(saved)]
