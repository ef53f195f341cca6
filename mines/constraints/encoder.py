"""Writing anything as "from low to high of these literals"."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import pairwise
from operator import neg
from typing import NamedTuple, Protocol

from mines.backends.protocol import Cardinality, Total, any_of
from mines.bits import Bits
from mines.constraints.facts import Facts
from mines.deadline import paced

ALWAYS = 0
"""The switch of a requirement that cannot be switched off."""


class AwaitsTotal(Protocol):
    """A part with more to say once it is told how many mines its cells have."""

    @property
    def cells(self) -> tuple[int, ...]: ...

    def encode_with_total(self, encoder: "Encoder", mines: int) -> None: ...


class Deferred(Protocol):
    """A part that is written bit by bit, as models break it. `Connection` describes the members."""

    @property
    def cells(self) -> tuple[int, ...]: ...

    def encode_cuts(self, encoder: "Encoder", mines: Bits, total: int | None) -> bool: ...

    def mended(self, mines: Bits, kept: Bits, total: int | None) -> Bits | None: ...

    def layers_size(self, total: int | None) -> int: ...

    def encode_layers(self, encoder: "Encoder", total: int | None) -> None: ...


class ToldTotal(NamedTuple):
    cells: int  # how many it is over
    mines: int
    switch: int


class Encoder:
    """Cell n of `cells` is variable n + 1. Helper variables follow, each fixed by the cells."""

    def __init__(self, cells: list[int]) -> None:
        self.cells, self.top = cells, len(cells)
        self.reserved = 0
        """Sessions have taken variables of their own up to here, which helpers must keep off."""
        self.constraints: list[Cardinality] = []
        self.is_plain = True
        """Whether any backend takes it as it is: with no helper, negation or deferred part."""
        self.deferred: list[tuple[Deferred, int]] = []
        """Each with its switch. The constraints are complete only once there are none."""
        self.total: ToldTotal | None = None
        self._facts = Facts()
        self._variables = {cell: number for number, cell in enumerate(paced(cells), 1)}
        self._switch = ALWAYS
        self._awaiting: list[tuple[AwaitsTotal, int]] = []
        self._gates: dict[frozenset[int], int] = {}

    def copy(self) -> "Encoder":
        """One that can be added to without changing this one."""
        other = copy(self)
        for name in "constraints", "deferred", "_awaiting", "_gates":
            setattr(other, name, getattr(self, name).copy())
        other._facts = Facts()
        return other

    def facts(self) -> Facts:
        self._facts.read(self.constraints, self.cells)
        return self._facts

    def variables_of(self, cells: Iterable[int]) -> list[int]:
        return list(map(self._variables.__getitem__, cells))

    def literal(self, cell: int, is_mine: bool) -> int:
        return self._variables[cell] if is_mine else -self._variables[cell]

    # Requirements.

    @contextmanager
    def switched(self, *switches: int) -> Iterator[None]:
        """What the block requires counts only while all of these helpers are true."""
        own = [switch for switch in switches if switch != ALWAYS]
        before, self._switch = self._switch, self.all_of(own) if own else ALWAYS
        try:
            yield
        finally:
            self._switch = before

    def require(
        self, literals: list[int], low: int, high: int, kind: type[Cardinality] = Cardinality
    ) -> None:
        """From `low` to `high` of these hold. No two are of one variable."""
        size = len(literals)
        if low > size or high < 0:
            self.require_any([])
        elif self._switch != ALWAYS:
            # Switched off, the padding leaves room for every literal to hold, or for none to.
            for side, most in (literals, high), ([-n for n in literals], size - low):
                if most < size:
                    padding = self.copies(self._switch, size - most)
                    self.constraints.append(kind(side + padding, 0, size))
        elif literals:
            self.constraints.append(kind(literals, low, high))
            self.is_plain = self.is_plain and min(literals) > 0

    def require_any(self, literals: Iterable[int]) -> None:
        clause = dict.fromkeys(literals)
        if not clause.keys().isdisjoint(map(neg, clause)):
            return
        if self._switch != ALWAYS:
            self._add_clause([*clause, -self._switch])
        elif clause:
            self._add_clause(list(clause))
        else:  # a constraint must have a variable, so the empty clause is written as two
            self._add_clause([never := self.helper()])
            self._add_clause([-never])

    def require_total(self, cells: Sequence[int], mines: int) -> None:
        """The mines among all the cells that are undecided, which every part's are among."""
        self.require(self.variables_of(cells), mines, mines, Total)
        self.total = ToldTotal(len(cells), mines, self._switch)
        self._share_total()

    def fix(self, cell: int, is_mine: bool) -> None:
        """Require a cell to be a mine or safe, with no switch."""
        self._add_clause([self.literal(cell, is_mine)])

    def await_total(self, part: AwaitsTotal) -> None:
        self._awaiting.append((part, self._switch))
        self._share_total()

    def _share_total(self) -> None:
        while self.total and self._awaiting:
            part, switch = self._awaiting.pop()
            if len(part.cells) == self.total.cells:
                with self.switched(switch, self.total.switch):
                    part.encode_with_total(self, self.total.mines)

    def defer(self, part: Deferred) -> None:
        self.deferred.append((part, self._switch))
        self.is_plain = False

    def total_of(self, part: Deferred, switched_on: Container[int] = (ALWAYS,)) -> ToldTotal | None:
        """The total, if it counts and is over just this part's cells."""
        total = self.total
        fits = total and total.cells == len(part.cells) and total.switch in switched_on
        return total if fits else None

    def write_out(self, part: Deferred, switch: int) -> None:
        """Write all of a deferred part at once."""
        self.deferred.remove((part, switch))
        total = self.total_of(part)
        with self.switched(switch):
            part.encode_layers(self, total and total.mines)

    # Helpers. What defines one is never switched off.

    def helper(self) -> int:
        self.top = max(self.top, self.reserved) + 1
        self.is_plain = False
        return self.top

    def all_of(self, literals: Sequence[int]) -> int:
        """A literal that holds just when all of these do."""
        key = frozenset(literals)
        if len(key) == 1:
            return literals[0]
        if key not in self._gates:
            gate = self._gates[key] = self.helper()
            # A pattern is often the one before it and one more cell, as along a line of sight.
            shorter = self._gates.get(frozenset(literals[:-1]), gate)
            inputs = dict.fromkeys(literals if shorter == gate else [shorter, literals[-1]])
            for literal in inputs:
                self._add_clause([-gate, literal])
            if key.isdisjoint([-literal for literal in inputs]):
                self._add_clause([gate, *[-literal for literal in inputs]])
            else:
                self._add_clause([-gate])
        return self._gates[key]

    def copies(self, literal: int, count: int) -> list[int]:
        """So many literals of distinct variables, all equal to this one."""
        return [literal, *[self._equal_to(literal) for _ in paced(range(count - 1))]]

    def distinct(self, literals: Iterable[int]) -> list[int]:
        """The same literals, with a copy in place of each whose variable has come before."""
        found: dict[int, int] = {}
        for literal in literals:
            own = self._equal_to(literal) if abs(literal) in found else literal
            found[abs(own)] = own
        return list(found.values())

    def staircase(self, steps: int) -> list[int]:
        """Helpers that each imply the next, so that they are fixed by how many of them hold."""
        helpers = [self.helper() for _ in range(steps)]
        for step, next_step in pairwise(helpers):
            self._add_clause([-step, next_step])
        return helpers

    def _equal_to(self, literal: int) -> int:
        other = self.helper()
        self._add_clause([-other, literal])
        self._add_clause([other, -literal])
        return other

    def _add_clause(self, literals: list[int]) -> None:
        self.constraints.append(any_of(literals))
        self.is_plain = False
