"""Taking off what dresses a grid up: chat markup, brackets round cells, and frames."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from mines.formats.lines import Line, Row

EMPTY_BOX = "□"
"""Stands for `[]`, so that each cell is one character."""

_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_EMOJI = {name: str(number) for number, name in enumerate(_NUMBER_NAMES)} | {
    "bomb": "💣",
    "boom": "💥",
    "collision": "💥",
    "triangular_flag_on_post": "🚩",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "blue_square": "🟦",
}
_SHORTCODE = re.compile(r":([a-z_]+):")
_SPOILER = re.compile(r"\|\|[ `]*([^|\s`]+)[ `]*\|\||>!\s*([^!\s]+)\s*!<")
_ALL_BRACKETED = re.compile(r"(\s*\[[^\[\],]?\]){2,}\s*")
_BRACKETED = re.compile(r"\[([^\[\],])\]")
_BOX_DRAWING = dict.fromkeys(range(9472, 9600), "+") | str.maketrans("─━═│┃║", "---|||")
_RULE = re.compile(r"\s*[-+=_|]{3,}\s*|\s*\+[-+= ]{3,}")
_BARRED_DASHES = re.compile(r"\s*\|([-_=]\|){2,}\s*")
_DELIMITERS = re.compile("[,;\t]")
# Fewer marks than this may all lie an even number of columns apart by chance.
_MARKS_THAT_SHOW_A_PITCH = 8


class Undressed(NamedTuple):
    lines: list[Line]
    is_layout: bool  # a board in spoilers shows every cell


def undressed(lines: Sequence[Line]) -> Undressed:
    """Each cell as one plain symbol."""
    plain, spoilers = [], 0
    all_bracketed = any(
        _ALL_BRACKETED.fullmatch(text) and re.search(r"\d", text) for _, text in lines
    )
    for number, text in lines:
        if ":" in text:
            text = _SHORTCODE.sub(lambda match: _EMOJI.get(match[1], match[0]), text)
        text, found = _SPOILER.subn(lambda match: f" {match[1] or match[2]} ", text)
        spoilers += found
        if _ALL_BRACKETED.fullmatch(text) and all_bracketed:
            text = _BRACKETED.sub(lambda match: f" {match[1].strip() or '.'} ", text)
            text = text.replace("[]", f" {EMPTY_BOX} ")
        text = text.replace("[]", EMPTY_BOX).replace("[ ]", EMPTY_BOX)
        plain.append(Line(number, text if text.isascii() else text.translate(_BOX_DRAWING)))
    return Undressed(plain, spoilers > 0)


def unframed(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The lines without a frame's rules, and the lines between its sides if it has both."""
    dashed = _rows_of_dashes(lines)
    is_rule = [bool(_RULE.fullmatch(line.text)) and line not in dashed for line in lines]
    barred = [
        line for line, rule in zip(lines, is_rule, strict=True) if "|" in line.text and not rule
    ]
    if not barred or not any(is_rule):
        return list(lines), [line for line in barred if _has_sides(barred)]
    # A row of dashes between two bars is a row, since a dash may be a cell.
    kept = [
        line
        for line, rule in zip(lines, is_rule, strict=True)
        if not rule or re.fullmatch(r"\s*\|[-_]+\|\s*", line.text)
    ]
    barred = [line for line in kept if "|" in line.text]
    return kept, barred if _has_sides(barred) else []


def _rows_of_dashes(lines: Sequence[Line]) -> set[Line]:
    """Lines such as |-|-|-| are cells, unless they stand where a table has its rules."""
    places = [n for n, line in enumerate(lines) if _BARRED_DASHES.fullmatch(line.text)]
    under_a_header = places == [1] and len(lines) > 2
    between_rows = len(places) > 1 and all(b - a == 2 for a, b in pairwise(places))
    if under_a_header or between_rows:
        if not any("-" in line.text and not _RULE.fullmatch(line.text) for line in lines):
            return set()
        raise lines[places[0]].error("this may be a row or a table's rule; take the bars out")
    return {lines[n] for n in places}


def _has_sides(lines: Sequence[Line]) -> bool:
    sides = {(line.text.find("|"), line.text.rfind("|")) for line in lines}
    return len(sides) == 1 and len(set(sides.pop())) == 2


def framed_rows(inside: Sequence[Line]) -> list[Row]:
    """The cells between a frame's sides. A blank is a cell, as the empty string."""
    left, right = inside[0].text.find("|") + 1, inside[0].text.rfind("|")
    if all("|" in line.text[left:right] for line in inside):
        fields = ([cell.strip() for cell in line.text[left:right].split("|")] for line in inside)
        return [Row(line, cells, left) for line, cells in zip(inside, fields, strict=True)]
    return _by_column(inside, [line.text[left:right] for line in inside], left)


def column_rows(body: Sequence[Line], spaces: Sequence[Line]) -> list[Row]:
    """Rows in which a space is a cell, with the lines of `spaces` that adjoin them. May be none."""
    if any(_DELIMITERS.search(line.text) for line in body):
        return []
    width = max(len(line.text.rstrip()) for line in body)
    by_number = {line.number: line for line in (*spaces, *body)}
    first, last = body[0].number, body[-1].number
    while first - 1 in by_number and len(by_number[first - 1].text) >= width:
        first -= 1
    while last + 1 in by_number and len(by_number[last + 1].text) >= width:
        last += 1
    double_spaced = len(body) > 2 and all(line.number % 2 == first % 2 for line in body)
    if last - first > 4 * (len(body) + len(spaces)):
        return []
    lines = [by_number.get(n, Line(n, "")) for n in range(first, last + 1, 1 + double_spaced)]
    lengths = {len(line.text) for line in lines if line.text}
    # Editors trim the ends of lines. Where none has, the spaces there are cells too.
    width = lengths.pop() if len(lengths) == 1 else width
    return _by_column(lines, [line.text[:width].ljust(width) for line in lines], 0)


def _by_column(lines: Sequence[Line], texts: Sequence[str], offset: int) -> list[Row]:
    """Cells stand a whole number of columns apart: the pitch."""
    columns = {at for text in texts for at, char in enumerate(text) if char != " "}
    marks = "".join(texts).replace(" ", "")
    pitch = gcd(*(at - min(columns) for at in columns)) or 1
    if len(set(marks)) == 1 and len(marks) < _MARKS_THAT_SHOW_A_PITCH:
        pitch = 1
    start = min(columns, default=0) % pitch
    return [
        Row(line, [char.strip() for char in text[start::pitch]], offset)
        for line, text in zip(lines, texts, strict=True)
    ]
