"""Writing versions 2 and 3 of our text format, and saying what they cannot hold."""

from collections.abc import Iterable, Iterator

from mines.board.boards import as_level, with_a_choice
from mines.board.cells import Cell
from mines.board.lattice import Lattice
from mines.board.level import Level
from mines.board.plan import told_words
from mines.board.position import CLUES, Position
from mines.board.rule import CLASSIC, number_kind
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.lines import one_line
from mines.formats.own import wide_view
from mines.formats.own.level_text import key_of, symbol_at
from mines.formats.stored_rules import unusual_kinds, version_for
from mines.rules.runs import RUN


def lines(document: Document, version: int) -> Iterator[str]:
    """The lines that follow the header and the title."""
    plan, position = document.plan, document.position
    shape, (told, others) = plan.shape, told_words(plan, document.total is not None)
    if lacked := beyond_text(document):
        raise InvalidInput(f"the text format cannot hold {lacked}; use --to json")
    assert isinstance(shape, Lattice)
    yield f"shape: {shape.name}"
    if plan.rules:
        yield f"rules: {' '.join(plan.rules)}"
    if plan.numbers != CLASSIC:
        yield f"numbers: {plan.numbers}"
    if document.board:
        yield from _kinds(as_level(document.board))
    yield f"told: {' '.join(told) or 'nothing'}"
    for group in others:
        yield f"group {group.label}: {_pairs(map(shape.cell, group.cells))}"
    if document.board:
        level = as_level(document.board)
        yield "level:"
        for r in range(shape.rows):
            yield "".join(symbol_at(level, shape.index_at((r, c))) for c in range(shape.cols))
    else:
        yield from _told_numbers(document.view())
    if position:
        if version > 2 and shape.cols == 1:
            yield "cols: 1"  # with no spaces between cells, 12 would be read as two of them
        yield from ("position:", *wide_view.lines(position))


def _kinds(level: Level) -> Iterator[str]:
    shape = level.plan.shape
    for kind, cells in unusual_kinds(level).items():
        yield f"numbers {kind}: {_pairs(shape.cells(cells))}"
    if low := level.low_bits & with_a_choice(level.kinds):
        yield f"low: {_pairs(shape.cells(low))}"


def _pairs(cells: Iterable[Cell]) -> str:
    return ", ".join(f"{row} {col}" for row, col in cells)


def beyond_text(document: Document) -> str:
    """What it has that the text format cannot hold, or the empty string."""
    if document.is_plain:
        return ""
    plan = document.plan
    others = told_words(plan)[1]
    names = [count.label for count in others]
    if not isinstance(plan.shape, Lattice):
        return "a level on a graph"
    if any(count.kind == "block" for count in others):
        return "Mosaic's counts"
    if any(count.kind != "group" or count.numbers != CLASSIC for count in others):
        return "counts along lines, or their run rules"
    if RUN in document.rule_names:
        return "run rules"
    if any(number_kind(name).is_on_mines for name in document.rule_names - {*plan.rules}):
        return "mines that have a number"
    if position := document.position:
        if version_for(document) == 2 and max(position.clues.values(), default=0) not in CLUES:
            return "numbers above 8"
        if not wide_view.is_read_back(position):
            return "the numbers of this view"
    if len(set(names)) < len(names) or any(not n or ":" in n or one_line(n) != n for n in names):
        return "the names of these groups"
    return ""


def has_styled_counts(document: Document) -> bool:
    """Whether a count has a colour or a place, which the text format leaves out."""
    counts = () if document.is_plain else document.plan.counts
    return any(count.colour or count.anchor for count in counts)


def _told_numbers(position: Position) -> Iterator[str]:
    plan, readings = position.plan, position.readings
    if position.total is not None:
        yield f"total: {position.total}"
    sizes = {"row": position.rows, "col": position.cols}
    numbers: dict[str, list[int]] = {}
    for name, count in zip(plan.count_names, plan.counts, strict=True):
        own = numbers.setdefault(key_of(count), [0] * sizes.get(count.kind, 1))
        own[0 if count.kind == "group" else int(count.label)] = readings[name].number
    yield from (f"{key}: {' '.join(map(str, own))}" for key, own in numbers.items())
