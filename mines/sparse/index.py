"""Every click's reveal size, worked out once."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain
from struct import error as PackError
from struct import pack
from typing import Any

import networkx as nx
import numpy as np

from mines.board.cells import Cell, Window, as_cell, as_int, as_list, brief
from mines.board.layout import Layout
from mines.errors import InvalidInput
from mines.sparse.graph import block_graph, regions_of
from mines.sparse.strips import Ints, Strips


class Regions:
    """A layout's regions of zeros, numbered in reading order, and its mines, for quick look-ups."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        flat = np.fromiter(chain.from_iterable(layout.mines), np.int64, 2 * len(layout.mines))
        rows, cols = flat[0::2], flat[1::2]
        # A last key past every cell spares look-ups a bounds check.
        self.mine_keys = np.sort(np.append(rows * layout.cols + cols, layout.rows * layout.cols))
        self.strips = Strips(layout.rows, layout.cols, rows, cols)
        self.graph, self.blocks = block_graph(self.strips)
        self.of_block = regions_of(self.graph)
        self.of_strip = np.append(self.of_block[self.blocks], -1)  # strip -1 is no strip
        self.count = int(self.of_strip.max()) + 1

    def at(self, rows: Ints, cols: Ints) -> Ints:
        """The region of each cell, or -1 for a number or a mine."""
        return self.of_strip[self.strips.at(rows, cols)]

    def is_mine(self, rows: Ints, cols: Ints) -> Any:
        keys = rows * self.layout.cols + cols
        return self.mine_keys[np.searchsorted(self.mine_keys, keys)] == keys

    def revealed(self, regions: Collection[int]) -> int:
        """The cells in or beside these regions. Regions can share numbers, so sizes do not add."""
        labels = np.where(np.isin(self.of_strip, list(regions)), 0, -1)
        return int(self.strips.revealed(labels, count=1)[0])

    def rectangles(self, region: int) -> list[Window]:
        return self.strips.rectangles(np.flatnonzero(self.of_strip == region))

    def zeros(self) -> Ints:
        """How many cells each region has."""
        sizes = np.zeros(self.count, np.int64)
        np.add.at(sizes, self.of_strip[:-1], self.strips.areas())
        return sizes

    def first_cells(self) -> list[Cell]:
        first_strips = np.unique(self.of_strip[:-1], return_index=True)[1]
        return [(top, left) for top, left, _, _ in self.strips.rectangles(first_strips)]


class SparseIndex:
    """Answers "how many cells would this click open on a fresh board?" at any board size.

    For k mines it takes O(k log k) time and O(k) memory to build, and O(log k) a click.
    """

    def __init__(self, layout: Layout) -> None:
        if not isinstance(layout, Layout):
            raise InvalidInput(f"expected a Layout, not {brief(layout)}")
        self.layout = layout
        self._regions = regions = Regions(layout)
        # Region -1, which is no region, has the size of a number: 1.
        self._sizes = np.append(regions.strips.revealed(regions.of_strip, regions.count), 1)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Rebuild an unpickled index, since each release has stored its regions differently."""
        SparseIndex.__init__(self, state["layout"])

    def reveal_count(self, row: int, col: int) -> int:
        """-1 on a mine, 1 on a number, and on a zero its region plus the numbers round it."""
        cell = as_cell((row, col), self.layout.rows, self.layout.cols, "the click")
        return self._answer(np.array([cell]))[0]

    def reveal_counts(self, clicks: Iterable[Sequence[int]]) -> list[int]:
        """`reveal_count` for each (row, col) of a list or an n x 2 array, vectorised."""
        return self._answer(_as_clicks(clicks, self.layout.rows, self.layout.cols))

    @cached_property
    def graph(self) -> "nx.Graph[int]":
        """A node for each block of zeros, and a connected component for each region.

        Nodes carry `region` and `reveals`, the region's reveal size.
        """
        for block, region in enumerate(self._regions.of_block.tolist()):
            self._regions.graph.nodes[block].update(region=region, reveals=int(self._sizes[region]))
        return self._regions.graph

    def rectangles(self, node: int) -> list[Window]:
        """The zero cells of one node of `graph`, as (top, left, rows, cols) rectangles."""
        if as_int(node, "the node") not in self._regions.graph:
            raise InvalidInput(f"the graph has no node {node}")
        return self._regions.strips.rectangles(np.flatnonzero(self._regions.blocks == node))

    def _answer(self, clicks: Ints) -> list[int]:
        rows, cols = clicks[:, 0], clicks[:, 1]
        counts = self._sizes[self._regions.at(rows, cols)]
        ones = np.flatnonzero(counts == 1)  # a mine is in no region, so it is among these
        counts[ones[self._regions.is_mine(rows[ones], cols[ones])]] = -1
        answers: list[int] = counts.tolist()
        return answers


def _as_clicks(clicks: Any, rows: int, cols: int) -> Ints:
    """Convert valid pairs of ints all at once. Convert or refuse anything else click by click."""
    if isinstance(clicks, np.ndarray) and clicks.dtype.kind in "iu" and clicks.shape[1:] == (2,):
        pairs: Ints | None = clicks
    else:
        clicks = as_list(clicks, "clicks")
        pairs = _packed(clicks)
    if pairs is None or not len(pairs) or not _on_board(pairs, rows, cols):
        cells = [as_cell(click, rows, cols, f"click {n}") for n, click in enumerate(clicks)]
        pairs = np.array(cells, np.int64).reshape(-1, 2)
    return pairs.astype(np.int64, copy=False)


def _on_board(pairs: Ints, rows: int, cols: int) -> bool:
    return int(pairs.min()) >= 0 and int(pairs[:, 0].max()) < rows and int(pairs[:, 1].max()) < cols


def _packed(clicks: list[Any]) -> Ints | None:
    """The pairs as an array, or None. Unlike NumPy, `struct` refuses floats and overflow."""
    if not (set(map(type, clicks)) <= {list, tuple} and set(map(len, clicks)) <= {2}):
        return None
    try:
        flat = np.frombuffer(pack(f"{2 * len(clicks)}q", *chain.from_iterable(clicks)), np.int64)
    except (PackError, TypeError):
        return None
    # `struct` does take booleans, which can only have become 0 or 1.
    if any(type(clicks[i // 2][i % 2]) is bool for i in np.flatnonzero(flat <= 1).tolist()):
        return None
    return flat.reshape(-1, 2)
