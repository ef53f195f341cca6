"""A board's tiles as they are being read: what each seems to be, and which are in doubt."""

from collections.abc import Iterable

import numpy as np

from mines.board.cells import Cell, neighbours
from mines.board.position import FLAG, HIDDEN, MINE, SYMBOLS, Position, from_code_rows
from mines.errors import IN_DOUBT
from mines.vision import glyphs, looks
from mines.vision.glyphs import CLASSES, DIGITS, TILE, Floats

_MARKS = {"flag": FLAG, "mine": MINE}
CODES = dict.fromkeys(CLASSES, HIDDEN) | {digit: int(digit) for digit in DIGITS} | _MARKS
"""The cell that each of the network's names stands for, until blanks are told apart."""

# Tiles that are closer than both of these have the same glyph.
_SAME_GLYPH = 0.12  # by `glyphs.unlikeness`
_SAME_INK = 43  # the distance between two colours


class Reading:
    """Tiles are numbered row by row. A tile's code can be trusted only if it is in no doubt."""

    def __init__(self, tiles: Floats) -> None:
        self.rows, self.cols = len(tiles), len(tiles[0])
        flat = tiles.reshape(-1, TILE, TILE, 3)
        self.marks, self.patches = glyphs.inked(flat), looks.patches_of(flat)
        self.shapes = glyphs.cut_out(self.marks.ink)[0].reshape(len(flat), -1)
        self.grounds = looks.ground(self.patches, self.marks.paper)
        self.near = [
            [r * self.cols + c for r, c in neighbours(self.cell(at), self.rows, self.cols)]
            for at in range(len(flat))
        ]
        log_chances = glyphs.log_chances(self.marks)
        self.kinds = self._alike(np.exp(log_chances))
        """The tiles that have a glyph, in sets that have the same one and so share a name."""
        self.glyph_count = sum(map(len, self.kinds))
        for kind in self.kinds:
            log_chances[kind] = log_chances[kind].mean(0)
        self.chances = np.exp(log_chances) / np.exp(log_chances).sum(1, keepdims=True)
        self.names = [CLASSES[best] for best in self.chances.argmax(1)]
        self.codes = np.array([CODES[name] for name in self.names], np.uint8)
        self.hit: int | None = None
        self.doubts: dict[int, str] = {}
        """Each tile that is in doubt, with the first cause that was found."""

    def cell(self, at: int) -> Cell:
        return divmod(at, self.cols)

    def parity(self, at: int) -> int:
        """The tile's colour on a chessboard, which is how many games shade their tiles."""
        return sum(self.cell(at)) % 2

    def named(self, *names: str) -> list[int]:
        return [at for at, name in enumerate(self.names) if name in names]

    def surely(self, *names: str) -> list[int]:
        """The tiles that have one or another of these glyphs, beyond reasonable doubt."""
        is_sure = self.chances[:, glyphs.columns(*names)].sum(1) > glyphs.SURE
        return [at for at in np.flatnonzero(is_sure).tolist() if at not in self.doubts]

    def holding(self, code: int) -> list[int]:
        """The tiles with this code that are in no doubt."""
        return [at for at in np.flatnonzero(self.codes == code).tolist() if at not in self.doubts]

    def doubt(self, cause: str, tiles: Iterable[int]) -> None:
        for at in tiles:
            self.doubts.setdefault(at, cause)

    def position(self, unknown: Iterable[int] = ()) -> Position:
        """What is known. Tiles in doubt, and `unknown` ones, are hidden, which claims nothing."""
        codes = self.codes.copy()
        codes[[*self.doubts, *unknown]] = HIDDEN
        return from_code_rows(list(map(bytes, codes.reshape(self.rows, self.cols))))

    def __str__(self) -> str:
        """The board as text, with X for the mine that was hit and each doubt marked."""
        symbols = np.array(list(SYMBOLS))[self.codes]
        if self.hit is not None:
            symbols[self.hit] = "X"
        symbols[list(self.doubts)] = IN_DOUBT
        return "\n".join(map(" ".join, symbols.reshape(self.rows, self.cols).tolist()))

    def _alike(self, chances: Floats) -> list[list[int]]:
        """Group the tiles by glyph. Each group forms round the clearest tile that is left."""
        names = chances.argmax(1)
        is_a_digit = chances[:, glyphs.columns(*DIGITS)].max(1) > glyphs.LIKELY
        clearest_first = np.argsort(-chances.max(1), kind="stable")
        kinds, left = [], clearest_first[names[clearest_first] != glyphs.BLANK]
        while len(left):
            shapes, inks = self.shapes[left], self.marks.colour[left]
            same = glyphs.unlikeness(shapes, shapes[0]) < _SAME_GLYPH
            same &= looks.distance(inks, inks[0]) < _SAME_INK
            # A blocky 2 and 3 differ by little ink, so different digits are never grouped.
            same &= (names[left] == names[left[0]]) | ~is_a_digit[left]
            kinds.append(left[same].tolist())
            left = left[~same]
        return kinds
