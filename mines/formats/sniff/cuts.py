"""Each way to cut lines into cells. Whether a blank is a cell or padding is left open."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, takewhile, zip_longest
from math import gcd
from typing import NamedTuple

from mines.board.position import HIDDEN
from mines.formats.lines import BLANK, CELL, MAX_CHARACTERS, Line, Row, symbol_row, whole
from mines.formats.sniff.frames import Block
from mines.words import listing

_LONG_CELL = re.compile(r"-?[0-9]{1,2}|true|false", re.I)
_PITCHES = (1, 2, 3, 4)  # how many text columns apart cells may stand
_MARKS_THAT_SHOW_A_PITCH = 16  # fewer may all lie an even number of columns apart by chance
_MOST_PADDING = 10  # cells, at each side

# Editors trim the ends of lines. Losing hidden cells that way could make other cells look safe, but
# losing zeros could not. So a space may mean a hidden cell only where the board's edge is visible.
_ZERO, _ZERO_OR_HIDDEN = (0,), (0, HIDDEN)


class Parse(NamedTuple):
    """One way to see a text as rows of cells."""

    rows: list[Row]
    spaces: tuple[int, ...] = ()  # the codes that a space may have, if spaces are cells
    reaches_the_edge: bool = False  # whether it has every cell up to a visible edge
    dressing: tuple[str, ...] = ()  # what was taken to be no part of the grid, in words
    has_a_ruler: bool = False
    total: int | None = None
    note: str = ""
    kind: str = ""  # "layout" or "view", if the dressing shows which

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0].cells)

    @property
    def is_even(self) -> bool:
        return len({len(row.cells) for row in self.rows}) == 1

    @property
    def has_dividers(self) -> bool:
        """The dressing names them first, or else begins with an empty string."""
        return any(self.dressing[:1])

    def words(self, noun: str = "") -> str:
        taken = listing(filter(None, self.dressing))
        return f"{self.size[0]} x {self.size[1]} {noun}".strip() + (taken and f" (with {taken})")


def cuts(block: Block, texts: Mapping[int, str], is_sized: bool = False) -> Iterator[Parse]:
    """`texts` has the file's lines by number, and `is_sized` says that the size is known."""
    closed_up = Parse(_words(block.lines))
    words = set().union(*(row.cells for row in closed_up.rows))
    delimiter = next((d for d in ",;\t|" if any(d in text for _, text in block.lines)), "")
    if delimiter or not words:
        yield from _at_delimiters(block.lines, delimiter, closed_up) if words else ()
        return
    # Where mines are scattered among spaces, the spaces are cells, and must not be closed up.
    is_bare = re.fullmatch(r"[^0]|\*[0-8f]*", "".join(sorted(set("".join(words)))), re.I)
    if not is_bare or len({CELL.sub("x", text.rstrip()) for _, text in block.lines}) == 1:
        yield closed_up
    has_long_cells = closed_up.is_even and _are_cells(words) and max(map(len, words)) > 1
    area = max(len(block.lines), len(texts)) * max(len(line.text) for line in block.lines)
    if not has_long_cells and area <= MAX_CHARACTERS:
        # Where rows have labels or sides, a blank line is no row.
        yield from _by_column(block, {} if block.left else texts, is_sized or block.is_framed)


def _are_cells(words: set[str]) -> bool:
    return all(len(word) == 1 or _LONG_CELL.fullmatch(word) for word in words)


def _words(lines: Sequence[Line]) -> list[Row]:
    """The cells that are written, with whatever stands between them closed up."""
    rows = [Row(line, cells) for line in lines if (cells := CELL.findall(line.text))]
    words = set().union(*(row.cells for row in rows))
    floats = {word for word in words if whole(word) != word}
    # Alone on its line, 1.0 may be three cells.
    if floats and (rows[0].cells[1:] or "e" in min(floats).lower()):
        return [row._replace(cells=list(map(whole, row.cells))) for row in rows]
    if all(len(row.cells) == 1 for row in rows):
        if {word.lower() for word in words}.isdisjoint(["-1", "true", "false"]):
            return [symbol_row(row.line) for row in rows]
    elif len(rows) == 1 and len(set(map(len, words))) == 1 and not _are_cells(words):
        return [Row(rows[0].line, word) for word in rows[0].cells]  # minesweepr's, on one line
    return rows


def _at_delimiters(lines: Sequence[Line], delimiter: str, closed_up: Parse) -> Iterator[Parse]:
    """An empty field is a cell. Empty fields may be padding only as whole rows and columns."""
    fields = [[whole(f.strip(" \"'")) or BLANK for f in text.split(delimiter)] for _, text in lines]
    spellings = set().union(*fields)
    # The patterns that the rows have, with a 1 for each filled field and a 0 for each empty one.
    filled = {bytes(map(BLANK.__ne__, row)).rstrip(b"\0") for row in fields}
    has_gaps = len(filled - {b""}) > 1 and any(0 in row for row in filled) and delimiter != "\t"
    holds_places = _are_cells(spellings) or has_gaps or (b"" in filled and delimiter == "|")
    if holds_places:
        yield Parse(list(map(Row, lines, fields)), reaches_the_edge=delimiter == "|")
    if not holds_places or (BLANK in spellings and len(spellings) > 2 and len(filled - {b""}) == 1):
        yield closed_up


def _by_column(block: Block, texts: Mapping[int, str], is_bounded: bool) -> Iterator[Parse]:
    """Parses in which a space is a cell, since every cell has a text column of its own.

    The pitch is the distance between those columns. `is_bounded` says that the size is known, or
    that there is a frame.
    """
    lines, length = block.lines, max(len(line.text) for line in block.lines)
    columns = zip_longest(*(line.text for line in lines), fillvalue=" ")
    counts = [len(lines) - column.count(" ") for column in columns]
    marks = [at for at, marked in enumerate(counts) if marked]  # the columns that are not blank
    step = gcd(*(at - marks[0] for at in marks))
    is_a_map = bool(re.fullmatch(r"\D", "".join(set().union(*(t for _, t in lines)) - {" "})))
    has_gaps = sum(counts) < len(lines) * ((marks[-1] - marks[0]) // (step or 1) + 1)

    # Where lines are not trimmed, a row of blanks is as long as the others. Elsewhere it is empty.
    above = _blank_lines(texts, lines[0].number, way=-1)
    *stretches, below = (_blank_lines(texts, line.number, way=1) for line in lines)
    among = list(chain(*stretches))
    spaces = [line for line in above + among + below if line.text]
    ends = [e + among for e in (above, below) if e and (has_gaps or block.ruler or e[0].text)]
    trimmed = [[], *filter(None, [among]), *ends]  # each choice of blank lines to take as rows
    is_flush = all(len(line.text) == length for line in (*lines, *spaces))
    has_edge = is_flush and (is_bounded or any(t[-1] == " " for _, t in (*lines, *spaces)))
    is_solid = not (has_gaps or is_a_map or spaces)
    shows_pitch = step and (is_solid or sum(counts) >= _MARKS_THAT_SHOW_A_PITCH)

    def cut(blanks: list[Line], at: range, codes: tuple[int, ...], to_edge: bool = False) -> Parse:
        ordered = sorted([*lines, *blanks]) if blanks else lines
        rows = [Row(it, it.text.ljust(at.stop)[at.start : at.stop : at.step]) for it in ordered]
        return Parse(rows, spaces=codes, reaches_the_edge=to_edge)

    if ruled := _under_the_ruler(block, marks):
        if has_edge or block.left:
            yield cut(spaces, ruled, _ZERO_OR_HIDDEN, to_edge=True)
        yield from (cut(blanks, ruled, _ZERO) for blanks in trimmed)
        return
    for pitch in [step] if shows_pitch else [pitch for pitch in _PITCHES if step % pitch == 0]:
        starts = range(marks[0], min(block.left, marks[0]) - 1, -pitch)
        if has_edge and block.is_framed:
            inside = range(starts[-1], length, pitch)
            yield cut([], inside, _ZERO_OR_HIDDEN, to_edge=True)
            if pitch == 1 and starts[1:] and inside[-1] > marks[-1]:  # the frame may stand apart
                yield cut([], inside[1:-1], _ZERO_OR_HIDDEN, to_edge=not is_a_map)
            continue
        # Blank columns at the left may be an indent, but nobody indents by one space. Where the
        # size is known, any at either side may be padding. If the grid has no blank inside it, a
        # blank margin is not taken for its only hidden cells.
        codes, most = _ZERO if is_solid else _ZERO_OR_HIDDEN, _MOST_PADDING if is_bounded else 1
        lefts = starts[-1:] if marks[0] == 1 and has_gaps else {*starts[:2], *starts[-most:]}
        for start in lefts:
            for end in range(length, marks[-1], -pitch)[:most] if has_edge else ():
                yield cut(spaces, range(start, end, pitch), codes, to_edge=has_gaps or not is_a_map)
            for blanks in trimmed:
                yield cut(blanks, range(start, marks[-1] + 1, pitch), _ZERO)


def _under_the_ruler(block: Block, marks: Sequence[int]) -> range | None:
    """The text columns of the cells, if each stands under the end or the start of its label."""
    if block.ruler:
        (start, end), (next_start, next_end) = block.ruler[:2]
        for first, pitch in (end - 1, next_end - end), (start, next_start - start):
            columns = range(first, first + pitch * len(block.ruler), pitch)
            if first >= block.left and all(at in columns for at in marks):
                return columns
    return None


def _blank_lines(texts: Mapping[int, str], number: int, way: int) -> list[Line]:
    """The stretch of blank lines next to a line: above it if `way` is -1, and below it if 1."""
    blank = takewhile(lambda n: n in texts and not texts[n].strip(" "), count(number + way, way))
    return [Line(n, texts[n]) for n in blank]
