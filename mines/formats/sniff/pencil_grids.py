"""Cave and Mosaic: grids of numbers and dashes, which mean what the format's name says they do.

Cave is the `outside` rule with `sight` numbers. A number of Mosaic is a told count of the block
round its cell, and that cell is still hidden.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from mines.bits import bits_of, indices
from mines.board.cells import brief
from mines.board.grid import Grid, grid_of
from mines.board.plan import Plan, block_count
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, Position, position_on
from mines.board.rule import CLASSIC, Reading, refuse_rules
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.lines import BLANK, Line, Row, has_words, title_of
from mines.formats.options import ReadOptions
from mines.formats.sniff import margins
from mines.formats.sniff.cuts import Parse
from mines.formats.sniff.parses import parses
from mines.words import listing

CAVE, MOSAIC = FORMATS = "cave", "mosaic"

_OUTSIDE, _SIGHT = "outside", "sight"
_NUMBER = {CAVE: re.compile("[0-9]{1,7}"), MOSAIC: re.compile("[0-9]")}
_WRITTEN = {HIDDEN: "-", MINE: "*", FLAG: "F", UNNUMBERED: "+"}
_MARKS = {mark.lower(): code for code, mark in _WRITTEN.items()}
_MARKS |= dict.fromkeys([".", "_", "#", BLANK], HIDDEN)
_WITHHELD = "?"  # a clue whose number is not given. In Cave its cell is safe, as every clue's is


def read(lines: Sequence[Line], options: ReadOptions) -> Document:
    """Of the ways to cut the text into cells, the one that gives a puzzle."""
    titles, found = parses(lines, options)
    puzzles: dict[tuple[str, ...], tuple[Parse, Document]] = {}
    complaints = []
    # Editors trim spaces, so they are never taken for cells.
    for parse in (parse for parse in found if not parse.spaces):
        try:
            puzzle = _puzzle(parse, options)
        except InvalidInput as complaint:
            complaints.append(complaint)
            continue
        # Of two that are dressed alike, the first takes a line that gives the size as that. But one
        # number among a row's worth of empty fields is a row, and neither a side nor a total.
        top = parse.rows[0].cells
        if parse.dressing not in puzzles or top.count(BLANK) == len(top) - 1 > 0:
            puzzles[parse.dressing] = parse, puzzle
    if not puzzles:
        raise complaints[0] if complaints else InvalidInput("write a number or - in every cell")
    # A line of dashes that can be a row is one, since a dash is the commonest cell.
    fitting = [it for it in puzzles.values() if not it[0].has_dividers] or list(puzzles.values())
    (parse, document), *rivals = fitting
    if any(rival != document for _, rival in rivals):
        choices = listing((parse.words() for parse, _ in fitting), "or")
        raise parse.rows[0].line.error(f"this grid may be {choices}; give --size")
    has_more_text = sum(map(has_words, lines)) > (1 if title_of(titles) else 0)
    omitted = ("the text round the grid",) if has_more_text else ()
    document = replace(document, title=title_of(titles), omitted=omitted)
    footers = [line for line in lines if line.number > parse.rows[-1].line.number]
    return margins.with_worded_total(document, titles, footers)


def _puzzle(parse: Parse, options: ReadOptions) -> Document:
    _check_widths(parse.rows)
    name, grid = str(options.format), grid_of(*parse.size)
    marks = _MARKS | {_WITHHELD: UNNUMBERED if name == CAVE else HIDDEN} | dict(options.symbols)
    numbers: dict[int, int] = {}
    marked: dict[int, list[int]] = {code: [] for code in _WRITTEN}
    for r, row in enumerate(parse.rows):
        for at, cell in enumerate(row.cells, r * grid.stride):
            if (code := marks.get(cell.lower())) in marked:
                marked[code].append(at)
            elif code in CLUES or _NUMBER[name].fullmatch(cell):
                numbers[at] = int(cell) if code is None else code
            else:
                number = "a number" if name == CAVE else "0 to 9"
                cause = f"unknown symbol {brief(cell)}; expected {number}, or - for no clue"
                raise row.error(cause, at % grid.stride)
    notes = [parse.note] if parse.note else []
    is_withheld = any(_WITHHELD in row.cells for row in parse.rows)
    if name == CAVE and is_withheld and _WITHHELD not in options.symbols:
        if not marked[HIDDEN]:
            raise InvalidInput("say what ? means, with --symbols '?=hidden' or '?=safe'")
        notes.append("took each ? as a cell of the cave whose number is not given")
    position = _position(name, grid, numbers, marked).with_total(parse.total)
    return Document(position=position, notes=tuple(notes), has_a_ruler=parse.has_a_ruler)


def _check_widths(rows: Sequence[Row]) -> None:
    """A line that gives the wrong size has been taken for a row, and is then the odd one out."""
    [(usual, _)] = Counter(len(row.cells) for row in reversed(rows)).most_common(1)
    odd = [row for row in rows if len(row.cells) != usual]
    if odd and odd[0] is rows[0] and len(odd[0].cells) <= 3 and "".join(odd[0].cells).isdigit():
        size = f"{len(rows) - 1} x {usual}"
        if not (odd := odd[1:]):
            raise rows[0].error(f"this is not the size of the grid below it, which is {size}")
    if odd:
        raise odd[0].error(f"this row has {len(odd[0].cells)} cells, but others have {usual}")


def _position(
    name: str, grid: Grid, numbers: Mapping[int, int], marked: Mapping[int, Sequence[int]]
) -> Position:
    opened, known, flags = (bits_of(marked[code]) for code in (UNNUMBERED, MINE, FLAG))
    if name == CAVE:
        plan, opened = _cave(grid), opened | bits_of([*numbers])
        readings = {at: Reading(number, kind=_SIGHT) for at, number in numbers.items()}
    else:
        plan = Plan(grid, tuple([block_count(grid, at) for at in numbers]))
        readings = dict(zip(plan.count_names, map(Reading, numbers.values()), strict=True))
    return position_on(plan, readings, opened=opened, known=known, flags=flags)


def _cave(grid: Grid) -> Plan:
    return Plan(grid, rules=(_OUTSIDE,), numbers=_SIGHT)


def write(document: Document, name: str) -> str:
    """The view, under a line with its size and any total."""
    position = document.view()
    own_rules = {_OUTSIDE, _SIGHT} if name == CAVE else set()
    refuse_rules(position.rule_names - own_rules - {CLASSIC}, f"the {name} format")
    refusal = InvalidInput(f"the {name} format holds only {name.title()} puzzles; use --to json")
    if not isinstance(grid := position.plan.shape, Grid):
        raise refusal
    if name == CAVE:
        numbers = {grid.index(cell): number for cell, number in position.clues.items()}
    else:
        centres = {grid.centre(at): at for at in indices(grid.full)}
        told = position.told_counts()
        numbers = {centres[c.anchor]: r.number for c, r in told if c.anchor in centres}
    unclued = ~bits_of([*numbers])
    marked = {code: list(indices(position.cells_with(code) & unclued)) for code in _WRITTEN}
    if _position(name, grid, numbers, marked) != position.with_total(None):
        raise refusal
    texts = {at: _WRITTEN[code] for code, cells in marked.items() for at in cells} | numbers
    rows = (" ".join(str(texts[at]) for at in grid.in_row(r)) for r in range(grid.rows))
    total = "" if position.total is None else f" {position.total}"
    return "\n".join([f"{grid.rows} {grid.cols}{total}", *rows, ""])
