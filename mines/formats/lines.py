"""Lines of text that know their place, and the rows of cells on them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from mines.board.cells import Cell, brief
from mines.board.grid import check_solvable_size
from mines.errors import InvalidInput

MAX_CHARACTERS = 64 * 2**20
"""The most text in one board. A collection may hold any number of boards."""

LINE_COST = 12
"""What each line adds towards MAX_CHARACTERS besides its text, for the memory that it takes."""

GLANCE = 200
"""How many characters show what kind of line it is. Matching all of a huge line would be slow."""

BLANK = " "
"""The cell in which nothing is written."""

DIGITS = {str(number): number for number in range(9)}

CELL = re.compile(r"[^\s,;|\"']+")
"""One cell among any mix of separators."""

SYMBOL = re.compile(CELL.pattern.removesuffix("+"))
"""One character of such a cell."""

_WORD = re.compile(r"[^\W\d_]{2,}")
_SYMBOL_WORD = re.compile(r"[fhimoux]+|true|false", re.I)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")
_WHOLE_FLOAT = re.compile(r"-?[0-9]{1,2}\.0*|-?[0-9](\.[0-9]*)?e[-+]?0{0,2}[01]", re.I)
_HEX = re.compile(r"\s*+[0-9][0-9a-f\s]*", re.I)
DECORATION = re.compile(r"\s*(//|```|~~~|={3}|sep=|[0-9]{4}-[0-9]{2}-[0-9]{2})")
# Word processors' dashes and quotes become ASCII. Invisible marks and emoji keycaps are deleted.
_TIDY = str.maketrans(
    "\u2212\u2013\u201c\u201d\u2018\u2019", "--\"\"''", "\ufeff\u200b\ufe0f\u20e3\x1a"
)


class Line(NamedTuple):
    number: int
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def error(self, cause: str, offset: int | None = None) -> InvalidInput:
        """An error at this line, and at the character `offset` or else its first."""
        offset = self.indent if offset is None else offset
        return InvalidInput(f"line {self.number}, column {offset + 1}: {cause}")

    def integer(self, text: str, what: str) -> int:
        if not re.fullmatch(r"\s*[-+]?[0-9]{1,18}\s*", text):
            cause = f"{what} must be a whole number of up to 18 digits, not {brief(text.strip())}"
            raise self.error(cause, max(self.text.rfind(text.strip()), 0))
        return int(text)

    def pair(self, text: str, what: str) -> tuple[int, int]:
        """Two integers, with any separator and any brackets."""
        parts = CELL.findall(text.strip(" \t()[],;"))
        if len(parts) != 2:
            raise self.error(f"{what} must be a row and a column, not {brief(text.strip())}")
        return self.integer(parts[0], "a row"), self.integer(parts[1], "a column")


class Row(NamedTuple):
    """The cells written on a line, from the character `offset` on."""

    line: Line
    cells: Sequence[str]
    offset: int = 0

    def error(self, cause: str, column: int = 0) -> InvalidInput:
        at = end = self.offset
        for cell in islice(self.cells, column + 1):
            at = max(self.line.text.find(cell, end), at)
            end = at + len(cell)
        return self.line.error(cause, at)


@contextmanager
def at_line(line: Line) -> Iterator[None]:
    """Give the line to an error from code that knows nothing of files."""
    try:
        yield
    except InvalidInput as error:
        raise line.error(str(error)) from None


def tidy(text: str) -> str:
    """Remove a terminal's colours, and put typographic characters in their plain forms."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if text.isascii() and "\x1a" not in text:
        return text
    return unicodedata.normalize("NFKC", text).translate(_TIDY)


def has_words(line: Line) -> bool:
    """Whether the line reads as a title, a comment or a divider, and not as cells."""
    if _HEX.fullmatch(line.text):
        return False
    words = (match[0] for match in _WORD.finditer(line.text))
    return bool(DECORATION.match(line.text)) or not all(map(_SYMBOL_WORD.fullmatch, words))


def title_of(lines: Sequence[Line]) -> str:
    named = (line.text.strip(' \t#,;"') for line in lines if not DECORATION.match(line.text))
    return next(named, "")


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InvalidInput(f"one board is past the limit of {MAX_CHARACTERS // 2**20} MiB")


def readable(text: str) -> str:
    """Refuse to write what could not be read back."""
    check_length(len(text.encode(errors="replace")) + LINE_COST * text.count("\n"))
    return text


def one_line(title: str) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in title).split())


def whole(cell: str) -> str:
    """A whole number that was saved as a float, such as 1.0 or 1.000e+00, as its digits."""
    if len(cell) > 1 and _WHOLE_FLOAT.fullmatch(cell) and float(cell).is_integer():
        return str(int(float(cell)))
    return cell


def only_place(rows: Sequence[Sequence[str]], symbol: str) -> Cell | None:
    """The cell that has this symbol, in upper or lower case, if exactly one does."""
    marked = [(r, row) for r, row in enumerate(rows) if symbol in row or symbol.upper() in row]
    places = [(r, c) for r, row in marked for c, cell in enumerate(row) if cell.lower() == symbol]
    return places[0] if len(places) == 1 else None


def symbol_row(line: Line) -> Row:
    """A row whose cells are single characters, whatever stands between them."""
    return Row(line, "".join(CELL.findall(line.text)))


def decode_rows(
    rows: Sequence[Row], symbols: Mapping[str, int], cols: int | None = None, advice: str = ""
) -> list[bytes]:
    """Turn a rectangle of symbols into codes. Capitals mean the same, unless they are listed."""
    width = len(rows[0].cells) if cols is None else cols
    table = {symbol.upper(): code for symbol, code in symbols.items()} | dict(symbols)
    decoded = []
    for r, row in enumerate(rows):
        if len(row.cells) != width or not width:
            expected = "row 0 has" if r or cols is None else "the header says"
            raise row.error(f"row {r} has {len(row.cells)} cells, but {expected} {width}", width)
        if not r:
            check_solvable_size(len(rows), width)
        try:
            decoded.append(bytes(map(table.__getitem__, row.cells)))
        except KeyError as error:
            [cell] = error.args
            known = " ".join(symbol for symbol in symbols if symbol != BLANK and symbol.isascii())
            what = f"unknown symbol {brief(cell)}" if cell.strip() else "an empty cell"
            cause = f"{what}; expected one of {known}{advice}"
            raise row.error(cause, row.cells.index(cell)) from None
    return decoded


def decode_block(
    header: Line, lines: Sequence[Line], symbols: Mapping[str, int], rows: int, cols: int
) -> list[bytes]:
    """As `decode_promised`, where each character is a cell."""
    return decode_promised(header, list(map(symbol_row, lines)), symbols, rows, cols)


def decode_promised(
    header: Line, given: Sequence[Row], symbols: Mapping[str, int], rows: int, cols: int
) -> list[bytes]:
    """Decode exactly the rows and columns that a header has promised."""
    if len(given) != rows or not rows:
        place = given[rows].line if len(given) > rows else header
        raise place.error(f"{rows} rows are promised, but {len(given)} are given")
    return decode_rows(given, symbols, cols)


def encode_rows(rows: Sequence[bytes], symbols: str) -> list[str]:
    """Write code n as the nth character of `symbols`."""
    table = bytes.maketrans(bytes(range(len(symbols))), symbols.encode())
    return [row.translate(table).decode() for row in rows]
