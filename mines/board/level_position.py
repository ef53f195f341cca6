"""What a player sees of a level, where a plain position cannot say it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from mines.bits import Bits, flags_of, indices
from mines.board.grid import Grid
from mines.board.names import printable
from mines.board.plan import Count, Plan, Reading
from mines.board.position import (
    CLUES,
    FLAG,
    GUARD,
    HIDDEN,
    HOLE_SYMBOL,
    MINE,
    SYMBOLS,
    UNNUMBERED,
    Position,
)
from mines.board.shape import AnyCell, Shape
from mines.constraints.system import Clue, System, narrowed
from mines.deadline import paced
from mines.errors import InvalidInput

_TEXTS = SYMBOLS + HOLE_SYMBOL
_PLAIN_READINGS = frozenset(map(Reading, CLUES))


@dataclass(frozen=True, repr=False, kw_only=True)
class LevelPosition(Position):
    """A position with any shape, told counts, run rules or numbered mines.

    The numbers are kept apart from the codes, in which every open cell is UNNUMBERED. So code that
    is written for rectangles can never mistake one for a count of eight neighbours.
    """

    _plan: Plan
    _readings: Mapping[int, Reading] = field(hash=False)

    @property
    def clues(self) -> dict[AnyCell, int]:
        shape = self._shape
        return {shape.cell(n): r.mines for n, r in sorted(self._readings.items()) if n < shape.size}

    def to_field(self) -> list[list[int]]:
        raise InvalidInput("a CheckiO field cannot hold this level's shape, counts or rules")

    def __str__(self) -> str:
        texts, stride = texts_of(self), self._shape.size // self.rows
        rows = [texts[at : at + self.cols] for at in range(0, len(texts), stride)]
        width = max(len(text) for row in rows for text in row)
        lines = [" ".join(text.rjust(width) for text in row) for row in rows]
        lines += (f"{printable(count.words)}: {reading}" for count, reading in told_counts(self))
        return "\n".join(lines)

    @property
    def _shape(self) -> Shape:
        return self._plan.shape

    @property
    def _grid(self) -> Grid:
        raise InvalidInput(
            "this needs a plain rectangle, and the position has another shape, told counts or rules"
        )


def position_on(
    plan: Plan,
    readings: Mapping[int, Reading],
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
    layers = (
        (known, MINE),
        (opened, UNNUMBERED),
        (flags, FLAG),
        (shape.full, HIDDEN),
        (unset, GUARD),
    )
    for cells, code in layers:
        lanes += shape.lanes(cells & unset) * code
        unset &= ~cells
    codes = bytearray(lanes.to_bytes(shape.size, "little"))
    if plan.is_plain and _PLAIN_READINGS.issuperset(readings.values()):
        for at, reading in paced(readings.items()):
            codes[at] = reading.mines
        return Position(shape.rows, shape.cols, bytes(codes), total)
    return LevelPosition(
        shape.rows, shape.cols, bytes(codes), total, _plan=plan, _readings=dict(readings)
    )


def is_plain(position: Position) -> bool:
    """Whether the shortcuts for rectangles apply."""
    return not isinstance(position, LevelPosition)


def plan_of(position: Position) -> Plan:
    return position._plan if isinstance(position, LevelPosition) else Plan(position._shape)


def readings_of(position: Position) -> Mapping[int, Reading]:
    """What each clue shows, by its name."""
    if isinstance(position, LevelPosition):
        return position._readings
    return {at: reading_of(position, at) for at in paced(indices(position._where(*CLUES)))}


def reading_of(position: Position, name: int) -> Reading:
    if isinstance(position, LevelPosition):
        return position._readings[name]
    return Reading(position._codes[name])


def texts_of(position: Position) -> list[str]:
    """What each index shows, as text."""
    return [text_at(position, at) for at in range(len(position._codes))]


def text_at(position: Position, at: int) -> str:
    if isinstance(position, LevelPosition) and (reading := position._readings.get(at)):
        return "*" * reading.on_mine + str(reading)
    return _TEXTS[position._codes[at]]


def told_counts(position: Position) -> Iterator[tuple[Count, Reading]]:
    plan = plan_of(position)
    for name, count in zip(plan.count_names, plan.counts, strict=True):
        yield count, reading_of(position, name)


def general_system(position: Position) -> System:
    """Each clue that touches a hidden cell, and each that touches none but is wrong."""
    plan, readings = plan_of(position), readings_of(position)
    plan.check_run_rules(readings.__getitem__)
    hidden, known = position._where(HIDDEN, FLAG), position._where(MINE)
    is_hidden, is_known = (flags_of(cells, plan.shape.size) for cells in (hidden, known))
    clues = []
    for name in paced(sorted(readings)):
        reading = readings[name]
        among = plan.counted(name, reading.on_mine)
        cells = tuple([at for at in among if is_hidden[at]])
        mines = [at for at in among if is_known[at]] if known else []
        if reading.together is None:
            clue = Clue(name, cells, reading.mines - len(mines))
        else:
            clue = narrowed(plan.clue(name, reading), set(cells), set(mines))
        if clue.cells or clue.mines or clue.bans:
            clues.append(clue)
    left = None if position.total is None else position.total - known.bit_count()
    return System(clues, hidden, left)
