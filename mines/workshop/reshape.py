"""Carrying a level over to another shape, another size or other holes."""

from collections.abc import Iterator
from math import dist, isclose

from mines.bits import Bits, bits_of, indices
from mines.board.boards import moved
from mines.board.grid import lattice_of
from mines.board.lattice import FlatHex, Lattice
from mines.board.level import Level
from mines.board.plan import Count, block_count, told_lines, told_words
from mines.board.shape import Point, Shape


def places_of(shape: Shape) -> Bits:
    """The cells, and the holes that could become cells."""
    if not isinstance(shape, Lattice):
        return shape.full
    if not isinstance(shape, FlatHex):
        return shape.frame
    parity = _parity(shape)
    places = (at for at in indices(shape.frame) if sum(shape.cell(at)) % 2 == parity)
    return shape.full | bits_of(list(places))


def _parity(shape: FlatHex) -> int:
    """Only every other place can be a cell, and a file may begin with either."""
    return sum(shape.cell(indices(shape.full)[0])) % 2


def with_cells(shape: Lattice, cells: Bits) -> Lattice:
    """The same lattice, with holes everywhere else."""
    return lattice_of(shape.name, shape.rows, shape.cols, shape.cells(shape.frame & ~cells))


def resized(shape: Lattice, name: str, rows: int, cols: int) -> Lattice:
    """It keeps the holes that an author made, and gains those that its lattice needs."""
    parity = _parity(shape) if isinstance(shape, FlatHex) else 0
    holes = set(shape.cells(places_of(shape) & ~shape.full))
    gaps = [
        (row, col)
        for row in range(rows)
        for col in range(cols)
        if (row, col) in holes or (name == FlatHex.name and (row + col) % 2 != parity)
    ]
    return lattice_of(name, rows, cols, gaps)


def reshaped(level: Level, shape: Lattice) -> Level:
    """Each cell that both shapes have stays as it was. A new one is safe, hidden and numbered.

    A count keeps the cells that are left, and a line or a block takes in those that now lie on it.
    On another kind of lattice, lines and blocks have no meaning, and are dropped.
    """
    old = level.plan.shape

    def carried(bits: Bits) -> Bits:
        places = map(shape.index_at, old.cells(bits))
        return bits_of([at for at in places if at is not None])

    told, others = told_words(level.plan)
    counts = [count for other in others for count in _carried_count(other, level, shape)]
    mines, fresh = carried(level.mine_bits), shape.full & ~carried(old.full)
    carried_over = level.changed(
        plan=level.plan._replace(shape=shape, counts=(*told_lines(shape, told), *counts)),
        mines=mines,
        shown=carried(level.shown_bits),
        kinds={kind: carried(cells) for kind, cells in level.kinds.items()},
        low=carried(level.low_bits),
    )
    return numbered(carried_over, fresh)


def numbered(level: Level, cells: Bits) -> Level:
    """These safe cells get the number that a cell gets when a mine leaves it."""
    mined = level.with_mines(level.mine_bits | cells)
    return moved(mined, level.mine_bits)


def _carried_count(count: Count, level: Level, shape: Lattice) -> Iterator[Count]:
    """Nothing, if none of it is left."""
    plan, old = level.plan, level.plan.shape
    places = (shape.index_at(old.cell(at)) for at in count.cells)
    cells = [at for at in places if at is not None]
    if not cells or (count.kind != "group" and shape.name != old.name):
        return
    if (bearer := plan.bearer(count)) is not None:
        if (at := shape.index_at(old.cell(bearer))) is not None:
            yield block_count(shape, at)
        return
    row, col = shape.cell(cells[0])
    if count.kind in ("row", "col"):
        cells = list(shape.in_row(row) if count.kind == "row" else shape.in_col(col))
    elif count.kind == "line" and (anchor := count.anchor):
        fresh = (at for at in shape.indices() if old.index_at(shape.cell(at)) is None)
        through = shape.centre(cells[0])
        if joining := [at for at in fresh if _is_on_the_ray(anchor, through, shape.centre(at))]:
            cells = sorted(cells + joining, key=lambda at: dist(anchor, shape.centre(at)))
    yield count._replace(cells=tuple(cells))


def _is_on_the_ray(start: Point, through: Point, point: Point) -> bool:
    """Then one of the two points lies between the start and the other."""
    apart = abs(dist(start, point) - dist(start, through))
    return isclose(apart, dist(through, point), abs_tol=1e-6)
