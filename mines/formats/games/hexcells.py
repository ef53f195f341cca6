"""Hexcells levels. A cell keeps its place in the file: a row is a line, and a column a token."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product, takewhile
from typing import NamedTuple

from mines.bits import indices
from mines.board.cells import Cell
from mines.board.lattice import FlatHex, Hex, Lattice
from mines.board.level import Level
from mines.board.plan import Count, Plan
from mines.board.rule import CLASSIC
from mines.errors import InvalidInput
from mines.formats.document import TEXT_BELOW, Document
from mines.formats.lines import Line, at_line, has_words, one_line
from mines.formats.stored_rules import kinds_of
from mines.rules.runs import RUN
from mines.words import plural

HEADER = re.compile(r"\s*Hexcells level\s*(\S*)", re.I)

_SIDE = 33  # tokens, each way, in the game
_TEXT_LINES = 4  # the title, the author, and two lines of description
_KINDS, _CLUES = ".oOxX|/\\", ".+cn"  # a token's first character, and its second
_SYMBOL_SHARE = 0.75  # a line with more of these symbols is a damaged row, and not a line of text
_ROW = re.compile(r"\s*([.oOxX|/\\][.+cn])+\s*")
# A column's cells are two rows apart, but its line also counts any that sit half a step off.
_DIRECTIONS = {"|": (1, 0), "/": (1, -1), "\\": (1, 1)}
_WORDS = {"|": "down", "/": "down and left", "\\": "down and right"}


class _Hint(NamedTuple):
    """Where a line's number stands, and the symbol of its direction."""

    place: Cell
    kind: str


def refuse_bare_rows(lines: Sequence[Line]) -> None:
    """Without their header, a level's rows would pass for a map of mines."""
    rows = [line.text.strip() for line in lines[-_SIDE:]]
    fills_the_board = all(len(row) == 2 * _SIDE and _ROW.fullmatch(row) for row in rows)
    if len(rows) == _SIDE and fills_the_board and re.search("[oO+]", "".join(rows)):
        advice = "begin with its five lines of header"
        raise lines[0].error(f"these are the rows of a Hexcells level; {advice}")


def read(lines: Sequence[Line]) -> Document:
    header = lines[0]
    match = HEADER.match(header.text)
    if match is None or match[1].lower() != "v1":
        raise header.error("expected 'Hexcells level v1'")
    texts, rows, after = _parts(lines)
    tokens = dict(_tokens(rows))
    cells = {place: token for place, token in tokens.items() if token[0] in "oOxX"}
    if not cells:
        raise rows[0].error("the level has no cells")
    with at_line(header):
        shape = FlatHex(len(rows), len(tokens) // len(rows), tokens.keys() - cells.keys())

    def where(kinds: str, clues: str = _CLUES) -> int:
        found = (at for at, token in cells.items() if token[0] in kinds and token[1] in clues)
        return shape.bits(found)

    hints = [place for place, token in tokens.items() if token[0] in _DIRECTIONS]
    counts = [_line_from(shape, place, tokens[place]) for place in hints]
    kinds = kinds_of(shape, where("xX"), numbered=where("oOxX", "+cn"), runs=where("oO", "cn"))
    level = Level.of(Plan(shape, tuple(counts)), where("xX"), shown=where("OX"), kinds=kinds)
    _check_runs(level, tokens, rows, hints)
    title, author, *description = texts
    extra = {"author": author or None, "description": "\n".join(description).rstrip() or None}
    notes, omitted = [], []
    if after:
        notes.append(f"the text from line {after[0].number} on is no part of the level")
        omitted.append(TEXT_BELOW)
    if marked := shape.cells(where("xX", "cn")):
        notes.append(
            f"a mine's number has no run rule, so the c or n of {plural(len(marked), 'mine')} is "
            f"read as +; the first is at {marked[0]}"
        )
        omitted.append("the c or n of a mine")
    return Document(level, title=title, extra=extra, notes=tuple(notes), omitted=tuple(omitted))


def _parts(lines: Sequence[Line]) -> tuple[list[str], list[Line], Sequence[Line]]:
    """The text, the rows, and any words after them. A paste may lose or gain blank lines."""
    body = [line for line in lines[1:] if not line.text.lstrip().startswith("```")]
    widths = [len(line.text.strip()) for line in body if _ROW.fullmatch(line.text)]
    width = max(set(widths), key=widths.count, default=_SIDE)

    def is_much_like_a_row(line: Line) -> bool:
        text = line.text.strip()
        symbols = sum(map(text.count, set(_KINDS + _CLUES)))
        return len(text) > width / 2 and symbols > _SYMBOL_SHARE * len(text) and "." in text

    above = list(takewhile(lambda line: not is_much_like_a_row(line), body[:_TEXT_LINES]))
    rest = body[len(above) :]
    rows = list(takewhile(lambda line: is_much_like_a_row(line) or not has_words(line), rest))
    after = rest[len(rows) :]
    if not rows or any(map(is_much_like_a_row, after)):
        raise (after or lines)[0].error("expected a row of two-character cells")
    texts = {line.number - lines[0].number: line.text.strip() for line in above}
    if max(texts, default=0) > _TEXT_LINES:  # blank lines were added, so only the order is known
        return [*texts.values(), ""], rows, after
    return [texts.get(n + 1, "") for n in range(_TEXT_LINES)], rows, after


def _tokens(rows: Sequence[Line]) -> Iterator[tuple[Cell, str]]:
    width = len(rows[0].text.strip())
    for row, line in enumerate(rows):
        text = line.text.strip()
        if len(text) != width or width % 2:
            expected = f"each has the first's {width}, two to a cell"
            raise line.error(f"this row has {len(text)} characters; {expected}")
        for col in range(width // 2):
            token = text[2 * col : 2 * col + 2]
            if token[0] not in _KINDS or token[1] not in _CLUES:
                raise line.error(f"{token!r} is no Hexcells cell", line.indent + 2 * col)
            yield (row, col), token


def _line_from(shape: Lattice, place: Cell, token: str) -> Count:
    """A line always shows its number, and any mark but `+` shows its run rule too."""
    kind, numbers = token[0], CLASSIC if token[1] == "+" else RUN
    along = map(shape.index_at, _onward(place, kind, shape.rows))
    cells = tuple(at for at in along if at is not None)
    return Count("line", _label(place, kind), cells, numbers, anchor=shape.point(*place))


def _onward(place: Cell, kind: str, rows: int) -> Iterator[Cell]:
    """The places that a line hint points at, down to the last of so many rows."""
    (row, col), (down, right) = place, _DIRECTIONS[kind]
    return ((row + n * down, col + n * right) for n in range(1, rows - row))


def _label(place: Cell, kind: str) -> str:
    return f"{_WORDS[kind]} from {place}"


def _check_runs(
    level: Level, tokens: dict[Cell, str], rows: Sequence[Line], hints: Sequence[Cell]
) -> None:
    """The game draws `{3}` or `-3-` as the file says, so an untrue mark misleads its player."""
    runs = level.kinds.get(RUN, 0)
    names, places = [*indices(runs), *level.plan.count_names], level.plan.shape.cells(runs)
    for name, (row, col) in zip(names, [*places, *hints], strict=True):
        mines, together, _ = level.reading(name)
        untrue_mark, truth = ("n", "in one run") if together else ("c", "not in one run")
        if mines > 1 and tokens[row, col][1] == untrue_mark:
            raise rows[row].error(f"these mines are {truth}", rows[row].indent + 2 * col)


def write(document: Document) -> str:
    level = document.require_start()
    if not isinstance(level.plan.shape, Hex | FlatHex):
        raise _cannot(f"its shape is {level.plan.shape.name}, and not hexagons")
    if not level.tells_total:
        raise _cannot("the game always tells the total")
    places = _places(level.plan.shape)
    if max(max(place) for place in places.values()) >= _SIDE:
        raise _cannot(f"it does not fit in the game's {_SIDE} x {_SIDE} places")
    tokens = {}
    for at, place in places.items():
        kind = "x" if at in level.mine_set else "o"
        tokens[place] = (kind.upper() if at in level.shown_set else kind) + _clue(level, at)
    cells = {place: at for at, place in places.items()}
    for name, count in zip(level.plan.count_names, level.plan.counts, strict=True):
        hint = _own_hint(count, cells, tokens)
        if hint or count.cells:
            place, kind = hint or _new_hint(count, places, cells, tokens)
            tokens[place] = kind + _clue(level, name)
    description = [*str(document.extra.get("description") or "").split("\n", 1), ""][:2]
    texts = map(one_line, [document.title, str(document.extra.get("author") or ""), *description])
    rows = ("".join(tokens.get((row, col), "..") for col in range(_SIDE)) for row in range(_SIDE))
    return "\n".join(["Hexcells level v1", *texts, *rows, ""])


def _cannot(why: str) -> InvalidInput:
    return InvalidInput(f"a Hexcells file cannot hold this level: {why}")


def _places(shape: Hex | FlatHex) -> dict[int, Cell]:
    """Hexagons with a point at the top are turned, so that each row hangs down as a column."""
    cells = {at: shape.cell(at) for at in indices(shape.full)}
    if isinstance(shape, FlatHex):
        return cells
    top = max((_SIDE - 2 * shape.cols + 1) // 2, 0)
    left = max((_SIDE - shape.rows) // 2, 0)
    return {at: (top + 2 * col + row % 2, left + row) for at, (row, col) in cells.items()}


def _clue(level: Level, name: int) -> str:
    if name in level.silent:
        return "."
    reading = level.reading(name)
    return ("c" if reading.detail else "n") if reading.kind == RUN else "+"


def _counted(place: Cell, kind: str, cells: dict[Cell, int]) -> tuple[int, ...]:
    """The cells that a line hint in this place would count."""
    return tuple(cells[onward] for onward in _onward(place, kind, _SIDE) if onward in cells)


def _own_hint(count: Count, cells: dict[Cell, int], taken: dict[Cell, str]) -> _Hint | None:
    """Where the count stood in the file that it came from, if that still gives the same cells."""
    hint = _hints_by_label().get(count.label)
    if hint is None or hint.place in taken or _counted(*hint, cells) != count.cells:
        return None
    return hint


@cache
def _hints_by_label() -> dict[str, _Hint]:
    places = product(range(_SIDE), range(_SIDE))
    return {_label(place, kind): _Hint(place, kind) for place in places for kind in _DIRECTIONS}


def _new_hint(
    count: Count, places: dict[int, Cell], cells: dict[Cell, int], taken: dict[Cell, str]
) -> _Hint:
    """The nearest empty place whose line runs through just these cells."""
    row, col = places[count.cells[0]]
    for kind, (down, right) in _DIRECTIONS.items():
        # In a column it stands whole steps away, since half a step would overlap the first cell.
        step = 2 if kind == "|" else 1
        for n in range(step, row + 1, step):
            place = row - n * down, col - n * right
            is_free = 0 <= place[1] < _SIDE and place not in taken
            if is_free and _counted(place, kind, cells) == count.cells:
                return _Hint(place, kind)
    lacked = "a straight line with room for its number"
    raise _cannot(f"the count of {count.words} is not along {lacked}")
