"""Levels of 14 Minesweeper Variants, one to a line: `[Q]2x3-1-ID OfqoOq`, and perhaps a summary.

The tags are rules' letters, and then come the rows, the columns and the total, which is told. Each
cell is a letter, which is a capital if the cell is shown from the start.
"""

import re
from collections.abc import Sequence

from mines.bits import Bits
from mines.board.boards import plainest
from mines.board.cells import as_size, brief
from mines.board.grid import Grid, grid_of
from mines.board.level import Level
from mines.board.plan import Plan
from mines.board.position import select
from mines.board.rule import CLASSIC, BoardRule, every_rule
from mines.formats.document import Document
from mines.formats.lines import Line, at_line
from mines.words import plural

START = re.compile(
    r"""\s*["']?(?P<name>(?P<tags>(?:\[[^\[\]\s]{1,40}\]!*)++)"""
    r"(?P<rows>[0-9]{1,9})x(?P<cols>[0-9]{1,9})-(?P<total>[0-9]{1,9})-[^\s,;\"']*)",
    re.I,
)

_CELLS = re.compile(r"""[\s,;"']*([^\s,;"']*)[\s,;"']*""")
_MINE, _UNNUMBERED, _LOW_LIAR = "f", "q", "l"
_KINDS = {
    "o": CLASSIC,
    "m": "dark-double",
    "g": "liar",
    _LOW_LIAR: "liar",
    "t": "walls",
    "n": "difference",
    "z": "cross",
    "s": "wall-count",
    "i": "sight",
    "y": "small-cross",
    "x": "knight",
    "r": "longest-wall",
    "h": "sight-difference",
}
_LETTERS = "".join([_MINE, _UNNUMBERED, *_KINDS])
_UNKNOWN_LETTER = re.compile(f"[^{_LETTERS}{_LETTERS.upper()}]")
_TWO_KINDS_IN_ONE = "abcde"
_CAPITALS = tuple(_LETTERS.upper().encode())
_MIXED = ("#", "#'")  # the tags that say only that each cell's own letter gives its kind


def read(lines: Sequence[Line]) -> Document:
    line = lines[0]
    if (start := START.match(line.text)) is None:
        raise line.error("expected [RULES]ROWSxCOLS-TOTAL-ID, and then a letter for each cell")
    if len(lines) > 1:
        raise lines[1].error("expected one puzzle on each line")
    field = _CELLS.match(line.text, start.end())
    assert field is not None
    cells, rows, cols = field[1], int(start["rows"]), int(start["cols"])
    rules, tagged_kinds = _tags(line, start["tags"])
    _check_letters(line, cells, field.start(1))
    if len(cells) != rows * cols:
        cause = f"{rows} x {cols} needs {rows * cols} letters, but {len(cells)} are given"
        raise line.error(cause, field.start(1))
    with at_line(line):
        level = _level(grid_of(*as_size(rows, cols)), cells, rules)
    if level.total != (total := int(start["total"])):
        cause = f"the total is {total}, but the cells have {plural(len(level.mines), 'mine')}"
        raise line.error(cause, start.start("total"))
    if level.kinds and (absent := tagged_kinds - {CLASSIC, *level.kinds}):
        raise line.error(f"a tag names {min(absent)} numbers, but no cell's letter does")
    omitted = ("the summary of the solve",) if field.end() < len(line.text) else ()
    return Document(plainest(level), title=start["name"], omitted=omitted)


def _tags(line: Line, tags: str) -> tuple[tuple[str, ...], set[str]]:
    """The board rules and the kinds of number that are named."""
    by_letter = {rule.letter: rule for rule in every_rule().values() if rule.is_built_in}
    rules, kinds = set[str](), set[str]()
    for tag in re.findall(r"\[(.+?)\]", tags):
        if rule := by_letter.get(tag.upper()):
            (rules if isinstance(rule, BoardRule) else kinds).add(rule.name)
        elif tag not in _MIXED:
            known = " ".join(sorted(filter(None, [*by_letter, *_MIXED])))
            cause = f"the tag {brief(tag)} is no rule that is known; expected one of {known}"
            raise line.error(cause, line.text.find(f"[{tag}]"))
    return tuple(sorted(rules)), kinds


def _check_letters(line: Line, cells: str, offset: int) -> None:
    if unknown := _UNKNOWN_LETTER.search(cells):
        cause = f"is unknown; expected one of {' '.join(_LETTERS)}"
        if unknown[0].lower() in _TWO_KINDS_IN_ONE:
            cause = "combines two kinds of number in one cell, which is not supported"
        raise line.error(f"the letter {brief(unknown[0])} {cause}", offset + unknown.start())


def _level(grid: Grid, cells: str, rules: tuple[str, ...]) -> Level:
    rows = (cells[at : at + grid.cols] for at in range(0, len(cells), grid.cols))
    text = (" " * (grid.stride - grid.cols)).join(rows).encode()  # a bitboard has gaps between rows
    small = text.lower()

    def where(letter: str) -> Bits:
        return select(small, (ord(letter),))

    kinds: dict[str, Bits] = {}
    for letter in _KINDS.keys() & set(cells.lower()):
        kinds[_KINDS[letter]] = kinds.get(_KINDS[letter], 0) | where(letter)
    plan = Plan(grid, rules=rules, numbers=min(kinds) if len(kinds) == 1 else CLASSIC)
    shown = select(text, _CAPITALS)
    return Level.of(plan, where(_MINE), shown=shown, kinds=kinds, low=where(_LOW_LIAR))
