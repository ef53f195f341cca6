"""Ways to write "at most k of these" as clauses: PySAT's, one of ours, and a user's own."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import chain, combinations, product
from math import comb
from operator import mul

from mines.errors import InvalidInput
from mines.plugins import Software, plug_in, sources_of

ENTRY_POINT_GROUP = "mines.encodings"
_TOTALIZERS = ("totalizer", "mtotalizer", "kmtotalizer")
ENCODINGS = ("seqcounter", *_TOTALIZERS, "sortnetwrk", "cardnetwrk", "binomial")
DEFAULT_ENCODING = "kmtotalizer"
"""For files, since it is the most compact on a constraint of any size."""
SOLVING_ENCODING = f"binomial+{DEFAULT_ENCODING}"
"""For solvers, since it is the quickest on classic clues in the comparison of docs/lab.md."""
REFUSED_ENCODINGS = dict.fromkeys(
    ("pairwise", "bitwise", "ladder"), "it can say only 'at most one', and clues go up to 8"
)
MOST_BINOMIAL_CLAUSES = 50_000
"""For one constraint. A clue takes at most 70, and a total over 60 cells may take 10^17."""
MOST_LITERALS_TRIED = 9
"""In a formula that is checked by trying every assignment."""

Clause = list[int]


class Helpers:
    """The variables that an encoding may add. Call it for a new one."""

    def __init__(self, top: int) -> None:
        self.top = top

    def __call__(self) -> int:
        self.top += 1
        return self.top


Encoding = Callable[[Sequence[int], int, Helpers], Iterable[Sequence[int]]]
"""From literals and a bound, with 0 < bound < len(literals), to clauses for "at most that many"."""


def binomial(literals: Sequence[int], bound: int, helpers: Helpers) -> Iterable[Clause]:
    """Of any bound + 1 of them, one is false. Past the limit, the default encoding stands in."""
    if comb(len(literals), bound + 1) > MOST_BINOMIAL_CLAUSES:
        return _from_pysat(DEFAULT_ENCODING, literals, bound, helpers)
    return map(list, combinations([-literal for literal in literals], bound + 1))


def _from_pysat(name: str, literals: Sequence[int], bound: int, helpers: Helpers) -> list[Clause]:
    """This is what `CardEnc.atmost` calls. On the main thread that would take over Ctrl-C, and one
    that came during the call would leave the next to crash the interpreter.
    """
    from pycard import encode_atmost
    from pysat.card import EncType

    top, takes_ctrl_c = max(helpers.top, *map(abs, literals)), False
    clauses: list[Clause]
    clauses, top = encode_atmost(list(literals), bound, top, getattr(EncType, name), takes_ctrl_c)
    helpers.top = max(helpers.top, top)
    return clauses


def guarded(
    encoding: Encoding, literals: Sequence[int], bound: int, helpers: Helpers
) -> list[Clause]:
    """Check a user's clauses, since a stray variable would silently constrain another cell."""
    before, own = helpers.top, set(map(abs, literals))
    clauses = list(map(list, encoding(list(literals), bound, helpers)))
    used = list(chain.from_iterable(clauses))
    # A set is quicker to go through, but it would take True or 1.0 for 1.
    for literal in set(used) if set(map(type, used)) == {int} else used:
        if type(literal) is not int or not (
            abs(literal) in own or before < abs(literal) <= helpers.top
        ):
            raise InvalidInput(
                f"the encoding used {literal!r}, which is neither given nor a helper of its own"
            )
    return clauses


def first_fault(encoding: Encoding) -> str | None:
    """Try every bound and every assignment of a few literals, and say what first goes wrong."""
    from pysat.solvers import Solver

    for size in range(2, MOST_LITERALS_TRIED + 1):
        # Like real literals, these have both signs and gaps between their variables.
        literals = [2 * n if n % 3 else -2 * n for n in range(size, 0, -1)]
        for bound in range(1, size):
            try:
                clauses = [list(clause) for clause in encoding(literals, bound, Helpers(2 * size))]
            except Exception as error:
                return f"at most {bound} of {literals}: {error!r}"
            with Solver(name="minicard", bootstrap_with=clauses) as solver:
                for signs in product((1, -1), repeat=size):
                    assumed = list(map(mul, signs, literals))
                    allowed = solver.solve_limited(assumed, expect_interrupt=True)
                    if allowed != (signs.count(1) <= bound):
                        verb = "allows" if allowed else "forbids"
                        return f"at most {bound} of {literals}: it {verb} {signs.count(1)}"
    return None


def find_encoding(name: str) -> Encoding:
    if name in REFUSED_ENCODINGS:
        raise InvalidInput(f"the encoding {name} is refused: {REFUSED_ENCODINGS[name]}")
    if name in ENCODINGS:
        return binomial if name == "binomial" else partial(_from_pysat, name)
    return partial(guarded, plug_in(name, ENTRY_POINT_GROUP, "encoding", ENCODINGS))


@cache
def get_encoding(name: str) -> Encoding:
    """A user's encoding is tested once, here. From then on it is run just as one of ours is."""
    encoding = find_encoding(name)
    if name not in ENCODINGS and (fault := first_fault(encoding)):
        raise InvalidInput(f"the encoding {name} is wrong: {fault}")
    return encoding


def get_encodings(names: str) -> tuple[Encoding, Encoding]:
    """The encodings for the clues and for the total, from `CLUES+TOTAL` or one name for both."""
    clues, _, total = names.partition("+")
    return get_encoding(clues), get_encoding(total or clues)


def encoding_software(names: str) -> Software:
    """What these encodings are made of. Raises InvalidInput if one cannot be used."""
    get_encodings(names)
    return Software(("python-sat",), sources_of(names.split("+"), ENTRY_POINT_GROUP, ENCODINGS))
