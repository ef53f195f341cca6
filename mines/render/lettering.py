"""Fitting text into a cell or a line. SVG cannot measure or wrap it, so widths are estimated."""

import re
import textwrap
from collections.abc import Iterator

# In ems. They are about those of DejaVu Sans, which is the widest of the usual fonts.
_AVERAGE_WIDTH = 6.5 / 12
_WIDTHS = {
    **dict.fromkeys(" \xa0,.:;'ijl", 0.31),
    **dict.fromkeys("!|()-frt", 0.39),
    **dict.fromkeys("cksvxyz", 0.55),
    **dict.fromkeys("Mw~+=<>#↕↔", 0.86),
    **dict.fromkeys("Wm@%", 1),
}
_BOLDER = 1.13
_FIRST_WIDE = "\u1100"  # from here on, many characters are as wide as they are high

# In pixels.
_ROOM_ACROSS, _ROOM_DOWN = 24, 22
LARGEST = 17

# A line may end after a comma, or else after five characters.
_PIECE = re.compile("[^,]{1,5},?|,")


def width_of(text: str) -> float:
    return sum(map(_width_of_one, text))


def _width_of_one(character: str) -> float:
    usual = 1 if character >= _FIRST_WIDE else 0.76 if character.isupper() else 0.63
    return _WIDTHS.get(character, usual)


def wrapped(text: str, room: float, keep_spaces: bool = False) -> list[str]:
    """Lines that are at most `room` ems wide. With `keep_spaces`, they join to give the text."""
    for letters in range(int(room / _AVERAGE_WIDTH), 0, -1):
        lines = textwrap.wrap(text, letters, drop_whitespace=not keep_spaces)
        if all(width_of(line) <= room for line in lines):
            break
    return lines


def fitted(number: str, tag: str = "") -> tuple[float, list[str]]:
    """The largest size of bold type at which they fit in a cell, and the lines at that size."""
    pieces = _PIECE.findall(number) + _PIECE.findall(tag)
    return max(((_size_for(lines), lines) for lines in _ways(pieces)), key=lambda way: way[0])


def _ways(pieces: list[str]) -> Iterator[list[str]]:
    """With as many pieces on each line, from all of them down to one."""
    for count in range(len(pieces) or 1, 0, -1):
        yield ["".join(pieces[n : n + count]) for n in range(0, len(pieces) or 1, count)]


def _size_for(lines: list[str]) -> float:
    widest = max(*map(width_of, lines), _AVERAGE_WIDTH) * _BOLDER
    return round(min(LARGEST, _ROOM_ACROSS / widest, _ROOM_DOWN / len(lines)), 1)
