"""Removing the decoration round single cells: chat markup, brackets and box drawing."""

import re
from collections.abc import Sequence

from mines.formats.lines import Line

EMPTY_BOX = "□"
"""Stands for `[]`, so that each cell is one character."""

_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_EMOJI = {name: str(number) for number, name in enumerate(_NUMBER_NAMES)}
_EMOJI |= {"bomb": "💣", "boom": "💥", "collision": "💥", "triangular_flag_on_post": "🚩"}
_EMOJI |= {"white_large_square": "⬜", "black_large_square": "⬛", "blue_square": "🟦"}
_SHORTCODE = re.compile(r":([a-z_]+):")
_SPOILER = re.compile(r"\|\|[ `]*([^|\s`]+)[ `]*\|\||>!\s*([^!\s]+)\s*!<")
_BRACKETED_CELLS = re.compile(r"\s*\w{0,3}(\s*\[[^\[\],]?\]){2,}\s*")  # perhaps after a label
# A drawn line becomes =, and not a dash, since a dash may be a cell.
_BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "+") | str.maketrans("─━═│┃║", "===|||")


def undressed(lines: Sequence[Line]) -> tuple[list[Line], bool]:
    """The lines with each cell as one plain symbol, and whether they were in spoilers."""
    has_brackets = any(_BRACKETED_CELLS.fullmatch(t) and re.search(r"\[\d", t) for _, t in lines)
    # `||` marks a spoiler, or an empty cell of a table. Only a table has single bars left over.
    left_over = ["|" in _SPOILER.sub("", text) for _, text in lines if _SPOILER.search(text)]
    has_spoilers = bool(left_over) and not any(left_over)
    plain = []
    for number, text in lines:
        text = _SHORTCODE.sub(lambda match: _EMOJI.get(match[1], match[0]), text)
        if has_spoilers:
            text = _SPOILER.sub(lambda match: f" {match[1] or match[2]} ", text)
        if has_brackets and _BRACKETED_CELLS.fullmatch(text):
            text = re.sub(r"\]\s*\[|[\[\]]", "|", text)
        text = text.replace("[]", EMPTY_BOX).replace("[ ]", EMPTY_BOX)
        plain.append(Line(number, text if text.isascii() else text.translate(_BOX_DRAWING)))
    return plain, has_spoilers
