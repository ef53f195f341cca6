"""The board on the screen. It draws only its own window, so the board's size does not matter."""

from collections import Counter
from collections.abc import Mapping

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from mines.board.cells import Cell, Window
from mines.game.game import Status
from mines.render.picture import Mark, percent
from mines.tui.sitting import Sitting

_WIDTH = 2  # characters a cell
_CROWD = 20
_INKS = (
    "#6b7280",
    "#6ea8ff",
    "#5fd37c",
    "#ff7b72",
    "#c297ff",
    "#ffb454",
    "#56d4dd",
    "#fff",
    "#bbb",
)
_OPEN = "on #14181d"
_COVERS = ("on #46505c", "on #3a434e")  # a chequerboard keeps two-digit chances apart
_LOOKS = {
    **{str(n): (f" {n or ' '}", f"bold {ink} {_OPEN}") for n, ink in enumerate(_INKS)},
    "X": (" X", "bold white on #c5221f"),
}
_MARKS: dict[Mark, tuple[str, str]] = {
    "safe": (" o", "bold black on #5fd37c"),
    "mine": (" M", "bold white on #c5221f"),
    "clue": (">{}", "bold black on #ffd83d"),
    "wrong": ("!F", "bold black on #ffb454"),
    "pick": (" ?", "bold black on #c297ff"),
}


class BoardView(Widget):
    class Pressed(Message):
        def __init__(self, button: int) -> None:
            super().__init__()
            self.button = button

    class Scrolled(Message):
        pass

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.show(sitting)

    def show(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.cursor: Cell = (sitting.layout and sitting.layout.start) or (0, 0)
        self.marks: Mapping[Cell, Mark] = {}
        self.show_chances({})
        self._corner = max(self.cursor[0] - 8, 0), max(self.cursor[1] - 18, 0)

    def show_chances(self, chances: Mapping[Cell, float]) -> None:
        """The many cells that touch no clue share one chance. They stay dots, for clarity."""
        self.chances = chances
        common = Counter(chances.values()).most_common(1)
        crowd = common and common[0][1] > _CROWD and 0 < common[0][0] < 1
        self.usual_chance = common[0][0] if crowd else None
        self.refresh()

    @property
    def window(self) -> Window:
        game = self.sitting.game
        rows = min(max(self.size.height, 1), game.rows)
        cols = min(max(self.size.width // _WIDTH, 1), game.cols)
        top, left = self._corner
        return Window(min(top, game.rows - rows), min(left, game.cols - cols), rows, cols)

    def move_to(self, row: int, col: int, centre: bool = False) -> None:
        """Put the cursor on the nearest cell of the board, and scroll to keep it in sight."""
        game, window = self.sitting.game, self.window
        self.cursor = row, col = min(max(row, 0), game.rows - 1), min(max(col, 0), game.cols - 1)
        if centre and not window.holds(self.cursor):
            self._corner = max(row - window.rows // 2, 0), max(col - window.cols // 2, 0)
        else:
            top = min(max(window.top, row - window.rows + 1), row)
            self._corner = top, min(max(window.left, col - window.cols + 1), col)
        if self.window != window:
            self.post_message(self.Scrolled())
        self.refresh()

    def render(self) -> Text:
        game, window = self.sitting.game, self.window
        lost = game.status is Status.LOST
        mines = game.layout.mines if game.layout and lost else frozenset()
        text = Text(no_wrap=True)
        for r, line in enumerate(game.print_board(window=window).split("\n"), window.top):
            for c, symbol in enumerate(line[::2], window.left):
                shown, style = self._look((r, c), symbol, (r, c) in mines)
                text.append(shown, f"{style} reverse" if (r, c) == self.cursor else style)
            text.append("\n")
        return text

    def _look(self, cell: Cell, symbol: str, shown_mine: bool) -> tuple[str, str]:
        cover = _COVERS[sum(cell) % 2]
        if cell in self.marks:
            shown, style = _MARKS[self.marks[cell]]
            return shown.format(symbol), style
        if symbol == "F":
            return " F", f"bold #ffb454 {cover}"
        if symbol != "#":
            return _LOOKS[symbol]
        if shown_mine:
            return " *", f"bold white {cover}"
        if self.chances.get(cell, self.usual_chance) == self.usual_chance:
            return " ·", f"#c9d1d9 {cover}"
        chance = percent(self.chances[cell])
        if chance in (0, 100):
            return _MARKS["mine" if chance else "safe"]
        return f"{chance:2}", f"{'#ffb4ab' if chance >= 50 else '#e6edf3'} {cover}"

    def on_resize(self) -> None:
        self.move_to(*self.cursor)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        window = self.window
        cell = window.top + event.y, window.left + event.x // _WIDTH
        if window.holds(cell):
            self.move_to(*cell)
            self.post_message(self.Pressed(event.button))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(3, event.shift or event.ctrl)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(-3, event.shift or event.ctrl)

    def _wheel(self, step: int, sideways: bool) -> None:
        down, across = (0, step) if sideways else (step, 0)
        top, left, _, _ = self.window
        self._corner = max(top + down, 0), max(left + across, 0)
        self.move_to(self.cursor[0] + down, self.cursor[1] + across)
        self.post_message(self.Scrolled())
