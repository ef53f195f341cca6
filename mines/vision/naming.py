"""From tiles to cells: by their glyphs, by which look alike, and by the rules of the game.

Every check runs, whatever the earlier ones found, and none relies on a tile that is in doubt. So
the cells that a refusal leaves unmarked have passed the same checks as those of a board that
is read.
"""

import numpy as np

from mines.board.position import HIDDEN, Position
from mines.constraints.engine import Engine
from mines.errors import Contradiction, Timeout
from mines.solve.deduce import deduce_with
from mines.vision import glyphs, looks
from mines.vision.blanks import name_blanks, regions
from mines.vision.glyphs import BEYOND_DOUBT, CLASSES, DIGITS
from mines.vision.lost import name_mines
from mines.vision.reading import CODES, Reading

_MAY_BE_STRANGE = 0.25  # if a glyph is "other" with a higher chance, the rules cannot settle it
_OTHER_INK = 120  # a digit whose ink is this far from its usual colour may be another digit
_ON_A_COVER = 0.25  # of the usual distance from a number's tile to the nearest cover
_LOWER_QUARTILE = 25  # of those distances, which is taken for the usual one
_MOST_CONTRADICTIONS = 10  # after so many, the whole board is in doubt
_SECONDS = 5  # for each call to the solver


def settle(reading: Reading) -> None:
    """Give each tile its code, or put it in doubt."""
    reading.doubt("they hold something that is no number, flag or mine", reading.named("other"))
    name_blanks(reading)
    _check_numbers(reading)
    name_mines(reading)
    unclear = [kind for kind in reading.kinds if reading.chances[kind[0]].max() < glyphs.SURE]
    try:
        _check_the_whole(reading, unknown=[at for kind in unclear for at in kind])
        while unclear:
            kind = unclear.pop(0)
            if not _ask_the_rules(reading, kind, [at for other in unclear for at in other]):
                reading.doubt("their glyph is unclear", kind)
    except Timeout:
        reading.doubt("they could not be checked in time", range(len(reading.codes)))


def _check_numbers(reading: Reading) -> None:
    """Doubt each number that has an unusual ink, or is on a cover, as a solver's note would be."""
    for digit in sorted(set(reading.names) & set(DIGITS)):
        tiles = np.array(reading.named(digit))
        inks = reading.marks.colour[tiles]
        is_odd = looks.distance(inks, np.median(inks, axis=0)) > _OTHER_INK
        is_odd &= reading.chances[tiles].max(1) < BEYOND_DOUBT  # JPEG smears thin ink's colour
        reading.doubt("they differ from others with the same number", tiles[is_odd].tolist())
    if set(reading.named("blank")).intersection(reading.holding(0)):
        reading.doubt("they show a 0, though other zeros are blank", reading.named("0"))
    if covers := [at for at in reading.holding(HIDDEN) if reading.names[at] == "blank"]:
        numbers = np.array(reading.named(*DIGITS))
        to_cover = looks.nearest(reading.grounds[numbers], reading.grounds[covers])
        is_covered = to_cover < _ON_A_COVER * np.percentile(to_cover, _LOWER_QUARTILE)
        reading.doubt("they have a number on a hidden tile", numbers[is_covered].tolist())


def _ask_the_rules(reading: Reading, kind: list[int], unknown: list[int]) -> bool:
    """Whether the likeliest name of a glyph is the only one that leaves a consistent board."""
    chances, best = reading.chances[kind[0]], reading.codes[kind[0]]
    if chances[glyphs.OTHER] > _MAY_BE_STRANGE or not reading.doubts.keys().isdisjoint(kind):
        return False
    names = [CLASSES[n] for n in np.flatnonzero(chances > glyphs.POSSIBLE) if n != glyphs.OTHER]
    fitting = set()
    for code in sorted({CODES[name] for name in names}):
        reading.codes[kind] = code
        if not _conflict(reading.position(unknown)):
            fitting.add(code)
    reading.codes[kind] = best
    return fitting == {best}


def _check_the_whole(reading: Reading, unknown: list[int]) -> None:
    """Doubt what any contradiction rests on, until the rest of the board is consistent."""
    cause = "no layout fits their numbers"
    for _ in range(_MOST_CONTRADICTIONS):
        clues = _conflict(reading.position(unknown))
        if not clues:
            return
        # The fault may be in a clue, or in a neighbour that was taken for open or for a mine.
        suspects = {*clues, *(near for at in clues for near in reading.near[at])}
        clear = {at for at in reading.named(*DIGITS) if reading.chances[at].max() > BEYOND_DOUBT}
        suspects -= clear | set(reading.holding(HIDDEN))
        named_together = [*reading.kinds, *regions(reading)]
        twins = [at for group in named_together if suspects.intersection(group) for at in group]
        reading.doubt(cause, [*clues, *suspects, *twins])
    reading.doubt(cause, range(len(reading.codes)))


def _conflict(position: Position) -> list[int]:
    """The tiles of a minimal set of numbers that no layout fits, or none."""
    try:
        deduce_with(position, Engine.of("pysat", _SECONDS))
    except Contradiction as contradiction:
        return [row * position.cols + col for row, col in contradiction.clues]
    return []
