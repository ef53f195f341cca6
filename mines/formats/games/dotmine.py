"""`.mine` positions: WIDTHxHEIGHTxTOTAL, and then the rows."""

import re
from collections.abc import Sequence

from mines.board.position import FLAG, HIDDEN, MINE, from_code_rows
from mines.errors import InvalidInput
from mines.formats.document import TEXT_BELOW, Document, layout_of, solved_rows
from mines.formats.lines import DIGITS, Line, decode_block, encode_rows

HEADER = re.compile(r"\s*([0-9]+) ?x ?([0-9]+) ?x ?([0-9]+)[\s,;]*$", re.I)

_SYMBOLS = DIGITS | dict.fromkeys("hm?", HIDDEN) | {"f": FLAG, "o": FLAG, "i": MINE}


def read(lines: Sequence[Line]) -> Document:
    """`m`, `M` and `?` give mines away, so the view shows them as hidden or flagged cells."""
    header = lines[0]
    match = HEADER.match(header.text)
    if match is None:
        raise header.error("expected WIDTHxHEIGHTxMINES")
    cols, rows, total = (header.integer(text, "a size") for text in match.groups())
    body = lines[1 : rows + 1]  # some programs add a note after the rows
    text = "".join(line.text for line in body)
    given_away = sum(map(text.count, "Mm?"))
    is_layout = given_away > 0 and given_away + sum(map(text.count, "FfIi")) == total
    truth = decode_block(header, body, _SYMBOLS | dict.fromkeys("m?f", MINE), rows, cols)
    layout, notes = None, []
    try:
        layout = layout_of(truth) if is_layout else None
    except InvalidInput as error:
        if "m" in text or "?" in text:  # an M may be a player's flag, but these are always mines
            raise
        notes.append(f"took each M as a flag, since as a layout {error}")
    # The older dialect's M is a flagged mine. In a saved JSMinesweeper game it has no flag.
    older = "m" in text or "h" in text or layout is None
    view = decode_block(header, body, _SYMBOLS | {"M": FLAG if older else HIDDEN}, rows, cols)
    omitted = (TEXT_BELOW,) if lines[rows + 1 :] else ()
    return Document(layout, from_code_rows(view, total), notes=tuple(notes), omitted=omitted)


def write(document: Document) -> str:
    """A view is written alone, so that it can be shared. A bare layout is a game not yet begun."""
    if document.total is None:
        raise InvalidInput("a .mine file must state the total; give it (--total)")
    if document.position:
        rows = encode_rows(document.position.code_rows(), "012345678IHFH")
    else:
        rows = encode_rows(solved_rows(document.require_layout()), "H" * MINE + "M")
    return "\n".join([f"{len(rows[0])}x{len(rows)}x{document.total}", *rows, ""])
