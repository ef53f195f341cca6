"""Hexcells levels. A cell keeps its place in the file: a row is a line, and a column a token."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count as counting
from itertools import takewhile

from mines.bits import indices
from mines.board.cells import Cell
from mines.board.lattice import FlatHex, Hex, Lattice
from mines.board.plan import Count, Plan
from mines.board.truth import Truth
from mines.errors import InvalidInput
from mines.formats.document import Document, holding
from mines.formats.lines import Line, at_line, has_words, one_line

HEADER = re.compile(r"\s*Hexcells level\s*(\S*)", re.I)

_SIDE = 33  # tokens, each way, in the game
_TEXT_LINES = 4  # the title, the author, and two lines of description
_KINDS, _CLUES = ".oOxX|/\\", ".+cn"
_ROW = re.compile(r"\s*([.oOxX|/\\][.+cn])+\s*")
_DIRECTIONS = {"|": (2, 0), "/": (1, -1), "\\": (1, 1)}
_WORDS = {"|": "down", "/": "down and left", "\\": "down and right"}


def lacks_its_header(lines: Sequence[Line]) -> bool:
    """Such rows would pass for a map of mines."""
    return (
        len(lines) >= _SIDE
        and all(
            len(line.text.strip()) == 2 * _SIDE and _ROW.fullmatch(line.text)
            for line in lines[-_SIDE:]
        )
        and any(re.search(r"[oO]|\+", line.text) for line in lines[-_SIDE:])
    )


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
        return shape.bits(
            place for place, token in cells.items() if token[0] in kinds and token[1] in clues
        )

    hints = [
        place for place, token in tokens.items() if token[0] in _DIRECTIONS and token[1] != "."
    ]
    counts = [_line_from(shape, place, tokens[place]) for place in hints]
    truth = Truth(
        Plan(shape, tuple(counts)),
        where("xX"),
        where("OX"),
        where("oOxX", "+cn"),
        where("oO", "cn"),
    )
    _check_runs(truth, tokens, rows, hints)
    title, author, *description = texts
    extra = {"author": author or None, "description": "\n".join(description).strip() or None}
    notes = (f"the text from line {after[0].number} on is no part of the level",) if after else ()
    return replace(holding(truth, None, title), extra=extra, notes=notes)


def _parts(lines: Sequence[Line]) -> tuple[list[str], list[Line], Sequence[Line]]:
    """The text, the rows, and any words after them. A paste may lose or gain blank lines."""
    body = [line for line in lines[1:] if not line.text.lstrip().startswith("```")]
    widths = [len(line.text.strip()) for line in body if _ROW.fullmatch(line.text)]
    width = max(set(widths), key=widths.count, default=_SIDE)

    def is_much_like_a_row(line: Line) -> bool:
        text = line.text.strip()
        symbols = sum(map(text.count, set(_KINDS + _CLUES)))
        return 2 * len(text) > width and 4 * symbols > 3 * len(text) and "." in text

    above = list(takewhile(lambda line: not is_much_like_a_row(line), body[:_TEXT_LINES]))
    rest = body[len(above) :]
    rows = list(takewhile(lambda line: is_much_like_a_row(line) or not has_words(line), rest))
    if not rows or any(map(is_much_like_a_row, rest[len(rows) :])):
        raise (rest[len(rows) :] or lines)[0].error("expected a row of two-character cells")
    by_place = {line.number - lines[0].number: line.text.strip() for line in above}
    in_place = max(by_place, default=0) <= _TEXT_LINES
    texts = (
        [by_place.get(n + 1, "") for n in range(_TEXT_LINES)]
        if in_place
        else [*by_place.values(), ""]
    )
    return texts, rows, rest[len(rows) :]


def _tokens(rows: Sequence[Line]) -> Iterator[tuple[Cell, str]]:
    width = len(rows[0].text.strip())
    for row, line in enumerate(rows):
        text = line.text.strip()
        if len(text) != width or width % 2:
            raise line.error(
                f"this row has {len(text)} characters; each has the first's {width}, two to a cell"
            )
        for col in range(width // 2):
            token = text[2 * col : 2 * col + 2]
            if (
                token[0] not in _KINDS
                or token[1] not in _CLUES
                or (token[0] in ".xX" and token[1] in "cn")
            ):
                raise _error(line, col, f"{token!r} is no Hexcells cell")
            yield (row, col), token


def _error(line: Line, col: int, cause: str) -> InvalidInput:
    return line.error(cause, len(line.text) - len(line.text.lstrip()) + 2 * col)


def _line_from(shape: Lattice, place: Cell, token: str) -> Count:
    kind, clue = token[0], token[1]
    down, right = _DIRECTIONS[kind]
    places = ((place[0] + n * down, place[1] + n * right) for n in range(1, shape.rows))
    cells = tuple(at for at in map(shape.index_at, places) if at is not None)
    return Count(
        "line", f"{_WORDS[kind]} from {place}", cells, clue != "+", anchor=shape.point(*place)
    )


def _check_runs(
    truth: Truth, tokens: dict[Cell, str], rows: Sequence[Line], hints: Sequence[Cell]
) -> None:
    """The game draws `{3}` or `-3-` as the file says, so an untrue mark misleads its player."""
    names = [*indices(truth.runs), *truth.plan.count_names]
    for name, place in zip(names, [*truth.shape.cells(truth.runs), *hints], strict=True):
        mines, together, _ = truth.reading(name)
        if together is not None and mines > 1 and together != (tokens[place][1] == "c"):
            raise _error(
                rows[place[0]], place[1], f"these mines are {'' if together else 'not '}in one run"
            )


def write(document: Document) -> str:
    truth = document.as_level()
    if not isinstance(truth.shape, Hex | FlatHex):
        raise _cannot(f"its shape is {truth.shape.name}, and not hexagons")
    if not truth.tells_total:
        raise _cannot("the game always tells the total")
    places = _places(truth.shape)
    if max(max(place) for place in places.values()) >= _SIDE:
        raise _cannot(f"it does not fit in the game's {_SIDE} x {_SIDE} places")
    tokens = {}
    for at, place in places.items():
        kind = "x" if at in truth.mine_set else "o"
        tokens[place] = (kind.upper() if at in truth.shown_set else kind) + _clue(truth, at)
    cells = {place: at for at, place in places.items()}
    for name, count in zip(truth.plan.count_names, truth.plan.counts, strict=True):
        if count.cells:
            place, kind = _hint_for(count, places, cells, tokens, truth.shape)
            tokens[place] = kind + _clue(truth, name)
    description = [*str(document.extra.get("description") or "").split("\n", 1), ""][:2]
    texts = map(
        one_line,
        [document.title or "Untitled", str(document.extra.get("author") or ""), *description],
    )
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


def _clue(truth: Truth, name: int) -> str:
    return (
        "."
        if name in truth.silent
        else {None: "+", True: "c", False: "n"}[truth.reading(name).together]
    )


def _hint_for(
    count: Count,
    places: dict[int, Cell],
    cells: dict[Cell, int],
    taken: dict[Cell, str],
    shape: Lattice,
) -> tuple[Cell, str]:
    """An empty place whose line runs through just these cells: the old one, if there is one."""
    row, col = places[count.cells[0]]
    options = []
    for kind, (down, right) in _DIRECTIONS.items():
        onward = ((row + n * down, col + n * right) for n in range(_SIDE))
        if tuple(cells[place] for place in onward if place in cells) == count.cells:
            back = ((row - n * down, col - n * right) for n in counting(1))
            clear = takewhile(
                lambda place: place not in cells and min(place) >= 0 and max(place) < _SIDE, back
            )
            options += [(place, kind) for place in clear if place not in taken]
    if not options:
        raise _cannot(
            f"the count of {count.words} is not along a straight line with room for its number"
        )
    return min(options, key=lambda option: shape.point(*option[0]) != count.anchor)
