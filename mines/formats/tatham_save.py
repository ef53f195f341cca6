"""Save files of Simon Tatham's Mines: a game ID, and the moves that give the player's view."""

import re
from collections.abc import Sequence

from mines.board.cells import Cell, neighbours
from mines.board.layout import Layout
from mines.board.position import FLAG, HIDDEN, MINE, from_code_rows
from mines.formats import tatham
from mines.formats.document import Document, solved_rows
from mines.formats.lines import Line

HEADER = re.compile(r"\s*SAVEFILE *:")

_RECORD = re.compile(r"\s*([A-Z]+) *:([0-9]{1,9}):(.*)")
_ACTION = re.compile(r"([OFC])([0-9]{1,9}),([0-9]{1,9})")


def read(lines: Sequence[Line]) -> Document:
    settings: dict[str, Line] = {}
    history: list[tuple[str, Line]] = []
    for line in lines:
        match = _RECORD.fullmatch(line.text)
        if match is None:
            raise line.error("expected KEY:LENGTH:VALUE")
        value = Line(line.number, match[3].rstrip())
        if not len(value.text) <= int(match[2]) <= len(match[3].encode(errors="replace")):
            raise line.error(f"the value should be {match[2]} bytes long", match.start(3))
        if match[1] in ("MOVE", "SOLVE", "RESTART"):
            history.append((match[1], value))
        else:
            settings[match[1]] = value
    for key in "GAME", "CPARAMS", "DESC", "STATEPOS":
        if key not in settings:
            raise lines[-1].error(f"the save file has no {key} record")
    if settings["GAME"].text != "Mines":
        raise settings["GAME"].error(f"this is a save of {settings['GAME'].text:.30}, not of Mines")

    # PARAMS is the setting for the next game. CPARAMS is this one's.
    description, played = settings["DESC"], settings["STATEPOS"]
    game_id = Line(description.number, f"{settings['CPARAMS'].text}:{description.text}")
    layout = tatham.read([game_id]).truth()
    moves = played.integer(played.text, "STATEPOS") - 1  # later ones were undone
    if not 0 <= moves <= len(history):
        raise played.error(f"STATEPOS asks for {moves} moves, but the file has {len(history)}")
    restart = max((n for n in range(moves) if history[n][0] == "RESTART"), default=-1)

    board = _Board(layout)
    if layout.start and (restart >= 0 or "PRIVDESC" not in settings):
        board.open([layout.start])
    # SOLVE only shows the answer, which is no part of what the player worked out.
    for line in (line for key, line in history[restart + 1 : moves] if key == "MOVE"):
        for action in filter(None, line.text.split(";")):
            board.act(action, line)
    return Document(layout, from_code_rows(board.shown, len(layout.mines)))


class _Board:
    """That program's rules. Unlike in `Game`, a flood stops at a flag and a chord counts none."""

    def __init__(self, layout: Layout) -> None:
        self._size, self._truth = (layout.rows, layout.cols), solved_rows(layout)
        self.shown = [bytearray([HIDDEN]) * layout.cols for _ in range(layout.rows)]

    def act(self, action: str, line: Line) -> None:
        match = _ACTION.fullmatch(action)
        if not match or int(match[3]) >= self._size[0] or int(match[2]) >= self._size[1]:
            raise line.error(f"{action:.30} is not a move on this board")
        row, col = cell = int(match[3]), int(match[2])
        if match[1] != "F":
            self.open([cell] if match[1] == "O" else neighbours(cell, *self._size))
        elif self.shown[row][col] > MINE:
            self.shown[row][col] ^= HIDDEN ^ FLAG

    def open(self, cells: list[Cell]) -> None:
        while cells:
            row, col = cell = cells.pop()
            if self.shown[row][col] == HIDDEN:
                self.shown[row][col] = self._truth[row][col]
                if self._truth[row][col] == 0:
                    cells += neighbours(cell, *self._size)
