"""Reading versions 2 and 3 of our JSON: any level, and a player's view of one.

The structs say which keys there are. Cells are left to the shape, which alone knows their form.
"""

from collections.abc import Hashable, Mapping
from typing import Annotated, Any, Literal, cast

from msgspec import UNSET, Meta, Struct, UnsetType, ValidationError, convert

from mines.bits import Bits, bits_of, first
from mines.board.boards import plainest
from mines.board.cells import as_size, brief
from mines.board.graph import Graph, Tile
from mines.board.grid import lattice_of
from mines.board.level import Level
from mines.board.plan import Count, CountKind, Plan, as_told, told_lines
from mines.board.position import Position, position_on
from mines.board.rule import CLASSIC, Reading, number_kind
from mines.board.shape import FARTHEST, Shape, label
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.stored_rules import (
    Kinds,
    check_low,
    kind_named,
    reading_of,
    rules_named,
    usual_kind_named,
)
from mines.rules.local import LocalNumber
from mines.rules.numbered_mines import NUMBERED_MINE
from mines.rules.runs import RUN

_IN_REACH = Meta(gt=-FARTHEST, lt=FARTHEST)
_Length = Annotated[int, _IN_REACH] | Annotated[float, _IN_REACH]
_Point = tuple[_Length, _Length]
_Mines = Annotated[int, Meta(ge=0)]
_Flag = bool | Literal[0, 1]

_FREE_KEYS = ("format", "version", "title", "author", "description", "moves", "given", "seconds")
_OF_THE_MINES = {"mines", "shown", "unnumbered", "numbered_mines", "runs", "kinds", "low"}
_SINCE_VERSION_3 = {"rules", "numbers", "kinds", "low"}
_DEEPEST_DETAIL = 20  # how far the lists of a number's detail may nest


class _Tile(Struct, forbid_unknown_fields=True):
    name: Any
    neighbours: tuple[Any, ...]
    centre: _Point | None = None
    outline: tuple[_Point, ...] = ()


class _Count(Struct, forbid_unknown_fields=True):
    label: Any
    cells: Any
    kind: CountKind = "group"
    run: _Flag = False
    colour: Any = ""
    anchor: _Point | None = None


class _Told(Struct, forbid_unknown_fields=True):
    mines: _Mines
    together: _Flag | None = None


class _Number(Struct, forbid_unknown_fields=True):
    """It has either `mines` and perhaps `together`, or the members of a Reading."""

    cell: Any
    mines: _Mines | None = None
    together: _Flag | None = None
    number: int | None = None
    detail: Any = None
    kind: str | None = None


class _View(Struct, forbid_unknown_fields=True):
    total: _Mines | None = None
    numbers: tuple[_Number, ...] = ()
    counts: tuple[_Told, ...] = ()
    unnumbered: Any = ()
    known_mines: Any = ()
    flags: Any = ()


class _File(Struct, forbid_unknown_fields=True):
    shape: Any = None
    rows: Any = None
    cols: Any = None
    holes: Any = ()
    tiles: tuple[_Tile, ...] = ()
    told: Any = ("total",)
    counts: tuple[_Count, ...] = ()
    mines: Any = ()
    shown: Any = ()
    unnumbered: Any = ()
    numbered_mines: Any = ()
    runs: Any = ()
    rules: tuple[str, ...] = ()
    numbers: str = CLASSIC
    kinds: dict[str, Any] = {}
    low: Any = ()
    position: _View | UnsetType = UNSET


def read(data: Mapping[str, Any]) -> Document:
    version = data["version"]
    try:
        file = convert({key: data[key] for key in data if key not in _FREE_KEYS}, _File)
    except ValidationError as error:
        raise InvalidInput(f"not a level in version {version} of our JSON: {error}") from None
    if version == 2 and (newer := data.keys() & _SINCE_VERSION_3):
        raise InvalidInput(f'"{min(newer)}" needs "version": 3')
    if "mines" not in data and ("position" not in data or data.keys() & _OF_THE_MINES):
        raise InvalidInput('a level needs "mines", and a view of one needs a "position"')
    shape, told = _shape(file, data), as_told(file.told)
    counts = *told_lines(shape, told), *(_count(count, shape) for count in file.counts)
    plan = Plan(
        shape, counts, rules_named(file.rules, shape), usual_kind_named(file.numbers, shape)
    )
    board = plainest(_level(file, plan, "total" in told)) if "mines" in data else None
    position = None if file.position is UNSET else _position(file.position, plan)
    return Document(board, position, str(data.get("title") or ""), extra=data)


def _shape(file: _File, data: Mapping[str, Any]) -> Shape:
    name = data.get("shape", Graph.name if "tiles" in data else "square")
    if stray := data.keys() & ({"rows", "cols", "holes"} if name == Graph.name else {"tiles"}):
        raise InvalidInput(f'the shape {brief(name)} has no "{min(stray)}"')
    if name == Graph.name:
        return Graph(Tile(str(t.name), t.neighbours, t.centre, t.outline) for t in file.tiles)
    return lattice_of(name, *as_size(file.rows, file.cols), file.holes)


def _count(count: _Count, shape: Shape) -> Count:
    name, numbers = str(count.label), RUN if count.run else CLASSIC
    cells = tuple(shape.find_all(count.cells, f"the count {brief(name)}"))
    return Count(count.kind, name, cells, numbers, colour=str(count.colour), anchor=count.anchor)


def _cells(shape: Shape, part: Struct, key: str, barred: Bits = 0, because: str = "") -> Bits:
    """The cells that are listed under `key`, none of which may be among the `barred`."""
    cells = bits_of(shape.find_all(getattr(part, key), f'"{key}"'))
    if stray := cells & barred:
        raise InvalidInput(f'"{key}" has {label(shape.cell(first(stray)))}, which {because}')
    return cells


def _level(file: _File, plan: Plan, tells_total: bool) -> Level:
    shape = plan.shape
    mines, shown, runs = (_cells(shape, file, key) for key in ("mines", "shown", "runs"))
    numbered = shape.full ^ mines ^ _cells(shape, file, "unnumbered", mines, "is a mine")
    kinds = Kinds(plan, numbered, mines)
    kinds.add(NUMBERED_MINE, _cells(shape, file, "numbered_mines", ~mines, "is no mine"))
    if runs:
        kinds.add(RUN, runs)
    for name, cells in file.kinds.items():
        kinds.add(name, bits_of(shape.find_all(cells, f"the kind {brief(name)}")))
    check_low(shape, kinds.all(), low := _cells(shape, file, "low"))
    return Level.of(plan, mines, shown=shown, kinds=kinds.all(), low=low, tells_total=tells_total)


def _reading(number: _Number, plan: Plan, on_a_mine: bool) -> Reading:
    if number.mines is not None and (number.number, number.detail, number.kind) == (None,) * 3:
        if number.together is not None and (on_a_mine or not plan.shape.has_rings):
            raise InvalidInput("it cannot have a run rule")
        return reading_of(number.mines, number.together, on_a_mine)
    if number.number is None or (number.mines, number.together) != (None, None):
        raise InvalidInput('it needs either "mines", or "number" and perhaps "kind" and "detail"')
    kind = number_kind(plan.numbers if number.kind is None else kind_named(number.kind, plan.shape))
    if kind.is_on_mines != on_a_mine:
        raise InvalidInput(f"no {'mine' if on_a_mine else 'safe cell'} shows a {kind.name} number")
    reading = Reading(number.number, _as_tuples(number.detail), kind.name)
    # Only its author knows what a kind that is written with the full protocol can show.
    is_known = kind.is_built_in or isinstance(kind, LocalNumber)
    if is_known and kind.parse(kind.text(reading)) != reading:
        detail = "no detail" if number.detail is None else f"the detail {brief(number.detail)}"
        raise InvalidInput(f"no {kind.name} number is {brief(number.number)} with {detail}")
    return reading


def _as_tuples(detail: Any, depth: int = 0) -> Hashable:
    if isinstance(detail, dict) or depth > _DEEPEST_DETAIL:
        raise InvalidInput("its detail is an object, or is nested too deeply")
    if isinstance(detail, list):
        return tuple(_as_tuples(item, depth + 1) for item in detail)
    return cast(Hashable, detail)


def _position(view: _View, plan: Plan) -> Position:
    shape, readings = plan.shape, {}
    known = _cells(shape, view, "known_mines")
    places = shape.find_all([number.cell for number in view.numbers], '"numbers"')
    for at, number in zip(places, view.numbers, strict=True):
        try:
            readings[at] = _reading(number, plan, on_a_mine=bool(known >> at & 1))
        except InvalidInput as error:
            raise InvalidInput(f"the number at {label(shape.cell(at))}: {error}") from None
    if (given := len(view.counts)) != len(plan.counts):
        raise InvalidInput(f"{len(plan.counts)} counts are told, but the view gives {given}")
    for name, count, told in zip(plan.count_names, plan.counts, view.counts, strict=True):
        readings[name] = reading_of(told.mines, told.together)
        if count.numbers != readings[name].kind:
            raise InvalidInput(f'{count.words} must have "together" just if it has a run rule')
    opened = bits_of(places) & ~known
    opened |= _cells(shape, view, "unnumbered", opened | known, "is not hidden")
    flags = _cells(shape, view, "flags", opened | known, "is not hidden")
    return position_on(plan, readings, opened=opened, known=known, flags=flags, total=view.total)
