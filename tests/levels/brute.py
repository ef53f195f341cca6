"""Small random levels and their brute force, from the rules alone. It imports nothing of ours."""

import json
from copy import copy
from itertools import combinations

SHAPES = ("square", "hex", "torus", "knight", "hexcells", "graph")


class Model:
    def __init__(self, rng, shape, simple=False, most=11):
        """A `simple` level has only what the text format holds."""
        self.shape, self.rows, self.cols = shape, rng.randint(1, 4), rng.randint(2, 4)
        self.rows += 3 * (shape == "hexcells")
        self.places = [(r, c) for r in range(self.rows) for c in range(self.cols)]
        room = [(r, c) for r, c in self.places if shape != "hexcells" or (r + c) % 2 == 0]
        self.cells = sorted(rng.sample(room, min(max(len(room) - rng.randint(0, 2), 2), most)))
        if shape == "graph":
            self.cells = [f"t{n}" for n in range(len(self.cells))]
            self.edges = {cell: self.some(rng, 0.35) - {cell} for cell in self.cells}
        self.mines, self.shown = self.some(rng, 0.35), self.some(rng, rng.choice([0, 0.2, 0.4]))
        self.numbered = self.some(rng, 0.8) - self.mines | (
            set() if simple else self.some(rng, 0.3) & self.mines
        )
        has_rings = shape in ("square", "hex", "hexcells") and not simple
        self.runs = self.some(rng, 0.4 * has_rings) & self.numbered - self.mines
        self.told = [
            word
            for word in ("total", "rows", "cols")[: 1 if shape == "graph" else 3]
            if rng.random() < 0.4
        ]
        self.extra = [
            (sorted(self.some(rng, 0.5)), not simple and rng.random() < 0.5)
            for _ in range(rng.randint(0, 2))
        ]
        axes = [axis for axis, word in enumerate(("rows", "cols")) if word in self.told]
        self.counts = [
            ([cell for cell in self.cells if cell[axis] == n], False)
            for axis in axes
            for n in range(8)
        ] + self.extra

    def some(self, rng, share):
        return {cell for cell in self.cells if rng.random() < share}

    def json(self):
        if self.shape == "graph":
            outline = {
                "tiles": [
                    {"name": cell, "neighbours": sorted(self.edges[cell])} for cell in self.cells
                ]
            }
        else:
            outline = {
                "rows": self.rows,
                "cols": self.cols,
                "holes": sorted(set(self.places) - set(self.cells)),
            }
        sets = {
            "mines": self.mines,
            "shown": self.shown,
            "unnumbered": set(self.cells) - self.mines - self.numbered,
            "numbered_mines": self.mines & self.numbered,
            "runs": self.runs,
        }
        counts = [
            {"label": f"g{n}", "cells": cells, "run": run}
            for n, (cells, run) in enumerate(self.extra)
        ]
        header = {
            "format": "mines",
            "version": 2,
            "shape": self.shape,
            "told": self.told,
            "counts": counts,
        }
        return json.dumps(header | outline | sets, default=sorted)

    def ring(self, cell):
        """The places round a cell, going round."""
        if self.shape == "graph":
            return sorted(self.edges[cell])
        r, c = cell
        if self.shape == "hex":
            left = c - 1 + r % 2
            return [
                (r, c - 1),
                (r - 1, left),
                (r - 1, left + 1),
                (r, c + 1),
                (r + 1, left + 1),
                (r + 1, left),
            ]
        if self.shape == "hexcells":
            return [
                (r + y, c + x) for x, y in ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
            ]
        if self.shape == "knight":
            return [(r + i, c + j) for i in range(-2, 3) for j in range(-2, 3) if abs(i * j) == 2]
        ring = [
            (r - 1, c - 1),
            (r - 1, c),
            (r - 1, c + 1),
            (r, c + 1),
            (r + 1, c + 1),
            (r + 1, c),
            (r + 1, c - 1),
            (r, c - 1),
        ]
        return [(i % self.rows, j % self.cols) for i, j in ring] if self.shape == "torus" else ring

    def reading(self, cell, mines):
        ring = self.ring(cell)
        counted = set(ring).union(*map(self.ring, ring if cell in mines else ())) - {cell}
        starts = sum(
            here in mines and before not in mines
            for here, before in zip(ring, ring[-1:] + ring[:-1], strict=True)
        )
        return len(counted & mines), cell in self.runs and starts <= 1

    def seen(self, mines, decided, use_total):
        """All that a player who has decided these cells would see, if these were the mines."""
        along = [
            (
                len(mines.intersection(line)),
                run and len("".join("*" if c in mines else " " for c in line).split()) <= 1,
            )
            for line, run in self.counts
        ]
        numbers = [self.reading(cell, mines) for cell in sorted(decided & self.numbered)]
        return along, numbers, use_total and "total" in self.told and len(mines)

    def fitting(self, decided, use_total=True):
        hidden, real = sorted(set(self.cells) - decided), self.seen(self.mines, decided, use_total)
        layouts = (
            (self.mines & decided).union(more)
            for size in range(len(hidden) + 1)
            for more in combinations(hidden, size)
        )
        return [mines for mines in layouts if self.seen(mines, decided, use_total) == real]

    def forced(self, decided, use_total=True):
        fitting, hidden = self.fitting(decided, use_total), set(self.cells) - decided
        return hidden.difference(*fitting), hidden.intersection(*fitting)

    def facing(self, mines, decided):
        """The level as it might be, with other mines that fit what the player has seen.

        Its kinds of clue stay where they are, as far as the mines let them.
        """
        other = copy(self)
        other.mines = mines
        other.numbered = (self.numbered | self.mines) - mines | self.numbered & self.mines
        return other

    def unopened(self, use_total=True):
        """The safe cells that perfect play leaves hidden."""
        decided = set(self.shown)
        while fresh := set().union(*self.forced(decided, use_total)):
            decided |= fresh
        return set(self.cells) - decided - self.mines
