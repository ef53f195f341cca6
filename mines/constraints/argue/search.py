"""Searching for a short argument.

Easy inferences, of one clue or two, are made until they stall. Then comes a leap: a count of many
clues, or a supposition that ends in a contradiction. Each possible leap is followed up, the
inferences that turn out not to matter are dropped, and the shortest result is kept. Only where no
leap gets further is a supposition split into cases.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import combinations, islice, product
from operator import or_

from mines.bits import Bits, bits_of, indices
from mines.constraints import weights
from mines.constraints.argue.grounds import Grounds
from mines.constraints.argue.inference import (
    Inference,
    Known,
    Scope,
    Term,
    count_of,
    lines_in,
    parity_of,
    with_repeats,
)
from mines.deadline import look

Chain = list[Inference]

MOST_LINES = 200
"""Nobody would check a longer argument, so the search gives up."""

_MOST_WORK = 3_000_000  # look-ups, which take some seconds
_LOOK_UPS_A_ROW = 20  # what a call to the linear solver costs, roughly
_MOST_TIMES = 4  # that one count may take a clue
_TRIAL_WORK = 100_000  # look-ups, after which no shorter leap is sought once one is in hand
_A_TERM, _A_TRICK = 0.15, 0.6  # lines; a trick is a parity, a repeat, or a clue counted again
_CONTRADICTION: Bits = -1  # as a goal, cells that can never all be known


class _TooLong(Exception):
    pass


def argue(grounds: Grounds, safe: Bits, mines: Bits) -> Chain:
    """Inferences that decide these cells, which the grounds must force."""
    try:
        return [*grounds.shares, *_Search(grounds, Known(safe, mines)).reach(Known(), safe | mines)]
    except _TooLong:
        terms = tuple(grounds.term(whole, 1, Known()) for whole in grounds.wholes)
        return [Inference("exhaustion", terms, safe, mines)]


class _Search:
    def __init__(self, grounds: Grounds, truth: Known) -> None:
        self._grounds, self._truth = grounds, truth
        self._cells = reduce(or_, (whole.cells for whole in grounds.wholes))
        self._pairs = [
            (a, b)
            for a, b in combinations(range(len(grounds.scopes)), 2)
            if grounds.scopes[a].cells & grounds.scopes[b].cells
            and grounds.scopes[a].clue != grounds.scopes[b].clue
        ]

    def reach(self, start: Known, goal: Bits) -> Chain:
        """Inferences after which the `goal` cells are known, or that end in a contradiction."""
        chain = self._easy(start, goal)
        while not _arrives(chain, start, goal):
            if lines_in(chain) > MOST_LINES:
                raise _TooLong
            chain = self._best_leap(chain, start, goal) or self._by_cases(chain, start, goal)
        chain = self._pruned(chain, start, goal)
        if lines_in(chain) > MOST_LINES:
            raise _TooLong
        return chain

    def _best_leap(self, chain: Chain, start: Known, goal: Bits) -> Chain:
        """The chain with the leap that ends it soonest, or else gains most cells for each line."""
        known, began = _after(chain, start), self._grounds.work
        ended, onward = [], []
        for leap in self._leaps(known, goal):
            more = self._followed_up(leap, known, goal)
            if _arrives(more, known, goal):
                ended.append(self._pruned(chain + more, start, goal))
            else:
                gain = _after(more, Known()).cells.bit_count()
                onward.append((_effort([leap]) / gain, chain + more))
            if self._grounds.work > began + _TRIAL_WORK:
                break
        if ended:
            return min(ended, key=_effort)
        return min(onward, key=lambda pair: pair[0])[1] if onward else []

    def _leaps(self, known: Known, goal: Bits) -> Iterator[Inference]:
        if goal == _CONTRADICTION:
            yield from self._sums(known)
        for claim in self._claims(known, goal):
            supposed = known.denying(claim)
            for broken in self._sums(supposed):
                # The same sum mostly decides the cell outright, with no supposing.
                direct = self._grounds.again(broken, known)
                yield direct or claim._replace(body=(broken,))
            body = self._easy(supposed, _CONTRADICTION)
            if _arrives(body, supposed, _CONTRADICTION):
                endings = [body]
            else:
                stalled = self._sums(_after(body, supposed)) if body else ()
                endings = [[*body, broken] for broken in stalled]
            for ending in endings:
                yield claim._replace(body=tuple(self._pruned(ending, supposed, _CONTRADICTION)))

    def _claims(self, known: Known, goal: Bits) -> list[Inference]:
        """The cells that a supposition might decide. One stands for all in just the same counts.

        On the way to a contradiction any claim can be proved, and otherwise only the true ones.
        """
        grounds, alike = self._grounds, dict[object, int]()
        ruled = bits_of([cell for clue in grounds.clues if clue.parts for cell in clue.cells])
        counts = [weights.Bounded(indices(s.cells & ~known.cells), 0, 0) for s in grounds.wholes]
        for holders, cells in weights.groups_of(counts).items():
            for cell in cells:
                if goal >> cell & 1:
                    alike.setdefault(cell if ruled >> cell & 1 else holders, cell)
        if goal == _CONTRADICTION:
            return [_claim(cell, is_mine) for cell in alike.values() for is_mine in (False, True)]
        return [_claim(cell, bool(self._truth.mines >> cell & 1)) for cell in alike.values()]

    def _by_cases(self, chain: Chain, start: Known, goal: Bits) -> Chain:
        """The chain with a supposition that needs leaps of its own. The most telling is taken."""
        known = _after(chain, start)

        def gain(given: Known) -> int:
            return _after(self._easy(given, _CONTRADICTION), given).cells.bit_count()

        def promise(claim: Inference) -> tuple[int, int]:
            supposed, proved = gain(known.denying(claim)), gain(known.after(claim))
            before = known.cells.bit_count()
            return (supposed - before) * (proved - before), proved

        claim = max(self._claims(known, goal), key=promise)
        leap = claim._replace(body=tuple(self.reach(known.denying(claim), _CONTRADICTION)))
        return chain + self._followed_up(leap, known, goal)

    def _followed_up(self, leap: Inference, known: Known, goal: Bits) -> Chain:
        """The leap, the same supposition for other cells, and the easy inferences after those."""
        if leap.breaks:
            return [leap]
        plain = [leap, *self._easy(known.after(leap), goal)]
        can_repeat = leap.body and not any(inner.body for inner in leap.body)
        if not can_repeat or (len(plain) <= 2 and _arrives(plain, known, goal)):
            return plain
        chain = [leap]
        for cell in indices(self._cells & goal):
            is_safe = leap.safe if goal == _CONTRADICTION else self._truth.safe >> cell & 1
            claim = _claim(cell, is_mine=not is_safe)._replace(body=leap.body)
            chain += filter(None, [self._again(claim, _after(chain, known))])
        if len(chain) == 1:
            return plain
        chain += self._easy(_after(chain, known), goal)
        is_shorter = _arrives(plain, known, goal) and lines_in(plain) <= lines_in(chain)
        return plain if is_shorter else chain

    def _easy(self, known: Known, goal: Bits) -> Chain:
        """Inferences of one clue or two, breadth first, until they arrive or stall."""
        chain: Chain = []
        while goal & ~known.cells:
            look()
            if self._grounds.work > _MOST_WORK:
                raise _TooLong
            found = self._of_one_clue(known) or self._of_two_clues(known)
            if not found:
                break
            if broken := next((one for one in found if one.breaks), None):
                return [*chain, broken]
            for planned in found:
                inference = self._grounds.again(planned, known)
                # A pair that has just changed can wait, since one of its clues may now do alone.
                if inference and (len(planned.terms) == 1 or inference == planned):
                    chain.append(inference)
                    if inference.breaks:
                        return chain
                    known = known.after(inference)
        return chain

    def _of_one_clue(self, known: Known) -> Chain:
        grounds, found = self._grounds, []
        for whole in grounds.wholes:
            if grounds.clues[whole.clue].mines is not None:
                cells, need, _, _ = grounds.bounds(whole, known)
                if not 0 < need < cells.bit_count() and (cells or need):
                    found.append(count_of((Term(whole, 1 if need > 0 else -1, cells, need),)))
        counted = {one.terms[0].scope for one in found if one}
        rules = (scopes for scopes in grounds.rules if len(scopes) == 1)
        found += [grounds.by_a_rule(scopes, known) for scopes in rules if scopes[0] not in counted]
        return list(filter(None, found))

    def _of_two_clues(self, known: Known) -> Chain:
        grounds, scopes, found = self._grounds, self._grounds.scopes, []
        bounds = [grounds.bounds(scope, known) for scope in scopes]
        for pair in self._pairs:
            for a, b in pair, pair[::-1]:
                (needy, low, _, _), (holding, _, high, _) = bounds[a], bounds[b]
                if needy & holding and low - high >= (needy & ~holding).bit_count():
                    terms = Term(scopes[a], 1, needy, low), Term(scopes[b], -1, holding, high)
                    found.append(count_of(terms))
        if not any(found):
            found = [grounds.by_a_rule(scopes, known) for scopes in grounds.rules]
        return list(filter(None, found))

    def _sums(self, known: Known) -> Iterator[Inference]:
        """A count of many clues that is a contradiction, and a parity that is."""
        grounds = self._grounds
        standing = {scope: grounds.bounds(scope, known) for scope in grounds.scopes}
        bounded = {
            s: b for s, b in standing.items() if b.cells and (b.low or b.high < b.cells.bit_count())
        }
        counts = [weights.Bounded(indices(b.cells), b.low, b.high) for b in bounded.values()]
        for times in self._weights(list(bounded), counts):
            if 0 < max(map(abs, times)) <= _MOST_TIMES:
                count = count_of(self._terms(bounded, times, known))
                if count and count.breaks:
                    yield count
                    break
        # To a parity, one of the numbers that a clue allows is as good as another.
        steady = {s: b for s, b in standing.items() if b.cells and b.keeps_parity}
        counts = [weights.Bounded(indices(b.cells), b.low, b.low) for b in steady.values()]
        for times in islice(weights.odd_against_even(counts, weights.groups_of(counts)), 1):
            yield from filter(None, [parity_of(self._terms(steady, times, known))])

    def _terms(
        self, scopes: Iterable[Scope], times: Sequence[int], known: Known
    ) -> tuple[Term, ...]:
        pairs = zip(scopes, times, strict=True)
        return tuple(self._grounds.term(scope, n, known) for scope, n in pairs if n)

    def _weights(
        self, scopes: list[Scope], counts: list[weights.Bounded]
    ) -> Iterator[Sequence[int]]:
        """The cheap candidates go first, so that most steps never load the linear solver."""
        if len(counts) <= weights.FEW_COUNTS:
            yield from _few_weights(len(counts))
            return
        for sign in 1, -1:
            yield [sign if scope.clue == self._grounds.total else -sign for scope in scopes]
        self._grounds.work += _LOOK_UPS_A_ROW * len(counts)
        yield next(weights.relaxed(counts, weights.groups_of(counts)).weights())

    def _pruned(self, chain: Chain, start: Known, goal: Bits) -> Chain:
        """The chain without each inference that it can arrive without, the last first."""
        for place in reversed(range(len(chain))):
            if place < len(chain):
                known = _after(chain[:place], start)
                if (rest := self._replayed(chain[place + 1 :], known, goal)) is not None:
                    chain = min(chain[:place] + rest, chain, key=lines_in)
        return chain

    def _replayed(self, chain: Sequence[Inference], known: Known, goal: Bits) -> Chain | None:
        """The same inferences, made from what is `known`. None if they no longer arrive."""
        made: Chain = []
        for planned in chain:
            if not goal & ~known.cells:
                break
            if inference := self._again(planned, known):
                made.append(inference)
                if inference.breaks:
                    return made
                known = known.after(inference)
        return None if goal & ~known.cells else made

    def _again(self, planned: Inference, known: Known) -> Inference | None:
        if planned.kind != "supposition":
            return self._grounds.again(planned, known)
        if (planned.safe | planned.mines) & known.cells:
            return None
        body = self._replayed(planned.body, known.denying(planned), _CONTRADICTION)
        return planned._replace(body=tuple(body)) if body else None


def _claim(cell: int, is_mine: bool) -> Inference:
    """A supposition that has no body yet."""
    return Inference("supposition", (), *((0, 1 << cell) if is_mine else (1 << cell, 0)))


@cache
def _few_weights(counts: int) -> list[tuple[int, ...]]:
    """Each way to put three or more counts on two sides, with those that use fewest first."""
    every = product((1, -1, 0), repeat=counts)
    two_sided = (times for times in every if {1, -1} <= {*times} and counts - times.count(0) > 2)
    return sorted(two_sided, key=lambda times: -times.count(0))


def _after(chain: Sequence[Inference], known: Known) -> Known:
    for inference in chain:
        known = known.after(inference)
    return known


def _arrives(chain: Chain, start: Known, goal: Bits) -> bool:
    return bool(chain and chain[-1].breaks) or not goal & ~_after(chain, start).cells


def _effort(chain: Sequence[Inference]) -> float:
    """The lines, and a little more for each clue that is named, and for each trick."""
    effort: float = 0
    for inference, repeats in with_repeats(chain):
        effort += _effort(inference.body) + 1 if inference.body else inference.lines
        effort += (1 + _A_TRICK) * bool(repeats)
        effort += sum(_A_TERM + _A_TRICK * (abs(term.times) - 1) for term in inference.terms)
        effort += _A_TRICK * (inference.kind == "parity")
    return effort
