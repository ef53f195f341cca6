"""A picture as text. Every mark has a symbol, so that it still reads with the colour gone."""

from rich.text import Text

from mines.board.cells import Cell, Window
from mines.board.position import symbol_rows
from mines.render.picture import Mark, Picture, percent

_MOST_ROWS, _MOST_COLS = 100, 60
_NUMBER_STYLES = ("dim", "bright_blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bold")
_STYLES = dict(zip("012345678", _NUMBER_STYLES, strict=True)) | {"#": "dim", "F": "yellow"}
_MARKS: dict[Mark, tuple[str, str, str]] = {
    "safe": (" o ", "bold black on green", "o safe"),
    "mine": (" M ", "bold white on red", "M mine"),
    "clue": ("[{}]", "bold reverse", "[ ] the clues behind the step"),
    "wrong": (" ! ", "bold black on yellow", "! wrong flag"),
    "pick": ("<{}>", "bold underline", ""),
}


def as_text(picture: Picture) -> Text:
    """The board with rulers and a legend. A large one is cut to the part round its first mark."""
    position, window = picture.position, _window(picture)
    symbols = symbol_rows(position)
    width = max(4 if picture.chances else 3, len(str(window.left + window.cols - 1)) + 1)
    margin = len(str(window.top + window.rows - 1))
    cols = range(window.left, window.left + window.cols)
    text = Text(f"{picture.caption}\n" if picture.caption else "")
    text.append(" " * margin + "".join(f"{c} ".rjust(width) for c in cols).rstrip(), "dim")
    for r in range(window.top, window.top + window.rows):
        text.append(f"\n{r:>{margin}}", "dim")
        for c in cols:
            shown, style = _cell(picture, (r, c), symbols[r][c])
            text.append(" " * (width - len(shown))).append(shown, style)
        text.rstrip()

    legend = [_MARKS[mark][2] for mark in _MARKS if mark in set(picture.marks.values())]
    legend += ["% chance of a mine"] * bool(picture.chances)
    if (window.rows, window.cols) != (position.rows, position.cols):
        legend.append(f"part of a {position.rows} x {position.cols} board")
    if any(legend):
        text.append("\n" + "   ".join(filter(None, legend)), "dim")
    return text


def _cell(picture: Picture, cell: Cell, symbol: str) -> tuple[str, str]:
    mark = picture.marks.get(cell)
    if cell in picture.chances and mark in (None, "pick"):
        chance = percent(picture.chances[cell])
        return (f">{chance}%", _MARKS[mark][1]) if mark else (f"{chance}%", "dim")
    if mark:
        return _MARKS[mark][0].format(symbol), _MARKS[mark][1]
    return f" {symbol} ", _STYLES.get(symbol, "")


def _window(picture: Picture) -> Window:
    rows, cols = picture.position.rows, picture.position.cols
    pointed = [cell for cell, mark in picture.marks.items() if mark in ("clue", "pick")]
    row, col = min(pointed or picture.marks, default=(0, 0))
    top = max(min(row - _MOST_ROWS // 2, rows - _MOST_ROWS), 0)
    left = max(min(col - _MOST_COLS // 2, cols - _MOST_COLS), 0)
    return Window(top, left, min(rows, _MOST_ROWS), min(cols, _MOST_COLS))
