"""Typing a position: making an empty one, and changing its cells."""

import re
from collections.abc import Sequence

from mines.bits import bits_of
from mines.board.cells import as_size
from mines.board.placing import preset_of_size
from mines.board.position import (
    CLUES,
    FLAG,
    HIDDEN,
    MINE,
    SYMBOLS,
    UNNUMBERED,
    Position,
    position_on,
)
from mines.board.rule import number_kind
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.own.wide_view import reading_in
from mines.formats.stored_rules import reading_of
from mines.render.frames import Marks
from mines.render.sheet import Sheet
from mines.serve.limits import MAX_SITE_CELLS, check_cells
from mines.serve.route import JsonCell, Record
from mines.serve.site import storage
from mines.serve.site.drawing import drawing_of
from mines.workshop.generate_level import blank_level

_CODES = {SYMBOLS[code]: code for code in (MINE, HIDDEN, FLAG, UNNUMBERED)}
_NUMBERED_MINE = re.compile(r"\*([0-9]{1,9})")


def new_position(rows: int, cols: int, shape: str = "square", total: int | None = None) -> Record:
    """A position in which every cell is hidden."""
    check_cells(*as_size(rows, cols), MAX_SITE_CELLS)
    return _drawn(blank_level(rows, cols, shape).position.with_total(total), Document(), [])


def edit_position(
    board: str,
    doubts: Sequence[JsonCell] = (),
    cells: Sequence[JsonCell] = (),
    text: str = "",
    total: int | None = None,
    no_total: bool = False,
) -> Record:
    """Draw a position, once these `cells` show this `text`, and the total is as given.

    The text is a number as the board writes it, or one of # F * +. A mine's own number follows
    its *. A cell that is typed is no longer one of the `doubts`.
    """
    source = storage.read(board)
    position = source.view()
    shape = position.plan.shape
    typed = shape.find_all(cells, "the typed cells")
    if typed:
        position = _typed(position, typed, text.strip())
    if total is not None or no_total:
        position = position.with_total(total)
    in_doubt = [at for at in shape.find_all(doubts, "the doubts") if at not in typed]
    return _drawn(position, source, in_doubt)


def _typed(position: Position, cells: Sequence[int], text: str) -> Position:
    plan, bits, code = position.plan, bits_of(cells), _CODES.get(text.upper())
    if code == FLAG and not bits & ~position.cells_with(FLAG):
        code = HIDDEN  # as in a game, a second flag takes the first away
    readings = {at: own for at, own in position.readings.items() if not bits >> at & 1}
    if on_a_mine := _NUMBERED_MINE.fullmatch(text):
        readings |= dict.fromkeys(cells, reading_of(int(on_a_mine[1]), None, on_a_mine=True))
        code = MINE
    elif code is None:
        reading = reading_in(text, plan.numbers)
        number_kind(reading.kind).check_shape(plan.shape)
        if position.is_plain and reading.kind == plan.numbers and reading.number not in CLUES:
            raise InvalidInput(f"a cell has eight neighbours, so it cannot show {reading}")
        readings |= dict.fromkeys(cells, reading)
        code = UNNUMBERED

    def with_code(*codes: int) -> int:
        return position.cells_with(*codes) & ~bits | (bits if code in codes else 0)

    return position_on(
        plan,
        readings,
        opened=with_code(*CLUES, UNNUMBERED),
        known=with_code(MINE),
        flags=with_code(FLAG),
        total=position.total,
    )


def _drawn(position: Position, source: Document, doubts: Sequence[int]) -> Record:
    _, usual_total = preset_of_size(position.rows, position.cols) or (None, None)
    return {
        "work": {
            "board": storage.position_text(position, source),
            "doubts": list(map(position.plan.shape.cell, doubts)),
        },
        "drawing": drawing_of(Sheet(position), Marks([(at, "doubt") for at in doubts])),
        "title": source.title,
        "rows": position.rows,
        "cols": position.cols,
        "total": position.total,
        "usual_total": usual_total if position.is_plain else None,
        "is_plain": position.is_plain,
        "is_blank": not (position.decided_bits or position.plan.counts or position.plan.rules),
    }
