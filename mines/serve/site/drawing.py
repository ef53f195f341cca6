"""A board and its marks, as `static/stage.js` takes them."""

from collections.abc import Collection, Sequence
from typing import Literal

from mines.render.canvas import CELL
from mines.render.frames import Marks
from mines.render.page_legend import group_counts, legend_of_marks
from mines.render.sheet import Sheet
from mines.render.symbols import symbols_in
from mines.render.told import has_named_tiles, rules_of
from mines.serve.route import Record

Tone = Literal["good", "stuck", "bad", "plain"]
"""The colour in which the page gives an answer."""


def drawing_of(
    sheet: Sheet,
    fixed: Marks,
    shown: Sequence[str] | None = None,
    kinds: Collection[str] | None = None,
) -> Record:
    """The `fixed` marks stay under those of any answer. The rest is as in `Sheet.markup`."""
    position, plan = sheet.position, sheet.position.plan
    kinds = position.kinds_in_sight if kinds is None else kinds
    return {
        "markup": sheet.markup(symbols_in(position) if shown is None else shown, kinds),
        "cells": list(map(plan.shape.cell, sheet.in_order)),
        "cell": CELL,
        "named": has_named_tiles(plan),
        "counts": group_counts(position),
        "rules": rules_of(plan, kinds),
        "cursor": sheet.symbol("chosen"),
    } | marked(sheet, fixed)


def marked(sheet: Sheet, marks: Marks, others: Collection[str] = ()) -> Record:
    """With the symbols that the sheet has used so far, so this comes after all other drawing.

    The legend explains the marks, and any `others`.
    """
    drawn = {symbol for _, symbol in (*marks.chief, *marks.background)}.union(others)
    return sheet.marks(marks) | {
        "legend": legend_of_marks(drawn),
        "definitions": sheet.symbols.definitions(),
    }
