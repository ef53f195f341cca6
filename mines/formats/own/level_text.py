"""Reading what versions 2 and 3 of our text format add: levels, their rules, and views of them."""

from collections.abc import Iterator, Sequence

from mines.bits import Bits, bits_of, indices
from mines.board.boards import as_board, as_level, plainest
from mines.board.cells import Cell
from mines.board.grid import lattice_of
from mines.board.lattice import Lattice
from mines.board.level import Level
from mines.board.plan import Count, Plan, as_told, group_count, told_lines
from mines.board.position import CLUES, FLAG, GUARD, MINE, UNNUMBERED, Position, position_on, select
from mines.board.rule import CLASSIC, Reading, number_kind
from mines.errors import InvalidInput
from mines.formats import stored_rules
from mines.formats.document import Document
from mines.formats.lines import CELL, Row, at_line
from mines.formats.own import wide_view
from mines.formats.own.sections import POSITION_SYMBOLS, Sections

_LEVEL_KEYS = ("shape", "told", "row counts", "col counts")
KEYS = {2: _LEVEL_KEYS, 3: (*_LEVEL_KEYS, "rules", "numbers", "low")}
NAMED_KEYS = {2: ("group", "count"), 3: ("group", "count", "numbers")}

_CELLS = ".?*o+M-"
_SAFE, _SILENT, _MINE, _OPEN, _OPEN_SILENT, _SHOWN_MINE, _HOLE = range(len(_CELLS))
_WHEN_SHOWN = {_SAFE: _OPEN, _SILENT: _OPEN_SILENT, _MINE: _SHOWN_MINE}
_LEVEL_SYMBOLS = {symbol.lower(): code for code, symbol in enumerate(_CELLS)}
_VIEW_SYMBOLS = POSITION_SYMBOLS | {"-": GUARD}


def read(sections: Sections, version: int) -> Document:
    if "level" not in sections and "position" not in sections:
        raise sections.header.error("expected a 'level:' section, a 'position:' section, or both")
    cells = sections.block("level", _LEVEL_SYMBOLS) if "level" in sections else None
    view, wide = None, []
    if "position" in sections:
        cols = len(cells[0]) if cells else sections.number("cols")
        wide = wide_view.cell_rows(sections.body("position"), cols) if version > 2 else []
        view = sections.block("position", wide_view.symbols_in(wide, _VIEW_SYMBOLS), wide)
    shape = _shape(sections, cells, _HOLE) if cells else _shape(sections, view or [], GUARD)
    if cells and view and shape != _shape(sections, view, GUARD):
        raise sections.error("position", "the view's size or holes are not the level's")
    told = _told(sections)
    plan = _plan(sections, shape, told)
    total = sections.number("total")
    if total is not None and total < 0:
        raise sections.error("total", f"the total must be at least 0, not {total}")
    if total is not None and "total" not in told:
        raise sections.error("total", "a total is given, but 'told:' leaves it out")
    level = _level(sections, cells, plan, "total" in told) if cells else None
    if level and total not in (None, level.total):
        raise sections.error("total", f"the level has {level.total} mines, not this total")
    for key, what in ("start", "a start"), ("low", "low cells"):
        if not level and key in sections:
            raise sections.error(key, f"only a level has {what}")
    if not level and total is None and "total" in told and "told" in sections:
        raise sections.error("told", "the total is told, so 'total:' must give it")
    readings, position = _counts(sections, plan, level), None
    if view:
        readings |= _wide_numbers(sections, wide, plan, level) if wide else _digits(view, shape)
        position = _position(view, plan, readings, level.total if level else total)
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


def _plan(sections: Sections, shape: Lattice, told: Sequence[str]) -> Plan:
    with at_line(sections.line("rules")):
        rules = stored_rules.rules_named(
            stored_rules.RULE_NAME.findall(sections.value("rules")), shape
        )
    usual = sections.value("numbers").strip('"[]') if "numbers" in sections else CLASSIC
    with at_line(sections.line("numbers")):
        usual = stored_rules.usual_kind_named(usual, shape)
    return Plan(shape, (*told_lines(shape, told), *_groups(sections, shape)), rules, usual)


def _groups(sections: Sections, shape: Lattice) -> Iterator[Count]:
    for name in sections.named("group"):
        pairs = _pairs(sections, f"group {name}", "a group")
        with at_line(sections.line(f"group {name}")):
            group = group_count(shape, name, pairs)
        yield group


def _pairs(sections: Sections, key: str, what: str) -> list[Cell]:
    numbers = _numbers(sections, key)
    if len(numbers) % 2:
        cause = f"{what} is a list of 'row col' pairs, and one number is left over"
        raise sections.error(key, cause)
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _listed(sections: Sections, key: str, plan: Plan) -> Bits:
    pairs = _pairs(sections, key, f"'{key}:'")
    with at_line(sections.line(key)):
        return bits_of(plan.shape.find_all(pairs, f"'{key}:'"))


def _kinds(sections: Sections, plan: Plan, numbered: Bits, mines: Bits) -> stored_rules.Kinds:
    kinds = stored_rules.Kinds(plan, numbered, mines)
    for name in sections.named("numbers"):
        cells = _listed(sections, f"numbers {name}", plan)
        with at_line(sections.line(f"numbers {name}")):
            kinds.add(name, cells)
    return kinds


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
    kinds = _kinds(sections, plan, _where(shape, rows, _SAFE, _OPEN), mines).all()
    low = _listed(sections, "low", plan)
    with at_line(sections.line("low")):
        stored_rules.check_low(shape, kinds, low)
    with at_line(sections.line("rules")):
        level = Level.of(plan, mines, shown=shown, kinds=kinds, low=low, tells_total=tells_total)
    line = sections.line("start")
    start = line.pair(sections.value("start"), "the start") if "start" in sections else None
    with at_line(line):
        return as_level(as_board(level, start))


def key_of(count: Count) -> str:
    return f"count {count.label}" if count.kind == "group" else f"{count.kind} counts"


def _counts(sections: Sections, plan: Plan, level: Level | None) -> dict[int, Reading]:
    """What each count shows. A file with the mines may leave it out, but must not get it wrong."""
    keys = {key_of(count) for count in plan.counts}
    given = ["row counts", "col counts", *(f"count {name}" for name in sections.named("count"))]
    for key in given:
        if key in sections and key not in keys:
            raise sections.error(key, f"'{key}:' is for a count that is not told")
    readings = {}
    for name, count in zip(plan.count_names, plan.counts, strict=True):
        key = key_of(count)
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


def _digits(rows: Sequence[bytes], shape: Lattice) -> dict[int, Reading]:
    return {
        shape.index((r, c)): Reading(code)
        for r, row in enumerate(rows)
        for c, code in enumerate(row)
        if code in CLUES
    }


def _wide_numbers(
    sections: Sections, rows: Sequence[Row], plan: Plan, level: Level | None
) -> dict[int, Reading]:
    """A number needs no tag if its cell is listed under its kind."""
    shape, readings = plan.shape, {}
    texts = {shape.index(cell): text for cell, text in wide_view.numbers_in(rows, _VIEW_SYMBOLS)}
    listed = level.kinds if level else _kinds(sections, plan, bits_of([*texts]), 0).listed
    # A view of a level may leave out what a number adds to the classic one.
    sure = (k for k in listed if not level or k == CLASSIC or not number_kind(k).extends_classic)
    kind_at = {at: kind for kind in sure for at in indices(listed[kind])}
    for at, text in texts.items():
        try:
            readings[at] = wide_view.reading_in(text, kind_at.get(at, plan.numbers))
            number_kind(readings[at].kind).check_shape(shape)
            if kind_at.get(at) not in (None, readings[at].kind):
                raise InvalidInput(f"{shape.cell(at)} is given two kinds of number")
        except InvalidInput as error:
            row, col = shape.cell(at)
            raise rows[row].error(str(error), col) from None
    return readings


def _position(
    rows: Sequence[bytes], plan: Plan, readings: dict[int, Reading], total: int | None
) -> Position:
    shape = plan.shape
    assert isinstance(shape, Lattice)
    opened = _where(shape, rows, *CLUES, UNNUMBERED)
    known, flags = _where(shape, rows, MINE), _where(shape, rows, FLAG)
    return position_on(plan, readings, opened=opened, known=known, flags=flags, total=total)


def symbol_at(level: Level, at: int | None) -> str:
    if at is None:
        return _CELLS[_HOLE]
    safe = _SILENT if at in level.silent else _SAFE
    kind = _MINE if at in level.mine_set else safe
    return _CELLS[_WHEN_SHOWN[kind] if at in level.shown_set else kind]
