"""The numbers of the rows and columns that are on the screen, since hints name cells by them."""

from mines.board.cells import Window

_SPACINGS = (1, 2, 5, 10)


def row_ruler(window: Window, width: int) -> str:
    return "\n".join(f"{row:>{width - 1}}" for row in range(window.top, window.top + window.rows))


def column_ruler(window: Window, cell_width: int) -> str:
    """Each label ends over its column. Where they would run together, only some are shown."""
    cols = range(window.left, window.left + window.cols)
    spacing = next(n for n in _SPACINGS if n * cell_width > len(str(cols[-1])))
    ruler = ""
    for place, col in enumerate(cols, 1):
        if not col % spacing and len(ruler) + len(str(col)) <= place * cell_width - bool(ruler):
            ruler += str(col).rjust(place * cell_width - len(ruler))
    return ruler
