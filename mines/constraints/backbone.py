"""The questions that are put to a backend about one independent set of clues."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from mines.backends.protocol import UNKNOWN, UNSATISFIABLE, Cardinality, Model, Total
from mines.constraints.encoder import Encoder
from mines.constraints.engine import Engine
from mines.constraints.oracle import SolverOracle
from mines.constraints.solver import Solver
from mines.constraints.system import TOTAL, Clue, Impossible, cells_of, components_of, distinct
from mines.deadline import paced
from mines.errors import InvalidInput

Span = tuple[int, int]
"""The fewest and the most mines allowed."""

# Below this many clues, one solver for all of them costs less than splitting them.
_WORTH_SPLITTING = 100
# A portfolio's quick solver that has given up this often will not do better on the rest.
_MOST_GIVE_UPS = 8
_MOST_ASKED_SINGLY = 200  # hard candidates


class Component:
    """Clues that share no cell with any others. Variable v stands for `cells[v - 1]`."""

    def __init__(self, clues: Sequence[Clue], engine: Engine) -> None:
        self.clues, self.engine = clues, engine
        self.cells = sorted(cells_of(clues))
        self.encoder = encoded(distinct(clues), self.cells)
        self.examples: dict[int, Model] = {} if self.cells else {0: []}
        """A model for each number of mines that has been seen."""

    def literals(self, mines: Container[int]) -> Model:
        return [v if cell in mines else -v for v, cell in enumerate(self.cells, 1)]

    def mines_in(self, literals: Iterable[int]) -> list[int]:
        return [self.cells[literal - 1] for literal in literals if literal > 0]

    def safe_in(self, literals: Iterable[int]) -> list[int]:
        return [self.cells[-literal - 1] for literal in literals if literal < 0]

    def model(self, span: Span | None = None, prefer: Container[int] | None = None) -> Model | None:
        """Any model, leaning towards mines on `prefer`. None if there is none."""
        if not self.cells:
            return []
        with self._open(span) as solver:
            if prefer is not None:
                solver.prefer(self.literals(prefer))
            return self._solve(solver)

    def forced(self, span: Span | None = None) -> set[int] | None:
        """The literals that hold in every model. None if there is no model."""
        if not self.cells:
            return set()
        with self._open(span) as solver:
            model = self._solve(solver)
            return None if model is None else self._backbone(solver, set(model))

    def some_forced(self, mines: Container[int], safe_only: bool = False) -> set[int]:
        """Literals that hold in every model, given the mines of one. Empty only if none does.

        It is all of them, unless some are easy for a portfolio and others are hard.
        """
        model = self._remember(self.literals(mines))
        candidates = {literal for literal in model if literal < 0} if safe_only else set(model)
        with self._open(None) as solver:
            forced, hard = self._flip_each(solver, candidates)
            return forced or self._flip_patiently(solver, hard)

    def _backbone(self, solver: Solver, candidates: set[int]) -> set[int]:
        if algorithm := self.engine.algorithm:
            oracle = SolverOracle(solver, seen=self._remember)
            if not (found := set(algorithm(oracle, set(candidates)))) <= candidates:
                raise InvalidInput("the algorithm called a literal forced that was no candidate")
            return found
        forced, hard = self._flip_each(solver, candidates)
        return forced | self._flip_patiently(solver, hard)

    def _flip_each(self, solver: Solver, candidates: set[int]) -> tuple[set[int], set[int]]:
        """Try to flip each candidate. One model strikes off every candidate that it flips.

        Return those that cannot be flipped, and those that a portfolio has found hard.
        """
        forced: set[int] = set()
        hard: set[int] = set()
        lean, give_ups = True, 0
        while candidates:
            literal = candidates.pop()
            if lean:
                solver.prefer([-other for other in candidates])
            answer = solver.ask([-literal], briefly=True)
            lean = answer is not UNSATISFIABLE
            if answer is UNSATISFIABLE:
                forced.add(literal)
            elif answer is UNKNOWN:
                hard.add(literal)
                if (give_ups := give_ups + 1) == _MOST_GIVE_UPS:
                    return forced, hard | candidates
            else:
                candidates.intersection_update(self._remember(answer))
                hard.intersection_update(answer)
        return forced, hard

    def _flip_patiently(self, solver: Solver, candidates: set[int]) -> set[int]:
        """The same for hard candidates, with no giving up.

        Asking for any one of them to flip is a harder question, but one refutation covers them all.
        That pays when many are left, and the last one asked about was forced.
        """
        oracle, forced = SolverOracle(solver, seen=self._remember), set[int]()
        asks_for_any = False
        while flipped := [-literal for literal in candidates]:
            asked = flipped if asks_for_any else flipped[:1]
            solver.prefer(flipped)
            model = oracle.solve_any(asked) if asks_for_any else oracle.solve(asked)
            if model is None:
                forced.update(-literal for literal in asked)
                candidates -= forced
            else:
                candidates.intersection_update(model)
            asks_for_any = model is None and len(candidates) > _MOST_ASKED_SINGLY
        return forced

    def holds(self, counts: Iterable[int]) -> int | None:
        """One of these rising numbers of mines that the component can hold, if any."""
        open_counts = []
        for count in counts:
            if count in self.examples:
                return count
            if count in self._not_ruled_out:
                open_counts.append(count)
        for low, high in spans(open_counts):
            if (model := self.model((low, high))) is not None:
                return _count(model)
            self._not_ruled_out.difference_update(range(low, high + 1))
        return None

    def counts(self) -> list[int]:
        """Every number of mines that the component can hold."""
        while self.holds(sorted(self._not_ruled_out - self.examples.keys())) is not None:
            pass
        return sorted(self.examples)

    @cached_property
    def _not_ruled_out(self) -> set[int]:
        """Clues that do not overlap add up. Seeing that spares the solver a pigeonhole proof."""
        covered: set[int] = set()
        least = 0
        for clue in sorted(self.clues, key=lambda clue: -(clue.mines or 0)):
            if clue.mines is not None and covered.isdisjoint(clue.cells):
                covered.update(clue.cells)
                least += clue.mines
        each_at_most = (len(c.cells) if c.mines is None else c.mines for c in self.clues)
        most = min(least + len(self.cells) - len(covered), sum(each_at_most))
        return set(range(least, most + 1))

    def _open(self, span: Span | None) -> Solver:
        within = [] if span is None else [Total(list(range(1, len(self.cells) + 1)), *span)]
        return Solver(self.encoder, self.engine, within)

    def _solve(self, solver: Solver) -> Model | None:
        model = solver.solve()
        return None if model is None else self._remember(model)

    def _remember(self, model: Model) -> Model:
        self.examples[_count(model)] = model
        return model


def encoded(clues: Collection[Clue], cells: list[int]) -> Encoder:
    """Clues as a backend takes them. Raises Impossible for one that plainly cannot be met."""
    encoder = Encoder(cells)
    for clue in paced(clues):
        name, among, mines, parts = clue
        if among and not parts and mines is not None and 0 <= mines <= len(among) and name != TOTAL:
            # A classic board has thousands of these, so they are spared the general path.
            encoder.constraints.append(Cardinality(encoder.variables_of(among), mines, mines))
        elif clue.is_broken:
            raise Impossible(name)
        else:
            encode_clue(encoder, clue)
    return encoder


def encode_clue(encoder: Encoder, clue: Clue) -> None:
    name, among, mines, parts = clue
    if name == TOTAL and mines is not None:
        encoder.require_total(among, mines)
    elif mines is not None:
        encoder.require(encoder.variables_of(among), mines, mines)
    for part in paced(parts) if parts else ():
        part.encode(encoder, mines)


def _count(model: Model) -> int:
    return len([literal for literal in model if literal > 0])


def spans(counts: Iterable[int]) -> Iterator[Span]:
    """Group rising numbers into spans with no gap."""
    for _, pairs in groupby(enumerate(counts), lambda pair: pair[1] - pair[0]):
        span = [count for _, count in pairs]
        yield span[0], span[-1]


def independent(
    clues: Sequence[Clue], engine: Engine, finely: bool = False
) -> list[Sequence[Clue]]:
    """Sets of clues that can be solved apart: `finely` into components, or just as far as pays."""
    if engine.split and (finely or len(clues) > _WORTH_SPLITTING):
        return list(components_of(clues))
    return [clues] if clues else []
