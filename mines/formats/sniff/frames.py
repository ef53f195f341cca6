"""Each way to tell a grid's cells from the dividers, rulers and sides round them.

A line of dashes may be a divider or a row, and 0 1 2 may be a ruler or three clues. Nothing is
settled here: every choice is offered, and those that treat the most as dressing come first.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, dropwhile, pairwise, product, takewhile
from string import ascii_lowercase
from typing import NamedTuple

from mines.formats.lines import CELL, SYMBOL, Line, whole
from mines.words import plural

DIVIDER = re.compile(r"(?=.*[-_=~])[-_=~+|:\s]+")
_TABLE_DIVIDER = re.compile(r"\s*\|?( ?:?-+:? ?\|)+[ :-]*")
_MOST_KINDS_OF_DIVIDER = 5  # every subset of them is tried
_FEWEST_LABELS = 3  # a shorter count is too common among clues to be taken for a ruler
_LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
# A row's label, {0}, with what may stand round it.
_LEFT = r"""[\s,;|"']*+0?{0}(?:[.:)](?=[\s|])|\.0(?=[\s,;]))?["']?(?: *[,;\t])?"""
_RIGHT = r"(?:[,;\t] *+| )?0?{0}[ |]*"
_LABELLED_ROWS = (f"{_LEFT}(.*?){_RIGHT}", f"{_LEFT}(.*)", f"(.*?){_RIGHT}")


class Block(NamedTuple):
    """Lines with their dressing removed, and what it showed about where the cells are."""

    lines: Sequence[Line]
    dressing: tuple[str, ...] = ()  # what was removed, in words
    ruler: Sequence[tuple[int, int]] = ()  # the span of each column's label
    left: int = 0  # the first text column after the rows' labels, or after the frame's side
    is_framed: bool = False


def blocks(lines: Sequence[Line], has_legend: bool) -> Iterator[Block]:
    kinds = _kinds_of_divider(lines, has_legend)[:_MOST_KINDS_OF_DIVIDER]
    table = [line for line in lines if "|" in line.text]
    for count in range(len(kinds), -1, -1):
        for dividers in (set().union(*choice) for choice in combinations(kinds, count)):
            top = min(dividers, default=None)
            taken = f"{plural(len(dividers), 'divider')} from line {top.number}" if top else ""
            if table[2:] and dividers & set(table) == {table[1]} and not CELL.search(table[0].text):
                dividers, taken = {table[0], *dividers}, f"a blank header on line {table[0].number}"
            undivided = Block([line for line in lines if line not in dividers], dressing=(taken,))
            for unlabelled in _without_rulers(undivided) if undivided.lines else ():
                yield from _without_sides(unlabelled)


def _kinds_of_divider(lines: Sequence[Line], has_legend: bool) -> list[set[Line]]:
    """Sets of lines that may be dividers. Those of one set are all dividers or all rows.

    A line with the symbols and spacing of the rows is a row, unless it is where dividers often are:
    above and below all the others, under a table's header, or between its rows.
    """
    alike: dict[str, set[Line]] = {}
    for line in filter(lambda line: DIVIDER.fullmatch(line.text), lines):
        alike.setdefault(line.text.strip(), set()).add(line)
    rows = [line for line in lines if alike and line.text.strip() not in alike]
    # Dividers are never adjacent, so two equal lines that are adjacent must be rows of cells.
    stacked = [a.text for a, b in pairwise(lines) if alike and a.text.strip() == b.text.strip()]
    symbols = set().union(*stacked, *(text for _, text in rows)) - {" ", "|"}
    spacings = {_spacing(row.text) for row in rows if row > rows[0] or not labels_on(row)}
    kinds = [alike[t] for t in alike if symbols.isdisjoint(t) or _spacing(t) not in spacings]
    if has_legend or len(lines) < 3 or not rows:
        return kinds if rows else []
    top = rows[1] if rows[1:] and labels_on(rows[0]) else rows[0]
    bottom = lines[-2] if labels_on(lines[-1]) else lines[-1]
    above = min(alike.get(bottom.text.strip(), [top]))
    usual = [{above, bottom}] if above < top and re.search("--|__", bottom.text) else []
    table = [line for line in lines if "|" in line.text and "|" in lines[-1].text]
    under_the_header, between_rows, round_rows = table[1:2], table[1::2], table[::2]
    can_alternate = len(table) % 2 == 1
    for places in (under_the_header, *((between_rows, round_rows) if can_alternate else ())):
        if table[2:] and all(_TABLE_DIVIDER.fullmatch(text) for _, text in places):
            usual.append(set(places))
    return kinds + [places for places in usual if places not in kinds]


def _spacing(text: str) -> tuple[int, ...]:
    return tuple(map(len, CELL.findall(text)))


def _without_rulers(block: Block) -> Iterator[Block]:
    """A ruler may be above, below or both. It may begin with a corner, over the rows' labels."""
    lines = list(dropwhile(lambda line: not CELL.search(line.text), block.lines)) or block.lines
    places = [(lines[0], lines[1:]), (lines[-1], lines[:-1])]
    if CELL.findall(lines[0].text) == CELL.findall(lines[-1].text):
        places.insert(0, (lines[0], lines[1:-1]))
    for (line, rest), corner in product(places, (0, 1)):
        if rest and (ruler := labels_on(line, corner)):
            dressing = (*block.dressing, f"a ruler on line {line.number}")
            ruled = block._replace(lines=rest, ruler=ruler, dressing=dressing)
            if not corner or max(len(ruler), len(rest)) >= _FEWEST_LABELS:
                yield from (b for b in _without_labels(ruled) if not corner or line.indent < b.left)
            if not corner and len(ruler) >= _FEWEST_LABELS:
                yield ruled
    if len(block.lines) >= _FEWEST_LABELS:
        yield from _without_labels(block)
    yield block


def labels_on(line: Line, skipped: int = 0) -> list[tuple[int, int]]:
    """If the line's words, or else its characters, count up as a ruler's do, the span of each."""
    words = list(CELL.finditer(line.text))
    words = (words if len(words) > 1 else list(SYMBOL.finditer(line.text)))[skipped:]
    labels = [whole(word[0]).lower().lstrip("0") or "0" for word in words]
    return [word.span() for word in words] if labels[1:] and labels in _counts(len(labels)) else []


@lru_cache(maxsize=4)
def _counts(length: int) -> list[list[str]]:
    """The labels that people use: from 0 or from 1, whole or as last digits, or letters."""
    counts = [list(map(str, range(start, start + length))) for start in (0, 1)]
    last_digits = [[label[-1] for label in count] for count in counts if length > 9]
    return [count for count in (*counts, *last_digits, _LETTERS[:length]) if len(count) == length]


def _without_labels(block: Block) -> Iterator[Block]:
    """Rows may count down, as in chess. Labels at the left become spaces, so no cell moves."""
    block = block._replace(lines=[line for line in block.lines if CELL.search(line.text)])
    for pattern, count, way in product(_LABELLED_ROWS, _counts(len(block.lines)), (1, -1)):
        pairs = zip(count[::way], block.lines, strict=True)
        tries = (re.fullmatch(pattern.format(label), line.text, re.I) for label, line in pairs)
        found = list(filter(None, takewhile(bool, tries)))
        if len(found) == len(count) > 1:
            dressing = (*block.dressing, "a label on each row")
            yield _within(block, [match.span(1) for match in found])._replace(dressing=dressing)


def _without_sides(block: Block) -> Iterator[Block]:
    """A bar at one end of every line is a side, though spaces beyond it may be an empty cell."""
    texts = [line.text for line in block.lines]
    gap = block.left + 1 if block.left else 0  # one space may follow a row's label
    lefts = rights = [False]  # for each end, the answers to try to "is there a side here?"
    if all(text.lstrip(" ").startswith("|") for text in texts):
        lefts = [True, False] if texts[0].index("|") > gap else [True]
    if all(text.rstrip(" ").endswith("|") for text in texts):
        is_closed = texts[0].startswith("|") or (lefts == [True] and texts[0].endswith("|"))
        rights = [True] if is_closed else [True, False]
    for left, right in product(lefts, rights):
        spans = [(t.index("|") + 1 if left else 0, t.rindex("|") if right else None) for t in texts]
        yield _within(block, spans)._replace(is_framed=left and right)


def _within(block: Block, spans: Sequence[tuple[int, int | None]]) -> Block:
    """Keep one span of each line, in its own text columns."""
    pairs = zip(block.lines, spans, strict=True)
    lines = [Line(number, " " * start + text[start:end]) for (number, text), (start, end) in pairs]
    return block._replace(lines=lines, left=max(block.left, *(start for start, _ in spans)))
