"""What a player sees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from struct import pack
from typing import Any

from mines.bits import Bits
from mines.board.cells import Cell, as_cell, as_count, as_int, as_list, as_rows, brief
from mines.board.drawable import Drawable
from mines.board.grid import Grid, grid_of
from mines.board.shape import Shape
from mines.errors import InvalidInput

# A position is one byte a grid index. Codes 0 to 8 are clues.
CLUES = range(9)
MINE = 9  # known to be a mine: a fact
HIDDEN = 10
FLAG = 11  # hidden, with a player's flag on it: an opinion
UNNUMBERED = 12  # safe, but its number is not given
GUARD = 13  # not a cell: a hole, or the end of a row

SYMBOLS = "012345678*#F+"
"""How each code is written as text."""

HOLE_SYMBOL = "-"

_TO_FIELD = (*CLUES, MINE, -1, -1, -1)
_FIELD_VALUES = frozenset(_TO_FIELD)
_TO_SYMBOL = bytes.maketrans(bytes(range(GUARD + 1)), (SYMBOLS + HOLE_SYMBOL).encode())


@dataclass(frozen=True, repr=False)
class Position(Drawable):
    """Clues, hidden cells, known mines, flags and, if known, the total.

    Build one with `Position.from_field`, `mines.load` or `Game.position`.
    """

    rows: int
    cols: int
    _codes: bytes
    total: int | None = None

    @classmethod
    def from_field(
        cls,
        field: Iterable[Iterable[int]],
        *,
        total: int | None = None,
        flags: Iterable[Sequence[int]] = (),
        unnumbered: Iterable[Sequence[int]] = (),
    ) -> "Position":
        """Read CheckiO's codes: -1 hidden, 0 to 8 a clue, 9 a known mine.

        `flags` and `unnumbered` name cells that are -1 in the field: those that the player has
        flagged, and those that are safe but show no number.
        """
        rows = [_field_row(row, r) for r, row in enumerate(as_rows(field, "the field"))]
        for code, cells, what in (FLAG, flags, "flag"), (UNNUMBERED, unnumbered, "unnumbered cell"):
            for number, item in enumerate(as_list(cells, f"the {what}s")):
                r, c = as_cell(item, len(rows), len(rows[0]), f"{what} {number}")
                if rows[r][c] not in (HIDDEN, code):
                    raise InvalidInput(f"{what} {number}, {(r, c)}, is not on a hidden cell")
                rows[r][c] = code
        return from_code_rows(rows, total)

    def to_field(self) -> list[list[int]]:
        """CheckiO's codes. They cannot show flags or unnumbered cells, which come out as -1."""
        return [[_TO_FIELD[code] for code in row] for row in code_rows(self)]

    @property
    def clues(self) -> dict[Cell, int]:
        """Each open cell that shows a number, with that number."""
        grid = self._grid
        return {cell: self._codes[grid.index(cell)] for cell in grid.cells(self._where(*CLUES))}

    @property
    def hidden(self) -> frozenset[Cell]:
        """The cells still to be decided, flagged ones included."""
        return frozenset(self._shape.cells(self._where(HIDDEN, FLAG)))

    @property
    def known_mines(self) -> frozenset[Cell]:
        return frozenset(self._shape.cells(self._where(MINE)))

    @property
    def flags(self) -> frozenset[Cell]:
        return frozenset(self._shape.cells(self._where(FLAG)))

    def with_total(self, total: int | None) -> "Position":
        """The same view with another total, or with none."""
        return replace(self, total=None if total is None else as_count(total, "the total"))

    def trust_flags(self) -> "Position":
        """The same view with every flag taken as a known mine."""
        return replace(self, _codes=self._codes.replace(bytes([FLAG]), bytes([MINE])))

    def __str__(self) -> str:
        return "\n".join(" ".join(row) for row in symbol_rows(self))

    def __repr__(self) -> str:
        hidden = self._where(HIDDEN, FLAG).bit_count()
        return f"<Position {self.rows} x {self.cols}, {hidden} hidden, total {self.total}>"

    @property
    def _shape(self) -> Shape:
        return self._grid

    @property
    def _grid(self) -> Grid:
        return grid_of(self.rows, self.cols)

    def _where(self, *codes: int) -> Bits:
        return select(self._codes, codes)


def grid_under(position: Position) -> Grid:
    """The plain rectangle that the position lies on. Raises InvalidInput for any other."""
    return position._grid


def shape_of(position: Position) -> Shape:
    return position._shape


def codes_of(position: Position) -> bytes:
    """The code at each index."""
    return position._codes


def cells_with(position: Position, *codes: int) -> Bits:
    """The cells that show one of these codes."""
    return select(position._codes, codes)


def select(values: bytes, wanted: tuple[int, ...]) -> Bits:
    """The indices whose byte is one of `wanted`."""
    return int(values.translate(_selector(wanted))[::-1], 2)


@cache
def _selector(wanted: tuple[int, ...]) -> bytes:
    return bytes(b"01"[value in wanted] for value in range(256))


def as_position(value: object) -> Position:
    if not isinstance(value, Position):
        raise InvalidInput(
            f"expected a Position, not {brief(value)}; Position.from_field makes one from a field"
        )
    return value


def from_code_rows(rows: Sequence[bytes | bytearray], total: int | None = None) -> Position:
    """A position from rows of codes that are already known to be valid and of one length."""
    grid = grid_of(len(rows), len(rows[0]))
    guard = bytes([GUARD]) * (grid.stride - grid.cols)
    return Position(grid.rows, grid.cols, guard.join(rows) + guard).with_total(total)


def code_rows(position: Position) -> list[bytes]:
    codes = position._codes
    starts = range(0, len(codes), len(codes) // position.rows)
    return [codes[at : at + position.cols] for at in starts]


def symbol_rows(position: Position) -> list[str]:
    return [row.translate(_TO_SYMBOL).decode() for row in code_rows(position)]


def view(grid: Grid, mines: Bits, opened: Bits, total: int | None, known: Bits = 0) -> Position:
    """What a player sees of a layout with `opened` open and the mines in `known` marked."""
    codes = (
        (grid.count_lanes(mines) & grid.lanes(opened) * 255)
        + grid.lanes(known) * MINE
        + grid.lanes(grid.full ^ opened ^ known) * HIDDEN
        + grid.lanes(grid.full ^ ((1 << grid.size) - 1)) * GUARD
    )
    return Position(grid.rows, grid.cols, codes.to_bytes(grid.size, "little"), total)


def recoded(position: Position, codes: bytes) -> Position:
    """The position with these codes, one for each index, in place of its own."""
    return replace(position, _codes=codes)


def marked(position: Position, cells: Iterable[Cell], code: int) -> Position:
    """The position with these cells changed to `code`."""
    codes, shape = bytearray(position._codes), position._shape
    for cell in cells:
        codes[shape.index(cell)] = code
    return recoded(position, bytes(codes))


def _field_row(row: list[Any], r: int) -> bytearray:
    if set(map(type, row)) != {int}:
        row = [as_int(value, f"row {r}, column {c}") for c, value in enumerate(row)]
    if not _FIELD_VALUES.issuperset(row):
        c = next(c for c, value in enumerate(row) if value not in _FIELD_VALUES)
        raise InvalidInput(
            f"row {r}, column {c}: {brief(row[c])} is not -1 (hidden), 0 to 8 (a clue) "
            "or 9 (a known mine)"
        )
    return bytearray(pack(f"{len(row)}b", *row).replace(b"\xff", bytes([HIDDEN])))
