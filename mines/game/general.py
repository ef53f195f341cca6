"""A board of any shape and any rules, held as sets of indices."""

from collections.abc import Collection, Container

from mines.bits import bits_of, indices
from mines.board.cells import Cell, Window
from mines.board.level import Level
from mines.board.position import FLAG, Position
from mines.board.shape import AnyCell, flood
from mines.errors import InvalidInput
from mines.game.surface import HIT, Opened, Surface


class LevelSurface(Surface):
    """A flood stops at the cells in `barriers`, to which the caller may go on adding."""

    def __init__(self, level: Level, barriers: Container[AnyCell] = ()) -> None:
        self._level, self._shape, self._barriers = level, level.plan.shape, barriers
        self.mines = level.mines
        self.hidden_safe = (level.safe_bits & ~level.shown_bits).bit_count()
        self._shown = set(indices(level.shown_bits))

    def cell_at(self, place: Cell) -> AnyCell | None:
        at = self._shape.index_at(place)
        return None if at is None else self._shape.cell(at)

    def is_hidden(self, cell: AnyCell) -> bool:
        return self._shape.index(cell) not in self._shown

    def open(self, cell: AnyCell) -> Opened:
        fresh = flood(self._shape, [self._shape.index(cell)], self._level.is_zero, self._may_flood)
        self._shown.update(fresh)
        return len(fresh), lambda: map(self._shape.cell, fresh)

    def counted_by(self, cell: AnyCell) -> list[AnyCell]:
        at = self._shape.index(cell)
        counted = self._shape.near(at) if self._level.shows_its_count(at) else ()
        return list(map(self._shape.cell, counted))

    def mark(self, cell: AnyCell) -> None:
        """A mine that has a clue of its own shows it."""
        at = self._shape.index(cell)
        if at in self._level.mine_set and at not in self._level.silent:
            self._shown.add(at)

    def position(self, flags: Collection[AnyCell], hit: AnyCell | None) -> Position:
        known = [] if hit is None else [self._shape.index(hit)]
        position = self._level.view(bits_of([*self._shown, *known]))
        return position.marked(filter(self.is_hidden, flags), FLAG)

    def position_in(self, window: Window, flags: Collection[Cell], hit: Cell | None) -> Position:
        raise InvalidInput("position_in takes a part of a layout, or the whole of a level")

    def texts(self, window: Window, flags: Collection[Cell], hit: Cell | None) -> list[list[str]]:
        rows = self.position(flags, hit).drawn_rows()
        if hit is not None:
            row, col = self._shape.place(self._shape.index(hit))
            rows[row][col] = HIT
        top, left, height, width = window
        return [row[left : left + width] for row in rows[top : top + height]]

    def _may_flood(self, at: int) -> bool:
        return at not in self._shown and self._shape.cell(at) not in self._barriers
