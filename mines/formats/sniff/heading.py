"""A size or a total above a grid."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mines.formats.lines import CELL, Line, Row

_NUMBERS = re.compile(r"\s*(0|[1-9][0-9]{0,6})(\s*[x\s,;]\s*(0|[1-9][0-9]{0,6})){0,2}[\s,;]*", re.I)
_MOST_NUMBERS = 3
_WORDED_TOTAL = re.compile(
    r"\W*(?:(?:total |number of )?(?:mines|bombs)\W+([0-9]{1,7})|([0-9]{1,7}) (?:mines|bombs))\W*",
    re.I,
)


class Heading(NamedTuple):
    """What the lines above a grid say, and a note if that had to be inferred."""

    total: int | None = None
    note: str = ""


def splits(body: Sequence[Line]) -> Iterator[tuple[Sequence[Line], Sequence[Line]]]:
    """Each way to take the first lines as bare numbers, from the most lines down to none."""
    most = 0
    while most < min(len(body) - 1, _MOST_NUMBERS) and _NUMBERS.fullmatch(body[most].text[:50]):
        most += 1
    return ((body[:count], body[count:]) for count in range(most, -1, -1))


def heading_of(lines: Sequence[Line], rows: Sequence[Row]) -> Heading | None:
    """None if the lines might be rows themselves, or are not the grid's size and total."""
    if not lines:
        return Heading()
    width = len(rows[0].cells)
    spaced = len(CELL.findall(rows[0].line.text)) > 1
    if width in (len(CELL.findall(lines[-1].text)), 0 if spaced else len(lines[-1].text.strip())):
        return None
    numbers = [int(number) for line in lines for number in re.findall("[0-9]+", line.text)]
    size = sorted([len(rows), width])
    if len(numbers) == 1 and numbers * 2 == size:
        # A total that is not one would make cells look forced. Without it, fewer do.
        return Heading(None, f"took the {width} above the grid as its side; --total gives a total")
    if len(numbers) == 2 and sorted(numbers) == size:
        return Heading()
    if len(numbers) == 1 or (len(numbers) == _MOST_NUMBERS and sorted(numbers[:2]) == size):
        total = numbers[-1]
    elif len(numbers) == _MOST_NUMBERS and sorted(numbers[1:]) == size:
        total = numbers[0]
    else:
        return None
    if total > len(rows) * width:
        return None
    return Heading(total, f"took the {total} above the grid as the number of mines")


def worded_total(titles: Sequence[Line]) -> int | None:
    """The number in a line such as "Mines: 10". It may be a counter, which flags have lowered."""
    matches = (_WORDED_TOTAL.fullmatch(line.text[:80]) for line in titles)
    return next((int(match[1] or match[2]) for match in matches if match), None)
