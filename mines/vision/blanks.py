"""Tiles with no glyph: which are zeros, which are hidden, and which may be neither."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from mines.vision import glyphs, looks
from mines.vision.glyphs import DIGITS
from mines.vision.reading import Reading

_ZERO_OR_HIDDEN = "they may be zeros or hidden"

# Ratios of a region's distance from the nearest cover to its distance from the nearest open tile.
_MUCH_NEARER, _NEARER, _FURTHER = 0.3, 0.7, 1.5
_NOISE = looks.Tolerance(grains=1, base=3)  # a smaller difference may be the picture's noise
_QUITE_ANOTHER = looks.Tolerance(grains=4, base=8)  # a larger one means another kind of tile

_VISIBLE = 5  # a game makes its covers differ from its open tiles by more than this
_OPENING = 6  # tiles; a blank region this large, with only numbers round it, is taken for zeros
_FADED = 0.2  # of the numbers' contrast; a weaker mark is shading, or noise
_ABOVE_THE_BEVEL = 1.5  # times the ink that a bevel leaves on every tile of its kind
_FEWEST_CHEQUERS = 4  # tiles of one shade, all on one colour of a chessboard, that are no accident
_RIVAL = 0.25  # a share of tiles; with so many exceptions, it is unclear what is usual
_UPPER_QUARTILE = 75  # stands for a usual cover even if many of the "covers" are really zeros


def name_blanks(reading: Reading) -> None:
    """Make each blank tile a zero, leave it hidden, or put it in doubt."""
    hidden, zeros = _hidden_and_zeros(reading)
    if hidden and not reading.surely("0") and _are_like_numbers(reading, hidden):
        hidden, zeros = [], []  # A cover that looks open says nothing about the other blanks.
    for at in zeros:
        reading.codes[at] = 0
    reading.doubt(_ZERO_OR_HIDDEN, set(reading.named("blank")) - {*hidden, *zeros})
    reading.doubt(
        "their colour is unlike that of other blank cells, and may stand for a flag or a mine",
        [*_odd_covers(reading, hidden), *_odd_zeros(reading, zeros)],
    )
    reading.doubt(_ZERO_OR_HIDDEN, _out_of_place(reading, hidden, zeros))
    covered = reading.named("flag", "mine", "query")
    reading.doubt(
        "they touch a zero, so must be open", _border(reading, zeros).intersection(covered)
    )
    for blanks in filter(None, (hidden, zeros)):
        reading.doubt("they may have a faint glyph", _faintly_marked(reading, blanks))


def regions(reading: Reading) -> Iterator[list[int]]:
    """The groups of blank tiles that touch. A zero opens its neighbours, so no group is mixed."""
    unseen = set(reading.named("blank"))
    while unseen:
        region = [unseen.pop()]
        for at in region:
            fresh = unseen.intersection(reading.near[at])
            unseen -= fresh
            region += fresh
        yield region


def _border(reading: Reading, region: list[int]) -> set[int]:
    return {near for at in region for near in reading.near[at]} - set(region)


def _least_numbers(reading: Reading) -> dict[int, int]:
    """Each tile that surely has a number, with the least that its glyph could be."""
    could_be = reading.chances[:, glyphs.columns(*DIGITS)] > glyphs.POSSIBLE
    return {at: int(could_be[at].argmax()) for at in reading.surely(*DIGITS)}


def _hidden_and_zeros(reading: Reading) -> tuple[list[int], list[int]]:
    """Sort the blank regions into hidden tiles and zeros, and leave out those that are unclear.

    Regions that must be hidden show what a cover looks like, and numbers show an open tile. Each
    region that is named adds to what is known of the others. An unclear glyph is no evidence.
    """
    numbers, covered = _least_numbers(reading), set(reading.surely("flag", "mine", "query"))
    unnamed, grounds = list(regions(reading)), reading.grounds
    hidden, zeros = list[int](), list[int]()

    def must_be_hidden(region: list[int]) -> bool:
        """Whether, as zeros, it would touch a covered cell or leave a number too few of them."""
        opened = {*region, *zeros, *numbers}
        border = _border(reading, region)
        return not covered.isdisjoint(border) or any(
            numbers[at] > len(set(reading.near[at]) - opened) for at in border & numbers.keys()
        )

    while unnamed:
        unforced = [region for region in unnamed if not must_be_hidden(region)]
        hidden += (at for region in unnamed if region not in unforced for at in region)
        if not hidden:
            if not must_be_hidden(list(chain(*unnamed))):
                return [], zeros + _zeros_without_covers(reading, unnamed)
            # They cannot all be zeros, but each could be. Naming one opening may force the rest.
            opening = _plainly_open(reading, unnamed)
            if not opening:
                break
            zeros += opening
            unnamed.remove(opening)
            continue
        grain, to_cover = looks.grain(grounds[hidden]), looks.nearest(grounds, grounds[hidden])
        to_open, left = looks.nearest(grounds, grounds[[*numbers, *zeros]]), []
        # Two regions may each be zeros, but not both. The one that looks more open goes first.
        lean = to_open - to_cover
        for region in sorted(unforced, key=lambda region: np.median(lean[region])):
            gaps = float(np.median(to_cover[region])), float(np.median(to_open[region]))
            if _looks_hidden(*gaps, grain):
                hidden += region
            elif _looks_open(*gaps, grain) and not must_be_hidden(region):
                zeros += region
            else:
                left.append(region)
        if len(left) == len(unnamed):
            break
        unnamed = left
    return hidden, zeros


def _are_like_numbers(reading: Reading, tiles: list[int]) -> bool:
    numbers = reading.grounds[reading.surely(*DIGITS)]
    gap = np.median(looks.nearest(reading.grounds[tiles], numbers))
    return bool(gap < min(_NOISE.given(looks.grain(numbers)), _VISIBLE))


def _plainly_open(reading: Reading, unnamed: list[list[int]]) -> list[int]:
    """The region that is most like the numbers' tiles, if another is far less so. Else none."""
    to_open = looks.nearest(reading.grounds, reading.grounds[reading.surely(*DIGITS)])
    gaps = np.array([np.median(to_open[region]) for region in unnamed])
    return unnamed[gaps.argmin()] if gaps.min() < _MUCH_NEARER * gaps.max() else []


def _zeros_without_covers(reading: Reading, unnamed: list[list[int]]) -> list[int]:
    """When no region must be hidden, a large one is an opening, and shows what zeros look like.

    Were it hidden, it would be walled in by numbers that all have their mines on the far side.
    """
    grounds, numbers = reading.grounds, reading.surely(*DIGITS)
    walled = [each for each in unnamed if _border(reading, each).issubset(numbers)]
    largest = max(walled, key=len, default=[])
    opened = grounds[numbers + (largest if len(largest) >= _OPENING else [])]
    to_flag = looks.nearest(grounds, grounds[reading.named("flag")])
    to_open = looks.nearest(grounds, opened)
    is_open = (to_open < to_flag) & (to_open < _QUITE_ANOTHER.given(looks.grain(opened)))
    return [at for region in walled if is_open[region].all() for at in region]


def _looks_hidden(to_cover: float, to_open: float, grain: float) -> bool:
    is_a_covers_twin = to_cover < looks.IDENTICAL.given(grain)
    return to_cover < to_open * (_NEARER if is_a_covers_twin else _MUCH_NEARER)


def _looks_open(to_cover: float, to_open: float, grain: float) -> bool:
    """Some games tint their numbers' tiles, so it is enough to be nothing like a cover."""
    if to_cover > _QUITE_ANOTHER.given(grain):
        return True
    return to_cover > _NOISE.given(grain) and to_cover > _FURTHER * to_open


def _shades(reading: Reading, tiles: list[int]) -> list[list[int]]:
    """Blank tiles by their colour, commonest first. A chessboard's two colours count as one."""
    shades = looks.shades(tiles, looks.middle(reading.patches[tiles]))
    parities = [{reading.parity(at) for at in shade} for shade in shades]
    if len(shades) > 1 and len(parities[0]) == 1:
        for number, shade in enumerate(shades[1:], 1):
            is_the_other_colour = parities[number] == {0, 1} - parities[0]
            if is_the_other_colour and len(shade) >= min(_FEWEST_CHEQUERS, len(shades[0]) / 2):
                return [shades[0] + shade, *shades[1:number], *shades[number + 1 :]]
    return shades


def _odd_covers(reading: Reading, hidden: list[int]) -> list[int]:
    """The hidden tiles that may be flags, which some games show by colour alone.

    The commonest shade need not be the plain cover: late in a game, flags outnumber those.
    """
    shades = _shades(reading, hidden)
    if len(shades) < 2:
        return []
    numbers = _least_numbers(reading)

    def cannot_be_flags(shade: set[int]) -> bool:
        """Flags lie beside numbers, and no number has more of them than it counts."""
        is_far = any(numbers.keys().isdisjoint(reading.near[at]) for at in shade)
        return is_far or any(
            len(shade.intersection(reading.near[at])) > number for at, number in numbers.items()
        )

    plain = [shade for shade in shades if cannot_be_flags(set(shade))]
    if not plain or any(len(shade) > _RIVAL * len(plain[0]) for shade in plain[1:]):
        return hidden
    return sorted(set(hidden) - set(plain[0]))


def _odd_zeros(reading: Reading, zeros: list[int]) -> list[int]:
    """The zeros that have neither the usual colour of a zero nor that of some number's tile."""
    shades = _shades(reading, zeros)
    papers = reading.marks.paper[reading.surely(*DIGITS)]
    colours = looks.middle(reading.patches)
    to_a_number = looks.nearest(colours, papers)
    odd = [shade for shade in shades if to_a_number[shade].min() > looks.SAME_SHADE]
    if len(odd) == 1 and odd[0] is shades[0]:
        return []  # The numbers' tiles are tinted.
    if odd and odd[0] is shades[0] and len(odd[1]) <= _RIVAL * len(odd[0]):
        odd = odd[1:]
    return [at for shade in odd for at in shade]


def _out_of_place(reading: Reading, hidden: list[int], zeros: list[int]) -> list[int]:
    """The blanks that look like the other kind, and not like the rest of their region.

    In a puzzle, or while a cell is pressed, a zero may touch a hidden cell after all.
    """
    if not hidden:
        return []
    grounds = reading.grounds
    same = looks.IDENTICAL.given(looks.grain(grounds[hidden]))
    to_open = looks.nearest(grounds, grounds[reading.surely(*DIGITS) + zeros])
    to_cover = looks.nearest(grounds, grounds[hidden])
    to_another_zero = looks.nearest(grounds, grounds[zeros], rank=1)
    usual = np.percentile(to_open[hidden], _UPPER_QUARTILE)
    too_open = {at for at in hidden if usual > same and to_open[at] < _MUCH_NEARER * usual}
    for region in regions(reading):
        if len(too_open.intersection(region)) > _RIVAL * len(region):
            too_open.update(region)  # It is an opening that something has joined to a cover.
    return [*too_open] + [at for at in zeros if to_cover[at] < min(to_another_zero[at], same)]


def _faintly_marked(reading: Reading, blanks: list[int]) -> list[int]:
    contrast = reading.marks.contrast
    least = max(
        _FADED * np.median(contrast[reading.named(*DIGITS)]),
        _ABOVE_THE_BEVEL * np.median(contrast[blanks]),
    )
    could_be_marked = reading.chances[:, glyphs.columns(*DIGITS, "flag", "mine")].sum(1)
    return [at for at in blanks if contrast[at] > least and could_be_marked[at] > glyphs.POSSIBLE]
