"""From the mouse events of a replay to the moves that they made.

The buttons work as in Windows Minesweeper, which the programs that record replays all copy:

- The left button opens the cell that it is released on, wherever it was pressed.
- The right button marks the cell that it is pressed on: with a flag, then with a question mark if
  those are turned on, and then with nothing. A cell with a question mark opens as any other does.
- With both buttons down, the first to be released makes a chord, and the second does nothing.
- The middle button makes a chord when it is released, and so does the left one with Shift.
"""

from typing import NamedTuple

from mines.board.cells import Cell
from mines.board.layout import Layout
from mines.errors import InvalidInput
from mines.game.game import Status, cell_of, has_its_flags, recorded_game
from mines.game.record import Act

_PRESSES = ("lc", "rc", "mc", "sc", "cc")


class MouseEvent(NamedTuple):
    """`cell` may be off the board. `kind` has the name that the replay formats share:

    "lc", "rc", "mc"  the left, right or middle button is pressed ("clicked")
    "lr", "rr", "mr"  it is released
    "l", "r", "m"     it is pressed if it was up, and released if it was down
    "sc"              the left button is pressed with Shift
    "cc"              the second of the left and right buttons is pressed
    "pf"              a flag was placed before the recording began
    "mt"              question marks are turned on, or off
    """

    kind: str
    cell: Cell


class Mouse:
    """Plays a game from mouse events."""

    def __init__(self, layout: Layout, question_marks: bool) -> None:
        self.game = recorded_game(layout)
        self.unpaired = 0
        """How many events would have been moves, but for a missing press or release before them."""
        self.late = 0
        """How many times a button was pressed after the game had ended."""
        self._question_marks = question_marks
        self._questioned: set[Cell] = set()
        self._down = {"l": False, "r": False, "m": False}
        self._with_shift = False
        self._left_has_chorded = False

    def follow(self, event: MouseEvent) -> None:
        kind, cell = event
        if kind in self._down:
            kind += "r" if self._down[kind] else "c"
        if self.game.status is not Status.PLAYING:
            self.late += kind in _PRESSES
            return
        match kind:
            case "lc" | "sc":
                self._down["l"], self._with_shift = True, kind == "sc"
            case "lr":
                self._release_left(cell)
            case "rc":
                self._press_right(cell)
            case "rr":
                self._release_right(cell)
            case "mc":
                self._down["m"] = True
            case "mr":
                self._down["m"] = False
                self._chord(cell)
            case "cc":
                self._down["l"] = self._down["r"] = True
            case "pf":
                self._mark(cell)
            case "mt":
                self._question_marks = not self._question_marks
            case _:
                raise InvalidInput("this replay is damaged: it has an event of no known kind")

    def _release_left(self, cell: Cell) -> None:
        if not self._down["l"]:
            self.unpaired += 1
        elif self._down["r"] or self._with_shift:
            self._chord(cell)
        elif not self._left_has_chorded:
            self.game.click(*cell)
        self._down["l"] = self._with_shift = self._left_has_chorded = False

    def _press_right(self, cell: Cell) -> None:
        if self._down["r"]:
            self.unpaired += 1
        elif not self._down["l"]:
            self._mark(cell)
        self._down["r"] = True

    def _release_right(self, cell: Cell) -> None:
        if self._down["r"] and self._down["l"]:
            self._chord(cell)
            self._left_has_chorded = True
        self._down["r"] = False

    def _mark(self, cell: Cell) -> None:
        if cell in self._questioned:
            self._questioned.remove(cell)
            return
        had_a_flag = cell in self.game.flags
        self.game.flag(*cell)
        if had_a_flag and self._question_marks:
            self._questioned.add(cell)

    def _chord(self, cell: Cell) -> None:
        if cell_of(self.game, Act("chord", *cell)) and has_its_flags(self.game, cell):
            self.game.chord(*cell)
