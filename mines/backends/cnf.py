"""Cardinality constraints as clauses."""

from collections.abc import Collection, Iterable, Sequence

from mines.backends.encodings import Clause, Helpers, get_encodings
from mines.backends.protocol import AnyOf, Cardinality, Total
from mines.deadline import paced


def encode(
    variables: int, constraints: Collection[Cardinality], names: str
) -> tuple[int, list[Clause]]:
    """Return the highest variable and the clauses. Helper variables come after `variables`."""
    for_clues, for_total = get_encodings(names)
    helpers = Helpers(variables)
    clauses: list[Clause] = []
    for constraint in paced(constraints):
        members, low, high = constraint
        if isinstance(constraint, AnyOf):
            clauses.append(list(members))
            continue
        encoding = for_total if isinstance(constraint, Total) else for_clues
        # "At least low are true" is "at most the rest are false".
        for literals, bound in (list(members), high), ([-v for v in members], len(members) - low):
            if not bound:
                clauses += ([-literal] for literal in literals)
            elif bound < len(literals):
                clauses += map(list, encoding(literals, bound, helpers))
    return helpers.top, clauses


def dimacs(top: int, clauses: Sequence[Clause], comments: Iterable[str] = ()) -> str:
    """DIMACS CNF. PySAT's own writer drops variables that are in no clause from the header.

    Comments go first: after the header, they make drat-trim verify an empty proof.
    """
    lines = [*(f"c {comment}" for comment in comments), f"p cnf {top} {len(clauses)}"]
    lines += (" ".join(map(str, [*clause, 0])) for clause in clauses)
    return "\n".join(lines) + "\n"
