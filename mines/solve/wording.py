"""The words for each kind of inference in an argument."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from mines.bits import Bits, indices
from mines.board.rule import Demand
from mines.constraints.argue.grounds import Grounds
from mines.constraints.argue.inference import Inference, Known, Term, net_weights, shortfall
from mines.constraints.parts import Equal
from mines.solve.reasoning import Argument, Cells
from mines.solve.sentences import demands_of, has_found_some, is_plural, listed, name_of, verdict_on
from mines.words import listing, plural

NOT_FOUND = "no argument that is short enough to follow was found"

_TIMES = {1: "once", 2: "twice", 3: "three times"}


class Said(NamedTuple):
    """A sentence with no capital or full stop yet, and the terms that it speaks of."""

    text: str
    terms: Sequence[Term]


class Wording:
    def __init__(self, argument: Argument, grounds: Grounds) -> None:
        self._argument, self._grounds = argument, grounds

    def sentences(self, inference: Inference, known: Known) -> list[Said]:
        """The last ends with what is decided or, in a contradiction, with what goes wrong."""
        terms = inference.terms
        match inference.kind:
            case "count" if len(terms) > 2:
                said = self._many_counts(inference)
            case "count" if len(terms) == 2:
                said = [Said(self._two_counts(inference), terms)]
            case "count":
                said = [Said(self._one_count(terms[0]), terms)]
            case "parity":
                said = self._by_parity(inference)
            case "rule":
                said = [Said(self._by_a_rule(inference, known), terms)]
            case "share":
                return [Said(self._share(*terms), terms)]
            case _:
                said = [Said(self._by_exhaustion(), terms)]
        if not inference.breaks:
            said[-1] = said[-1]._replace(text=f"{said[-1].text}, so {self.verdict(inference)}")
        return said

    def verdict(self, inference: Inference) -> str:
        return verdict_on(self.cells(inference.safe), self.cells(inference.mines))

    def named(self, cells: Bits) -> str:
        return listed(self.cells(cells))

    def cells(self, cells: Bits) -> Cells:
        return tuple(map(self._argument.cell, indices(cells)))

    def _one_count(self, term: Term) -> str:
        if term.times > 0:
            room = f"only {plural(term.cells.bit_count(), 'cell')}" if term.cells else "no cell"
            return f"{self._bound(term)}, with {room} left to take {_them(term.mines)}"
        has = self._subject(term, "has", "have")
        return f"{has} {_mines(-term.mines)} {'too many' if term.mines else 'left to find'}"

    def _two_counts(self, inference: Inference) -> str:
        needy, holding = sorted(inference.terms, key=lambda term: -term.times)
        if needy.times != 1 or holding.times != -1:
            return "; ".join(said.text for said in self._many_counts(inference))
        needs, outside = self._bound(needy), (needy.cells & ~holding.cells).bit_count()
        if not outside and not inference.breaks and self._is_a_count(holding):
            return f"{needs}, and that is all that {self._subject(holding, 'has', 'have')} left"
        text = f"{needs}, {'and' if inference.breaks else 'but'} {self._bound(holding)}"
        has_the_total = self._grounds.total in (needy.scope.clue, holding.scope.clue)
        if self._is_a_count(holding) and not has_the_total:
            text += " in the cells that they share"
        if not outside:
            return text if inference.breaks else f"{text}, which leaves it none to spare"
        if inference.breaks or has_the_total:
            left, room = shortfall(inference.terms), plural(outside, "other cell")
            text += f", which leaves {left} for only {room}"
        return text

    def _many_counts(self, inference: Inference) -> list[Said]:
        needy = [term for term in inference.terms if term.times > 0]
        holding = [term for term in inference.terms if term.times < 0]
        return [
            Said(f"on one side, {self._sum(needy)}", needy),
            Said(f"on the other, {self._sum(holding)}", holding),
            Said(self._comparison(inference), inference.terms),
        ]

    def _comparison(self, inference: Inference) -> str:
        """One side against the other. See `count_of` for the supply and the slack."""
        gap, weights = shortfall(inference.terms), sorted(net_weights(inference.terms).items())
        heavier = {weight: cells for weight, cells in weights if weight > 0 and cells}
        supply = sum(weight * cells.bit_count() for weight, cells in heavier.items())
        covered = reduce(or_, (term.cells for term in inference.terms if term.times < 0), 0)
        if not heavier:
            text = "the second side covers all of the first's cells"
            if gap > 0:
                return f"{text}, and is {_mines(gap)} short"
            if gap == 0:
                return f"{text}, and its mines are used up by them"
            return f"{text}, with only {-gap} to spare, and {self._costs(weights, -gap)}"
        if list(heavier) == [1] and not heavier[1] & covered and supply <= gap:
            room = f"the first side's {plural(supply, 'cell')} that the second does not cover"
            if inference.breaks:
                return f"that leaves {gap} for {room}, which is too many"
            rest = ", and none for the second's other cells" if inference.safe else ""
            return f"that leaves {gap} for {room}{rest}"
        text = f"{_gap_in_words(gap)}, and {self._counted_more(heavier)}, which"
        if supply < gap:
            return f"{text} can add only {supply}"
        if supply == gap:
            rest = ", with none to spare for a cell that the second counts more often"
            return f"{text} can add just {supply}{rest if inference.safe else ''}"
        spare = f"that is only {supply - gap} to spare"
        return f"{text} can add {supply}; {spare}, and {self._costs(weights, supply - gap)}"

    def _counted_more(self, heavier: Mapping[int, Bits]) -> str:
        is_one = sum(cells.bit_count() for cells in heavier.values()) == 1
        named = listing(f"{self.named(cells)} ({_times(n)} more)" for n, cells in heavier.items())
        noun, verb = ("cell", "is") if is_one else ("cells", "are")
        return f"the only {noun} that the first counts more often {verb} {named}"

    def _costs(self, weights: Sequence[tuple[int, Bits]], slack: int) -> str:
        """What it would take for each of the decided cells to be otherwise."""
        costs = [
            f"{abs(n)} if {self._one_of(cells)} were {'a mine' if n < 0 else 'safe'}"
            for n, cells in weights
            if abs(n) > slack and cells
        ]
        return f"it would cost {listing(costs)}"

    def _one_of(self, cells: Bits) -> str:
        return f"any one of {self.named(cells)}" if cells.bit_count() > 1 else self.named(cells)

    def _by_parity(self, inference: Inference) -> list[Said]:
        counts = [
            self._bound(term) if self._is_a_count(term) else self._odd_or_even(term)
            for term in inference.terms
        ]
        first = f"{'; '.join(counts)}: {_parity(shortfall(inference.terms))} number in all"
        if inference.breaks:
            text = "each cell lies in an even number of them, which cannot make an odd sum"
        else:
            cell = self.named(inference.safe | inference.mines)
            text = f"each cell but {cell} lies in an even number of them, and adds an even number"
        return [Said(first, inference.terms), Said(text, inference.terms)]

    def _odd_or_even(self, term: Term) -> str:
        needs = self._subject(term, "needs", "need")
        return f"{needs} {_parity(term.mines)} number of mines among {self.named(term.cells)}"

    def _by_a_rule(self, inference: Inference, known: Known) -> str:
        own, *total = inference.terms
        premise = self._argument.premises[own.scope.clue]
        if premise.needs is not None:
            if inference.breaks and not 0 < own.mines <= own.cells.bit_count():
                return f"{name_of(premise)} cannot be met"
            premise = premise._replace(needs=own.mines, cells=self.cells(own.cells))
        # Once more is known, the cells that a wide rule bears on are no longer all undecided.
        decided = premise.cells if known.cells else self.cells(inference.safe | inference.mines)
        text = demands_of([premise], decided)
        if total:
            text += f", with {_mines(total[0].mines)} left on the board"
        if share := self._share_left(own.scope.clue, known):
            return f"{text}, {share}"
        if not inference.breaks:
            return text
        is_a_rule = isinstance(premise.told, Demand)
        return (
            f"{text}, {'and that rule is now broken' if is_a_rule else 'which is now impossible'}"
        )

    def _share_left(self, clue: int, known: Known) -> str:
        """How many mines equal groups can each hold by now, if that is one number or none."""
        for part in self._grounds.standing(clue, known).parts:
            if isinstance(part, Equal) and part.is_broken:
                return f"yet one holds at least {part.low} and another at most {part.high}"
            if isinstance(part, Equal) and part.low == part.high:
                return f"which can only be {part.low} each"
        return ""

    def _by_exhaustion(self) -> str:
        facts, left = demands_of(self._argument.premises), self._argument.mines_left
        total = "" if left is None else f"; the board has {_mines(left)} left"
        return f"{NOT_FOUND}, but the solver has tried every way to meet these: {facts}{total}"

    def _share(self, equal: Term, total: Term) -> str:
        premise = self._argument.premises[equal.scope.clue]
        rule = demands_of([premise], premise.cells)
        return f"{self._bound(total)}, and {rule}, so each holds {_mines(equal.mines)} in all"

    def _sum(self, terms: Sequence[Term]) -> str:
        """Each term, and what they come to."""
        texts = [self._bound(term) + _counted(abs(term.times)) for term in terms]
        if len(terms) <= 1 and all(abs(term.times) == 1 for term in terms):
            return texts[0] if texts else "there is nothing"
        has_lists = any(" among " in text for text in texts)
        text = (
            f"{'; '.join(texts) if has_lists else listing(texts)}: {abs(shortfall(terms))} in all"
        )
        cells = [cell for term in terms for cell in indices(term.cells)]
        return text if len(set(cells)) == len(cells) else f"{text}, counting a shared cell for each"

    def _bound(self, term: Term) -> str:
        """What a clue needs or allows. Its cells are named unless it is a count of them all."""
        mines, is_a_count = _mines(term.mines), self._is_a_count(term)
        only = "only " if term.times < 0 < term.mines else ""
        if term.scope.clue == self._grounds.total:
            return f"the board has {only}{mines} left"
        if is_a_count and has_found_some(self._argument.premises[term.scope.clue], term.mines):
            mines = _mines(term.mines, "more mine")
        if term.times > 0:
            at_least = "" if is_a_count or not term.mines else "at least "
            text = f"{self._subject(term, 'needs', 'need')} {at_least}{mines}"
        else:
            text = f"{self._subject(term, 'allows', 'allow')} {only}{mines}"
        return text if is_a_count or not term.cells else f"{text} among {self.named(term.cells)}"

    def _is_a_count(self, term: Term) -> bool:
        clue = self._grounds.clues[term.scope.clue]
        return clue.mines is not None and term.scope in self._grounds.wholes

    def _subject(self, term: Term, verb: str, plural_verb: str) -> str:
        if term.scope.clue == self._grounds.total:
            return f"the board {verb}"
        premise = self._argument.premises[term.scope.clue]
        if isinstance(premise.told, Demand):
            return f"the {premise.rule} rule {verb}"
        return f"{name_of(premise)} {plural_verb if is_plural(premise) else verb}"


def _mines(count: int, noun: str = "mine") -> str:
    return plural(count, noun) if count else f"no {noun}"


def _gap_in_words(gap: int) -> str:
    if gap > 0:
        return f"the first side needs {gap} more than the second allows"
    return (
        f"the second side allows {-gap} more than the first needs" if gap else "the sides are level"
    )


def _parity(count: int) -> str:
    return "an odd" if count % 2 else "an even"


def _them(count: int) -> str:
    return "it" if count == 1 else "them"


def _counted(times: int) -> str:
    return "" if times == 1 else f" (counted {_times(times)})"


def _times(times: int) -> str:
    return _TIMES.get(times, f"{times} times")
