"""Refuting a formula. The proof is the clauses that Glucose learns as it confirms each step."""

from contextlib import closing

from mines.backends.encodings import Clause
from mines.backends.protocol import UNKNOWN, UNSATISFIABLE, any_of
from mines.backends.pysat import ProvingSession
from mines.certificate.drat.formula import StepFormula
from mines.deadline import Deadline, paced
from mines.errors import Timeout

MOST_CONFLICTS = 500_000
"""Each conflict adds a line to the proof, and a counting argument can take exponentially many."""

# The slices are of one size, and not fitted to the clock, so that every run gives the same proof.
_CONFLICTS_A_SLICE = 1000


def refutation(formula: StepFormula, deadline: Deadline) -> list[Clause]:
    """Clauses that each follow by unit propagation, of which the last is empty.

    The solver gets all but the formula's last clause, and is asked to deny each cell of each step
    in turn. It fails only once what it has learnt gives that cell by unit propagation. So in the
    end every link follows in that way, and the last clause is a contradiction.
    """
    with closing(ProvingSession(formula.links[-1])) as session:
        session.extend(formula.top, list(map(any_of, paced(formula.clauses[:-1]))))
        for number, step in enumerate(formula.steps, 1):
            for literal in formula.literals(step):
                if _has_a_model(session, [-literal], deadline):
                    raise AssertionError(f"step {number} decides a cell that is not forced")
        lemmas = session.lemmas()
        # Premises that contradicted one another would prove anything.
        if not _has_a_model(session, formula.real_layout(), deadline):
            raise AssertionError("the formula's premises rule out the board's own mines")
    return [*lemmas, []]


def _has_a_model(session: ProvingSession, assumptions: list[int], deadline: Deadline) -> bool:
    answer: object = UNKNOWN
    while answer is UNKNOWN:
        deadline.check()
        answer = session.solve_within(assumptions, _CONFLICTS_A_SLICE)
        if (session.conflicts() or 0) > MOST_CONFLICTS:
            raise Timeout(f"gave up: the proof takes more than {MOST_CONFLICTS:,} conflicts")
    return answer is not UNSATISFIABLE
