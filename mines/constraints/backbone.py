"""The questions that are put to a backend about one independent set of clues."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from itertools import groupby

from mines.backends.protocol import Cardinality, Model, Session
from mines.constraints.engine import Engine
from mines.constraints.system import Clue, Impossible, cells_of, components, distinct

Span = tuple[int, int]
"""The fewest and the most mines allowed."""

# Below this many clues, one solver for all of them costs less than splitting them.
_WORTH_SPLITTING = 100


class Part:
    """Clues that share no cell with any others. Variable v stands for `cells[v - 1]`."""

    def __init__(self, clues: Sequence[Clue], engine: Engine) -> None:
        self.clues, self.engine = clues, engine
        self.cells = sorted(cells_of(clues))
        variable = {cell: v for v, cell in enumerate(self.cells, 1)}.__getitem__
        self.constraints = []
        for at, cells, mines in distinct(clues):
            if not 0 <= mines <= len(cells):
                raise Impossible(at)
            if cells:
                self.constraints.append(Cardinality(list(map(variable, cells)), mines, mines))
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
        with closing(self._open(span)) as session:
            if prefer is not None:
                session.prefer(self.literals(prefer))
            return self._solve(session)

    def forced(self, span: Span | None = None) -> set[int] | None:
        """The literals that hold in every model. None if there is no model."""
        if not self.cells:
            return set()
        with closing(self._open(span)) as session:
            model = self._solve(session)
            return None if model is None else self._filter(session, set(model))

    def forced_safe(self, mines: Container[int]) -> set[int]:
        """The negative literals that hold in every model, given the mines of one model."""
        model = self._remember(self.literals(mines))
        with closing(self._open(None)) as session:
            return self._filter(session, {literal for literal in model if literal < 0})

    def _filter(self, session: Session, candidates: set[int]) -> set[int]:
        """Try to flip each candidate. One model strikes off every candidate that it flips."""
        forced = set()
        lean = True
        while candidates:
            literal = candidates.pop()
            if lean:
                session.prefer([-other for other in candidates])
            model = self._solve(session, [-literal])
            lean = model is not None
            if model is None:
                forced.add(literal)
            else:
                candidates.intersection_update(model)
        return forced

    def holds(self, counts: Iterable[int]) -> int | None:
        """One of these numbers of mines, given in order, that the part can hold. None if none."""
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
        """Every number of mines that the part can hold."""
        while self.holds(sorted(self._not_ruled_out - self.examples.keys())) is not None:
            pass
        return sorted(self.examples)

    @cached_property
    def _not_ruled_out(self) -> set[int]:
        """Clues that do not overlap add up. Seeing that spares the solver a pigeonhole proof."""
        covered: set[int] = set()
        least = 0
        for clue in sorted(self.clues, key=lambda clue: -clue.mines):
            if covered.isdisjoint(clue.cells):
                covered.update(clue.cells)
                least += clue.mines
        most = min(least + len(self.cells) - len(covered), sum(clue.mines for clue in self.clues))
        return set(range(least, most + 1))

    def _open(self, span: Span | None) -> Session:
        size = len(self.cells)
        extra = [] if span is None else [Cardinality(list(range(1, size + 1)), *span)]
        return self.engine.backend(size, self.constraints + extra)

    def _solve(self, session: Session, assumptions: Sequence[int] = ()) -> Model | None:
        model = self.engine.solve(session, assumptions)
        return None if model is None else self._remember(model)

    def _remember(self, model: Model) -> Model:
        self.examples[_count(model)] = model
        return model


def _count(model: Model) -> int:
    return len([literal for literal in model if literal > 0])


def spans(counts: Iterable[int]) -> Iterator[Span]:
    """Group rising numbers into runs with no gap."""
    for _, pairs in groupby(enumerate(counts), lambda pair: pair[1] - pair[0]):
        run = [count for _, count in pairs]
        yield run[0], run[-1]


def independent(
    clues: Sequence[Clue], engine: Engine, finely: bool = False
) -> list[Sequence[Clue]]:
    """Sets of clues that can be solved apart: `finely` into components, or just as far as pays."""
    if engine.split and (finely or len(clues) > _WORTH_SPLITTING):
        return list(components(clues))
    return [clues] if clues else []
