"""RAWVF, the text form of a replay: `Key: value` lines, `Board:` and its rows, and `Events:`.

A mouse event is `TIME KIND [COLUMN ROW] (X Y)`, with cells counted from 1 and pixels from 0.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mines.board.cells import Cell, brief
from mines.board.layout import Layout
from mines.board.position import HIDDEN, MINE
from mines.formats.document import Document, layout_of
from mines.formats.lines import Line, decode_block, symbol_row
from mines.formats.replays.recording import CLASSIC, Recording, document_of
from mines.game.game import Status
from mines.game.mouse import MouseEvent
from mines.words import plural

HEADER = re.compile(r"\s*RawVF[_ ]?Version\s*:", re.I)

_BOARD = re.compile(r"\s*Board\s*:\s*", re.I)
_EVENTS = re.compile(r"\s*Events\s*:\s*", re.I)
_SYMBOLS = {"0": HIDDEN, ".": HIDDEN, "*": MINE}
_SQUARE_SIZE = 16  # pixels, unless the header gives another
_ON, _OFF = ("on", "1", "true", "yes"), ("off", "0", "false", "no", "")
# Settings of Viennasweeper and Minesweeper Clone that change what a click does.
_OTHER_RULES = (
    *("AutoFlag", "CorrectFlags", "ElmarTechnique", "Lawnmower"),
    *("Lives", "NonoMouse", "SuperClick", "SuperFlag"),
)

_EVENT = re.compile(r"\s*(?:[-+0-9.,:]+\s+)?(?P<kind>[a-z]\w*+)(?P<rest>.*)", re.I)
_PAIR = r"(-?[0-9]{1,9})[\s,]+(-?[0-9]{1,9})"
# Some programs end the line with the buttons that are down, as in `(lr)`.
_PLACE = re.compile(rf"\s*+(?:{_PAIR})?\s*+(?:\(\s*{_PAIR}\s*\))?\s*+(?:\(?[lrm\s]*+\)?)\s*", re.I)
_BUTTONS = ("lc", "lr", "rc", "rr", "mc", "mr", "sc")
_RESULTS = {"won": Status.WON} | dict.fromkeys(("lost", "boom", "blast"), Status.LOST)
_QUESTION_MARKS = ("questionmark", "pressedqm")
# The pointer's path, scrolling, and the program's echo of what each cell came to show.
_NO_MOVES = re.compile(r"mv|s[xy]|start|nonstandard|number[0-8]?|closed|flag|pressed|reset")
_NOWHERE = (-1, -1)


class _Header:
    """The `Key: value` lines. Those that do not bear on the game are free text."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = {line.text.partition(":")[0].strip().lower(): line for line in lines}

    def __contains__(self, key: str) -> bool:
        return key.lower() in self._lines

    def line(self, key: str) -> Line:
        return self._lines[key.lower()]

    def word(self, key: str) -> str:
        return self.line(key).text.partition(":")[2].strip().lower() if key in self else ""

    def number(self, key: str, default: int) -> int:
        return self.line(key).integer(self.word(key), key) if key in self else default

    def is_on(self, key: str) -> bool:
        if self.word(key) not in _ON + _OFF:
            raise self.line(key).error(f"{key} must be on or off, not {brief(self.word(key))}")
        return self.word(key) in _ON


def lacks_its_header(lines: Sequence[Line]) -> bool:
    """Without its first line a replay would pass for a map of mines, and lose its moves."""
    return _find(_EVENTS, lines) < len(lines) and _find(_BOARD, lines) < len(lines)


def read(lines: Sequence[Line]) -> Document:
    board_at, events_at = _find(_BOARD, lines), _find(_EVENTS, lines)
    if board_at >= events_at:
        raise lines[0].error("expected a 'Board:' line and its rows, and then 'Events:'")
    header = _Header(lines[:board_at])
    layout = _layout(header, lines[board_at], lines[board_at + 1 : events_at])
    events = _Events(header, layout)
    for line in lines[events_at + 1 :]:
        events.read(line)
    recording = Recording(
        layout,
        events.mouse,
        question_marks=header.is_on("Marks") if "Marks" in header else events.began_with_marks,
        mode=header.word("Mode") or CLASSIC,
        result=events.result or _RESULTS.get(header.word("Status")),
        other_rules=[key for key in _OTHER_RULES if header.word(key) not in _OFF],
        notes=list(events.notes()),
    )
    document = document_of(recording)
    # With no moves it is only a layout, whose view is what a start opens.
    return document if events.mouse else replace(document, position=None, recorded=None)


def _find(pattern: re.Pattern[str], lines: Sequence[Line]) -> int:
    """The index of the first line that matches, or else the number of lines."""
    return next((n for n, line in enumerate(lines) if pattern.fullmatch(line.text)), len(lines))


def _layout(header: _Header, heading: Line, rows: Sequence[Line]) -> Layout:
    if not rows:
        raise heading.error("the board has no rows")
    height = header.number("Height", len(rows))
    width = header.number("Width", len(symbol_row(rows[0]).cells))
    layout = layout_of(decode_block(heading, rows, _SYMBOLS, height, width))
    if header.number("Mines", len(layout.mines)) != len(layout.mines):
        raise header.line("Mines").error(f"the board has {plural(len(layout.mines), 'mine')}")
    return layout


class _Events:
    """Sorts the lines below `Events:` into mouse events and what the rest of them tell."""

    def __init__(self, header: _Header, layout: Layout) -> None:
        self.mouse: list[MouseEvent] = []
        self.result: Status | None = None
        self.began_with_marks = False
        """Whether a question mark appears before any toggle, so they were on from the start."""
        self._layout = layout
        self._side = header.number("SquareSize", _SQUARE_SIZE)
        if self._side < 1:
            raise header.line("SquareSize").error("SquareSize must be 1 or more")
        self._marks_were_toggled = self._left_was_used = False
        self._unknown: list[Line] = []
        self._in_two_places: list[Line] = []

    def read(self, line: Line) -> None:
        if HEADER.match(line.text) or _BOARD.fullmatch(line.text):
            raise line.error("a second replay begins here; give each a file of its own")
        match = _EVENT.fullmatch(line.text)
        kind = match["kind"].lower() if match else ""
        if match and kind in _BUTTONS:
            self._add(MouseEvent(kind, self._cell(line, match["rest"])))
        elif kind == "mt":
            self.mouse.append(MouseEvent(kind, _NOWHERE))
            self._marks_were_toggled = True
        elif kind in _RESULTS:
            self.result = _RESULTS[kind]
        elif kind in _QUESTION_MARKS:
            self.began_with_marks |= not self._marks_were_toggled
        elif not _NO_MOVES.fullmatch(kind):
            self._unknown.append(line)

    def notes(self) -> Iterator[str]:
        if lines := self._unknown:
            yield (
                f"left out {plural(len(lines), 'event')} of no known kind; the first is "
                f"{brief(lines[0].text.strip())}, on line {lines[0].number}"
            )
        if lines := self._in_two_places:
            yield (
                f"took the column and row of {plural(len(lines), 'event')} whose pixels are in "
                f"another cell; the first is on line {lines[0].number}"
            )

    def _add(self, event: MouseEvent) -> None:
        if event.kind == "lr" and not self._left_was_used:
            # Some programs begin to record when the clock starts, which is at the first release.
            self.mouse.append(event._replace(kind="lc"))
        self._left_was_used |= event.kind in ("lc", "lr", "sc")
        self.mouse.append(event)

    def _cell(self, line: Line, text: str) -> Cell:
        place = _PLACE.fullmatch(text)
        if place is None or not any(place.groups()):
            raise line.error("a mouse event is 'TIME KIND COLUMN ROW (X Y)' or 'TIME KIND (X Y)'")
        col, row, x, y = place.groups()
        if x is None:
            return int(row) - 1, int(col) - 1
        by_pixels = int(y) // self._side, int(x) // self._side
        # Programs round towards zero, so they put a pixel just off the board in its first column.
        if col is None or min(by_pixels) < 0:
            return by_pixels
        cell = int(row) - 1, int(col) - 1
        if cell != by_pixels and (self._is_on_board(cell) or self._is_on_board(by_pixels)):
            self._in_two_places.append(line)
        return cell

    def _is_on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._layout.rows and 0 <= cell[1] < self._layout.cols
