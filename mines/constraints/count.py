"""Counting the layouts of one component, by its number of mines.

Cells that share the same clues form a group, and each group starts as a factor. A factor maps what
its cells give to each clue (a key) to the number of ways, as a polynomial in the number of mines.
Factors are joined clue by clue, narrowest first, which follows a tree decomposition. A second pass
down the same joins gives every group's share, for about the cost of the first.

Two packings keep the inner loop to a few int operations: a key has a field of bits for each
clue, and a polynomial has `width` bits for each coefficient, so that multiplying ints multiplies
polynomials.

A clue's count is one equation, and each of its parts is one more: a weighted sum and a slack come
to exactly the largest sum that is allowed. The slack is a factor of its own, with one value for
each allowed sum. Each value is one way, and adds no mine.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from heapq import heapify, heappop, heappush
from operator import or_
from typing import NamedTuple

from mines.bits import first
from mines.constraints.binomial import binomial
from mines.constraints.parts import Sum, Table
from mines.constraints.system import Clue, Impossible
from mines.deadline import Deadline, paced
from mines.errors import Timeout

MEMORY_BUDGET = 800 * 10**6
"""The most bytes that the counting for one position may take."""

_FEW_GROUPS = 30  # up to here, joining them as they come costs less than choosing an order
_FEW_PAIRS = 200  # up to here, trying every pair of entries costs less than indexing them

_FEW_CELLS = 200  # in a group; past this, its own factor may be a large part of the budget
_MANY_PAIRS = 20_000  # between two looks at the deadline

_Items = Iterable[tuple[int, int]]


class Tally(NamedTuple):
    """`ways[i]` layouts have `least + i` mines. In `shares[i]` of them, a given cell is a mine."""

    least: int
    ways: list[int]
    groups: list[tuple[list[int], list[int]]]  # (cells, shares)


class Factor:
    """`joins` has each pair of its `sources`' keys that fit together, with their sum."""

    __slots__ = ("entries", "joins", "least", "seen", "sources")

    def __init__(
        self,
        seen: int,
        entries: dict[int, int],
        least: int = 0,
        sources: "tuple[Factor, Factor] | None" = None,
    ) -> None:
        self.seen = seen  # how many cells of each clue are in the factor, packed like a key
        self.entries = entries
        self.least = least  # the power that has been divided out of every polynomial
        self.sources = sources
        self.joins: list[tuple[int, int, int]] = []


class Joins(NamedTuple):
    """What the first pass leaves: a tree of factors, and the cells of each leaf that is a group."""

    root: Factor
    groups: dict[Factor, list[int]]
    width: int


def are_equations(clues: Sequence[Clue]) -> bool:
    """Whether these are for this counter. A table with no count to prune it is slow here."""
    return all(
        isinstance(part, Sum) or (isinstance(part, Table) and clue.mines is not None)
        for clue in clues
        for part in clue.parts
    )


def tally(clues: Sequence[Clue], deadline: Deadline, budget: int | None = None) -> Tally:
    """Count a connected set of clues. Raises Impossible or Timeout."""
    name, cells, mines, parts = clues[0]
    if len(clues) == 1 and mines is not None and not parts:
        if not 0 <= mines <= len(cells):
            raise Impossible(name)
        ways = binomial(len(cells), mines)
        return Tally(mines, [ways], [(list(cells), [ways * mines // len(cells) if mines else 0])])
    with deadline.watching():
        return _Count(clues, deadline, budget or MEMORY_BUDGET).run()


def joins_of(clues: Sequence[Clue], deadline: Deadline) -> Joins:
    """Count a connected set of clues, and keep the factors. Raises Impossible or Timeout."""
    with deadline.watching():
        return _Count(clues, deadline, MEMORY_BUDGET).joins()


_Equation = tuple[Sequence[int], Sequence[int], Collection[int]]
"""Cells, their weights (none if each is 1) and the sums that are allowed, as in a `Sum`."""


def _equations(clues: Sequence[Clue]) -> list[_Equation]:
    equations: list[_Equation] = []
    for name, cells, mines, parts in clues:
        if mines is not None:
            if not 0 <= mines <= len(cells):
                raise Impossible(name)
            equations.append((cells, (), (mines,)))
        elif all(len(part.cells) < len(cells) for part in parts):
            # This rules nothing out, but the joins below rely on one equation over the whole clue.
            equations.append((cells, (), range(len(cells) + 1)))
        for part in parts:
            assert isinstance(part, Sum | Table)
            if part.is_broken:
                raise Impossible(name)
            equations.append((part.cells, *part.as_equation()))
    return equations


class _Count:
    def __init__(self, clues: Sequence[Clue], deadline: Deadline, budget: int) -> None:
        self._clues, self._deadline, self._budget = clues, deadline, budget
        equations = _equations(clues)
        # An equation's size is the most that its cells and its slack can come to.
        sizes = [
            sum(map(abs, weights)) + max(sums) - min(sums)
            if weights
            else len(cells) + len(sums) - 1
            for cells, weights, sums in equations
        ]
        # A field holds the largest size, and has one bit above that for the tests below.
        self._top_bit = max(sizes).bit_length()
        field = self._top_bit + 1
        self._key_bytes, self._spent = len(equations) * field // 5, 0
        self._spend(8 * len(equations), self._key_bytes)
        self._slacks: list[Factor] = []
        signatures: dict[int, int] = {}  # what each cell adds to a key by being a mine
        self._if_safe: dict[int, int] = {}  # what it adds while it is safe, by negative weights
        ones = self._sizes = self._needs = 0
        for number, (cells, weights, sums) in enumerate(paced(equations)):
            unit, need = 1 << field * number, max(sums)
            if len(sums) > 1:
                slacks = {unit * (need - allowed): 1 for allowed in sums}
                self._slacks.append(Factor(max(slacks), slacks))
            ones += unit
            self._sizes += unit * sizes[number]
            self._needs += unit * need
            if weights:
                for cell, weight in zip(cells, weights, strict=True):
                    signatures[cell] = signatures.get(cell, 0) + unit * weight
                    self._if_safe[cell] = self._if_safe.get(cell, 0) + unit * max(-weight, 0)
            else:
                for cell in paced(cells):
                    signatures[cell] = signatures.get(cell, 0) + unit
        self._groups: dict[int, list[int]] = {}
        for cell, signature in paced(signatures.items()):
            self._groups.setdefault(signature, []).append(cell)
        # Until a slack is joined its equation prunes little, so then the order always matters.
        self._is_large = len(self._groups) > _FEW_GROUPS or bool(self._slacks)
        # No coefficient is more than the ways to fill every cell, times the cells in a group.
        self._width = len(signatures) + self._top_bit + 1
        # A field is at the brim when all its bits but the top are set, so any more spills over.
        self._tops = ones << self._top_bit
        self._brims = self._tops - ones
        # Adding these sets a field's top bit where a sum is too large, or can no longer be reached.
        self._mine_bias = self._brims - self._needs
        self._safe_bias = self._brims - (self._sizes - self._needs)

    def joins(self) -> Joins:
        root, leaves = self._first_pass()
        groups = {leaf: self._groups[signature] for leaf, signature in leaves.items()}
        return Joins(root, groups, self._width)

    def run(self) -> Tally:
        root, leaves = self._first_pass()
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
                share = self._mines_over_all_layouts(leaf, leaves[leaf], outside) // len(cells)
                share >>= (root.least - divided_out) * self._width  # in line with `ways`
                groups.append((cells, [share >> shift & coefficient for shift in shifts]))
        return Tally(root.least + lowest, [ways >> shift & coefficient for shift in shifts], groups)

    def _first_pass(self) -> tuple[Factor, dict[Factor, int]]:
        """The factor of all the cells, and each group's leaf with its signature."""
        leaves = {self._leaf(signature): signature for signature in paced(self._groups)}
        factors = [*leaves, *self._slacks]
        return self._eliminate(factors) if self._is_large else reduce(self._join, factors), leaves

    def _leaf(self, signature: int) -> Factor:
        size, all_safe = len(self._groups[signature]), self._key_if_all_safe(signature)
        seen = signature * size + 2 * all_safe  # the size of every weight, whatever its sign
        safe_bias = self._safe_bias + seen
        entries = {}
        for mines in range(size + 1):
            key = all_safe + signature * mines
            if not (key + self._mine_bias | safe_bias - key) & self._tops:
                if size > _FEW_CELLS:
                    self._spend(1, mines * self._width // 8)
                entries[key] = binomial(size, mines) << mines * self._width
        if not entries:
            raise Impossible(self._clues[0].name)
        return Factor(seen, entries)

    def _key_if_all_safe(self, signature: int) -> int:
        cells = self._groups[signature]
        return self._if_safe.get(cells[0], 0) * len(cells)

    def _mines_over_all_layouts(self, leaf: Factor, signature: int, out: dict[int, int]) -> int:
        """A group's mines, added up over every layout. Each mine adds its signature to the key."""
        base, ways = self._key_if_all_safe(signature), leaf.entries
        return sum([(key - base) // signature * ways[key] * rest for key, rest in out.items()])

    def _eliminate(self, leaves: list[Factor]) -> Factor:
        """Join the factors round one clue at a time, choosing the clue that leaves fewest open."""
        touching: dict[int, list[Factor]] = {}
        for leaf in paced(leaves):
            for clue in _fields(self._open(leaf.seen)):
                touching.setdefault(clue, []).append(leaf)

        def cost(clue: int) -> int:
            return self._open(sum([factor.seen for factor in touching[clue]])).bit_count()

        costs = {clue: cost(clue) for clue in paced(touching)}
        queue = [(width, clue) for clue, width in costs.items()]
        heapify(queue)
        while True:
            self._deadline.check()
            width, clue = heappop(queue)
            if costs.get(clue) != width:
                continue
            factors = sorted(touching[clue], key=lambda factor: len(factor.entries))
            joined = reduce(self._join, factors)
            still_open = self._open(joined.seen)
            if not still_open:
                return joined
            for closed in _fields(reduce(or_, [self._open(t.seen) for t in factors]) ^ still_open):
                del costs[closed]
            for other in _fields(still_open):
                touching[other] = [joined, *[t for t in touching[other] if t not in factors]]
                costs[other] = cost(other)
                heappush(queue, (costs[other], other))

    def _open(self, seen: int) -> int:
        """The lowest bit of each clue that has some of its cells among `seen`, but not all."""
        some_seen, some_unseen = seen + self._brims, self._sizes - seen + self._brims
        return (some_seen & some_unseen & self._tops) >> self._top_bit

    def _join(self, a: Factor, b: Factor) -> Factor:
        factor = Factor(a.seen + b.seen, {}, a.least + b.least, (a, b))
        if len(a.entries) * len(b.entries) <= _FEW_PAIRS:
            self._pair_up(factor, a.entries.items(), b.entries.items())
        else:
            # A clue that this join completes must come out exact, so its field is looked up.
            completed = self._open(a.seen) & ~self._open(factor.seen)
            closing = (completed << self._top_bit) - completed
            partners = _grouped(a.entries, closing)
            for field, items in _grouped(b.entries, closing).items():
                if others := partners.get(self._needs - field & closing):
                    self._spend(len(items) * len(others), items[0][1].bit_length() // 8)
                    step = max(_MANY_PAIRS // len(others), 1)
                    for at in range(0, len(items), step):
                        self._deadline.check()
                        self._pair_up(factor, others, items[at : at + step])
        if not factor.entries:
            raise Impossible(self._clues[0].name)
        if self._is_large:
            every = reduce(or_, factor.entries.values())
            self._spend(len(factor.entries), every.bit_length() // 8)
            spare = first(every) // self._width
            factor.entries = {key: n >> spare * self._width for key, n in factor.entries.items()}
            factor.least += spare
        return factor

    def _pair_up(self, factor: Factor, a_items: _Items, b_items: _Items) -> None:
        entries, joins = factor.entries, factor.joins
        tops, mine_bias, safe_bias = self._tops, self._mine_bias, self._safe_bias + factor.seen
        for b_key, b_ways in b_items:
            for a_key, a_ways in a_items:
                key = a_key + b_key
                if not (key + mine_bias | safe_bias - key) & tops:
                    entries[key] = entries.get(key, 0) + a_ways * b_ways
                    joins.append((a_key, b_key, key))

    def _outsides(self, root: Factor) -> list[tuple[Factor, dict[int, int], int]]:
        """For each leaf and key, the ways to fill every other cell, and the power divided out.

        This is the pass back. Nothing lies outside the root, which can be filled in one way. What
        lies outside one half of a join is the other half, and whatever lies outside the join. So
        each pair of keys that was joined adds that product to each half's entry.
        """
        leaves = []
        stack = [(root, dict.fromkeys(root.entries, 1), 0)]
        while stack:
            factor, outside, least = item = stack.pop()
            if factor.sources is None:
                leaves.append(item)
                continue
            a, b = factor.sources
            a_ways, b_ways = a.entries, b.entries
            a_outside: dict[int, int] = {}
            b_outside: dict[int, int] = {}
            joins: Iterable[tuple[int, int, int]] = factor.joins
            if self._is_large or len(factor.joins) > _FEW_PAIRS:
                self._deadline.check()
                joins = paced(factor.joins)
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
