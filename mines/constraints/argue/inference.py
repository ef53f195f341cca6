"""The kinds of inference that an argument is made of, and the arithmetic of those that count."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from mines.bits import Bits

Kind = Literal["count", "parity", "rule", "share", "supposition", "exhaustion"]
"""
count        Some clues need more mines than others hold, and only a few cells can make that up.
             With one term it is the one-clue tactic, and with two the two-clue tactic.
parity       Some clues add up to an odd or an even number, and only one cell can change which.
rule         One clue, by more than its count. If it spans the board, the total may go with it.
share        The total, divided among groups that must hold equally many. It decides no cell.
supposition  Were one cell otherwise, the body would end in a contradiction.
exhaustion   No argument of a readable length was found, and this is the solver's word alone.
"""


class Known(NamedTuple):
    """What the lines so far have decided or supposed."""

    safe: Bits = 0
    mines: Bits = 0

    @property
    def cells(self) -> Bits:
        return self.safe | self.mines

    def after(self, inference: "Inference") -> "Known":
        return Known(self.safe | inference.safe, self.mines | inference.mines)

    def denying(self, inference: "Inference") -> "Known":
        return Known(self.safe | inference.mines, self.mines | inference.safe)


class Scope(NamedTuple):
    """Some cells of a clue, on whose mines it sets bounds. The clue is known by its list position.

    A plain count has one scope, of all its cells. A rule may say more about a part of them.
    """

    clue: int
    cells: Bits


class Term(NamedTuple):
    """The undecided `cells` of a scope need at least so many `mines`, if `times` is above 0.

    If it is below 0, they hold at most so many. Its size is how often the term is counted.
    """

    scope: Scope
    times: int
    cells: Bits
    mines: int


class Inference(NamedTuple):
    """It decides these cells. If it decides none, and is no share, it is a contradiction."""

    kind: Kind
    terms: tuple[Term, ...]
    safe: Bits = 0
    mines: Bits = 0
    body: tuple["Inference", ...] = ()

    @property
    def breaks(self) -> bool:
        return not (self.safe or self.mines or self.kind == "share")

    @property
    def lines(self) -> int:
        """How many sentences it takes. A supposition's conclusion shares the last of its body."""
        if self.kind == "supposition":
            return 1 + lines_in(self.body)
        if self.kind == "count" and len(self.terms) > 2:
            return 3  # what one side needs, what the other holds, and what follows
        return 2 if self.kind == "parity" else 1


def with_repeats(chain: Iterable[Inference]) -> list[tuple[Inference, list[Inference]]]:
    """Each inference, with the suppositions after it that use the same clues in the same order.

    One line says that of all of them.
    """
    runs: list[tuple[Inference, list[Inference]]] = []
    for inference in chain:
        if runs and inference.body and _is_among(inference.body, runs[-1][0].body):
            runs[-1][1].append(inference)
        else:
            runs.append((inference, []))
    return runs


def _is_among(body: Sequence[Inference], longer: Sequence[Inference]) -> bool:
    """Whether it is the other, with some inferences left out. Cases are always written out."""

    def outline(inference: Inference) -> object:
        return inference.kind, [term.scope for term in inference.terms]

    rest = map(outline, longer)  # each search goes on from where the last one ended
    return all(not inference.body and outline(inference) in rest for inference in body)


def lines_in(chain: Iterable[Inference]) -> int:
    return sum(inference.lines + bool(repeats) for inference, repeats in with_repeats(chain))


def net_weights(terms: Sequence[Term]) -> dict[int, Bits]:
    """The cells, by how many more times they are counted on the side that needs mines."""
    weights = {0: 0}
    for term in terms:
        weights[0] |= term.cells
    for term in terms:
        before, weights = weights, defaultdict(int)
        for weight, cells in before.items():
            if inside := cells & term.cells:
                weights[weight + term.times] |= inside
            if cells != inside:
                weights[weight] |= cells ^ inside
    return weights


def shortfall(terms: Iterable[Term]) -> int:
    """How many more mines one side needs than the other holds."""
    return sum(term.times * term.mines for term in terms)


def count_of(terms: tuple[Term, ...]) -> Inference | None:
    """What adding up the terms shows, if anything.

    The shortfall must be made up by cells of positive weight. What they could give beyond it is
    the slack, and a cell that weighs more than the slack has no choice.
    """
    weights = net_weights(terms)
    supply = sum(weight * cells.bit_count() for weight, cells in weights.items() if weight > 0)
    slack = supply - shortfall(terms)
    if slack < 0:
        return Inference("count", terms)
    safe = sum(cells for weight, cells in weights.items() if -weight > slack)
    mines = sum(cells for weight, cells in weights.items() if weight > slack)
    return Inference("count", terms, safe, mines) if safe or mines else None


def parity_of(terms: tuple[Term, ...]) -> Inference | None:
    """What clues that are each odd or even for certain show by their sum, if anything."""
    odd_cells, is_odd = 0, bool(shortfall(terms) % 2)
    for term in terms:
        odd_cells ^= term.cells
    if not odd_cells:
        return Inference("parity", terms) if is_odd else None
    if odd_cells.bit_count() > 1:
        return None
    return Inference("parity", terms, *((0, odd_cells) if is_odd else (odd_cells, 0)))
