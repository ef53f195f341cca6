"""A checker for the inferences of an argument. It imports nothing from `mines`.

It knows a clue only by its cells and by whether it `holds`, and tries every way to meet it.
`known` maps each cell that has been decided or supposed to whether it is a mine.
"""

from collections import Counter

from tests.truth_table import subsets


def members(bits):
    return {cell for cell in range(bits.bit_length()) if bits >> cell & 1}


def decided_by(inference):
    return dict.fromkeys(members(inference.safe), False) | dict.fromkeys(
        members(inference.mines), True
    )


class Replay:
    def __init__(self, reason):
        self.reason, self.kinds = reason, Counter()
        self.shared_out = set()  # clues that have been combined with the total

    def run(self, chain, known):
        """What is known after the chain, or None if it ends in a contradiction."""
        for place, inference in enumerate(chain):
            self.kinds[inference.kind] += 1
            decided = decided_by(inference)
            assert not decided.keys() & known.keys()
            getattr(self, f"_{inference.kind}")(inference, decided, known)
            if not decided and inference.kind != "share":
                assert place == len(chain) - 1
                return None
            known = known | decided
        return known

    def _ways(self, clues, known):
        """Each set of mines that meets these clues. The total comes after the reason's own."""
        own = [self.reason.clues[n] for n in clues if n < len(self.reason.clues)]
        with_total = len(own) < len(clues) or self.shared_out & set(clues)
        cells = members(self.reason.hidden) if with_total else {*own[0].cells}
        found = {cell for cell in cells if known.get(cell)}
        ways = (more | found for more in subsets(sorted(cells - known.keys())))
        fitting = [way for way in ways if all(clue.holds(way) for clue in own)]
        return [way for way in fitting if not with_total or len(way) == self.reason.mines_left]

    def _counts(self, term, known):
        """The numbers of mines that the term's clue allows among the term's cells."""
        cells, n, reason = members(term.cells), term.scope.clue, self.reason
        assert not cells & known.keys()
        if n < len(reason.clues) and reason.clues[n].parts:
            return {len(way & cells) for way in self._ways([n], known)}
        own, count = members(reason.hidden), reason.mines_left
        if n < len(reason.clues):
            own, count = set(reason.clues[n].cells), reason.clues[n].mines
        assert cells == own - known.keys()
        return {count - sum(known.get(cell, 0) for cell in own)}

    def _count(self, inference, decided, known):
        weights, needed = Counter(), 0
        for term in inference.terms:
            assert all(term.times * n >= term.times * term.mines for n in self._counts(term, known))
            weights.update(dict.fromkeys(members(term.cells), term.times))
            needed += term.times * term.mines

        def most(fixed):
            return sum(weight * fixed.get(cell, weight > 0) for cell, weight in weights.items())

        assert decided or most({}) < needed
        assert all(most({cell: not is_mine}) < needed for cell, is_mine in decided.items())

    def _parity(self, inference, decided, known):
        for term in inference.terms:
            assert all(count % 2 == term.mines % 2 for count in self._counts(term, known))
        times = Counter(cell for term in inference.terms for cell in members(term.cells))
        is_odd = sum(term.mines for term in inference.terms) % 2 == 1
        assert decided == {cell: is_odd for cell in times if times[cell] % 2}
        assert len(decided) == 1 or (is_odd and not decided)

    def _rule(self, inference, decided, known):
        clues = [term.scope.clue for term in inference.terms]
        assert len([n for n in clues if n < len(self.reason.clues)]) == 1
        ways = self._ways(clues, known)
        assert decided or not ways
        assert all((cell in way) == decided[cell] for way in ways for cell in decided)

    def _share(self, inference, decided, known):
        equal, total = inference.terms
        [part] = self.reason.clues[equal.scope.clue].parts
        for way in self._ways([equal.scope.clue, total.scope.clue], known):
            assert {len(way & {*cells}) + found for cells, found in part.groups} == {equal.mines}
        self.shared_out.add(equal.scope.clue)

    def _supposition(self, inference, decided, known):
        [(cell, is_mine)] = decided.items()
        assert self.run(inference.body, known | {cell: not is_mine}) is None
