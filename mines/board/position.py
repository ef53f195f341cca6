"""What a player sees."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from struct import pack
from typing import Any

from mines.bits import Bits, indices
from mines.board.cells import as_cell, as_count, as_int, as_list, as_rows, brief
from mines.board.drawable import Drawable
from mines.board.grid import Grid, grid_of
from mines.board.legend import rules_in_words
from mines.board.names import printable
from mines.board.plan import Count, Plan
from mines.board.rule import Reading, refuse_rules, variants_among
from mines.board.shape import AnyCell
from mines.deadline import paced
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
_TEXTS = SYMBOLS + HOLE_SYMBOL
_TO_SYMBOL = bytes.maketrans(bytes(range(GUARD + 1)), _TEXTS.encode())
_CLASSIC_READINGS = {code: Reading(code) for code in CLUES}


@dataclass(frozen=True, repr=False)
class Position(Drawable):
    """Clues, hidden cells, known mines, flags and, if known, the total.

    Build one with `Position.from_field`, `mines.load` or `Game.position`.

    A plain position has exactly the classic rules, and its codes are all of it. Any other has a
    plan, and its numbers are readings while their cells' codes are UNNUMBERED. So code that is
    written for rectangles can never mistake such a number for a count of eight neighbours.
    """

    rows: int
    cols: int
    _codes: bytes
    total: int | None = None
    _plan: Plan | None = None
    _readings: Mapping[int, Reading] | None = field(default=None, hash=False)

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
        if not self.is_plain:
            refuse_rules(variants_among(self.rule_names), "a CheckiO field")
            raise InvalidInput("a CheckiO field cannot hold this level's shape, counts or rules")
        return [[_TO_FIELD[code] for code in row] for row in self.code_rows()]

    @property
    def clues(self) -> dict[AnyCell, int]:
        """Each cell that shows a number, with that number."""
        shape, readings = self.plan.shape, sorted(self.readings.items())
        return {shape.cell(at): reading.number for at, reading in readings if at < shape.size}

    @property
    def hidden(self) -> frozenset[AnyCell]:
        """The cells still to be decided, flagged ones included."""
        return self._showing(HIDDEN, FLAG)

    @property
    def known_mines(self) -> frozenset[AnyCell]:
        return self._showing(MINE)

    @property
    def flags(self) -> frozenset[AnyCell]:
        return self._showing(FLAG)

    def with_total(self, total: int | None) -> "Position":
        """The same view with another total, or with none."""
        return replace(self, total=None if total is None else as_count(total, "the total"))

    def trust_flags(self) -> "Position":
        """The same view with every flag taken as a known mine."""
        return replace(self, _codes=self._codes.replace(bytes([FLAG]), bytes([MINE])))

    def __str__(self) -> str:
        listed = (told for told in self.told_counts() if self.plan.bearer(told[0]) is None)
        counts = (f"{printable(count.words)}: {reading}" for count, reading in listed)
        rules = rules_in_words(self.plan, self.kinds_in_sight)
        return "\n".join([*aligned(self.drawn_rows()), *counts, *rules])

    def __repr__(self) -> str:
        hidden = self.cells_with(HIDDEN, FLAG).bit_count()
        return f"<Position {self.rows} x {self.cols}, {hidden} hidden, total {self.total}>"

    def _showing(self, *codes: int) -> frozenset[AnyCell]:
        return frozenset(self.plan.shape.cells(self.cells_with(*codes)))

    # The rest is for the package's own use.

    @property
    def is_plain(self) -> bool:
        """Whether its rules are exactly the classic ones, so that the shortcuts apply."""
        return self._plan is None

    @property
    def grid(self) -> Grid:
        """The rectangle that a plain position lies on. Raises InvalidInput for any other."""
        if not self.is_plain:
            raise InvalidInput(
                "this needs a plain rectangle, and the position has another shape, counts or rules"
            )
        return grid_of(self.rows, self.cols)

    @property
    def plan(self) -> Plan:
        return self._plan or Plan(self.grid)

    @property
    def codes(self) -> bytes:
        """The code at each index."""
        return self._codes

    @property
    def decided_bits(self) -> Bits:
        """The open cells and the known mines."""
        return self.cells_with(*CLUES, UNNUMBERED, MINE)

    @property
    def readings(self) -> Mapping[int, Reading]:
        """What each number and each count shows, by its name."""
        if self._readings is not None:
            return self._readings
        numbered = indices(self.cells_with(*CLUES))
        return {at: _CLASSIC_READINGS[self._codes[at]] for at in paced(numbered)}

    @property
    def rule_names(self) -> set[str]:
        return self.plan.rule_names | {reading.kind for reading in (self._readings or {}).values()}

    def reading(self, name: int) -> Reading:
        return self._readings[name] if self._readings else Reading(self._codes[name])

    def told_counts(self) -> Iterator[tuple[Count, Reading]]:
        return zip(self.plan.counts, map(self.reading, self.plan.count_names), strict=True)

    @property
    def kinds_in_sight(self) -> set[str]:
        """The kinds of the cells' numbers. It is empty for a plain position."""
        return {r.kind for at, r in (self._readings or {}).items() if at < len(self._codes)}

    def block_texts(self) -> dict[int, str]:
        """The count of each block, by the index of the cell that it is drawn on."""
        borne = ((self.plan.bearer(count), reading) for count, reading in self.told_counts())
        return {at: str(reading) for at, reading in borne if at is not None}

    def cells_with(self, *codes: int) -> Bits:
        return select(self._codes, codes)

    def code_rows(self) -> list[bytes]:
        starts = range(0, len(self._codes), len(self._codes) // self.rows)
        return [self._codes[at : at + self.cols] for at in starts]

    def symbol_rows(self) -> list[str]:
        return [row.translate(_TO_SYMBOL).decode() for row in self.code_rows()]

    def text_at(self, at: int) -> str:
        """What an index shows. A mine's number follows the mine's own symbol."""
        code = self._codes[at]
        if self._readings and (reading := self._readings.get(at)):
            return f"{_TEXTS[MINE]}{reading}" if code == MINE else self.plan.text(reading)
        return _TEXTS[code]

    def text_rows(self) -> list[list[str]]:
        rows, stride = list(map(list, self.symbol_rows())), len(self._codes) // self.rows
        for at in self._readings or ():
            if at < len(self._codes):
                rows[at // stride][at % stride] = self.text_at(at)
        return rows

    def drawn_rows(self) -> list[list[str]]:
        """The `text_rows`, in which a block's count follows what its cell shows: `#3`, or `2/3`."""
        rows, stride = self.text_rows(), len(self._codes) // self.rows
        for at, count in self.block_texts().items():
            rows[at // stride][at % stride] = with_block(self.text_at(at), count)
        return rows

    def recoded(self, codes: bytes | bytearray) -> "Position":
        """The position with these codes, one for each index, in place of its own."""
        return replace(self, _codes=bytes(codes))

    def marked(self, cells: Iterable[AnyCell], code: int) -> "Position":
        """The position with these cells changed to `code`."""
        codes, shape = bytearray(self._codes), self.plan.shape
        for cell in cells:
            codes[shape.index(cell)] = code
        return self.recoded(codes)


def select(values: bytes, wanted: tuple[int, ...]) -> Bits:
    """The indices whose byte is one of `wanted`."""
    return int(values.translate(_selector(wanted))[::-1], 2)


@cache
def _selector(wanted: tuple[int, ...]) -> bytes:
    return b"".join(b"1" if value in wanted else b"0" for value in range(256))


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


def with_block(text: str, count: str) -> str:
    """A cell's text, and then the count of its block, if it has one."""
    return f"{text}/{count}" if count and any(map(str.isdigit, text)) else text + count


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of texts as lines, with the columns lined up."""
    width = max(max(map(len, row)) for row in rows)
    return [" ".join([text.rjust(width) for text in row] if width > 1 else row) for row in rows]


def position_on(
    plan: Plan,
    readings: Mapping[int, Reading],
    *,
    opened: Bits,
    known: Bits = 0,
    flags: Bits = 0,
    total: int | None = None,
) -> Position:
    """The position with these cells open, known to be mines and flagged. It is plain if it can be.

    `readings` has every count, and each open cell or known mine that shows a number.
    """
    shape = plan.shape
    # Each index has a byte of one long int, so that a whole set of cells gets its code at once.
    lanes, unset = 0, (1 << shape.size) - 1
    layers = {MINE: known, UNNUMBERED: opened, FLAG: flags, HIDDEN: shape.full, GUARD: unset}
    for code, cells in layers.items():
        lanes += shape.lanes(cells & unset) * code
        unset &= ~cells
    codes = bytearray(lanes.to_bytes(shape.size, "little"))
    position = Position(shape.rows, shape.cols, bytes(codes), total)
    if not (plan.is_plain and {*_CLASSIC_READINGS.values()}.issuperset(readings.values())):
        return replace(position, _plan=plan, _readings=dict(readings))
    for at, reading in paced(readings.items()):
        codes[at] = reading.number
    return position.recoded(codes)


def view(grid: Grid, mines: Bits, opened: Bits, total: int | None, known: Bits = 0) -> Position:
    """What a player sees of a layout with `opened` open and the mines in `known` marked."""
    codes = (
        (grid.count_lanes(mines) & grid.lanes(opened) * 255)
        + grid.lanes(known) * MINE
        + grid.lanes(grid.full ^ opened ^ known) * HIDDEN
        + grid.lanes(grid.full ^ ((1 << grid.size) - 1)) * GUARD
    )
    return Position(grid.rows, grid.cols, codes.to_bytes(grid.size, "little"), total)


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
