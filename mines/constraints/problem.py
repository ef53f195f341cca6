"""A user's own system of constraints, with no board."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from fractions import Fraction
from operator import index
from typing import Any, NamedTuple

from mines.backends.protocol import Backend, Cardinality
from mines.bits import Bits, bits_of, indices
from mines.constraints.algorithms import DEFAULT_ALGORITHM, Algorithm, get_algorithm
from mines.constraints.conflict import culprits
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines, forced_cells
from mines.constraints.parts import Part, Sum, Table
from mines.constraints.steps import reason_for
from mines.constraints.system import Clue, Impossible, System, narrowed
from mines.constraints.weigh import odds_of
from mines.errors import Contradiction, InvalidInput

MAX_WEIGHT = 100_000
"""The most that the sizes of one constraint's weights may come to. A backend pays for each unit."""


class Weights(dict[Any, int]):
    """A constraint's cells, each with its weight. Of a plain dict, only the keys are read."""


class Because(NamedTuple):
    """These constraints, with the total if `uses_total`, force these `values`."""

    constraints: tuple[Any, ...]
    uses_total: bool
    values: dict[Any, bool]


class Problem:
    """Constraints on how many of some cells are true. A cell is anything hashable.

    `constraints` maps a name to `(cells, allowed)`, or lists such pairs, which are then named by
    their places. `allowed` is a number, a range or a set of numbers, or else a table: rows with a
    truth value for each cell. A constraint's cells may be `Weights`.

    `cells` adds any that are in no constraint, and `total` is how many of all are true.
    Each call has `timeout` seconds. One that finds no solution raises Contradiction.
    """

    def __init__(
        self,
        constraints: Mapping[Any, Any] | Iterable[Any],
        *,
        cells: Iterable[Hashable] = (),
        total: int | None = None,
        backend: str | Backend = "auto",
        timeout: float | None = None,
    ) -> None:
        numbers: dict[Hashable, int] = {}
        clues, what = [], "the problem"
        try:
            pairs = constraints if isinstance(constraints, Mapping) else enumerate(constraints)
            named = dict(pairs)
            for cell in cells:
                numbers.setdefault(cell, len(numbers))
            total = None if total is None else index(total)
            for place, (name, constraint) in enumerate(named.items()):
                what = f"constraint {name!r}"
                clues.append(_as_clue(place, what, constraint, numbers))
        except TypeError as error:
            expected = "constraints as (cells, allowed), in whole numbers"
            raise InvalidInput(f"in {what}: expected {expected}: {error}") from None
        self._names, self._numbers, self._cells = list(named), numbers, list(numbers)
        telling = [clue for clue in clues if clue.cells or clue.is_broken]
        self._system = System(telling, (1 << len(numbers)) - 1, total)
        self._backend, self._timeout = backend, timeout

    def solve(self) -> dict[Any, bool]:
        """One solution."""
        with self._solving() as engine:
            true = find_mines(self._system, engine)
        return self._values(self._system.hidden ^ true, true)

    def forced(self, *, algorithm: str | Algorithm = DEFAULT_ALGORITHM) -> dict[Any, bool]:
        """The cells that have one value in every solution."""
        with self._solving() as engine:
            engine.algorithm = get_algorithm(algorithm)
            return self._values(*forced_cells(self._system, engine))

    def count(self) -> int:
        """How many solutions there are, which may be 0."""
        try:
            return odds_of(self._system, Engine.of(self._backend, self._timeout).deadline).layouts()
        except Impossible:
            return 0

    def chances(self) -> dict[Any, Fraction]:
        """For each cell, the share of the solutions in which it is true."""
        with self._solving() as engine:
            odds = odds_of(self._system, engine.deadline)
        found = dict.fromkeys(self._cells, Fraction(*odds.free_chance))
        for group, true, whole in odds.chances():
            found |= {self._cells[at]: Fraction(true, whole) for at in group}
        return found

    def explain(self, cell: Hashable) -> Because | None:
        """The fewest constraints that force a cell, or None if it is not forced."""
        if not isinstance(cell, Hashable) or cell not in self._numbers:
            raise InvalidInput(f"{cell!r} is no cell of this problem")
        if cell not in self.forced():
            return None
        with self._solving() as engine:
            clues, left, false, true, _ = reason_for(self._system, [self._numbers[cell]], engine)
        values = {self._cells[at]: at in true for at in sorted([*false, *true])}
        return Because(tuple(self._names[clue.name] for clue in clues), left is not None, values)

    def _values(self, false: Bits, true: Bits) -> dict[Any, bool]:
        trues = set(indices(true))
        return {self._cells[at]: at in trues for at in indices(false | true)}

    @contextmanager
    def _solving(self) -> Iterator[Engine]:
        engine = Engine.of(self._backend, self._timeout)
        with engine.deadline.watching():
            try:
                yield engine
            except Impossible as failure:
                clues, uses_total = culprits(self._system, engine, failure.near)
                names = [self._names[clue.name] for clue in clues]
                raise Contradiction((), uses_total, names) from None


def _as_clue(place: int, what: str, constraint: Any, numbers: dict[Hashable, int]) -> Clue:
    """Cells that are new are given the next `numbers`."""
    among, *bounds = constraint or [()]
    if isinstance(constraint, Cardinality) or (len(bounds) == 2 and bounds[0] == bounds[1]):
        bounds = [range(bounds[0], bounds[1] + 1)]
    # A bare pair such as (1, 3) could be meant as a range or as a set.
    if len(bounds) != 1 or (type(bounds[0]) is tuple and list(map(type, bounds[0])) == [int, int]):
        forms = "range(low, high + 1), and a set in braces"
        raise InvalidInput(f"{what} must be (cells, allowed); write a range as {forms}")
    cells = tuple(numbers.setdefault(cell, len(numbers)) for cell in among)
    if len(set(cells)) < len(cells):
        raise InvalidInput(f"{what} must be of distinct cells")
    if type(among) is dict and isinstance(constraint[1], range | Set):
        raise InvalidInput(f"give the cells of {what} as Weights(...), or else as a list")
    weights = list(map(index, among.values())) if isinstance(among, Weights) else []
    if sum(map(abs, weights)) > MAX_WEIGHT:
        raise InvalidInput(f"the weights of {what} come to more than the limit of {MAX_WEIGHT:,}")
    part = _as_part(what, cells, weights, bounds[0])
    return narrowed(Clue(place, part.cells, None, (part,)), set(cells), ())


def _as_part(what: str, cells: tuple[int, ...], weights: list[int], allowed: Any) -> Part:
    if isinstance(allowed, range):
        return Sum.of(cells, allowed, weights)
    is_a_number = hasattr(allowed, "__index__") and not getattr(allowed, "ndim", 0)
    items = [allowed] if is_a_number else list(allowed)
    if not any(isinstance(item, Collection) for item in items):
        return Sum.of(cells, set(map(index, items)), weights)
    for row in items:
        if weights or isinstance(row, Mapping | Set) or len(row) != len(cells) or {*row} - {0, 1}:
            raise InvalidInput(f"a row of {what} lists a bool for each cell, and takes no weights")
    rows = (bits_of([n for n, value in enumerate(row) if value]) for row in items)
    return Table(cells, frozenset(rows))
