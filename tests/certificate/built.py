"""Small certificates, written out without the writer or the solver.

On a graph each tile's name is one letter, so the string "ab" stands for a list of two cells.
"""

from typing import NamedTuple

from mines import check

NO_CLAIM = {"format": "mines-certificate", "use_total": False, "steps": [], "layouts": []}
NO_RULES = {"version": 3, "rules": [], "numbers": {}, "low": [], "tables": {}}


class Forgery(NamedTuple):
    """A certificate that checks, a change that is wrong in one way, and what the checker says."""

    name: str
    honest: dict
    change: dict
    fault: str

    def __str__(self):
        return self.name


def assert_refused(forgery):
    honest, forged = check(forgery.honest), check(forgery.honest | forgery.change)
    assert (honest.valid, honest.solvable, honest.fault) == (True, forgery.honest["solvable"], None)
    assert (forged.valid, forged.solvable, forged.fault) == (False, None, forgery.fault)
    assert honest and not forged


def where(picture, symbols):
    """The cells that show one of the symbols. Spaces part the rows of a picture."""
    return [
        [r, c]
        for r, row in enumerate(picture.split())
        for c, symbol in enumerate(row)
        if symbol in symbols
    ]


def size_of(picture):
    rows = picture.split()
    return {"rows": len(rows), "cols": len(rows[0])}


def plain(picture, **keys):
    """Version 1. In the picture `*` is a mine, `o` is the start and `.` is any other cell."""
    [start] = where(picture, "o")
    board = {"version": 1, **size_of(picture), "mines": where(picture, "*"), "start": start}
    return NO_CLAIM | board | keys


def grid(shape, picture, **keys):
    """Version 2. The picture has the symbols of a level's text file."""
    level = {
        "version": 2,
        "shape": shape,
        **size_of(picture),
        "holes": where(picture, "-"),
        "mines": where(picture, "*M"),
        "shown": where(picture, "o+M"),
        "unnumbered": where(picture, "?+"),
        "numbered_mines": [],
        "runs": [],
        "counts": [],
    }
    return NO_CLAIM | level | keys


def graph(neighbours, *, mines="", shown="", unnumbered="", numbered_mines="", **keys):
    """Version 2. `neighbours` gives each tile the tiles that its number counts."""
    level = {
        "version": 2,
        "shape": "graph",
        "tiles": [{"name": name, "neighbours": list(near)} for name, near in neighbours.items()],
        "mines": list(mines),
        "shown": list(shown),
        "unnumbered": list(unnumbered),
        "numbered_mines": list(numbered_mines),
        "runs": [],
        "counts": [],
    }
    return NO_CLAIM | level | keys


def count(cells, run=False):
    return {"cells": list(cells), "run": run}


def plain_step(*, clues=(), uses_total=False, safe=(), mines=()):
    return {
        "clues": list(clues),
        "uses_total": uses_total,
        "safe": list(safe),
        "mines": list(mines),
    }


def level_step(*, counts=(), proofs=None, **keys):
    """Unless `proofs` are given, each cell has the null proof."""
    step = plain_step(**keys)
    if proofs is None:
        proofs = [None] * len(step["safe"] + step["mines"])
    return step | {"counts": list(counts), "proofs": proofs}


def ruled_step(*, uses_total=False, safe=(), mines=(), proof=()):
    return {
        "uses_total": uses_total,
        "safe": list(safe),
        "mines": list(mines),
        "proof": list(proof),
    }


def yes(*steps):
    return {"solvable": True, "steps": list(steps), "layouts": []}


def no(*layouts, steps=()):
    return {"solvable": False, "steps": list(steps), "layouts": list(map(list, layouts))}
