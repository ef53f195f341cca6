"""Going between a Layout, a Level and a Position. Past these, code need not ask which it has."""

from collections.abc import Mapping
from random import Random

from mines.bits import Bits, bits_of, first, indices
from mines.board.cells import brief
from mines.board.grid import grid_of
from mines.board.layout import Layout, layout_with, mine_bits, with_start
from mines.board.level import Level
from mines.board.plan import Plan
from mines.board.position import MINE, Position, as_position
from mines.board.rule import Reading, number_kind, variants_among
from mines.board.shape import AnyCell, label
from mines.deadline import paced
from mines.errors import InvalidInput

Board = Layout | Level
"""Either form of the truth. A Layout costs by its mines, and so may be far larger.

Both have `total`, `tells_total` and `rule_names`. A layout `starts_with_a_click` at its `start`,
unless it `lacks_a_start`, and its zeros flood unasked. A level starts with the cells that it shows.
"""


def as_board(value: object, start: AnyCell | None = None) -> Board:
    """A `start` takes the place of a layout's own, and is one more open cell on a level."""
    if isinstance(value, Layout):
        return with_start(value, start)
    if not isinstance(value, Level):
        raise InvalidInput(f"expected a Layout or a Level, not {brief(value)}")
    if start is None:
        return value
    at = value.plan.shape.find(start, "the start")
    if at in value.mine_set:
        raise InvalidInput(f"the start, {label(value.plan.shape.cell(at))}, is a mine")
    return value.showing(1 << at)


def as_level(board: Board) -> Level:
    """A layout's start is its one shown cell."""
    if isinstance(board, Level):
        return board
    grid = grid_of(board.rows, board.cols)
    start = 0 if board.start is None else 1 << grid.index(board.start)
    return Level.of(Plan(grid), mine_bits(board), shown=start)


def as_view(value: object) -> Position:
    """A position, or what a level shows at the start."""
    return value.position if isinstance(value, Level) else as_position(value)


def is_like_a_layout(level: Level) -> bool:
    """Whether it has the classic rules and one safe cell open. The total may be untold."""
    shown = level.shown_bits
    return level.is_plain and shown.bit_count() == 1 and not shown & level.mine_bits


def as_field(layout: Board) -> Level:
    """A layout as CheckiO shows it: all hidden, and with no total, which a Layout always tells."""
    return as_level(layout).changed(shown=0, tells_total=False)


def is_a_field(level: Level) -> bool:
    return level.is_plain and not level.tells_total and not level.shown_bits


def has_a_zero_corner(board: Board) -> bool:
    """CheckiO's fields name no start, but promise a zero at (0, 0)."""
    return board.mines.isdisjoint([(0, 0), (0, 1), (1, 0), (1, 1)])


def plainest(board: Board) -> Board:
    """A Layout if one can hold all of it."""
    if isinstance(board, Level) and is_like_a_layout(board) and board.tells_total:
        return Layout(board.rows, board.cols, board.mines, start=min(board.shown))
    return board


def completing(position: Position, mines: Bits, as_pencil: bool = False) -> Level:
    """A level with these mines, and the known ones, that starts as the position.

    Its hidden safe cells have the usual kind of number, or none if it is `as_pencil`.
    """
    plan, shown = position.plan, position.decided_bits
    mines |= position.cells_with(MINE)
    readings = {at: r for at, r in paced(position.readings.items()) if at < plan.shape.size}
    kinds = _by_kind(readings)
    if not as_pencil:
        kinds[plan.numbers] = kinds.get(plan.numbers, 0) | plan.shape.full & ~shown & ~mines
    level = Level.of(plan, mines, shown=shown, kinds=kinds, tells_total=position.total is not None)
    return _showing_again(level, position)


def moved(level: Level, mines: Bits) -> Level:
    """A cell that a mine has left gets the usual kind of number, or a variant's commonest."""
    after = level.with_mines(mines)
    sizes = {kind: own.bit_count() for kind, own in level.kinds.items() if own & level.safe_bits}
    if level.plan.numbers not in sizes and (variants := variants_among(sizes)):
        commonest = max(variants, key=sizes.__getitem__)
        kinds = dict(after.kinds)
        kinds[commonest] = kinds.get(commonest, 0) | kinds.pop(level.plan.numbers, 0)
        after = after.changed(kinds=kinds)
    return with_true_lows(after) if after.low_bits else after


def relaid(board: Board, position: Position, mines: Bits, rng: Random) -> Board:
    """The board with other mines, which fit this view of it. What it shows there is unchanged."""
    if isinstance(board, Layout):
        grid, start = position.grid, board.start
        is_open = start is not None and position.decided_bits >> grid.index(start) & 1
        return layout_with(grid, mines, start if is_open else None)
    level = _showing_again(moved(board, mines).changed(low=0), position)
    return with_random_lows(level, ~position.decided_bits, rng)


def _showing_again(level: Level, position: Position) -> Level:
    """A level that has no low cell, with those made low that show the lower number in the view."""
    size, readings = position.plan.shape.size, paced(position.readings.items())
    chosen = [(at, r) for at, r in readings if at < size and number_kind(r.kind).has_a_choice]
    low = bits_of([at for at, reading in chosen if level.reading(at) != reading])
    return level.changed(low=low) if low else level


def with_random_lows(level: Level, among: Bits, rng: Random) -> Level:
    """Each of these cells that has a choice of number takes either, with equal chance."""
    if not (cells := among & with_a_choice(level.kinds)):
        return level
    return with_true_lows(
        level.changed(low=level.low_bits | cells & rng.getrandbits(cells.bit_length()))
    )


def with_a_choice(kinds: Mapping[str, Bits]) -> Bits:
    """The cells that can be low. No cell has two kinds, so their sum is their union."""
    return sum(cells for kind, cells in kinds.items() if number_kind(kind).has_a_choice)


def with_true_lows(level: Level) -> Level:
    """A cell stays low only if it has a lower number to show, as a liar with no mine has not."""
    low = []
    for at in paced(indices(level.low_bits)):
        kind = number_kind(level.kind_at(at))
        site = level.plan.site(at, kind.name)
        if len(kind.shows(site, level.mine_set.intersection(site.cells))) > 1:
            low.append(at)
    return level.changed(low=bits_of(low))


def resumed(level: Level, position: Position) -> Level:
    """The same board, begun from a view of it. The view's flags count for nothing.

    A view may leave out a cell's number, or what it adds to the classic one.
    """
    plan, shown, readings = level.plan, position.decided_bits, position.readings
    if position.plan != plan:
        raise InvalidInput("the view has another shape, or other counts, than the level")
    wrong = position.cells_with(MINE) ^ shown & level.mine_bits
    for name, seen in paced(sorted(readings.items())):
        if name in level.silent or not _agrees(seen, level.reading(name)):
            if count := plan.told(name):
                raise InvalidInput(f"the count of {count.words} does not agree with the mines")
            wrong |= 1 << name
    if wrong:
        cell = label(plan.shape.cell(first(wrong)))
        raise InvalidInput(f"cell {cell} does not agree with where the mines are")
    kinds = {kind: cells & ~shown for kind, cells in level.kinds.items()}
    for kind, cells in _by_kind(readings).items():
        kinds[kind] = kinds.get(kind, 0) | cells & plan.shape.full
    return level.changed(shown=shown, kinds=kinds)


def _agrees(seen: Reading, own: Reading) -> bool:
    return seen == own or (number_kind(own.kind).extends_classic and seen == Reading(own.number))


def _by_kind(readings: Mapping[int, Reading]) -> dict[str, Bits]:
    names: dict[str, list[int]] = {}
    for name, reading in paced(readings.items()):
        names.setdefault(reading.kind, []).append(name)
    return {kind: bits_of(own) for kind, own in names.items()}
