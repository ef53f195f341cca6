"""Grids with no header. The same symbol means different things to different programs.

Every dialect that knows all of a grid's symbols gives a reading. Readings that cannot be a board
are set aside, and if those left differ, the caller has to choose.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mines.board.cells import neighbours
from mines.board.position import (
    CLUES,
    FLAG,
    HIDDEN,
    MINE,
    UNNUMBERED,
    cells_with,
    from_code_rows,
    grid_under,
)
from mines.constraints.rules import apply_rules
from mines.constraints.system import Impossible
from mines.deadline import Deadline
from mines.errors import InvalidInput
from mines.formats import lists, margins, table
from mines.formats.document import Document, layout_of
from mines.formats.lines import DIGITS, Line, Row, decode_rows, has_words, title_of
from mines.solve.seam import easy_moves


class Dialect(NamedTuple):
    format: str
    meaning: str
    symbols: Mapping[str, int]
    is_layout: bool = False


def _all(symbols: str, code: int) -> dict[str, int]:
    """Each space-separated symbol means `code`. An empty spreadsheet cell is as good as a dot."""
    return dict.fromkeys(symbols.split() + [""] * ("." in symbols), code)


_MS_VIEW = _all("10 12 18", HIDDEN) | {"11": FLAG, "14": UNNUMBERED} | _all("15 16", MINE)
_VIEW = _all("# ? h u _ ⬜ ⬛ 🟦", HIDDEN) | _all("f 🚩", FLAG) | _all("* x 9 💣 💥", MINE)
_TRUTHS = _all("0 false False", HIDDEN) | _all("1 true True", MINE)
_MARKS = _all("* x m 💣", MINE)

DIALECTS = (
    Dialect(
        "grid", "* is a known mine and . is zero", DIGITS | _VIEW | _all(".", 0) | {"+": UNNUMBERED}
    ),
    Dialect("checkio", "-1 is hidden", DIGITS | {"-1": HIDDEN, "9": MINE}),
    Dialect("ms-toollib", "10 is hidden", DIGITS | _MS_VIEW),
    Dialect("ms-toollib", "-1 is a mine", DIGITS | {"-1": MINE}, is_layout=True),
    Dialect("minesweepr", ". is zero and x is hidden", DIGITS | {".": 0, "x": HIDDEN, "*": MINE}),
    Dialect(
        "dots",
        ". or an empty cell is hidden",
        DIGITS | _all(".", HIDDEN) | _MARKS | {"f": FLAG, "9": MINE},
    ),
    Dialect("tatham-text", "* is a flag", DIGITS | {"-": 0, "?": HIDDEN, "*": FLAG, "!": MINE}),
    Dialect("mine-map", "1 is a mine", _TRUTHS, is_layout=True),
    Dialect(
        "mine-map", "each mark is a mine", _all(". - _ o", HIDDEN) | _MARKS | {"#": MINE}, True
    ),
    Dialect("mine-map", "each mark is a mine", {"0": HIDDEN} | _MARKS, is_layout=True),
    Dialect(
        "numbers", "a layout with its numbers", DIGITS | _all(". -", 0) | _MARKS | {"9": MINE}, True
    ),
)
FORMATS = tuple(dict.fromkeys(dialect.format for dialect in DIALECTS))

_Reading = tuple[Dialect, Document]


def read(lines: Sequence[Line], format: str | None = None) -> Document:
    begins = next((n for n, line in enumerate(lines[:20]) if _opens_list(line)), None)
    if begins is not None and all(map(_is_preamble, lines[:begins])):
        titles, rows = lines[:begins], lists.rows_in(lines[begins:])
    else:
        titles, body = margins.grid_lines(lines)
        rows = table.rows_in(body)
    if not rows:
        raise lines[0].error("there is no board here")

    used = {cell.lower() for row in rows for cell in set(row.cells)}
    dialects = [dialect for dialect in DIALECTS if format in (None, dialect.format)]
    # If none fits, the dialect that knows most of the symbols has the most useful complaint.
    dialects.sort(key=lambda dialect: len(used - dialect.symbols.keys() - {""}))
    readings: list[_Reading] = []
    complaints: list[InvalidInput] = []
    for dialect in dialects:
        if not complaints + readings or used - {""} <= dialect.symbols.keys():
            try:
                readings.append((dialect, _reading(dialect, rows, used)))
            except InvalidInput as complaint:
                complaints.append(complaint)
    if not readings:
        raise complaints[0]
    return replace(_choose(readings), title=title_of(titles))


def _opens_list(line: Line) -> bool:
    return bool(lists.OPENING.match(line.text[:200]))


def _is_preamble(line: Line) -> bool:
    return line.text.lstrip().startswith("#") or has_words(line)


def _reading(dialect: Dialect, rows: Sequence[Row], used: set[str]) -> Document:
    """Empty rows and columns round a spreadsheet are padding, unless they can be cells."""
    core = table.without_padding(rows) if "" in used and used - {"", *_MARKS} else None
    if core is None:
        return _decode(dialect, rows)
    if dialect.format == "dots" or used.isdisjoint("0."):
        with suppress(InvalidInput):
            return _decode(dialect, rows)
    return _decode(dialect, core)


def _decode(dialect: Dialect, rows: Sequence[Row]) -> Document:
    codes = decode_rows(rows, dialect.symbols)
    if dialect.is_layout:
        return Document(layout=layout_of(codes))
    if dialect.format == "grid":
        _check_plain_grid(rows, codes)
    return Document(position=from_code_rows(codes))


def _check_plain_grid(rows: Sequence[Row], codes: Sequence[bytes]) -> None:
    """Refuse what is more likely some other dialect, where misreading it could call a mine safe."""
    hits = 0
    for r, row in enumerate(rows):
        for c, cell in enumerate(row.cells):
            if cell in ("x", "X") and (hits := hits + 1) > 1:
                raise row.error("X is the one mine that was hit; write * for a known mine", c)
            if cell in ("", "."):
                near = neighbours((r, c), len(codes), len(codes[0]))
                if any(codes[i][j] == HIDDEN for i, j in near):
                    cause = "a blank beside a hidden cell may be a zero or hidden; write 0 or #"
                    raise row.error(cause, c)


def _choose(readings: list[_Reading]) -> Document:
    choices: dict[Document, Dialect] = {}
    for dialect, document in readings:
        choices.setdefault(document, dialect)
    left = [document for document in choices if _is_a_game(document)] or list(choices)
    if len(left) > 1:
        # If none is possible, any will do: the solver is going to name the contradiction.
        left = list(filter(_is_possible, left)) or left[:1]
    if len(left) > 1:
        ways = " or ".join(f"--format {choices[d].format} ({choices[d].meaning})" for d in left)
        raise InvalidInput(f"this grid can be read in more than one way; choose {ways}")
    return left[0]


def _is_possible(document: Document) -> bool:
    """Whether the fast rules see nothing wrong. A full proof would not be linear."""
    try:
        if document.position:
            apply_rules(easy_moves(document.position)[1], Deadline())
    except Impossible:
        return False
    return True


def _is_a_game(document: Document) -> bool:
    """A layout has a safe cell. A position has something to decide, and clues unless it is new."""
    if document.layout:
        return len(document.layout.mines) < document.layout.rows * document.layout.cols
    position = document.view()
    hidden = cells_with(position, HIDDEN)
    return bool(hidden and (cells_with(position, *CLUES) or hidden == grid_under(position).full))
