"""puzz.link pencil puzzles, as URLs and as pzprv3 files. A URL is parsed, never fetched."""

import re
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import unquote

from mines.board.grid import check_solvable_size
from mines.board.position import FLAG, HIDDEN, UNNUMBERED, from_code_rows
from mines.formats.document import TEXT_BELOW, Document
from mines.formats.lines import DIGITS, Line, decode_block, encode_rows

URL = re.compile(
    r"\s*[\"'<]?(https?://|[a-z][\w.]*\.[a-z]+/[^\s?]*\?|\??mines(_edit|_play)?/)", re.I
)
HEADER = re.compile(r"\s*pzprv3", re.I)

_PARTS = re.compile(
    r"(?:^\s*|[?&])mines(?:_edit|_play)?/(?:[^/0-9][^/]*/)?"
    r"(?P<cols>[0-9]+)/(?P<rows>[0-9]+)(?:/(?P<body>[^/\s\"'>]*))?[/\s\"'>,;]*$",
    re.I,
)
_MOST_TRIES = 10  # _PARTS is tried at each "mines", so a line full of them would take too long
_VARIANT = re.compile(
    r"(?:^|[/?&#=])[ \t]*+v:"  # a part of a link, or a line of a file
    r"|[?&]variant(?!=(?:0|false)?(?:&|$))"  # a link's parameter, unless it is off
    r'|"variant"\s*:(?!\s*(?:false|null))',  # the same in the JSON that ends a file
    re.I,
)
_GAPS = "ghijklmnopqrstuvwxyz"  # 1 to 20 cells without a clue
_SPELLINGS = {symbol: bytes([code]) for symbol, code in (DIGITS | {".": UNNUMBERED}).items()}
_SPELLINGS |= {letter: bytes([HIDDEN]) * length for length, letter in enumerate(_GAPS, 1)}


def read(lines: Sequence[Line]) -> Document:
    for line in lines:
        _refuse_a_variant(line)
    line = lines[0]
    if HEADER.match(line.text) and "/" not in line.text:
        return _read_file(lines)
    if len(lines) > 1:
        raise lines[1].error("expected one URL on each line")
    if file := re.search("pzprv3[^/]*/.*", unquote(line.text), re.I):
        # A whole file on one line, with a slash for each line end.
        parts = file[0].strip("\"'> ").split("/")
        return _read_file([Line(line.number, part) for part in parts if part.strip()])
    match = _PARTS.search(line.text) if line.text.lower().count("mines") < _MOST_TRIES else None
    if match is None:
        raise line.error("expected a URL that ends ?mines/COLUMNS/ROWS/CLUES; URLs are not fetched")
    cols, rows = line.integer(match["cols"], "the width"), line.integer(match["rows"], "the height")
    check_solvable_size(rows, cols)
    codes = bytearray()
    for offset, char in enumerate(match["body"] or "", match.start("body")):
        if len(codes) >= rows * cols:
            break
        if char.lower() not in _SPELLINGS:
            raise line.error(f"{char!r} is no Minesweeper clue; expected 0-8, . or g-z", offset)
        codes += _SPELLINGS[char.lower()]
    codes = codes.ljust(rows * cols, bytes([HIDDEN]))
    position = from_code_rows([codes[r * cols : (r + 1) * cols] for r in range(rows)])
    return Document(position=position)


def _refuse_a_variant(line: Line) -> None:
    # A link that has been put inside another is escaped twice.
    if _VARIANT.search(unquote(unquote(line.text))):
        risk = "which would be solved wrongly under the plain ones"
        offset = max(line.text.lower().find("v:"), 0)
        raise line.error(f"v: marks a variant with extra rules, {risk}", offset)


def _read_file(lines: Sequence[Line]) -> Document:
    """Rows come before columns here. The solver's own marks are opinions, so mines become flags."""
    if len(lines) < 4 or lines[1].text.strip().lower() != "mines":
        raise lines[0].error("expected a pzprv3 file of the 'mines' puzzle")
    rows, cols = (line.integer(line.text, "a size") for line in lines[2:4])
    symbols = DIGITS | {".": HIDDEN, "-": UNNUMBERED}
    codes = decode_block(lines[2], lines[4 : 4 + rows], symbols, rows, cols)
    if answers := lines[4 + rows : 4 + 2 * rows]:
        marks = decode_block(lines[2], answers, {".": HIDDEN, "+": HIDDEN, "#": FLAG}, rows, cols)
        codes = [
            bytes(mark if code == HIDDEN else code for code, mark in zip(*pair, strict=True))
            for pair in zip(codes, marks, strict=True)
        ]
    omitted = ["the cells that are marked safe"] if any("+" in row.text for row in answers) else []
    if lines[4 + 2 * rows :]:
        omitted.append(TEXT_BELOW)  # the editor keeps the author and the history there
    return Document(position=from_code_rows(codes), omitted=tuple(omitted))


def write(document: Document) -> str:
    position = document.view()
    body = []
    for symbol, repeats in groupby("".join(encode_rows(position.code_rows(), "012345678___."))):
        length = len(list(repeats))
        whole, rest = divmod(length - 1, len(_GAPS))
        body.append("z" * whole + _GAPS[rest] if symbol == "_" else symbol * length)
    return f"https://puzz.link/p?mines/{position.cols}/{position.rows}/{''.join(body)}\n"
