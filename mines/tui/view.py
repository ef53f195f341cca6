"""The board on the screen. It draws only its own window, so the board's size does not matter."""

from collections import Counter
from collections.abc import Mapping

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from mines.board.cells import Cell, Window
from mines.board.lattice import Hex
from mines.board.position import HOLE_SYMBOL, with_block
from mines.game.game import Status
from mines.game.surface import HIT
from mines.render.picture import Mark, percent
from mines.tui.sitting import Sitting
from mines.tui.told import Told

_NARROW, _WIDE = 2, 3  # characters a cell, without chances and with; a long number may need more
_ROOM_FOR_A_COUNT = 7  # characters, after a row
_CROWD = 20  # when more cells than this share a chance, it is given once and not on each
_SPACINGS = (1, 2, 5, 10)  # between the columns that a ruler numbers
_FIRST_OFFSET = 8, 18  # the most rows above the cursor, and columns before it, when a game opens
_WHEEL_STEP = 3
_INKS = "#6b7280 #6ea8ff #5fd37c #ff7b72 #c297ff #ffb454 #56d4dd #ffffff #bbbbbb"
_INK_OF = dict(zip("012345678", _INKS.split(), strict=True))
# The backgrounds of a hidden cell and of an open one, on a light cell and then on a dark one. The
# usual chequerboard is faint, and only keeps two-digit chances apart.
_USUAL = ("on #46505c", "on #14181d"), ("on #3a434e", "on #14181d")
_SHADES = ("on #667280", "on #2c333c"), ("on #3a434e", "on #000000")
_MARKS: dict[Mark, tuple[str, str]] = {
    "safe": ("o", "bold black on #5fd37c"),
    "mine": ("M", "bold white on #c5221f"),
    "clue": (">{}", "bold black on #ffd83d"),
    "among": (":{}", "bold black on #fff0b3"),
    "wrong": ("!F", "bold black on #ffb454"),
    "pick": ("?", "bold black on #c297ff"),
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
        level, layout = sitting.level, sitting.layout
        self.told = Told(level, sitting.game) if level else None
        self.cursor: Cell = min(level.cells) if level else (layout and layout.start) or (0, 0)
        self.marks: Mapping[Cell, Mark] = {}
        self.show_chances({})
        (row, col), (above, before) = self.cursor, _FIRST_OFFSET
        self._corner = max(row - above, 0), max(col - before, 0)

    def show_chances(self, chances: Mapping[Cell, float]) -> None:
        """The many cells that touch no clue share one chance. They stay dots, for clarity."""
        self.chances = chances
        [(usual, cells)] = Counter(chances.values()).most_common(1) or [(0, 0)]
        self.usual_chance = usual if cells > _CROWD and 0 < usual < 1 else None
        self.refresh()

    @property
    def cell_width(self) -> int:
        width = max(_WIDE if self.chances else _NARROW, self.told.widest + 1 if self.told else 0)
        if self.told and self.told.blocks:
            width += self.told.block_width + bool(self.chances)  # a slash parts it from a chance
        return width + width % 2 if self._is_staggered else width

    @property
    def _is_staggered(self) -> bool:
        return self.sitting.level is not None and self.sitting.level.shape == Hex.name

    def _indent(self, row: int) -> int:
        return self.cell_width // 2 if self._is_staggered and row % 2 else 0

    @property
    def window(self) -> Window:
        game = self.sitting.game
        below, beside = (1, _ROOM_FOR_A_COUNT) if self.told else (0, 0)
        rows = min(max(self.size.height - below, 1), game.rows)
        cols = min(max((self.size.width - beside) // self.cell_width, 1), game.cols)
        top, left = self._corner
        return Window(min(top, game.rows - rows), min(left, game.cols - cols), rows, cols)

    def column_ruler(self) -> str:
        """Each label ends over its column. Where they would touch, only some are shown."""
        window, width, ruler = self.window, self.cell_width, ""
        cols = range(window.left, window.left + window.cols)
        spacing = next(n for n in _SPACINGS if n * width > len(str(cols[-1])))
        for place, col in enumerate(cols, 1):
            label, room = f" {col}" if ruler else str(col), place * width - len(ruler)
            if col % spacing == 0 and len(label) <= room:
                ruler += label.rjust(room)
        return ruler

    def move_to(self, row: int, col: int, centre: bool = False) -> None:
        """Put the cursor on the nearest cell of the board, and scroll to keep it in sight."""
        game, window = self.sitting.game, self.window
        self.cursor = row, col = min(max(row, 0), game.rows - 1), min(max(col, 0), game.cols - 1)
        if centre:
            self.bring_into_sight(self.cursor)
            return
        top = min(max(window.top, row - window.rows + 1), row)
        self._scroll((top, min(max(window.left, col - window.cols + 1), col)))

    def bring_into_sight(self, cell: Cell) -> None:
        """Centre on a cell that is off the screen. The cursor stays on its own cell."""
        (row, col), window = cell, self.window
        centred = max(row - window.rows // 2, 0), max(col - window.cols // 2, 0)
        self._scroll((window.top, window.left) if window.holds(cell) else centred)

    def _scroll(self, corner: Cell) -> None:
        window, self._corner = self.window, corner
        if self.window != window:
            self.post_message(self.Scrolled())
        self.refresh()

    def render(self) -> Text:
        window, width, layout = self.window, self.cell_width, self.sitting.layout
        mines = layout.mines if layout and self.sitting.game.status is Status.LOST else frozenset()
        text = Text(no_wrap=True)
        for r, symbols in enumerate(self._symbols(window), window.top):
            text.append(" " * self._indent(r))
            for c, symbol in enumerate(symbols, window.left):
                shown, style = self._look((r, c), symbol, (r, c) in mines)
                if self.told and (block := self.told.blocks.get((r, c))):
                    shown = with_block("" if symbol == "+" and shown == "?" else shown, block)
                reverse = " reverse" if (r, c) == self.cursor else ""
                text.append(shown.rjust(width), style + reverse)
            if self.told and str(r) in self.told.rows:
                text.append(f"{' ' * self._indent(r + 1)} {self.told.rows[str(r)]}", "bold")
            text.append("\n")
        for c in range(window.left, window.left + window.cols):
            text.append(self.told.cols.get(str(c), "").rjust(width) if self.told else "", "bold")
        return text

    def _symbols(self, window: Window) -> list[list[str]]:
        if self.told:
            rows = self.told.texts[window.top : window.top + window.rows]
            return [row[window.left : window.left + window.cols] for row in rows]
        return list(map(str.split, self.sitting.game.print_board(window=window).split("\n")))

    def _look(self, cell: Cell, symbol: str, shown_mine: bool) -> tuple[str, str]:
        tint = self.told and self.told.tints.get(cell)
        cover, opened = (_SHADES if self.told and self.told.is_shaded else _USUAL)[sum(cell) % 2]
        cover = f"on {tint}" if tint else cover
        if symbol == HOLE_SYMBOL:
            return self.told.in_holes.get(cell, "") if self.told else "", "bold"
        if cell in self.marks:
            shown, style = _MARKS[self.marks[cell]]
            return shown.format("?" if symbol == "+" else symbol)[-self.cell_width :], style
        if symbol == "F" or symbol.startswith("*"):
            return symbol, f"bold #ffb454 {cover}"
        if symbol == HIT:
            return symbol, "bold white on #c5221f"
        if symbol != "#":
            zero = "0" if self.told else " "  # on a level, a blank is no cell
            shown = {"0": zero, "+": "?"}.get(symbol, symbol)
            return shown, f"bold {_INK_OF.get(symbol, '#c9d1d9')} {opened}"
        if shown_mine:
            return "*", f"bold white {cover}"
        if self.chances.get(cell, self.usual_chance) == self.usual_chance:
            return "·", f"#c9d1d9 {cover}"
        chance = percent(self.chances[cell])
        if chance in (0, 100):
            return _MARKS["mine" if chance else "safe"]
        return str(chance), f"{'#ffb4ab' if chance >= 50 else '#e6edf3'} {cover}"

    def on_resize(self) -> None:
        self.move_to(*self.cursor)
        self.post_message(self.Scrolled())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        window = self.window
        row = window.top + event.y
        col = window.left + (event.x - self._indent(row)) // self.cell_width
        if window.holds((row, col)):
            self.move_to(row, col)
            self.post_message(self.Pressed(event.button))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(_WHEEL_STEP, event.shift or event.ctrl)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(-_WHEEL_STEP, event.shift or event.ctrl)

    def _wheel(self, step: int, sideways: bool) -> None:
        down, across = (0, step) if sideways else (step, 0)
        top, left, _, _ = self.window
        self._corner = max(top + down, 0), max(left + across, 0)
        self.move_to(self.cursor[0] + down, self.cursor[1] + across)
        self.post_message(self.Scrolled())
