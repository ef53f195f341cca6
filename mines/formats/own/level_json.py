"""Version 2 of our JSON: any level, and a player's view of one."""

from collections.abc import Collection, Mapping
from math import isfinite
from typing import Any, get_args

from mines.bits import Bits, bits_of, first
from mines.board.cells import as_count, as_flag, as_list, as_size, brief
from mines.board.graph import Graph, Tile
from mines.board.grid import lattice_of
from mines.board.lattice import Lattice
from mines.board.level import Level
from mines.board.plan import Count, CountKind, Plan, as_told, told_lines, told_words
from mines.board.position import (
    CLUES,
    FLAG,
    MINE,
    UNNUMBERED,
    Position,
    cells_with,
    plan_of,
    position_on,
    readings_of,
)
from mines.board.rule import CLASSIC, Reading
from mines.board.shape import Point, Shape, label
from mines.errors import InvalidInput
from mines.formats.document import Document, holding
from mines.formats.stored_rules import kinds_of, reading_of
from mines.rules.runs import RUN

_CARRIED = ("format", "version", "title", "author", "description", "moves", "given", "seconds")
_OF_THE_PLAN = ("shape", "rows", "cols", "holes", "tiles", "told", "counts")
_OF_THE_TRUTH = ("mines", "shown", "unnumbered", "numbered_mines", "runs")
_OF_A_VIEW = ("total", "numbers", "unnumbered", "known_mines", "flags", "counts")
KEYS = (*_CARRIED, *_OF_THE_PLAN, *_OF_THE_TRUTH, "position")
ONLY_IN_VERSION_2 = frozenset([*_OF_THE_PLAN, *_OF_THE_TRUTH]) - {"rows", "cols", "mines"}
_FARTHEST = 1e9


def read(data: Mapping[str, Any]) -> Document:
    _record(data, "a level", KEYS)
    shape, told = _shape(data), as_told(data.get("told", ["total"]))
    counts = [_count(item, shape) for item in as_list(data.get("counts", []), '"counts"')]
    plan = Plan(shape, (*told_lines(shape, told), *counts))
    if "mines" not in data and ("position" not in data or data.keys() & set(_OF_THE_TRUTH)):
        raise InvalidInput('a level needs "mines", and a view of one needs a "position"')
    level = _truth(data, plan, "total" in told) if "mines" in data else None
    position = _position(data["position"], plan) if "position" in data else None
    return holding(level, position, str(data.get("title") or ""))


def _record(value: Any, what: str, keys: Collection[str], needed: Collection[str] = ()) -> Any:
    if not isinstance(value, Mapping):
        raise InvalidInput(f"{what} must be a JSON object, not {brief(value)}")
    for key in value:
        if key not in keys:
            raise InvalidInput(f"{what} has no key {brief(key)}; expected {', '.join(keys)}")
    for key in needed:
        if key not in value:
            raise InvalidInput(f'{what} needs "{key}"')
    return value


def _shape(data: Mapping[str, Any]) -> Shape:
    name = data.get("shape", Graph.name if "tiles" in data else "square")
    if stray := data.keys() & ({"rows", "cols", "holes"} if name == Graph.name else {"tiles"}):
        raise InvalidInput(f'the shape {brief(name)} has no "{min(stray)}"')
    if name == Graph.name:
        return Graph(map(_tile, as_list(data.get("tiles"), '"tiles"')))
    rows, cols = as_size(data.get("rows"), data.get("cols"))
    return lattice_of(name, rows, cols, data.get("holes", []))


def _tile(value: Any) -> Tile:
    tile = _record(
        value, "a tile", ("name", "neighbours", "centre", "outline"), ("name", "neighbours")
    )
    return Tile(
        str(tile["name"]),
        tuple(as_list(tile["neighbours"], "a tile's neighbours")),
        as_point(tile["centre"]) if "centre" in tile else None,
        tuple(map(as_point, as_list(tile.get("outline", []), "an outline"))),
    )


def as_point(value: Any) -> Point:
    pair = as_list(value, "a point")
    if len(pair) != 2 or not all(
        type(n) in (int, float) and abs(n) < _FARTHEST and isfinite(n) for n in pair
    ):
        raise InvalidInput(f"a point is two numbers, x and y, not {brief(value)}")
    return pair[0], pair[1]


def _count(value: Any, shape: Shape) -> Count:
    keys = "kind", "label", "cells", "run", "colour", "anchor"
    count = _record(value, "a count", keys, ("label", "cells"))
    kind, name = count.get("kind", "group"), str(count["label"])
    if kind not in get_args(CountKind):
        raise InvalidInput(f"a count's kind is one of {get_args(CountKind)}, not {brief(kind)}")
    cells = shape.find_all(count["cells"], f"the count {brief(name)}")
    run, anchor = as_flag(count.get("run", False), '"run"'), count.get("anchor")
    return Count(
        kind,
        name,
        tuple(cells),
        RUN if run else CLASSIC,
        str(count.get("colour", "")),
        None if anchor is None else as_point(anchor),
    )


def _cells(
    shape: Shape, data: Mapping[str, Any], key: str, within: Bits | None = None, rule: str = ""
) -> Bits:
    cells = bits_of(shape.find_all(data.get(key, []), f'"{key}"'))
    if within is not None and (stray := cells & ~within):
        raise InvalidInput(f'"{key}" has {label(shape.cell(first(stray)))}, which {rule}')
    return cells


def _truth(data: Mapping[str, Any], plan: Plan, tells_total: bool) -> Level:
    shape = plan.shape
    mines = _cells(shape, data, "mines")
    safe = shape.full ^ mines
    numbered = safe ^ _cells(shape, data, "unnumbered", safe, "is a mine")
    numbered |= _cells(shape, data, "numbered_mines", mines, "is no mine")
    shown, kinds = (
        _cells(shape, data, "shown"),
        kinds_of(shape, mines, numbered, _cells(shape, data, "runs")),
    )
    return Level.of(plan, mines, shown=shown, kinds=kinds, tells_total=tells_total)


def _position(value: Any, plan: Plan) -> Position:
    view, shape = _record(value, '"position"', _OF_A_VIEW), plan.shape
    known = _cells(shape, view, "known_mines")
    numbers = [
        _record(n, "a number", ("cell", "mines", "together"), ("cell",))
        for n in as_list(view.get("numbers", []), '"numbers"')
    ]
    places = shape.find_all([number["cell"] for number in numbers], '"numbers"')
    readings = {
        at: _reading(number, bool(known >> at & 1))
        for at, number in zip(places, numbers, strict=True)
    }
    for at, reading in readings.items():
        if reading.kind == RUN and (known >> at & 1 or not shape.has_rings):
            raise InvalidInput(f"the number at {label(shape.cell(at))} cannot have a run rule")
    told = as_list(view.get("counts", []), 'the view\'s "counts"')
    if len(told) != len(plan.counts):
        raise InvalidInput(f"{len(plan.counts)} counts are told, but the view gives {len(told)}")
    for name, count, item in zip(plan.count_names, plan.counts, told, strict=True):
        readings[name] = _reading(_record(item, "a count of the view", ("mines", "together")))
        if count.numbers != readings[name].kind:
            raise InvalidInput(f'{count.words} must have "together" just if it has a run rule')
    opened = bits_of(places) & ~known
    opened |= _cells(shape, view, "unnumbered", shape.full & ~opened & ~known, "is not hidden")
    flags = _cells(shape, view, "flags", shape.full & ~opened & ~known, "is not hidden")
    total = None if view.get("total") is None else as_count(view["total"], "the total")
    return position_on(plan, readings, opened=opened, known=known, flags=flags, total=total)


def _reading(item: Mapping[str, Any], on_mine: bool = False) -> Reading:
    together = None if item.get("together") is None else as_flag(item["together"], '"together"')
    return reading_of(as_count(item.get("mines"), '"mines"'), together, on_mine)


def fields(document: Document) -> dict[str, Any]:
    """The keys that describe the board."""
    level, plan = document.truth_and_plan()
    shape, (told, others) = plan.shape, told_words(plan)
    found = shape_fields(shape) | {
        "told": ["total"] * (document.total is not None) + told,
        "counts": [_count_fields(count, shape) for count in others] or None,
    }
    if level:
        found["mines"] = shape.cells(level.mine_bits)
        sets = (
            level.shown_bits,
            level.safe_bits & ~level.numbered_bits,
            level.mine_bits & level.numbered_bits,
            level.kinds.get(RUN, 0),
        )
        found |= {
            key: shape.cells(cells) or None
            for key, cells in zip(_OF_THE_TRUTH[1:], sets, strict=True)
        }
    return found | {"position": document.position and view_fields(document.position)}


def shape_fields(shape: Shape) -> dict[str, Any]:
    if isinstance(shape, Lattice):
        holes = shape.cells(shape.holes) or None
        return {"shape": shape.name, "rows": shape.rows, "cols": shape.cols, "holes": holes}
    tiles = [
        {
            "name": shape.cell(at),
            "neighbours": [shape.cell(near) for near in shape.near(at)],
            "centre": shape.centre(at),
            "outline": shape.outline(at),
        }
        for at in range(shape.size)
    ]
    return {"shape": shape.name, "tiles": tiles}


def _count_fields(count: Count, shape: Shape) -> dict[str, Any]:
    optional = {"run": count.numbers == RUN, "colour": count.colour, "anchor": count.anchor}
    cells = [shape.cell(at) for at in count.cells]
    return {"kind": count.kind, "label": count.label, "cells": cells} | {
        key: value for key, value in optional.items() if value
    }


def view_fields(position: Position) -> dict[str, Any]:
    plan, readings = plan_of(position), readings_of(position)
    shape = plan.shape

    def shown(name: int) -> dict[str, Any]:
        mines, together, _ = readings[name]
        return {"mines": mines} | ({} if together is None else {"together": together})

    places = sorted(name for name in readings if name < shape.size)
    return {
        "total": position.total,
        "numbers": [{"cell": shape.cell(at), **shown(at)} for at in places],
        "unnumbered": shape.cells(cells_with(position, *CLUES, UNNUMBERED) & ~bits_of(places)),
        "known_mines": shape.cells(cells_with(position, MINE)),
        "flags": shape.cells(cells_with(position, FLAG)),
        "counts": list(map(shown, plan.count_names)),
    }
