"""Cardinality constraints as clauses."""

from collections.abc import Iterable, Sequence

from mines.backends.protocol import Cardinality
from mines.errors import InvalidInput

ENCODINGS = ("seqcounter", "totalizer", "mtotalizer", "kmtotalizer", "sortnetwrk", "cardnetwrk")
DEFAULT_ENCODING = "kmtotalizer"

Clause = list[int]


def encode(
    variables: int, constraints: Iterable[Cardinality], encoding: str
) -> tuple[int, list[Clause]]:
    """Return the highest variable and the clauses. Helper variables come after `variables`."""
    from pysat.card import CardEnc, EncType

    if encoding not in ENCODINGS:
        raise InvalidInput(f"unknown encoding {encoding!r}; choose from {', '.join(ENCODINGS)}")

    top = variables
    clauses: list[Clause] = []
    for members, low, high in constraints:
        # "At least low are true" is "at most the rest are false".
        for literals, bound in (list(members), high), ([-v for v in members], len(members) - low):
            if bound < len(literals):
                formula = CardEnc.atmost(
                    literals, bound, top_id=top, encoding=getattr(EncType, encoding)
                )
                clauses += formula.clauses
                # An encoding with no helpers reports a top below the one that it was given.
                top = max(top, formula.nv)
    return top, clauses


def dimacs(top: int, clauses: Sequence[Clause], comments: Iterable[str] = ()) -> str:
    """DIMACS CNF. PySAT's own writer drops variables that are in no clause from the header.

    Comments go first: after the header, they make drat-trim verify an empty proof.
    """
    lines = [*(f"c {comment}" for comment in comments), f"p cnf {top} {len(clauses)}"]
    lines += (" ".join(map(str, [*clause, 0])) for clause in clauses)
    return "\n".join(lines) + "\n"
