"""The part of our text format that version 2 adds: levels, and a player's view of one."""

from collections.abc import Iterator, Sequence

from mines.bits import Bits
from mines.board.boards import as_board, as_level, plainest
from mines.board.grid import lattice_of
from mines.board.lattice import Lattice
from mines.board.level import Level
from mines.board.plan import Count, Plan, as_told, group_count, told_lines, told_words
from mines.board.position import CLUES, FLAG, GUARD, MINE, UNNUMBERED, Position, position_on, select
from mines.board.rule import CLASSIC, Reading
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.lines import CELL, at_line, one_line
from mines.formats.own.sections import POSITION_SYMBOLS, Sections
from mines.rules.numbered_mines import NUMBERED_MINE
from mines.rules.runs import RUN

KEYS = ("shape", "told", "row counts", "col counts")
NAMED_KEYS = ("group", "count")

_CELLS = ".?*o+M-"
_SAFE, _SILENT, _MINE, _OPEN, _OPEN_SILENT, _SHOWN_MINE, _HOLE = range(len(_CELLS))
_WHEN_SHOWN = {_SAFE: _OPEN, _SILENT: _OPEN_SILENT, _MINE: _SHOWN_MINE}
_LEVEL_SYMBOLS = {symbol.lower(): code for code, symbol in enumerate(_CELLS)}
_VIEW_SYMBOLS = POSITION_SYMBOLS | {"-": GUARD}


def read(sections: Sections) -> Document:
    if "level" not in sections and "position" not in sections:
        raise sections.header.error("expected a 'level:' section, a 'position:' section, or both")
    cells = sections.block("level", _LEVEL_SYMBOLS) if "level" in sections else None
    view = sections.block("position", _VIEW_SYMBOLS) if "position" in sections else None
    shape = _shape(sections, cells, _HOLE) if cells else _shape(sections, view or [], GUARD)
    if cells and view and shape != _shape(sections, view, GUARD):
        raise sections.error("position", "the view's size or holes are not the level's")
    told = _told(sections)
    plan = Plan(shape, (*told_lines(shape, told), *_groups(sections, shape)))
    total = sections.number("total")
    if total is not None and "total" not in told:
        raise sections.error("total", "a total is given, but 'told:' leaves it out")
    level = _level(sections, cells, plan, "total" in told) if cells else None
    if level and total not in (None, level.total):
        raise sections.error("total", f"the level has {level.total} mines, not this total")
    if not level and "start" in sections:
        raise sections.error("start", "only a level has a start")
    if not level and total is None and "total" in told and "told" in sections:
        raise sections.error("told", "the total is told, so 'total:' must give it")
    counts = _counts(sections, plan, level)
    position = _position(view, plan, counts, level.total if level else total) if view else None
    with at_line(sections.line("position" if view else "level")):
        return Document(level and plainest(level), position, sections.value("title"))


def _shape(sections: Sections, rows: Sequence[bytes], hole: int) -> Lattice:
    holed = ((r, row) for r, row in enumerate(rows) if hole in row)
    holes = [(r, c) for r, row in holed for c, code in enumerate(row) if code == hole]
    name = sections.value("shape").lower() or "square"
    with at_line(sections.line("shape")):
        return lattice_of(name, len(rows), len(rows[0]), holes)


def _told(sections: Sections) -> tuple[str, ...]:
    if "told" not in sections:
        return ("total",)
    with at_line(sections.line("told")):
        return as_told(CELL.findall(sections.value("told").lower()) or [""])


def _groups(sections: Sections, shape: Lattice) -> Iterator[Count]:
    for name in sections.named("group"):
        line, numbers = sections.line(f"group {name}"), _numbers(sections, f"group {name}")
        if len(numbers) % 2:
            raise line.error("a group is a list of 'row col' pairs, and one number is left over")
        with at_line(line):
            group = group_count(shape, name, zip(numbers[::2], numbers[1::2], strict=True))
        yield group


def _numbers(sections: Sections, key: str) -> list[int]:
    words = CELL.findall(sections.value(key).translate(str.maketrans("()[]", "    ")))
    return [sections.line(key).integer(word, "each number") for word in words]


def _where(shape: Lattice, rows: Sequence[bytes], *codes: int) -> Bits:
    padding = bytes([GUARD] * (shape.stride - shape.cols))  # a bitboard has a gap after each row
    return select(padding.join(rows), codes)


def _level(sections: Sections, rows: Sequence[bytes], plan: Plan, tells_total: bool) -> Level:
    shape = plan.shape
    assert isinstance(shape, Lattice)
    mines = _where(shape, rows, _MINE, _SHOWN_MINE)
    shown = _where(shape, rows, *_WHEN_SHOWN.values())
    kinds = {CLASSIC: _where(shape, rows, _SAFE, _OPEN)}
    level = Level.of(plan, mines, shown=shown, kinds=kinds, tells_total=tells_total)
    line = sections.line("start")
    start = line.pair(sections.value("start"), "the start") if "start" in sections else None
    with at_line(line):
        return as_level(as_board(level, start))


def _key_of(count: Count) -> str:
    return f"count {count.label}" if count.kind == "group" else f"{count.kind} counts"


def _counts(sections: Sections, plan: Plan, level: Level | None) -> dict[int, Reading]:
    """What each count shows. A file with the mines may leave it out, but must not get it wrong."""
    keys = {_key_of(count) for count in plan.counts}
    given = ["row counts", "col counts", *(f"count {name}" for name in sections.named("count"))]
    for key in given:
        if key in sections and key not in keys:
            raise sections.error(key, f"'{key}:' is for a count that is not told")
    readings = {}
    for name, count in zip(plan.count_names, plan.counts, strict=True):
        key = _key_of(count)
        if key in sections:
            numbers = _numbers(sections, key)
            size = {"row": plan.shape.rows, "col": plan.shape.cols}.get(count.kind, 1)
            if len(numbers) != size or min(numbers) < 0:
                raise sections.error(key, f"expected {size} of them, each 0 or more")
            readings[name] = Reading(numbers[0 if count.kind == "group" else int(count.label)])
            if level and readings[name] != level.reading(name):
                cause = f"the count of {count.words} does not agree with the mines"
                raise sections.error(key, cause)
        elif level and "position" in sections:
            readings[name] = level.reading(name)
        elif not level:
            raise sections.error("position", f"a view with no level needs '{key}:'")
    return readings


def _position(
    rows: Sequence[bytes], plan: Plan, counts: dict[int, Reading], total: int | None
) -> Position:
    shape = plan.shape
    assert isinstance(shape, Lattice)
    numbers = {
        shape.index((r, c)): Reading(code)
        for r, row in enumerate(rows)
        for c, code in enumerate(row)
        if code in CLUES
    }
    opened = _where(shape, rows, *CLUES, UNNUMBERED)
    known, flags = _where(shape, rows, MINE), _where(shape, rows, FLAG)
    return position_on(plan, numbers | counts, opened=opened, known=known, flags=flags, total=total)


def lines(document: Document) -> Iterator[str]:
    """The lines that follow the header and the title."""
    plan, position = document.plan, document.position
    shape, (told, others) = plan.shape, told_words(plan, document.total is not None)
    if lacked := beyond_text(document):
        raise InvalidInput(f"the text format cannot hold {lacked}; use --to json")
    assert isinstance(shape, Lattice)
    yield f"shape: {shape.name}"
    yield f"told: {' '.join(told) or 'nothing'}"
    for group in others:
        pairs = (f"{row} {col}" for row, col in map(shape.cell, group.cells))
        yield f"group {group.label}: {', '.join(pairs)}"
    if document.board:
        level = as_level(document.board)
        yield "level:"
        for r in range(shape.rows):
            yield "".join(_symbol(level, shape.index_at((r, c))) for c in range(shape.cols))
    else:
        yield from _told_numbers(document.view())
    if position:
        yield "position:"
        rows = [list(row) for row in position.symbol_rows()]
        for (r, c), number in position.clues.items():
            rows[r][c] = str(number)
        yield from map("".join, rows)


def beyond_text(document: Document) -> str:
    """What it has that the text format cannot hold, or the empty string."""
    if document.is_plain:
        return ""
    plan = document.plan
    others = told_words(plan)[1]
    names = [count.label for count in others]
    if not isinstance(plan.shape, Lattice):
        return "a level on a graph"
    if any(count.kind != "group" or count.numbers == RUN for count in others):
        return "counts along lines, or their run rules"
    if RUN in document.rule_names:
        return "run rules"
    if NUMBERED_MINE in document.rule_names:
        return "mines that have a number"
    if document.position and max(document.position.clues.values(), default=0) not in CLUES:
        return "numbers above 8"
    if len(set(names)) < len(names) or any(not n or ":" in n or one_line(n) != n for n in names):
        return "the names of these groups"
    return ""


def has_styled_counts(document: Document) -> bool:
    """Whether a count has a colour or a place, which the text format leaves out."""
    counts = () if document.is_plain else document.plan.counts
    return any(count.colour or count.anchor for count in counts)


def _symbol(level: Level, at: int | None) -> str:
    if at is None:
        return _CELLS[_HOLE]
    safe = _SILENT if at in level.silent else _SAFE
    kind = _MINE if at in level.mine_set else safe
    return _CELLS[_WHEN_SHOWN[kind] if at in level.shown_set else kind]


def _told_numbers(position: Position) -> Iterator[str]:
    plan, readings = position.plan, position.readings
    if position.total is not None:
        yield f"total: {position.total}"
    sizes = {"row": position.rows, "col": position.cols}
    numbers: dict[str, list[int]] = {}
    for name, count in zip(plan.count_names, plan.counts, strict=True):
        own = numbers.setdefault(_key_of(count), [0] * sizes.get(count.kind, 1))
        own[0 if count.kind == "group" else int(count.label)] = readings[name].number
    yield from (f"{key}: {' '.join(map(str, own))}" for key, own in numbers.items())
