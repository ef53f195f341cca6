"""Writing our JSON. A board is written in the oldest version that holds it."""

import json
from typing import Any

from mines.bits import bits_of
from mines.board.boards import as_level, with_a_choice
from mines.board.cells import brief
from mines.board.lattice import Lattice
from mines.board.plan import Count, told_words
from mines.board.position import CLUES, FLAG, MINE, UNNUMBERED, Position
from mines.board.rule import CLASSIC, Reading, refuse_rules
from mines.board.shape import Shape
from mines.errors import InvalidInput
from mines.formats.document import CREDITS, Document
from mines.formats.own import game_terms
from mines.formats.own.wide_view import LONGEST_NUMBER
from mines.formats.stored_rules import unusual_kinds, version_for
from mines.rules.hexcells import HEXCELLS_KINDS
from mines.rules.numbered_mines import NUMBERED_MINE
from mines.rules.runs import RUN

NAME = "mines"
PROGRESS = ("moves", "given", "seconds")
"""The keys that a saved game adds."""

_TOO_LARGE = 10**LONGEST_NUMBER


def write(document: Document) -> str:
    terms = game_terms.fields_of(document.terms)
    fields = {
        "format": NAME,
        "version": game_terms.VERSION if terms else version_for(document),
        "title": document.title or None,
        **{key: document.extra.get(key) for key in CREDITS},
        **(_version_1(document) if document.is_plain else _level_fields(document)),
        **{key: document.extra.get(key) for key in PROGRESS},
        **terms,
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


def _level_fields(document: Document) -> dict[str, Any]:
    """Version 2, with the keys of version 3 where they are needed."""
    plan = document.plan
    shape, (told, others) = plan.shape, told_words(plan, document.total is not None)
    counts = [_count_fields(count, shape) for count in others]
    fields = _shape_fields(shape) | {"told": told, "counts": counts or None}
    fields["rules"] = plan.rules or None
    fields["numbers"] = None if plan.numbers == CLASSIC else plan.numbers
    if document.board:
        level = as_level(document.board)
        fields["mines"] = shape.cells(level.mine_bits)
        fields["shown"] = shape.cells(level.shown_bits) or None
        fields["unnumbered"] = shape.cells(level.safe_bits & ~level.numbered_bits) or None
        kinds = {kind: shape.cells(cells) for kind, cells in unusual_kinds(level).items()}
        fields["numbered_mines"] = kinds.pop(NUMBERED_MINE, None)
        fields["runs"] = kinds.pop(RUN, None)
        fields["kinds"] = kinds or None
        fields["low"] = shape.cells(level.low_bits & with_a_choice(level.kinds)) or None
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
    refuse_rules({count.numbers} - {CLASSIC, RUN}, "a told count in a file")
    optional = {"run": count.numbers == RUN, "colour": count.colour, "anchor": count.anchor}
    fields = {"kind": count.kind, "label": count.label, "cells": list(map(shape.cell, count.cells))}
    return fields | {key: value for key, value in optional.items() if value}


def view_fields(position: Position) -> dict[str, Any]:
    plan, readings = position.plan, position.readings
    shape = plan.shape
    places = sorted(name for name in readings if name < shape.size)
    return {
        "total": position.total,
        "numbers": [{"cell": shape.cell(at), **_reading_fields(readings[at])} for at in places],
        "unnumbered": shape.cells(position.cells_with(*CLUES, UNNUMBERED) & ~bits_of(places)),
        "known_mines": shape.cells(position.cells_with(MINE)),
        "flags": shape.cells(position.cells_with(FLAG)),
        "counts": [_reading_fields(readings[name]) for name in plan.count_names],
    }


def _reading_fields(reading: Reading) -> dict[str, Any]:
    number, detail, kind = reading
    if kind in HEXCELLS_KINDS:
        return {"mines": number} | ({} if detail is None else {"together": detail})
    if not _is_stored_exactly((number, detail)):
        raise InvalidInput(
            f"a file cannot hold a {kind} number of {brief(number)} with the detail "
            f"{brief(detail)}: it holds integers of up to {LONGEST_NUMBER:,} digits, text, "
            "booleans and tuples of those"
        )
    return {"kind": kind, "number": number} | ({} if detail is None else {"detail": detail})


def _is_stored_exactly(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_stored_exactly, value))
    return abs(value) < _TOO_LARGE if isinstance(value, int) else isinstance(value, str | None)
