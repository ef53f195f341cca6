"""Writing our JSON. Whatever version 1 can hold is written as version 1."""

import json
from typing import Any

from mines.bits import bits_of
from mines.board.boards import as_level
from mines.board.lattice import Lattice
from mines.board.plan import Count, told_words
from mines.board.position import CLUES, FLAG, MINE, UNNUMBERED, Position
from mines.board.shape import Shape
from mines.formats.document import CREDITS, Document
from mines.rules.runs import RUN

NAME = "mines"
PROGRESS = ("moves", "given", "seconds")
"""The keys that a saved game adds."""


def write(document: Document) -> str:
    fields = {
        "format": NAME,
        "version": 1 if document.is_plain else 2,
        "title": document.title or None,
        **{key: document.extra.get(key) for key in CREDITS},
        **(_version_1(document) if document.is_plain else _version_2(document)),
        **{key: document.extra.get(key) for key in PROGRESS},
    }
    return json.dumps({key: value for key, value in fields.items() if value is not None}) + "\n"


def _version_1(document: Document) -> dict[str, Any]:
    layout = document.board and document.require_layout()
    return {
        "rows": document.main.rows,
        "cols": document.main.cols,
        "total": document.total,
        "start": layout and layout.start,
        "mines": layout and sorted(layout.mines),
        "position": document.position and document.position.symbol_rows(),
    }


def _version_2(document: Document) -> dict[str, Any]:
    shape = document.plan.shape
    told, others = told_words(document.plan, document.total is not None)
    counts = [_count_fields(count, shape) for count in others]
    fields = _shape_fields(shape) | {"told": told, "counts": counts or None}
    if document.board:
        level = as_level(document.board)
        fields["mines"] = shape.cells(level.mine_bits)
        fields["shown"] = shape.cells(level.shown_bits) or None
        fields["unnumbered"] = shape.cells(level.safe_bits & ~level.numbered_bits) or None
        fields["numbered_mines"] = shape.cells(level.mine_bits & level.numbered_bits) or None
        fields["runs"] = shape.cells(level.kinds.get(RUN, 0)) or None
    return fields | {"position": document.position and view_fields(document.position)}


def _shape_fields(shape: Shape) -> dict[str, Any]:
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
    fields = {"kind": count.kind, "label": count.label, "cells": list(map(shape.cell, count.cells))}
    return fields | {key: value for key, value in optional.items() if value}


def view_fields(position: Position) -> dict[str, Any]:
    plan, readings = position.plan, position.readings
    shape = plan.shape

    def shown(name: int) -> dict[str, Any]:
        mines, together, _ = readings[name]
        return {"mines": mines} | ({} if together is None else {"together": together})

    places = sorted(name for name in readings if name < shape.size)
    return {
        "total": position.total,
        "numbers": [{"cell": shape.cell(at), **shown(at)} for at in places],
        "unnumbered": shape.cells(position.cells_with(*CLUES, UNNUMBERED) & ~bits_of(places)),
        "known_mines": shape.cells(position.cells_with(MINE)),
        "flags": shape.cells(position.cells_with(FLAG)),
        "counts": list(map(shown, plan.count_names)),
    }
