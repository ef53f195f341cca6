"""From tiles to cells: by their glyphs, by which look alike, and by the rules of the game."""

from collections.abc import Iterator

import numpy as np

from mines.board.cells import Cell, neighbours
from mines.board.position import FLAG, HIDDEN, MINE, Position, from_code_rows
from mines.constraints.engine import Engine
from mines.errors import Contradiction, Timeout
from mines.solve.deduce import deduce_with
from mines.vision import glyphs, looks
from mines.vision.glyphs import CLASSES, TILE, Floats

_SURE, _POSSIBLE = 0.9, 0.03  # chances of a glyph's name
_BEYOND_DOUBT = 0.995
_SAME_GLYPH = 0.12  # the mean difference between two cut-out glyphs, as a share of their ink
_SAME_COLOUR, _OTHER_COLOUR = 25, 70  # levels of colour between two inks
_FADED = 0.2  # of the numbers' contrast; a weaker mark is shading, or noise
_SECONDS = 5
_CODES = {str(n): n for n in range(9)} | {
    "flag": FLAG,
    "mine": MINE,
    "query": HIDDEN,
    "blank": HIDDEN,
    "other": HIDDEN,
}


class Naming:
    """`codes` is the best reading. It can be trusted only if `doubts` is empty."""

    def __init__(self, tiles: Floats) -> None:
        self.rows, self.cols = len(tiles), len(tiles[0])
        flat = tiles.reshape(-1, TILE, TILE, 3)
        self._marks = glyphs.inked(flat)
        self._grounds = looks.ground(looks.whole(flat), self._marks.paper)
        self._near = [
            [r * self.cols + c for r, c in neighbours(self.cell(at), self.rows, self.cols)]
            for at in range(len(flat))
        ]
        self.doubts: dict[str, set[int]] = {}
        """The cells in doubt, by the cause."""
        log_chances = glyphs.log_chances(self._marks)
        self._kinds = self._alike(log_chances.argmax(1) > 0)
        for kind in self._kinds:
            log_chances[kind] = log_chances[kind].mean(0)
        self._chances = np.exp(log_chances) / np.exp(log_chances).sum(1, keepdims=True)
        self.names = [CLASSES[best] for best in self._chances.argmax(1)]
        self.codes = [_CODES[name] for name in self.names]

    def cell(self, at: int) -> Cell:
        return divmod(at, self.cols)

    @property
    def numbers(self) -> list[int]:
        return [at for at, name in enumerate(self.names) if name.isdigit()]

    @property
    def position(self) -> Position:
        return from_code_rows(
            [bytes(self.codes[at : at + self.cols]) for at in range(0, len(self.codes), self.cols)]
        )

    @property
    def hit(self) -> Cell | None:
        """The one mine, or the one whose paper is unlike the other mines'."""
        mines = [at for at, code in enumerate(self.codes) if code == MINE]
        if len(mines) > 2:
            papers = self._marks.paper[mines]
            odd = np.linalg.norm(papers - np.median(papers, axis=0), axis=1) > _OTHER_COLOUR
            mines = [at for at, is_odd in zip(mines, odd, strict=True) if is_odd]
        return self.cell(mines[0]) if len(mines) == 1 else None

    def settle(self) -> None:
        self._doubt(
            "they hold something that is no number, flag or mine",
            (at for at, name in enumerate(self.names) if name == "other"),
        )
        self._tell_zeros_from_hidden()
        self._check_numbers()
        for kind in self._kinds:
            if self._chances[kind[0]].max() < _SURE and not self.doubts:
                self._ask_the_rules(kind)
        if not self.doubts:
            self._doubt("no layout fits their numbers", self._culprits())

    def _doubt(self, cause: str, cells: Iterator[int] | list[int]) -> None:
        if found := set(cells):
            self.doubts.setdefault(cause, set()).update(found)

    def _alike(self, marked: Floats) -> list[list[int]]:
        """The tiles that have a glyph, in sets that have the same one, in the same ink."""
        shapes = glyphs.cut_out(self._marks.ink)[0].reshape(len(marked), -1)
        kinds, left = [], np.flatnonzero(marked)
        while len(left):
            first = left[0]
            gaps = np.abs(shapes[left] - shapes[first]).sum(1) / (shapes[left] + shapes[first]).sum(
                1
            ).clip(1e-6)
            inks = np.linalg.norm(self._marks.colour[left] - self._marks.colour[first], axis=1)
            same = (gaps < _SAME_GLYPH) & (inks < _SAME_COLOUR * 3**0.5)
            kinds.append(left[same].tolist())
            left = left[~same]
        return kinds

    def _regions(self) -> Iterator[list[int]]:
        """A zero opens all round it, so blank tiles that touch are all zeros or all hidden."""
        unseen = {at for at, name in enumerate(self.names) if name == "blank"}
        while unseen:
            region = [unseen.pop()]
            for at in region:
                fresh = unseen.intersection(self._near[at])
                unseen -= fresh
                region += fresh
            yield region

    def _must_be_hidden(self, region: list[int], zeros: list[int]) -> bool:
        """Whether, as zeros, it would touch a covered cell or leave a number too few of them."""
        opened = {*region, *zeros, *self.numbers}
        for edge in {near for at in region for near in self._near[at]}:
            room = sum(near not in opened for near in self._near[edge])
            if self.names[edge] in ("flag", "mine", "query") or (
                self.names[edge].isdigit() and self.codes[edge] > room
            ):
                return True
        return False

    def _tell_zeros_from_hidden(self) -> None:
        """Regions that must be hidden show what a cover looks like, and numbers an open tile.

        Each region that is named adds to what is known of the others.
        """
        unnamed, grounds = list(self._regions()), self._grounds
        hidden, zeros = list[int](), list[int]()
        flags = [at for at, name in enumerate(self.names) if name == "flag"]
        while unnamed:
            sure = [
                region
                for region in unnamed
                if "0" in self.names or self._must_be_hidden(region, zeros)
            ]
            hidden += (at for region in sure for at in region)
            covers, left = grounds[hidden or flags], []
            grain, to_cover = looks.grain(covers), looks.nearest(grounds, covers)
            to_open = looks.nearest(grounds, grounds[self.numbers + zeros])
            for region in (region for region in unnamed if region not in sure):
                unlike, unopen = np.median(to_cover[region]), np.median(to_open[region])
                if unlike < 0.3 * unopen or unlike < min(2 * grain + 2, 0.7 * unopen):
                    hidden += region
                elif unlike > max(1.5 * unopen, grain + 3) or (hidden and unlike > 4 * grain + 8):
                    zeros += region
                else:
                    left.append(region)
            if len(left) == len(unnamed):
                break
            unnamed = left
        self._doubt("they may be zeros or hidden", [at for region in unnamed for at in region])
        for at in zeros:
            self.codes[at] = 0
        self._check_blanks(hidden, zeros, looks.nearest(grounds, grounds[self.numbers]))

    def _check_blanks(self, hidden: list[int], zeros: list[int], to_open: Floats) -> None:
        """In a puzzle, or while a cell is pressed, a zero may touch a hidden cell after all."""
        if not hidden:
            return
        grounds, cause = self._grounds, "they may be zeros or hidden"
        to_open = np.minimum(to_open, looks.nearest(grounds, grounds[zeros]))
        grain, usual = looks.grain(grounds[hidden]), np.percentile(to_open[hidden], 75)
        self._doubt(
            cause, (at for at in hidden if to_open[at] < 0.35 * usual and usual > 2 * grain + 3)
        )
        to_cover, to_zero = (
            looks.nearest(grounds, grounds[hidden]),
            looks.nearest(grounds, grounds[zeros], 1),
        )
        self._doubt(cause, (at for at in zeros if to_cover[at] < min(to_zero[at], 2 * grain + 2)))
        faintest = _FADED * np.median(self._marks.contrast[self.numbers])
        for blanks in filter(None, (hidden, zeros)):
            # A bevel leaves some ink on every tile of a kind, so only more than that counts.
            least = max(faintest, 1.5 * np.median(self._marks.contrast[blanks]))
            marked = (at for at in blanks if self._marks.contrast[at] > least)
            self._doubt(
                "they may have a faint number",
                (at for at in marked if self._chances[at, 1:9].sum() > _POSSIBLE),
            )

    def _check_numbers(self) -> None:
        """A number has one ink, and is never on a cover, where it would be a solver's note."""
        for name in set(self.names) & set("12345678"):
            cells = [at for at in self.numbers if self.names[at] == name]
            inks = self._marks.colour[cells]
            odd = np.linalg.norm(inks - np.median(inks, axis=0), axis=1) > _OTHER_COLOUR * 3**0.5
            odd &= self._chances[cells].max(1) < _BEYOND_DOUBT  # JPEG smears the colour of thin ink
            self._doubt(
                "they differ from others with the same number",
                (at for at, is_odd in zip(cells, odd, strict=True) if is_odd),
            )
        covers = self._grounds[
            [at for at, name in enumerate(self.names) if name == "blank" and self.codes[at]]
        ]
        if len(covers):
            to_cover = looks.nearest(self._grounds[self.numbers], covers)
            covered = to_cover < 0.25 * np.percentile(to_cover, 25)
            self._doubt(
                "they have a number on a hidden tile",
                (at for at, is_on in zip(self.numbers, covered, strict=True) if is_on),
            )

    def _ask_the_rules(self, kind: list[int]) -> None:
        """Of the names that a glyph might have, just one must leave a board that can be."""
        best, fitting = self.codes[kind[0]], set()
        for number in np.flatnonzero(self._chances[kind[0]] > _POSSIBLE):
            name = CLASSES[number]
            for at in kind:
                self.codes[at] = _CODES[name]
            if name != "other" and not self._culprits():
                fitting.add(_CODES[name])
        for at in kind:
            self.codes[at] = best
        if fitting != {best} or self._chances[kind[0], -1] > 0.25:
            self._doubt("their glyph is unclear", kind)

    def _culprits(self) -> list[int]:
        try:
            deduce_with(self.position, Engine.of("pysat", _SECONDS))
        except Contradiction as contradiction:
            return [r * self.cols + c for r, c in contradiction.clues]
        except Timeout:
            return self.numbers
        return []
