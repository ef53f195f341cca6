"""Drawing a level: each stroke and each setting, and the board as its author sees it."""

from collections.abc import Sequence
from dataclasses import replace

from mines.bits import Bits, bits_of, indices
from mines.board.boards import with_a_choice
from mines.board.cells import as_size
from mines.board.level import Level
from mines.board.plan import as_told
from mines.board.position import position_on
from mines.formats.document import Document
from mines.render.frames import Marks
from mines.render.sheet import Sheet
from mines.render.symbols import UNCOVERED, UNDER_COVER, symbols_in
from mines.render.told import keys_of
from mines.serve.limits import MAX_SITE_CELLS, check_cells
from mines.serve.route import JsonCell, Record
from mines.serve.site import storage
from mines.serve.site.drawing import drawing_of
from mines.words import listing, plural
from mines.workshop.draft import Brush, Draft, is_a_colour
from mines.workshop.generate_level import blank_level
from mines.workshop.reshape import places_of


def new_level(rows: int, cols: int, shape: str = "square") -> Record:
    """A level with no mines."""
    check_cells(*as_size(rows, cols), MAX_SITE_CELLS)
    return _drawn(Draft(blank_level(rows, cols, shape)), Document())


def edit_level(
    board: str,
    locked: Sequence[JsonCell] = (),
    brush: Brush = "mine",
    cells: Sequence[JsonCell] = (),
    colour: str = "",
    shape: str | None = None,
    rows: int | None = None,
    cols: int | None = None,
    told: list[str] | None = None,
    rules: list[str] | None = None,
    numbers: str | None = None,
    title: str | None = None,
    before: str | None = None,
) -> Record:
    """Draw a level, after a stroke of the `brush` over these `cells`, and with these settings.

    The cells in which it differs from the level `before` are marked.
    """
    draft, source = storage.read_draft(board)
    own, loss = draft.shape, ""
    draft = replace(draft, locked=frozenset(map(own.cell, own.find_all(locked, "the locks"))))
    if (shape, rows, cols) != (None, None, None):
        size = as_size(own.rows if rows is None else rows, own.cols if cols is None else cols)
        check_cells(*size, MAX_SITE_CELLS)
        old, draft = draft, draft.with_shape(own.name if shape is None else shape, *size)
        loss = _loss(old.level, draft.level)
    if told is not None:
        draft = draft.with_told(as_told(told))
    if rules is not None:
        draft = draft.with_rules(rules)
    if numbers is not None:
        draft = draft.with_numbers(numbers)
    if cells:
        draft = draft.painted(brush, cells, colour)
    changed = 0 if before is None else _differing(storage.read_draft(before)[0].level, draft.level)
    source = source if title is None else replace(source, title=title)
    return _drawn(draft, source, changed) | {"loss": loss}


def sheet_of(draft: Draft) -> Sheet:
    """With every cell decided, and room for the holes, so that they can be painted back."""
    level, shape = draft.level, draft.shape
    solved = level.view(shape.full)
    if draft.rules:  # which are drawn, whether or not they hold
        plan, mines = level.plan._replace(rules=draft.rules), level.mine_bits
        solved = position_on(plan, solved.readings, opened=level.safe_bits, known=mines)
    return Sheet(solved, holes=places_of(shape) & ~shape.full)


def _loss(old: Level, new: Level) -> str:
    """What a new shape or size has no place for, in words."""
    numbers = {
        "mine": len(old.mines) - len(new.mines),
        "open cell": len(old.shown - old.mines) - len(new.shown - new.mines),
        "told count": len(old.groups) - len(new.groups),
    }
    lost = [plural(number, noun) for noun, number in numbers.items() if number > 0]
    return f"the new board has no place for {listing(lost)}; Undo goes back" if lost else ""


def _differing(old: Level, new: Level) -> Bits:
    numbers = old.numbered_bits ^ new.numbered_bits
    return (old.mine_bits ^ new.mine_bits) | (old.shown_bits ^ new.shown_bits) | numbers


def _drawn(draft: Draft, source: Document, changed: Bits = 0) -> Record:
    level, shape, sheet = draft.level, draft.shape, sheet_of(draft)
    locks = [(shape.index(cell), "locked") for cell in sorted(draft.locked)]
    fixed = Marks(locks + [(at, "changed") for at in indices(changed)])
    colours = (key for key in keys_of(sheet.position) if is_a_colour(key.told))
    return {
        "work": {"board": storage.draft_text(draft, source), "locked": sorted(draft.locked)},
        "drawing": drawing_of(sheet, fixed, _as_its_author_sees(level, sheet), draft.kinds),
        "title": source.title,
        "shape": shape.name,
        "rows": shape.rows,
        "cols": shape.cols,
        "told": level.told,
        "rules": draft.rules,
        "numbers": draft.kinds,
        "has_a_choice": bool(with_a_choice(level.kinds)),
        "colours": {key.told.label: key.paint for key in colours},
        "mines": level.mine_bits.bit_count(),
        "cell_count": shape.full.bit_count(),
    }


def _as_its_author_sees(level: Level, sheet: Sheet) -> list[str]:
    symbols = symbols_in(sheet.position)
    for at in indices(level.safe_bits & ~level.shown_bits):
        symbols[at] = UNDER_COVER + symbols[at]
    for at in indices(level.mine_bits & level.shown_bits):
        symbols[at] = UNCOVERED + symbols[at]
    for at in indices(bits_of(sheet.in_order) & ~level.plan.shape.full):
        symbols[at] = "hole"
    return symbols
