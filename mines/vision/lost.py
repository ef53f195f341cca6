"""The mines that a lost game shows: which one was hit, and whether they are mines at all.

A flag is an opinion and a mine is a fact, so a round flag that is read as a mine could give a wrong
"safe".
"""

from itertools import compress

import numpy as np

from mines.board.position import HIDDEN
from mines.vision import glyphs, looks
from mines.vision.glyphs import DIGITS
from mines.vision.reading import Reading

_OTHER_SHAPE = 0.22  # by `glyphs.unlikeness`
_OTHER_INK = 100  # the distance between two colours
_OTHER_PAPER = 35
_RED = 80  # levels by which red exceeds green and blue


def name_mines(reading: Reading) -> None:
    mines = reading.named("mine")
    reading.hit = _hit(reading, mines)
    rest = [at for at in mines if at != reading.hit]
    if _unlike_the_usual(reading, rest):
        reading.doubt("they are not drawn alike, so some may be no mines", mines)
    elif rest and not _are_no_flags(reading, rest):
        reading.doubt("they may be flags or mines", mines)
    elif reading.hit is not None and _may_be_a_flag(reading, reading.hit, rest):
        reading.doubt("they may be flags or mines", [reading.hit] if not rest else mines)
    flags = reading.named("flag")
    reading.doubt("they are unlike the other flags", _odd_flags(reading, flags))
    if mines and reading.hit is None:
        reading.doubt("they may be the mine that was hit", _odd_ones(reading, flags))


def _hit(reading: Reading, mines: list[int]) -> int | None:
    """The one mine that is drawn unlike the others, which are all alike."""
    odd = _odd_ones(reading, mines) if len(mines) > 1 else mines
    if len(odd) != 1:
        return None
    rest = [at for at in mines if at != odd[0]]
    # Where mines have many colours, one of them may have its own by chance.
    for parity in 0, 1:
        papers = reading.marks.paper[[at for at in rest if reading.parity(at) == parity]]
        if len(papers) and looks.distance(papers, np.median(papers, 0)).max() > _OTHER_PAPER:
            return None
    return odd[0]


def _odd_ones(reading: Reading, tiles: list[int]) -> list[int]:
    """Those that are like no other of these tiles. Among few, only a new colour of tile counts."""
    paper, odd = reading.marks.paper, []
    usual_papers = paper[reading.named("blank", *DIGITS)]
    for at in tiles:
        others = [other for other in tiles if other != at]
        has_same_drawing = _is_drawn_like(reading, others, at)
        has_same_paper = looks.distance(paper[others], paper[at]) < _OTHER_PAPER
        if (has_same_drawing & has_same_paper).any():
            continue
        has_new_paper = looks.distance(usual_papers, paper[at]).min() > _OTHER_PAPER
        # On a chessboard, a tile differs from all those of the other colour.
        fellows = sum(reading.parity(other) == reading.parity(at) for other in others)
        stands_out = len(others) > 1 and (fellows > 0 or not has_same_drawing.any())
        if has_new_paper or stands_out:
            odd.append(at)
    return odd


def _is_drawn_like(reading: Reading, tiles: list[int], model: int) -> glyphs.Floats:
    """For each tile, whether its glyph has the model's shape and colour."""
    shapes, inks = reading.shapes, reading.marks.colour
    has_its_shape = glyphs.unlikeness(shapes[tiles], shapes[model]) < _OTHER_SHAPE
    return has_its_shape & (looks.distance(inks[tiles], inks[model]) < _OTHER_INK)


def _unlike_the_usual(reading: Reading, tiles: list[int]) -> list[int]:
    if not tiles:
        return []
    shapes = reading.shapes[tiles]
    usual = tiles[int(glyphs.unlikeness(shapes, np.median(shapes, 0)).argmin())]
    return list(compress(tiles, ~_is_drawn_like(reading, tiles, usual)))


def _odd_flags(reading: Reading, flags: list[int]) -> list[int]:
    """An explosion, or a cursor, may pass for a flag, but not for the same one as the others."""
    clear = [at for at in flags if reading.chances[at].max() > glyphs.BEYOND_DOUBT]
    odd = _unlike_the_usual(reading, flags)
    return sorted(set(flags if 2 * len(odd) >= len(flags) else odd) - set(clear))


def _are_no_flags(reading: Reading, mines: list[int]) -> bool:
    """Whether flags are drawn otherwise, or these lie open, or they are all a lost game's mines."""
    if reading.surely("flag") or all(_lies_open(reading, at) for at in mines):
        return True
    numbers = set(reading.surely(*DIGITS))
    if len(numbers) + len(reading.surely("mine", "query")) < sum(map(len, reading.kinds)):
        return False  # The glyphs that are unclear may be the true mines.
    marked = set(reading.named("mine"))
    are_all_shown = all(
        len(marked.intersection(reading.near[at])) >= reading.codes[at] for at in numbers
    )
    # A player may have flagged every mine beside a number, but has no cause to flag any other.
    is_one_far = any(numbers.isdisjoint(reading.near[at]) for at in mines)
    return are_all_shown and (is_one_far or reading.hit is not None)


def _may_be_a_flag(reading: Reading, hit: int, rest: list[int]) -> bool:
    """Whether the mine that stands out could be the picture's only flag."""
    red, green, blue = reading.marks.paper[hit]
    if reading.surely("flag") or red - max(green, blue) > _RED or _lies_open(reading, hit):
        return False
    return not rest or not _is_drawn_like(reading, rest, hit).any()


def _lies_open(reading: Reading, at: int) -> bool:
    """Whether its tile is that of an open cell, and not a cover."""
    opened, paper = reading.surely(*DIGITS) + reading.holding(0), reading.marks.paper
    if looks.distance(paper[opened], paper[at]).min() > _OTHER_PAPER:
        return False
    ground = reading.grounds[[at]]
    to_cover = looks.nearest(ground, reading.grounds[reading.holding(HIDDEN)])
    return bool(looks.nearest(ground, reading.grounds[opened]) < to_cover)
