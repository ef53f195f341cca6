"""A user's own system of constraints, with no board."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from operator import index
from typing import Any, NamedTuple

from mines.backends.protocol import Backend
from mines.bits import Bits, indices
from mines.constraints.algorithms import DEFAULT_ALGORITHM, Algorithm, get_algorithm
from mines.constraints.conflict import culprits
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines, forced_cells
from mines.constraints.steps import reason_for
from mines.constraints.system import Clue, Impossible, System
from mines.constraints.weigh import odds_of
from mines.errors import Contradiction, InvalidInput


class Because(NamedTuple):
    """These constraints, with the total if `uses_total`, force these `values`."""

    constraints: tuple[Any, ...]
    uses_total: bool
    values: dict[Any, bool]


class Problem:
    """Constraints of the form "exactly k of these cells are true". A cell is anything hashable.

    `constraints` maps a name to `(cells, k)`, or lists such pairs, which are then named by their
    places. `cells` adds any that are in no constraint, and `total` is how many of all are true.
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
        try:
            named = dict(
                constraints if isinstance(constraints, Mapping) else enumerate(constraints)
            )
            listed = [_as_pair(name, constraint) for name, constraint in named.items()]
            for cell in (*cells, *(cell for among, _ in listed for cell in among)):
                numbers.setdefault(cell, len(numbers))
            total = None if total is None else index(total)
        except TypeError as error:
            raise InvalidInput(
                f"expected constraints as (cells, k), and a whole total: {error}"
            ) from None
        clues = [
            Clue(name, tuple(numbers[cell] for cell in among), k)
            for name, (among, k) in enumerate(listed)
        ]
        self._names, self._numbers, self._cells = list(named), numbers, list(numbers)
        self._system = System(clues, (1 << len(numbers)) - 1, total)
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
        if cell not in self._numbers:
            raise InvalidInput(f"{cell!r} is no cell of this problem")
        if cell not in self.forced():
            return None
        with self._solving() as engine:
            clues, left, false, true = reason_for(self._system, [self._numbers[cell]], engine)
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


def _as_pair(name: object, constraint: Any) -> tuple[list[Hashable], int]:
    """A Cardinality will do, if its two bounds are one."""
    among, *bounds = constraint
    cells = list(among)
    if len(set(map(index, bounds))) != 1 or len(set(cells)) < len(cells):
        raise InvalidInput(f"constraint {name!r} must be distinct cells, and one exact number")
    return cells, index(bounds[0])
