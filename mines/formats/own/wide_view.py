"""A view in text format 3, whose numbers may be wider than a character. It is typed as it is drawn.

A number is of the usual kind, unless it has another's tag (`2X`, `-7:my-kind`) or a text that only
one kind has (`~2`).
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from mines.board.cells import Cell, brief
from mines.board.position import UNNUMBERED, Position, aligned
from mines.board.rule import CLASSIC, NumberKind, Reading, every_rule, number_kind
from mines.errors import InvalidInput
from mines.formats.lines import Line, Row, symbol_row
from mines.formats.own.sections import is_an_entry

LONGEST_NUMBER = 1000
"""In characters. Python itself refuses to read an integer of a few thousand digits."""

_EDGES = ' \t,;|"'
_SPACED_CELL = re.compile(r'[^\s,;|"]+(?:,[0-9][^\s,;|"]*)*')  # a comma may join a number's parts
_CSV_CELL = re.compile(r'(?<=")[^",][^"]*(?=")|[^",]+')
_TAGGED = re.compile(r"(.+?)(?::(.+)|([A-Z]'?))")


def cell_rows(lines: Sequence[Line], cols: int | None) -> list[Row]:
    """Spaces part the cells if any row has some, or else commas do. With neither, each character
    is a cell.
    """
    inner = "".join(line.text.strip(_EDGES) for line in lines)
    if cols == 1 or re.search(r"[\s;|]", inner):
        return [Row(line, _SPACED_CELL.findall(line.text)) for line in lines]
    if "," in inner:
        return [Row(line, _CSV_CELL.findall(line.text.strip())) for line in lines]
    return list(map(symbol_row, lines))


def symbols_in(rows: Sequence[Row], symbols: Mapping[str, int]) -> dict[str, int]:
    """The `symbols`, with a code for each other cell that may be a number."""
    cells = {cell for row in rows for cell in row.cells}
    return {**symbols} | {cell: UNNUMBERED for cell in cells if cell.lower() not in symbols}


def numbers_in(rows: Sequence[Row], symbols: Mapping[str, int]) -> Iterator[tuple[Cell, str]]:
    """The place and the text of each cell that is not one of the `symbols`, or is a digit."""
    for r, row in enumerate(rows):
        for c, cell in enumerate(row.cells):
            if cell.isdigit() or cell.lower() not in symbols:
                yield (r, c), cell


def reading_in(text: str, usual: str) -> Reading:
    if len(text) > LONGEST_NUMBER:
        raise InvalidInput(f"a number may have up to {LONGEST_NUMBER:,} characters")
    kind, number = number_kind(usual), text
    if reading := kind.parse(text):
        return reading
    if tagged := _TAGGED.fullmatch(text):
        kind, number = number_kind(tagged[2] or tagged[3]), tagged[1]
    reading = kind.parse(number) if tagged else next(_told_by_their_text(text), None)
    if reading is None or kind.is_on_mines:
        raise InvalidInput(
            f"{brief(text)} is neither a {kind.name} number nor one of # F * + -"
            + _ADVICE.get(kind.name, "")
        )
    return reading


_ADVICE = {
    CLASSIC: "; if it is of another kind, name that under 'numbers:'",
    "walls": "; write its parts as 1,3 with spaces between the cells",
    "sight-difference": "; give its direction, as 2^ (vertical) or 2> (horizontal)",
}


def _told_by_their_text(text: str) -> Iterator[Reading]:
    for kind in every_rule().values():
        if isinstance(kind, NumberKind) and not (kind.tag or kind.is_on_mines):
            reading = kind.parse(text)
            if reading and kind.text(reading) == text:
                yield reading


def is_read_back(position: Position) -> bool:
    """Whether each number's text gives that number. One of a user's own kind may not."""
    plan = position.plan
    for reading in {r for at, r in position.readings.items() if at < plan.shape.size}:
        try:
            text = plan.text(reading)
            if not _SPACED_CELL.fullmatch(text) or reading_in(text, plan.numbers) != reading:
                return False
        except ValueError:  # an InvalidInput, or a number too long for Python to write
            return False
    return True


def lines(position: Position) -> list[str]:
    rows = position.text_rows()
    is_narrow = all(len(text) == 1 for row in rows for text in row)
    written = list(map("".join, rows)) if is_narrow else aligned(rows)
    if any(map(is_an_entry, written)):  # such as a row that begins with low:my-kind
        return [f"| {line}" for line in written]
    return written
