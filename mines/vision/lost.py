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

# Two tiles are drawn differently if they are further apart than one of these.
_OTHER_SHAPE = 0.22  # by `glyphs.unlikeness`
_OTHER_INK, _OTHER_PAPER = 75, 35  # distances between colours; thin ink is the noisier

_MOST_WRONG_FLAGS = 0.3  # of the mines; if more are drawn oddly, none of them is trusted
_RED = 80  # by which red exceeds green and blue on the tile that most games give the hit mine


def name_mines(reading: Reading) -> None:
    """Find the mine that was hit, and put in doubt the mines and flags that may be neither."""
    mines = reading.named("mine")
    reading.hit = _hit(reading, mines)
    rest = [at for at in mines if at != reading.hit]
    # A wrong flag is often shown as a mine that is crossed out.
    odd = _unlike_the_usual(reading, rest)
    usual = [at for at in rest if at not in odd]
    reading.doubt("they are not drawn as the other mines are", odd)
    if len(odd) > _MOST_WRONG_FLAGS * len(rest) or not _are_mines(reading, usual):
        reading.doubt("they may be mines, or flags or other marks", mines)
    reading.doubt("their glyph is unclear", set(mines) - set(reading.surely("mine")))
    flags = reading.named("flag")
    reading.doubt("they are unlike the other flags", _odd_flags(reading, flags))
    if mines and reading.hit is None:
        reading.doubt("they may be the mine that was hit", _odd_ones(reading, flags))


def _hit(reading: Reading, mines: list[int]) -> int | None:
    """The one mine that is drawn unlike the others, which are all alike."""
    odd = _odd_ones(reading, mines) if len(mines) > 1 else mines
    if len(odd) > 1:
        odd = [at for at in odd if _is_on_red(reading, at)]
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
    """The tiles that are like no other of these. Among one or two, only a new paper counts."""
    paper, odd = reading.marks.paper, []
    usual_papers = paper[reading.named("blank", *DIGITS)]
    # Tiles with the very same glyph and paper as another need no closer look.
    twins = set[int]()
    for first, *rest in reading.kinds:
        twins.update(compress(rest, looks.distance(paper[rest], paper[first]) < _OTHER_PAPER))
    for at in sorted(set(tiles) - twins):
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
    """The flags that are unlike the rest, as an explosion or a cursor that passed for one is."""
    clear = [at for at in flags if reading.chances[at].max() > glyphs.BEYOND_DOUBT]
    odd = _unlike_the_usual(reading, flags)
    # Where strange glyphs are as common as flags, both may be a pattern on the covers.
    is_usual_unclear = max(2 * len(odd), len(reading.named("other"))) >= len(flags)
    return sorted(set(flags if is_usual_unclear else odd) - set(clear))


def _are_mines(reading: Reading, rest: list[int]) -> bool:
    """Whether the hit and the `rest` are mines, and not round flags or a solver's dots."""
    hit, has_flags = reading.hit, bool(reading.surely("flag"))
    if hit is not None:
        is_plainly_hit = _lies_open(reading, hit) or _is_on_red(reading, hit)
        # Alone, it could be any mark. Among mines of another drawing, it could be the only flag.
        is_among_mines = bool(rest) and (has_flags or _is_drawn_like(reading, rest, hit).any())
        if not (is_plainly_hit or is_among_mines):
            return False
    return all(_lies_open(reading, at) for at in rest) or _are_all_shown(reading, rest, has_flags)


def _are_all_shown(reading: Reading, rest: list[int], has_flags: bool) -> bool:
    """Whether each number has all its mines showing, as it must if mines are drawn on covers."""
    numbers = set(reading.surely(*DIGITS))
    names = ("mine", "flag", "query", "other") if has_flags else ("mine",)
    shown = set(reading.named(*names))
    if any(len(shown.intersection(reading.near[at])) < reading.codes[at] for at in numbers):
        return False
    if has_flags:
        return True
    if len(numbers) + len(reading.surely("mine", "query")) < reading.glyph_count:
        return False  # The glyphs that are unclear may be the true mines, and these the flags.
    # A player may have flagged every mine beside a number, but has no cause to flag any other.
    return reading.hit is not None or any(numbers.isdisjoint(reading.near[at]) for at in rest)


def _is_on_red(reading: Reading, at: int) -> bool:
    red, green, blue = reading.marks.paper[at]
    return bool(red - max(green, blue) > _RED)


def _lies_open(reading: Reading, at: int) -> bool:
    """Whether its tile is that of an open cell, and not a cover."""
    opened, paper = reading.surely(*DIGITS) + reading.holding(0), reading.marks.paper
    if looks.nearest(paper[[at]], paper[opened]) > _OTHER_PAPER:
        return False
    ground = reading.grounds[[at]]
    to_cover = looks.nearest(ground, reading.grounds[reading.holding(HIDDEN)])
    return bool(looks.nearest(ground, reading.grounds[opened]) < to_cover)
