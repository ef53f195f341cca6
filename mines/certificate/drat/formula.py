"""The formula that says "some step of this solve is wrong".

A model is a layout. Link i is a variable that is true just when steps 1 to i are right in that
layout, and whatever the player learns from step i is required only where link i is true. The last
clause denies the last link.

In a model, then, some step is the first to be wrong, and yet the layout fits all that the player
had seen before that step. So the step was a guess. If there is no model, no step was.
"""

from collections.abc import Sequence

from mines.backends.cnf import encode
from mines.backends.encodings import DEFAULT_ENCODING, Clause
from mines.backends.protocol import Cardinality
from mines.board.level import Level
from mines.certificate.drat.steps import Claim
from mines.certificate.ruled.formula import MOST_LITERALS
from mines.constraints.backbone import encode_clue
from mines.constraints.system import components_of
from mines.deadline import look
from mines.errors import Timeout
from mines.solve.encode import written_out

# A constraint of up to so many literals gets this encoding. The first needs no helper variables,
# and the second makes for short proofs, but both grow too fast to be used on longer ones.
_ENCODINGS = (8, "binomial"), (300, "totalizer")


class StepFormula:
    """Variable n is true if `cells[n - 1]` is a mine. The links follow, and then the helpers.

    The level's hidden mines supply only what a player is told: the counts, the total, and what each
    cell shows once it is decided.
    """

    def __init__(self, level: Level, steps: Sequence[Claim], is_pencil: bool = False) -> None:
        """The steps must decide every safe cell and, in a pencil puzzle, every mine."""
        self.level, self.steps, self.is_pencil = level, steps, is_pencil
        self._encoder = written_out(level.using_total(False).position)
        self.cells = self._encoder.cells
        self._undecided = set(self.cells)
        self.links = [self._encoder.helper() for _ in range(len(steps) + 1)]
        self.clauses: list[Clause] = []
        self._constraints_written = self._literals_written = 0
        self.total_from: int | None = None
        """The first link under which the total counts, or None if it never does."""

        self._write_what_is_new(unless=[])
        self._write([self.links[0]])
        for done, step in enumerate(steps):
            if step.uses_total and self.total_from is None:
                self.total_from = done
                self._tell_the_total()
                self._write_what_is_new(unless=[-self.links[done]])
            self._define(self.links[done + 1], [self.links[done], *self.literals(step)])
            self._read_the_numbers(sorted([*step.safe, *step.mines]))
            self._write_what_is_new(unless=[-self.links[done + 1]])
        if self._undecided and (is_pencil or not self._undecided <= level.mine_set):
            raise AssertionError("the steps do not finish the solve")
        self._write([-self.links[-1]])

    @property
    def top(self) -> int:
        return max(self._encoder.top, self._encoder.reserved)

    def literals(self, step: Claim) -> list[int]:
        """A step is right just when all of these hold."""
        literal = self._encoder.literal
        safe = [literal(at, False) for at in sorted(step.safe)]
        return safe + [literal(at, True) for at in sorted(step.mines)]

    def real_layout(self) -> list[int]:
        """The board's own mines, as literals. They are for testing the formula, and not in it."""
        return [self._encoder.literal(at, at in self.level.mine_set) for at in self.cells]

    def _define(self, link: int, parts: list[int]) -> None:
        for part in parts:
            self._write([-link, part])
        self._write([link, *(-part for part in parts)])

    def _read_the_numbers(self, cells: list[int]) -> None:
        """Each is stated over the cells that are left, since its link fixes all the others."""
        self._undecided.difference_update(cells)
        for clue in self.level.clues(cells, self._undecided):
            encode_clue(self._encoder, clue)
        for part, switch in list(self._encoder.deferred):
            self._encoder.write_out(part, switch)

    def _tell_the_total(self) -> None:
        """It too is stated over the cells that are left, which by then are usually few."""
        if not self.level.tells_total:
            raise AssertionError("a step uses a total that is not told")
        level, left = self.level, self._undecided
        decided = [at for at in level.plan.shape.indices() if at not in left]
        clues = [*level.told_clues(left), *level.clues(decided, left)]
        # If each component's cells are counted together, the proof can add the components up one
        # by one. If they are scattered through the count, it must be a pigeonhole proof.
        tied = (at for component in components_of(clues) for clue in component for at in clue.cells)
        cells, mines = list(dict.fromkeys([*tied, *sorted(left)])), len(left & level.mine_set)
        self._encoder.require(self._encoder.variables_of(cells), mines, mines)

    def _write_what_is_new(self, unless: Clause) -> None:
        """Turn the encoder's new constraints into clauses, each with the literals of `unless`.

        A helper that is defined under one link may be used under a later one, which implies it.
        """
        constraints = self._encoder.constraints[self._constraints_written :]
        self._constraints_written += len(constraints)
        for constraint in constraints:
            self._encoder.reserved, clauses = encode(self.top, [constraint], _encoding(constraint))
            for clause in clauses:
                self._write([*unless, *clause])

    def _write(self, clause: Clause) -> None:
        look()
        self._literals_written += len(clause)
        if self._literals_written > MOST_LITERALS:
            raise Timeout(f"gave up: the formula takes more than {MOST_LITERALS:,} literals")
        self.clauses.append(clause)


def _encoding(constraint: Cardinality) -> str:
    size = len(constraint.variables)
    return next((name for most, name in _ENCODINGS if size <= most), DEFAULT_ENCODING)
