"""Counting the layouts of one component, by its number of mines.

Cells that share the same clues form a group, and each group starts as a table. A table maps what
its cells give to each clue (a key) to the number of ways, as a polynomial in the number of mines.
Tables are joined clue by clue, narrowest first, which follows a tree decomposition. A second pass
down the same joins gives every group's share, for about the cost of the first.

Two packings keep the inner loop to a few int operations: a key has a field of bits for each
clue, and a polynomial has `width` bits for each coefficient, so that multiplying ints multiplies
polynomials.

A ban on m cells is counted as one more clue: its mines, and a slack from 0 to m - 1, come to
exactly m - 1. The slack is a table of its own, in which each value is one way and adds no mine.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from heapq import heapify, heappop, heappush
from operator import or_
from typing import NamedTuple

from mines.bits import first
from mines.constraints.binomial import binomial
from mines.constraints.system import Clue, Impossible
from mines.deadline import Deadline, paced
from mines.errors import Timeout

MEMORY_BUDGET = 800 * 10**6
"""The most bytes that the counting for one position may take."""

_FEW_GROUPS = 30  # up to here, joining them as they come costs less than choosing an order
_FEW_PAIRS = 200  # up to here, trying every pair of entries costs less than indexing them

_FEW_CELLS = 200  # in a group; past this, its own table may be a large part of the budget
_MANY_PAIRS = 20_000  # between two looks at the deadline

_Items = Iterable[tuple[int, int]]


class Tally(NamedTuple):
    """`ways[i]` layouts have `least + i` mines. In `shares[i]` of them, a given cell is a mine."""

    least: int
    ways: list[int]
    groups: list[tuple[list[int], list[int]]]  # (cells, shares)


class _Table:
    __slots__ = ("entries", "joins", "least", "seen", "sources")

    def __init__(
        self,
        seen: int,
        entries: dict[int, int],
        least: int = 0,
        sources: "tuple[_Table, _Table] | None" = None,
    ) -> None:
        self.seen = seen  # how many cells of each clue are in the table, packed like a key
        self.entries = entries
        self.least = least  # the power that has been divided out of every polynomial
        self.sources = sources
        self.joins: list[tuple[int, int, int]] = []


def tally(clues: Sequence[Clue], deadline: Deadline, budget: int | None = None) -> Tally:
    """Count a connected set of clues. Raises Impossible or Timeout."""
    if len(clues) == 1 and not clues[0].bans:
        [(name, cells, mines, _)] = clues
        if clues[0].is_broken:
            raise Impossible(name)
        ways = binomial(len(cells), mines)
        return Tally(mines, [ways], [(list(cells), [ways * mines // len(cells) if mines else 0])])
    with deadline.watching():
        return _Count(clues, deadline, budget or MEMORY_BUDGET).run()


class _Count:
    def __init__(self, clues: Sequence[Clue], deadline: Deadline, budget: int) -> None:
        self._clues, self._deadline, self._budget = clues, deadline, budget
        # Each sum is (cells, how many of them and its slack are mines, the most slack).
        sums = [(cells, mines, 0) for _, cells, mines, _ in clues]
        sums += [(ban, len(ban) - 1, len(ban) - 1) for clue in clues for ban in clue.bans]
        # A field holds the largest sum, and has one bit above that for the tests below.
        self._top_bit = max([len(cells) + slack for cells, _, slack in sums]).bit_length()
        field = self._top_bit + 1
        self._key_bytes, self._spent = len(sums) * field // 5, 0
        self._spend(8 * len(sums), self._key_bytes)
        self._slacks: list[_Table] = []
        signatures: dict[int, int] = {}
        ones = self._sizes = self._needs = 0
        for number, (cells, mines, slack) in enumerate(paced(sums)):
            if not 0 <= mines <= len(cells):
                raise Impossible(clues[0].name)
            unit = 1 << field * number
            if slack:
                self._slacks.append(_Table(unit * slack, {unit * n: 1 for n in range(slack + 1)}))
            ones += unit
            self._sizes += unit * (len(cells) + slack)
            self._needs += unit * mines
            for cell in paced(cells):
                signatures[cell] = signatures.get(cell, 0) + unit
        self._groups: dict[int, list[int]] = {}
        for cell, signature in paced(signatures.items()):
            self._groups.setdefault(signature, []).append(cell)
        self._is_large = len(self._groups) + len(self._slacks) > _FEW_GROUPS
        # No coefficient is more than the ways to fill every cell, times the cells in a group.
        self._width = len(signatures) + self._top_bit + 1
        # A field is at the brim when all its bits but the top are set, so any more spills over.
        self._tops = ones << self._top_bit
        self._brims = self._tops - ones
        # Adding these sets a field's top bit where a clue has too many mines, or too many safe.
        self._mine_bias = self._brims - self._needs
        self._safe_bias = self._brims - (self._sizes - self._needs)

    def run(self) -> Tally:
        leaves = {self._leaf(signature): signature for signature in paced(self._groups)}
        tables = [*leaves, *self._slacks]
        root = self._eliminate(tables) if self._is_large else reduce(self._join, tables)
        [ways] = root.entries.values()
        # Unpack from the first coefficient that is not 0 to the last.
        lowest = first(ways) // self._width
        shifts = range(lowest * self._width, ways.bit_length(), self._width)
        coefficient = (1 << self._width) - 1
        groups = []
        for leaf, outside, divided_out in self._outsides(root):
            if self._is_large:
                self._deadline.check()
            if leaf in leaves:
                cells = self._groups[leaves[leaf]]
                share = _mines_over_all_layouts(leaf, leaves[leaf], outside) // len(cells)
                share >>= (root.least - divided_out) * self._width  # in line with `ways`
                groups.append((cells, [share >> shift & coefficient for shift in shifts]))
        return Tally(root.least + lowest, [ways >> shift & coefficient for shift in shifts], groups)

    def _leaf(self, signature: int) -> _Table:
        size = len(self._groups[signature])
        seen = signature * size
        safe_bias = self._safe_bias + seen
        entries = {}
        for mines in range(size + 1):
            key = signature * mines
            if not (key + self._mine_bias | safe_bias - key) & self._tops:
                if size > _FEW_CELLS:
                    self._spend(1, mines * self._width // 8)
                entries[key] = binomial(size, mines) << mines * self._width
        if not entries:
            raise Impossible(self._clues[0].name)
        return _Table(seen, entries)

    def _eliminate(self, leaves: list[_Table]) -> _Table:
        """Join the tables round one clue at a time, choosing the clue that leaves fewest open."""
        touching: dict[int, list[_Table]] = {}
        for leaf in paced(leaves):
            for clue in _fields(self._open(leaf.seen)):
                touching.setdefault(clue, []).append(leaf)

        def cost(clue: int) -> int:
            return self._open(sum([table.seen for table in touching[clue]])).bit_count()

        costs = {clue: cost(clue) for clue in paced(touching)}
        queue = [(width, clue) for clue, width in costs.items()]
        heapify(queue)
        while True:
            width, clue = heappop(queue)
            if costs.get(clue) != width:
                continue
            tables = sorted(touching[clue], key=lambda table: len(table.entries))
            joined = reduce(self._join, tables)
            still_open = self._open(joined.seen)
            if not still_open:
                return joined
            for closed in _fields(reduce(or_, [self._open(t.seen) for t in tables]) ^ still_open):
                del costs[closed]
            for other in _fields(still_open):
                touching[other] = [joined, *[t for t in touching[other] if t not in tables]]
                costs[other] = cost(other)
                heappush(queue, (costs[other], other))

    def _open(self, seen: int) -> int:
        """The lowest bit of each clue that has some of its cells among `seen`, but not all."""
        return (
            (seen + self._brims) & (self._sizes - seen + self._brims) & self._tops
        ) >> self._top_bit

    def _join(self, a: _Table, b: _Table) -> _Table:
        table = _Table(a.seen + b.seen, {}, a.least + b.least, (a, b))
        if len(a.entries) * len(b.entries) <= _FEW_PAIRS:
            self._pair_up(table, a.entries.items(), b.entries.items())
        else:
            # A clue that this join completes must come out exact, so its field is looked up.
            completed = self._open(a.seen) & ~self._open(table.seen)
            closing = (completed << self._top_bit) - completed
            partners = _grouped(a.entries, closing)
            for field, items in _grouped(b.entries, closing).items():
                if others := partners.get(self._needs - field & closing):
                    self._spend(len(items) * len(others), items[0][1].bit_length() // 8)
                    step = max(_MANY_PAIRS // len(others), 1)
                    for at in range(0, len(items), step):
                        self._deadline.check()
                        self._pair_up(table, others, items[at : at + step])
        if not table.entries:
            raise Impossible(self._clues[0].name)
        if self._is_large:
            every = reduce(or_, table.entries.values())
            self._spend(len(table.entries), every.bit_length() // 8)
            spare = first(every) // self._width
            table.entries = {key: n >> spare * self._width for key, n in table.entries.items()}
            table.least += spare
        return table

    def _pair_up(self, table: _Table, a_items: _Items, b_items: _Items) -> None:
        entries, joins = table.entries, table.joins
        tops, mine_bias, safe_bias = self._tops, self._mine_bias, self._safe_bias + table.seen
        for b_key, b_ways in b_items:
            for a_key, a_ways in a_items:
                key = a_key + b_key
                if not (key + mine_bias | safe_bias - key) & tops:
                    entries[key] = entries.get(key, 0) + a_ways * b_ways
                    joins.append((a_key, b_key, key))

    def _outsides(self, root: _Table) -> list[tuple[_Table, dict[int, int], int]]:
        """For each leaf and key, the ways to fill every other cell, and the power divided out.

        This is the pass back. Nothing lies outside the root, which can be filled in one way. What
        lies outside one half of a join is the other half, and whatever lies outside the join. So
        each pair of keys that was joined adds that product to each half's entry.
        """
        leaves = []
        stack = [(root, dict.fromkeys(root.entries, 1), 0)]
        while stack:
            table, outside, least = item = stack.pop()
            if table.sources is None:
                leaves.append(item)
                continue
            a, b = table.sources
            a_ways, b_ways = a.entries, b.entries
            a_outside: dict[int, int] = {}
            b_outside: dict[int, int] = {}
            joins: Iterable[tuple[int, int, int]] = table.joins
            if self._is_large or len(table.joins) > _FEW_PAIRS:
                self._deadline.check()
                joins = paced(table.joins)
            for a_key, b_key, key in joins:
                if out := outside.get(key):
                    a_outside[a_key] = a_outside.get(a_key, 0) + out * b_ways[b_key]
                    b_outside[b_key] = b_outside.get(b_key, 0) + out * a_ways[a_key]
            stack += (a, a_outside, least + b.least), (b, b_outside, least + a.least)
        return leaves

    def _spend(self, entries: int, polynomial_bytes: int) -> None:
        self._deadline.check()
        self._spent += entries * (150 + self._key_bytes + polynomial_bytes)
        if self._spent > self._budget:
            raise Timeout(f"gave up: an exact count needs more than {self._budget // 10**6} MB")


def _mines_over_all_layouts(leaf: _Table, signature: int, outside: dict[int, int]) -> int:
    """A group's mines, added up over every layout. Its key is its signature times its mines."""
    return sum([key // signature * leaf.entries[key] * ways for key, ways in outside.items()])


def _grouped(entries: dict[int, int], fields: int) -> dict[int, list[tuple[int, int]]]:
    groups: dict[int, list[tuple[int, int]]] = {}
    for item in entries.items():
        groups.setdefault(item[0] & fields, []).append(item)
    return groups


def _fields(units: int) -> list[int]:
    """The clues whose lowest bit is set, each named by that bit's place."""
    places = []
    while units:
        places.append(place := units.bit_length() - 1)
        units ^= 1 << place
    return places
