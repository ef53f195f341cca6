"""Grids with no header. The same symbol means different things to different people.

So the symbols are unknowns. Each way to cut the text into cells, with each legend that its symbols
allow, is a reading. Those that break the rules of the game are set aside, and if the rest differ,
the caller has to choose.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, cells_with, from_code_rows
from mines.errors import InvalidInput
from mines.formats.document import Document, layout_of
from mines.formats.lines import Line, Row, decode_rows, has_words, title_of
from mines.formats.options import ReadOptions
from mines.formats.sniff import dressing, fitness, lists, margins, minizinc, table
from mines.formats.sniff.heading import Heading, heading_of, splits, worded_total
from mines.formats.sniff.legend import (
    BLANK,
    HIDDEN_MINE,
    HIT,
    IN_A_VIEW,
    Legend,
    legends,
    reads_as_words,
)
from mines.formats.sniff.named import NAMED, how_to_choose

_AS_SEEN = bytes.maketrans(bytes([HIDDEN_MINE]), bytes([HIDDEN]))
_AS_LAID = bytes.maketrans(bytes([HIDDEN_MINE, FLAG]), bytes([MINE, HIDDEN]))


class _Cut(NamedTuple):
    """One way to see the text as rows of cells."""

    rows: list[Row]
    heading: Heading = Heading()
    by_column: bool = False  # whether spaces were taken as cells, with no frame to vouch for it
    wants: str = ""  # "layout" or "view", if the dressing shows which


class _Reading(NamedTuple):
    document: Document
    legend: Legend
    cut: _Cut


def read(lines: Sequence[Line], options: ReadOptions) -> Document:
    """`lines` may have lines of spaces. `format` names a legend, and `symbols` is part of one."""
    format, given = options.format, options.symbols
    titles, cuts = _cuts(lines, given)
    readings: list[_Reading] = []
    complaints: list[InvalidInput] = []
    for cut in cuts:
        for legend in _legends(cut, format, given):
            try:
                readings.append(_Reading(_decoded(cut, legend, format, given), legend, cut))
            except InvalidInput as complaint:
                complaints.append(complaint)
    if not readings:
        raise complaints[0]
    chosen = _choose(readings)
    document = replace(chosen.document, title=title_of(titles), notes=_notes(chosen, format, given))
    last_row = chosen.cut.rows[-1].line.number
    footers = [line for line in lines if line.number > last_row]
    for side, margin in ("above", titles), ("below", footers):
        if (total := worded_total(margin)) is not None:
            return _with_worded_total(document, total, side)
    return document


def _cuts(lines: Sequence[Line], given: Mapping[str, int]) -> tuple[Sequence[Line], list[_Cut]]:
    """The titles, and the ways to cut what is below them. The first is the plainest."""
    filled = [line for line in lines if line.text.strip(" ")]
    if minizinc.is_data(filled):
        rows, total = minizinc.rows_in(filled)
        return [], [_Cut(rows, Heading(total), wants="view")]
    plain, is_layout = dressing.undressed(filled)
    begins = next((n for n, line in enumerate(plain[:20]) if lists.opens(line)), None)
    if begins is not None and all(map(_is_preamble, filled[:begins])):
        return filled[:begins], [_Cut(lists.rows_in(filled[begins:]))]

    plain, inside = dressing.unframed(plain)
    titles, body = margins.grid_lines(
        plain, partial(reads_as_words, given=given) if given else has_words
    )
    spaces = [line for line in lines if not line.text.strip(" ")]
    cuts = []
    for above, below in splits(body):
        # A frame's rows are cut by column, if they have a blank cell and only a ruler is outside.
        framed = (
            dressing.framed_rows(inside) if inside and len(below) - len(inside) in (0, 1) else []
        )
        if any(BLANK in row.cells for row in framed) and _only_a_ruler(below, inside):
            options = [(framed, False)]
        else:
            options = [(table.rows_in(below), False), (dressing.column_rows(below, spaces), True)]
        for rows, by_column in options:
            if rows and (heading := heading_of(above, rows)) is not None:
                cuts += [_Cut(rows, heading, by_column, "layout" * is_layout)]
    cuts = [cut for cut in cuts if not cut.by_column or _has_blank_cells(cut)]
    if not cuts:
        raise filled[0].error("there is no board here")
    # Where a grid is even as it stands, or below its heading, that has the most useful complaint.
    cuts.sort(key=lambda cut: (cut.by_column, len({len(row.cells) for row in cut.rows}) > 1))
    padded = [core for cut in cuts if (core := _without_padding(cut))]
    return titles, cuts + padded


def _is_preamble(line: Line) -> bool:
    return line.text.lstrip().startswith("#") or has_words(line)


def _only_a_ruler(body: Sequence[Line], inside: Sequence[Line]) -> bool:
    return all(line in inside or table.is_ruler(line) for line in body)


def _has_blank_cells(cut: _Cut) -> bool:
    """Spaces are cells only if they are more than an even indent, or the gaps between cells."""
    gaps = {tuple(map(bool, row.cells)) for row in cut.rows}
    return len(gaps) > 1


def _without_padding(cut: _Cut) -> _Cut | None:
    """Empty rows and columns round a spreadsheet, if the grid has its own symbols for cells."""
    used = _used(cut)
    if cut.by_column or BLANK not in used or len(used) < 3:
        return None
    core = table.without_padding(cut.rows)
    return cut._replace(rows=core) if core else None


def _used(cut: _Cut) -> set[str]:
    return {cell.lower() for row in cut.rows for cell in set(row.cells)}


def _legends(cut: _Cut, format: str | None, given: Mapping[str, int]) -> Iterator[Legend]:
    """There is always one, if only to complain of a symbol that it lacks."""
    used = _used(cut)
    if format:
        found = [
            whole._replace(codes={**whole.codes, **given})
            for name, _, whole in NAMED
            if name == format
        ]
        found.sort(key=lambda legend: len(used - legend.codes.keys()))
    else:
        found = list(legends(used, given, cut.wants == "layout"))
        found = [legend for legend in found if not (legend.is_layout and cut.wants == "view")]
    known = {symbol: codes[0] for symbol, codes in IN_A_VIEW.items()}
    yield from found or [Legend({**known, **given})]


def _decoded(cut: _Cut, legend: Legend, format: str | None, given: Mapping[str, int]) -> Document:
    rows, total = cut.rows, cut.heading.total
    spellings = {cell for row in rows for cell in set(row.cells)}
    also = {cell: legend.codes[cell.lower()] for cell in spellings if cell.lower() in legend.codes}
    codes = decode_rows(rows, {**legend.codes, **also}, advice="; --symbols gives a legend")
    if cut.by_column:
        _check_blanks(rows, legend)
    if legend.is_layout:
        return Document(layout_of(codes)).completed(total, None, False)
    blank_zeros = {symbol for symbol, code in legend.codes.items() if code == 0} - {"0", *given}
    if format in (None, "grid") and not legend.has_a_plain_zero:
        fitness.check_zeros(rows, codes, blank_zeros)
    position = from_code_rows([row.translate(_AS_SEEN) for row in codes], total)
    if any(HIDDEN_MINE in row for row in codes):
        layout = layout_of([row.translate(_AS_LAID) for row in codes])
        begun = cells_with(position, *CLUES, UNNUMBERED, MINE, FLAG)
        return Document(layout, position if begun else None).completed(
            len(layout.mines), None, False
        )
    marks = [cell for cell in spellings if cell.lower() in HIT and also[cell] == MINE]
    hits = [
        (r, c)
        for r, row in enumerate(rows if marks else ())
        for c, cell in enumerate(row.cells)
        if cell in marks
    ]
    return Document(position=position, hit=hits[0] if len(hits) == 1 else None)


def _check_blanks(rows: Sequence[Row], legend: Legend) -> None:
    """A row that is merely short must not be filled out with blanks."""
    code = legend.codes.get(BLANK, HIDDEN)
    trimmed = len({len(row.line.text) for row in rows}) > 1
    if list(legend.codes.values()).count(code) > 1 or (trimmed and code != 0):
        raise rows[0].error("the rows are of different lengths")


def _choose(readings: list[_Reading]) -> _Reading:
    """Each test sets readings aside, unless it would leave none."""
    choices: dict[Document, _Reading] = {}
    for reading in sorted(readings, key=lambda reading: reading.legend.doubles):
        choices.setdefault(reading.document, reading)
    left = list(choices.values())
    tests: list[Callable[[_Reading], bool]] = [
        lambda reading: fitness.is_a_game(reading.document),
        lambda reading: fitness.can_be(reading.document.position),
        lambda reading: not reading.legend.doubles,
        # Dashes and numbers that are right in every cell are a solved board, as games print it.
        lambda reading: reading.legend.is_layout and "-" in reading.legend.codes,
    ]
    for test in tests:
        if len(left) > 1:
            passed = list(filter(test, left))
            # If none is possible, any will do: the solver is going to name the contradiction.
            left = passed or (left[:1] if test is tests[1] else left)
    if len(left) == 1:
        return left[0]
    ways = dict.fromkeys(how_to_choose(_in_use(reading)) for reading in left)
    if len(ways) == 1:
        sizes = " or ".join(f"{len(r.cut.rows)} x {len(r.cut.rows[0].cells)}" for r in left)
        raise InvalidInput(f"this grid may be {sizes}; write a symbol in every cell, and no more")
    raise InvalidInput(f"this grid can be read in more than one way; choose {' or '.join(ways)}")


def _in_use(reading: _Reading) -> Legend:
    return reading.legend._replace(codes={s: reading.legend.codes[s] for s in _used(reading.cut)})


def _notes(reading: _Reading, format: str | None, given: Mapping[str, int]) -> tuple[str, ...]:
    legend, rows = _in_use(reading), reading.cut.rows
    notes = [reading.cut.heading.note]
    if not format and (inferred := [s for s in legend.unusual() if s not in given]):
        kind = "layout" if legend.is_layout else "position"
        notes.append(
            f"read as a {len(rows)} x {len(rows[0].cells)} {kind}, with the symbols "
            f"{legend.spelled(inferred)}"
        )
    return tuple(filter(None, notes))


def _with_worded_total(document: Document, total: int, side: str) -> Document:
    position = document.position
    if position is None or position.total is not None:
        return document
    if cells_with(position, FLAG, MINE):
        note = f"the {total} {side} the grid may be the mines left, so it is not used; give --total"
    else:
        note, position = (
            f"took the {total} {side} the grid as the number of mines",
            position.with_total(total),
        )
    return replace(document, position=position, notes=(*document.notes, note))
