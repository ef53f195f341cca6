"""What each clue of a reason says by itself, as more and more of its cells become known."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from mines.bits import Bits, bits_of, indices
from mines.constraints.argue.inference import Inference, Known, Scope, Term, count_of, parity_of
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells, is_possible
from mines.constraints.parts import Equal
from mines.constraints.steps import Reason
from mines.constraints.system import NAMELESS, TOTAL, Clue, Impossible, System, narrowed
from mines.constraints.trim import is_wide

_MOST_LISTED = 10  # cells of a rule whose every way is listed; a larger one goes to the backend
_LOOK_UPS_A_CELL = 50  # what a call to the backend costs, roughly


class Bounds(NamedTuple):
    """From `low` to `high` of a scope's undecided cells are mines.

    It `keeps_parity` if the number is always odd or always even, as when it is one off.
    """

    cells: Bits
    low: int
    high: int
    keeps_parity: bool


class Grounds:
    """The `clues` are the reason's, and then the total if it uses that."""

    def __init__(self, reason: Reason, engine: Engine) -> None:
        self.clues, self._engine = list(reason.clues), engine
        self.total: int | None = None
        """The list position of the total."""
        if reason.mines_left is not None:
            self.total = len(self.clues)
            self.clues.append(Clue(TOTAL, tuple(indices(reason.hidden)), reason.mines_left))
        self.wholes = [Scope(n, bits_of(clue.cells)) for n, clue in enumerate(self.clues)]
        self.shares = list(self._share_out_the_total())
        self._ways = {n: _ways_of(clue) for n, clue in enumerate(self.clues) if _is_listed(clue)}
        self._truth = Known(bits_of(reason.safe), bits_of(reason.mines))
        self._first_bounds: dict[Scope, tuple[int, int]] = {}  # those that the backend found
        self.scopes = [scope for whole in self.wholes for scope in self._scopes_of(whole)]
        ruled = (whole for whole in self.wholes if self.clues[whole.clue].parts)
        self.rules: list[tuple[Scope, ...]] = [(whole,) for whole in ruled]
        """The clues that may go into an inference by a rule."""
        if self.total is not None:
            wide = [whole for whole in self.wholes if _goes_with_the_total(self.clues[whole.clue])]
            self.rules += [(whole, self.wholes[self.total]) for whole in wide]
        self.work = 0
        """About how much has been done, counted in look-ups. A clock would not be repeatable."""
        self._bounds: dict[tuple[Scope, Bits, Bits], Bounds] = {}
        self._ruled: dict[tuple[Sequence[Scope], Bits, Bits], Inference | None] = {}

    def bounds(self, scope: Scope, known: Known) -> Bounds:
        self.work += 1
        clue, own = self.clues[scope.clue], self.wholes[scope.clue].cells
        cells = scope.cells & ~known.cells
        if clue.mines is not None and scope.cells == own:
            need = clue.mines - (own & known.mines).bit_count()
            return Bounds(cells, need, need, keeps_parity=True)
        key = scope, own & known.safe, own & known.mines
        if key not in self._bounds:
            counts = self._counts_allowed(scope, cells, known) or range(cells.bit_count() + 1)
            keeps_parity = len({count % 2 for count in counts}) == 1
            self._bounds[key] = Bounds(cells, min(counts), max(counts), keeps_parity)
        return self._bounds[key]

    def term(self, scope: Scope, times: int, known: Known) -> Term:
        cells, low, high, _ = self.bounds(scope, known)
        return Term(scope, times, cells, low if times > 0 else high)

    def by_a_rule(self, scopes: Sequence[Scope], known: Known) -> Inference | None:
        """All that one of `rules` forces."""
        own = scopes[-1].cells
        key = scopes, own & known.safe, own & known.mines
        if key not in self._ruled:
            terms = tuple(self.term(scope, 1, known) for scope in scopes)
            try:
                safe, mines = self._forced(scopes, known)
            except Impossible:
                self._ruled[key] = Inference("rule", terms)
            else:
                self._ruled[key] = Inference("rule", terms, safe, mines) if safe or mines else None
        return self._ruled[key]

    def again(self, inference: Inference, known: Known) -> Inference | None:
        """What the same count, parity or rule shows when other cells are known."""
        scopes = tuple(term.scope for term in inference.terms)
        if inference.kind == "rule":
            return self.by_a_rule(scopes, known)
        terms = tuple(self.term(term.scope, term.times, known) for term in inference.terms)
        terms = tuple(term for term in terms if term.cells or term.mines)
        if inference.kind == "count":
            return count_of(terms)
        keep_parity = all(self.bounds(scope, known).keeps_parity for scope in scopes)
        return parity_of(terms) if keep_parity else None

    def standing(self, clue: int, known: Known) -> Clue:
        """A clue, as it is once these cells are known."""
        own = self.wholes[clue].cells
        undecided, mines = indices(own & ~known.cells), indices(own & known.mines)
        return narrowed(self.clues[clue], set(undecided), set(mines))

    def _forced(self, scopes: Sequence[Scope], known: Known) -> tuple[Bits, Bits]:
        cells = scopes[-1].cells & ~known.cells
        if len(scopes) == 1 and scopes[0].clue in self._ways:
            if not (ways := self._ways_left(scopes[0].clue, known)):
                raise Impossible
            return cells & ~reduce(or_, ways), cells & reduce(and_, ways)
        clues = [self.standing(scope.clue, known) for scope in scopes]
        if any(clue.is_broken for clue in clues):
            raise Impossible
        self.work += _LOOK_UPS_A_CELL * cells.bit_count()
        left = clues.pop().mines if len(clues) > 1 else None
        system = System([clue for clue in clues if clue.cells], cells, left)
        return forced_cells(system, self._engine)

    def _ways_left(self, clue: int, known: Known) -> list[Bits]:
        decided, mines = known.cells, self.wholes[clue].cells & known.mines
        return [way for way in self._ways[clue] if way & decided == mines]

    def _counts_allowed(self, scope: Scope, cells: Bits, known: Known) -> Sequence[int]:
        """Every number of mines that the cells can hold, and perhaps more. Empty if unknown."""
        clue = scope.clue
        if clue in self._ways:
            return [(way & cells).bit_count() for way in self._ways_left(clue, known)]
        if scope in self._first_bounds:
            found, (low, high) = (scope.cells & known.mines).bit_count(), self._first_bounds[scope]
            return range(max(low - found, 0), min(high - found, cells.bit_count()) + 1)
        rest = self.standing(clue, known)
        if rest.mines is not None and bits_of(rest.cells) == cells:
            return [rest.mines]
        for part in () if rest.is_broken else rest.parts:
            if part.counts and bits_of(part.cells) == cells:
                return part.counts
            if isinstance(part, Equal):
                own = [found for group, found in part.groups if bits_of(group) == cells]
                return [n - found for found in own for n in range(part.low, part.high + 1)]
        return []

    def _scopes_of(self, whole: Scope) -> list[Scope]:
        """A rule may bound the cells that it shares with another clue, or those of a group."""
        parts = self.clues[whole.clue].parts
        if groups := [group for part in parts if isinstance(part, Equal) for group in part.groups]:
            return [Scope(whole.clue, bits_of(cells)) for cells, _ in groups]
        if all(part.counts for part in parts):
            return [whole]
        shared = [whole.cells & other.cells for other in self.wholes if other != whole]
        # If a rule needs a clue's mines in some of its cells, that is why the others are safe.
        shared += [cells & ~decided for cells in shared for decided in self._truth]
        several = dict.fromkeys(cells for cells in shared if cells.bit_count() > 1)
        scopes = [Scope(whole.clue, cells) for cells in several if cells != whole.cells]
        if whole.clue not in self._ways:
            scopes = list(filter(self._is_bounded, scopes))
        return [whole, *scopes]

    def _is_bounded(self, scope: Scope) -> bool:
        """Ask the backend for a large rule's bounds, just once, since that is slow."""
        clue, cells = self.clues[scope.clue], indices(scope.cells)
        if len(cells) > _MOST_LISTED:
            return False

        def allows(count: int) -> bool:
            clues = [clue, Clue(NAMELESS, tuple(cells), count)]
            return is_possible(System(clues, self.wholes[scope.clue].cells, None), self._engine)

        counts = range(len(cells) + 1)
        low, high = next(filter(allows, counts)), next(filter(allows, reversed(counts)))
        self._first_bounds[scope] = low, high
        return (low, high) != (0, len(cells))

    def _share_out_the_total(self) -> Iterator[Inference]:
        """One division says what equal groups each hold, if few enough cells lie outside them."""
        if self.total is None:
            return
        total, left = self.wholes[self.total], self.clues[self.total].mines or 0
        for whole, clue in zip(self.wholes, self.clues, strict=True):
            if len(clue.parts) != 1 or not isinstance(part := clue.parts[0], Equal):
                continue
            most = left + sum(found for _, found in part.groups)
            least = most - (total.cells ^ whole.cells).bit_count()
            shares = range(part.low, part.high + 1)
            fitting = [share for share in shares if least <= share * len(part.groups) <= most]
            if len(fitting) == 1 < len(shares):
                [share] = fitting
                exact = part._replace(low=share, high=share)
                self.clues[whole.clue] = clue._replace(parts=(exact,))
                terms = Term(whole, 1, whole.cells, share), Term(total, 1, total.cells, left)
                yield Inference("share", terms)


def _goes_with_the_total(clue: Clue) -> bool:
    """Equal groups do not, since a solver would need a pigeonhole proof. They have their share."""
    return is_wide(clue) and not any(isinstance(part, Equal) for part in clue.parts)


def _is_listed(clue: Clue) -> bool:
    return bool(clue.parts) and len(clue.cells) <= _MOST_LISTED


def _ways_of(clue: Clue) -> list[Bits]:
    """Each set of mines that meets the clue."""
    ways: list[frozenset[int]] = [frozenset()]
    for cell in clue.cells:
        ways += [way | {cell} for way in ways]
    return [bits_of(way) for way in ways if clue.holds(way)]
